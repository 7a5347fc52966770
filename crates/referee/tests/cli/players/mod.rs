//! Each kind of bot, its process and its faults.

mod faults;
mod functions;
mod libraries;
mod processes;
mod runtimes;
mod sources;
mod supervision;
