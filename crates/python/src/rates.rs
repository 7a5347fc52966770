//! Win rates that are computed from the bots' answers, as `run --exact` computes them.

use std::sync::Arc;
use std::time::Instant;

use ishitori_analysis::plan::{Absence, Event, GameSettings, Limits, MAX_BOTS, Openings, Plan};
use ishitori_analysis::policy::{Flaws, Policy};
use ishitori_analysis::positions::Cases;
use ishitori_analysis::progress::Progress;
use ishitori_analysis::rates::{Exploit, cross_table, win_rate};
use ishitori_analysis::report::Report;
use ishitori_analysis::variants::{self, with_game};
use ishitori_render::tournament::document;
use pyo3::prelude::*;

use crate::bot::{Identity, Player, sampling};
use crate::errors::{to_python, value_error};
use crate::game::{Rules, all_states, pair};
use crate::output::Form;
use crate::work::{in_background, one_pass};

/// What a bot plays at every position of a game.
#[pyclass(frozen, module = "ishitori._core")]
pub struct KnownPolicy {
    identity: Identity,
    rules: ishitori_core::Rules,
    policy: Arc<Policy>,
}

#[pymethods]
impl KnownPolicy {
    #[new]
    fn new(
        py: Python,
        rules: &Rules,
        player: &Player,
        all_openings: bool,
        seed: u64,
        samples: Option<u16>,
    ) -> PyResult<KnownPolicy> {
        let settings = GameSettings { openings: openings(all_openings), ..rules.settings() };
        let sampling = sampling(seed, samples);
        let policy = with_game!(&rules.0, |game| {
            let states = all_states(game)?;
            player.as_subject(py, game, &settings, |bot| {
                Policy::learn_all(&states, bot, &settings, sampling, &Progress::hidden())
                    .map_err(to_python)
            })
        })?;
        Ok(KnownPolicy {
            identity: player.identity.clone(),
            rules: rules.0.clone(),
            policy: policy.into(),
        })
    }

    /// Whether the bot has a fault at some position.
    fn forfeits(&self, py: Python) -> PyResult<bool> {
        let policy = self.policy.clone();
        with_game!(&self.rules, |game| {
            let states = all_states(game)?;
            one_pass(py, states.count(), move |_| {
                Ok(!Flaws::find(&states, &policy).faults.is_empty())
            })
        })
    }

    /// The move that minimises the bot's win rate, at each position in `Rules.positions` order.
    fn best_response(&self, py: Python) -> PyResult<Vec<(u32, u32)>> {
        let policy = self.policy.clone();
        with_game!(&self.rules, |game| {
            let states = all_states(game)?;
            let positions = Vec::from_iter(states.all().rev().map(|rank| states.position(rank)));
            one_pass(py, states.count(), move |observer| {
                let progress = observer.begin("computing", 2 * states.count());
                let exploit = Exploit::new(states, &policy, &progress);
                let reply = |position| {
                    progress.advance(1);
                    pair(exploit.best_move(position))
                };
                Ok(positions.iter().map(reply).collect())
            })
        })
    }

    fn win_rate(&self, py: Python, opponent: &KnownPolicy, all_openings: bool) -> PyResult<f64> {
        opponent.require(&self.rules)?;
        let own = self.policy.clone();
        let theirs = opponent.policy.clone();
        with_game!(&self.rules, |game| {
            let states = all_states(game)?;
            one_pass(py, states.count(), move |observer| {
                let progress = observer.begin("computing", states.count());
                win_rate(&states, &own, &theirs, &openings(all_openings), &progress)
            })
        })
    }
}

impl KnownPolicy {
    fn require(&self, rules: &ishitori_core::Rules) -> PyResult<()> {
        let is_same = self.rules == *rules;
        is_same.then_some(()).ok_or_else(|| value_error("the bots were asked under other rules"))
    }
}

fn openings(all: bool) -> Openings {
    if all { Openings::All } else { Openings::Start }
}

/// Computes a round robin, and returns it as JSON, brief text, verbose text and HTML. `skipped` has
/// the name and the reason of each bot that does not play.
#[pyfunction]
pub fn tournament(
    py: Python,
    rules: &Rules,
    bots: Vec<Py<KnownPolicy>>,
    skipped: Vec<(String, String)>,
    all_openings: bool,
    seed: u64,
    samples: Option<u16>,
) -> PyResult<(String, String, String, String)> {
    let began = Instant::now();
    let mut bots: Vec<&KnownPolicy> = bots.iter().map(Py::get).collect();
    bots.iter().try_for_each(|bot| bot.require(&rules.0))?;
    if !(2..=MAX_BOTS).contains(&bots.len()) {
        let reasons: String = skipped.iter().map(|(bot, why)| format!("; {bot}: {why}")).collect();
        return Err(value_error(format!(
            "a tournament needs 2 to {MAX_BOTS} bots that play {}, and this has {}{reasons}",
            rules.0,
            bots.len()
        )));
    }
    bots.sort_by_key(|bot| &bot.identity.bot.name);
    let identities = Vec::from_iter(bots.iter().map(|bot| bot.identity.clone()));
    let policies = Vec::from_iter(bots.iter().map(|bot| bot.policy.clone()));
    let plan = plan(rules, &identities, skipped, openings(all_openings), seed);
    with_game!(&rules.0, |game| {
        let states = all_states(game)?;
        in_background(py, move |observer| {
            let policies = Vec::from_iter(policies.iter().map(Arc::as_ref));
            let sampling = sampling(seed, samples);
            let rates = cross_table(&states, &plan.events[0], &policies, sampling, observer)?;
            let mut report = Report::computed(&plan, &[rates], began.elapsed().as_secs_f64());
            remove_unusable_commands(&mut report, &identities);
            let write = |form: Form| form.write(&report, document(&report));
            Ok((
                write(Form::Json)?,
                write(Form::Text)?,
                write(Form::VerboseText)?,
                write(Form::Html)?,
            ))
        })
    })
}

/// The plan that the command would make for these bots, which are in the order of their names.
fn plan(
    rules: &Rules,
    bots: &[Identity],
    mut skipped: Vec<(String, String)>,
    openings: Openings,
    seed: u64,
) -> Plan {
    skipped.sort();
    let names = bots.iter().map(|each| each.bot.name.clone()).collect();
    let event = Event {
        openings,
        skipped: skipped.into_iter().map(|(bot, reason)| Absence { bot, reason }).collect(),
        ..rules.settings().event(variants::info(&rules.0).name.into(), 2, names)
    };
    let call = |each: &Identity| Some((each.bot.name.clone(), vec![each.entry.call.clone()?]));
    let seeded = bots.iter().map(|each| each.bot.seeded(seed)).collect();
    Plan {
        calls: bots.iter().filter_map(call).collect(),
        ..Plan::new(seed, Limits::DEFAULT, seeded, vec![event])
    }
}

/// Removes the command that reproduces a fault, for bots that the command line cannot run.
fn remove_unusable_commands(report: &mut Report, bots: &[Identity]) {
    for faults in &mut report.faults {
        let has_command = bots.iter().any(|each| each.bot.name == faults.bot && each.has_command);
        faults.first.iter_mut().filter(|_| !has_command).for_each(|first| first.reproduce = None);
    }
}
