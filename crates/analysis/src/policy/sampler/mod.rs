//! The sampler: asks a bot about every position, no more often than is needed to learn its policy.
//!
//! The order of the questions never depends on how they fall into batches, so a stateful bot gets
//! the same result on every machine.

mod asker;
mod games;
mod influences;
mod plan;
mod rounds;
mod steps;

pub use games::GamePlan;
pub use plan::QuestionPlan;
pub(super) use steps::{learn, learn_moves};
