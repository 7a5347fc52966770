//! What an assignment says of how all its bots are entered.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Bot, BotSource};
use ishitori_analysis::text::quoted;
use serde_json::{Map, Value};

use super::{entrants, spec};
use crate::config::input::problem::Problem;
use crate::config::input::settings::Settings;

#[derive(Default)]
pub struct SharedEntry {
    pub function: Option<String>,
    pub adapter: Option<PathBuf>,
    pub options: Map<String, Value>,
}

impl SharedEntry {
    /// Reads the table of `[assignment]`, or the flags for its keys. Paths start at `dir`.
    pub fn read(table: &Settings, dir: &Path) -> Result<SharedEntry, Problem> {
        if let (Some(_), Some(adapter)) = (table.get("function"), table.get("adapter")) {
            let problem = adapter.problem("there is both a `function` and an `adapter`");
            return Err(problem.help("keep one: an adapter calls the students' function itself"));
        }
        Ok(SharedEntry {
            function: table.parse("function", function)?,
            adapter: table.parse("adapter", |text| spec::adapter(text, dir))?,
            options: entrants::options(table)?,
        })
    }

    /// Gives a bot whatever of this it has not been given in another way.
    pub fn apply(&self, bot: &mut Bot) {
        let is_source = matches!(bot.source, BotSource::Source(_));
        if is_source && bot.function.is_none() && bot.adapter.is_none() {
            bot.ask_for(self.function.as_deref());
            bot.adapter.clone_from(&self.adapter);
        }
        if !matches!(bot.source, BotSource::Builtin(_)) {
            for (key, value) in &self.options {
                bot.options.entry(key).or_insert_with(|| value.clone());
            }
        }
    }
}

/// A name that no source could define would quietly cost every student all their points.
fn function(text: &str) -> Result<String, Problem> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')
    };
    if !text.split('.').all(is_name) {
        return Err(Problem::new(format!("{} is not the name of a function", quoted(text)))
            .help("write the name alone, as in computer_move or Player.move"));
    }
    Ok(text.into())
}
