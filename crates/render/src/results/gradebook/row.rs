//! All that is known of one submission.

use ishitori_analysis::asking::Fault;
use ishitori_analysis::compare::{ClassStatus, Comparison};
use ishitori_analysis::course::Points;
use ishitori_analysis::grades::{BotGrade, Student};
use ishitori_analysis::plan::Entry;
use ishitori_analysis::policy::{Chance, Cutoff};
use ishitori_analysis::text::duration;
use serde::{Deserialize, Serialize};

use crate::results::{assignment, comparison};

const NO_BOT: &str = "No bot can be run from this submission.";

/// One submission's grade. The fields are its JSON.
#[derive(Serialize, Deserialize)]
pub struct GradeRow {
    pub(super) bot: String,
    pub(super) id: Option<String>,
    pub(super) status: ClassStatus,
    pub(super) score: f64,
    pub(super) verdict: String,
    pub(super) finding: Option<String>,
    /// The number of positions at which it forfeits.
    pub(super) faults: Option<u64>,
    pub(super) against_perfect: Option<f64>,
    pub(super) against_random: Option<f64>,
    pub(super) place: Option<usize>,
    /// Why it does not run, or why it was not asked everything, or its first fault.
    pub(super) detail: Option<String>,
    /// `None` if the submission holds no bot.
    pub(super) entry: Option<Entry>,
    pub(super) late: bool,
    pub(super) alias: Option<String>,
    /// The path of its page within the folder of grades.
    pub(super) feedback: String,
    pub(super) chance: Option<Chance>,
    pub(super) same_play: Option<usize>,
    #[serde(flatten)]
    pub(super) points: Points,
    /// The index of its bot among those that were graded.
    #[serde(skip)]
    pub(super) index: Option<usize>,
    #[serde(skip)]
    pub(super) comparison: Option<Comparison>,
    #[serde(skip)]
    pub(super) later_parts: Vec<BotGrade>,
    #[serde(skip)]
    pub(super) failure: Option<Fault>,
    /// Why it declines the rules, as its author is told.
    #[serde(skip)]
    pub(super) refusal: Option<String>,
    #[serde(skip)]
    pub(super) remark: Option<String>,
    /// Where it was unpacked. That means nothing to a reader, and is cut from all paths.
    #[serde(skip)]
    pub(super) scratch: String,
}

impl GradeRow {
    /// The row of a submission in which no bot has been graded.
    pub(super) fn ungraded(student: Student, points: Points, scratch: String) -> GradeRow {
        GradeRow {
            bot: student.name,
            id: student.id,
            status: ClassStatus::Missing,
            score: 0.0,
            verdict: NO_BOT.into(),
            finding: None,
            faults: None,
            against_perfect: None,
            against_random: None,
            place: None,
            detail: student.failure.as_ref().map(|fault| fault.detail.clone()),
            entry: None,
            late: student.late,
            alias: student.alias,
            feedback: student.page,
            chance: None,
            same_play: None,
            points,
            index: None,
            comparison: None,
            later_parts: Vec::new(),
            failure: student.failure,
            refusal: None,
            remark: student.remark,
            scratch,
        }
    }

    pub(super) fn enter_grade(&mut self, index: usize, grade: BotGrade) {
        let entry = grade.entry;
        let summary = entry.summary.as_ref();
        self.index = Some(index);
        self.refusal = assignment::refusal(&entry);
        self.status = entry.status;
        self.entry = Some(entry.entry);
        self.score = grade.score;
        self.verdict = match summary {
            Some(summary) => comparison::verdict(summary),
            None if entry.status == ClassStatus::Declined => {
                "It does not play the assignment's rules.".into()
            }
            None if entry.status == ClassStatus::Missing => NO_BOT.into(),
            None => "It cannot start.".into(),
        };
        self.finding = summary.and_then(comparison::first_finding);
        self.faults = summary.map(|summary| summary.fault_count);
        self.against_perfect = grade.rates.against_perfect;
        self.against_random = grade.rates.against_random;
        self.chance = summary.map(|summary| summary.chance);
        self.same_play = grade.same_play;
        self.later_parts = grade.later_parts;
        self.detail = match summary.and_then(|summary| summary.cutoff) {
            Some(Cutoff::TimeBudget(budget)) => Some(format!(
                "it used up its time budget of {}, which --time-budget sets",
                duration(budget)
            )),
            _ => entry.detail.map(|detail| detail.replace(&self.scratch, "")),
        };
        self.failure = entry.fault.filter(|_| summary.is_none());
        self.comparison =
            grade.comparison.map(|found| Comparison { bot: self.bot.clone(), ..found });
    }

    pub fn points(&self) -> &Points {
        &self.points
    }

    /// Whether the bot was asked about any position, in this run or in an earlier one.
    pub(super) fn has_run(&self) -> bool {
        self.faults.is_some()
    }

    /// The name that the bot has in the class tournament.
    pub(super) fn public_name(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.bot)
    }
}
