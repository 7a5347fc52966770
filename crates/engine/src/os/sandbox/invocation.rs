//! The words that pass between the referee and a keeper.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use serde::Serialize;

use crate::os::files::own_program;

pub const KEEPER_SUBCOMMAND: &str = "keep-sandbox";
/// The job of a keeper that confines its program.
pub const CONFINE: &str = "confine";
/// The job of a keeper that only logs the files that its program opens.
pub const WATCH: &str = "watch";

/// How the keeper's last line begins, when it ends a bot.
pub const STOPPED: &str = "the sandbox stopped it:";
// How the keeper's error begins, when the system lacks one of its means.
pub const NO_LANDLOCK: &str = "the kernel has no Landlock";
pub const NO_SECCOMP: &str = "seccomp filters cannot be installed";
pub const NO_TRACING: &str = "the referee may not trace its bots";

/// A command that runs `program` under a keeper. Further arguments go to the program.
pub fn keeper_command(job: &str, settings: &impl Serialize, program: &Path) -> io::Result<Command> {
    let mut command = Command::new(own_program()?);
    command.arg0("referee").args([KEEPER_SUBCOMMAND, job]);
    command.arg(serde_json::to_string(settings)?).arg(program);
    Ok(command)
}
