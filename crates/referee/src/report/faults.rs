//! Each bot's faults in an event, with the evidence for the first.

use std::collections::BTreeMap;

use ishitori_core::Seat;
use serde::Serialize;

use crate::bots::{FaultKind, Terms};
use crate::plan::{Event, Plan};
use crate::score::Incident;
use crate::tally::Tally;
use crate::text::{count, list, plural};

#[derive(Serialize)]
pub struct BotFaults {
    pub event: String,
    pub bot: String,
    counts: BTreeMap<FaultKind, u64>,
    /// In the game with the lowest number.
    first: Option<First>,
}

#[derive(Serialize)]
struct First {
    opponent: String,
    #[serde(flatten)]
    incident: Incident,
    reproduce: String,
}

/// Disqualified bots are listed too, and so are faults in games against them.
pub fn collect(plan: &Plan, event: &Event, tally: &Tally) -> Vec<BotFaults> {
    let mut firsts: BTreeMap<usize, (_, &Incident)> = BTreeMap::new();
    for (&(bot, seating), incident) in &tally.incidents {
        let first = firsts.entry(bot).or_insert((seating, incident));
        if incident.number < first.1.number {
            *first = (seating, incident);
        }
    }
    let faulty =
        tally.faults().into_iter().enumerate().filter(|(_, counts)| counts.iter().any(|&n| n > 0));
    let describe = |(bot, counts): (usize, [u64; 5])| BotFaults {
        event: event.name.clone(),
        bot: event.bots[bot].clone(),
        counts: FaultKind::ALL.into_iter().zip(counts).collect(),
        first: firsts.get(&bot).map(|&(seating, incident)| First {
            opponent: event.bots[seating.bot(Seat::to_move(incident.ply.into()).other())].clone(),
            incident: incident.clone(),
            reproduce: Terms::of(event, plan.limits).reproduce(
                plan.bot(&event.bots[bot]),
                &incident.position,
                incident.seed,
            ),
        }),
    };
    faulty.map(describe).collect()
}

impl BotFaults {
    pub fn sentence(&self) -> String {
        let kinds = self
            .counts
            .iter()
            .filter(|(_, n)| **n > 0)
            .map(|(kind, &n)| format!("{} {}", count(n), kind.name()));
        let total = plural(self.counts.values().sum(), "game");
        let mut sentence = format!("{} forfeited {total} ({}).", self.bot, list(kinds, "and"));
        if let Some(First { incident: Incident { position, seed, fault, .. }, .. }) = &self.first {
            sentence += &format!(" First at {position}, with seed {seed}, {}:", fault.detail);
        }
        sentence
    }

    /// Lines to stand under the sentence.
    pub fn evidence(&self) -> Option<String> {
        let First { incident, reproduce, .. } = self.first.as_ref()?;
        Some(format!("{}reproduce: {reproduce}", incident.fault.evidence("")))
    }
}
