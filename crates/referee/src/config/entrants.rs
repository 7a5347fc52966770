//! Entrants from flags and from `[[bot]]` tables, and their names.

use std::collections::HashSet;
use std::path::Path;

use ishitori_engine::plan::{Bot, MAX_BOTS};
use ishitori_engine::text::{count, quoted};
use serde_json::{Map, Value};

use super::{Problem, Setting, Settings, spec, values};

pub(super) const KEYS: &[&str] = &["name", "builtin", "library", "command", "options"];

/// A bot whose name is not settled yet.
pub struct Entrant {
    /// Under its default name.
    pub(super) bot: Bot,
    /// The name that it was given.
    pub(super) named: Option<Setting>,
}

/// Reads `[NAME=]BOT`.
pub fn from_flag(flag: &str, text: &str, dir: &Path) -> Result<Entrant, Problem> {
    let is_name = |name: &str| {
        let forced = ["builtin:", "lib:", "cmd:"].iter().any(|kind| name.starts_with(kind));
        !forced && !name.contains(|c: char| c.is_whitespace() || c == '/')
    };
    let (named, spec) = match text.split_once('=') {
        Some((name, spec)) if is_name(name) && !dir.join(text).exists() => {
            (Some(Setting::flag(flag, name)), spec)
        }
        _ => (None, text),
    };
    let source = Setting::flag(flag, spec).parse(|spec| spec::parse(spec, dir))?;
    Ok(Entrant { bot: spec::bot(source, dir), named })
}

/// The one bot that a flag names, with the `--options` that `flags` may hold.
pub fn single(flag: &str, text: &str, dir: &Path, flags: &Settings) -> Result<Bot, Problem> {
    let mut bot = settle(vec![from_flag(flag, text, dir)?])?.remove(0);
    bot.options = options(flags)?;
    Ok(bot)
}

pub(super) fn from_table(
    place: &Setting,
    table: &Settings,
    dir: &Path,
) -> Result<Entrant, Problem> {
    let source = match ["builtin", "library", "command"].map(|key| table.get(key)) {
        [Some(name), None, None] => name.parse(spec::builtin)?,
        [None, Some(path), None] => path.parse(|path| spec::library(path, dir))?,
        [None, None, Some(command)] => match command.list() {
            None => command.parse(|line| spec::command_line(line, dir))?,
            Some(words) => {
                let words = words.iter().map(|word| word.text().map(String::from));
                spec::command(&words.collect::<Result<Vec<_>, _>>()?, dir)
                    .map_err(|problem| problem.at(&command.origin))?
            }
        },
        _ => {
            let problem =
                place.problem("a bot needs exactly one of `builtin`, `library` and `command`");
            return Err(problem.help("begin each bot with its own [[bot]]"));
        }
    };
    let bot = Bot { options: options(table)?, ..spec::bot(source, dir) };
    if let Some(options) =
        table.get("options").filter(|_| bot.builtin().is_some() && !bot.options.is_empty())
    {
        return Err(options.problem("a built-in has no options").help("remove them"));
    }
    Ok(Entrant { bot, named: table.get("name").cloned() })
}

/// A table from a file, or JSON from a flag.
pub fn options(settings: &Settings) -> Result<Map<String, Value>, Problem> {
    let Some(setting) = settings.get("options") else { return Ok(Map::new()) };
    let value = match setting.json() {
        Value::String(text) => serde_json::from_str(&text).unwrap_or_default(),
        value => value,
    };
    match value {
        Value::Object(options) => Ok(options),
        _ => Err(setting
            .problem("the options are no table")
            .help(r#"write options = { depth = 3 } in a file, or --options '{"depth":3}'"#)),
    }
}

/// Gives every bot a name of its own.
pub fn settle(entrants: Vec<Entrant>) -> Result<Vec<Bot>, Problem> {
    if entrants.len() > MAX_BOTS {
        let (found, most) = (count(entrants.len() as u64), count(MAX_BOTS as u64));
        return Err(Problem::new(format!("{found} bots are past the limit of {most}")));
    }
    let wishes: Vec<_> = entrants.iter().map(|e| (e.named.as_ref(), e.bot.name.as_str())).collect();
    let names = distinct_names("bot", &wishes)?;
    Ok(entrants.into_iter().zip(names).map(|(entrant, name)| Bot { name, ..entrant.bot }).collect())
}

/// Settles (given name, default name) pairs. A given name that repeats is an error;
/// a default that is taken gets a number.
pub(super) fn distinct_names(
    what: &str,
    wishes: &[(Option<&Setting>, &str)],
) -> Result<Vec<String>, Problem> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for (given, _) in wishes {
        let name = given.map(|setting| setting.parse(values::name)).transpose()?;
        if let Some((setting, name)) = given.zip(name.clone())
            && !taken.insert(name.clone())
        {
            let problem =
                setting.problem(format!("duplicate name: two {what}s are named {}", quoted(&name)));
            return Err(problem.help("give each a name of its own"));
        }
        names.push(name);
    }
    // Plain defaults go first, so that numbering takes no bot's own name from it.
    for (name, (_, default)) in names.iter_mut().zip(wishes) {
        if name.is_none() && taken.insert(default.to_string()) {
            *name = Some(default.to_string());
        }
    }
    let numbered = |(name, (_, default)): (Option<String>, &(_, &str))| {
        let mut free = (2..).map(|number| format!("{default}-{number}"));
        name.or_else(|| free.find(|name| taken.insert(name.clone())))
            .expect("numbers never run out")
    };
    Ok(names.into_iter().zip(wishes).map(numbered).collect())
}
