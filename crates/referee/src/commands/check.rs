//! `referee check`.

use anyhow::Result;
use ishitori_core::Move;
use ishitori_render::{OutputFormat, check};
use ishitori_runner::check::{CheckSettings, check_all};

use super::flags::{self, Format, LimitFlags, RuleFlags};
use super::subjects::{Lineup, Subjects};
use crate::config::{Problem, Setting, TaskFlags, rules, values};
use crate::exit_status::ExitStatus;
use crate::terminal::{self, output};

/// The default for `--max-faults` in `check`, where further restarts would show nothing new.
const MAX_FAULTS: u64 = 2;

/// Test that a bot starts, and makes legal moves in time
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
    /// The run's seed, from which a function draws its random numbers while it starts [default: 0]
    #[arg(long, value_name = "N")]
    start_seed: Option<String>,
    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true)]
    #[arg(value_parser = Format::one_of(&["table", "json", "csv", "xlsx"]))]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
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
    let lineup = args.subjects.field(Vec::new(), &choice, &TaskFlags::default())?;
    let Lineup { bots, games, task, .. } = &lineup;
    let start_seed = flags::parse("--start-seed", &args.start_seed, values::seed)?;
    let start_seed = start_seed.or(task.as_ref().map(|task| task.sampling.seed)).unwrap_or(0);
    let bots: Vec<_> = bots.iter().map(|bot| bot.seeded(start_seed)).collect();
    let checked =
        position.as_ref().map_or((0..games.len()).collect(), |given| vec![lineup.game_of(given)]);
    let (mut games, entries): (Vec<_>, _) =
        checked.into_iter().map(|at| (games[at].clone(), lineup.entry_in(at))).unzip();
    for game in games.iter_mut().filter(|game| choice.leaves_max_faults(game)) {
        game.limits.max_faults = Some(MAX_FAULTS);
    }
    let position = position.map(|given| rules::unfinished(&games[0].rules, &given)).transpose()?;
    let context = terminal::context(args.subjects.jobs()?);
    let required_games = if task.is_some() { games.len() } else { 0 };
    let mut all =
        check_all(&bots, &CheckSettings { games, entries, position, seed, last_move }, &context)?;
    all.iter_mut().for_each(|report| report.require_games(required_games));
    if task.is_some() && !args.subjects.is_class() {
        all[0].address_to_student();
    }
    output::despite_closing(match (args.format.of_document(), args.subjects.is_class()) {
        (Some(text @ OutputFormat::Text), false) => output::document(check::of_bot(&all[0]), text),
        (Some(format), _) => output::document(check::of_class(&all), format),
        (None, false) => output::json(&all[0]),
        (None, true) => output::json_list("bots", &all),
    })?;
    Ok(if all.iter().all(|report| report.passed) { ExitStatus::Passed } else { ExitStatus::Failed })
}
