//! Each bot's faults in an event, with the evidence for the first.

use std::collections::BTreeMap;

use ishitori_core::Seat;
use serde::Serialize;
use strum::VariantArray;

use super::tally::Tally;
use crate::asking::{FaultCounts, FaultKind};
use crate::games::Incident;
use crate::plan::{Event, GameSettings, Plan, Seating};
use crate::rates::Rates;

#[derive(Serialize)]
pub struct BotFaults {
    pub event: String,
    pub bot: String,
    /// By fault kind, the number of games forfeited or, for computed rates, of faulting positions.
    pub counts: BTreeMap<FaultKind, u64>,
    /// The bot's fault in the lowest-numbered game.
    pub first: Option<FirstFault>,
}

#[derive(Serialize)]
pub struct FirstFault {
    opponent: Option<String>,
    #[serde(flatten)]
    pub incident: Incident,
    /// A shell command that reproduces the fault. `None` if no command line can name the bot.
    pub reproduce: Option<String>,
}

/// The faults in an event's games. Disqualified bots are listed too, and so are faults in games
/// against them.
pub fn collect(plan: &Plan, event: &Event, tally: &Tally) -> Vec<BotFaults> {
    let mut all = Vec::new();
    for (bot, counts) in tally.faults_by_bot().into_iter().enumerate() {
        if counts.iter().any(|&count| count > 0) {
            all.push(BotFaults {
                event: event.name.clone(),
                bot: event.bots[bot].clone(),
                counts: FaultKind::VARIANTS.iter().copied().zip(counts).collect(),
                first: first_fault(plan, event, tally, bot),
            });
        }
    }
    all
}

fn first_fault(plan: &Plan, event: &Event, tally: &Tally, bot: usize) -> Option<FirstFault> {
    let lowest = Seating { first: 0, second: 0 };
    let own = tally.incidents.range((bot, lowest)..(bot + 1, lowest));
    let (&(_, seating), incident) = own.min_by_key(|(_, incident)| incident.number)?;
    let opponent = seating.bot(Seat::to_move(incident.ply.into()).other());
    let reproduce = GameSettings::of(event, plan.limits).reproduce(
        plan.bot(&event.bots[bot]),
        &incident.position,
        incident.seed,
        incident.last_move,
    );
    Some(FirstFault {
        opponent: Some(event.bots[opponent].clone()),
        incident: incident.clone(),
        reproduce: Some(reproduce),
    })
}

/// The faults that were found by asking each bot about every position.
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
            first: Some(FirstFault {
                opponent: None,
                incident: incident.clone(),
                reproduce: Some(reproduce),
            }),
        })
    };
    event.bots.iter().zip(&rates.faults).filter_map(describe).collect()
}
