//! The one report model, and the formats that are drawn from it.
//!
//! The fields are the JSON of `run` and `report`. All under `events` repeats with
//! the seed; what depends on a clock or on a bot's stderr stands beside it.

mod cross;
mod csv;
mod elo;
mod event;
mod exhibits;
mod faults;
mod fit;
pub mod html;
mod page;
mod standings;
mod words;

use anyhow::Result;
use event::EventReport;
use faults::BotFaults;
use serde::Serialize;

use crate::analysis::exact::Rates;
use crate::output;
use crate::plan::Plan;
use crate::tally::{Clock, Tally};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Html,
}

impl Format {
    /// Whether it shows single games, which the tallies must then keep.
    pub fn shows_games(self) -> bool {
        self == Format::Html
    }
}

#[derive(Serialize)]
pub struct Report {
    seed: u64,
    timing: Timing,
    pub events: Vec<EventReport>,
    faults: Vec<BotFaults>,
}

#[derive(Serialize)]
struct Timing {
    /// Of the run that made this report, if one did.
    seconds: Option<f64>,
    bots: Vec<BotTiming>,
}

#[derive(Serialize)]
struct BotTiming {
    event: String,
    bot: String,
    #[serde(flatten)]
    clock: Clock,
}

impl Report {
    pub fn played(plan: &Plan, tallies: &[Tally], seconds: Option<f64>) -> Report {
        let mut report = Report::empty(plan, seconds);
        for (event, tally) in plan.events.iter().zip(tallies) {
            report.events.push(EventReport::played(event, tally, plan.limits));
            report.faults.extend(faults::collect(plan, event, tally));
            let timing = |(bot, &clock): (&String, _)| BotTiming {
                event: event.name.clone(),
                bot: bot.clone(),
                clock,
            };
            report.timing.bots.extend(event.bots.iter().zip(&tally.clocks).map(timing));
        }
        report
    }

    pub fn computed(plan: &Plan, rates: &[Rates], seconds: f64) -> Report {
        let events = plan.events.iter().zip(rates);
        let events = events.map(|(event, rates)| EventReport::computed(event, rates, plan.limits));
        Report { events: events.collect(), ..Report::empty(plan, Some(seconds)) }
    }

    fn empty(plan: &Plan, seconds: Option<f64>) -> Report {
        let timing = Timing { seconds, bots: Vec::new() };
        Report { seed: plan.seed, timing, events: Vec::new(), faults: Vec::new() }
    }

    /// The games of the plan that have not been played.
    pub fn missing_games(&self) -> u64 {
        self.events.iter().filter_map(|event| event.missing_games).fold(0, u64::saturating_add)
    }

    pub fn print(&self, format: Format) -> Result<()> {
        match format {
            Format::Table => output::print(&page::page(self, page::Room::Terminal).terminal()),
            Format::Markdown => output::print(&page::page(self, page::Room::Unlimited).markdown()),
            Format::Json => output::json(self),
            Format::Csv => output::csv(csv::TITLES, csv::rows(self)),
            Format::Html => output::print(&html::render(self)?),
        }
    }

    fn faults_in<'a>(&'a self, event: &'a EventReport) -> impl Iterator<Item = &'a BotFaults> {
        self.faults.iter().filter(|faults| faults.event == event.name)
    }
}
