//! One bot's row in the comparison of a class.

use serde::{Deserialize, Serialize};

use super::result::Summary;
use crate::asking::{Fault, Startup};
use crate::plan::Entry;

/// The prefix of the `detail` of a bot that cannot start.
pub const CANNOT_START: &str = "it cannot start: ";

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ClassStatus {
    Clean,
    Mistakes,
    Faults,
    /// Sampling stopped early, so some of the bot's answers are missing.
    Partial,
    Declined,
    /// The bot cannot start.
    Broken,
    /// No bot was found in a submission.
    Missing,
    /// This machine could not run the bot, so the bot has no points yet.
    Ungraded,
}

impl ClassStatus {
    pub fn of(summary: &Summary) -> ClassStatus {
        if !summary.complete {
            ClassStatus::Partial
        } else if summary.fault_count > 0 {
            ClassStatus::Faults
        } else if summary.has_wrong_moves() {
            ClassStatus::Mistakes
        } else {
            ClassStatus::Clean
        }
    }

    /// Whether the bot was asked about any position.
    pub fn has_run(self) -> bool {
        self <= ClassStatus::Partial
    }
}

#[derive(Serialize)]
pub struct ClassEntry {
    pub bot: String,
    pub status: ClassStatus,
    pub entry: Entry,
    /// Why the bot declined, or its first fault.
    pub detail: Option<String>,
    #[serde(flatten)]
    pub summary: Option<Summary>,
    #[serde(skip)]
    pub fault: Option<Fault>,
}

impl ClassEntry {
    pub fn new(bot: &str, entry: Entry, startup: Startup<Summary>) -> ClassEntry {
        let row = |status| ClassEntry {
            bot: bot.into(),
            status,
            entry: entry.clone(),
            detail: None,
            summary: None,
            fault: None,
        };
        match startup {
            Startup::Declined(refusal) => {
                ClassEntry { detail: Some(refusal.in_one_line()), ..row(ClassStatus::Declined) }
            }
            Startup::Failed(fault) => row(ClassStatus::Broken).with_fault(CANNOT_START, fault),
            Startup::Ready(summary) => {
                let status = ClassStatus::of(&summary);
                let row = match &summary.first_fault {
                    Some(at) => row(status)
                        .with_fault(&format!("it forfeits at {}: ", at.position), at.fault()),
                    None => row(status),
                };
                ClassEntry { summary: Some(summary), ..row }
            }
        }
    }

    fn with_fault(self, prefix: &str, fault: Fault) -> ClassEntry {
        let fault = Fault { detail: format!("{prefix}{}", fault.detail), ..fault };
        ClassEntry { detail: Some(fault.gist(&fault.detail)), fault: Some(fault), ..self }
    }
}
