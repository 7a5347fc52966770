//! What all the processes of one entrant share: its log, and what has been found
//! out or said about it already.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once, OnceLock};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::context::{LogFolder, RunContext};
use crate::os::threads::lock;
use crate::plan::Bot;
use crate::text;

const LOG_CAP: u64 = 1 << 20;
const LOG_CUT: &[u8] = b"\n[cut by the referee at 1 MiB]\n";

pub struct Launcher {
    pub bot: Bot,
    pub(super) context: RunContext,
    /// The log and its length. It is opened for each write, to spare a descriptor.
    log: Option<(PathBuf, Mutex<u64>)>,
    pub(super) repeat_warning: Once,
    /// Whether its first timeout came from not flushing.
    pub(super) unflushed: OnceLock<bool>,
}

impl Launcher {
    /// It opens the bot's log, if logs are kept.
    pub fn new(bot: &Bot, context: &RunContext) -> Result<Arc<Launcher>> {
        let logs = context.logs.as_ref().filter(|_| bot.builtin().is_none());
        let open = |LogFolder { dir, append }: &LogFolder| {
            let path = dir.join(file_name(&bot.name));
            fs::create_dir_all(dir)
                .and_then(|()| {
                    File::options().create(true).write(true).truncate(!append).open(&path)
                })
                .and_then(|file| file.metadata())
                .with_context(|| format!("--bot-logs: cannot write {}", path.display()))
                .map(|metadata| (path, Mutex::new(metadata.len())))
        };
        Ok(Arc::new(Launcher {
            bot: bot.clone(),
            context: context.clone(),
            log: logs.map(open).transpose()?,
            repeat_warning: Once::new(),
            unflushed: OnceLock::new(),
        }))
    }

    pub(super) fn log(&self, bytes: &[u8]) -> Result<()> {
        let Some((path, length)) = &self.log else { return Ok(()) };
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
