//! Inspects a built library or program without running it.

use std::fs;
use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Fault;

use crate::listing::{suffix, text_of};
use crate::spec::is_library_file;
use crate::sys::{conventions, files};

/// ELF `e_machine` codes, with Rust's name for each architecture.
const PROCESSORS: [(u16, &str); 7] = [
    (3, "x86"),
    (21, "powerpc64"),
    (22, "s390x"),
    (40, "arm"),
    (62, "x86_64"),
    (183, "aarch64"),
    (243, "riscv64"),
];

/// Whether a file is a native executable or a script with a `#!` line. A file that has lost its
/// execute bit still counts, so that the problem is reported to its owner.
pub fn is_program(path: &Path) -> bool {
    has_program_content(path) || suffix(path) != "o" && files::is_executable(path)
}

/// Whether a file's content shows it to be a program. Archives and shared drives set the
/// execute bit on anything.
pub fn has_program_content(path: &Path) -> bool {
    let start = files::start_of(path, 4).unwrap_or_default();
    suffix(path) != "o"
        && (start.starts_with(b"#!")
            || start == b"\x7fELF"
            || suffix(path) == "exe" && files::is_executable(path))
}

/// Refuses a file that was built for another system, or a library for another processor.
pub fn refuse_foreign(path: &Path) -> Result<(), Fault> {
    let start = files::start_of(path, 20).unwrap_or_default();
    let here = std::env::consts::ARCH;
    let built_for = match start[..] {
        [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, ..0x20, ..]
            if !cfg!(target_os = "macos") =>
        {
            "macOS (it is a Mach-O file)".into()
        }
        [0xca, 0xfe, 0xba, 0xbe, ..] if suffix(path) == "class" => {
            "Java (it is a class file)".into()
        }
        [b'M', b'Z', ..] if start.contains(&0) && !cfg!(windows) && !emulates("WSLInterop") => {
            "Windows".into()
        }
        [0x7f, b'E', b'L', b'F', ..] if cfg!(windows) => "Linux".into(),
        [0x7f, b'E', b'L', b'F', _, order, .., a, b] if start.len() == 20 => {
            let machine =
                if order == 2 { u16::from_be_bytes([a, b]) } else { u16::from_le_bytes([a, b]) };
            let name = PROCESSORS
                .iter()
                .find(|(code, _)| *code == machine)
                .map_or("unknown", |found| found.1);
            let runs_here = !is_library_file(path)
                && ((name, here) == ("x86", "x86_64") || emulates(&format!("qemu-{name}")));
            if name == here || runs_here || !PROCESSORS.iter().any(|(_, known)| *known == here) {
                return Ok(());
            }
            format!("another processor ({name}), and this one is {here}")
        }
        _ => return Ok(()),
    };
    let name = path.file_name().unwrap_or_default().display();
    Err(Fault::failure(
        format!("{name} was built for {built_for}"),
        "enter its source, which the referee builds; or build it on this machine",
    ))
}

/// Whether `binfmt_misc` has a handler of this name for running foreign programs.
fn emulates(handler: &str) -> bool {
    Path::new("/proc/sys/fs/binfmt_misc").join(handler).exists()
}

/// A source file that has changed since the library was built.
pub fn newer_source(library: &Path) -> Option<PathBuf> {
    let changed = |file: &Path| file.metadata().and_then(|found| found.modified()).ok();
    let built = changed(library)?;
    sources(library).into_iter().find(|source| changed(source) > Some(built))
}

/// The likely sources of a library, for a warning only: the files in Cargo's `.d` file next to it,
/// or else the C files next to it with the same name. If it is the only library in its folder, any
/// C file there that mentions `ishitori_choose` counts too.
fn sources(library: &Path) -> Vec<PathBuf> {
    if let Some((_, listed)) = text_of(&library.with_extension("d")).split_once(": ") {
        return conventions::split_command(listed)
            .unwrap_or_default()
            .into_iter()
            .map(PathBuf::from)
            .collect();
    }
    let entries = library.parent().and_then(|dir| fs::read_dir(dir).ok()).into_iter().flatten();
    let mut beside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let alone = beside.iter().filter(|file| is_library_file(file)).count() == 1;
    beside.retain(|file| {
        ["c", "cc", "cpp"].contains(&suffix(file).as_str())
            && (bare_name(file) == bare_name(library)
                || alone && text_of(file).contains("ishitori_choose"))
    });
    beside
}

/// A file's name without its suffix and, for a library, without the `lib` prefix.
pub fn bare_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy();
    let bare = stem.strip_prefix("lib").filter(|rest| is_library_file(path) && !rest.is_empty());
    bare.unwrap_or(&stem).into()
}
