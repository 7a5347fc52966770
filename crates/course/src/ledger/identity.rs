//! The names of one student.

use serde::{Deserialize, Serialize};

use crate::download::Submission;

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
