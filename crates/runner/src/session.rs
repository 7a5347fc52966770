//! A bot's process for one set of rules: its time limit, its restarts, and which position a fault
//! belongs to.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Result, anyhow};
use ishitori_analysis::asking::{
    Answers, FailureCause, Fault, FaultKind, Questions, Startup, Stop, TimeLeft,
};
use ishitori_analysis::plan::{GameSettings, millis};
use ishitori_analysis::variants::Variant;

use crate::process::{BotState, Watchdog};
use crate::sys::signals;
use crate::transport::{Batch, Features, Transport};

#[cfg(test)]
mod tests;

/// Once a program stays busy after this many consecutive batches, we stop waiting for it to idle.
const MOST_BUSY_BATCHES: u32 = 3;

/// Starts the processes of a bot.
pub trait Connector: Send + Sync {
    fn state(&self) -> &BotState;

    /// Starts a fresh process. An `Err` is the referee's failure, not the bot's.
    fn connect(&self, settings: &GameSettings) -> Result<Startup<Box<dyn Transport>>>;

    /// Fails if the bot's code has changed during the run.
    fn require_unchanged(&self, scope: CodeScope) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodeScope {
    /// All the code that a new process would load.
    All,
    /// Only code whose change affects running processes, as a library's does.
    Loaded,
}

pub struct Session {
    bot: Arc<dyn Connector>,
    settings: GameSettings,
    /// `None` before the start, and after a fault.
    transport: Option<Box<dyn Transport>>,
    /// The features of the most recently started process.
    features: Features,
    /// The bot's remaining total time budget, if it has one.
    time_left: Option<TimeLeft>,
    /// The index of the reading (interpretation of the function's parameters) that is being tried.
    pub reading: usize,
    /// A buffer for the words of a batch.
    words: Vec<u32>,
}

impl Session {
    /// Creates a session without starting a process.
    pub fn new(
        bot: Arc<dyn Connector>,
        settings: GameSettings,
        time_left: Option<TimeLeft>,
    ) -> Session {
        let features = Features::default();
        Session {
            bot,
            settings,
            transport: None,
            features,
            time_left,
            reading: 0,
            words: Vec::new(),
        }
    }

    pub fn state(&self) -> &BotState {
        self.bot.state()
    }

    pub fn features(&self) -> Features {
        self.features
    }

    /// Starts a process unless one is running. The bot may decline the rules.
    pub fn start(&mut self) -> Result<Startup<()>> {
        if self.transport.is_some() {
            return Ok(Startup::Ready(()));
        }
        Ok(self.bot.connect(&self.settings)?.map(|transport| {
            self.features = transport.features();
            self.transport = Some(transport);
        }))
    }

    /// Like [`start`](Self::start), for a bot that has started before. Declining is now a fault.
    pub fn restart(&mut self) -> Result<(), Stop> {
        let mut fault = match self.start().map_err(Stop::Halt)? {
            Startup::Ready(()) => return Ok(()),
            Startup::Declined(refusal) => Fault::new(FaultKind::Crash, refusal.reason),
            Startup::Failed(fault) if fault.cause == Some(FailureCause::Machine) => {
                let bot = &self.state().label;
                return Err(Stop::Halt(anyhow!("this machine cannot start {bot} again: {fault}")));
            }
            Startup::Failed(fault) => fault,
        };
        fault.detail = format!("it could not be started again: {}", fault.detail);
        Err(fault.into())
    }

    /// Appends the bot's answers to `questions`. A fault belongs to the first unanswered question,
    /// and stops the process.
    pub fn ask<'a, G: Variant>(
        &mut self,
        game: &G,
        mut questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        while let Some(first) = questions.clone().next() {
            // A program that has failed after its last answer is no longer running.
            self.restart()?;
            let layout = self.features.layout;
            let words_per_question = layout.length(first.position);
            let most = Batch::MOST_QUESTIONS.min(Batch::MOST_WORDS / words_per_question);
            let count = questions.len().min(most);
            let mut words = std::mem::take(&mut self.words);
            let buffer = match self.transport.as_mut().and_then(|it| it.mapped_questions()) {
                Some(mapped) => {
                    words.clear();
                    &mut mapped[..count * words_per_question]
                }
                None => {
                    words.resize(count * words_per_question, 0);
                    &mut words
                }
            };
            for (slot, question) in buffer.chunks_exact_mut(words_per_question).zip(&mut questions)
            {
                layout.write(game, question, slot);
            }
            let batch = Batch { count, words: &words, words_per_question, reading: self.reading };
            let outcome = self.ask_within_budget(batch, answers);
            self.words = words;
            outcome?;
        }
        Ok(())
    }

    /// A bot that has used up its time budget forfeits without being asked.
    fn ask_within_budget(&mut self, batch: Batch, answers: &mut Answers) -> Result<(), Stop> {
        let Some(time_left) = self.time_left.clone() else { return self.ask_batch(batch, answers) };
        if time_left.is_used_up() {
            let fault = Fault::new(FaultKind::Exception, "it has used up its time budget");
            (0..batch.count).for_each(|_| answers.push(Err(fault.clone())));
            return Ok(());
        }
        let (began, held_up) = (Instant::now(), self.state().time_held_up());
        let outcome = self.ask_batch(batch, answers);
        time_left.charge(began.elapsed().saturating_sub(self.state().time_held_up() - held_up));
        outcome
    }

    /// Asks one batch. If a program dies just after an answer, that move is at fault, not the next.
    fn ask_batch(&mut self, batch: Batch, answers: &mut Answers) -> Result<(), Stop> {
        let before = answers.moves.len();
        let mut outcome = self.exchange(batch, answers);
        if is_crash(&outcome) && self.transport.as_ref().is_some_and(|it| it.has_ignored_batch()) {
            // The program died after an earlier batch, whose moves have already been played.
            self.transport = None;
            self.state().dies_late.store(true, Relaxed);
            let warning = "died between two requests; no game is forfeited for that";
            self.state().warn_once("dies late", warning);
            self.restart()?;
            return self.ask_batch(batch, answers);
        }
        self.bot.require_unchanged(CodeScope::Loaded).map_err(Stop::Halt)?;

        let given = answers.moves.len() - before;
        let last = given.checked_sub(1).filter(|_| self.features.is_program);
        let last = last.map(|index| Batch { count: 1, words: batch.question(index), ..batch });
        if let (Ok(()), Some(last)) = (&outcome, last) {
            outcome = self.confirm_survival(last);
        }
        let Err(stop) = outcome else { return Ok(()) };
        let fault = self.explain(stop)?;

        let is_all_answered = given == batch.count;
        let after_last = match last.filter(|_| fault.kind == FaultKind::Crash) {
            Some(_) if is_all_answered => Some(fault.clone()),
            Some(last) => self.crash_after(last)?,
            None => None,
        };
        match after_last {
            Some(mut crash) => {
                answers.truncate(before + given - 1);
                crash.detail += ", just after it had answered";
                Err(crash.into())
            }
            // No position is to blame for any other fault after the last answer.
            None if is_all_answered => Ok(()),
            None => Err(fault.into()),
        }
    }

    /// Makes sure that a program has survived its last answer, before that move counts.
    fn confirm_survival(&mut self, last: Batch) -> Result<(), Stop> {
        if self.state().dies_late.load(Relaxed) {
            return self.exchange(last, &mut Answers::default());
        }
        let busy_batches = self.state().busy_batches.load(Relaxed);
        if busy_batches < MOST_BUSY_BATCHES {
            let is_idle = self.transport.as_mut().expect("the bot has started").child().settle()?;
            self.state().busy_batches.store(if is_idle { 0 } else { busy_batches + 1 }, Relaxed);
        }
        Ok(())
    }

    /// Replays a question in a fresh process. Returns the crash if it answers once and then dies.
    fn crash_after(&mut self, question: Batch) -> Result<Option<Fault>, Stop> {
        if let Err(stop) = self.restart() {
            return stop.into_fault().map(|_| None).map_err(Stop::Halt);
        }
        let mut answers = Answers::default();
        let twice = Batch { count: 2, words: &question.words.repeat(2), ..question };
        let Err(stop) = self.exchange(twice, &mut answers) else { return Ok(None) };
        let fault = self.explain(stop)?;
        Ok(Some(fault).filter(|fault| fault.kind == FaultKind::Crash && answers.moves.len() == 1))
    }

    /// Sends a batch, and waits for its answers under the time limit of a move.
    fn exchange(&mut self, batch: Batch, answers: &mut Answers) -> Result<(), Stop> {
        let transport = self.transport.as_mut().expect("the bot has started");
        let move_time = millis(self.settings.move_time_ms);
        // To describe its first fault, a host loads more of its own code.
        let describing_time = move_time.max(millis(self.settings.limits.start_time_ms));
        let mut watchdog = Watchdog::new(move_time, self.bot.state());
        while let Some(pending) = transport.poll(batch, answers)? {
            watchdog.limit =
                if transport.is_describing_fault() { describing_time } else { move_time };
            watchdog.wait(transport.child(), pending)?;
        }
        Ok(())
    }

    /// Stops a process that has failed, and returns its fault with evidence and advice added.
    fn explain(&mut self, stop: Stop) -> Result<Fault, Stop> {
        let transport = self.transport.take().expect("the bot has started");
        let fault = stop.into_fault().and_then(|fault| transport.explain(fault));
        // A library that is overwritten while it is loaded crashes, through no fault of its own.
        let checked = fault.and_then(|it| self.bot.require_unchanged(CodeScope::All).map(|()| it));
        checked.map_err(Stop::Halt)
    }

    /// What its running process has printed since this was last called.
    pub fn take_printed(&mut self) -> Result<String> {
        self.transport
            .as_mut()
            .map_or(Ok(String::new()), |transport| transport.child().take_printed())
    }

    /// Tells the process to exit, without waiting for that.
    pub fn hang_up(&mut self) {
        self.transport.iter_mut().for_each(|transport| transport.child().hang_up());
    }

    /// Stops the process, so that the next question goes to a fresh one.
    pub fn stop(&mut self) {
        self.hang_up();
        self.transport = None;
    }

    /// Kills the process at once, with no time to save anything.
    pub fn kill(mut self) {
        self.transport = None;
    }

    /// Makes the next question go to a fresh process. For a program this waits for the next
    /// wall-clock second, which is the only way to detect one that seeds its RNG from the clock.
    pub fn refresh(&mut self) -> Result<()> {
        if self.transport.as_mut().map_or(Ok(false), |it| it.switch_to_spare())? {
            return Ok(());
        }
        let is_program = self.transport.is_some() && self.features.is_program;
        self.stop();
        if is_program {
            let into_second = SystemTime::now().duration_since(UNIX_EPOCH)?.subsec_nanos();
            // C's `time` follows a clock that is some milliseconds behind.
            let rest = Duration::from_millis(1020) - Duration::from_nanos(into_second.into());
            signals::wait(rest);
            self.state().add_time_held_up(rest);
        }
        Ok(signals::check()?)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn is_crash(outcome: &Result<(), Stop>) -> bool {
    matches!(outcome, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Crash)
}
