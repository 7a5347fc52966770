//! The score: the mean of how often a bot beats `perfect` and how far its moves beat random ones.

use ishitori_strategies::Builtin;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::policy::{Flaws, Policy};
use crate::stats::Estimate;
use crate::stored;
use crate::text::quoted;

/// What a part of an assignment gives its points for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    #[default]
    Score,
    Accuracy,
    /// The win rate against another bot, from the start position and averaged over both seats.
    WinRate,
    /// The share of positions at which the bot makes a move that another bot also makes.
    Agreement,
}

impl Measure {
    /// The default bot to compare with. `None` if the measure involves no other bot.
    pub fn default_other_bot(self) -> Option<Builtin> {
        match self {
            Measure::Score | Measure::Accuracy => None,
            Measure::WinRate => Some(Builtin::Random),
            Measure::Agreement => Some(Builtin::Perfect),
        }
    }

    /// The measure's name for use in a sentence, such as "win rate against `random`".
    pub fn with_other_bot(self, other: Option<&str>) -> String {
        match (self, other.map(quoted)) {
            (Measure::WinRate, Some(other)) => format!("win rate against {other}"),
            (Measure::Agreement, Some(other)) => format!("agreement with {other}"),
            _ => self.to_string().replace('_', " "),
        }
    }
}

/// The two halves of a bot's score. Its JSON has `score`, `score_parts` and `score_interval`.
#[derive(Clone, Copy, Deserialize)]
pub struct ScoreParts {
    /// The bot's probability of beating `perfect` in the seat that wins with best play. `None` in a
    /// spot check.
    pub games: Option<Estimate>,
    /// The bot's accuracy, rescaled so that `random` gets 0 and perfect play gets 1.
    pub moves: Estimate,
}

impl ScoreParts {
    /// `accuracy` is `None` if no position is won, so that no move can be wrong.
    pub(super) fn new(
        games: Option<Estimate>,
        accuracy: Option<Estimate>,
        flaws: &Flaws,
    ) -> ScoreParts {
        let random = flaws.accuracy_of_random().filter(|&random| random < 1.0).unwrap_or(0.0);
        let beyond_random = |accuracy: f64| ((accuracy - random) / (1.0 - random)).max(0.0);
        ScoreParts {
            games,
            moves: accuracy.map_or(Estimate::exact(1.0), |it| it.map(beyond_random)),
        }
    }

    pub fn score(self) -> Estimate {
        self.games.map_or(self.moves, |games| games.mean(self.moves))
    }
}

/// A bot's accuracy. The interval covers the variation between its processes and, in a spot check,
/// the random choice of positions.
pub(super) fn accuracy(bot: &Policy, flaws: &Flaws, is_spot_check: bool) -> Option<Estimate> {
    let mut accuracy = flaws.accuracy()?;
    if is_spot_check {
        accuracy = Estimate::from_trials(accuracy.value, flaws.winnable.max(1) as f64);
    }
    let played = bot.played().filter(|_| accuracy.interval.is_some());
    Some(played.map_or(accuracy, |played| played.right_moves.widen(accuracy)))
}

impl Serialize for ScoreParts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Parts {
            games: Option<f64>,
            moves: f64,
        }
        let parts = Parts { games: self.games.map(|games| games.value), moves: self.moves.value };
        let mut fields = serializer.serialize_map(None)?;
        if !stored::is_public(self) {
            fields.serialize_entry("games", &self.games)?;
            fields.serialize_entry("moves", &self.moves)?;
            return fields.end();
        }
        fields.serialize_entry("score", &self.score().value)?;
        fields.serialize_entry("score_parts", &parts)?;
        fields.serialize_entry("score_interval", &self.score().interval)?;
        fields.end()
    }
}
