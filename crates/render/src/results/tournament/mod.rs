//! A tournament's report.

mod bot_view;
mod head_to_head;
mod layout;
mod overall;
mod sentences;
mod sheet;
mod standings;
mod sweep;

pub(super) use bot_view::id as bot_id;
pub use layout::document;
pub(super) use standings::range;
