//! Windows.
#![allow(unsafe_code)]

pub mod children;
pub mod conventions;
pub mod files;
pub mod library;
pub mod pipes;
pub mod signals;
pub mod usage;
pub mod users;
