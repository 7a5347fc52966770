//! The hosts of functions: what they do alike, and that they load code as its language would.

mod describing;
mod loading;
#[cfg(unix)]
mod same_play;
mod table;
