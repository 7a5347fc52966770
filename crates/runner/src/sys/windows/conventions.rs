//! What programs and folders are called, how a command is written, and how a library is linked.

/// `python` comes first, since an active virtual environment has it.
pub const PYTHONS: &[&str] = &["python", "py", "python3"];
pub const VENV_PYTHON: &str = r".venv\Scripts\python.exe";
pub const C_COMPILERS: &[&str] = &["gcc", "cc"];
pub const CPP_COMPILERS: &[&str] = &["g++", "c++"];

pub fn install_command(_debian: &str, winget: &str) -> String {
    format!("winget install {winget}")
}

pub const TEMP_VARIABLE: &str = "TMP";
pub const CACHE_IN_HOME: &str = r"AppData\Local";

/// Splits a command line into words. A backslash is a path separator here, not an escape.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    // No command holds a zero byte, so one can stand for a backslash.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Links statically, so that the result does not need the compiler's runtime DLLs.
pub const LINK_FLAGS: &[&str] = &["-pthread", "-static"];
pub const EXPORT_FLAGS: &[&str] =
    &["-Wl,--export-all-symbols", "-Wl,--version-script=exports.map", "-Wl,--gc-sections"];
/// Empty, since an undefined symbol is always a link error in a DLL.
pub const REQUIRE_ALL_FLAGS: &[&str] = &[];
pub const SYMBOL_PREFIX: &str = "";

/// Whether the path is ASCII. MinGW gets its arguments in the system's code page.
pub fn compiler_can_open(file: &std::path::Path) -> bool {
    file.as_os_str().is_ascii()
}
