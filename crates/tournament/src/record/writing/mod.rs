//! Writing a run's record: a new one or a resumed one, with the games reused from others.

mod bot_files;
mod destination;
mod file_watch;
mod recorder;
mod reuse;

pub use destination::Destination;
pub use file_watch::FileWatch;
pub use recorder::Recorder;
pub use reuse::OldRecord;
