//! What a bot does, found by search in a small language of descriptions.

mod description;
mod evidence;
mod options;
mod search;
mod wording;

pub use search::Habit;
pub(crate) use search::find_habit;
