//! `referee grade`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use ishitori_analysis::grades::Student;
use ishitori_analysis::plan::{Bot, BotSource};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::text::names;
use ishitori_engine::discovery::download::{self, Submission};
use ishitori_engine::grade::{self, GradeSettings, GradesFolder};
use ishitori_engine::listing::suffix;
use ishitori_engine::os::sandbox::{self};
use ishitori_engine::os::scratch::Scratch;
use ishitori_engine::players::affordable_processes;
use ishitori_render::OutputFormat;
use ishitori_render::gradebook::Gradebook;

use super::flags::{self, LimitFlags, RuleFlags, TableOrJson};
use crate::config::bots::spec;
use crate::config::{GameChoice, is_tournament_file, values};
use crate::terminal::{self, output};

/// A bot that hangs everywhere then costs about ten seconds.
const MOST_HANGS: u64 = 10;

/// Grade a class, from a course's download to a gradebook and feedback
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee grade submissions.zip --out graded
  referee grade submissions.zip --out graded --function computer_move --heaps 21 --max-take 3
  referee grade class assignment.toml --out graded --anonymous")]
pub struct Args {
    /// A Moodle or Canvas export, another zip, a folder, or a tournament file with the bots
    submissions: PathBuf,
    /// A tournament file whose first event and limits are the assignment's
    assignment: Option<PathBuf>,
    /// The folder for the gradebook, the feedback and the standings
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The function that the assignment asked for [default: choose]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// A function bot that calls each submission's own code
    #[arg(long, value_name = "FILE", conflicts_with = "function")]
    adapter: Option<String>,
    /// Say whether the scripts are functions or programs, which is otherwise observed
    #[arg(long, value_name = "function|program")]
    kind: Option<String>,
    /// Show aliases in the standings, in place of names
    #[arg(long)]
    anonymous: bool,
    /// Run the submissions with all your rights
    #[arg(long, conflicts_with_all = ["sandbox", "allow_read"])]
    no_sandbox: bool,
    /// Seeds a position [default: 16]
    #[arg(long, value_name = "N")]
    samples: Option<String>,
    /// The source of all chance [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Games for two bots whose result cannot be computed [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// The time for all the answers of one submission, or none
    #[arg(long, value_name = "TIME", default_value = "2m")]
    time_budget: Option<String>,
    /// How many submissions to examine at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<String>,
    /// How to write the summary
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableOrJson,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let jobs = flags::jobs(&args.jobs)?;
    let context = terminal::context(jobs.min(affordable_processes(jobs)).max(1));
    if let Some(other) =
        args.assignment.as_ref().filter(|path| path.is_dir() || suffix(path) == "zip")
    {
        bail!(
            "{} stands where the assignment's tournament file belongs\n\
             help: grade one download at a time, or unpack them all into one folder",
            other.display()
        );
    }
    let is_file = is_tournament_file(&args.submissions.to_string_lossy());
    let file: Option<&Path> = args.assignment.as_deref().or(is_file.then_some(&args.submissions));
    let choice = args.limits.with_rules(&args.rules);
    let mut games = match file {
        Some(path) => choice.with_file(path)?.1,
        None => choice.games()?,
    };
    let seed = flags::parse("--seed", &args.seed, values::seed)?.unwrap_or(0);
    let most_hangs = choice.leaves_max_faults(&games[0]).then_some(MOST_HANGS);
    let time_budget =
        flags::parse("--time-budget", &args.time_budget, values::time_or_none)?.flatten();
    let settings = GradeSettings {
        game: games.swap_remove(0),
        sampling: Sampling { most_hangs, time_budget, ..flags::sampling(&args.samples, seed)? },
        games: flags::parse("--games", &args.games, values::games)?.unwrap_or(200),
    };
    let adapter =
        flags::parse("--adapter", &args.adapter, |text| spec::adapter(text, "".as_ref()))?;
    let kind = flags::parse("--kind", &args.kind, spec::kind)?;
    let folder = GradesFolder::claim(&args.out, &args.submissions)?;
    if !args.no_sandbox {
        sandbox::prove().map_err(|error| {
            anyhow!("{error}\nhelp: --no-sandbox grades without it, for code that you trust")
        })?;
    }

    let scratch = Scratch::new()?;
    let submissions = match is_file {
        true => of_file(args, &choice)?,
        false => download::read(
            &args.submissions,
            scratch.path(),
            args.function.as_deref(),
            &*context.observer,
        )?,
    };
    let own = names::distinct(submissions.iter().map(|submission| submission.name.clone()));
    let public = if args.anonymous {
        names::distinct(submissions.iter().map(download::alias))
    } else {
        own.clone()
    };
    let entrant = |(submission, name): (&Submission, &String)| {
        Some(Bot { name: name.clone(), ..submission.bot.clone().ok()? })
    };
    let mut bots: Vec<Bot> = submissions.iter().zip(&public).filter_map(entrant).collect();
    for bot in bots.iter_mut().filter(|bot| matches!(bot.source, BotSource::Source(_))) {
        bot.adapter = adapter.clone().or(bot.adapter.take());
        bot.kind = kind.or(bot.kind);
    }
    match args.no_sandbox {
        true => bots.iter_mut().for_each(|bot| bot.sandbox = None),
        false => choice.confine_anyway(&mut bots, file)?,
    }
    let grades = grade::grade(&bots, &settings, &context)?;

    let students = submissions.into_iter().map(|Submission { name, id, late, bot, remark }| {
        Student { name, id, late, failure: bot.err(), remark }
    });
    let book = Gradebook::new(
        students.collect(),
        own,
        args.anonymous.then_some(public),
        grades,
        scratch.path(),
    );
    folder.write(&book.paths(), |index| book.file(index), &context)?;
    match args.format {
        TableOrJson::Table => output::document(book.summary(&args.out), OutputFormat::Text),
        TableOrJson::Json => output::json_list("bots", &book.rows),
    }
}

fn of_file(args: &Args, choice: &GameChoice) -> Result<Vec<Submission>> {
    let (entrants, _) = choice.with_file(&args.submissions)?;
    ensure!(
        !entrants.is_empty(),
        "{} enters no bots\nhelp: give the submissions before it",
        args.submissions.display()
    );
    let asked = |mut bot: Bot| {
        bot.ask_for(args.function.as_deref());
        bot
    };
    Ok(entrants.into_iter().map(|entrant| asked(entrant.bot).into()).collect())
}
