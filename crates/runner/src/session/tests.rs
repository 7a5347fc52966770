//! A session over a mock transport, whose bot takes one stone from a single heap.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, ensure};
use ishitori_analysis::asking::{
    Answers, FailureCause, Fault, FaultKind, Question, Refusal, SEED_WORDS, Startup, Stop, TimeLeft,
};
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::progress::Unobserved;
use ishitori_core::{Game, LastStone, Move, Nim};

use super::{CodeScope, Connector, Session};
use crate::process::{BotState, Child, Pending};
use crate::sys::Activity;
use crate::sys::Wake;
use crate::transport::{Batch, Features, Transport};

/// The size of the heap at which the mock misbehaves.
const BAD: u32 = 5;
const MOVE_TIME_MS: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
enum Misbehaviour {
    Crashes,
    Hangs,
    UsesTooMuchMemory,
    /// It answers, and dies at once.
    DiesAfterAnswer,
    /// It answers, seems idle, and is dead when the next question comes.
    DiesLate,
    /// Each answer takes several waits, and all together take many times the limit.
    IsSlow,
    CrashesAndThenDeclines,
    CrashesAndThenLacksItsRuntime,
    CrashesSinceItsCodeChanged,
}

struct MockBot {
    misbehaviour: Misbehaviour,
    state: Arc<BotState>,
    starts: AtomicUsize,
}

impl Connector for MockBot {
    fn state(&self) -> &BotState {
        &self.state
    }

    fn connect(&self, _: &GameSettings) -> Result<Startup<Box<dyn Transport>>> {
        let misbehaviour = self.misbehaviour;
        match (self.starts.fetch_add(1, Relaxed), misbehaviour) {
            (1.., Misbehaviour::CrashesAndThenDeclines) => {
                return Ok(Startup::Declined(Refusal::new("not again")));
            }
            (1.., Misbehaviour::CrashesAndThenLacksItsRuntime) => {
                let fault = Fault::failure("no runtime", "install it");
                return Ok(Startup::Failed(fault.caused_by(FailureCause::Machine)));
            }
            _ => {}
        }
        let process =
            MockProcess { misbehaviour, answered: 0, is_dead: false, is_stuck: false, waits: 0 };
        Ok(Startup::Ready(Box::new(process)))
    }

    fn require_unchanged(&self, scope: CodeScope) -> Result<()> {
        let has_changed = self.misbehaviour == Misbehaviour::CrashesSinceItsCodeChanged;
        ensure!(!has_changed || scope == CodeScope::Loaded, "its code has changed");
        Ok(())
    }
}

struct MockProcess {
    misbehaviour: Misbehaviour,
    /// The number of questions answered in the current batch.
    answered: usize,
    is_dead: bool,
    is_stuck: bool,
    waits: usize,
}

impl Transport for MockProcess {
    fn features(&self) -> Features {
        use Misbehaviour::{DiesAfterAnswer, DiesLate};
        let is_program = [DiesAfterAnswer, DiesLate].contains(&self.misbehaviour);
        Features { is_program, ..Features::default() }
    }

    /// Gives at most one answer per call.
    fn poll(&mut self, batch: Batch, answers: &mut Answers) -> Result<Option<Pending>, Stop> {
        let waiting = |answered| Ok(Some(Pending::Waiting { answered, wake: Wake::OnOutput }));
        let is_bad = batch.question(self.answered)[SEED_WORDS] == BAD;
        match self.misbehaviour {
            _ if self.is_dead => return Ok(Some(Pending::Closed)),
            Misbehaviour::IsSlow if !self.waits.is_multiple_of(2) => return waiting(false),
            Misbehaviour::IsSlow => {}
            _ if !is_bad => {}
            Misbehaviour::DiesAfterAnswer | Misbehaviour::DiesLate => self.is_dead = true,
            Misbehaviour::Hangs | Misbehaviour::UsesTooMuchMemory => {
                self.is_stuck = true;
                return waiting(false);
            }
            _ => return Ok(Some(Pending::Closed)),
        }
        answers.push(Ok(Move { heap: 0, take: 1 }));
        self.answered = (self.answered + 1) % batch.count;
        if self.answered == 0 { Ok(None) } else { waiting(true) }
    }

    fn child(&mut self) -> &mut dyn Child {
        self
    }

    fn has_ignored_batch(&self) -> bool {
        self.is_dead && self.answered == 0
    }

    fn explain(self: Box<Self>, fault: Fault) -> Result<Fault> {
        Ok(fault)
    }
}

impl Child for MockProcess {
    fn has_exited(&self) -> bool {
        self.is_dead
    }

    fn has_closed_input(&self) -> bool {
        false
    }

    fn exceeded_memory(&mut self) -> Option<u64> {
        (self.is_stuck && self.misbehaviour == Misbehaviour::UsesTooMuchMemory).then_some(1 << 20)
    }

    fn activity(&self) -> Activity {
        Activity::default()
    }

    fn wait(&mut self, _: Wake, longest: Duration) -> Result<(), Stop> {
        self.waits += 1;
        if self.is_stuck || self.misbehaviour == Misbehaviour::IsSlow {
            std::thread::sleep(longest);
        }
        Ok(())
    }

    fn settle(&mut self) -> Result<bool, Stop> {
        let has_died = self.is_dead && self.misbehaviour == Misbehaviour::DiesAfterAnswer;
        if has_died { Err(self.crash().into()) } else { Ok(true) }
    }

    fn take_printed(&mut self) -> Result<String> {
        Ok(String::new())
    }

    fn hang_up(&mut self) {}

    fn crash(&mut self) -> Fault {
        Fault::new(FaultKind::Crash, "it died")
    }
}

struct Fixture {
    game: Nim,
    bot: Arc<MockBot>,
    session: Session,
}

impl Fixture {
    fn new(misbehaviour: Misbehaviour, time_left: Option<TimeLeft>) -> Fixture {
        let game = Nim::new(&[20], LastStone::Wins, None).unwrap();
        let state = BotState::new("mock".into(), Arc::new(Unobserved), None);
        let bot = Arc::new(MockBot { misbehaviour, state, starts: AtomicUsize::new(0) });
        let settings =
            GameSettings { move_time_ms: MOVE_TIME_MS, ..GameSettings::new(game.rules()) };
        Fixture { game, session: Session::new(bot.clone(), settings, time_left), bot }
    }

    fn ask(&mut self, heaps: &[u32], answers: &mut Answers) -> Result<(), Stop> {
        let positions = Vec::from_iter(heaps.iter().map(|&it| self.game.position(&[it]).unwrap()));
        let questions =
            positions.iter().map(|position| Question { position, seed: 0, last_move: None });
        self.session.ask(&self.game, questions, answers)
    }

    /// Asks as a tournament does, continuing after each fault. Returns each fault with its heap.
    fn faults(&mut self, heaps: &[u32]) -> Vec<(u32, FaultKind, String)> {
        let mut answers = Answers::default();
        while let Err(stop) = self.ask(&heaps[answers.moves.len()..], &mut answers) {
            answers.push(Err(stop.into_fault().unwrap()));
        }
        assert_eq!(answers.moves.len(), heaps.len());
        let fault = |(at, &heap)| answers.fault(at).map(|it| (heap, it.kind, it.detail.clone()));
        heaps.iter().enumerate().filter_map(fault).collect()
    }

    fn starts(&self) -> usize {
        self.bot.starts.load(Relaxed)
    }
}

#[test]
fn a_fault_costs_its_own_question_and_one_restart() {
    for (misbehaviour, kind, detail) in [
        (Misbehaviour::Crashes, FaultKind::Crash, "it died"),
        (Misbehaviour::Hangs, FaultKind::Timeout, "it gave no answer within 20ms"),
        (Misbehaviour::UsesTooMuchMemory, FaultKind::Memory, "it used more than 1.0 MiB of memory"),
    ] {
        for heaps in [[BAD, 1, 2], [1, BAD, 2]] {
            let mut fixture = Fixture::new(misbehaviour, None);
            assert_eq!(fixture.faults(&heaps), [(BAD, kind, detail.into())]);
            assert_eq!(fixture.starts(), 2);
        }
    }
}

#[test]
fn the_clock_starts_again_at_each_answer() {
    let mut fixture = Fixture::new(Misbehaviour::IsSlow, None);
    assert_eq!(fixture.faults(&[1; 10]), []);
    assert_eq!(fixture.starts(), 1);
}

#[test]
fn a_death_after_an_answer_is_blamed_on_that_answer_wherever_it_is_in_the_batch() {
    let expected = [(BAD, FaultKind::Crash, "it died, just after it had answered".into())];
    for heaps in [[BAD, 1, 2], [1, BAD, 2], [1, 2, BAD]] {
        assert_eq!(Fixture::new(Misbehaviour::DiesAfterAnswer, None).faults(&heaps), expected);
    }
}

#[test]
fn a_late_death_is_never_blamed_on_the_next_batch_and_is_caught_from_then_on() {
    let mut fixture = Fixture::new(Misbehaviour::DiesLate, None);
    assert_eq!(fixture.faults(&[1, BAD]), []);
    assert_eq!(fixture.faults(&[2, 3]), []);
    assert_eq!(fixture.faults(&[4, BAD])[0].0, BAD);
}

#[test]
fn a_bot_that_declines_at_a_restart_has_crashed() {
    let faults = Fixture::new(Misbehaviour::CrashesAndThenDeclines, None).faults(&[BAD, 1]);
    assert_eq!(faults[1], (1, FaultKind::Crash, "it could not be started again: not again".into()));
}

#[test]
fn a_restart_that_fails_because_of_the_machine_is_an_error_and_no_fault() {
    let mut fixture = Fixture::new(Misbehaviour::CrashesAndThenLacksItsRuntime, None);
    assert!(matches!(fixture.ask(&[BAD], &mut Answers::default()), Err(Stop::Fault(_))));
    assert!(matches!(fixture.ask(&[1], &mut Answers::default()), Err(Stop::Halt(_))));
}

#[test]
fn a_crash_of_changed_code_is_an_error_and_no_fault() {
    let mut fixture = Fixture::new(Misbehaviour::CrashesSinceItsCodeChanged, None);
    assert!(matches!(fixture.ask(&[BAD], &mut Answers::default()), Err(Stop::Halt(_))));
}

#[test]
fn a_bot_that_has_used_up_its_time_budget_forfeits() {
    let time_left = TimeLeft::new(Duration::from_millis(1));
    let mut fixture = Fixture::new(Misbehaviour::IsSlow, Some(time_left));
    assert_eq!(fixture.faults(&[1, 2]), []);
    assert_eq!(
        fixture.faults(&[3]),
        [(3, FaultKind::Exception, "it has used up its time budget".into())]
    );
}

#[test]
fn more_questions_than_fit_in_a_batch_are_all_answered() {
    let mut heaps = vec![1; 2 * Batch::MOST_QUESTIONS + 1];
    heaps[Batch::MOST_QUESTIONS + 1] = BAD;
    assert_eq!(Fixture::new(Misbehaviour::Crashes, None).faults(&heaps).len(), 1);
}
