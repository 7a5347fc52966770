//! Picking games out of a record, and grading each of their moves.

use anyhow::Result;
use ishitori_core::{Grade, Seat};
use serde::Serialize;

use super::{Entry, Played, Reader, RecordedGame, Tracked};
use crate::plan::{Event, Seating};
use crate::players::{Fault, FaultKind};
use crate::text::moves::by_name;
use crate::tournament::GameLog;
use crate::variants::{MoveData, PositionData, Variant, with_game};

#[derive(Serialize)]
pub struct Replay {
    pub event: String,
    pub first: String,
    pub second: String,
    pub number: u64,
    pub opening: PositionData,
    pub moves: Vec<GradedMove>,
    pub winner: String,
    pub end: GameEnd,
    pub fault: Option<Fault>,
    #[serde(skip)]
    pub result: String,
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

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameEnd {
    Finished,
    #[serde(untagged)]
    Forfeit(FaultKind),
}

/// Which games are wanted. With a bot, the loss, blunder or forfeit must be its own.
pub struct GameFilter {
    pub event: Option<String>,
    pub bot: Option<String>,
    pub number: Option<u64>,
    pub loss: bool,
    pub blunder: bool,
    pub forfeit: bool,
}

impl GameFilter {
    fn picks(&self, event: &Event, seating: Seating, log: &GameLog) -> bool {
        let fits = |seat: Seat| {
            self.bot.as_ref().is_none_or(|bot| *bot == event.bots[seating.bot(seat)])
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
    filter: GameFilter,
    seen: Vec<Played>,
}

impl Replays {
    pub fn new(reader: Reader<Tracked>, filter: GameFilter) -> Replays {
        Replays { seen: reader.plan.events.iter().map(Played::new).collect(), reader, filter }
    }

    pub fn next_game(&mut self) -> Result<Option<Replay>> {
        while let Some(entry) = self.reader.next_entry()? {
            let Entry::Game(RecordedGame { event, seating, log, incident }) = entry else {
                continue;
            };
            let (is_new, event) = (
                self.seen[event].insert(seating, log.number / 2..log.number / 2 + 1),
                &self.reader.plan.events[event],
            );
            if is_new && self.filter.picks(event, seating, &log) {
                let fault = incident.map(|incident| incident.fault);
                return Ok(Some(with_game!(&event.rules, |game| replay(
                    game, event, seating, &log, fault
                ))));
            }
        }
        Ok(None)
    }
}

fn replay<G: Variant>(
    game: &G,
    event: &Event,
    seating: Seating,
    log: &GameLog,
    fault: Option<Fault>,
) -> Replay {
    let names = event.names(seating);
    let moves = log.steps(game).map(|step| GradedMove {
        bot: names[step.seat.index()].into(),
        position: PositionData::of(&step.before),
        mv: MoveData::of(&step.before, step.mv),
        grade: step.grade,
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
        end: log.score.forfeit.map_or(GameEnd::Finished, GameEnd::Forfeit),
        fault,
        result: format!("At {last}, {}", log.result(names)),
    }
}
