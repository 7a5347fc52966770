//! The one way in which this crate asks a bot for moves.

use ishitori_core::Move;
use ishitori_strategies::Builtin;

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

    /// Whether its moves may depend on the opponent's last move.
    fn wants_last_move(&self) -> bool {
        false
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
