//! `referee handout`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ishitori_analysis::calls::FunctionName;
use ishitori_analysis::course::Assignment;
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::{list, printable_lines, quoted};
use ishitori_course::handout::{ACE, CheckerData, CheckerSettings, PYODIDE, PageFile};
use ishitori_render::handout::{self, Checker, Handout};
use ishitori_render::{OutputFormat, formats};
use ishitori_runner::languages;

use super::flags::{LimitFlags, RuleFlags};
use crate::config::{Settings, Task, TaskFlags};
use crate::scaffold::files;
use crate::scaffold::starter::{Language, Starter};
use crate::terminal::{self, output};

const PAGE: &str = "check.html";
const RULES: &str = "README.md";

/// The languages that the page can check, each with its key in the page's data and its usual file.
const IN_PAGE: [(Language, &str, &str); 2] =
    [(Language::Python, "python", "bot.py"), (Language::Javascript, "javascript", "bot.js")];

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
    /// The function that students are to write, such as pick or "pick(max_take, stones)" [default: choose]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// What the page tells of a bot's mistakes [default: all]
    #[arg(long, value_name = "all|positions|none")]
    hints: Option<String>,
    /// What the points are given for [default: score]
    #[arg(long, value_name = "score|accuracy|win_rate|agreement")]
    measure: Option<String>,
    /// The seed that you will grade with [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Where the page fetches Python from: the address of a folder with Pyodide's files
    #[arg(long, value_name = "URL", default_value = PYODIDE)]
    pyodide: String,
    /// Where the page fetches its editor from: the address of a folder with Ace's files
    #[arg(long, value_name = "URL", default_value = ACE)]
    ace: String,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let choice = args.limits.with_rules(&args.rules);
    let keys = Settings::default().with_flags([
        ("function", &args.function),
        ("hints", &args.hints),
        ("measure", &args.measure),
        ("seed", &args.seed),
    ]);
    let task = Task::load(
        args.assignment.as_deref(),
        &choice,
        &TaskFlags { keys, ..TaskFlags::default() },
    )?;
    let parts = &task.assignment.parts;
    let starters = Starter::all(args.language, &task.assignment);
    if parts.iter().any(|part| part.entry.adapter.is_some()) {
        output::warn(
            "there is no starter for a part with an adapter, since only you know what shape of program it calls\n\
             help: add one of your own to the folder, and say in the rules what it must define",
        );
    }
    let functions = Vec::from_iter(starters.iter().flat_map(|starter| &starter.functions));
    let mut named =
        parts.iter().filter_map(|part| FunctionName::parse(part.entry.function.as_deref()?));
    if let Some(lacking) = named.find(|named| !functions.contains(&&named.name)) {
        output::note(&format!(
            "the starter has {}, since {} cannot serve this language or these parts; `grade` \
             accepts either",
            list(functions.iter().map(|name| quoted(name)), "and"),
            quoted(&lacking.name)
        ));
    }
    let checker = checker(args, &task)?;
    let is_in_page = IN_PAGE.iter().any(|(language, ..)| *language == args.language);
    let handout = Handout {
        assignment: &task.assignment,
        time_budget: task.sampling.time_budget,
        starters: &Vec::from_iter(
            starters.iter().map(|it| (it.file.clone(), it.functions.clone())),
        ),
        page: (checker.is_some() && (starters.is_empty() || is_in_page)).then_some(PAGE),
    };
    let rules = formats::to_string(handout::document(&handout, None), OutputFormat::Markdown)?;
    let mut all = Vec::from_iter(BTreeMap::from_iter(starters.iter().flat_map(Starter::files)));
    all.push((RULES.into(), rules));
    if checker.is_some() {
        let page = formats::to_string(handout::document(&handout, checker), OutputFormat::Html)?;
        all.push((PAGE.into(), page));
    }
    files::write(&args.out, &all)?;
    let names = list(all.iter().map(|(name, _)| name), "and");
    output::print(&(printable_lines(&format!("Wrote {names} in {}.", args.out.display())) + "\n"))
}

/// `None` if the page could check no part, or no bot in any language.
fn checker(args: &Args, task: &Task) -> Result<Option<Checker>> {
    let mut in_page = IN_PAGE;
    in_page.order_by_key(|(language, ..)| *language != args.language);
    let files = Vec::from_iter(in_page.into_iter().flat_map(|it| page_files(it, &task.assignment)));
    if files.is_empty() {
        output::warn(&format!(
            "there is no {PAGE}, since a browser runs only Python and JavaScript"
        ));
        return Ok(None);
    } else if task.assignment.parts.iter().all(|part| part.is_hidden) {
        output::warn(&format!("there is no {PAGE}, since every part is hidden"));
        return Ok(None);
    } else if in_page[0].0 != args.language {
        output::note(&format!(
            "{PAGE} checks only Python and JavaScript; a bot in another language is checked with \
             `referee compare`"
        ));
    }
    let settings = CheckerSettings {
        assignment: &task.assignment,
        sampling: task.sampling,
        pyodide: &args.pyodide,
        ace: &args.ace,
        files,
    };
    Ok(Some(Checker::new(&CheckerData::new(settings, &terminal::context(1))?)))
}

/// The page's editable files for one language, covering all parts. Empty if the assignment names a
/// file or an adapter in another language.
fn page_files(
    (language, key, usual_file): (Language, &'static str, &str),
    assignment: &Assignment,
) -> Vec<PageFile> {
    let mut named = assignment.parts.iter().flat_map(|part| {
        part.entry.file.as_deref().map(Path::new).into_iter().chain(part.entry.adapter.as_deref())
    });
    if named.any(|file| languages::of(file) != languages::of(usual_file.as_ref())) {
        return Vec::new();
    }
    let starters = Starter::all(language, assignment).into_iter();
    let starters = starters.map(|it| (it.file, it.text, it.parts));
    let adapted = assignment.parts.iter().filter(|part| part.entry.adapter.is_some()).map(|part| {
        let path = part.entry.file.clone().unwrap_or(usual_file.into());
        (path, String::new(), vec![part.name.clone()])
    });
    let mut files: Vec<PageFile> = Vec::new();
    for (path, starter, parts) in starters.chain(adapted) {
        match files.iter_mut().find(|file| file.path == path) {
            Some(file) => file.parts.extend(parts),
            None => files.push(PageFile { language: key, path, starter, parts }),
        }
    }
    files
}
