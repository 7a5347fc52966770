//! `referee check`.

use anyhow::Result;
use ishitori_core::Move;
use ishitori_engine::check::{CheckSettings, check_all};
use ishitori_render::{OutputFormat, check};

use super::flags::{self, LimitFlags, RuleFlags};
use super::subjects::{Lineup, Subjects};
use crate::config::{Problem, Setting, game_of, part_of, rules, values};
use crate::exit_status::ExitStatus;
use crate::terminal::{self, output};

/// Unless more are asked for: further restarts would tell nothing new.
const MAX_FAULTS: u64 = 2;

/// Test that a bot keeps the contract
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee check mine.py
  referee check mine.py assignment.toml
  referee check ./libmine.so --game parity
  referee check 'node bot.js' --position 1,4,7 --seed 5
  referee check --bot-dir class --format csv")]
pub struct Args {
    #[command(flatten)]
    subjects: Subjects,
    /// Ask about this position only: 1,4,6 or STONES,MINE,THEIRS
    #[arg(long)]
    position: Option<String>,
    /// The seed to send with that position
    #[arg(long, value_name = "N", requires = "position")]
    seed: Option<String>,
    /// The opponent's last move to send with it, heaps counted from 0
    #[arg(long, value_name = "HEAP,TAKE", requires = "position")]
    last_move: Option<String>,
    /// The run's seed, from which a function draws its chance while it starts [default: 0]
    #[arg(long, value_name = "N")]
    start_seed: Option<String>,
    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Xlsx,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let position = args.position.as_ref().map(|text| Setting::flag("--position", text));
    let seed = flags::parse("--seed", &args.seed, values::seed)?;
    let last_move =
        flags::parse("--last-move", &args.last_move, |text| match values::numbers(text)?[..] {
            [heap, take] if take > 0 => Ok(Move { heap, take }),
            _ => Err(Problem::new("this is no move").help("write HEAP,TAKE, as in 0,2")),
        })?;
    let choice = args.limits.with_rules(&args.rules);
    let Lineup { bots, mut games, task, .. } = args.subjects.field(Vec::new(), &choice)?;
    let start_seed = flags::parse("--start-seed", &args.start_seed, values::seed)?;
    let start_seed = start_seed.or(task.as_ref().and_then(|task| task.seed)).unwrap_or(0);
    let bots: Vec<_> = bots.iter().map(|bot| bot.seeded(start_seed)).collect();
    for game in games.iter_mut().filter(|game| choice.leaves_max_faults(game)) {
        game.limits.max_faults = Some(MAX_FAULTS);
    }
    if let Some(given) = &position {
        games = vec![if task.is_some() { part_of(games, given) } else { game_of(games, given) }];
    }
    let position = position.map(|given| rules::unfinished(&games[0].rules, &given)).transpose()?;
    let context = terminal::context(args.subjects.jobs()?);
    let required_games = if task.is_some() { games.len() } else { 0 };
    let mut all = check_all(&bots, &CheckSettings { games, position, seed, last_move }, &context)?;
    all.iter_mut().for_each(|report| report.require_games(required_games));
    if task.is_some() && !args.subjects.is_class() {
        all[0].address_to_student();
    }
    output::despite_closing(match (args.format, args.subjects.is_class()) {
        (Format::Table, false) => output::document(check::of_bot(&all[0]), OutputFormat::Text),
        (Format::Table, true) => output::document(check::of_class(&all), OutputFormat::Text),
        (Format::Json, false) => output::json(&all[0]),
        (Format::Json, true) => output::json_list("bots", &all),
        (Format::Csv, _) => output::document(check::of_class(&all), OutputFormat::Csv),
        (Format::Xlsx, _) => output::document(check::of_class(&all), OutputFormat::Xlsx),
    })?;
    Ok(if all.iter().all(|report| report.passed) { ExitStatus::Passed } else { ExitStatus::Failed })
}
