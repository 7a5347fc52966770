//! What is a bot, a submission or a course's download.

pub mod download;
