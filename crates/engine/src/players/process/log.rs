//! A bot's standard error, kept in a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use ishitori_analysis::text;
use sha2::{Digest, Sha256};

use crate::context::LogFolder;
use crate::os::threads::lock;

const LOG_CAP: u64 = 1 << 20;
const LOG_CUT: &[u8] = b"\n[cut by the referee at 1 MiB]\n";

/// It is opened for each write, to spare a descriptor.
pub struct Log {
    path: PathBuf,
    length: Mutex<u64>,
}

impl Log {
    pub fn open(bot: &str, LogFolder { dir, append }: &LogFolder) -> Result<Log> {
        let path = dir.join(file_name(bot));
        fs::create_dir_all(dir)
            .and_then(|()| File::options().create(true).write(true).truncate(!append).open(&path))
            .and_then(|file| file.metadata())
            .with_context(|| format!("--bot-logs: cannot write {}", path.display()))
            .map(|metadata| Log { path, length: Mutex::new(metadata.len()) })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let Log { path, length } = self;
        let mut length = lock(length);
        let Some(room) = (LOG_CAP - LOG_CUT.len() as u64).checked_sub(*length) else {
            return Ok(());
        };
        let kept = match bytes.split_at_checked(room as usize) {
            Some((fits, [_, ..])) => &[fits, LOG_CUT].concat(),
            _ => bytes,
        };
        *length += kept.len() as u64;
        let written =
            File::options().append(true).open(path).and_then(|mut log| log.write_all(kept));
        written.with_context(|| format!("--bot-logs: cannot write {}", path.display()))
    }
}

/// A file name that is only a name, and that no other bot shares.
fn file_name(bot: &str) -> String {
    let mut name = String::new();
    for c in bot.chars() {
        if name.len() > 180 {
            name += &format!("~{}", text::hex(&Sha256::digest(bot)[..8]));
            break;
        } else if c.is_alphanumeric() || c == '_' || (!name.is_empty() && "-.".contains(c)) {
            name.push(c);
        } else {
            name.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    name + ".log"
}
