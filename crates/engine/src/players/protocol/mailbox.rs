//! The memory through which a host is asked for the moves of a library or a function.
//!
//! A host is given three descriptors: a pipe of orders, a pipe of replies, and the mailbox.
//! It is greeted over the pipes, as in the line protocol. Then the referee writes questions
//! to the mailbox, and orders their number as one word. The host answers them in order,
//! counting as it goes, and replies `{}`. If it dies or hangs, the count tells at which
//! position. Before it counts an answer that is no move, it replies with a fault that has the
//! question's index under `at`.
//!
//! A question has the words of a [`QuestionLayout`](ishitori_analysis::asking::QuestionLayout).
//!
//! The hosts in the crate's `hosts` folder know this layout too.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU32;

use ishitori_analysis::asking::MOVE_WORDS;

use crate::os::shared::Shared;

/// The most questions of one order.
pub const MOST_QUESTIONS: usize = 1 << 14;

/// The header has a cache line to itself.
const HEADER_WORDS: usize = 16;
const ANSWER_WORDS: usize = MOVE_WORDS * MOST_QUESTIONS;
const QUESTION_WORDS: usize = 5 * MOST_QUESTIONS;

/// The parts of the memory, in their order.
pub struct Mailbox<'a> {
    /// How many questions of the order the host has answered.
    pub answered: &'a AtomicU32,
    /// 1 if the host is to fill in `draws`.
    pub wants_draws: &'a AtomicU32,
    /// A heap and a take for each question.
    pub answers: &'a [AtomicU32],
    pub questions: &'a [AtomicU32],
    /// For each question, 1 if the bot drew chance, or read its seed or the last move.
    pub draws: &'a [AtomicU32],
}

impl Mailbox<'_> {
    pub fn create() -> io::Result<File> {
        Shared::create(HEADER_WORDS + ANSWER_WORDS + QUESTION_WORDS + MOST_QUESTIONS)
    }

    pub fn of(shared: &Shared) -> Mailbox<'_> {
        let (header, rest) = shared.words().split_at(HEADER_WORDS);
        let (answers, rest) = rest.split_at(ANSWER_WORDS);
        let (questions, draws) = rest.split_at(QUESTION_WORDS);
        Mailbox { answered: &header[0], wants_draws: &header[1], answers, questions, draws }
    }
}
