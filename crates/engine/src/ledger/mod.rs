//! What a folder of grades remembers: who is in it, under which names, and by which terms.

mod file;
mod identity;
mod recognition;
mod roster;
mod terms;

pub use file::{LEDGER, Ledger, Record, SIGNATURE};
pub use identity::Identity;
pub use roster::{Earlier, Roster};
pub use terms::Terms;
