//! `referee handout`.

use std::path::PathBuf;

use anyhow::Result;
use ishitori_analysis::text::{list, printable_lines, quoted};
use ishitori_engine::handout::{CheckerData, CheckerSettings, PYODIDE};
use ishitori_render::handout::{self, Checker, Handout};
use ishitori_render::{OutputFormat, formats};

use super::flags::{self, LimitFlags, RuleFlags};
use crate::config::{GameChoice, Settings, Task, values};
use crate::scaffold::files;
use crate::scaffold::starter::{Language, Starter};
use crate::terminal::output;

const PAGE: &str = "check.html";
const RULES: &str = "README.md";

/// The languages that the page can check, each with its key in the page's data and its name.
const IN_PAGE: [(Language, &str, &str); 2] =
    [(Language::Python, "python", "Python"), (Language::Javascript, "javascript", "JavaScript")];

/// Write what students need: a starter, the rules, and a page that checks their bots
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee handout lab3.toml --out handout
  referee handout --heaps 21 --max-take 3 --language javascript --out handout")]
pub struct Args {
    /// The assignment's file [default: one part of 100 points, under the rule flags]
    assignment: Option<PathBuf>,
    /// The folder to write in, where nothing is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The language of the starter
    #[arg(long, default_value = "python", ignore_case = true)]
    language: Language,
    /// The function that students are to write [default: choose]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// What the page tells of a bot's mistakes [default: all]
    #[arg(long, value_name = "all|positions|none")]
    hints: Option<String>,
    /// The seed that you will grade with [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Where the page fetches Python from: the address of a folder with Pyodide's files
    #[arg(long, value_name = "URL", default_value = PYODIDE)]
    pyodide: String,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let choice = args.limits.with_rules(&args.rules);
    let keys =
        Settings::default().with_flags([("function", &args.function), ("hints", &args.hints)]);
    let task = Task::load(args.assignment.as_deref(), &choice, &keys)?;
    let starter = starter(&task, args.language);
    if starter.is_none() {
        output::warn(
            "there is no starter, since only you know what shape of program your adapter calls\n\
             help: add one of your own to the folder, and say in the rules what it must define",
        );
    }
    if let (Some(starter), Some(function)) = (&starter, &task.entry.function)
        && !starter.functions.contains(function)
    {
        output::note(&format!(
            "the starter has {}, since {} cannot serve this language or these parts; `grade` \
             accepts either",
            list(starter.functions.iter().map(|name| quoted(name)), "and"),
            quoted(function)
        ));
    }
    let checker = checker(args, &task, &choice)?;
    let is_in_page = IN_PAGE.iter().any(|(language, ..)| *language == args.language);
    let handout = Handout {
        assignment: &task.assignment,
        starter: starter.as_ref().map(|starter| (&*starter.files[0].0, &*starter.functions)),
        page: (checker.is_some() && (starter.is_none() || is_in_page)).then_some(PAGE),
    };
    let rules = formats::to_string(handout::document(&handout, None), OutputFormat::Markdown)?;
    let mut all = starter.as_ref().map(|starter| starter.files.clone()).unwrap_or_default();
    all.push((RULES.into(), rules));
    if checker.is_some() {
        let page = formats::to_string(handout::document(&handout, checker), OutputFormat::Html)?;
        all.push((PAGE.into(), page));
    }
    files::write(&args.out, &all)?;
    let names = list(all.iter().map(|(name, _)| name), "and");
    output::print(&(printable_lines(&format!("Wrote {names} in {}.", args.out.display())) + "\n"))
}

/// `None` for an assignment with an adapter.
fn starter(task: &Task, language: Language) -> Option<Starter> {
    let function = task.entry.function.as_deref();
    task.entry.adapter.is_none().then(|| Starter::new(language, &task.assignment, function))
}

/// `None` if the page could check no bot, since the adapter is in another language.
fn checker(args: &Args, task: &Task, choice: &GameChoice) -> Result<Option<Checker>> {
    let seed = flags::parse("--seed", &args.seed, values::seed)?.or(task.seed).unwrap_or(0);
    let first_game = &task.assignment.parts[0].game;
    let first_text = |(language, key, _)| Some((key, starter(task, language)?.files.remove(0).1));
    let data = CheckerData::new(CheckerSettings {
        assignment: &task.assignment,
        function: task.entry.function.as_deref(),
        adapter: task.entry.adapter.as_deref(),
        options: &task.entry.options,
        sampling: flags::for_grading(flags::sampling(&None, seed)?, choice, first_game),
        pyodide: &args.pyodide,
        starters: IN_PAGE.into_iter().filter_map(first_text).collect(),
    })?;
    let mut languages = Vec::from(IN_PAGE);
    languages.retain(|(_, key, _)| data.runtimes.contains_key(key));
    languages.sort_by_key(|(language, ..)| *language != args.language);
    if languages.is_empty() {
        output::warn(&format!(
            "there is no {PAGE}, since a browser runs only Python and JavaScript"
        ));
        return Ok(None);
    } else if task.entry.adapter.is_none() && languages[0].0 != args.language {
        output::note(&format!(
            "{PAGE} checks only Python and JavaScript; a bot in another language is checked with \
             `referee compare`"
        ));
    }
    let languages = languages.into_iter().map(|(_, key, name)| (key, name)).collect();
    Ok(Some(Checker::new(languages, &data)))
}
