//! The fingerprint that release 0.1.1 gave a source, so that its records can still be resumed.
//!
//! That release hashed all that a source seemed to import, as found by patterns, and then the other
//! code of its folder. Both the patterns and their order are therefore part of its records'
//! format. They decide nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::listing::{MOST_FILES, files_within, suffix, text_of};
use crate::os::files;
use crate::players::languages::{self, Source, cargo};

const NEVER_IMPORTED: &str = "__future__ abc array asyncio bisect collections copy csv dataclasses \
                              enum fractions functools heapq itertools json logging math numpy \
                              operator os pathlib pickle random re secrets statistics string sys \
                              tempfile threading time typing";

pub fn fingerprint(source: &Source) -> Option<String> {
    let entry = source.entry.as_ref().filter(|_| source.adapter.is_none())?;
    let language = languages::of(entry)?;
    let mut seen = BTreeSet::from_iter(entry.canonicalize());
    let mut is_new =
        |file: &PathBuf| file.is_file() && file.canonicalize().is_ok_and(|real| seen.insert(real));
    let mut code = vec![entry.clone()];
    let mut next = 0;
    while let Some(file) = code.get(next).cloned().filter(|_| next < MOST_FILES) {
        let text = text_of(&file);
        let named = match suffix(entry).as_str() {
            "py" => python_imports(&file, &text, &source.dir),
            "js" | "mjs" | "cjs" => javascript_imports(&file, &text),
            "java" => java_imports(&file, &text),
            "toml" => rust_imports(&file, &text),
            _ => c_imports(&file, &text),
        };
        code.extend(named.into_iter().filter(&mut is_new));
        next += 1;
    }
    let within = source.root.iter().flat_map(|root| files_within(root));
    code.extend(
        within.filter(|file| language.owns(file) && suffix(file) != "ipynb").filter(is_new),
    );
    files::hash(&code).ok()
}

/// The first group of each match.
fn captures<'a>(text: &'a str, pattern: &str) -> Vec<&'a str> {
    let pattern = Regex::new(pattern).expect("the pattern is valid");
    pattern.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

fn python_imports(file: &Path, text: &str, top: &Path) -> Vec<PathBuf> {
    let names = |list: &str| -> Vec<String> {
        let items = list.split(',').map(|item| item.trim_matches(['(', ')']));
        items.filter_map(|item| item.split_whitespace().next()).map(String::from).collect()
    };
    let mut modules: Vec<String> = captures(text, r"(?m)(?:^|[;:])\s*import\s+([\w., \t]+)")
        .into_iter()
        .flat_map(names)
        .collect();
    for line in captures(text, r"(?m)(?:^|[;:])\s*from\s+([\w.]+\s+import\s*(?:\([^)]*|[\w, \t]*))")
    {
        let (module, rest) = line.split_once(char::is_whitespace).unwrap_or_default();
        let joint = if module.ends_with('.') { "" } else { "." };
        let within = names(rest.trim_start().trim_start_matches("import").trim_start());
        modules.extend(within.iter().map(|name| format!("{module}{joint}{name}")));
        modules.push(module.into());
    }
    modules.retain(|module| {
        !NEVER_IMPORTED.split_whitespace().any(|name| Some(name) == module.split('.').next())
    });
    let mut paths = Vec::new();
    for module in modules {
        let name = module.trim_start_matches('.');
        let dots = module.len() - name.len();
        let mut path = file.ancestors().nth(dots).filter(|_| dots > 0).unwrap_or(top).to_owned();
        for part in name.split('.').filter(|part| !part.is_empty()) {
            path.push(part);
            paths.extend([path.with_extension("py"), path.join("__init__.py")]);
        }
    }
    paths
}

fn javascript_imports(file: &Path, text: &str) -> Vec<PathBuf> {
    let modules = captures(text, r#"\b(?:require|import|from)\s*\(?\s*["']([^"'\n]+)["']"#);
    let tried = |module: &str| {
        ["", ".js", ".json", "/index.js"]
            .map(|end| file.with_file_name(format!("{}{end}", module.trim_start_matches("./"))))
    };
    modules.into_iter().filter(|module| module.starts_with('.')).flat_map(tried).collect()
}

fn java_imports(file: &Path, text: &str) -> Vec<PathBuf> {
    let declared = captures(text, r"\b(?:class|interface|enum|record)\s+([^\s<{(.,;/]+)");
    let used = BTreeSet::from_iter(captures(text, r"\b([A-Z]\w*)(?:[.(<\[]|\s+[\w{])"));
    let others = used.into_iter().filter(|name| !declared.contains(name));
    others.map(|name| file.with_file_name(format!("{name}.java"))).collect()
}

fn rust_imports(file: &Path, text: &str) -> Vec<PathBuf> {
    if file.ends_with(cargo::MANIFEST) {
        return cargo::named_by(file);
    }
    let included = captures(text, r#"(?:include\w*!\s*\(|#\[path\s*=)\s*"([^"]+)""#);
    included.into_iter().map(|name| file.with_file_name(name)).collect()
}

fn c_imports(file: &Path, text: &str) -> Vec<PathBuf> {
    let names = captures(text, r#"(?m)^\s*#\s*include\s*["<]([^">\n]+)"#);
    let mut paths = Vec::new();
    for header in
        names.into_iter().map(|name| file.with_file_name(name)).filter(|header| header.is_file())
    {
        paths.extend(["c", "cc", "cpp", "cxx"].map(|suffix| header.with_extension(suffix)));
        paths.push(header);
    }
    paths
}
