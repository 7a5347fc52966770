//! One bot against best play. A student's feedback has the same parts.

mod layout;
mod lists;
mod map;
mod sentences;

pub use layout::document;
pub(super) use layout::{details, overview};
pub use lists::MOST_LISTED_IN_A_PAGE;
pub(super) use sentences::{first_finding, verdict};
