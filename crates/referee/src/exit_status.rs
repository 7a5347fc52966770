//! What a command tells the shell.

/// How a command that did its work came out.
pub enum ExitStatus {
    Passed,
    Failed,
}
