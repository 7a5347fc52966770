//! Asking a library or a function for moves, through memory shared with its host.
//!
//! A host is given three descriptors: a pipe of orders, a pipe of replies, and the mailbox.
//! It is greeted over the pipes, as in the line protocol. Then the referee writes questions
//! to the mailbox, and orders their number as one word. The host answers them in order,
//! counting as it goes, and replies `{}`. If it dies or hangs, the count tells at which
//! position. Before it counts an answer that is no move, it replies with a [`Fault`] that
//! has the question's index under `at`.
//!
//! The hosts in the crate's `hosts` folder know this layout too.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Questions, Stop};
use ishitori_core::{Move, Position};
use serde::Deserialize;

use super::confine;
use super::lines::Lines;
use super::process::{PipeState, Process, Wake};
use crate::os::shared::Shared;

/// The count has a cache line to itself.
const COUNT_WORDS: usize = 16;
const ANSWER_WORDS: usize = 2 << 14;
const QUESTION_WORDS: usize = 5 << 14;
/// A question is a seed, low word first, the position's numbers and, if the bot wants it,
/// the heap and take of the last move, which are 0 if there was none.
pub const SEED_WORDS: usize = 2;

/// The parts of the mapping.
pub struct Mailbox<'a> {
    pub answered: &'a AtomicU32,
    /// A heap and a take for each question.
    pub answers: &'a [AtomicU32],
    pub questions: &'a [AtomicU32],
}

impl Mailbox<'_> {
    pub fn create() -> io::Result<File> {
        Shared::create(COUNT_WORDS + ANSWER_WORDS + QUESTION_WORDS)
    }

    pub fn of(shared: &Shared) -> Mailbox<'_> {
        let (count, rest) = shared.words().split_at(COUNT_WORDS);
        let (answers, questions) = rest.split_at(ANSWER_WORDS);
        Mailbox { answered: &count[0], answers, questions }
    }
}

#[derive(Deserialize)]
struct Reply {
    at: usize,
    #[serde(flatten)]
    fault: Fault,
}

/// The referee's side of a mailbox.
pub struct Exchange {
    pub shared: Shared,
    pub wants_last_move: bool,
}

impl Exchange {
    pub fn ask<'a, P: Position + 'a>(
        &self,
        process: &mut Process,
        lines: &mut Lines,
        limit: Duration,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let mailbox = Mailbox::of(&self.shared);
        let mut questions = questions.peekable();
        while let Some(first) = questions.peek() {
            let words =
                SEED_WORDS + first.position.numbers().len() + 2 * usize::from(self.wants_last_move);
            let slots = mailbox.questions.chunks_exact(words);
            let count = questions.len().min(slots.len()).min(ANSWER_WORDS / 2);
            for (slot, question) in slots.take(count).zip(&mut questions) {
                slot[0].store(question.seed as u32, Ordering::Relaxed);
                slot[1].store((question.seed >> 32) as u32, Ordering::Relaxed);
                for (word, &number) in slot[SEED_WORDS..].iter().zip(question.position.numbers()) {
                    word.store(number, Ordering::Relaxed);
                }
                if self.wants_last_move {
                    let last = question.last_move.unwrap_or_default();
                    slot[words - 2].store(last.heap, Ordering::Relaxed);
                    slot[words - 1].store(last.take, Ordering::Relaxed);
                }
            }
            mailbox.exchange(process, lines, limit, count, answers)?;
        }
        Ok(())
    }
}

impl Mailbox<'_> {
    /// Has the host answer `count` questions.
    fn exchange(
        &self,
        process: &mut Process,
        lines: &mut Lines,
        limit: Duration,
        count: usize,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.answered.store(0, Ordering::Release);
        let (order, mut sent) = ((count as u32).to_ne_bytes(), 0);
        let (mut faults, mut seen) = (BTreeMap::new(), 0);
        let launcher = process.launcher.clone();
        let outcome = process.supervise(limit, |pipes| {
            if sent < order.len() {
                sent += pipes.write(&order[sent..])?;
                return Ok(PipeState::Waiting { answered: false, wake: Wake::OnOutput });
            }
            // The bot can scribble on the count, so it is kept within bounds.
            let counted =
                |seen| (self.answered.load(Ordering::Acquire) as usize).clamp(seen, count);
            // The count is read first, so that the faults of all that it counts have come.
            let before = seen;
            seen = counted(seen);
            let open = lines.fill(pipes)?;
            while let Some(line) = lines.next()? {
                if line == b"{}" && counted(seen) == count {
                    seen = count;
                    return Ok(PipeState::Done(()));
                }
                let reply = serde_json::from_slice(line)
                    .ok()
                    .filter(|reply: &Reply| reply.at < count && !reply.fault.kind.restarts());
                let Reply { at, mut fault } = reply.ok_or_else(|| {
                    Fault::new(FaultKind::Garbled, "it wrote to a descriptor that is not its own")
                })?;
                confine::advise(&launcher.bot, &mut fault, true);
                faults.insert(at, fault);
            }
            Ok(match open {
                true => PipeState::Waiting { answered: seen > before, wake: Wake::OnOutput },
                false => {
                    seen = counted(seen);
                    PipeState::Closed
                }
            })
        });
        let moves = self.answers[..2 * seen].chunks_exact(2).map(|answer| Move {
            heap: answer[0].load(Ordering::Relaxed),
            take: answer[1].load(Ordering::Relaxed),
        });
        if faults.is_empty() {
            answers.moves.extend(moves);
        } else {
            moves
                .enumerate()
                .for_each(|(at, mv)| answers.push(faults.remove(&at).map_or(Ok(mv), Err)));
        }
        outcome
    }
}
