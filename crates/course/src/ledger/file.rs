//! The ledger: the file from which all other files of a grades folder are rendered.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use ishitori_analysis::course::{Hints, Layout, Work};
use ishitori_analysis::grades::PlayedMeetings;
use ishitori_analysis::stored;
use serde::{Deserialize, Serialize};

use super::terms::Terms;
use crate::download::Submission;

/// The ledger's file name in the grades folder.
pub const LEDGER: &str = "ledger.json";

/// The SHA-256 of each file that the referee has written, keyed by its path in the folder. The hash
/// is `None` if the release that wrote the file kept none.
pub type Manifest = BTreeMap<String, Option<String>>;

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    #[serde(rename = "ishitori_ledger")]
    pub version: u32,
    pub layout: Layout,
    pub terms: Terms,
    pub hints: Hints,
    pub is_anonymous: bool,
    pub students: Vec<Record>,
    /// For each part, the results of the class tournament's pairings that could not be computed.
    pub played: Vec<Option<PlayedMeetings>>,
    pub written: Manifest,
}

/// The stored data of one student.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub identity: Identity,
    pub work: Arc<Work>,
    pub is_late_in_download: bool,
    pub is_late_in_sheet: bool,
    /// Every grade written to an upload for this student so far, as a fraction of the maximum.
    pub uploaded: Vec<f64>,
}

impl Ledger {
    pub const VERSION: u32 = 2;

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        stored::to_json(self)
    }
}

/// The names of one student.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    /// The student's name in the download.
    pub name: String,
    pub id: Option<String>,
    /// The name of their gradebook row, which is unique in the class.
    pub bot: String,
    /// Their name in anonymous standings.
    pub alias: String,
    /// The name of their page of feedback, without its suffix.
    pub page_name: String,
    /// The name that a feedback file needs for the course platform to match it to the student.
    pub feedback_file: Option<String>,
}

impl Identity {
    /// A student who has no row, alias or page yet.
    pub fn of(submission: &Submission) -> Identity {
        Identity {
            name: submission.name.clone(),
            id: submission.id.clone(),
            feedback_file: submission.feedback_file.clone(),
            ..Identity::default()
        }
    }

    /// The path of their feedback within the folder.
    pub fn page(&self) -> String {
        format!("feedback/{}.html", self.page_name)
    }
}
