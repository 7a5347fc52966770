//! A checked plan: all that decides which games are played, and how.

mod as_text;
mod bot;
mod entry;
mod event;
mod opening_book;
mod reproduce;
mod scoring;
mod seating_map;
pub mod seeds;
mod settings;
mod shard;
mod tournament;

pub use bot::{Admission, BotSource, BotSpec, ScriptKind, Sweep, UserIds};
pub use entry::{Entry, EntryKind};
pub use event::{Absence, Event, Openings, Seating};
pub use opening_book::OpeningBook;
pub use scoring::{Scoring, Tiebreak};
pub use seating_map::SeatingMap;
pub use settings::{DEFAULT_MOVE_TIME_MS, GameSettings, Limits, millis};
pub use shard::Shard;
pub use tournament::{BUILTINS_REVISION, MAX_BOTS, MAX_GAMES, MAX_SEED, Plan};
