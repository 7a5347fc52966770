//! Decodes the raw names in an archive into paths.

use encoding_rs::Encoding;

/// How to read the names that are not UTF-8.
#[derive(Clone, Copy, Default)]
pub enum NameEncoding {
    /// No encoding was given, so names that are not UTF-8 are garbled.
    #[default]
    Unknown,
    /// Code page 437, which the zip format prescribes.
    Dos,
    Other(&'static Encoding),
}

impl NameEncoding {
    pub fn named(label: &str) -> Option<NameEncoding> {
        match label.to_lowercase().as_str() {
            "cp437" | "ibm437" => Some(NameEncoding::Dos),
            // Windows's own numbers for these are not among the labels of the Encoding Standard.
            "cp932" => Some(NameEncoding::Other(encoding_rs::SHIFT_JIS)),
            "cp936" => Some(NameEncoding::Other(encoding_rs::GBK)),
            "cp949" => Some(NameEncoding::Other(encoding_rs::EUC_KR)),
            "cp950" => Some(NameEncoding::Other(encoding_rs::BIG5)),
            other => Encoding::for_label_no_replacement(other.as_bytes()).map(NameEncoding::Other),
        }
    }

    /// The encoding to use for CSV files. `None` for code page 437, which `encoding_rs` lacks.
    pub fn for_text(self) -> Option<&'static Encoding> {
        if let NameEncoding::Other(encoding) = self { Some(encoding) } else { None }
    }
}

/// Reads the names of one archive.
pub struct NameReader {
    encoding: NameEncoding,
    /// The first name that could not be decoded.
    pub garbled: Option<String>,
}

impl NameReader {
    pub fn new(encoding: NameEncoding) -> NameReader {
        NameReader { encoding, garbled: None }
    }

    /// Decodes a name into path components. `bytewise` is the fallback: it has one character for
    /// each of the `bytes`, so that different names stay distinct.
    pub fn path(&mut self, bytes: &[u8], bytewise: &str) -> Vec<String> {
        // Many tools write UTF-8 without saying so.
        let decoded = match (str::from_utf8(bytes), self.encoding) {
            (Ok(name), _) => Some(name.into()),
            (_, NameEncoding::Dos) => Some(bytewise.into()),
            (_, NameEncoding::Other(encoding)) => {
                encoding.decode_without_bom_handling_and_without_replacement(bytes)
            }
            (_, NameEncoding::Unknown) => None,
        };
        match decoded {
            Some(name) => split(&name, &['/', '\\']),
            None => {
                self.garbled.get_or_insert_with(|| bytewise.into());
                // A backslash here may be the second byte of a character.
                split(bytewise, &['/'])
            }
        }
    }

    /// Decodes a name from a tar or from disk. Neither has a code page, so the fallback is Latin-1.
    pub fn unix_path(&mut self, bytes: &[u8]) -> Vec<String> {
        self.path(bytes, &encoding_rs::mem::decode_latin1(bytes))
    }
}

fn split(name: &str, separators: &[char]) -> Vec<String> {
    name.split(separators)
        .filter(|part| !["", "."].contains(part))
        .skip_while(|part| *part == "..")
        .map(String::from)
        .collect()
}
