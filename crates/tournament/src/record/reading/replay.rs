//! Picking games out of a record, and grading each of their moves.

use anyhow::Result;
use ishitori_analysis::games::{GameLog, Replay};
use ishitori_analysis::plan::{Event, Seating};
use ishitori_core::Seat;

use super::entry::RecordEntry;
use super::line_reader::Tracked;
use super::reader::Reader;
use crate::record::played::Played;

/// Which games are wanted. With a bot, the loss, blunder or forfeit must be its own.
pub struct GameFilter {
    pub event: Option<String>,
    pub bot: Option<String>,
    pub opponent: Option<String>,
    pub number: Option<u64>,
    pub loss: bool,
    pub blunder: bool,
    pub forfeit: bool,
}

impl GameFilter {
    fn picks(&self, event: &Event, seating: Seating, log: &GameLog) -> bool {
        let fits = |seat: Seat| {
            self.bot.as_ref().is_none_or(|bot| *bot == event.bots[seating.bot(seat)])
                && self
                    .opponent
                    .as_ref()
                    .is_none_or(|bot| *bot == event.bots[seating.bot(seat.other())])
                && (!self.loss || log.winner != seat)
                && (!self.blunder || log.score.blunders[seat.index()] > 0)
                && (!self.forfeit || log.score.forfeit.is_some() && log.winner != seat)
        };
        self.event.as_ref().is_none_or(|name| *name == event.name)
            && self.number.is_none_or(|number| number == log.number)
            && Seat::BOTH.into_iter().any(fits)
    }
}

/// The games of a record that pass a filter.
pub struct Replays {
    reader: Reader<Tracked>,
    events: Vec<Event>,
    filter: GameFilter,
    seen: Vec<Played>,
}

impl Replays {
    pub fn new(reader: Reader<Tracked>, filter: GameFilter) -> Replays {
        let events = reader.plan.events.clone();
        Replays { seen: events.iter().map(Played::new).collect(), events, reader, filter }
    }

    pub fn next_game(&mut self) -> Result<Option<Replay>> {
        while let Some(entry) = self.reader.next_entry()? {
            let RecordEntry::Game(game) = entry else { continue };
            let event = &self.events[game.event];
            let round = game.round();
            if self.seen[game.event].insert(game.seating, round..round + 1)
                && self.filter.picks(event, game.seating, &game.log)
            {
                return Ok(Some(Replay {
                    event: event.name.clone(),
                    rules: event.rules.clone(),
                    names: event.names(game.seating).map(String::from),
                    log: game.log.clone(),
                    fault: game.incident.as_ref().map(|incident| incident.fault.clone()),
                }));
            }
        }
        Ok(None)
    }
}
