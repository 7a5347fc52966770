//! The result of one submission in one part. All class output is rendered from these results.

use serde::{Deserialize, Serialize};

use crate::asking::{FailureCause, Fault, FaultKind, Refusal, Startup};
use crate::compare::{ClassEntry, ClassStatus, Comparison, Summary};
use crate::plan::Entry;
use crate::policy::{Cutoff, Randomness, StoredPlay};
use crate::stats::Estimate;
use crate::text::duration;

/// A win rate with a wider confidence interval than this is too imprecise for the gradebook.
const WIDEST_INTERVAL: f64 = 0.5;

#[derive(Clone, Serialize, Deserialize)]
pub struct PartResult {
    /// `None` if the submission holds no bot.
    pub entry: Option<Entry>,
    pub outcome: PartOutcome,
    /// The bot's answers, if it was asked about every position and will be ranked in a class.
    pub play: Option<StoredPlay>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PartOutcome {
    Played(Box<Comparison>),
    Declined(Refusal),
    /// The submission's bot cannot start.
    Failed(Fault),
    /// No bot was found.
    Missing(Fault),
    /// A result migrated from a version 1 ledger. Only the submission's first part has a wording.
    Migrated(Box<Figures>, Option<Wording>),
}

/// What a row of the gradebook needs to know of one part.
#[derive(Clone, Serialize, Deserialize)]
pub struct Figures {
    pub status: ClassStatus,
    /// The value of the part's measure.
    pub measured: Estimate,
    pub accuracy: f64,
    pub forfeits_when_lost: bool,
    /// The number of positions at which the bot forfeits.
    pub faults: Option<u64>,
    pub against_perfect: Option<Estimate>,
    pub against_random: Option<Estimate>,
    pub chance: Option<Randomness>,
    /// Why the bot does not run, why it was not asked every position, or else its first fault.
    pub detail: Option<String>,
}

/// The sentences that describe a result in a gradebook row.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wording {
    pub verdict: String,
    pub finding: Option<String>,
}

/// Why a teacher should review a submission by hand, most urgent reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Ungraded,
    MissingPackage,
    MissingFunction,
    UnclearEntry,
    NoBot,
    CannotStart,
    NoLegalMove,
    PastALimit,
}

impl PartResult {
    pub fn new(entry: Entry, startup: Startup<Comparison>, has_entry_file: bool) -> PartResult {
        let outcome = match startup {
            Startup::Ready(found) => PartOutcome::Played(found.described().into()),
            Startup::Declined(refusal) => PartOutcome::Declined(refusal),
            Startup::Failed(fault) if has_entry_file => PartOutcome::Failed(fault),
            Startup::Failed(fault) => PartOutcome::Missing(fault),
        };
        let mut result = PartResult { entry: Some(entry), outcome, play: None };
        result.play = result.comparison().and_then(|it| it.play.as_ref()).map(StoredPlay::new);
        result
    }

    pub fn without_bot(fault: Fault) -> PartResult {
        PartResult { entry: None, outcome: PartOutcome::Missing(fault), play: None }
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        if let PartOutcome::Played(found) = &self.outcome { Some(found) } else { None }
    }

    /// The fault, if the bot is missing or failed to start.
    pub fn failure(&self) -> Option<&Fault> {
        match &self.outcome {
            PartOutcome::Failed(fault) | PartOutcome::Missing(fault) => Some(fault),
            _ => None,
        }
    }

    pub fn status(&self) -> ClassStatus {
        match &self.outcome {
            _ if self.failure_cause() == Some(FailureCause::Machine) => ClassStatus::Ungraded,
            PartOutcome::Played(found) => ClassStatus::of(&found.summary),
            PartOutcome::Declined(_) => ClassStatus::Declined,
            PartOutcome::Failed(_) => ClassStatus::Broken,
            PartOutcome::Missing(_) => ClassStatus::Missing,
            PartOutcome::Migrated(figures, _) => figures.status,
        }
    }

    fn failure_cause(&self) -> Option<FailureCause> {
        self.failure()?.cause
    }

    /// The result as a row of `compare`. A migrated result has none.
    pub fn class_entry(&self, bot: &str) -> Option<ClassEntry> {
        let startup = match &self.outcome {
            PartOutcome::Played(found) => Startup::Ready(found.summary.clone()),
            PartOutcome::Declined(refusal) => Startup::Declined(refusal.clone()),
            PartOutcome::Failed(fault) | PartOutcome::Missing(fault) => {
                Startup::Failed(fault.clone())
            }
            PartOutcome::Migrated(..) => return None,
        };
        let entry = ClassEntry::new(bot, self.entry.clone().unwrap_or_default(), startup);
        Some(ClassEntry { status: self.status(), ..entry })
    }

    pub fn figures(&self) -> Figures {
        let summary = self.comparison().map(|found| &found.summary);
        let detail = match (&self.outcome, summary.and_then(|summary| summary.cutoff)) {
            (PartOutcome::Migrated(figures, _), _) => return (**figures).clone(),
            (PartOutcome::Missing(fault), _) => Some(fault.detail.clone()),
            (_, Some(Cutoff::TimeBudget(budget))) => Some(format!(
                "it used up its time budget of {}, which --time-budget sets",
                duration(budget)
            )),
            _ => self.class_entry("").and_then(|entry| entry.detail),
        };
        Figures {
            status: self.status(),
            measured: summary.map_or(Estimate::exact(0.0), Summary::measured),
            accuracy: summary.map_or(0.0, |summary| summary.accuracy.unwrap_or(1.0)),
            forfeits_when_lost: summary.is_some_and(|summary| summary.forfeits_when_lost),
            faults: summary.map(|summary| summary.fault_count),
            against_perfect: summary.and_then(|summary| rate_against(summary, "perfect")),
            against_random: summary.and_then(|summary| rate_against(summary, "random")),
            chance: summary.map(|summary| summary.chance),
            detail,
        }
    }

    /// A reason other than poor play why the points may be low, if there is one.
    pub fn concern(&self) -> Option<Concern> {
        let summary = self.comparison().map(|found| &found.summary);
        let main_fault = summary.and_then(|it| Some(it.main_fault.as_ref()?.first.fault()));
        let lacks_package =
            main_fault.iter().chain(self.failure()).any(Fault::shows_missing_package);
        Some(match (self.status(), self.failure_cause()) {
            (ClassStatus::Ungraded, _) => Concern::Ungraded,
            _ if lacks_package => Concern::MissingPackage,
            (ClassStatus::Declined, _) | (_, Some(FailureCause::MissingFunction)) => {
                Concern::MissingFunction
            }
            (_, Some(FailureCause::UnclearEntry)) => Concern::UnclearEntry,
            (ClassStatus::Missing, _) => Concern::NoBot,
            (ClassStatus::Broken, _) => Concern::CannotStart,
            (ClassStatus::Partial, _) => Concern::PastALimit,
            _ if summary.is_some_and(|it| {
                let illegal =
                    it.main_fault.as_ref().filter(|it| it.first.kind == FaultKind::Illegal);
                it.misreading.is_some()
                    || it.fault_count == it.positions
                    || illegal.is_some_and(|group| 2 * group.count > it.positions)
            }) =>
            {
                Concern::NoLegalMove
            }
            _ => return None,
        })
    }
}

/// The win rate from the start position, averaged over both seats. `None` if the games were so long
/// that too few were played for a useful estimate.
fn rate_against(summary: &Summary, opponent: &str) -> Option<Estimate> {
    let [first, second] = summary.against.iter().find(|it| it.bot == opponent)?.by_seat();
    let rate = first.mean(second);
    (rate.range().high - rate.range().low <= WIDEST_INTERVAL).then_some(rate)
}
