//! A tournament's report.

mod bot_view;
mod head_to_head;
mod layout;
mod sentences;
mod sheet;
mod standings;
mod sweep;

pub use layout::{Audience, document};
pub(super) use standings::win_rate_interval;
