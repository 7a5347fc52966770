//! One bot's row in the comparison of a class.

use serde::{Deserialize, Serialize};

use super::result::Summary;
use crate::asking::{Fault, Refusal, Startup};
use crate::plan::{Bot, Entry};

/// How the detail of a broken bot begins.
pub const CANNOT_START: &str = "it cannot start: ";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ClassStatus {
    Clean,
    Mistakes,
    Faults,
    /// Asking stopped early.
    Partial,
    Declined,
    /// The bot cannot start.
    Broken,
    /// No bot was found in a submission.
    Missing,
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
    #[serde(skip)]
    pub refusal: Option<Refusal>,
}

impl ClassEntry {
    pub fn new(bot: &Bot, entry: Entry, startup: Startup<Summary>) -> ClassEntry {
        let row = |status| ClassEntry {
            bot: bot.name.clone(),
            status,
            entry: entry.clone(),
            detail: None,
            summary: None,
            fault: None,
            refusal: None,
        };
        match startup {
            Startup::Declined(refusal) => ClassEntry {
                detail: Some(refusal.in_one_line()),
                refusal: Some(refusal),
                ..row(ClassStatus::Declined)
            },
            Startup::Failed(fault) => row(ClassStatus::Broken).with_fault(CANNOT_START, fault),
            Startup::Ready(summary) => {
                let status = if !summary.complete {
                    ClassStatus::Partial
                } else if summary.fault_count > 0 {
                    ClassStatus::Faults
                } else if summary.mistake_count > 0 {
                    ClassStatus::Mistakes
                } else {
                    ClassStatus::Clean
                };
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
