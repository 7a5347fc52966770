//! The exit status of a command.

/// The verdict of a command that ran without an error.
pub enum ExitStatus {
    Passed,
    Failed,
}
