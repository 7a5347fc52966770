//! `referee replay`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ishitori_analysis::plan::MAX_GAMES;
use ishitori_analysis::text::plural;
use ishitori_render::formats::json::Large;
use ishitori_render::replay;
use ishitori_tournament::record::Reader;
use ishitori_tournament::record::replay::{GameFilter, Replays};

use super::flags::{self, Format};
use crate::config::values;
use crate::terminal::{Terminal, output};

/// Show saved games move by move, graded
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee replay games.jsonl --bot pattern --loss
  referee replay games.jsonl --event parity --blunder --limit 3
  referee replay games.jsonl --forfeit --all --format json")]
pub struct Args {
    /// A file that `referee run --record` wrote
    record: PathBuf,
    /// Only games of this event
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Only games of this bot; a second one is its opponent
    #[arg(long, value_name = "NAME")]
    bot: Vec<String>,
    /// Only games that the bot lost
    #[arg(long, requires = "bot")]
    loss: bool,
    /// Only games with a blunder; with --bot, one of its own
    #[arg(long)]
    blunder: bool,
    /// Only games that were forfeited; with --bot, by it
    #[arg(long)]
    forfeit: bool,
    /// Only each pairing's Nth game, as the output and the pages count them
    #[arg(long, value_name = "N")]
    nth: Option<String>,
    /// Only the games with this `number` in the record, which counts from 0
    #[arg(long, value_name = "N", conflicts_with = "nth")]
    number: Option<String>,
    /// The most games to show [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<String>,
    /// Show every game that matches
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// How to write the games
    #[arg(long, default_value = "table", ignore_case = true)]
    #[arg(value_parser = Format::one_of(&["table", "json", "html"]))]
    format: Format,
}

/// A web page holds no more games than this.
const MOST_IN_A_PAGE: u64 = 1000;

pub fn run(args: &Args) -> Result<()> {
    let limit = flags::parse("--limit", &args.limit, values::games)?.unwrap_or(if args.all {
        u64::MAX
    } else {
        10
    });
    let limit = if args.format == Format::Html { limit.min(MOST_IN_A_PAGE) } else { limit };
    let (mut replays, mut shown, mut failure) = (open(args)?, 0, Ok(()));
    let games = std::iter::from_fn(|| {
        replays.next_game().unwrap_or_else(|error| {
            failure = Err(error);
            None
        })
    });
    let games =
        &mut games.take(usize::try_from(limit).unwrap_or(usize::MAX)).inspect(|_| shown += 1);
    match args.format.of_document() {
        Some(format) => output::document(replay::document(games), format)?,
        None => output::large_json(Large::Replays(games))?,
    }
    failure?;
    if shown == 0 {
        output::note("no game matches");
    } else if shown == limit && replays.next_game()?.is_some() {
        output::note(&format!(
            "showing only {}; --limit N or --all shows more, up to 1,000 in a web page",
            plural(shown, "game")
        ));
    }
    Ok(())
}

fn open(args: &Args) -> Result<Replays> {
    // Show no progress bar if the games go to the terminal, since they would garble it.
    let reader =
        Reader::open(&args.record, (!std::io::stdout().is_terminal()).then_some(&Terminal))?;
    ensure!(
        args.bot.len() <= 2,
        "--bot: a game has only two bots\nhelp: name one, or it and its opponent"
    );
    let [bot, opponent] = [0, 1].map(|at| args.bot.get(at).cloned());
    let bots: Vec<&str> = reader.plan.bots.iter().map(|bot| &*bot.name).collect();
    let find = |what: &str, text, names: Vec<&str>| {
        flags::parse(&format!("--{what}"), text, |text| {
            values::choice(what, text, &names).map(String::from)
        })
    };
    let nth = flags::parse("--nth", &args.nth, |text| values::whole(text, 1..=2 * MAX_GAMES))?;
    let number =
        flags::parse("--number", &args.number, |text| values::whole(text, 0..=2 * MAX_GAMES))?;
    let filter = GameFilter {
        event: find(
            "event",
            &args.event,
            reader.plan.events.iter().map(|event| &*event.name).collect(),
        )?,
        bot: find("bot", &bot, bots.clone())?,
        opponent: find("bot", &opponent, bots)?,
        number: number.or(nth.map(|nth| nth - 1)),
        loss: args.loss,
        blunder: args.blunder,
        forfeit: args.forfeit,
    };
    Ok(Replays::new(reader, filter))
}
