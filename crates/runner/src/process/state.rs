//! The runtime state that all the processes of one bot share.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use ishitori_analysis::progress::Observer;

use super::stderr::Log;
use crate::sys::threads::lock;

pub struct BotState {
    /// How messages name the bot.
    pub label: String,
    pub observer: Arc<dyn Observer>,
    pub log: Option<Log>,
    /// Whether it is sent the opponent's last move.
    pub wants_last_move: AtomicBool,
    /// Whether the bot has read a last move. If reads cannot be observed, requesting it counts.
    pub has_read_last_move: AtomicBool,
    /// The output that arrived only when the bot's input was closed, after its first timeout.
    pub unflushed_output: OnceLock<Vec<u8>>,
    /// The number of consecutive batches after which the bot stayed busy, though it had answered.
    pub busy_batches: AtomicU32,
    /// Whether it has died between two requests, when it seemed to be idle.
    pub dies_late: AtomicBool,
    topics_warned_of: Mutex<BTreeSet<String>>,
    time_held_up: Mutex<Duration>,
}

impl BotState {
    pub fn new(label: String, observer: Arc<dyn Observer>, log: Option<Log>) -> Arc<BotState> {
        Arc::new(BotState {
            label,
            observer,
            log,
            wants_last_move: AtomicBool::new(false),
            has_read_last_move: AtomicBool::new(false),
            unflushed_output: OnceLock::new(),
            busy_batches: AtomicU32::new(0),
            dies_late: AtomicBool::new(false),
            topics_warned_of: Mutex::default(),
            time_held_up: Mutex::default(),
        })
    }

    /// Issues a warning about the bot, once per `topic`. The message is its label and then
    /// `clause`.
    pub fn warn_once(&self, topic: &str, clause: &str) {
        if lock(&self.topics_warned_of).insert(topic.into()) {
            self.observer.warn(&format!("{} {clause}", self.label));
        }
    }

    /// Records time that the bot has spent waiting for a core or for the referee.
    pub fn add_time_held_up(&self, time: Duration) {
        *lock(&self.time_held_up) += time;
    }

    pub fn time_held_up(&self) -> Duration {
        *lock(&self.time_held_up)
    }

    pub fn was_warned_of(&self, topic: &str) -> bool {
        lock(&self.topics_warned_of).contains(topic)
    }
}
