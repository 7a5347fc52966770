//! What programs and folders are called, how a command is written, and how a library is linked.

/// The programs that may be Python 3, the likeliest first.
pub const PYTHONS: &[&str] = &["python3"];
pub const VENV_PYTHON: &str = ".venv/bin/python";
pub const C_COMPILERS: &[&str] = &["cc"];
pub const CPP_COMPILERS: &[&str] = &["c++"];
/// How to install a program, given its Debian package and its id for winget.
pub fn install_command(debian: &str, _winget: &str) -> String {
    format!("apt install {debian}")
}

/// The variable that names the temporary folder.
pub const TEMP_VARIABLE: &str = "TMPDIR";
/// Where caches are within the user's home.
pub const CACHE_IN_HOME: &str = ".cache";

/// The words of a command line. `None` if a quote is never closed.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// Flags for every build.
pub const LINK_FLAGS: &[&str] = &["-pthread", "-lm"];

/// Flags that export only the functions listed in exports.map, so that a bot's own `step` or `sync`
/// is never overridden by the C library's. Unreachable code is dropped, so that a bot's interactive
/// game may refer to symbols that this system lacks.
#[cfg(not(target_os = "macos"))]
pub const EXPORT_FLAGS: &[&str] = &["-Wl,--version-script=exports.map", "-Wl,--gc-sections"];
#[cfg(target_os = "macos")]
pub const EXPORT_FLAGS: &[&str] = &["-Wl,-exported_symbol,_ishitori_*", "-Wl,-dead_strip"];

/// Flags that make an undefined symbol a link error instead of a load error.
#[cfg(not(target_os = "macos"))]
pub const REQUIRE_ALL_FLAGS: &[&str] = &["-Wl,--no-undefined"];
#[cfg(target_os = "macos")]
pub const REQUIRE_ALL_FLAGS: &[&str] = &[];

/// What the compiler puts before the name of each symbol.
pub const SYMBOL_PREFIX: &str = if cfg!(target_os = "macos") { "_" } else { "" };

pub fn compiler_can_open(_: &std::path::Path) -> bool {
    true
}
