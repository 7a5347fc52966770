//! Python.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ishitori_analysis::plan::{Bot, Word};

use super::{Language, Launches, captures, has, script, tool};
use crate::os::files;
use crate::players::source::{Source, suffix, text_of};
use crate::players::{BotPaths, Launch, LaunchKind, Launcher};

const HOST: &str = include_str!("../../../hosts/host.py");
const USUAL: &str = "python3";

/// Modules that can speak no protocol for a script.
const PLAIN_MODULES: &str = "__future__ abc array asyncio bisect collections copy csv dataclasses \
                             enum fractions functools heapq itertools json logging math numpy \
                             operator os pathlib pickle random re secrets statistics string sys \
                             tempfile threading time typing";

pub const LANGUAGE: Language = Language {
    entries: &["py"],
    others: &[],
    definition: r"(?m)^(def\s+NAME\s*\(|NAME\s*=)",
    borrowing: Some(r"(?m)^from\s.*\simport\s.*\bNAME\b"),
    function_name: Some(r"(?m)^def\s+(\w+)\s*\(\s*\w"),
    main: r"(?m)^(for\s|while\s|try:|with\s|if\s+__name__|(\w+\s*=\s*)?[\w.]+\()",
    imports,
    launches,
};

pub fn is_script(file: &Path) -> bool {
    suffix(file) == "py"
}

/// Each module that an import may mean, with the dots of a relative one.
fn modules(text: &str) -> Vec<String> {
    let names = |list: &str| -> Vec<String> {
        let each = list
            .split(',')
            .filter_map(|item| item.trim_matches(['(', ')']).split_whitespace().next());
        each.map(String::from).collect()
    };
    let plain =
        captures(text, r"(?m)(?:^|[;:])\s*import\s+([\w., \t]+)").into_iter().flat_map(names);
    let from = captures(text, r"(?m)(?:^|[;:])\s*from\s+([\w.]+\s+import\s*(?:\([^)]*|[\w, \t]*))")
        .into_iter()
        .flat_map(|line| {
            let (module, rest) = line.split_once(char::is_whitespace).unwrap_or_default();
            let joint = if module.ends_with('.') { "" } else { "." };
            let within = names(rest.trim_start().trim_start_matches("import").trim_start());
            within
                .into_iter()
                .map(move |name| format!("{module}{joint}{name}"))
                .chain([module.into()])
        });
    plain.chain(from).collect()
}

fn imports(file: &Path, text: &str, top: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    // A classmate's random.py is not what `import random` means.
    for module in modules(text).into_iter().filter(|module| !is_plain(module)) {
        let name = module.trim_start_matches('.');
        let dots = module.len() - name.len();
        let mut path =
            if dots == 0 { top } else { file.ancestors().nth(dots).unwrap_or(top) }.to_owned();
        for part in name.split('.').filter(|part| !part.is_empty()) {
            path.push(part);
            paths.extend([path.with_extension("py"), path.join("__init__.py")]);
        }
    }
    paths
}

fn is_plain(module: &str) -> bool {
    PLAIN_MODULES.split_whitespace().any(|plain| Some(plain) == module.split('.').next())
}

fn launches(source: &Source, launcher: &Arc<Launcher>) -> Launches {
    let interpreter = match own_interpreter(&source.entry, source.root.as_deref()) {
        Some(own) => own,
        None => tool(USUAL, "Python", "`apt install python3`, or see python.org")?,
    };
    let place = if source.root.is_some() { "folder" } else { "loose" };
    let function = source.function.as_deref().unwrap_or("");
    let words = [
        interpreter.into(),
        "-Bc".into(),
        HOST.into(),
        (&source.entry).into(),
        function.into(),
        place.into(),
    ];
    // The order of a set of strings then repeats.
    let function =
        Launch::new(LaunchKind::Hosted, words, source.dir()).with_env("PYTHONHASHSEED", "0");
    let text = source.text();
    let is_own = |module: &str| {
        let first = module.split('.').next().unwrap_or("");
        source.dir().join(first).is_dir() || source.dir().join(first).with_extension("py").is_file()
    };
    let reaches_out = has(&text, r"\b(exec\w*|system|spawn\w*|stdin|__import__)\b")
        || modules(&text).iter().any(|module| !is_plain(module) && !is_own(module));
    let programs =
        programs(&launcher.bot, std::slice::from_ref(&source.written), source.root.as_deref());
    Ok(script::order(source, programs, function, reaches_out))
}

/// A script and its arguments as a program: under its own interpreter, or else the usual one.
pub fn programs(bot: &Bot, words: &[Word], root: Option<&Path>) -> Vec<Launch> {
    let own = own_interpreter(&bot.path(&words[0]), root).map(Word::from);
    let launch = |(index, interpreter): (usize, Word)| Launch {
        likeliest: index == 0,
        ..Launch::command([interpreter].into_iter().chain(words.iter().cloned()), bot)
    };
    own.into_iter().chain([USUAL.into()]).enumerate().map(launch).collect()
}

/// The Python 3 that a script's first line names by its path, or that of a `.venv` in its
/// folder, or the one that the line names on the PATH; if it is there.
fn own_interpreter(script: &Path, root: Option<&Path>) -> Option<PathBuf> {
    let text = text_of(script);
    let line = text.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or("").trim();
    let is_python = |word: &&str| has(word, r"(^|/)(python|pypy)(3[\d.]*t?)?$");
    let named = [line].into_iter().chain(line.split_whitespace()).filter(is_python);
    let (paths, names): (Vec<&str>, Vec<&str>) = named.partition(|word| word.contains('/'));
    let dir = script.parent()?;
    let venvs = [dir].into_iter().chain(root).map(|dir| dir.join(".venv/bin/python"));
    let names = names.into_iter().filter(|name| ![USUAL, "python"].contains(name));
    // The system's plain `python` may be Python 2.
    let paths =
        paths.into_iter().filter(|path| *path != "/usr/bin/python").map(|path| dir.join(path));
    paths
        .chain(venvs)
        .chain(names.flat_map(|name| files::on_path(name.as_ref())))
        .find(|path| files::is_executable(path))
}
