//! Statistics that know nothing of games or bots: intervals, ratings and a sequential test.

mod clusters;
pub mod elo;
mod fit;
mod intervals;
pub mod sequential;

pub use fit::Meeting;
pub use intervals::{Interval, Z, one_sided, range_of_equals, rate, wilson};
