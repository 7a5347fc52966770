//! The flags that say how source bots are called: `--adapter` and `--kind`.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{BotSource, BotSpec};
use ishitori_analysis::text::{quoted, suggest};

use super::entrants::DraftBot;
use super::spec;
use crate::config::input::problem::Problem;
use crate::config::input::settings::Setting;

/// Each value is for the bot that it names as `NAME=VALUE`, or else for every source.
#[derive(Clone, Default, clap::Args)]
pub struct EntryFlags {
    /// Call a source through this function bot; without NAME, every source that is entered here
    #[arg(long, value_name = "[NAME=]FILE")]
    adapter: Vec<String>,
    /// Say whether a script is a function or a program, if the referee is not to find out
    #[arg(long, value_name = "[NAME=]KIND")]
    kind: Vec<String>,
}

impl EntryFlags {
    /// The adapter that is meant for every source, if there is one.
    pub fn shared_adapter(&self) -> Result<Option<PathBuf>, Problem> {
        let shared = self.adapter.iter().rfind(|text| split_name(text).0.is_none());
        shared
            .map(|text| {
                Setting::flag("--adapter", text).parse(|text| spec::adapter(text, "".as_ref()))
            })
            .transpose()
    }

    /// Applies `--adapter` and `--kind` to the bots.
    pub fn apply(&self, drafts: &mut [DraftBot]) -> Result<(), Problem> {
        for text in &self.adapter {
            let setting = Setting::flag("--adapter", text);
            let file = setting.parse(|text| spec::adapter(split_name(text).1, "".as_ref()))?;
            for bot in meant(&setting, drafts)? {
                bot.adapter = Some(file.clone());
            }
        }
        for text in &self.kind {
            let setting = Setting::flag("--kind", text);
            let kind = setting.parse(|text| spec::kind(split_name(text).1))?;
            for bot in meant(&setting, drafts)? {
                bot.kind = Some(kind);
            }
        }
        drafts.iter().try_for_each(|draft| spec::refuse_contradiction(&draft.bot))
    }
}

/// Splits `[NAME=]VALUE`. A text that is the path of an existing file is never split.
fn split_name(text: &str) -> (Option<&str>, &str) {
    match text.split_once('=').filter(|_| !Path::new(text).exists()) {
        Some((name, value)) => (Some(name), value),
        None => (None, text),
    }
}

/// The source bots that a flag applies to. Fails if there are none.
fn meant<'a>(flag: &Setting, drafts: &'a mut [DraftBot]) -> Result<Vec<&'a mut BotSpec>, Problem> {
    let name = split_name(flag.text()?).0;
    if let Some(name) = name.filter(|name| drafts.iter().all(|draft| draft.name() != *name)) {
        let problem = flag.problem(format!("there is no bot named {}", quoted(name)));
        return Err(problem.help(suggest(name, drafts.iter().map(DraftBot::name))));
    }
    let is_meant = |draft: &&mut DraftBot| {
        matches!(draft.bot.source, BotSource::Source(_))
            && name.is_none_or(|name| draft.name() == name)
    };
    let bots: Vec<&mut BotSpec> =
        drafts.iter_mut().filter(is_meant).map(|draft| &mut draft.bot).collect();
    if bots.is_empty() {
        return Err(flag
            .problem("it is only for a source")
            .help("enter the program's source file, or its folder"));
    }
    Ok(bots)
}
