//! The one way in which this crate asks a bot for moves.

use ishitori_core::Move;
use ishitori_strategies::Builtin;

use super::batch_size::BatchSize;
use super::fault::{Fault, Stop};
use super::question::{Answers, Question};
use crate::variants::Variant;

/// Whatever answers questions about positions: a process, an object in memory, a closure.
pub trait Respondent<G: Variant> {
    /// Appends an answer for each question, in order.
    ///
    /// A fault concerns the first question that is left without an answer. The questions
    /// after it may then be asked again.
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop>;

    /// Whether the opponent's last move reaches it, so that its moves may depend on that.
    fn wants_last_move(&self) -> bool {
        false
    }

    /// Whether it has looked at a last move so far. If that cannot be observed, wanting the
    /// last move counts as looking at it.
    fn has_read_last_move(&self) -> bool {
        self.wants_last_move()
    }

    /// Whether it fills in [`Answers::draws`], as the host of a function does.
    fn shows_its_chance(&self) -> bool {
        false
    }

    /// How many questions to begin with. Later batches grow while the answers come quickly.
    fn first_batch_size(&self) -> BatchSize {
        BatchSize::FIRST
    }

    /// What it has printed since this was last called, if that can be seen.
    fn take_printed(&mut self) -> anyhow::Result<String> {
        Ok(String::new())
    }
}

impl<G: Variant, F: FnMut(&Question<G::Position>) -> Result<Move, Fault>> Respondent<G> for F {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        for question in questions {
            answers.push(self(question));
        }
        Ok(())
    }
}

/// A bot that is to be examined.
pub struct Subject<'a, G: Variant> {
    pub name: &'a str,
    /// A built-in states its moves, so it is never asked for them.
    pub builtin: Option<Builtin>,
    pub respondent: &'a mut dyn Respondent<G>,
}
