//! One bot against best play. A student's feedback has the same parts.

mod advice;
mod causes;
pub(super) mod guarded;
mod inspection;
mod layout;
mod line;
mod lists;
mod map;
pub(super) mod opening;
mod sentences;
mod view;

pub(super) use advice::first_advice;
pub(super) use causes::{first_finding, shared_causes};
pub use guarded::document;
pub use inspection::document_at_position;
pub use lists::{
    MOST_LISTED_IN_A_PAGE, MOST_LISTED_IN_BRIEF, MOST_LISTED_IN_JSON, MOST_LISTED_IN_TEXT,
};
pub(super) use sentences::verdict;
pub(super) use view::View;
