//! Distinguishing a bot that is too slow from a bot that a busy machine has delayed.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ishitori_core::Move;

use super::fault::Stop;
use super::handle::BotHandle;
use super::question::{Answers, Question};
use crate::variants::{PositionData, Variant};

/// What is left of a bot's time budget. All its processes share it.
#[derive(Clone)]
pub struct TimeLeft(Arc<AtomicI64>);

impl TimeLeft {
    pub fn new(time: Duration) -> TimeLeft {
        TimeLeft(Arc::new(AtomicI64::new(time.as_micros().try_into().unwrap_or(i64::MAX))))
    }

    pub fn charge(&self, time: Duration) {
        self.0.fetch_sub(time.as_micros() as i64, Relaxed);
    }

    pub fn is_used_up(&self) -> bool {
        self.0.load(Relaxed) <= 0
    }
}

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

    /// From now on, a timeout counts only if the same question has timed out before.
    pub fn count_only_repeats(&mut self) {
        self.asks_again = true;
    }

    pub fn watch<'a, G: Variant>(
        &'a mut self,
        bot: &'a mut dyn BotHandle<G>,
    ) -> TimeoutWatch<'a, G> {
        TimeoutWatch { bot, timeouts: self }
    }
}

/// A wrapper around a bot that records the questions at which the bot times out.
pub struct TimeoutWatch<'a, G: Variant> {
    bot: &'a mut dyn BotHandle<G>,
    timeouts: &'a mut Timeouts,
}

impl<G: Variant> BotHandle<G> for TimeoutWatch<'_, G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.bot.answer(questions, answers)
    }

    fn excuses_timeout(&mut self, question: &Question<G::Position>) -> bool {
        let Question { position, seed, last_move } = *question;
        let key = QuestionKey { position: PositionData::of(position), seed, last_move };
        self.timeouts.questions.insert(key) && self.timeouts.asks_again
    }

    fn restart(&mut self) -> anyhow::Result<()> {
        self.bot.restart()
    }

    fn time_held_up(&self) -> Duration {
        self.bot.time_held_up()
    }

    fn wants_last_move(&self) -> bool {
        self.bot.wants_last_move()
    }

    fn has_read_last_move(&self) -> bool {
        self.bot.has_read_last_move()
    }

    fn reports_randomness(&self) -> bool {
        self.bot.reports_randomness()
    }
}
