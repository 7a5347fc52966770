//! An assignment's settings for finding and calling all its bots.

use std::path::{Component, Path};

use ishitori_analysis::course::SharedEntry;
use ishitori_analysis::text::quoted;
use serde_json::{Map, Value};

use super::{entrants, spec};
use crate::config::input::problem::Problem;
use crate::config::input::settings::Settings;

pub const KEYS: &[&str] = &["function", "adapter", "options", "entry"];

/// Merges the keys of `tables`, where later tables override earlier ones and `extra_options`
/// overrides all. Each table comes with the folder that its paths are relative to.
pub fn read(
    tables: &[(&Settings, &Path)],
    extra_options: &Map<String, Value>,
) -> Result<SharedEntry, Problem> {
    let mut entry = SharedEntry::default();
    for (table, _) in tables {
        entry.options.extend(entrants::options(table)?);
        entry.file = table.parse("entry", path_in_submission)?.or(entry.file);
        entry.kind = table.parse("kind", spec::kind)?.or(entry.kind);
    }
    entry.options.extend(extra_options.clone());
    let mut calling =
        tables.iter().filter(|(table, _)| table.first_of(&["function", "adapter"]).is_some());
    if let Some((table, dir)) = calling.next_back() {
        if let (Some(_), Some(adapter)) = (table.get("function"), table.get("adapter")) {
            let problem = adapter.problem("there is both a `function` and an `adapter`");
            return Err(problem.help("keep one: an adapter calls the students' function itself"));
        }
        entry.function = table.parse("function", |text| spec::function(text, &entry.options))?;
        entry.adapter = table.parse("adapter", |text| spec::adapter(text, dir))?;
    }
    Ok(entry)
}

fn path_in_submission(text: &str) -> Result<String, Problem> {
    let path = text.replace('\\', "/");
    let path = path.trim_start_matches("./");
    let is_within = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    if !is_within
        || path.contains([':', '*'])
        || path.contains(char::is_control)
        || Path::new(path).extension().is_none()
    {
        return Err(Problem::new(format!(
            "{} is not the path of a file within a submission",
            quoted(text)
        ))
        .help(r#"write it like "lab3/nim.py", and name a function with the key `function`"#));
    }
    Ok(path.into())
}
