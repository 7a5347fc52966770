//! What a session needs of a running bot. A test can implement it without a process.

use ishitori_analysis::asking::{Answers, Fault, QuestionLayout, Stop};

use crate::process::{Child, Pending};

/// A bot's process that has completed the handshake.
pub trait Transport: Send {
    fn features(&self) -> Features;

    /// Memory that the bot's process can read, if there is any. A batch's words are then written
    /// there, and not passed to `poll`.
    fn mapped_questions(&mut self) -> Option<&mut [u32]> {
        None
    }

    /// Sends as much of a batch as fits, and appends the answers that have arrived. It never
    /// waits, and is called with the same batch until it returns `None` or fails.
    fn poll(&mut self, batch: Batch, answers: &mut Answers) -> Result<Option<Pending>, Stop>;

    fn child(&mut self) -> &mut dyn Child;

    /// Whether the process has answered an earlier batch, but has read nothing of the latest.
    fn has_ignored_batch(&self) -> bool;

    /// Whether the current move has ended in a fault, which a host is still describing.
    fn is_describing_fault(&self) -> bool {
        false
    }

    /// Lets a fresh copy of the process take over, if one is waiting. Returns whether it did.
    fn switch_to_spare(&mut self) -> anyhow::Result<bool> {
        Ok(false)
    }

    /// Stops the process after a fault, and adds evidence and advice to the fault.
    fn explain(self: Box<Self>, fault: Fault) -> anyhow::Result<Fault>;
}

/// The properties of a process that are fixed by the handshake.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub layout: QuestionLayout,
    /// Whether it fills in [`Answers::draws`].
    pub reports_randomness: bool,
    /// Whether the bot runs its own loop, and so can die between an answer and the next question.
    pub is_program: bool,
}

/// A batch of questions, each encoded as 32-bit words by a [`QuestionLayout`].
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub count: usize,
    /// Empty if the words are in [`Transport::mapped_questions`].
    pub words: &'a [u32],
    pub words_per_question: usize,
    /// Which reading (interpretation of the function's parameters) to call, if there are several.
    pub reading: usize,
}

impl<'a> Batch<'a> {
    pub const MOST_QUESTIONS: usize = 1 << 13;
    /// This bounds the memory of a batch in a game with many heaps.
    pub const MOST_WORDS: usize = 1 << 16;

    pub fn question(self, index: usize) -> &'a [u32] {
        &self.words[index * self.words_per_question..][..self.words_per_question]
    }
}
