//! Builds the shell commands that reproduce a bot's behaviour.

use std::path::{Path, PathBuf};

use ishitori_core::Move;

use super::bot::{BotSource, BotSpec};
use super::settings::{DEFAULT_MOVE_TIME_MS, GameSettings, Limits};
use crate::text::{join, shell_word};
use crate::variants::{PositionData, rule_flags};

impl BotSpec {
    /// A shell command that runs `referee VERB` on this bot, to which flags may be added.
    pub fn shell_command(&self, verb: &str) -> String {
        let mut command = format!(
            "referee {verb} {}",
            shell_word(&self.spec().replace(std::path::MAIN_SEPARATOR, "/"))
        );
        if !self.dir.as_os_str().is_empty() && self.builtin().is_none() {
            command += &format!(" --dir {}", shell_path(&self.dir));
        }
        if let Some(adapter) = &self.adapter {
            command += &format!(" --adapter {}", shell_path(adapter));
        }
        if let Some(kind) = self.kind {
            command += &format!(" --kind {kind}");
        }
        if let Some(readable) = &self.sandbox {
            command += " --sandbox";
            for path in readable {
                command += &format!(" --allow-read {}", shell_path(path));
            }
        }
        if !self.options.is_empty() {
            let options = serde_json::Value::from(self.options.clone());
            command += &format!(" --options {}", shell_word(&options.to_string()));
        }
        command
    }

    /// The `BOT` command-line argument that names this bot.
    fn spec(&self) -> String {
        let spec = match &self.source {
            BotSource::Builtin(name) => format!("builtin:{name}"),
            BotSource::Source(path) => {
                // Without a leading `./`, the path might be parsed as a bot name or a flag.
                let path: PathBuf = Path::new(".").join(path).components().collect();
                let function = self.function.as_ref().map(|name| format!(":{name}"));
                format!("{}{}", path.display(), function.unwrap_or_default())
            }
            BotSource::Library(library) => format!("lib:{}", library.display()),
            BotSource::Command(words) => {
                let words: Vec<String> = words.iter().map(shell_path).collect();
                format!("cmd:{}", words.join(" "))
            }
        };
        if self.exploit { format!("exploit:{spec}") } else { spec }
    }
}

fn shell_path(path: impl AsRef<Path>) -> String {
    shell_word(&path.as_ref().to_string_lossy())
}

impl GameSettings {
    /// A shell command that asks a bot one question on these settings.
    pub fn reproduce(
        &self,
        bot: &BotSpec,
        position: &PositionData,
        seed: u64,
        last_move: Option<Move>,
    ) -> String {
        let mut command = format!("{} {}", bot.shell_command("check"), rule_flags(&self.rules));
        command += &format!(" --position {} --seed {seed}", join(&position.numbers(), ","));
        command.extend(last_move.map(|Move { heap, take }| format!(" --last-move {heap},{take}")));
        if bot.start_seed != 0 && matches!(bot.source, BotSource::Source(_)) {
            command += &format!(" --start-seed {}", bot.start_seed);
        }
        if self.move_time_ms != DEFAULT_MOVE_TIME_MS {
            command += &format!(" --move-time {}ms", self.move_time_ms);
        }
        if self.limits.start_time_ms != Limits::DEFAULT.start_time_ms {
            command += &format!(" --start-time {}ms", self.limits.start_time_ms);
        }
        match self.limits.memory {
            memory if memory == Limits::DEFAULT.memory => command,
            None => command + " --memory none",
            Some(bytes) if bytes.is_multiple_of(1 << 20) => {
                format!("{command} --memory {}MiB", bytes >> 20)
            }
            Some(bytes) => format!("{command} --memory {bytes}B"),
        }
    }
}
