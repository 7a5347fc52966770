//! Each bot's faults in an event, with the evidence for the first.

use std::collections::BTreeMap;

use ishitori_core::Seat;
use serde::Serialize;
use strum::VariantArray;

use super::tally::Tally;
use crate::asking::{FaultCounts, FaultKind};
use crate::games::Incident;
use crate::plan::{Event, GameSettings, Plan};
use crate::rates::Rates;

#[derive(Serialize)]
pub struct BotFaults {
    pub event: String,
    pub bot: String,
    /// Of games or, where rates are computed, of positions.
    pub counts: BTreeMap<FaultKind, u64>,
    /// In the game with the lowest number.
    pub first: Option<FirstFault>,
}

#[derive(Serialize)]
pub struct FirstFault {
    opponent: Option<String>,
    #[serde(flatten)]
    pub incident: Incident,
    pub reproduce: String,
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
    let faulty = tally
        .faults_by_bot()
        .into_iter()
        .enumerate()
        .filter(|(_, counts)| counts.iter().any(|&n| n > 0));
    let describe = |(bot, counts): (usize, [u64; FaultKind::COUNT])| BotFaults {
        event: event.name.clone(),
        bot: event.bots[bot].clone(),
        counts: FaultKind::VARIANTS.iter().copied().zip(counts).collect(),
        first: firsts.get(&bot).map(|&(seating, incident)| FirstFault {
            opponent: Some(
                event.bots[seating.bot(Seat::to_move(incident.ply.into()).other())].clone(),
            ),
            incident: incident.clone(),
            reproduce: GameSettings::of(event, plan.limits).reproduce(
                plan.bot(&event.bots[bot]),
                &incident.position,
                incident.seed,
                incident.last_move,
            ),
        }),
    };
    faulty.map(describe).collect()
}

/// Those that asking about every position has found.
pub fn computed(plan: &Plan, event: &Event, rates: &Rates) -> Vec<BotFaults> {
    let describe = |(bot, found): (&String, &Option<(FaultCounts, Incident)>)| {
        let (counts, incident) = found.as_ref()?;
        let reproduce = GameSettings::of(event, plan.limits).reproduce(
            plan.bot(bot),
            &incident.position,
            incident.seed,
            None,
        );
        Some(BotFaults {
            event: event.name.clone(),
            bot: bot.clone(),
            counts: FaultKind::VARIANTS.iter().copied().zip(*counts).collect(),
            first: Some(FirstFault { opponent: None, incident: incident.clone(), reproduce }),
        })
    };
    event.bots.iter().zip(&rates.faults).filter_map(describe).collect()
}
