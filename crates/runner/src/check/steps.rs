//! Putting the questions to a bot: one by one, all at once, and backwards.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_analysis::asking::{Answers, BotHandle, Fault, FaultKind, Misreadings, Startup, Stop};
use ishitori_analysis::check::{CheckReport, CheckStep, GameCheck, Status, Topic};
use ishitori_analysis::course::SharedEntry;
use ishitori_analysis::plan::{BotSpec, GameSettings, millis};
use ishitori_analysis::text::{count, plural, seconds};
use ishitori_analysis::variants::{MoveData, PositionData, Variant, with_game};
use ishitori_core::Move;

use super::questions::{self, Case, CheckSettings};
use crate::context::RunContext;
use crate::player::Player;
use crate::resolve::{ResolvedBot, resolve};
use crate::sys::threads;

/// A round stops once the bot's answers have taken this long in total.
const BUDGET: Duration = Duration::from_secs(3);

fn check<G: Variant>(
    game: &G,
    bot: &Arc<ResolvedBot>,
    settings: &GameSettings,
    questions: &[Case<G::Position>],
) -> Result<Startup<GameCheck>> {
    let began = Instant::now();
    Player::open(game, bot, settings)?.try_map(|player| {
        let start_time = began.elapsed();
        let steps = Checker { game, bot: &bot.spec, settings, player }.steps(questions)?;
        Ok(GameCheck { start_time, steps })
    })
}

struct Checker<'a, G: Variant> {
    game: &'a G,
    bot: &'a BotSpec,
    settings: &'a GameSettings,
    player: Player<G>,
}

/// A question, and the legal move that the bot made.
struct Answered<'a, G: Variant> {
    case: &'a Case<G::Position>,
    mv: Move,
}

/// A question, and the fault that came in place of a legal move.
struct Failed<'a, G: Variant> {
    case: &'a Case<G::Position>,
    fault: Fault,
}

/// The answers to questions that were asked one by one.
struct Round<'a, G: Variant> {
    moves: Vec<Answered<'a, G>>,
    faults: Vec<Failed<'a, G>>,
    slowest: Duration,
}

impl<G: Variant> Round<'_, G> {
    /// Whether `fault` is of a kind that did not occur in this round. Positions are not compared,
    /// since a bot with an unseeded RNG may make its illegal moves anywhere.
    fn is_new_kind(&self, fault: &Fault) -> bool {
        self.faults.iter().all(|known| known.fault.kind != fault.kind)
    }
}

impl<G: Variant> Checker<'_, G> {
    fn steps(&mut self, questions: &[Case<G::Position>]) -> Result<Vec<CheckStep>> {
        let round = self.one_by_one(questions.iter())?;
        let mut steps = vec![self.legal(&round), self.in_time(&round)];
        if !round.moves.is_empty()
            && round.faults.iter().all(|failed| !failed.fault.kind.restarts())
        {
            steps.extend([self.ahead(&round)?, self.repeatable(&round)?]);
        } else {
            let skipped = |topic, what| {
                CheckStep::new(topic, Status::Skipped, format!("{what}: fix the above first"))
            };
            steps.push(skipped(Topic::Ahead, "requests sent ahead"));
            steps.push(skipped(Topic::Repeatable, "repeating its moves"));
        }
        Ok(steps)
    }

    fn one_by_one<'q>(
        &mut self,
        questions: impl Iterator<Item = &'q Case<G::Position>>,
    ) -> Result<Round<'q, G>> {
        let mut round = Round { moves: Vec::new(), faults: Vec::new(), slowest: Duration::ZERO };
        let mut total = Duration::ZERO;
        let mut restarts = 0;
        let mut misreadings = Misreadings::default();
        for question in questions {
            let mut answers = Answers::default();
            let mut spent = Duration::ZERO;
            let answer = match self.player.ask(
                [question.question()].into_iter(),
                &mut answers,
                &mut spent,
            ) {
                Ok(()) => answers.check(self.game, &question.position, 0),
                Err(Stop::Fault(fault)) => Err(*fault),
                Err(Stop::Halt(error)) => return Err(error),
            };
            if let (&[mv], None) = (&answers.moves[..], answers.fault(0)) {
                misreadings.observe(self.game, &question.position, mv);
            }
            match answer {
                Ok(mv) => {
                    round.moves.push(Answered { case: question, mv });
                    round.slowest = round.slowest.max(spent);
                    total += spent;
                }
                Err(fault) => {
                    restarts += u64::from(fault.kind.restarts());
                    total += if fault.kind.restarts() { Duration::ZERO } else { spent };
                    round.faults.push(Failed { case: question, fault });
                }
            }
            if total > BUDGET || self.settings.limits.disqualify(restarts) {
                break;
            }
        }
        for failed in &mut round.faults {
            misreadings.revise(&mut failed.fault);
        }
        Ok(round)
    }

    fn legal(&self, round: &Round<G>) -> CheckStep {
        let bad: Vec<_> =
            round.faults.iter().filter(|failed| failed.fault.kind != FaultKind::Timeout).collect();
        let answers = (bad.len() + round.moves.len()) as u64;
        match (bad.first(), &round.moves[..]) {
            (Some(failed), _) => {
                let what = format!(
                    "no legal move in {} of {}",
                    count(bad.len() as u64),
                    plural(answers, "answer")
                );
                self.failure(Topic::Legal, &what, failed)
            }
            (None, []) => {
                CheckStep::new(Topic::Legal, Status::Skipped, "legal moves: it made no move")
            }
            (None, [Answered { case: question, mv }]) => {
                let at = PositionData::of(&question.position).in_words();
                let mv = MoveData::of(&question.position, *mv);
                CheckStep::new(
                    Topic::Legal,
                    Status::Ok,
                    format!("its move is legal: at {at}, it takes {mv}"),
                )
            }
            (None, _) => CheckStep::new(
                Topic::Legal,
                Status::Ok,
                format!("its moves are legal, in {}", plural(answers, "answer")),
            ),
        }
    }

    fn in_time(&self, round: &Round<G>) -> CheckStep {
        match round.faults.iter().find(|failed| failed.fault.kind == FaultKind::Timeout) {
            Some(failed) => self.failure(Topic::Time, "it does not answer in time", failed),
            None if round.moves.is_empty() => CheckStep::new(
                Topic::Time,
                Status::Skipped,
                "answering in time: it made no legal move",
            ),
            None => {
                let limit = humantime::format_duration(millis(self.settings.move_time_ms));
                let slowest = seconds(round.slowest.as_secs_f64());
                CheckStep::new(
                    Topic::Time,
                    Status::Ok,
                    format!("it answers in time: at most {slowest}, of {limit}"),
                )
            }
        }
    }

    /// Tests pipelining: sends in one batch the questions that got a legal move one by one. If
    /// there is only one, it is sent twice.
    fn ahead(&mut self, round: &Round<G>) -> Result<CheckStep> {
        let asked = &round.moves;
        let questions: Vec<_> =
            asked.iter().cycle().take(asked.len().max(2)).map(|answered| answered.case).collect();
        let mut answers = Answers::default();
        let mut spent = Duration::ZERO;
        let fault =
            match self.player.ask(questions.iter().map(|q| q.question()), &mut answers, &mut spent)
            {
                Err(Stop::Halt(error)) => return Err(error),
                Err(Stop::Fault(fault)) => Some(*fault),
                Ok(()) => questions.iter().enumerate().find_map(|(index, case)| {
                    answers
                        .check(self.game, &case.position, index)
                        .err()
                        .filter(|fault| round.is_new_kind(fault))
                }),
            };
        let Some(fault) = fault else {
            return Ok(CheckStep::new(
                Topic::Ahead,
                Status::Ok,
                "it copes with requests sent ahead",
            ));
        };
        let detail = format!("it does not cope with requests sent ahead: {}", fault.detail);
        let hint = "many requests may arrive at once: take one line at a time and keep the rest, \
                    answer each in order, and carry no position from one to the next";
        Ok(CheckStep {
            fault: Some(fault.hint(hint)),
            ..CheckStep::new(Topic::Ahead, Status::Failed, detail)
        })
    }

    /// Asks a fresh process the same questions in reverse order.
    fn repeatable(&mut self, round: &Round<G>) -> Result<CheckStep> {
        let asked = &round.moves;
        self.player.stop();
        let again = self.one_by_one(asked.iter().rev().map(|answered| answered.case))?;
        if let Some(failed) = again.faults.iter().find(|failed| round.is_new_kind(&failed.fault)) {
            return Ok(self.failure(
                Topic::Repeatable,
                "it fails when asked in another order",
                failed,
            ));
        }
        for second in &again.moves {
            let first = asked.iter().find(|first| std::ptr::eq(first.case, second.case));
            if let Some(first) = first.filter(|first| first.mv != second.mv) {
                return Ok(changed_move(first, second.mv));
            }
        }
        let detail = "the same position and seed give the same move";
        Ok(CheckStep::new(Topic::Repeatable, Status::Ok, detail))
    }

    fn failure(&self, topic: Topic, what: &str, failed: &Failed<G>) -> CheckStep {
        let Failed { case, fault } = failed;
        let position = PositionData::of(&case.position);
        let detail = format!("{what}; at {}, {}", position.in_words(), fault.detail);
        let last_move = case.last_move.filter(|_| self.player.wants_last_move());
        CheckStep {
            fault: Some(fault.clone()),
            reproduce: Some(self.settings.reproduce(self.bot, &position, case.seed, last_move)),
            position: Some(position),
            seed: Some(case.seed),
            ..CheckStep::new(topic, Status::Failed, detail)
        }
    }
}

/// The warning that a question was answered with another move when it was asked again.
fn changed_move<G: Variant>(first: &Answered<G>, second: Move) -> CheckStep {
    let Case { position, seed, .. } = first.case;
    let detail = format!(
        "at {} with seed {seed}, it took {} and then {}, so tournaments will not repeat; draw all \
         random numbers from the seed, and let no move depend on earlier requests",
        PositionData::of(position).in_words(),
        MoveData::of(position, first.mv),
        MoveData::of(position, second)
    );
    CheckStep::new(Topic::Repeatable, Status::Warning, detail)
}

pub fn check_all(
    bots: &[BotSpec],
    settings: &CheckSettings,
    context: &RunContext,
) -> Result<Vec<CheckReport>> {
    let progress = context.observer.begin("checking", bots.len() as u64);
    threads::map(context.jobs, bots, |bot| {
        let mut resolved: Vec<(&SharedEntry, Arc<ResolvedBot>)> = Vec::new();
        let mut checks = Vec::new();
        for (each, entry) in settings.games.iter().zip(&settings.entries) {
            if resolved.last().is_none_or(|(last, _)| *last != entry) {
                resolved.push((entry, resolve(&entry.applied_to(bot), context)?));
            }
            let (_, entered) = &resolved[resolved.len() - 1];
            checks.push(with_game!(&each.rules, |game| {
                check(game, entered, each, &questions::choose(game, settings)?)
            })?);
        }
        progress.advance(1);
        let report =
            CheckReport::new(bot, resolved[0].1.entry(), settings.games.iter().zip(checks));
        Ok(CheckReport { is_replay: settings.seed.is_some(), ..report })
    })
}
