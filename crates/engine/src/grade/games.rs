//! The games that must be played, for bots whose rates do not follow from their answers.
//!
//! A game's seeds come from its players' names. So each group of lookalikes is entered once, under
//! the digest of its play, and no result depends on what the students are called.

use std::sync::Arc;

use anyhow::Result;
use ishitori_analysis::asking::FaultKind;
use ishitori_analysis::grades::{Lookalikes, LostGame, Meetings, ReferenceRates, recorded_bots};
use ishitori_analysis::plan::{Bot, BotSource, Event, Openings, Plan};
use ishitori_analysis::progress::{Observer, Progress};
use ishitori_analysis::report::{EventReport, Report};

use super::settings::GradeSettings;
use crate::context::RunContext;
use crate::os::signals::Interrupted;
use crate::tournament::{self, RunOptions, Shortfall};

/// The games against each of the two built-ins.
const REFERENCE_GAMES: u64 = 1000;
const MOST_PROCESSES: usize = 64;

pub(super) struct Games<'a> {
    /// One for each group, in their order, which is also that of their names.
    entrants: Vec<Bot>,
    settings: &'a GradeSettings,
    context: RunContext,
}

impl<'a> Games<'a> {
    pub fn new(
        bots: &[Bot],
        groups: &[Lookalikes],
        settings: &'a GradeSettings,
        context: &RunContext,
    ) -> Games<'a> {
        let mut entrants = Vec::new();
        let mut observer = TrueNames { observer: context.observer.clone(), names: Vec::new() };
        for (group, recorded) in groups.iter().zip(recorded_bots(&settings.game.rules, groups)) {
            let bot = &bots[group.bots[0]];
            let name = format!("{:032x}", group.play.digest.0);
            observer.names.push(Name { entered: name.clone(), own: bot.name.clone() });
            entrants.push(Bot { name, recorded, ..bot.clone() });
        }
        let context = RunContext { observer: Arc::new(observer), ..context.clone() };
        Games { entrants, settings, context }
    }

    /// Plays some groups against `perfect` and `random`, and gives the rates of each.
    pub fn against_references(&self, groups: &[usize]) -> Result<Vec<ReferenceRates>> {
        let builtin = |name: &str| Bot::new(name, BotSource::Builtin(name.into()), "".as_ref());
        let runners = groups.iter().map(|&group| self.entrants[group].clone()).collect();
        let references = vec![builtin("perfect"), builtin("random")];
        let event = Event {
            name: "Against the built-ins".into(),
            openings: Openings::Start,
            games: REFERENCE_GAMES,
            ..self.event()
        };
        let report = self.gauntlet(event, runners, references)?;
        let rate = |group: usize, reference: &str| {
            let table = &report.as_ref()?.pairings;
            let bot = table.event.index_of(&self.entrants[group].name)?;
            table.head_to_head(bot, table.event.index_of(reference)?)?.rate()
        };
        let rates = groups.iter().map(|&group| ReferenceRates {
            against_perfect: rate(group, "perfect"),
            against_random: rate(group, "random"),
        });
        Ok(rates.collect())
    }

    /// Plays every meeting of a group whose answers are not kept. Returns the games of each, if
    /// there is any such meeting.
    pub fn play_the_rest(&self, meetings: &mut Meetings) -> Result<Option<u64>> {
        let those = |is_recorded: bool| {
            let entrants = self.entrants.iter().filter(|bot| bot.recorded.is_some() == is_recorded);
            Vec::from_iter(entrants.cloned())
        };
        let live = those(false);
        let recorded = those(true);
        if live.is_empty() || self.entrants.len() < 2 {
            return Ok(None);
        }
        if live.len() > 1 {
            self.enter(self.play(self.event(), live.clone())?, &live, meetings);
        }
        if !recorded.is_empty() {
            self.enter(self.gauntlet(self.event(), live.clone(), recorded)?, &live, meetings);
        }
        Ok(Some(self.event().games))
    }

    /// Enters an event's results. Those of `live` that have not played all of it are left out.
    fn enter(&self, report: Option<EventReport>, live: &[Bot], meetings: &mut Meetings) {
        for bot in live {
            if report.as_ref().and_then(|report| report.standing(&bot.name)).is_none() {
                meetings.leave_out(self.group_of(&bot.name));
            }
        }
        let Some(report) = report else { return };
        let table = &report.pairings;
        let groups: Vec<usize> = table.event.bots.iter().map(|name| self.group_of(name)).collect();
        for pair in table.pairs() {
            if let Some(games) = table.head_to_head(pair.first, pair.second) {
                meetings.enter_played(groups[pair.first], groups[pair.second], games);
            }
        }
        for (&group, examples) in groups.iter().zip(&report.examples) {
            if let Some(loss) = &examples.loss {
                let winner = groups[loss.seating.bot(loss.log.winner)];
                meetings.offer_loss(group, LostGame { winner, log: loss.log.clone() });
            }
        }
    }

    fn group_of(&self, name: &str) -> usize {
        let found = self.entrants.binary_search_by(|bot| bot.name.as_str().cmp(name));
        found.expect("only entrants play")
    }

    /// The class tournament, before it has bots.
    fn event(&self) -> Event {
        Event {
            name: "Class tournament".into(),
            rules: self.settings.game.rules.clone(),
            openings: Openings::Random,
            games: self.settings.games.next_multiple_of(2),
            move_time_ms: self.settings.game.move_time_ms,
            bots: Vec::new(),
            gauntlet: None,
            runners: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Plays each of `runners`, which are sorted by name, against each of `others`.
    fn gauntlet(
        &self,
        event: Event,
        runners: Vec<Bot>,
        others: Vec<Bot>,
    ) -> Result<Option<EventReport>> {
        let event = Event {
            gauntlet: Some("class".into()),
            runners: runners.iter().map(|bot| bot.name.clone()).collect(),
            ..event
        };
        self.play(event, [runners, others].concat())
    }

    /// `None` if too few of the bots start. If any runs out of time, the event is played again,
    /// one game at a time, since the other games may have held it up.
    fn play(&self, mut event: Event, bots: Vec<Bot>) -> Result<Option<EventReport>> {
        event.bots = bots.iter().map(|bot| bot.name.clone()).collect();
        event.bots.sort();
        let plan = Plan {
            seed: self.settings.sampling.seed,
            limits: self.settings.game.limits,
            bots,
            events: vec![event],
            failures: Default::default(),
        };
        let mut report = run(plan.clone(), &self.context)?;
        if self.context.jobs > 1 && report.as_ref().is_none_or(|report| timed_out(report, &plan)) {
            report = run(plan, &RunContext { jobs: 1, ..self.context.clone() })?;
        }
        Ok(report.and_then(|mut report| report.events.pop()))
    }
}

fn run(plan: Plan, context: &RunContext) -> Result<Option<Report>> {
    let options = RunOptions {
        seeded: true,
        max_processes: MOST_PROCESSES,
        keep_going: true,
        record: None,
        resume: false,
        reuse: Vec::new(),
        shard: None,
        keep_samples: true,
    };
    match tournament::run(plan, &options, context) {
        Ok(outcome) if outcome.interrupted => Err(Interrupted.into()),
        Ok(outcome) => Ok(Some(outcome.report)),
        Err(error) if error.is::<Shortfall>() => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether a process ran out of time, at a move or while it started.
fn timed_out(report: &Report, plan: &Plan) -> bool {
    let at_a_move = report.faults.iter().any(|faults| {
        let timeouts = faults.counts.get(&FaultKind::Timeout);
        timeouts.is_some_and(|&count| count > 0) && plan.bot(&faults.bot).has_process()
    });
    at_a_move || report.failures.values().any(|fault| fault.kind == FaultKind::Timeout)
}

/// Passes messages on with the bots' own names in them.
struct TrueNames {
    observer: Arc<dyn Observer>,
    names: Vec<Name>,
}

struct Name {
    entered: String,
    own: String,
}

impl TrueNames {
    fn restore(&self, message: &str) -> String {
        let restore_one = |text: String, name: &Name| text.replace(&name.entered, &name.own);
        self.names.iter().fold(message.into(), restore_one)
    }
}

impl Observer for TrueNames {
    fn warn(&self, message: &str) {
        self.observer.warn(&self.restore(message));
    }

    fn note(&self, message: &str) {
        self.observer.note(&self.restore(message));
    }

    fn begin(&self, task: &str, total: u64) -> Progress {
        self.observer.begin(task, total)
    }
}
