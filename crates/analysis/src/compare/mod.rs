//! One bot held against perfect play: all that `compare` reports.

mod class;
mod examiner;
mod explanation;
mod fault_groups;
mod inspection;
mod listing;
mod map;
mod passes;
mod refutation;
mod result;
mod settings;
mod shrink;

pub use class::{CANNOT_START, ClassEntry, ClassStatus};
pub use examiner::Examiner;
pub use explanation::Explanation;
pub use fault_groups::{FaultGroup, ListedFaultGroup};
pub use inspection::{InspectedAnswer, Inspection, WinningMove};
pub(crate) use listing::Listing;
pub use map::{CellKind, DeferredMap, MapCell, PositionMap};
pub use passes::NamedPolicy;
pub use refutation::{Finish, LineEnd, Refutation};
pub use result::{Baseline, Comparison, Summary};
pub use settings::CompareSettings;
