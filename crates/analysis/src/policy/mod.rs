//! What a bot plays at each position, and where that is wrong.

mod blunders;
mod causes;
mod choice;
mod flaws;
mod method;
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
pub use method::Method;
pub use mistakes::{FaultAt, Mistake};
pub(crate) use mistakes::{describe_fault, describe_mistake};
pub use moves::Policy;
pub use observed::{Chance, Cutoff};
pub use play::{Play, PlayDigest};
pub use recorded::Recorded;
pub use sampling::Sampling;
pub use stored::StoredPlay;
