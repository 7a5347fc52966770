//! Asking a program for moves, with requests written ahead.

use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Questions, Stop};
use ishitori_core::Position;

use super::launcher::Launcher;
use super::lines::Lines;
use super::process::{PipeState, Process, Wake};
use super::protocol;

/// Requests are formatted this many bytes at a time, so the bot begins early.
const CHUNK: usize = 8 << 10;
/// The shortest nap worth taking, and the longest in which no pipe fills or runs dry.
const NAPS: (Duration, Duration) = (Duration::from_micros(100), Duration::from_millis(1));

pub struct Conversation {
    names_heaps: bool,
    wants_last_move: bool,
    /// Ids count from 1 over the life of the process.
    pub answered: u64,
    /// The bytes of requests that the last exchange has written.
    pub sent: u64,
    /// What an answer took in the last exchange.
    pace: Duration,
    outbox: Vec<u8>,
}

impl Conversation {
    pub fn new(names_heaps: bool, wants_last_move: bool) -> Conversation {
        Conversation {
            names_heaps,
            wants_last_move,
            answered: 0,
            sent: 0,
            pace: Duration::ZERO,
            outbox: Vec::new(),
        }
    }

    pub fn ask<'a, P: Position + 'a>(
        &mut self,
        process: &mut Process,
        lines: &mut Lines,
        limit: Duration,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let (began, count) = (Instant::now(), questions.len());
        let (mut written, last) = (self.answered, self.answered + count as u64);
        let mut questions = questions.zip(self.answered + 1..).peekable();
        let (launcher, has_heap) = (process.launcher.clone(), self.names_heaps);
        self.sent = 0;
        process.supervise(limit, |pipes| {
            loop {
                while let Some((question, id)) = questions.next_if(|_| self.outbox.len() < CHUNK) {
                    protocol::write_request(&mut self.outbox, id, question, self.wants_last_move);
                }
                let sent = pipes.write(&self.outbox)?;
                written += memchr::memchr_iter(b'\n', &self.outbox[..sent]).count() as u64;
                self.sent += sent as u64;
                self.outbox.drain(..sent);
                if sent == 0 {
                    break;
                }
            }
            let (open, before) = (lines.fill(pipes)?, self.answered);
            while self.answered < last
                && let Some(line) = lines.next()?
            {
                match protocol::read_answer(line, self.answered + 1, has_heap)? {
                    None => warn_of_repeat(&launcher),
                    Some(_) if self.answered == written => return Err(unasked().into()),
                    Some(answer) => {
                        answers.push(answer);
                        self.answered += 1;
                    }
                }
            }
            let nap = self.pace.saturating_mul((written - self.answered) as u32) / 2;
            let wake = if nap > NAPS.0 && self.pace < NAPS.0 {
                Wake::After(nap.min(NAPS.1))
            } else if self.outbox.is_empty() {
                Wake::OnOutput
            } else {
                Wake::OnOutputOrRoom
            };
            Ok(match open {
                _ if self.answered == last => PipeState::Done(()),
                true => PipeState::Waiting { answered: self.answered > before, wake },
                false => PipeState::Closed,
            })
        })?;
        self.pace = began.elapsed() / count.max(1) as u32;
        Ok(())
    }
}

fn unasked() -> Fault {
    Fault::new(FaultKind::Garbled, "it answered a request that had not been sent")
        .hint("read each request before answering it")
}

fn warn_of_repeat(launcher: &Launcher) {
    launcher.repeat_warning.call_once(|| {
        launcher.context.observer.warn(&format!(
            "{} repeated an id; such lines are dropped. Answer each request once, with its own id",
            launcher.bot.label()
        ));
    });
}
