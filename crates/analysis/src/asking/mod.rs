//! Questions for a bot, its answers, and the faults that come in their place.

mod batch_size;
mod fault;
mod hosted;
mod misreading;
mod misreadings;
mod question;
mod respondent;
mod startup;
mod table_bot;
mod timeouts;

pub use batch_size::BatchSize;
pub use fault::{CodeLine, Fault, FaultCounts, FaultKind, Stop};
pub use hosted::{HostedFault, MOVE_WORDS, QuestionLayout, SEED_WORDS};
pub use misreading::Misreading;
pub use misreadings::Misreadings;
pub use question::{Answers, Question, Questions};
pub use respondent::{Respondent, Subject};
pub use startup::{Refusal, Startup};
pub use table_bot::{AnyTableBot, TableBot};
pub use timeouts::{TimeoutWatch, Timeouts};
