//! The bot on whose behalf processes run.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use ishitori_analysis::progress::Observer;

use super::log::Log;
use crate::os::threads::lock;

/// What all the processes of one bot share.
pub struct Owner {
    /// How messages name the bot.
    pub label: String,
    pub observer: Arc<dyn Observer>,
    pub log: Option<Log>,
    topics_warned_of: Mutex<BTreeSet<String>>,
}

impl Owner {
    pub fn new(label: String, observer: Arc<dyn Observer>, log: Option<Log>) -> Arc<Owner> {
        Arc::new(Owner { label, observer, log, topics_warned_of: Mutex::default() })
    }

    /// Warns of something about the bot, the first time that its topic comes up. The `clause`
    /// follows the bot's name.
    pub fn warn_once(&self, topic: &str, clause: &str) {
        if lock(&self.topics_warned_of).insert(topic.into()) {
            self.observer.warn(&format!("{} {clause}", self.label));
        }
    }

    pub fn was_warned_of(&self, topic: &str) -> bool {
        lock(&self.topics_warned_of).contains(topic)
    }
}
