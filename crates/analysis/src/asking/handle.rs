//! The interface through which this crate asks a bot for moves.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use ishitori_core::Move;
use ishitori_strategies::Builtin;

use super::fault::{Fault, Stop};
use super::question::{Answers, Question};
use crate::variants::Variant;

/// Whatever answers questions about positions: a process, an object in memory, a closure.
pub trait BotHandle<G: Variant> {
    /// Appends an answer for each question, in order.
    ///
    /// A returned fault belongs to the first unanswered question. The caller may then ask the later
    /// questions again.
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop>;

    /// Whether the bot is sent the opponent's last move, so that its moves may depend on that move.
    fn wants_last_move(&self) -> bool {
        false
    }

    /// Whether the bot has read a last move so far. If reads cannot be observed, wanting the last
    /// move counts as reading it.
    fn has_read_last_move(&self) -> bool {
        self.wants_last_move()
    }

    /// Whether the bot fills in [`Answers::draws`], as the host of a function does.
    fn reports_randomness(&self) -> bool {
        false
    }

    /// How many questions to begin with. Later batches grow while the answers come quickly.
    fn first_batch_size(&self) -> BatchSize {
        BatchSize::FIRST
    }

    /// Makes the next question go to a fresh process, if the bot runs as a process.
    fn restart(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// Whether a question that has just timed out should be retried instead of counting as a fault.
    fn excuses_timeout(&mut self, _question: &Question<G::Position>) -> bool {
        false
    }

    /// How long the bot has waited for a busy machine so far. That time is not charged to the bot.
    fn time_held_up(&self) -> Duration {
        Duration::ZERO
    }

    /// What the bot has printed since the last call, if its output is captured.
    fn take_printed(&mut self) -> anyhow::Result<String> {
        Ok(String::new())
    }
}

impl<G: Variant, F: FnMut(&Question<G::Position>) -> Result<Move, Fault>> BotHandle<G> for F {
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
    /// Set for a built-in bot, whose move probabilities are known without asking it.
    pub builtin: Option<Builtin>,
    pub handle: &'a mut dyn BotHandle<G>,
}

/// How long a bot should think in one batch: short enough for progress to show, for
/// jobs to share the work evenly and for an interruption to lose little.
const BATCH_SECONDS: f64 = 0.05;

/// An adaptive batch size, which at most doubles from one batch to the next but may drop at once.
#[derive(Clone, Copy)]
pub struct BatchSize(u64);

impl BatchSize {
    pub const FIRST: BatchSize = BatchSize(1);

    pub fn new(size: u64) -> BatchSize {
        BatchSize(size)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    /// Adjusts the size after a batch of `done` items, in which `affordable` would have fitted.
    pub fn adjust(&mut self, done: u64, affordable: u64) {
        self.0 = affordable.clamp(1, self.0.max(2 * done));
    }

    /// Adjusts the size after a batch of `done` items that took `seconds`.
    pub fn adjust_to_time(&mut self, done: u64, seconds: f64) {
        self.adjust(done, (done as f64 * BATCH_SECONDS / seconds) as u64);
    }
}

pub trait TableBot<G: Variant>: Send + Sync {
    fn answer(&self, question: Question<G::Position>) -> Result<Move, Fault>;

    fn wants_last_move(&self) -> bool {
        false
    }
}

/// A type-erased `TableBot`, which may be for any game variant.
#[derive(Clone)]
pub struct AnyTableBot(Arc<dyn Any + Send + Sync>);

impl AnyTableBot {
    pub fn new<G: Variant>(bot: impl TableBot<G> + 'static) -> AnyTableBot {
        AnyTableBot(Arc::new(Arc::new(bot) as Arc<dyn TableBot<G>>))
    }

    pub fn for_game<G: Variant>(&self) -> Arc<dyn TableBot<G>> {
        self.0.downcast_ref::<Arc<dyn TableBot<G>>>().expect("it was made for these rules").clone()
    }
}
