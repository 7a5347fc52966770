//! Asking a host for moves: the referee's side of the mailbox.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

use ishitori_analysis::asking::{
    Answers, Fault, FaultKind, HostedFault, MOVE_WORDS, QuestionLayout, Questions, Stop,
};
use ishitori_analysis::variants::Variant;
use ishitori_core::Move;
use serde::Deserialize;

use super::lines::Lines;
use super::mailbox::{MOST_QUESTIONS, Mailbox};
use crate::os::pipes::Wake;
use crate::os::shared::Shared;
use crate::players::launch::{WorkingCopy, advise_on_sandbox};
use crate::players::process::{PipeState, Process};

/// A line from a host, other than the `{}` that ends an order.
#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Fault {
        at: usize,
        #[serde(flatten)]
        fault: HostedFault,
    },
    /// The bot has looked at something for the first time.
    Reads { reads: Reading },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reading {
    LastMove,
}

pub struct Exchange {
    pub shared: Shared,
    pub layout: QuestionLayout,
    pub has_read_last_move: bool,
    pub shows_its_chance: bool,
    pub is_confined: bool,
    pub working_copy: Option<WorkingCopy>,
}

/// What has come of one order so far.
#[derive(Default)]
struct Progress {
    answered: usize,
    /// By the index of their question.
    faults: BTreeMap<usize, Fault>,
    has_read_last_move: bool,
}

impl Exchange {
    pub fn ask<'a, G: Variant>(
        &mut self,
        game: &G,
        process: &mut Process,
        lines: &mut Lines,
        limit: Duration,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let mailbox = Mailbox::of(&self.shared);
        let wants_draws = self.shows_its_chance && answers.draws.is_some();
        mailbox.wants_draws.store(wants_draws.into(), Relaxed);
        let mut questions = questions.peekable();
        while let Some(first) = questions.peek() {
            let slots = mailbox.questions.chunks_exact(self.layout.length(first.position));
            let count = questions.len().min(slots.len()).min(MOST_QUESTIONS);
            for (slot, question) in slots.take(count).zip(&mut questions) {
                self.layout.write(game, question, |index, word| slot[index].store(word, Relaxed));
            }
            let mut progress = Progress::default();
            let outcome = order(&mailbox, count, process, lines, limit, &mut progress);
            self.has_read_last_move |= progress.has_read_last_move;
            if let Some(draws) = answers.draws.as_mut().filter(|_| wants_draws) {
                // A host may write its flags only at the end of an order.
                let has_drawn = |flag: &AtomicU32| outcome.is_err() || flag.load(Relaxed) != 0;
                draws.extend(mailbox.draws[..progress.answered].iter().map(has_drawn));
            }
            self.take_answers(&mailbox, progress, answers);
            outcome?;
        }
        Ok(())
    }

    fn take_answers(&self, mailbox: &Mailbox, mut progress: Progress, answers: &mut Answers) {
        let words = &mailbox.answers[..MOVE_WORDS * progress.answered];
        let moves = words
            .chunks_exact(MOVE_WORDS)
            .map(|answer| Move { heap: answer[0].load(Relaxed), take: answer[1].load(Relaxed) });
        if progress.faults.is_empty() {
            answers.moves.extend(moves);
            return;
        }
        if self.is_confined {
            progress.faults.values_mut().for_each(advise_on_sandbox);
        }
        if let Some(copy) = &self.working_copy {
            progress.faults.values_mut().for_each(|fault| copy.restore_paths(fault));
        }
        for (at, mv) in moves.enumerate() {
            answers.push(progress.faults.remove(&at).map_or(Ok(mv), Err));
        }
    }
}

/// Has the host answer the first `count` questions of the mailbox.
fn order(
    mailbox: &Mailbox,
    count: usize,
    process: &mut Process,
    lines: &mut Lines,
    limit: Duration,
    progress: &mut Progress,
) -> Result<(), Stop> {
    mailbox.answered.store(0, Release);
    let order = (count as u32).to_ne_bytes();
    let mut sent = 0;
    // The bot can scribble on the count, so it is kept within bounds.
    let counted = |so_far| (mailbox.answered.load(Acquire) as usize).clamp(so_far, count);
    process.supervise(limit, |pipes| {
        if sent < order.len() {
            sent += pipes.write(&order[sent..])?;
            return Ok(PipeState::Waiting { answered: false, wake: Wake::OnOutput });
        }
        // The count is read first, so that the faults of all that it counts have come.
        let before = progress.answered;
        progress.answered = counted(before);
        let is_open = lines.fill(pipes)?;
        while let Some(line) = lines.next()? {
            if line == b"{}" && counted(progress.answered) == count {
                progress.answered = count;
                return Ok(PipeState::Done(()));
            }
            progress.take_reply(line, count)?;
        }
        if !is_open {
            progress.answered = counted(progress.answered);
            return Ok(PipeState::Closed);
        }
        Ok(PipeState::Waiting { answered: progress.answered > before, wake: Wake::OnOutput })
    })
}

impl Progress {
    fn take_reply(&mut self, line: &[u8], count: usize) -> Result<(), Fault> {
        let foreign =
            || Fault::new(FaultKind::Garbled, "it wrote to a descriptor that is not its own");
        match serde_json::from_slice(line).map_err(|_| foreign())? {
            Reply::Fault { at, fault } => {
                let fault = Fault::from(fault);
                if at >= count || fault.kind.restarts() {
                    return Err(foreign());
                }
                self.faults.insert(at, fault);
            }
            Reply::Reads { reads: Reading::LastMove } => self.has_read_last_move = true,
        }
        Ok(())
    }
}
