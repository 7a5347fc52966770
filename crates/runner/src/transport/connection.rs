//! The transport to a real process, and the diagnosis of its faults.

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Stop};

use super::host::HostProtocol;
use super::interface::{Batch, Features, Transport};
use super::lines::Lines;
use super::messages::read_object;
use super::program::ProgramProtocol;
use crate::process::{Child, Pending, Process, shows_dead_thread};
use crate::sys::signals;

const IF_SLOW_TO_LOAD: &str = "all at its top level runs when it is loaded: start no game there, \
                               and look for an endless loop";
const IF_SLOW_TO_GREET: &str = r#"answer the first line with {"ready":true} and flush"#;
const IF_SLOW_TO_MOVE: &str = "look for an endless loop, or a search that takes too long";

pub struct Connection {
    pub link: Link,
    pub protocol: Protocol,
}

pub enum Protocol {
    Program(ProgramProtocol),
    Host(HostProtocol),
}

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

impl Transport for Connection {
    fn features(&self) -> Features {
        self.link.features
    }

    fn mapped_questions(&mut self) -> Option<&mut [u32]> {
        let Protocol::Host(host) = &mut self.protocol else { return None };
        host.file.mapped_questions()
    }

    fn poll(&mut self, batch: Batch, answers: &mut Answers) -> Result<Option<Pending>, Stop> {
        let Link { process, lines, .. } = &mut self.link;
        let pending = match &mut self.protocol {
            Protocol::Program(program) => program.poll(process, lines, batch, answers),
            Protocol::Host(host) => host.poll(process, lines, batch, answers),
        }?;
        let has_answered = matches!(pending, Some(Pending::Waiting { answered: true, .. }));
        process.tail.note_poll(has_answered, pending.is_none());
        Ok(pending)
    }

    fn child(&mut self) -> &mut dyn Child {
        &mut self.link.process
    }

    fn settle(&mut self) -> Result<bool, Stop> {
        self.link.process.settle()
    }

    fn has_ignored_batch(&self) -> bool {
        matches!(&self.protocol, Protocol::Program(it) if it.has_ignored_batch(&self.link.process))
    }

    fn take_printed(&mut self) -> anyhow::Result<String> {
        self.link.process.take_stderr()
    }

    fn hang_up(&mut self) {
        self.link.process.hang_up();
    }

    fn explain(self: Box<Self>, fault: Fault) -> anyhow::Result<Fault> {
        self.link.explain(fault, Stage::Playing)
    }
}

impl Link {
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
