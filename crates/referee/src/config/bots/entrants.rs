//! Bots from flags and from `[[bot]]` tables, and their names.

use std::collections::HashSet;
use std::path::Path;

use ishitori_analysis::plan::{Admission, BotSource, BotSpec, MAX_BOTS};
use ishitori_analysis::text::{count, quoted};
use serde_json::{Map, Value};

use super::spec;
use crate::config::input::problem::Problem;
use crate::config::input::settings::{Setting, Settings};
use crate::config::input::values;

pub const KEYS: &[&str] = &[
    "name", "builtin", "library", "command", "source", "function", "adapter", "kind", "options",
    "sweep", "ranked",
];

/// A bot whose name is not settled yet.
#[derive(Clone)]
pub struct DraftBot {
    /// The bot, under its default name.
    pub bot: BotSpec,
    /// The name that it was given.
    pub named: Option<Setting>,
    /// The options that its table sweeps.
    pub sweep: Option<Setting>,
    /// Whether its table has `ranked = false`.
    pub is_house_bot: bool,
    /// For `exploit:TARGET`: the target's text, and the error if that does not parse as a bot. It
    /// may still be the name of another entrant.
    target: Option<(String, Option<Problem>)>,
}

impl DraftBot {
    /// The name that it was given, or else its default name.
    pub fn name(&self) -> &str {
        self.named.as_ref().and_then(|named| named.text().ok()).unwrap_or(&self.bot.name)
    }

    /// A bot whose name is settled.
    pub fn named(bot: BotSpec) -> DraftBot {
        DraftBot {
            sweep: None,
            is_house_bot: false,
            target: None,
            named: Some(Setting::flag("name", &bot.name)),
            bot: BotSpec { admission: Admission::Named, ..bot },
        }
    }
}

impl From<BotSpec> for DraftBot {
    fn from(bot: BotSpec) -> DraftBot {
        DraftBot { bot, named: None, sweep: None, is_house_bot: false, target: None }
    }
}

/// Reads `[NAME=]BOT`.
pub fn from_flag(flag: &str, text: &str, dir: &Path) -> Result<DraftBot, Problem> {
    let is_name = |name: &str| {
        let forced =
            ["builtin:", "lib:", "cmd:", "exploit:"].iter().any(|kind| name.starts_with(kind));
        !forced
            && !name.contains(|c: char| c.is_whitespace() || std::path::is_separator(c) || c == '(')
    };
    let (named, spec) = match text.split_once('=') {
        Some((name, spec)) if is_name(name) && spec::on_disk(text, dir).is_none() => {
            (Some(Setting::flag(flag, name)), spec)
        }
        _ => (None, text),
    };
    let parse = |spec: &str| Setting::flag(flag, spec).parse(|spec| spec::parse(spec, dir));
    let Some(target) = spec.strip_prefix("exploit:").filter(|_| !dir.join(spec).exists()) else {
        return Ok(DraftBot { named, ..parse(spec)?.into() });
    };
    let (bot, problem) = match parse(target) {
        Ok(bot) => (bot, None),
        Err(problem) => {
            (BotSpec::new(target, BotSource::Builtin(target.into()), dir), Some(problem))
        }
    };
    let bot = BotSpec { name: format!("exploit:{}", bot.name), exploit: true, ..bot };
    Ok(DraftBot { named, target: Some((target.into(), problem)), ..bot.into() })
}

pub fn from_table(place: &Setting, table: &Settings, dir: &Path) -> Result<DraftBot, Problem> {
    let function = table.get("function");
    let bot = match ["builtin", "library", "command", "source"].map(|key| table.get(key)) {
        [None, None, None, Some(path)] => match function.map(Setting::text).transpose()? {
            None if path.text()?.contains(':') => path.parse(|text| spec::parse(text, dir))?,
            function => path.parse(|path| spec::source(path, function, dir))?,
        },
        _ if ["function", "adapter", "kind"].iter().any(|key| table.get(key).is_some()) => {
            return Err(place
                .problem("only a `source` has a `function`, an `adapter` or a `kind`")
                .help(r#"write source = "game.py" beside it"#));
        }
        [Some(name), None, None, None] => spec::bot(name.parse(spec::builtin)?, dir),
        [None, Some(path), None, None] => {
            spec::bot(path.parse(|path| spec::library(path, dir))?, dir)
        }
        [None, None, Some(command), None] => spec::bot(command_of(command, dir)?, dir),
        _ => {
            let problem = place
                .problem("a bot needs exactly one of `source`, `builtin`, `library` and `command`");
            return Err(problem.help("begin each bot with its own [[bot]]"));
        }
    };
    let options = options(table)?;
    table.parse("function", |text| spec::function(text, &options))?;
    let bot = BotSpec {
        options,
        adapter: table.parse("adapter", |text| spec::adapter(text, dir))?,
        kind: table.parse("kind", spec::kind)?,
        ..bot
    };
    spec::refuse_contradiction(&bot).map_err(|problem| problem.at(&place.origin))?;
    if let Some(options) =
        table.get("options").filter(|_| bot.builtin().is_some() && !bot.options.is_empty())
    {
        return Err(options.problem("a built-in has no options").help("remove them"));
    }
    Ok(DraftBot {
        bot,
        named: table.get("name").cloned(),
        sweep: table.get("sweep").cloned(),
        is_house_bot: table.parse("ranked", values::switch)? == Some(false),
        target: None,
    })
}

fn command_of(command: &Setting, dir: &Path) -> Result<BotSource, Problem> {
    let Some(words) = command.list() else {
        return command.parse(|line| spec::command_line(line, dir));
    };
    let words = words.iter().map(|word| word.text().map(String::from));
    spec::command(&words.collect::<Result<Vec<_>, _>>()?, dir)
        .map_err(|problem| problem.at(&command.origin))
}

/// Reads `options`, which is a table in a file or JSON in a flag.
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

/// Names the bots, sets the options of `--option`, and expands the sweeps.
pub fn settle_with(
    entrants: Vec<DraftBot>,
    options: &[String],
    sweeps: &[String],
) -> Result<Vec<BotSpec>, Problem> {
    let tables: Vec<Option<Setting>> =
        entrants.iter().map(|entrant| entrant.sweep.clone()).collect();
    let targets: Vec<_> = entrants.iter().map(|entrant| entrant.target.clone()).collect();
    let mut bots = settle(entrants)?;
    super::options::apply(&mut bots, options)?;
    // An exploit that targets another entrant takes over that entrant's options.
    for (index, (text, problem)) in
        targets.into_iter().enumerate().filter_map(|(index, target)| Some((index, target?)))
    {
        let is_meant = |bot: &&BotSpec| {
            !bot.exploit
                && (bot.name == text
                    || problem.is_none()
                        && (&bot.source, &bot.function)
                            == (&bots[index].source, &bots[index].function))
        };
        match (bots.iter().find(is_meant).cloned(), problem) {
            (Some(target), _) => {
                bots[index] = BotSpec { name: bots[index].name.clone(), exploit: true, ..target }
            }
            (None, problem) => problem.map_or(Ok(()), Err)?,
        }
    }
    super::sweep::expand(bots, &tables, sweeps)
}

/// Gives every bot a name of its own.
pub fn settle(entrants: Vec<DraftBot>) -> Result<Vec<BotSpec>, Problem> {
    if entrants.len() > MAX_BOTS {
        let (found, most) = (count(entrants.len() as u64), count(MAX_BOTS as u64));
        return Err(Problem::new(format!("{found} bots are past the limit of {most}")));
    }
    // Tentative entrants may not be bots at all, so they are named last and never take a name, even
    // a numbered one, from the others.
    let is_sure = |entrant: &&DraftBot| entrant.bot.admission != Admission::Tentative;
    let wishes: Vec<_> =
        entrants.iter().filter(is_sure).map(|e| (e.named.as_ref(), e.bot.name.as_str())).collect();
    let sure = distinct_names("bot", &wishes)?;
    let unsure = entrants.iter().filter(|e| !is_sure(e)).map(|entrant| &entrant.bot.name);
    let wishes: Vec<_> = sure.iter().chain(unsure).map(|name| (None, name.as_str())).collect();
    let mut unsure = distinct_names("bot", &wishes)?.split_off(sure.len()).into_iter();
    let mut sure = sure.into_iter();
    let names: Vec<String> = entrants
        .iter()
        .filter_map(|entrant| if is_sure(&entrant) { sure.next() } else { unsure.next() })
        .collect();
    Ok(entrants
        .into_iter()
        .zip(names)
        .map(|(entrant, name)| BotSpec { name, ..entrant.bot })
        .collect())
}

/// Picks a unique name for each (given name, default name) pair. A given name that repeats is an
/// error; a default that is taken gets a number.
pub fn distinct_names(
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
