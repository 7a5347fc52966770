//! What became of every file of a download. The fields are the JSON of `grade --dry-run`.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use strum::{IntoStaticStr, VariantArray};

/// How a download tells whose each file is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
    Gradescope,
    /// Each file or folder at the top is a submission.
    Plain,
}

impl Layout {
    /// The value of `--from`.
    pub fn keyword(self) -> &'static str {
        self.into()
    }

    /// A download in this layout, as a sentence names it.
    pub fn description(self) -> &'static str {
        match self {
            Layout::Moodle => "a Moodle download",
            Layout::Canvas => "a Canvas download",
            Layout::Blackboard => "a Blackboard download",
            Layout::Brightspace => "a Brightspace download",
            Layout::Gradescope => "a Gradescope download",
            Layout::Plain => "plain files and folders",
        }
    }
}

/// A file that is not used, or a folder of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    /// A folder's path ends in a slash.
    pub path: String,
    /// A clause about the file: "it is a link".
    pub reason: String,
    /// Whether a person may have meant it to count. What tools leave behind is not.
    #[serde(skip)]
    pub is_notable: bool,
}

impl LeftOut {
    pub fn notable(path: impl Into<String>, reason: impl Into<String>) -> LeftOut {
        LeftOut { path: path.into(), reason: reason.into(), is_notable: true }
    }

    pub fn routine(path: impl Into<String>, reason: impl Into<String>) -> LeftOut {
        LeftOut { is_notable: false, ..LeftOut::notable(path, reason) }
    }
}

/// Which file of a submission would be graded.
pub enum EntryFile {
    Known(String),
    /// Only building or running its files can tell.
    Undecided,
    /// The bot is built already, or its adapter takes the whole folder.
    NotNeeded,
    /// With the reason why there is no bot.
    Missing(String),
}

impl Serialize for EntryFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("EntryFile", 3)?;
        let (entry, detail) = match self {
            EntryFile::Known(file) => (Some(file), None),
            EntryFile::Missing(reason) => (None, Some(reason)),
            EntryFile::Undecided | EntryFile::NotNeeded => (None, None),
        };
        fields.serialize_field("entry", &entry)?;
        fields.serialize_field("undecided", &matches!(self, EntryFile::Undecided))?;
        fields.serialize_field("detail", &detail)?;
        fields.end()
    }
}

#[derive(Serialize)]
pub struct SubmissionFiles {
    pub bot: String,
    pub id: Option<String>,
    pub late: bool,
    #[serde(flatten)]
    pub entry: EntryFile,
    /// Paths within the submission.
    pub files: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
pub struct Inventory {
    pub layout: Layout,
    pub bots: Vec<SubmissionFiles>,
    /// What belongs to no student.
    pub left_out: Vec<LeftOut>,
}
