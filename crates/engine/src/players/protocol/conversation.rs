//! Asking a program for moves, with requests written ahead.

use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Questions, Stop};
use ishitori_core::Position;

use super::lines::Lines;
use super::messages;
use crate::os::pipes::Wake;
use crate::players::process::{PipeState, Process};

/// Requests are formatted this many bytes at a time, so the bot begins early.
const CHUNK: usize = 8 << 10;
/// The shortest nap worth taking.
const SHORTEST_NAP: Duration = Duration::from_micros(100);
/// The longest nap in which no pipe fills or runs dry.
const LONGEST_NAP: Duration = Duration::from_millis(1);

const REPEATED_ID: &str =
    "repeated an id; such lines are dropped. Answer each request once, with its own id";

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
        let began = Instant::now();
        let count = questions.len();
        let last = self.answered + count as u64;
        // The id of the last request that has been written in full.
        let mut written = self.answered;
        let mut questions = questions.zip(self.answered + 1..).peekable();
        let owner = process.owner.clone();
        self.sent = 0;
        process.supervise(limit, |pipes| {
            loop {
                while let Some((question, id)) = questions.next_if(|_| self.outbox.len() < CHUNK) {
                    messages::write_request(&mut self.outbox, id, question, self.wants_last_move);
                }
                let sent = pipes.write(&self.outbox)?;
                written += memchr::memchr_iter(b'\n', &self.outbox[..sent]).count() as u64;
                self.sent += sent as u64;
                self.outbox.drain(..sent);
                if sent == 0 {
                    break;
                }
            }
            let open = lines.fill(pipes)?;
            let before = self.answered;
            while self.answered < last
                && let Some(line) = lines.next()?
            {
                match messages::read_answer(line, self.answered + 1, self.names_heaps)? {
                    None => owner.warn_once("repeated id", REPEATED_ID),
                    Some(_) if self.answered == written => return Err(unasked().into()),
                    Some(answer) => {
                        answers.push(answer);
                        self.answered += 1;
                    }
                }
            }
            let nap = self.pace.saturating_mul((written - self.answered) as u32) / 2;
            let wake = if nap > SHORTEST_NAP && self.pace < SHORTEST_NAP {
                Wake::After(nap.min(LONGEST_NAP))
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
