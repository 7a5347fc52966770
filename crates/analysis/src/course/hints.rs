//! How much a student is told of their bot's mistakes.

use ishitori_core::Grade;
use serde::{Deserialize, Serialize};

use super::part_result::{PartOutcome, PartResult};
use crate::compare::{Comparison, Inspection, Listing, Summary};
use crate::policy::Mistake;
use crate::sorting::Sort;

/// The hint levels, from most to least revealing.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Hints {
    #[default]
    All,
    /// The positions where the bot makes mistakes and its moves there, but no theory or winning
    /// moves.
    Positions,
    /// Only the score and the faults.
    None,
}

impl Hints {
    /// Clears the parts of a comparison that this hint level hides from students.
    pub fn withhold(self, comparison: &mut Comparison) {
        if self == Hints::All {
            return;
        }
        self.withhold_findings(&mut comparison.summary);
        // The map shows every winning move, and the refutation shows the opponent's winning moves.
        comparison.map = None;
        comparison.refutation = None;
        let bare = |mistake| Mistake { winning: Vec::new(), why: String::new(), ..mistake };
        comparison.mistakes = match self {
            Hints::Positions => Listing::of(comparison.mistakes.iter().map(bare).collect()),
            _ => Listing::of(Vec::new()),
        };
        if self == Hints::None {
            comparison.fault_groups.iter_mut().for_each(|it| it.group.only_when_lost = false);
        }
    }

    /// A copy of a result, without what this hint level hides from students.
    pub fn withheld(self, result: &PartResult) -> PartResult {
        let mut result = result.clone();
        if let PartOutcome::Played(found) = &mut result.outcome {
            self.withhold(found);
        }
        result
    }

    /// Clears the hidden parts of a single-position inspection. Moves that are not blunders lose
    /// their grade, because it would reveal who wins the position.
    pub fn withhold_from_inspection(self, inspection: &mut Inspection) {
        if self == Hints::All {
            return;
        }
        inspection.winning = None;
        for answer in &mut inspection.answers {
            answer.leaves = None;
            answer.grade.take_if(|grade| self == Hints::None || *grade != Grade::Blunder);
        }
        inspection.answers.order_by_key(|answer| (answer.mv, answer.seed));
    }

    /// Clears findings, habits and horizons, whose wording gives away the game's theory.
    pub fn withhold_findings(self, summary: &mut Summary) {
        if self != Hints::All {
            summary.findings.clear();
            summary.unexplained = 0;
            summary.plays_as = None;
            summary.habit = None;
            summary.horizon = None;
            summary.unsteady = 0;
            let differences = summary.agreement.iter_mut().flat_map(|it| &mut it.differences);
            differences.for_each(|difference| difference.expected.clear());
        }
        // Saying that a fault occurs only at lost positions would reveal which positions are lost.
        if self == Hints::None {
            summary.faults_only_when_lost = false;
            summary.agreement.iter_mut().for_each(|it| it.differences.clear());
        }
    }
}
