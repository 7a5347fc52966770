//! The report model from which every output format is rendered.
//!
//! The fields are the JSON output of `run` and `report`. Everything under `events` is reproducible
//! from the seed. Data that depends on timing or on a bot's stderr is kept outside `events`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::event::EventReport;
use super::faults::{self, BotFaults};
use super::overall::Overall;
use super::tally::{Clock, Tally};
use crate::asking::Fault;
use crate::plan::Plan;
use crate::rates::Rates;

#[derive(Serialize)]
pub struct Report {
    /// `None` unless an event has points.
    pub overall: Option<Overall>,
    pub seed: u64,
    pub timing: Timing,
    pub events: Vec<EventReport>,
    pub faults: Vec<BotFaults>,
    /// Why bots could not start, by name.
    pub failures: BTreeMap<String, Fault>,
    /// How each function bot is called, by bot name.
    pub calls: BTreeMap<String, Vec<String>>,
    /// The number of games reused from other records.
    pub reused_games: u64,
}

#[derive(Serialize)]
pub struct Timing {
    /// How long the run took. A report that is made from records has no such time.
    pub seconds: Option<f64>,
    bots: Vec<BotTiming>,
}

#[derive(Serialize)]
struct BotTiming {
    event: String,
    bot: String,
    moves: u64,
    seconds: f64,
}

impl Report {
    pub fn played(plan: &Plan, tallies: &[Tally], seconds: Option<f64>) -> Report {
        let mut report = Report::empty(plan, seconds);
        for (event, tally) in plan.events.iter().zip(tallies) {
            report.events.push(EventReport::played(plan, event, tally));
            report.faults.extend(faults::collect(plan, event, tally));
            let timing = |(bot, &Clock { moves, seconds, .. }): (&String, _)| BotTiming {
                event: event.name.clone(),
                bot: bot.clone(),
                moves,
                seconds,
            };
            report.timing.bots.extend(event.bots.iter().zip(&tally.clocks).map(timing));
        }
        Report { overall: Overall::new(plan, &report.events), ..report }
    }

    pub fn computed(plan: &Plan, rates: &[Rates], seconds: f64) -> Report {
        let events = plan.events.iter().zip(rates);
        let faults = events
            .clone()
            .flat_map(|(event, rates)| faults::computed(plan, event, rates))
            .collect();
        let events =
            Vec::from_iter(events.map(|(event, rates)| EventReport::computed(plan, event, rates)));
        let overall = Overall::new(plan, &events);
        Report { overall, events, faults, ..Report::empty(plan, Some(seconds)) }
    }

    fn empty(plan: &Plan, seconds: Option<f64>) -> Report {
        let timing = Timing { seconds, bots: Vec::new() };
        Report {
            overall: None,
            seed: plan.seed,
            timing,
            events: Vec::new(),
            faults: Vec::new(),
            failures: plan.failures.clone(),
            calls: plan.calls.clone(),
            reused_games: 0,
        }
    }

    /// The number of planned games that have not been played.
    pub fn missing_games(&self) -> u64 {
        self.events.iter().filter_map(|event| event.missing_games).fold(0, u64::saturating_add)
    }

    pub fn faults_in<'a>(&'a self, event: &'a EventReport) -> impl Iterator<Item = &'a BotFaults> {
        self.faults.iter().filter(|faults| faults.event == event.name)
    }
}
