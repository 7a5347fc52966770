//! Asks the host of a function or a library for moves.
//!
//! A host's standard input is a two-way channel, so nothing that the bot prints can disturb it.
//! The questions and the answers are in a file that both sides have mapped. For each batch, the
//! referee writes the questions there, and sends three 32-bit words: the number of questions, 1 if
//! it wants to know which moves use randomness, and the index of the reading (interpretation of the
//! function's parameters) to call.
//!
//! The host writes each answer into the file, and increments a count there. That costs no system
//! call, and if the bot crashes or hangs, the count shows at which position. If an answer is not a
//! move, the host first sends two lines of JSON on the channel. The first holds only the question's
//! index, and ends the bot's move. The second describes the fault, which can take longer than a
//! move may. At the end of a batch the host resets the count to 0, and sends the line `{}`.
//!
//! The `exchange` module of each host in the crate's `hosts` folder is the other side of this.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::Ordering::Relaxed;

use ishitori_analysis::asking::{Answers, Fault, FaultKind, HostedFault, MOVE_WORDS, Stop};
use serde::Deserialize;

use super::interface::Batch;
use super::lines::Lines;
use super::shared_file::{DRAWS, MOVES, SharedFile};
use crate::process::{Pending, Process};
use crate::sys::Wake;

/// A line from a host, other than the `{}` that ends a batch.
#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Fault {
        at: usize,
        #[serde(flatten)]
        fault: HostedFault,
    },
    /// The bot has given no move, and a `Fault` will say why.
    NoMove { at: usize },
    /// The bot has read an optional input, such as the last move, for the first time.
    Reads { reads: Reading },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reading {
    LastMove,
}

pub struct HostProtocol {
    pub file: SharedFile,
    reports_randomness: bool,
    progress: Progress,
}

/// How far the current batch has got.
#[derive(Default)]
struct Progress {
    is_sent: bool,
    /// How many answers have been passed on.
    answered: usize,
    /// The faults that have not been passed on yet, by the index of their question.
    faults: BTreeMap<usize, Fault>,
}

/// The state of the channel after reading the host's replies.
#[derive(PartialEq, Eq)]
enum Channel {
    Open,
    EndOfBatch,
    Closed,
}

impl HostProtocol {
    pub fn new(file: SharedFile, reports_randomness: bool) -> HostProtocol {
        HostProtocol { file, reports_randomness, progress: Progress::default() }
    }

    pub fn is_describing_fault(&self) -> bool {
        self.progress.faults.contains_key(&self.progress.answered)
    }

    pub fn poll(
        &mut self,
        process: &mut Process,
        lines: &mut Lines,
        batch: Batch,
        answers: &mut Answers,
    ) -> Result<Option<Pending>, Stop> {
        let count = batch.count;
        let wants_draws = self.reports_randomness && answers.draws.is_some();
        if !self.progress.is_sent {
            if !batch.words.is_empty() {
                self.file.write_questions(batch.words)?;
            }
            // The header is small enough to be written atomically.
            let header = [count as u32, wants_draws.into(), batch.reading as u32];
            self.progress.is_sent = process.pipes.write(bytemuck::cast_slice(&header))? > 0
                || process.pipes.has_child_closed_input();
            if !process.pipes.has_child_closed_input() {
                return Ok(Some(Pending::Waiting { answered: false, wake: Wake::OnOutput }));
            }
        }

        let before = self.progress.answered;
        let mut channel = self.read_replies(process, lines, count)?;
        let mut counted = count;
        if channel != Channel::EndOfBatch {
            // The bot can overwrite the count, so it is kept within bounds.
            counted = self.file.count()?.clamp(before, count);
            // Read again: the host sends an answer's fault before it counts that answer.
            channel = self.read_replies(process, lines, count)?;
        }
        self.take_answers(if channel == Channel::EndOfBatch { count } else { counted }, answers)?;
        Ok(match channel {
            Channel::Open => {
                Some(Pending::Waiting { answered: counted > before, wake: Wake::OnOutput })
            }
            Channel::Closed => {
                let last = self.file.count()?.clamp(counted, count);
                self.take_answers(last, answers)?;
                Some(Pending::Closed)
            }
            Channel::EndOfBatch => {
                self.progress = Progress::default();
                None
            }
        })
    }

    fn read_replies(
        &mut self,
        process: &mut Process,
        lines: &mut Lines,
        count: usize,
    ) -> Result<Channel, Stop> {
        // Bound the number of reads, in case the bot floods the channel.
        for _ in 0..=count {
            let length = lines.fill(&mut process.pipes)?;
            while let Some(line) = lines.next()? {
                if line == b"{}" {
                    return Ok(Channel::EndOfBatch);
                }
                self.take_reply(process, line, count)?;
            }
            match length {
                None => return Ok(Channel::Closed),
                Some(0) => break,
                Some(_) => {}
            }
        }
        Ok(Channel::Open)
    }

    fn take_reply(&mut self, process: &Process, line: &[u8], count: usize) -> Result<(), Fault> {
        let foreign = || Fault::new(FaultKind::Garbled, "it wrote to its standard input");
        let (at, mut fault) = match serde_json::from_slice(line).map_err(|_| foreign())? {
            Reply::Fault { at, fault } => (at, Fault::from(fault)),
            // The move is forfeited now, so a bot cannot gain time for it by sending this line.
            Reply::NoMove { at } => (at, Fault::new(FaultKind::Illegal, "it gave no move")),
            Reply::Reads { reads: Reading::LastMove } => {
                let state = &process.state;
                state.has_read_last_move.fetch_or(state.wants_last_move.load(Relaxed), Relaxed);
                return Ok(());
            }
        };
        if at >= count || fault.kind.restarts() {
            return Err(foreign());
        }
        process.annotate(&mut fault);
        self.progress.faults.insert(at, fault);
        Ok(())
    }

    /// Appends the answers up to the index `end`.
    fn take_answers(&mut self, end: usize, answers: &mut Answers) -> io::Result<()> {
        let start = std::mem::replace(&mut self.progress.answered, end);
        if start == end {
            return Ok(());
        }
        if let Some(draws) = answers.draws.as_mut().filter(|_| self.reports_randomness) {
            let flags = self.file.read(DRAWS + start, end - start)?;
            draws.extend(flags.iter().map(|flag| flag.load(Relaxed) != 0));
        }
        let words = self.file.read(MOVES + MOVE_WORDS * start, MOVE_WORDS * (end - start))?;
        answers.push_hosted(words, start, &mut self.progress.faults);
        Ok(())
    }
}
