//! Statistics that know nothing of games or bots: intervals, ratings and a sequential test.

mod clusters;
pub mod elo;
mod estimate;
mod fit;
mod intervals;
pub mod sequential;

pub(crate) use estimate::student_quantile;
pub use estimate::{Count, Estimate, MeanOfShares, Repetitions};
pub use fit::Meeting;
pub use intervals::{Interval, Spread, Z, one_sided, rate, tukey_critical_value, wilson};
