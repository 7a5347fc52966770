//! The parts of a tournament's report, in their order.

use ishitori_analysis::report::{EventReport, Report};

use super::{bot_view, head_to_head, overall, sentences, sheet, standings, sweep};
use crate::document::{Block, Body, Document, EventOutcome, Group, Level, Tone};
use crate::results::{entered, faults};

pub fn document(report: &Report) -> Document<'_> {
    let document = Document::new(move |body| {
        body.web_title("Ishitori tournament");
        body.names(names(report));
        body.add(Block::BotSearch);
        if let Some(table) = &report.overall {
            body.group(Group::Section { id: None }, |body| overall::lay_out(body, report, table));
        }
        overview(body, report);
        for (number, event) in (1..).zip(&report.events) {
            let section = Group::Section { id: Some(event_id(number)) };
            body.group(section, |body| match report.overall {
                Some(_) if body.is_brief() => event_warnings(body, report, event),
                _ => one_event(body, report, event, number),
            });
        }
        if body.is_web_page() {
            failures(body, report);
        }
        entered::calls(body, &report.calls);
        body.add(Block::Footer(sentences::footer(report, body.is_brief())));
    });
    document.with_sheet(move |_| sheet::sheet(report))
}

fn event_id(number: usize) -> String {
    format!("event-{number}")
}

/// The names of all events and bots.
fn names(report: &Report) -> Vec<&String> {
    let mut names = Vec::from_iter(report.failures.keys());
    for event in &report.events {
        names.push(&event.name);
        names.extend(&event.pairings.event.bots);
        names.extend(event.skipped.iter().map(|absence| &absence.bot));
    }
    names
}

/// Every event's winner. A lone event needs no overview, since it opens with its own.
fn overview(body: &mut Body, report: &Report) {
    // A brief report has this list or the events' own tables, but not both.
    if report.events.len() < 2 || (body.is_brief() && report.overall.is_none()) {
        return;
    }
    let outcome = |(number, event): (usize, &EventReport)| EventOutcome {
        event: event.name.clone(),
        target: event_id(number),
        text: sentences::outcome(event),
    };
    if !body.is_web_page() || report.overall.is_some() {
        body.heading("Results");
    }
    body.add(Block::Overview((1..).zip(&report.events).map(outcome).collect()));
}

/// An event, whose `number` counts from 1.
fn one_event(body: &mut Body, report: &Report, event: &EventReport, number: usize) {
    let has_results = !event.pairings.is_empty();
    let prefix = if body.is_web_page() { "" } else { "Event " };
    body.add(Block::Heading(Level::Major, format!("{prefix}{}", event.name)));
    body.aside(sentences::setting(event));
    body.outcome(sentences::outcome(event));
    if has_results {
        tables(body, event, number);
    }
    let explanations = if body.is_brief() { Vec::new() } else { sentences::explanations(event) };
    let notes = [explanations, sentences::warnings(event), sentences::skipped(event)].concat();
    body.add(Block::Points(Tone::Quiet, notes));
    forfeits(body, report, event);
    if body.is_web_page() {
        bot_view::each_bot(body, report, event, number);
    }
}

/// An event's warnings and forfeits, which a contest's brief report still shows. Skipped bots
/// appear in the overall table instead.
fn event_warnings(body: &mut Body, report: &Report, event: &EventReport) {
    let warnings = sentences::warnings(event);
    if !warnings.is_empty() || report.faults_in(event).next().is_some() {
        body.heading(format!("Event {}", event.name));
        body.add(Block::Points(Tone::Quiet, warnings));
        forfeits(body, report, event);
    }
}

fn tables(body: &mut Body, event: &EventReport, number: usize) {
    if event.gauntlet.is_none() {
        let mut block = standings::with_bars(event, |bot| bot_view::id(number, bot));
        block.detail.take_if(|_| body.is_brief());
        body.add(Block::Standings(block));
    }
    for swept in &event.sweeps {
        sweep::lay_out(body, event, swept);
    }
    if !body.is_brief() || event.sweeps.is_empty() {
        head_to_head::runner_tables(body, event);
    }
    if body.is_brief() {
        return;
    }
    // A web page shows cross tables as heat maps, which are quick to read, so they come first
    // there.
    if body.is_web_page() {
        head_to_head::cross_tables(body, event);
        body.table(standings::seat_and_blunder_table(event));
    } else {
        body.table(standings::seat_and_blunder_table(event));
        head_to_head::cross_tables(body, event);
    }
}

fn forfeits(body: &mut Body, report: &Report, event: &EventReport) {
    if body.is_web_page() && report.faults_in(event).next().is_some() {
        body.heading("Faults");
    }
    for found in report.faults_in(event) {
        faults::with_evidence(body, found, sentences::forfeits(event, found));
    }
    if report.faults_in(event).next().is_some() {
        faults::terms(body);
    }
}

fn failures(body: &mut Body, report: &Report) {
    if report.failures.is_empty() {
        return;
    }
    body.group(Group::Section { id: None }, |body| {
        body.add(Block::Heading(Level::Major, "Bots that cannot start".into()));
        for (bot, fault) in &report.failures {
            let view = Group::Bot {
                id: bot_view::id(0, bot),
                name: bot.clone(),
                summary: "cannot start".into(),
                is_open: true,
            };
            body.group(view, |body| body.add(Block::Fault(fault.clone())));
        }
    });
}
