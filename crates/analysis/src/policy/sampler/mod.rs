//! Asking a bot about every position, no more often than it takes to know its play.

mod influences;
mod interview;
mod rounds;
mod spread;

pub(super) use influences::find_influences;
pub(super) use interview::Interview;
pub(super) use rounds::sample;
