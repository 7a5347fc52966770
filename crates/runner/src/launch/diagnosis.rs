//! Why a program cannot be started.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use ishitori_analysis::asking::{FailureCause, Fault, Stop};
use ishitori_analysis::text::{quoted, shell_word};

use super::binary;
use super::recipe::Launch;
use crate::listing::suffix;
use crate::spec::is_library_file;
use crate::sys::{children, files};

const HAND_IN_SOURCE: &str = "hand in the source files of the bot";

/// Rejects a file that is not a runnable program, where running it would give a misleading error.
pub fn refuse_other_files(launch: &Launch) -> Result<(), Fault> {
    launch.program_file().map_or(Ok(()), |file| binary::refuse_foreign(&file))?;
    let name = quoted(&launch.program.to_string_lossy());
    let line = first_line(launch);
    let by_env =
        line.as_deref().and_then(|line| Some((line, line.strip_prefix("#!/usr/bin/env ")?)));
    if let Some((line, interpreter)) = by_env
        && !interpreter.trim_start().contains([' ', '/'])
        && files::on_path(interpreter.trim_start().as_ref()).is_empty()
    {
        return Err(missing_interpreter(&name, line));
    }
    let is_source = ["c", "cpp", "rs", "o"].contains(&suffix(&launch.program).as_str())
        && !line.as_ref().is_some_and(|line| line.starts_with("#!/"));
    // The system would hand such a file to a shell.
    let is_bare_text = line.is_some_and(|line| {
        !["bat", "cmd"].contains(&suffix(&launch.program).as_str())
            && !line.starts_with("#!")
            && !line.contains(['\0', char::REPLACEMENT_CHARACTER])
    });
    if is_library_file(&launch.program) {
        Err(Fault::failure(
            format!("{name} is a library, and no program"),
            "enter it as a `library`",
        )
        .but_for_student(HAND_IN_SOURCE))
    } else if is_source {
        Err(Fault::failure(
            format!("{name} is not built yet"),
            "give a Cargo package by its folder; enter a C or C++ file as a `source`; or give the \
             path of the library or program that its build makes",
        )
        .but_for_student(HAND_IN_SOURCE))
    } else if is_bare_text {
        Err(Fault::failure(
            format!("{name} is text that does not begin with `#!`"),
            "make its first line name its interpreter, as in `#!/bin/sh`, or put the interpreter \
             first in the command",
        ))
    } else {
        Ok(())
    }
}

/// Explains why a program did not start. Lack of resources is the referee's failure.
pub fn explain(launch: &Launch, error: io::Error) -> Stop {
    if children::is_lack_of_resources(&error) {
        return error.into();
    }
    let name = quoted(&launch.program.to_string_lossy());
    let fault = match (error.kind(), first_line(launch)) {
        (ErrorKind::NotFound, Some(line)) if line.starts_with("#!") => {
            missing_interpreter(&name, &line)
        }
        (ErrorKind::NotFound, None) => match launch.program_file() {
            Some(file) => Fault::failure(
                format!("the program {} does not exist", file.display()),
                "build it, or correct its path",
            ),
            None => Fault::failure(
                format!("the program {name} was not found on the PATH"),
                "install that program or interpreter, or give its path",
            )
            .caused_by(FailureCause::Machine),
        },
        (ErrorKind::PermissionDenied, Some(_)) => {
            let path: PathBuf = launch.dir.join(&launch.program).components().collect();
            Fault::failure(
                format!("{name} is not executable"),
                format!("chmod +x {}", shell_word(&path.to_string_lossy())),
            )
        }
        _ if children::is_invalid_program(&error) => Fault::failure(
            format!("{name} is damaged, or is built for another system"),
            "build it again",
        )
        .but_for_student(HAND_IN_SOURCE),
        _ => Fault::failure(format!("{name} cannot be run: {error}"), "try again")
            .caused_by(FailureCause::Machine),
    };
    fault.into()
}

fn missing_interpreter(name: &str, first_line: &str) -> Fault {
    let detail =
        format!("the interpreter of {name} is missing: its first line is {}", quoted(first_line));
    match first_line.ends_with('\r') {
        true => Fault::failure(
            detail,
            "the file has Windows line ends (CRLF); save it with Unix ones (LF)",
        ),
        false => Fault::failure(detail, "install that interpreter, or correct the line")
            .caused_by(FailureCause::Machine),
    }
}

/// The first line of a program that was given by its path, if that is a file.
fn first_line(launch: &Launch) -> Option<String> {
    let start = files::start_of(&launch.program_file()?, 128)?;
    String::from_utf8_lossy(&start).split('\n').next().map(str::to_owned)
}
