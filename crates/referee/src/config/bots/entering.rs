//! What the command line says of how sources are entered: `--adapter` and `--kind`.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Admission, Bot, BotSource, ScriptKind};
use ishitori_analysis::text::{quoted, suggest};
use ishitori_engine::discovery;

use super::entrants::DraftBot;
use super::spec;
use crate::config::input::problem::Problem;
use crate::config::input::settings::Setting;

/// Each value is for the bot that it names as `NAME=VALUE`, or else for every source.
#[derive(Clone, Default, clap::Args)]
pub struct Entering {
    /// Call a source through this function bot; without NAME, every source that is entered here
    #[arg(long, value_name = "[NAME=]FILE")]
    adapter: Vec<String>,
    /// Say whether a script is a function or a program, which is otherwise observed
    #[arg(long, value_name = "[NAME=]KIND")]
    kind: Vec<String>,
}

impl Entering {
    /// The adapter that is meant for every source, if there is one.
    pub fn shared_adapter(&self) -> Result<Option<PathBuf>, Problem> {
        let shared = self.adapter.iter().rfind(|text| split_name(text).0.is_none());
        shared
            .map(|text| {
                Setting::flag("--adapter", text).parse(|text| spec::adapter(text, "".as_ref()))
            })
            .transpose()
    }

    /// Sets the adapters and the kinds of some bots.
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

/// The name before an equals sign, unless the whole text is a file's; and the rest.
fn split_name(text: &str) -> (Option<&str>, &str) {
    match text.split_once('=').filter(|_| !Path::new(text).exists()) {
        Some((name, value)) => (Some(name), value),
        None => (None, text),
    }
}

/// The sources that a flag is meant for. There is at least one.
fn meant<'a>(flag: &Setting, drafts: &'a mut [DraftBot]) -> Result<Vec<&'a mut Bot>, Problem> {
    let name = split_name(flag.text()?).0;
    if let Some(name) = name.filter(|name| drafts.iter().all(|draft| draft.name() != *name)) {
        let problem = flag.problem(format!("there is no bot named {}", quoted(name)));
        return Err(problem.help(suggest(name, drafts.iter().map(DraftBot::name))));
    }
    let is_meant = |draft: &&mut DraftBot| {
        matches!(draft.bot.source, BotSource::Source(_))
            && name.is_none_or(|name| draft.name() == name)
    };
    let bots: Vec<&mut Bot> =
        drafts.iter_mut().filter(is_meant).map(|draft| &mut draft.bot).collect();
    if bots.is_empty() {
        return Err(flag
            .problem("it is only for a source")
            .help("enter the program's source file, or its folder"));
    }
    Ok(bots)
}

/// Gives the name `bot` to each folder whose bot.py is a program, as records know it by that.
pub fn name_program_folders(drafts: &mut [DraftBot]) -> Result<(), Problem> {
    for DraftBot { bot, named, .. } in drafts {
        let prefix = if bot.exploit { "exploit:" } else { "" };
        let has_usual_name = named.is_none()
            && bot.admission == Admission::Named
            && bot.name == format!("{prefix}{}", spec::default_name(&bot.source, &bot.dir));
        let is_program = || {
            discovery::is_program_folder(bot).map_err(|error| Problem::new(format!("{error:#}")))
        };
        if has_usual_name && bot.kind != Some(ScriptKind::Function) && is_program()? {
            bot.name = format!("{prefix}bot");
        }
    }
    Ok(())
}
