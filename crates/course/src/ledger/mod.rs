//! The state of a grades folder: its students, their results and the teacher's adjustments.

mod adjustments;
mod file;
mod migration;
mod recognition;
mod roster;
mod terms;

pub use adjustments::{ADJUSTMENTS, ADJUSTMENTS_HEADER, read_adjustments};
pub use file::{Identity, LEDGER, Ledger, Manifest, Record};
pub use recognition::{merge, owner_of};
pub use roster::{PreviousRun, Roster};
pub use terms::Terms;
