//! All that is unsafe, or particular to Unix.

pub mod chance;
pub mod children;
pub mod commands;
pub mod files;
pub mod library;
pub mod linker;
pub mod locks;
pub mod modes;
pub mod pipes;
pub mod runtime;
pub mod sandbox;
pub mod scratch;
pub mod shared;
pub mod signals;
pub mod threads;
pub mod usage;

#[cfg(not(unix))]
compile_error!("the referee needs a Unix system; on Windows, use WSL");
