//! `referee grade`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use ishitori_engine::grade::{self, GradeSettings};
use ishitori_engine::os::sandbox::{self, Scratch};
use ishitori_engine::plan::Bot;
use ishitori_engine::players::affordable_processes;

use super::flags::{self, LimitFlags, RuleFlags, TableOrJson};
use super::subjects;
use crate::config::intake::{self, Submission, names};
use crate::config::values;
use crate::render::gradebook::{Gradebook, GradesFolder};
use crate::terminal::{self, output};

/// A bot that hangs everywhere then costs ten seconds.
const MAX_FAULTS: u64 = 10;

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
    /// Games for each two bots in the class tournament [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<String>,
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
    let is_file = subjects::is_tournament_file(&args.submissions.to_string_lossy());
    let file: Option<&Path> = args.assignment.as_deref().or(is_file.then_some(&args.submissions));
    let mut games = match file {
        Some(path) => subjects::from_file(path, &args.rules, &args.limits)?.1,
        None => args.limits.games(&args.rules)?,
    };
    args.limits.default_max_faults(&mut games[0], MAX_FAULTS);
    let settings = GradeSettings {
        game: games.swap_remove(0),
        sampling: flags::sampling(
            &args.samples,
            flags::parse("--seed", &args.seed, values::seed)?.unwrap_or(0),
        )?,
        games: flags::parse("--games", &args.games, values::games)?.unwrap_or(200),
    };
    let folder = GradesFolder::claim(&args.out, &args.submissions)?;
    if !args.no_sandbox {
        sandbox::prove().map_err(|error| {
            anyhow!("{error}\nhelp: --no-sandbox grades without it, for code that you trust")
        })?;
    }

    let scratch = Scratch::new()?;
    let submissions = match is_file {
        true => of_file(args)?,
        false => intake::read(
            &args.submissions,
            scratch.path(),
            args.function.as_deref(),
            &*context.observer,
        )?,
    };
    let own = names::distinct(submissions.iter().map(|submission| submission.name.clone()));
    let public = if args.anonymous {
        names::distinct(submissions.iter().map(names::alias))
    } else {
        own.clone()
    };
    let entrant = |(submission, name): (&Submission, &String)| {
        Some(Bot { name: name.clone(), ..submission.bot.clone().ok()? })
    };
    let mut bots: Vec<Bot> = submissions.iter().zip(&public).filter_map(entrant).collect();
    confine(args, file, &mut bots)?;
    let grades = grade::grade(&bots, &settings, &context)?;

    let book =
        Gradebook::new(submissions, own, args.anonymous.then_some(public), grades, scratch.path());
    folder.write(&book)?;
    match args.format {
        TableOrJson::Table => output::print(&book.summary(&args.out).terminal()),
        TableOrJson::Json => output::json_list("bots", &book.rows),
    }
}

fn of_file(args: &Args) -> Result<Vec<Submission>> {
    let (entrants, _) = subjects::from_file(&args.submissions, &args.rules, &args.limits)?;
    ensure!(
        !entrants.is_empty(),
        "{} enters no bots\nhelp: give the submissions before it",
        args.submissions.display()
    );
    let asked =
        |bot: Bot| intake::with_function(bot.clone(), args.function.as_deref()).unwrap_or(bot);
    Ok(entrants.into_iter().map(|entrant| asked(entrant.bot).into()).collect())
}

fn confine(args: &Args, file: Option<&Path>, bots: &mut [Bot]) -> Result<()> {
    if args.no_sandbox {
        bots.iter_mut().for_each(|bot| bot.sandbox = None);
        return Ok(());
    }
    Ok(args.limits.confine_anyway(bots, file)?)
}
