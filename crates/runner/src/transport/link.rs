//! A process before and after its handshake: the exchange of lines, and the diagnosis of its faults.

use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Fault, FaultKind, Stop};
use ishitori_analysis::text::printable;

use super::handshake::{self, HandshakeReply, Notice};
use super::interface::Features;
use super::lines::Lines;
use super::messages::read_object;
use crate::process::{Pending, Process, Watchdog, shows_dead_thread};
use crate::sys::{Wake, signals};

const IF_SLOW_TO_LOAD: &str = "all at its top level runs when it is loaded: start no game there, \
                               and look for an endless loop";
const IF_SLOW_TO_GREET: &str = r#"answer the first line with {"ready":true} and flush"#;
const IF_SLOW_TO_MOVE: &str = "look for an endless loop, or a search that takes too long";

/// The part of a connection that exists before the handshake.
pub struct Link {
    pub process: Process,
    pub lines: Lines,
    pub features: Features,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Starting,
    Playing,
}

impl Link {
    /// Sends a message of the handshake, and waits for the reply. If none has come after
    /// `close_input_after`, the process's input is closed.
    pub fn greet(
        &mut self,
        mut unsent: &[u8],
        watchdog: &mut Watchdog,
        close_input_after: Option<Duration>,
    ) -> Result<HandshakeReply, Stop> {
        let began = Instant::now();
        let mut loading = None;
        loop {
            let pipes = &mut self.process.pipes;
            unsent = &unsent[pipes.write(unsent)?..];
            let is_open = self.lines.fill(pipes)?.is_some();
            while let Some(line) = self.lines.next()? {
                match serde_json::from_slice(line).ok().filter(|_| !self.features.is_program) {
                    Some(Notice::Loading(part)) => loading = part,
                    Some(Notice::Lacks(package)) => return Err(package.into()),
                    None => return Ok(handshake::read(line)?),
                }
            }
            if unsent.is_empty() && close_input_after.is_some_and(|it| began.elapsed() > it) {
                pipes.close_input();
            }
            let wake = if unsent.is_empty() { Wake::OnOutput } else { Wake::OnOutputOrRoom };
            let pending =
                if is_open { Pending::Waiting { answered: false, wake } } else { Pending::Closed };
            match (watchdog.wait(&mut self.process, pending), &loading) {
                (Err(Stop::Fault(mut fault)), Some(part)) => {
                    if fault.kind == FaultKind::Timeout {
                        let limit = humantime::format_duration(watchdog.limit);
                        fault.detail =
                            format!("it did not load within {limit}, which is the start_time");
                    }
                    fault.detail += &format!("; {} was running", printable(part));
                    return Err(Stop::Fault(fault));
                }
                (outcome, _) => outcome?,
            }
        }
    }

    /// Output printed so far belongs to the start-up, not to a move.
    pub fn skip_startup_output(&mut self) -> anyhow::Result<()> {
        self.process.stderr()?;
        self.process.tail.note_poll(true, true);
        Ok(())
    }

    pub fn explain(mut self, mut fault: Fault, stage: Stage) -> anyhow::Result<Fault> {
        signals::check()?;
        let stderr = self.process.stderr()?;
        if fault.stderr.is_empty() {
            fault.stderr = stderr;
        }
        if fault.kind == FaultKind::Timeout && shows_dead_thread(&fault.stderr) {
            fault.detail += ", after an exception in one of its threads";
            fault =
                fault.hint("fix that exception; the rest of the bot may be waiting for the thread");
        } else if fault.kind == FaultKind::Timeout {
            fault.stderr = self.process.tail.text_of_latest_move();
            fault = self.advise_on_timeout(fault, stage);
        } else if !self.features.is_program
            && stage == Stage::Playing
            && self.process.has_exit_status()
        {
            fault = fault.hint("return the move, and never exit");
        }
        self.process.annotate(&mut fault);
        Ok(fault)
    }

    fn advise_on_timeout(&mut self, fault: Fault, stage: Stage) -> Fault {
        if let Some(stuck) = self.stuck_answer(&fault) {
            stuck
        } else if stage == Stage::Playing {
            fault.hint(IF_SLOW_TO_MOVE).or_for_teacher("raise --move-time")
        } else {
            let advice = if self.features.is_program { IF_SLOW_TO_GREET } else { IF_SLOW_TO_LOAD };
            fault.hint(advice).or_for_teacher("raise --start-time")
        }
    }

    /// Explains a timeout of a program whose output was not flushed or lacked a newline.
    fn stuck_answer(&mut self, timeout: &Fault) -> Option<Fault> {
        if !self.features.is_program {
            return None;
        }
        let state = self.process.state.clone();
        let (text, advice) = match self.lines.unfinished() {
            [] => (
                &state.unflushed_output.get_or_init(|| self.process.output_only_on_exit())[..],
                "its answer came only once its input was closed, so its output is not flushed: \
                 flush after every line, as with print(..., flush=True) or fflush(stdout), and \
                 read one line at a time",
            ),
            begun => (begun, "end each answer with a newline, and flush it"),
        };
        let line =
            text.trim_ascii().split(|&byte| byte == b'\n').next().filter(|it| !it.is_empty())?;
        Some(match read_object::<serde::de::IgnoredAny>(line) {
            // The text is a prompt for a person, not an answer.
            Err(garbled) if !line.starts_with(b"{") => {
                Fault { stderr: timeout.stderr.clone(), ..garbled }
            }
            _ => timeout.clone().hint(advice),
        })
    }
}
