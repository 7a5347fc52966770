//! How much a student is told of their bot's mistakes.

use ishitori_core::Grade;

use crate::compare::{Comparison, Inspection, Listing, Summary};
use crate::grades::BotGrade;
use crate::policy::Mistake;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Hints {
    #[default]
    All,
    /// Where the bot errs and what it plays there, but no theory and no winning move.
    Positions,
    /// The score and the faults.
    None,
}

impl Hints {
    /// Empties the parts of a comparison that these hints keep from a student.
    pub fn withhold(self, comparison: &mut Comparison) {
        if self == Hints::All {
            return;
        }
        self.withhold_findings(&mut comparison.summary);
        // The map has every winning move, and the line has an opponent's.
        comparison.map = None;
        comparison.refutation = None;
        let bare = |mistake| Mistake { winning: Vec::new(), why: String::new(), ..mistake };
        comparison.mistakes = match self {
            Hints::Positions => Listing::of(comparison.mistakes.iter().map(bare).collect()),
            _ => Listing::of(Vec::new()),
        };
    }

    /// Does so in every part of an assignment.
    pub fn withhold_from_grade(self, grade: &mut BotGrade) {
        grade.comparison.iter_mut().for_each(|comparison| self.withhold(comparison));
        grade.entry.summary.iter_mut().for_each(|summary| self.withhold_findings(summary));
        grade.later_parts.iter_mut().for_each(|part| self.withhold_from_grade(part));
    }

    /// Empties the same parts of what a bot does at one position. A move that is no mistake gets
    /// no grade, which would tell who wins the position.
    pub fn withhold_from_inspection(self, inspection: &mut Inspection) {
        if self == Hints::All {
            return;
        }
        inspection.winning = None;
        for answer in &mut inspection.answers {
            answer.leaves = None;
            answer.grade.take_if(|grade| self == Hints::None || *grade != Grade::Blunder);
        }
        inspection.answers.sort_by_key(|answer| (answer.mv, answer.seed));
    }

    /// Findings, habits and horizons are put in the terms of the game's theory.
    pub fn withhold_findings(self, summary: &mut Summary) {
        if self != Hints::All {
            summary.findings.clear();
            summary.unexplained = 0;
            summary.plays_as = None;
            summary.habit = None;
            summary.horizon = None;
            summary.unsteady = 0;
        }
    }
}
