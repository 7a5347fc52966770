//! How this system's linker makes a bot's library.

/// The file that `EXPORT_FLAGS` read, and its text.
pub const EXPORTS_FILE: &str = "exports.map";
pub const EXPORTS: &str = "{ global: ishitori_*; local: *; };\n";

/// Flags that export only the functions of ishitori.h, so that a bot's own `step` or `sync`
/// never gives way to the C library's. Code that those functions do not reach is left out, so
/// that a game for people may use what this system lacks.
#[cfg(not(target_os = "macos"))]
pub const EXPORT_FLAGS: &[&str] = &["-Wl,--version-script=exports.map", "-Wl,--gc-sections"];
#[cfg(target_os = "macos")]
pub const EXPORT_FLAGS: &[&str] = &["-Wl,-exported_symbol,_ishitori_*", "-Wl,-dead_strip"];

/// Flags that make a missing function an error of the build, and not of the loading.
#[cfg(not(target_os = "macos"))]
pub const REQUIRE_ALL_FLAGS: &[&str] = &["-Wl,--no-undefined"];
#[cfg(target_os = "macos")]
pub const REQUIRE_ALL_FLAGS: &[&str] = &[];

/// What the compiler puts before the name of each symbol.
pub const SYMBOL_PREFIX: &str = if cfg!(target_os = "macos") { "_" } else { "" };
