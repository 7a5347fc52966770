//! Starting the bots of a comparison, and handing them to analysis: one bot, or a class.

mod class;
mod position;
mod session;
mod single;

pub use class::compare_class;
pub use position::inspect;
pub use single::compare;
