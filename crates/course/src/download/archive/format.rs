//! Archive formats, and how to detect them.

use std::path::Path;

use ishitori_runner::sys::files;

#[derive(Clone, Copy)]
pub enum Format {
    Zip,
    Tar,
    GzippedTar,
    Unsupported,
}

/// A format, its name, its suffixes, and the offset and the bytes of its signature.
type Row = (Format, &'static str, &'static [&'static str], usize, &'static [u8]);

/// Tar comes first, since a tar begins with a file's name, which may look like a signature.
const FORMATS: [Row; 8] = [
    (Format::Tar, "tar", &[".tar"], 257, b"ustar"),
    (Format::Zip, "zip", &[".zip"], 0, b"PK\x03\x04"),
    (Format::GzippedTar, "tar.gz", &[".gz", ".tgz"], 0, b"\x1f\x8b"),
    (Format::Unsupported, "RAR", &[".rar"], 0, b"Rar!"),
    (Format::Unsupported, "7-Zip", &[".7z"], 0, b"7z\xbc\xaf"),
    (Format::Unsupported, "xz", &[".xz"], 0, b"\xfd7zXZ"),
    (Format::Unsupported, "bzip2", &[".bz2"], 0, b"BZh"),
    (Format::Unsupported, "Zstandard", &[".zst"], 0, b"\x28\xb5\x2f\xfd"),
];

/// A file's format and the name of that. Students rename archives, so the signature takes priority
/// over the suffix.
pub fn detect(path: &Path) -> Option<(Format, &'static str)> {
    let start = files::start_of(path, 512).unwrap_or_default();
    let signed = FORMATS.into_iter().find(|&(.., offset, signature)| {
        start.get(offset..).is_some_and(|rest| rest.starts_with(signature))
    });
    signed.or_else(|| by_suffix(&path.to_string_lossy())).map(|(format, name, ..)| (format, name))
}

fn by_suffix(name: &str) -> Option<Row> {
    let name = name.to_lowercase();
    FORMATS.into_iter().find(|(_, _, suffixes, ..)| suffixes.iter().any(|it| name.ends_with(it)))
}

/// Whether a file name has the suffix of an archive format, supported or not.
pub fn is_archive(name: &str) -> bool {
    by_suffix(name).is_some()
}

/// A file's name without its suffix, or without both of `.tar.gz`.
pub fn without_suffix(name: &str) -> &str {
    let stem = match name.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => name,
    };
    stem.strip_suffix(".tar").unwrap_or(stem)
}
