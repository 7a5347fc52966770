//! A bot's forfeits, as tournaments and duels report them.

use ishitori_analysis::games::Incident;
use ishitori_analysis::report::faults::BotFaults;
use ishitori_analysis::text::{count, list, plural};

use super::words::{FAULT, SEED};
use crate::document::{Block, Body, Evidence};

/// What a bot's forfeits are counted in.
#[derive(Clone, Copy)]
pub enum Unit {
    Games,
    Positions,
}

/// How often a bot forfeited. `in_the_table` is how many of
/// its forfeits the standings count.
pub fn totals(faults: &BotFaults, unit: Unit, in_the_table: Option<u64>) -> String {
    let kinds = faults.counts.iter().filter(|(_, times)| **times > 0);
    let kinds = list(kinds.map(|(kind, &times)| format!("{} {kind}", count(times))), "and");
    let total: u64 = faults.counts.values().sum();
    let mut sentence = match unit {
        Unit::Games => format!("{} forfeited {} ({kinds}).", faults.bot, plural(total, "game")),
        Unit::Positions => {
            format!("{} forfeits at {} ({kinds}).", faults.bot, plural(total, "position"))
        }
    };
    if let Some(counted) = in_the_table.filter(|&counted| counted < total) {
        sentence += &format!(
            " The table counts {} of them; the others were against bots that are disqualified.",
            count(counted)
        );
    }
    sentence
}

/// Lays out a bot's [`totals`], and then where its first fault was, with the evidence.
pub fn with_evidence(body: &mut Body, faults: &BotFaults, totals: String) {
    let mut sentence = totals;
    let mut evidence = Evidence::default();
    if let Some(first) = &faults.first {
        let Incident { position, seed, fault, .. } = &first.incident;
        sentence += &format!(" First at {position}, with seed {seed}, {}:", fault.detail);
        evidence = Evidence { fault: Some(fault.clone()), reproduce: first.reproduce.clone() };
    }
    body.paragraph(sentence);
    body.add(Block::Evidence(evidence));
}

/// Defines the terms that the paragraphs on forfeits use.
pub fn terms(body: &mut Body) {
    body.definitions([FAULT, SEED]);
}
