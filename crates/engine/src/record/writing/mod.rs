//! Writing a run's record: a new one or a resumed one, with the games reused from others.

mod destination;
mod recorder;
mod reuse;
mod write_watch;

pub use destination::Destination;
pub use recorder::Recorder;
pub use reuse::OldRecord;
pub use write_watch::WriteWatch;
