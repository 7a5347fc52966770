//! Archive formats, and how to detect them.

use std::path::Path;

use ishitori_runner::sys::files;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Format {
    #[strum(to_string = "zip")]
    Zip,
    #[strum(to_string = "tar")]
    Tar,
    #[strum(to_string = "tar.gz")]
    GzippedTar,
    #[strum(to_string = "RAR")]
    Rar,
    #[strum(to_string = "7-Zip")]
    SevenZip,
    #[strum(to_string = "xz")]
    Xz,
    #[strum(to_string = "bzip2")]
    Bzip2,
    #[strum(to_string = "Zstandard")]
    Zstandard,
}

const SUFFIXES: [(&str, Format); 9] = [
    (".zip", Format::Zip),
    (".tar", Format::Tar),
    (".gz", Format::GzippedTar),
    (".tgz", Format::GzippedTar),
    (".rar", Format::Rar),
    (".7z", Format::SevenZip),
    (".xz", Format::Xz),
    (".bz2", Format::Bzip2),
    (".zst", Format::Zstandard),
];

const SIGNATURES: [(&[u8], Format); 7] = [
    (b"PK\x03\x04", Format::Zip),
    (b"\x1f\x8b", Format::GzippedTar),
    (b"Rar!", Format::Rar),
    (b"7z\xbc\xaf", Format::SevenZip),
    (b"\xfd7zXZ", Format::Xz),
    (b"BZh", Format::Bzip2),
    (b"\x28\xb5\x2f\xfd", Format::Zstandard),
];
const TAR_SIGNATURE: &[u8] = b"ustar";
const TAR_SIGNATURE_OFFSET: usize = 257;

impl Format {
    /// Detects the format. Students rename archives, so magic bytes take priority over the suffix.
    pub fn of_file(path: &Path) -> Option<Format> {
        let start = files::start_of(path, 512).unwrap_or_default();
        if start.get(TAR_SIGNATURE_OFFSET..).is_some_and(|rest| rest.starts_with(TAR_SIGNATURE)) {
            return Some(Format::Tar);
        }
        let signed = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature));
        signed.map(|(_, format)| *format).or_else(|| Format::of_name(&path.to_string_lossy()))
    }

    fn of_name(name: &str) -> Option<Format> {
        let name = name.to_lowercase();
        SUFFIXES.iter().find(|(suffix, _)| name.ends_with(suffix)).map(|(_, format)| *format)
    }
}

/// Whether a file name has the suffix of an archive format, supported or not.
pub fn is_archive(name: &str) -> bool {
    Format::of_name(name).is_some()
}

/// A file's name without its suffix, or without both of `.tar.gz`.
pub fn without_suffix(name: &str) -> &str {
    let stem = match name.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => name,
    };
    stem.strip_suffix(".tar").unwrap_or(stem)
}
