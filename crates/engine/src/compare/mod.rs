//! Starting the bots of a comparison, and handing them to analysis: one bot, or a class.

mod class;
mod session;
mod single;

pub use class::compare_class;
pub use single::compare;
