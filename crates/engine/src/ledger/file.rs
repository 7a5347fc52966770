//! The file in a folder of grades from which `--update` goes on.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use ishitori_analysis::course::Layout;
use ishitori_analysis::policy::StoredPlay;
use serde::{Deserialize, Serialize};

use super::identity::Identity;
use super::terms::Terms;

/// Its name in the folder.
pub const LEDGER: &str = "ledger.json";
/// The first key of the file.
pub const SIGNATURE: &str = "ishitori_ledger";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    #[serde(rename = "ishitori_ledger")]
    version: u32,
    pub layout: Layout,
    pub terms: Terms,
    pub students: Vec<Record>,
}

/// One student's grade.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub identity: Identity,
    /// Their row of the gradebook.
    pub row: serde_json::Value,
    /// Their feedback, if the course wants it as plain text.
    pub feedback_text: Option<String>,
    /// The sentence of their feedback that gives their place.
    pub place: Option<String>,
    pub play: Option<StoredPlay>,
}

impl Ledger {
    pub fn new(layout: Layout, terms: Terms, students: Vec<Record>) -> Ledger {
        Ledger { version: VERSION, layout, terms, students }
    }

    /// The ledger of a folder, if it has one.
    pub fn read(dir: &Path) -> Result<Option<Ledger>> {
        let path = dir.join(LEDGER);
        let parse = |bytes: std::io::Result<Vec<u8>>| {
            let ledger: Ledger = serde_json::from_slice(&bytes?)?;
            ensure!(ledger.version == VERSION, "a later release wrote it");
            Ok(ledger)
        };
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => parse(bytes).map(Some).map_err(|error| {
                anyhow!(
                    "cannot read {}: {error}\nhelp: remove it, and grade the whole class again",
                    path.display()
                )
            }),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(self)?)
    }
}
