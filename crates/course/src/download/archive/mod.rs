//! A folder, a zip or a tar as a list of entries, whose contents can be read in any order.

mod entry;
mod folder;
mod format;
mod litter;
mod names;
mod opened;
mod tar;
mod zip;

pub use entry::{ArchiveMember, JunkMark, Kind};
pub use format::{is_archive, without_suffix};
pub use names::NameEncoding;
pub use opened::{Archive, Listing};
