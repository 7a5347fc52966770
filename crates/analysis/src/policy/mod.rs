//! What a bot plays at each position, and where that is wrong.

mod answer;
mod blunders;
mod causes;
mod choice;
mod distributions;
mod flaws;
mod learning;
mod mistakes;
mod moves;
mod observed;
mod play;
mod recorded;
mod sampler;
mod samples;
mod sampling;
mod stored;

pub(crate) use blunders::BlunderFinder;
pub(crate) use choice::{Choice, WeightedTakes};
pub use flaws::Flaws;
pub use mistakes::{FaultAt, Mistake, PlayedRange};
pub(crate) use mistakes::{describe_fault, describe_mistake};
pub(crate) use moves::KnownRanks;
pub use moves::{NamedPolicy, Policy};
pub use observed::{Cutoff, Randomness};
pub use play::{Play, PlayDigest};
pub use recorded::Recorded;
pub use sampler::GamePlan;
pub(crate) use sampler::QuestionPlan;
pub(crate) use samples::LastMoveTable;
pub use sampling::{Method, Sampling, TimeBudget};
pub use stored::StoredPlay;
