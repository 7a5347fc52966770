//! All that is unsafe, or specific to Linux. The rest of the referee assumes only Unix.

pub mod chance;
pub mod children;
pub mod files;
pub mod library;
pub mod locks;
pub mod modes;
pub mod runtime;
pub mod sandbox;
pub mod shared;
pub mod signals;
pub mod threads;
pub mod usage;

#[cfg(not(unix))]
compile_error!("the referee needs a Unix system; on Windows, use WSL");
