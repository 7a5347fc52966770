//! Rust, as a Cargo package.

mod build;
mod confined;
mod manifest;

pub(super) use build::LANGUAGE;
pub use manifest::{LOCK, MANIFEST, find_member, named_by, package_name};
