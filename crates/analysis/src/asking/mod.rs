//! Questions for a bot, its answers, and the faults that can occur instead of an answer.

mod advice;
mod fault;
mod handle;
mod hosted;
mod misreading;
mod misreadings;
mod question;
mod startup;
mod timeouts;

pub use advice::{ADVICE, Advice, HostedFault};
pub use fault::{CodeLine, FailureCause, Fault, FaultCounts, FaultKind, Stop};
pub use handle::{AnyTableBot, BatchSize, BotHandle, Subject, TableBot};
pub use hosted::{MOVE_WORDS, QuestionLayout, SEED_WORDS};
pub use misreading::Misreading;
pub use misreadings::Misreadings;
pub use question::{Answers, Question, Questions};
pub use startup::{Refusal, Startup};
pub use timeouts::{TimeLeft, TimeoutWatch, Timeouts};
