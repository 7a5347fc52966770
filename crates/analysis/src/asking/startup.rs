//! The outcome of starting a bot.

use anyhow::Result;
use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use super::fault::Fault;

#[derive(Clone)]
pub enum Startup<T> {
    Ready(T),
    /// The bot does not support these rules.
    Declined(Refusal),
    Failed(Fault),
}

/// Why a bot does not play some rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Refusal {
    pub reason: String,
    /// What the bot's author should change, if choosing other rules would not help.
    pub hint: Option<String>,
    /// Replaces `hint` for students when `hint` mentions the referee's flags, which they cannot
    /// set.
    pub student_hint: Option<String>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Refusal {
        Refusal { reason: reason.into(), hint: None, student_hint: None }
    }

    /// The refusal of a built-in bot that does not support the rules.
    pub fn of_builtin(builtin: Builtin) -> Refusal {
        Refusal::new(format!("it plays only {}", builtin.rules_played()))
    }

    /// The bot's own hint, or else the advice to try other rules.
    pub fn advice(&self) -> &str {
        self.hint.as_deref().unwrap_or("choose other rules, such as with --game")
    }

    /// The refusal with only such advice as a student can follow.
    pub fn for_student(self) -> Refusal {
        let hint = self.student_hint.or(self.hint).filter(|hint| !hint.is_empty());
        Refusal { reason: self.reason, hint, student_hint: None }
    }

    /// The reason and the hint on a single line.
    pub fn in_one_line(&self) -> String {
        match &self.hint {
            Some(hint) => format!("{}; {hint}", self.reason),
            None => self.reason.clone(),
        }
    }
}

impl<T> Startup<T> {
    pub fn try_map<U>(self, convert: impl FnOnce(T) -> Result<U>) -> Result<Startup<U>> {
        Ok(match self {
            Startup::Ready(ready) => Startup::Ready(convert(ready)?),
            Startup::Declined(refusal) => Startup::Declined(refusal),
            Startup::Failed(fault) => Startup::Failed(fault),
        })
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Startup<U> {
        match self {
            Startup::Ready(ready) => Startup::Ready(convert(ready)),
            Startup::Declined(refusal) => Startup::Declined(refusal),
            Startup::Failed(fault) => Startup::Failed(fault),
        }
    }
}
