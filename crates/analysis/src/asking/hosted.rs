//! The binary encoding of questions for a host (the program that calls a bot's function), and
//! of its answers.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use ishitori_core::{Move, Position};

use super::fault::Fault;
use super::question::{Answers, Question};
use crate::variants::Variant;

pub const SEED_WORDS: usize = 2;
pub const MOVE_WORDS: usize = 2;

/// The layout of a question, as a sequence of 32-bit words.
///
/// The seed comes first, low word first, and then the position's numbers. The heap and the take of
/// the last move may follow, which are 0 if there was none. Then may come the largest legal take of
/// each heap, or 0. Any smaller take is legal too, provided that the rules list no `takes` or
/// include it in their list. So a host never has to decide what is legal.
#[derive(Clone, Copy, Default)]
pub struct QuestionLayout {
    pub has_last_move: bool,
    pub has_take_limits: bool,
}

impl QuestionLayout {
    #[inline]
    pub fn length(self, position: &impl Position) -> usize {
        let limits = if self.has_take_limits { position.heaps().len() } else { 0 };
        SEED_WORDS
            + position.numbers().len()
            + MOVE_WORDS * usize::from(self.has_last_move)
            + limits
    }

    /// Fills `words`, which has the question's [`length`](Self::length).
    #[inline(always)]
    pub fn write<G: Variant>(self, game: &G, question: Question<G::Position>, words: &mut [u32]) {
        let Question { position, seed, last_move } = question;
        let (seed_words, words) = words.split_at_mut(SEED_WORDS);
        seed_words.copy_from_slice(&[seed as u32, (seed >> 32) as u32]);
        let (numbers, words) = words.split_at_mut(position.numbers().len());
        match *position.numbers() {
            // A copy of a known length needs no call, and the default games have three numbers.
            [a, b, c] => numbers.copy_from_slice(&[a, b, c]),
            ref others => numbers.copy_from_slice(others),
        }
        let (last, limits) = words.split_at_mut(MOVE_WORDS * usize::from(self.has_last_move));
        if self.has_last_move {
            let last_move = last_move.unwrap_or_default();
            last.copy_from_slice(&[last_move.heap, last_move.take]);
        }
        if self.has_take_limits {
            limits.fill(0);
            game.legal_ranges(position).for_each(|it| limits[it.heap as usize] = it.max);
        }
    }
}

impl Answers {
    /// Appends the moves that a host has written as `words`. The first answers question `start` of
    /// its batch. Where `faults` has an entry for a question, that is taken in place of the move.
    pub fn push_hosted(
        &mut self,
        words: &[AtomicU32],
        start: usize,
        faults: &mut BTreeMap<usize, Fault>,
    ) {
        let pairs = words.as_chunks::<MOVE_WORDS>().0.iter();
        let moves =
            pairs.map(|[heap, take]| Move { heap: heap.load(Relaxed), take: take.load(Relaxed) });
        if faults.is_empty() {
            self.moves.extend(moves);
        } else {
            (start..)
                .zip(moves)
                .for_each(|(at, mv)| self.push(faults.remove(&at).map_or(Ok(mv), Err)));
        }
    }
}
