//! Picking games out of a record, and grading each of their moves.

use anyhow::Result;
use ishitori_core::{Grade, Rules, Seat};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::game_line::FINISHED;
use super::{Played, Reader, RecordEntry, Tracked};
use crate::plan::{Event, Seating};
use crate::players::Fault;
use crate::text::lazy::Lazy;
use crate::text::moves::by_name;
use crate::tournament::GameLog;
use crate::variants::{MoveData, PositionData, with_game};

/// In JSON its moves are graded as they are written, since there may be millions.
pub struct Replay {
    pub event: String,
    pub rules: Rules,
    /// The first mover's, and the second's.
    pub names: [String; 2],
    pub log: GameLog,
    pub fault: Option<Fault>,
}

impl Replay {
    pub fn moves(&self) -> Box<dyn Iterator<Item = GradedMove> + '_> {
        with_game!(&self.rules, |game| Box::new(self.log.steps(game).map(|step| GradedMove {
            bot: self.names[step.seat.index()].clone(),
            position: PositionData::of(&step.before),
            mv: MoveData::of(&step.before, step.mv),
            grade: step.grade,
            winning: MoveData::winning(game, &step.before),
        })))
    }

    /// How it ended, and where.
    pub fn result(&self) -> String {
        let log = &self.log;
        let last = with_game!(&self.rules, |game| log
            .steps(game)
            .last()
            .map_or_else(|| log.opening(game), |step| step.after)
            .to_string());
        format!("At {last}, {}", log.result(self.names.each_ref().map(String::as_str)))
    }
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Replay { event, names, log, fault, .. }, mut fields) =
            (self, serializer.serialize_map(None)?);
        fields.serialize_entry("event", event)?;
        fields.serialize_entry("first", &names[0])?;
        fields.serialize_entry("second", &names[1])?;
        fields.serialize_entry("number", &log.number)?;
        fields.serialize_entry("opening", &log.opening)?;
        fields.serialize_entry("moves", &Lazy::new(self.moves()))?;
        fields.serialize_entry("winner", &names[log.winner.index()])?;
        fields.serialize_entry("end", log.score.forfeit.map_or(FINISHED, Into::into))?;
        fields.serialize_entry("fault", fault)?;
        fields.end()
    }
}

#[derive(Serialize)]
pub struct GradedMove {
    pub bot: String,
    pub position: PositionData,
    #[serde(rename = "move")]
    pub mv: MoveData,
    #[serde(serialize_with = "by_name")]
    pub grade: Grade,
    pub winning: Vec<MoveData>,
}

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
            let (event, round) = (&self.events[game.event], game.log.number / 2);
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
