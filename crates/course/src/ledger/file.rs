//! The ledger: the file from which all other files of a grades folder are rendered.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use ishitori_analysis::course::{Hints, Layout, Work};
use ishitori_analysis::grades::PlayedMeetings;
use ishitori_analysis::stored;
use serde::{Deserialize, Serialize};

use super::identity::Identity;
use super::terms::Terms;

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
