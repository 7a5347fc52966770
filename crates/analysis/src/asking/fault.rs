//! The ways in which a bot misbehaves.

use std::fmt;

use ishitori_core::{IllegalMove, Move, Position};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::misreading::{GUESS, Misreading};
use crate::variants::Variant;
use crate::{stored, text};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FaultKind {
    Illegal,
    Crash,
    Timeout,
    Garbled,
    Memory,
    /// The bot's function raised an exception.
    Exception,
}

impl FaultKind {
    pub const COUNT: usize = FaultKind::VARIANTS.len();

    /// Whether the bot must be restarted after such a fault, which then counts towards
    /// `max_faults`.
    pub fn restarts(self) -> bool {
        !matches!(self, FaultKind::Illegal | FaultKind::Exception)
    }
}

/// What went wrong at one position, or at start-up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// A clause about the bot: "it exited with status 3".
    pub detail: String,
    /// What the bot's author should change.
    pub hint: Option<String>,
    /// The end of the bot's standard error.
    pub stderr: String,
    /// Where the fault happened in the bot's own code, if its runtime reported that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<Box<CodeLine>>,
    /// Replaces `hint` for students when `hint` mentions the referee's flags, which they cannot
    /// set. Empty if no part of `hint` applies to a student.
    #[serde(default, skip_serializing_if = "stored::is_public")]
    pub student_hint: Option<String>,
    /// Why a bot cannot start, if that is one of the causes that a teacher should look into.
    #[serde(default, skip_serializing_if = "stored::is_public")]
    pub cause: Option<FailureCause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureCause {
    /// This machine lacks a runtime, a compiler, disk space or the right to read a file, or has
    /// refused to start a process.
    Machine,
    MissingFunction,
    /// The bot's folder has no candidate for the entry file, or has several.
    UnclearEntry,
}

/// A line of a bot's source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CodeLine {
    pub file: String,
    /// Counted from 1.
    pub number: u32,
    /// Empty if the source could not be read.
    pub code: String,
}

impl Fault {
    /// The advice on an answer that may be a move in the program's own format.
    pub(super) const USE_AN_ADAPTER: &str =
        "turn its answer into a move in an adapter: see `referee new adapter`";

    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Fault {
        Fault {
            kind,
            detail: detail.into(),
            hint: None,
            stderr: String::new(),
            line: None,
            student_hint: None,
            cause: None,
        }
    }

    /// Why a bot cannot start, and what to do about it.
    pub fn failure(detail: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault::new(FaultKind::Crash, detail).hint(hint)
    }

    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), student_hint: None, ..self }
    }

    pub fn caused_by(self, cause: FailureCause) -> Fault {
        Fault { cause: Some(cause), ..self }
    }

    /// Whether the detail or the standard error shows that an imported package or an included
    /// header is missing.
    pub fn shows_missing_package(&self) -> bool {
        let is_about_one = |line: &str| {
            ["No module named", "Cannot find module", "Cannot find package"]
                .iter()
                .any(|words| line.contains(words))
                || line.contains("error: package ") && line.ends_with(" does not exist")
                || line.contains("fatal error: ") && line.ends_with("No such file or directory")
        };
        self.detail.lines().chain(self.stderr.lines()).any(is_about_one)
    }

    /// Appends to the hint an alternative fix that only the person running the referee can apply.
    /// Students do not see the addition.
    pub fn or_for_teacher(self, advice: &str) -> Fault {
        let student_hint = Some(self.hint_for_student().unwrap_or_default().into());
        let hint = self.hint.map_or(advice.into(), |hint| format!("{hint}; or {advice}"));
        Fault { hint: Some(hint), student_hint, ..self }
    }

    /// Sets a separate hint for students.
    pub fn but_for_student(self, hint: impl Into<String>) -> Fault {
        Fault { student_hint: Some(hint.into()), ..self }
    }

    pub fn hint_for_student(&self) -> Option<&str> {
        self.student_hint.as_deref().or(self.hint.as_deref()).filter(|hint| !hint.is_empty())
    }

    /// The fault with only such advice as a student can follow.
    pub fn for_student(self) -> Fault {
        Fault { hint: self.hint_for_student().map(String::from), student_hint: None, ..self }
    }

    /// The move if it is legal, or else its fault.
    pub fn check<G: Variant>(game: &G, position: &G::Position, mv: Move) -> Result<Move, Fault> {
        game.check(position, mv).map(|()| mv).map_err(|why| Fault::illegal(game, position, mv, why))
    }

    /// Explains a move that the rules refused.
    pub fn illegal<G: Variant>(
        game: &G,
        position: &G::Position,
        mv: Move,
        why: IllegalMove,
    ) -> Fault {
        // Negative numbers arrive wrapped round, from C and from JSON alike.
        let heap = mv.heap as i32;
        let take = mv.take as i32;
        let why = if take < 0 && why != IllegalMove::NoSuchHeap {
            IllegalMove::TakesNothing
        } else {
            why
        };
        let answer = match G::INFO.names_heaps {
            false if heap == 0 => format!("take {take}"),
            _ => format!("heap {heap}, take {take}"),
        };

        if why == IllegalMove::NoSuchHeap && position.heaps().len() == 1 {
            // Such a pair is more often a score and a move than a heap and a take.
            let detail = format!("it answered {answer}, but there is only one heap");
            let hint = "answer with the number of stones to take, from heap 0";
            return Fault::new(FaultKind::Illegal, detail)
                .hint(hint)
                .or_for_teacher(Fault::USE_AN_ADAPTER);
        }
        let mut hint = match why {
            IllegalMove::NoSuchHeap => {
                format!("heaps count from 0, so the last is heap {}", position.heaps().len() - 1)
            }
            IllegalMove::LeavesNoStone => {
                "under these rules, taking the last stone is illegal: leave exactly one to win"
                    .into()
            }
            _ => game.advice_on_takes(),
        };
        let mut guesses = Misreading::ALL.into_iter().filter(|guess| guess.shows_in_legality());
        let guess = guesses.find(|guess| guess.meant(game, position, mv).is_ok());
        hint.extend(guess.map(|guess| format!("{GUESS}{}", guess.condition())));
        let why = match why {
            IllegalMove::TooFewStones { held: 0 } => "that heap is empty".into(),
            _ => why.to_string(),
        };
        Fault::new(FaultKind::Illegal, format!("it answered {answer}, but {why}")).hint(hint)
    }

    /// `words`, followed by the line of standard error that most likely names the cause.
    pub fn gist(&self, words: &str) -> String {
        let lines = || self.stderr.lines().map(str::trim);
        let cause = lines().find(|line| line.contains("error:")).or_else(|| lines().next_back());
        match cause.filter(|_| self.kind != FaultKind::Exception) {
            Some(cause) if !words.contains(cause) => format!("{words} ({cause})"),
            _ => words.into(),
        }
    }

    /// The hint and the standard error, as indented lines to print under the detail.
    pub fn evidence(&self, indent: &str) -> String {
        let mut lines = String::new();
        if let Some(hint) = &self.hint {
            lines += &text::wrap(&format!("{indent}help: "), hint);
        }
        for line in text::printable_lines(&self.stderr).lines() {
            lines += &format!("{indent}stderr| {line}\n");
        }
        lines
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}\n{}", text::printable(&self.detail), self.evidence("    "));
        f.write_str(text.trim_end())
    }
}

/// Why a bot did not answer all that it was asked.
#[derive(Debug)]
pub enum Stop {
    /// A fault of the bot, at the first unanswered question.
    Fault(Box<Fault>),
    /// An interruption, or an error in the referee itself. The bot does not forfeit.
    Halt(anyhow::Error),
}

impl Stop {
    /// The bot's fault, or else the error that has halted the referee.
    pub fn into_fault(self) -> anyhow::Result<Fault> {
        match self {
            Stop::Fault(fault) => Ok(*fault),
            Stop::Halt(error) => Err(error),
        }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(Box::new(fault))
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Halt(error.into())
    }
}

/// Forfeits by kind.
pub type FaultCounts = [u64; FaultKind::COUNT];
