//! The flags of `referee compare`, and what each mix of them does.

use std::path::Path;

use anyhow::{Result, ensure};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::compare::{Baseline, ClassEntry, ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::course::{Hints, SharedEntry};
use ishitori_analysis::plan::{BotSpec, GameSettings};
use ishitori_analysis::variants::PositionData;
use ishitori_render::formats::json::Large;
use ishitori_render::{class, comparison};
use ishitori_runner::compare::{compare, compare_class, inspect};

use super::parts;
use crate::commands::flags::{self, Format, LimitFlags, RuleFlags};
use crate::commands::subjects::{Lineup, Subjects};
use crate::config::bots::entrants;
use crate::config::{self, Setting, Settings, TaskFlags, assignment, rules, values};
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
    #[arg(value_parser = Format::one_of(&["table", "json", "csv", "xlsx", "html"]))]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

/// What `--position` asks about.
struct AtPosition {
    position: PositionData,
    game: GameSettings,
    entry: SharedEntry,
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
        let mut found = inspect(&at.entry.applied_to(&bots[0]), &at.position, &settings, &context)?;
        hints.withhold_from_inspection(&mut found);
        let printed = match args.format.of_document() {
            Some(format) => {
                output::document(comparison::document_at_position(&found, task.is_some()), format)
            }
            None => output::json(&found),
        };
        (found.is_flawless(), printed)
    } else if let Some(task) = &task {
        let (assignment, format) = (&task.assignment, args.format.of_document());
        let results = parts::examine(&bots, assignment, &settings, &context)?;
        let printed = match args.subjects.is_class() || args.format.is_sheet() {
            true => parts::print_class(&bots, assignment, &results, &settings, format),
            false => parts::print_one(&bots[0], assignment, &results[0], format),
        };
        let statuses = || results.iter().flatten().map(|part| part.status());
        if !args.subjects.is_class() && !statuses().all(ClassStatus::has_run) {
            return output::despite_closing(printed).map(|()| ExitStatus::Failed);
        }
        (statuses().all(|status| status == ClassStatus::Clean), printed)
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
    let given = Setting::flag("--position", text);
    let index = lineup.game_of(&given);
    let game = lineup.games[index].clone();
    let position = rules::unfinished(&game.rules, &given)?;
    Ok(Some(AtPosition { position, game, entry: lineup.entry_in(index) }))
}

fn print_class(
    rows: &[ClassEntry],
    baseline: Option<&Baseline>,
    settings: &CompareSettings,
    format: Format,
) -> Result<()> {
    match format.of_document() {
        Some(format) => output::document(class::document(settings, rows, baseline, None), format),
        None => output::json_list("bots", rows),
    }
}

fn print_one(
    found: Comparison,
    bot: &BotSpec,
    settings: &CompareSettings,
    hints: Hints,
    format: Format,
) -> Result<()> {
    if format.is_sheet() {
        let row = ClassEntry::new(&bot.name, found.entry, Startup::Ready(found.summary));
        return print_class(&[row], found.baseline.as_ref(), settings, format);
    }
    match format.of_document() {
        Some(format) => output::document(comparison::document(&found, Some(bot), hints), format),
        None => output::large_json(Large::Comparison(&found)),
    }
}
