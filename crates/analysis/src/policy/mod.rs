//! What a bot plays at each position, and where that is wrong.

mod choice;
mod flaws;
mod method;
mod mistakes;
mod moves;
mod recorded;
mod samples;

pub use choice::Choice;
pub use flaws::{BlunderFinder, Flaws};
pub use method::Method;
pub use mistakes::{FaultAt, Mistake, describe_fault, describe_mistake};
pub use moves::Policy;
pub use recorded::recorded;
pub use samples::Sampling;
