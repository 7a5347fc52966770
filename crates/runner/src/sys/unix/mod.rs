//! Linux and macOS.
#![allow(unsafe_code)]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod c_random;
pub mod children;
pub mod conventions;
pub mod files;
pub mod library;
pub mod pipes;
pub mod signals;
pub mod usage;
pub mod users;
