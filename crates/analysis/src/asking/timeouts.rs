//! Telling a bot that is too slow from one that a busy machine has held up.

use std::collections::HashSet;

use ishitori_core::Move;

use super::fault::{FaultKind, Stop};
use super::question::{Answers, Question};
use super::respondent::Respondent;
use crate::variants::{PositionData, Variant};

/// The questions at which one bot has run out of time.
#[derive(Default)]
pub struct Timeouts {
    questions: HashSet<QuestionKey>,
    /// Whether a question that runs out of time for the first time is asked again.
    asks_again: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct QuestionKey {
    position: PositionData,
    seed: u64,
    last_move: Option<Move>,
}

impl Timeouts {
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }

    /// From now on, a timeout is passed on only once its question has had one before.
    pub fn count_only_repeats(&mut self) {
        self.asks_again = true;
    }

    pub fn watch<'a, G: Variant>(
        &'a mut self,
        bot: &'a mut dyn Respondent<G>,
    ) -> TimeoutWatch<'a, G> {
        TimeoutWatch { bot, timeouts: self }
    }
}

/// A bot whose timeouts are noted.
pub struct TimeoutWatch<'a, G: Variant> {
    bot: &'a mut dyn Respondent<G>,
    timeouts: &'a mut Timeouts,
}

impl<G: Variant> Respondent<G> for TimeoutWatch<'_, G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let before = answers.moves.len();
        loop {
            let outcome = self.bot.answer(&questions[answers.moves.len() - before..], answers);
            if !matches!(&outcome, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Timeout) {
                return outcome;
            }
            let Question { position, seed, last_move } = questions[answers.moves.len() - before];
            let key = QuestionKey { position: PositionData::of(position), seed, last_move };
            let is_new = self.timeouts.questions.insert(key);
            if !is_new || !self.timeouts.asks_again {
                return outcome;
            }
            // The process that was ended could not tell where it drew chance.
            answers.draws = None;
        }
    }

    fn wants_last_move(&self) -> bool {
        self.bot.wants_last_move()
    }

    fn has_read_last_move(&self) -> bool {
        self.bot.has_read_last_move()
    }

    fn shows_its_chance(&self) -> bool {
        self.bot.shows_its_chance()
    }
}
