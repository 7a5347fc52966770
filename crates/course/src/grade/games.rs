//! Plays the class tournament's games for bots whose win rates cannot be computed from recorded
//! answers.
//!
//! A game's seeds derive from its players' names. So each group of bots that play identically is
//! entered once, named by the digest of its play, and no result depends on the students' names.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{AnyTableBot, FaultKind, TimeLeft};
use ishitori_analysis::course::Part;
use ishitori_analysis::grades::{Lookalikes, LostGame, Meetings, recorded_bots};
use ishitori_analysis::plan::{BotSource, BotSpec, Event, Openings, Plan};
use ishitori_analysis::progress::{Observer, Progress};
use ishitori_analysis::report::{EventReport, Report};
use ishitori_runner::context::RunContext;
use ishitori_runner::resolve::resolve;
use ishitori_runner::sys::signals::Interrupted;
use ishitori_runner::sys::threads;
use ishitori_tournament::games::{self, RunOptions, Shortfall};
use ishitori_tournament::pool::Entrant;

const MOST_PROCESSES: usize = 64;

/// A bot that can be started to play for its group.
pub struct Contestant {
    pub bot: BotSpec,
    /// What is left of its time budget, if it has one.
    pub time_left: Option<Duration>,
}

/// A group of identically playing bots, as one entrant.
struct Entered {
    group: usize,
    /// The group's bot, named by the digest. It is never started if the group has recorded answers.
    bot: BotSpec,
    recorded: Option<AnyTableBot>,
    time_left: Option<TimeLeft>,
    is_computed: bool,
}

pub struct Games<'a> {
    /// In order of name.
    entered: Vec<Entered>,
    part: &'a Part,
    seed: u64,
    context: RunContext,
}

impl<'a> Games<'a> {
    /// `contestants` has an item for each group. Groups that `meetings` has left out do not play.
    pub fn new(
        part: &'a Part,
        seed: u64,
        groups: &[Lookalikes],
        contestants: Vec<Option<Contestant>>,
        meetings: &Meetings,
        context: &RunContext,
    ) -> Games<'a> {
        let mut entered = Vec::new();
        let mut observer = TrueNames { observer: context.observer.clone(), names: Vec::new() };
        let all = contestants.into_iter().zip(recorded_bots(&part.game.rules, groups)).enumerate();
        for (group, (contestant, recorded)) in all.filter(|(group, _)| !meetings.is_out(*group)) {
            let Contestant { bot, time_left } = contestant.unwrap_or_else(|| Contestant {
                bot: BotSpec::new("a kept bot", BotSource::Source(".".into()), "".as_ref()),
                time_left: None,
            });
            let name = groups[group].play.digest.to_string();
            observer.names.push(Name { entered: name.clone(), own: bot.name.clone() });
            entered.push(Entered {
                group,
                bot: BotSpec { name, ..bot.seeded(seed) },
                recorded,
                time_left: time_left.map(TimeLeft::new),
                is_computed: groups[group].play.computable().is_some(),
            });
        }
        let context = RunContext { observer: Arc::new(observer), ..context.clone() };
        Games { entered, part, seed, context }
    }

    /// Plays every pairing whose result cannot be computed. Returns the number of games per
    /// pairing, or `None` if there is no such pairing.
    pub fn play_the_rest(&self, meetings: &mut Meetings) -> Result<Option<u64>> {
        let [live, computed] = [false, true].map(|is_computed| {
            let those = self.entered.iter().filter(|it| it.is_computed == is_computed);
            Vec::from_iter(those.map(|it| it.bot.clone()))
        });
        if live.is_empty() || self.entered.len() < 2 {
            return Ok(None);
        }
        let entrants = self.entrants()?;
        if live.len() > 1 {
            self.enter(self.play(self.event(), live.clone(), &entrants)?, &live, meetings);
        }
        if !computed.is_empty() {
            let runners = live.iter().map(|bot| bot.name.clone()).collect();
            let gauntlet = Event { gauntlet: Some("class".into()), runners, ..self.event() };
            let report = self.play(gauntlet, [live.clone(), computed].concat(), &entrants)?;
            self.enter(report, &live, meetings);
        }
        for bot in &live {
            if matches!(&entrants[&bot.name], Entrant::Live(_, Some(time)) if time.is_used_up()) {
                meetings.leave_out(self.group_of(&bot.name));
                self.context.observer.note(&format!(
                    "{} has no place, since its time budget did not last for the games of the class \
                     tournament; its points are not affected",
                    bot.label()
                ));
            }
        }
        Ok(Some(self.event().games))
    }

    /// The entrant for each group, keyed by name: its recorded answers, or else its live bot.
    fn entrants(&self) -> Result<HashMap<String, Entrant>> {
        let entrants = threads::map(
            self.context.jobs,
            &self.entered,
            |Entered { bot, recorded, time_left, .. }| {
                let entrant = match recorded {
                    Some(answers) => Entrant::Recorded(answers.clone()),
                    None => Entrant::Live(resolve(bot, &self.context)?, time_left.clone()),
                };
                Ok((bot.name.clone(), entrant))
            },
        )?;
        Ok(entrants.into_iter().collect())
    }

    /// Records an event's results, and leaves out the `live` bots that did not play all of it.
    fn enter(&self, report: Option<EventReport>, live: &[BotSpec], meetings: &mut Meetings) {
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
        let found = self.entered.binary_search_by(|it| it.bot.name.as_str().cmp(name));
        self.entered[found.expect("only entrants play")].group
    }

    /// The event for the class tournament, with no bots yet.
    fn event(&self) -> Event {
        let games = self.part.class_games.next_multiple_of(2);
        let event = self.part.game.event("Class tournament".into(), games, Vec::new());
        Event { openings: Openings::Random, ..event }
    }

    /// Plays an event, or returns `None` if too few bots start. If a bot times out, the event is
    /// replayed one game at a time, since parallel games may have slowed the bot down.
    fn play(
        &self,
        mut event: Event,
        bots: Vec<BotSpec>,
        entrants: &HashMap<String, Entrant>,
    ) -> Result<Option<EventReport>> {
        event.bots = bots.iter().map(|bot| bot.name.clone()).collect();
        event.bots.sort();
        let plan = Plan::new(self.seed, self.part.game.limits, bots, vec![event]);
        let mut report = run(plan.clone(), entrants, &self.context)?;
        if self.context.jobs > 1 && report.as_ref().is_none_or(|report| timed_out(report, entrants))
        {
            report = run(plan, entrants, &RunContext { jobs: 1, ..self.context.clone() })?;
        }
        Ok(report.and_then(|mut report| report.events.pop()))
    }
}

fn run(
    plan: Plan,
    entrants: &HashMap<String, Entrant>,
    context: &RunContext,
) -> Result<Option<Report>> {
    let options = RunOptions {
        seeded: true,
        max_processes: MOST_PROCESSES,
        keep_going: true,
        keep_samples: true,
        entrants: entrants.clone(),
        ..RunOptions::default()
    };
    match games::run(plan, &options, context) {
        Ok(outcome) if outcome.interrupted => Err(Interrupted.into()),
        Ok(outcome) => Ok(Some(outcome.report)),
        Err(error) if error.is::<Shortfall>() => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether a process ran out of time, at a move or while it started.
fn timed_out(report: &Report, entrants: &HashMap<String, Entrant>) -> bool {
    let at_a_move = report.faults.iter().any(|faults| {
        let timeouts = faults.counts.get(&FaultKind::Timeout);
        timeouts.is_some_and(|&count| count > 0)
            && matches!(entrants[&faults.bot], Entrant::Live(..))
    });
    at_a_move || report.failures.values().any(|fault| fault.kind == FaultKind::Timeout)
}

/// An observer that replaces the digests in messages with the bots' real names.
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
