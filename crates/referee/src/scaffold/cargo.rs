//! The files of a Rust bot. They need no registry, since a copy of `ishitori-bot`
//! comes with them.

use std::fs;
use std::path::Path;

use glob::{MatchOptions, Pattern};

pub fn files(dir: &Path, name: &str) -> Vec<(String, String)> {
    let fill = |template: &str| {
        template.replace("{name}", name).replace("{version}", env!("CARGO_PKG_VERSION"))
    };
    let mut manifest = fill(include_str!("../../templates/new/bot.toml"));
    if !is_member(dir) {
        manifest += "\n# It stands alone, even inside another workspace.\n[workspace]\n";
    }
    let mut files = vec![
        ("src/lib.rs".into(), include_str!("../../templates/new/bot.rs").into()),
        ("Cargo.toml".into(), manifest),
        ("ishitori-bot/Cargo.toml".into(), fill(include_str!("../../templates/new/wrapper.toml"))),
    ];
    files.extend(
        ishitori_bot::FILES
            .iter()
            .map(|(path, text)| (format!("ishitori-bot/{path}"), text.to_string())),
    );
    files
}

/// Whether a workspace above `dir` lists it as a member, as `members = ["bots/*"]` would. A
/// `[workspace]` table in the new crate would then break the outer workspace.
fn is_member(dir: &Path) -> bool {
    // The folder may not exist yet, and its path may contain `..`.
    let dir = std::path::absolute(dir).unwrap_or_else(|_| dir.into());
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(dir.strip_prefix(above).ok()?));
    let dir = dir.ancestors().find_map(real).unwrap_or_else(|| dir.clone());
    let workspace = |root: &Path| {
        fs::read_to_string(root.join("Cargo.toml"))
            .ok()?
            .parse::<toml::Table>()
            .ok()?
            .remove("workspace")
    };
    let Some((root, workspace)) =
        dir.ancestors().skip(1).find_map(|root| Some((root, workspace(root)?)))
    else {
        return false;
    };
    let within = dir.strip_prefix(root).unwrap_or(&dir);
    let paths = |key| {
        let items = workspace.get(key).and_then(toml::Value::as_array).into_iter().flatten();
        items
            .filter_map(toml::Value::as_str)
            .map(|path| path.trim_start_matches("./").trim_end_matches('/'))
    };
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    paths("members")
        .any(|glob| Pattern::new(glob).is_ok_and(|glob| glob.matches_path_with(within, options)))
        && !paths("exclude").any(|path| within.starts_with(path))
}
