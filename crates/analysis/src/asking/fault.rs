//! The ways in which a bot misbehaves.

use std::fmt;

use ishitori_core::{IllegalMove, Move, Position};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::misreading::{GUESS, Misreading};
use crate::text;
use crate::variants::Variant;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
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
    /// A function raised one.
    Exception,
}

impl FaultKind {
    pub const COUNT: usize = FaultKind::VARIANTS.len();

    /// Whether it costs a restart, and so counts towards `max_faults`.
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
    /// What its author should change.
    pub hint: Option<String>,
    /// The end of its standard error.
    pub stderr: String,
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Fault {
        Fault { kind, detail: detail.into(), hint: None, stderr: String::new() }
    }

    /// Why a bot cannot start, and what to do about it.
    pub fn failure(detail: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault::new(FaultKind::Crash, detail).hint(hint)
    }

    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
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

        let mut hint = match why {
            IllegalMove::NoSuchHeap => {
                format!("heaps count from 0, so the last is heap {}", position.heaps().len() - 1)
            }
            IllegalMove::LeavesNoStone => {
                "in misère play, taking the last stone is illegal: leave exactly one to win".into()
            }
            _ => game.advice_on_takes(),
        };
        let guess =
            Misreading::ALL.into_iter().find(|guess| guess.check(game, position, mv).is_ok());
        hint.extend(guess.map(|guess| format!("{GUESS}{}", guess.condition())));
        Fault::new(FaultKind::Illegal, format!("it answered {answer}, but {why}")).hint(hint)
    }

    /// Some words about it, with the line of standard error that most likely names the cause.
    pub fn gist(&self, words: &str) -> String {
        let lines = || self.stderr.lines().map(str::trim);
        let cause = lines().find(|line| line.contains("error:")).or_else(|| lines().next_back());
        match cause.filter(|_| self.kind != FaultKind::Exception) {
            Some(cause) if !words.contains(cause) => format!("{words} ({cause})"),
            _ => words.into(),
        }
    }

    /// The hint and the standard error, as lines to stand under the detail.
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
    /// The bot's doing, at the first position that has no answer.
    Fault(Box<Fault>),
    /// An interruption or a failure of the referee's own, which forfeits nothing.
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
