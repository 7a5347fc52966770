//! C and C++.

mod build;
mod compiler;
mod selection;
mod unit;

pub(super) use build::LANGUAGE;
pub use compiler::header;
