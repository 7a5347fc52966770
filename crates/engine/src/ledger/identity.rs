//! The names that a student keeps from one run to the next.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    /// As the download has it.
    pub name: String,
    pub id: Option<String>,
    /// The name of their row, which no classmate has.
    pub bot: String,
    /// Their name in anonymous standings.
    pub alias: String,
    /// The name of their page of feedback, without its suffix.
    pub page_name: String,
    /// The name by which the course would match a file of feedback to them.
    pub feedback_file: Option<String>,
}

impl Identity {
    /// The path of their feedback within the folder.
    pub fn page(&self) -> String {
        format!("feedback/{}.html", self.page_name)
    }
}
