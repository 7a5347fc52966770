//! A recorded game, with each of its moves graded.

use anyhow::Result;
use ishitori_core::Grade;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::score::{FINISHED, GameLog};
use crate::asking::Fault;
use crate::text::lazy::Lazy;
use crate::variants::{MoveData, PositionData, Rules, with_game};

/// A recorded game. In JSON its moves are graded as they are written, since there may be millions.
pub struct Replay {
    pub event: String,
    pub rules: Rules,
    /// The bots' names, by seat.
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

    /// How the game ended, and at which position.
    pub fn result(&self) -> String {
        let log = &self.log;
        let last = with_game!(&self.rules, |game| log.final_position(game).to_string());
        format!("At {last}, {}", log.result(self.names.each_ref().map(String::as_str)))
    }
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Replay { event, names, log, fault, .. } = self;
        let mut fields = serializer.serialize_map(None)?;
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
    pub grade: Grade,
    pub winning: Vec<MoveData>,
}
