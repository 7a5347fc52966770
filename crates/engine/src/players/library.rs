//! Asking a library for moves, through memory shared with its host.
//!
//! The referee writes questions to the mapping and sends their number down a
//! socket. The host answers them in order, counting as it goes, and sends a byte
//! back. If it dies or hangs, the count tells at which position.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ishitori_core::{Move, Position};

use super::Stop;
use super::process::{PipeState, Process, Wake};
use crate::os::shared::Shared;

/// The count has a cache line to itself.
const COUNT_WORDS: usize = 16;
const ANSWER_WORDS: usize = 2 << 14;
const QUESTION_WORDS: usize = 5 << 14;
/// A question is a seed, low word first, and then the position's numbers.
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

pub fn ask<'a, P: Position + 'a>(
    process: &mut Process,
    shared: &Shared,
    limit: Duration,
    questions: impl ExactSizeIterator<Item = (&'a P, u64)>,
    moves: &mut Vec<Move>,
) -> Result<(), Stop> {
    let mailbox = Mailbox::of(shared);
    let mut questions = questions.peekable();
    while let Some((position, _)) = questions.peek() {
        let slots = mailbox.questions.chunks_exact(SEED_WORDS + position.numbers().len());
        let count = questions.len().min(slots.len()).min(ANSWER_WORDS / 2);
        for (slot, (position, seed)) in slots.take(count).zip(&mut questions) {
            slot[0].store(seed as u32, Ordering::Relaxed);
            slot[1].store((seed >> 32) as u32, Ordering::Relaxed);
            for (word, &number) in slot[SEED_WORDS..].iter().zip(position.numbers()) {
                word.store(number, Ordering::Relaxed);
            }
        }
        mailbox.answered.store(0, Ordering::Release);

        let (order, mut sent) = ((count as u32).to_ne_bytes(), 0);
        let (mut receipt, mut seen) = (Vec::new(), 0);
        let outcome = process.supervise(limit, |pipes| {
            if sent < order.len() {
                sent += pipes.write(&order[sent..])?;
                return Ok(PipeState::Waiting { answered: false, wake: Wake::OnOutput });
            }
            let open = pipes.read(&mut receipt)?;
            // The library can scribble on the count, so it is kept within bounds.
            let before = seen;
            seen = (mailbox.answered.load(Ordering::Acquire) as usize).clamp(before, count);
            Ok(match open {
                true if seen == count && !receipt.is_empty() => PipeState::Done(()),
                true => PipeState::Waiting { answered: seen > before, wake: Wake::OnOutput },
                false => PipeState::Closed,
            })
        });
        moves.extend(mailbox.answers[..2 * seen].chunks_exact(2).map(|answer| Move {
            heap: answer[0].load(Ordering::Relaxed),
            take: answer[1].load(Ordering::Relaxed),
        }));
        outcome?;
    }
    Ok(())
}
