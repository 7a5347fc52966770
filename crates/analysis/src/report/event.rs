//! One event's results, from its tally or from computed rates.

use ishitori_core::{Game, Seat};
use serde::Serialize;
use serde_json::{Map, Value};

use super::cross_table::{COMPUTED_GAMES, Cell, CrossTable};
use super::examples::{self, Examples};
use super::gaps;
use super::ranking::Ranking;
use super::resampled::Resampled;
use super::standings::{self, Standing};
use super::tally::Tally;
use super::uncertainty::Uncertainty;
use crate::plan::{Absence, Event, Openings, Plan};
use crate::policy::Method;
use crate::rates::Rates;
use crate::text::plural;
use crate::variants::{Rules, with_game};

#[derive(Serialize)]
pub struct EventReport {
    pub name: String,
    pub rules: Rules,
    pub openings: Openings,
    pub gauntlet: Option<String>,
    pub method: Method,
    pub complete: bool,
    pub games: Option<u64>,
    pub missing_games: Option<u64>,
    /// The seat that wins the start with best play.
    pub best_play: Seat,
    /// The bots that are statistically indistinguishable from the best.
    pub leaders: Vec<String>,
    /// The standings, best first.
    pub standings: Vec<Standing>,
    pub pairings: CrossTable,
    pub sweeps: Vec<SweepReport>,
    pub disqualified: Vec<Absence>,
    pub skipped: Vec<Absence>,
    /// Each bot's examples, if games were kept.
    #[serde(skip)]
    pub examples: Vec<Examples>,
    /// Whether a game was too long to be kept for the examples.
    #[serde(skip)]
    pub has_longer_games: bool,
    #[serde(skip)]
    pub(super) uncertainty: Uncertainty,
}

#[derive(Serialize)]
pub struct SweepReport {
    pub name: String,
    pub keys: Vec<String>,
    /// A bot for each setting, in the order of their values.
    pub settings: Vec<SweptBot>,
}

#[derive(Serialize)]
pub struct SweptBot {
    pub bot: String,
    pub values: Map<String, Value>,
}

impl EventReport {
    pub(super) fn played(plan: &Plan, event: &Event, tally: &Tally) -> EventReport {
        let table = CrossTable::new(event, disqualified_bots(plan, tally), |seating| {
            let counts = tally.counts[seating];
            Cell {
                games: counts.games as f64,
                first_wins: counts.first_wins as f64,
                distinct: counts.distinct,
                method: Method::Played,
            }
        });
        let games: u64 = table.seatings().map(|seating| tally.counts[seating].games).sum();
        let missing = event.rounds().saturating_mul(table.seatings().count() as u64) - games;
        let kept = tally.kept.as_ref();
        let standings = standings::add_up(&table, Some(tally));
        let uncertainty = Uncertainty::of_games(&table, &standings);
        EventReport {
            complete: missing == 0,
            games: Some(games),
            missing_games: Some(missing),
            examples: kept
                .map(|kept| examples::choose(event, kept, |seating| table.counts(seating)))
                .unwrap_or_default(),
            has_longer_games: kept.is_some_and(|kept| kept.has_longer),
            ..EventReport::new(plan, standings, table, uncertainty)
        }
    }

    pub(super) fn computed(plan: &Plan, event: &Event, rates: &Rates) -> EventReport {
        let table = CrossTable::new(event, rates.disqualified.clone(), |seating| {
            // Floating-point error can push a rate slightly outside 0..=1.
            let first_wins = rates.first_wins[seating].clamp(0.0, 1.0) * COMPUTED_GAMES;
            let method = rates.methods[seating.first].max(rates.methods[seating.second]);
            Cell { games: COMPUTED_GAMES, first_wins, distinct: 0, method }
        });
        let method =
            table.pairs().map(|pair| table.cells[pair].method).fold(Method::Exact, Method::max);
        let mut standings = standings::add_up(&table, None);
        let resampled = Resampled::new(&table, rates);
        if method == Method::Sampled {
            resampled.widen(&mut standings);
        }
        let uncertainty = Uncertainty::Computed(resampled);
        EventReport { method, ..EventReport::new(plan, standings, table, uncertainty) }
    }

    fn new(
        plan: &Plan,
        mut standings: Vec<Standing>,
        table: CrossTable,
        uncertainty: Uncertainty,
    ) -> EventReport {
        let event = &table.event;
        let ranking = Ranking::new(&table);
        ranking.rank(&mut standings, &plan.scoring.house_bots);
        gaps::correct_for_selection_bias(&mut standings);
        EventReport {
            name: event.name.clone(),
            rules: event.rules.clone(),
            openings: event.openings.clone(),
            gauntlet: event.gauntlet.clone(),
            method: Method::Played,
            complete: true,
            games: None,
            missing_games: None,
            best_play: with_game!(&event.rules, |game| game.value(&game.start()))
                .winner(Seat::First),
            leaders: ranking.leaders(&standings, &uncertainty),
            standings,
            sweeps: sweeps(plan, event),
            disqualified: disqualifications(plan, &table),
            skipped: event.skipped.clone(),
            examples: Vec::new(),
            has_longer_games: false,
            uncertainty,
            pairings: table,
        }
    }

    pub fn standing(&self, bot: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.bot == bot)
    }
}

/// For each bot, whether it needed more restarts than the limits allow.
fn disqualified_bots(plan: &Plan, tally: &Tally) -> Vec<bool> {
    tally.restarts().into_iter().map(|restarts| plan.limits.disqualify(restarts)).collect()
}

fn disqualifications(plan: &Plan, table: &CrossTable) -> Vec<Absence> {
    let most = plural(plan.limits.max_faults.unwrap_or(0), "restart");
    let reason = format!("it needed more than {most} (max_faults)");
    let bots = table.event.bots.iter().zip(&table.disqualified);
    bots.filter(|(_, is_disqualified)| **is_disqualified)
        .map(|(bot, _)| Absence { bot: bot.clone(), reason: reason.clone() })
        .collect()
}

/// The event's parameter sweeps. The bots of one sweep are adjacent in the plan.
fn sweeps(plan: &Plan, event: &Event) -> Vec<SweepReport> {
    let mut reports: Vec<SweepReport> = Vec::new();
    for bot in plan.bots.iter().filter(|bot| event.index_of(&bot.name).is_some()) {
        let Some(sweep) = &bot.sweep else { continue };
        let values = bot.options.clone().into_iter().filter(|(key, _)| sweep.keys.contains(key));
        let setting = SweptBot { bot: bot.name.clone(), values: values.collect() };
        match reports.last_mut() {
            Some(report) if report.name == sweep.of => report.settings.push(setting),
            _ => reports.push(SweepReport {
                name: sweep.of.clone(),
                keys: sweep.keys.clone(),
                settings: vec![setting],
            }),
        }
    }
    reports
}
