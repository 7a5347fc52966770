//! One bot against best play. A student's feedback has the same parts.

pub(super) mod guarded;
mod layout;
mod line;
mod lists;
mod map;
mod sentences;

pub use guarded::document;
pub use lists::MOST_LISTED_IN_A_PAGE;
pub(super) use sentences::{first_finding, verdict};
