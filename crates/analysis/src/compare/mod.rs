//! One bot compared with perfect play: all that `compare` reports.

mod agreement;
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
mod score;
mod shrink;

pub use agreement::{Agreement, Difference};
pub use class::{CANNOT_START, ClassEntry, ClassStatus};
pub use examiner::Examiner;
pub use explanation::Explanation;
pub use fault_groups::{FaultGroup, ListedFaultGroup};
pub use inspection::{InspectedAnswer, Inspection, WinningMove};
pub(crate) use listing::Listing;
pub use map::{CellKind, MapCell, PositionMap};
pub use passes::CompareSettings;
pub use refutation::{Finish, LineEnd, Refutation};
pub use result::{Baseline, Comparison, Summary};
pub use score::{Measure, ScoreParts};
