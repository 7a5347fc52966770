//! The flags of `referee compare`, and what each mix of them does.

use std::path::Path;

use anyhow::{Result, ensure};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::compare::{Baseline, ClassEntry, ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::BotSpec;
use ishitori_render::formats::json::Large;
use ishitori_render::{OutputFormat, class, comparison};
use ishitori_runner::compare::{compare, compare_class};

use super::parts::InParts;
use super::position::AtPosition;
use crate::commands::flags::{self, LimitFlags, RuleFlags};
use crate::commands::subjects::{Lineup, Subjects};
use crate::config::bots::entrants;
use crate::config::{self, Settings, TaskFlags, assignment, values};
use crate::exit_status::ExitStatus;
use crate::terminal::{self, output};

const MOST_SPOTS: u64 = 1_000_000;

/// Compare a bot with perfect play at every position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee compare pattern
  referee compare pattern --heaps 9,9,9 --against greedy
  referee compare mine.py --position 1,4,6
  referee compare mine.py --format html > mine.html
  referee compare mine.py assignment.toml
  referee compare new.py --baseline old.py --strict
  referee compare --bot-dir class --format csv > grades.csv")]
pub struct Args {
    #[command(flatten)]
    subjects: Subjects,
    /// Also give the win rates against this bot. The first is the other bot of --measure
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    /// List the positions that were fixed or broken since this version
    #[arg(long, value_name = "OLD", conflicts_with = "bot_dir")]
    baseline: Option<String>,
    /// Show its move, and what it prints, at this position only: 1,4,6 or STONES,MINE,THEIRS
    #[arg(long, conflicts_with_all = ["against", "baseline", "positions", "all"])]
    position: Option<String>,
    /// Samples at each position, for bots that are not built in [default: 16]
    #[arg(long, value_name = "N")]
    samples: Option<String>,
    /// Spot-check this many drawn positions [default: all, unless there are too many]
    #[arg(long, value_name = "N")]
    positions: Option<String>,
    /// What those seeds and positions derive from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// What is told of the mistakes [default: all]
    #[arg(long, value_name = "all|positions|none")]
    hints: Option<String>,
    /// The figure to lead with, and to give an assignment's points for [default: score]
    #[arg(long, value_name = "score|accuracy|win_rate|agreement")]
    measure: Option<String>,
    /// List every mistake and fault
    #[arg(long)]
    all: bool,
    /// Exit with 1 on any mistake or fault
    #[arg(long)]
    strict: bool,
    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Xlsx,
    Html,
}

impl Format {
    /// `None` for JSON, which is serialised directly and not rendered from a document.
    fn of_document(self) -> Option<OutputFormat> {
        match self {
            Format::Table => Some(OutputFormat::Text),
            Format::Json => None,
            Format::Csv => Some(OutputFormat::Csv),
            Format::Xlsx => Some(OutputFormat::Xlsx),
            Format::Html => Some(OutputFormat::Html),
        }
    }

    fn is_sheet(self) -> bool {
        matches!(self, Format::Csv | Format::Xlsx)
    }
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let other = |flag, text: &String| entrants::from_flag(flag, text, Path::new(""));
    let baseline = args.baseline.iter().map(|text| other("--baseline", text));
    let others = baseline.chain(args.against.iter().map(|text| other("--against", text)));
    let choice = args.limits.with_rules(&args.rules);
    let keys = Settings::default().with_flags([
        ("hints", &args.hints),
        ("measure", &args.measure),
        ("samples", &args.samples),
        ("seed", &args.seed),
    ]);
    let task_flags = TaskFlags { keys, ..TaskFlags::default() };
    let lineup = args.subjects.field(others.collect::<Result<_, _>>()?, &choice, &task_flags)?;
    let at_position = at_position(args, &lineup)?;
    let Lineup { bots, others: mut against, mut games, task } = lineup;
    let hints = flags::parse("--hints", &args.hints, assignment::hints)?;
    let measure = flags::parse("--measure", &args.measure, config::measure)?;
    ensure!(
        task.is_none() || args.positions.is_none(),
        "--positions would give other points than the assignment does\nhelp: leave one of them out"
    );
    let baseline = args.baseline.as_ref().map(|_| against.remove(0));
    ensure!(
        baseline.is_none() || !args.subjects.is_class(),
        "--baseline is an older version of one bot\n\
         help: name that bot in place of the tournament file"
    );
    let positions =
        flags::parse("--positions", &args.positions, |text| values::whole(text, 1..=MOST_SPOTS))?
            .map(|count| count as usize);
    let seed = flags::parse("--seed", &args.seed, values::seed)?;
    let seed = seed.or(task.as_ref().map(|task| task.sampling.seed)).unwrap_or(0);
    // The commands that are printed to reproduce a fault include this seed too.
    let bots = Vec::from_iter(bots.iter().map(|bot| bot.seeded(seed)));
    let most_listed = match args.format {
        _ if args.subjects.is_class() => 0,
        _ if args.all => usize::MAX,
        Format::Table if output::is_verbose() => comparison::MOST_LISTED_IN_TEXT,
        Format::Table => comparison::MOST_LISTED_IN_BRIEF,
        Format::Html => comparison::MOST_LISTED_IN_A_PAGE,
        _ => comparison::MOST_LISTED_IN_JSON,
    };
    if let Some(at) = &at_position {
        games = vec![at.game.clone()];
    }
    let mut sampling = flags::sampling(&args.samples, seed)?;
    if let Some(task) = &task {
        games.truncate(1);
        sampling = task.sampling;
    }
    if args.subjects.file().is_some() && games.len() > 1 {
        output::note(
            "each bot is compared under the first of the file's rules that it plays, and no others; \
             rule flags such as --heaps choose other rules",
        );
    }
    let hints = task.as_ref().map_or(hints.unwrap_or_default(), |task| task.assignment.hints);
    let settings = CompareSettings {
        games,
        sampling,
        measure: task
            .as_ref()
            .map_or(measure.unwrap_or_default(), |task| task.assignment.parts[0].measure),
        positions,
        against,
        baseline,
        most_listed,
        with_map: args.format == Format::Html && !args.subjects.is_class(),
        with_play: false,
    };
    let context = terminal::context(args.subjects.jobs()?);
    let (flawless, printed) = if let Some(at) = &at_position {
        let format = args.format.of_document();
        (at.print(&bots[0], &settings, hints, task.is_some(), format, &context)?, Ok(()))
    } else if let Some(task) = &task {
        let found = InParts::examine(&bots, &task.assignment, &settings, &context)?;
        if !args.subjects.is_class() && !found.all_play() {
            output::despite_closing(print_parts(found, args))?;
            return Ok(ExitStatus::Failed);
        }
        (found.is_flawless(), print_parts(found, args))
    } else if args.subjects.is_class() {
        let mut rows = compare_class(&bots, &settings, &context, |bot, found| {
            ClassEntry::new(&bot.spec.name, bot.entry(), found.map(|found| found.summary))
        })?;
        rows.iter_mut()
            .flat_map(|row| &mut row.summary)
            .for_each(|all| hints.withhold_findings(all));
        let flawless = rows.iter().all(|row| row.status == ClassStatus::Clean);
        (flawless, print_class(&rows, None, &settings, args.format))
    } else {
        let mut found = compare(&bots[0], &settings, &context)?;
        hints.withhold(&mut found);
        (found.summary.is_flawless(), print_one(found, &bots[0], &settings, hints, args.format))
    };
    output::despite_closing(printed)?;
    Ok(if flawless || !args.strict { ExitStatus::Passed } else { ExitStatus::Failed })
}

fn at_position(args: &Args, lineup: &Lineup) -> Result<Option<AtPosition>> {
    let Some(text) = &args.position else { return Ok(None) };
    ensure!(
        !args.subjects.is_class(),
        "--position shows what one bot does\nhelp: name that bot, in place of the others"
    );
    ensure!(
        !args.format.is_sheet(),
        "--position gives no sheet\nhelp: use --format table, json or html"
    );
    Ok(Some(AtPosition::new(text, lineup)?))
}

fn print_parts(found: InParts, args: &Args) -> Result<()> {
    let format = args.format.of_document();
    if args.subjects.is_class() || args.format.is_sheet() {
        found.print_class(format)
    } else {
        found.print_one(format)
    }
}

fn print_class(
    rows: &[ClassEntry],
    baseline: Option<&Baseline>,
    settings: &CompareSettings,
    format: Format,
) -> Result<()> {
    let document = class::document(settings, rows, baseline);
    match format {
        Format::Table => output::document(document, OutputFormat::Text),
        Format::Json => output::json_list("bots", rows),
        Format::Csv => output::document(document, OutputFormat::Csv),
        Format::Xlsx => output::document(document, OutputFormat::Xlsx),
        Format::Html => output::document(document, OutputFormat::Html),
    }
}

fn print_one(
    found: Comparison,
    bot: &BotSpec,
    settings: &CompareSettings,
    hints: Hints,
    format: Format,
) -> Result<()> {
    match format {
        Format::Table => {
            output::document(comparison::document(&found, Some(bot), hints), OutputFormat::Text)
        }
        Format::Json => output::large_json(Large::Comparison(&found)),
        Format::Html => {
            output::document(comparison::document(&found, Some(bot), hints), OutputFormat::Html)
        }
        Format::Csv | Format::Xlsx => print_class(
            &[ClassEntry::new(&bot.name, found.entry, Startup::Ready(found.summary))],
            found.baseline.as_ref(),
            settings,
            format,
        ),
    }
}
