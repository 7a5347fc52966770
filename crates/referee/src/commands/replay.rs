//! `referee replay`.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use ishitori_core::{Game, Grade, Seat};
use serde::Serialize;

use super::flags::{self, TableOrJson};
use crate::bots::{Fault, FaultKind};
use crate::config::values;
use crate::notation::{MoveData, PositionData, with_game};
use crate::output;
use crate::plan::{Event, Seating};
use crate::record::{Entry, FINISHED, Played, Reader};
use crate::score::{GameLog, Incident};
use crate::text::grid::Grid;
use crate::text::page::Page;
use crate::text::{list, plural, stones};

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
    /// Only games of this bot
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Only games that the bot lost
    #[arg(long, requires = "bot")]
    loss: bool,
    /// Only games with a blunder; with --bot, one of its own
    #[arg(long)]
    blunder: bool,
    /// Only games that were forfeited; with --bot, by it
    #[arg(long)]
    forfeit: bool,
    /// Only each pairing's game of this number, counted from 0
    #[arg(long, value_name = "N")]
    number: Option<String>,
    /// The most games to show [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<String>,
    /// Show every game that matches
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// How to write the games
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableOrJson,
}

#[derive(Serialize)]
struct Replay {
    event: String,
    first: String,
    second: String,
    number: u64,
    opening: PositionData,
    moves: Vec<Graded>,
    winner: String,
    end: &'static str,
    fault: Option<Fault>,
    #[serde(skip)]
    result: String,
}

#[derive(Serialize)]
struct Graded {
    bot: String,
    position: PositionData,
    #[serde(rename = "move")]
    mv: MoveData,
    grade: &'static str,
    winning: Vec<MoveData>,
}

/// The games of a record that the flags pick.
struct Picker<'a> {
    args: &'a Args,
    event: Option<String>,
    bot: Option<String>,
    number: Option<u64>,
    reader: Reader<File>,
    seen: Vec<Played>,
}

pub fn run(args: &Args) -> Result<()> {
    let limit = flags::parse("--limit", &args.limit, values::games)?.unwrap_or(if args.all {
        u64::MAX
    } else {
        10
    });
    let (mut picker, mut shown, mut failure) = (Picker::new(args)?, 0, Ok(()));
    let games = std::iter::from_fn(|| {
        picker.next().unwrap_or_else(|error| {
            failure = Err(error);
            None
        })
    });
    let games = games.take(usize::try_from(limit).unwrap_or(usize::MAX)).inspect(|_| shown += 1);
    match args.format {
        TableOrJson::Table => output::print_all(games.map(|game| page(&game).terminal() + "\n"))?,
        TableOrJson::Json => output::json_list("games", games)?,
    }
    failure?;
    if shown == 0 {
        output::note("no game matches");
    } else if shown == limit && picker.next()?.is_some() {
        output::note(&format!(
            "shown: the first {}; --limit N or --all shows more",
            plural(shown, "game")
        ));
    }
    Ok(())
}

impl<'a> Picker<'a> {
    fn new(args: &'a Args) -> Result<Picker<'a>> {
        let reader = Reader::open(&args.record)?;
        let find = |what: &str, text, names: Vec<&str>| {
            flags::parse(&format!("--{what}"), text, |text| {
                values::choice(what, text, &names).map(String::from)
            })
        };
        Ok(Picker {
            args,
            event: find(
                "event",
                &args.event,
                reader.plan.events.iter().map(|event| &*event.name).collect(),
            )?,
            bot: find("bot", &args.bot, reader.plan.bots.iter().map(|bot| &*bot.name).collect())?,
            number: flags::parse("--number", &args.number, |text| {
                values::whole(text, 0..=2 * crate::plan::MAX_GAMES)
            })?,
            seen: vec![Played::default(); reader.plan.events.len()],
            reader,
        })
    }

    fn next(&mut self) -> Result<Option<Replay>> {
        // A fault's line comes just before its game's.
        let mut last: Option<(usize, Seating, Incident)> = None;
        while let Some(entry) = self.reader.next()? {
            match entry {
                Entry::Fault(event, seating, incident) => last = Some((event, seating, incident)),
                Entry::Game(index, seating, log)
                    if self.seen[index].insert(seating, log.number) =>
                {
                    let event = &self.reader.plan.events[index];
                    if self.picks(event, seating, &log) {
                        let own = last.filter(|(e, s, incident)| {
                            (*e, *s, incident.number) == (index, seating, log.number)
                        });
                        let fault = own
                            .filter(|_| log.score.forfeit.is_some())
                            .map(|(.., incident)| incident.fault);
                        return Ok(Some(with_game!(&event.rules, |game| replay(
                            game, event, seating, &log, fault
                        ))));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn picks(&self, event: &Event, seating: Seating, log: &GameLog) -> bool {
        let fits = |seat: Seat| {
            self.bot.as_ref().is_none_or(|bot| *bot == event.bots[seating.bot(seat)])
                && (!self.args.loss || log.winner != seat)
                && (!self.args.blunder || log.score.blunders[seat.index()] > 0)
                && (!self.args.forfeit || log.score.forfeit.is_some() && log.winner != seat)
        };
        self.event.as_ref().is_none_or(|name| *name == event.name)
            && self.number.is_none_or(|number| number == log.number)
            && Seat::BOTH.into_iter().any(fits)
    }
}

fn replay<G: Game>(
    game: &G,
    event: &Event,
    seating: Seating,
    log: &GameLog,
    fault: Option<Fault>,
) -> Replay {
    let names = event.names(seating);
    let moves = log.steps(game).map(|step| Graded {
        bot: names[step.seat.index()].into(),
        position: PositionData::of(&step.before),
        mv: MoveData::of(&step.before, step.mv),
        grade: stones::grade(step.grade),
        winning: MoveData::winning(game, &step.before),
    });
    let last = log.steps(game).last().map_or_else(|| log.opening(game), |step| step.after);
    Replay {
        event: event.name.clone(),
        first: names[0].into(),
        second: names[1].into(),
        number: log.number,
        opening: log.opening.clone(),
        moves: moves.collect(),
        winner: names[log.winner.index()].into(),
        end: log.score.forfeit.map_or(FINISHED, FaultKind::name),
        fault,
        result: format!("At {last}, {}", log.result(names)),
    }
}

fn page(game: &Replay) -> Page {
    let Replay { event, first, second, number, .. } = game;
    let mut page = Page::default();
    page.heading(format!("Event {event}, game {number}: {first} against {second}"));
    let row = |(number, step): (u64, &Graded)| {
        let wins =
            step.winning.iter().take(3).filter(|_| step.grade == stones::grade(Grade::Blunder));
        let cells = [
            step.bot.clone(),
            step.position.to_string(),
            step.mv.to_string(),
            step.grade.into(),
            list(wins, "or"),
        ];
        [number.to_string()].into_iter().chain(cells).collect()
    };
    let grid = Grid::default().figures(["#"]).text([
        "bot",
        "position",
        "takes",
        "grade",
        "would have won",
    ]);
    if !game.moves.is_empty() {
        page.table(grid.rows((1..).zip(&game.moves).map(row)));
    }
    page.paragraph(&game.result);
    if let Some(fault) = &game.fault {
        page.verbatim(fault.to_string());
    }
    page
}
