//! What filling in a course's sheet came to. The fields are its JSON.

use serde::Serialize;

use super::inventory::Layout;

#[derive(Debug, Serialize)]
pub struct FilledSheet {
    /// Moodle or Canvas.
    pub course: Layout,
    /// The title of the column that has the grades.
    pub column: String,
    /// The highest grade, to which the points are scaled.
    pub maximum: f64,
    /// How many rows were given a grade.
    pub filled: u64,
    /// Those whom the download does not name. Their cells stay as they were.
    pub only_in_sheet: Vec<String>,
    /// Those whose grade has no row to go in.
    pub only_in_download: Vec<String>,
    /// Those who had another grade in the sheet, each with that grade.
    pub replaced: Vec<String>,
    /// Those whom the sheet excuses. They stay so.
    pub excused: Vec<String>,
}
