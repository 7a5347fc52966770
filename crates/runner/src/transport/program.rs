//! Asks a program for moves in the line protocol, with pipelined requests.

use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Stop};

use super::interface::Batch;
use super::lines::Lines;
use super::messages::{self, Fields};
use crate::process::{Pending, Process};
use crate::sys::Wake;

/// Requests are formatted this many bytes at a time, so the bot begins early.
const CHUNK: usize = 8 << 10;
/// The shortest sleep that is worth taking between polls.
const SHORTEST_NAP: Duration = Duration::from_micros(100);
/// The longest sleep between polls: short enough that no pipe fills up or runs dry.
const LONGEST_NAP: Duration = Duration::from_millis(1);

const REPEATED_ID: &str =
    "repeated an id; such lines are dropped. Answer each request once, with its own id";

pub struct ProgramProtocol {
    fields: Fields,
    /// How many requests the earlier batches had. Ids count from 1 over the life of the process.
    earlier: u64,
    /// The mean time per answer in the previous batch.
    pace: Duration,
    outbox: Vec<u8>,
    progress: Option<Progress>,
}

/// How far the current batch has got. All counts but `bytes_sent` are numbers of requests.
struct Progress {
    began: Instant,
    formatted: usize,
    sent: usize,
    bytes_sent: u64,
    answered: usize,
}

impl ProgramProtocol {
    pub fn new(fields: Fields) -> ProgramProtocol {
        let (pace, outbox) = (Duration::ZERO, Vec::new());
        ProgramProtocol { fields, earlier: 0, pace, outbox, progress: None }
    }

    pub fn poll(
        &mut self,
        process: &mut Process,
        lines: &mut Lines,
        batch: Batch,
        answers: &mut Answers,
    ) -> Result<Option<Pending>, Stop> {
        let progress = self.progress.get_or_insert_with(|| Progress {
            began: Instant::now(),
            formatted: 0,
            sent: 0,
            bytes_sent: 0,
            answered: 0,
        });
        let count = batch.count;
        let id = |index: usize| self.earlier + index as u64 + 1;
        loop {
            while progress.formatted < count && self.outbox.len() < CHUNK {
                let question = batch.question(progress.formatted);
                messages::write_request(
                    &mut self.outbox,
                    id(progress.formatted),
                    question,
                    self.fields,
                );
                progress.formatted += 1;
            }
            let written @ 1.. = process.pipes.write(&self.outbox)? else { break };
            progress.sent += memchr::memchr_iter(b'\n', &self.outbox[..written]).count();
            progress.bytes_sent += written as u64;
            self.outbox.drain(..written);
        }

        let is_open = lines.fill(&mut process.pipes)?.is_some();
        let before = progress.answered;
        while progress.answered < count
            && let Some(line) = lines.next()?
        {
            match messages::read_answer(line, id(progress.answered), self.fields.has_heaps)? {
                None => process.state.warn_once("repeated id", REPEATED_ID),
                Some(_) if progress.answered == progress.sent => return Err(unasked().into()),
                Some(answer) => {
                    answers.push(answer);
                    progress.answered += 1;
                }
            }
        }
        if progress.answered == count {
            self.pace = progress.began.elapsed() / count as u32;
            self.earlier += count as u64;
            self.progress = None;
            return Ok(None);
        }

        let nap = self.pace.saturating_mul((progress.sent - progress.answered) as u32) / 2;
        let wake = if nap > SHORTEST_NAP && self.pace < SHORTEST_NAP {
            Wake::After(nap.min(LONGEST_NAP))
        } else if self.outbox.is_empty() {
            Wake::OnOutput
        } else {
            Wake::OnOutputOrRoom
        };
        let waiting = Pending::Waiting { answered: progress.answered > before, wake };
        Ok(Some(if is_open { waiting } else { Pending::Closed }))
    }

    pub fn has_ignored_batch(&self, process: &Process) -> bool {
        let is_unread = |progress: &Progress| progress.bytes_sent <= process.pipes.unread();
        self.earlier > 0 && self.progress.as_ref().is_some_and(is_unread)
    }
}

fn unasked() -> Fault {
    Fault::new(FaultKind::Garbled, "it answered a request that had not been sent")
        .hint("read each request before answering it")
}
