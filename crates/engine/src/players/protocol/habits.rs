//! What the processes of one bot have shown of it so far.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32};

#[derive(Default)]
pub struct Habits {
    /// Whether it is sent the opponent's last move.
    pub wants_last_move: AtomicBool,
    /// Whether it has looked at one. Where that cannot be seen, wanting it counts.
    pub has_read_last_move: AtomicBool,
    /// Whether its first timeout came from not flushing its output.
    pub does_not_flush: OnceLock<bool>,
    /// After how many exchanges in a row it was still at work.
    pub stays_busy: AtomicU32,
    /// Whether it has died when it seemed to be at rest.
    pub dies_late: AtomicBool,
}
