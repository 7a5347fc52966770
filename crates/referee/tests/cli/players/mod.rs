//! Each kind of bot, its process and its faults.

mod faults;
mod functions;
mod libraries;
#[cfg(unix)]
mod processes;
mod runtimes;
mod sources;
#[cfg(unix)]
mod supervision;
