//! One bot held against perfect play: all that `compare` reports.

mod class;
mod examiner;
mod listing;
mod map;
mod passes;
mod refutation;
mod result;
mod settings;
mod shrink;

pub use class::{CANNOT_START, ClassEntry, ClassStatus};
pub use examiner::Examiner;
pub(crate) use listing::Listing;
pub use map::{CellKind, DeferredMap, MapCell, PositionMap};
pub use passes::NamedPolicy;
pub use refutation::{Finish, LineEnd, Refutation};
pub use result::{Baseline, Comparison, Summary};
pub use settings::CompareSettings;
