//! JavaScript, in Node.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Language, Launches, captures, script, tool};
use crate::players::source::Source;
use crate::players::{Launch, LaunchKind, Launcher};

const HOST: &str = include_str!("../../../hosts/host.cjs");

pub const LANGUAGE: Language = Language {
    entries: &["js", "mjs", "cjs"],
    others: &[],
    definition: r"function\s+NAME\b|\bNAME\s*[=:]|[{,]\s*NAME\s*\(",
    borrowing: Some(r"[{,]\s*NAME\s*[,}]"),
    function_name: Some(r"(?m)^(?:export\s+)?(?:async\s+)?function\s+(\w+)\s*\(\s*\w"),
    main: r"stdin|readline|readFileSync|readSync",
    imports,
    launches,
};

fn modules(text: &str) -> Vec<&str> {
    captures(text, r#"\b(?:require|import|from)\s*\(?\s*["']([^"'\n]+)["']"#)
}

fn imports(file: &Path, text: &str, _: &Path) -> Vec<PathBuf> {
    let relative = modules(text).into_iter().filter(|module| module.starts_with('.'));
    let tried = |module| {
        ["", ".js", ".json", "/index.js"].map(|end| {
            file.with_file_name(format!("{}{end}", str::trim_start_matches(module, "./")))
        })
    };
    relative.flat_map(tried).collect()
}

fn launches(source: &Source, launcher: &Arc<Launcher>) -> Launches {
    let own = script::executable(source, &launcher.bot);
    let node = match (tool("node", "Node", "`apt install nodejs`, or see nodejs.org"), own.clone())
    {
        (Err(_), Some(own)) => return Ok(vec![own]),
        (node, _) => node?,
    };
    let function = source.function.as_deref().unwrap_or("");
    let words = [
        (&node).into(),
        "-e".into(),
        HOST.into(),
        (&source.entry).into(),
        function.into(),
        script::wants(source).into(),
    ];
    let function = Launch::new(LaunchKind::Hosted, words, source.dir());
    let program = own.unwrap_or_else(|| {
        Launch::new(LaunchKind::Program, [node.into(), (&source.entry).into()], source.dir())
    });
    let is_plain = |module: &str| {
        module.starts_with('.')
            || ["fs", "path", "readline"].contains(&module.trim_start_matches("node:"))
    };
    let reaches_out = !modules(&source.text()).into_iter().all(is_plain);
    Ok(script::order(source, vec![program], function, reaches_out))
}
