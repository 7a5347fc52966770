//! Where the upload lies within a folder of grades.

pub const UPLOAD: &str = "upload";
pub const FILLED_SHEET: &str = "upload/grades.csv";
pub const FEEDBACK_ZIP: &str = "upload/feedback.zip";
