//! One event's results, from its tally or from computed rates.

use ishitori_core::{Game, Rules, Seat};
use serde::Serialize;
use serde_json::{Map, Value};

use super::cross::{COMPUTED_GAMES, Cell, CrossTable};
use super::examples::{self, Examples};
use super::gaps;
use super::ranking::Ranking;
use super::resampled::Resampled;
use super::standings::{self, Standing};
use super::tally::Tally;
use crate::plan::{Absence, Bot, Event, Openings, Plan, Sweep};
use crate::policy::Method;
use crate::rates::Rates;
use crate::text::moves::by_name;
use crate::text::plural;
use crate::variants::{self, with_game};

#[derive(Serialize)]
pub struct EventReport {
    pub name: String,
    #[serde(with = "variants::rules")]
    pub rules: Rules,
    pub openings: Openings,
    pub gauntlet: Option<String>,
    pub method: Method,
    pub complete: bool,
    pub games: Option<u64>,
    pub missing_games: Option<u64>,
    /// The seat that wins the start with best play.
    #[serde(serialize_with = "by_name")]
    pub best_play: Seat,
    /// The bots that the evidence cannot tell from the best.
    pub leaders: Vec<String>,
    /// Best first.
    pub standings: Vec<Standing>,
    pub pairings: CrossTable,
    pub sweeps: Vec<SweepReport>,
    pub disqualified: Vec<Absence>,
    pub skipped: Vec<Absence>,
    /// By bot, if games were kept.
    #[serde(skip)]
    pub examples: Vec<Examples>,
    /// Whether a game was too long to be among them.
    #[serde(skip)]
    pub has_longer_games: bool,
}

#[derive(Serialize)]
pub struct SweepReport {
    pub name: String,
    pub keys: Vec<String>,
    /// In the order of their values.
    pub settings: Vec<SweptBot>,
}

#[derive(Serialize)]
pub struct SweptBot {
    pub bot: String,
    pub values: Map<String, Value>,
}

impl EventReport {
    pub(super) fn played(plan: &Plan, event: &Event, tally: &Tally) -> EventReport {
        // A fault among recorded answers costs no restart.
        let is_out = |(bot, restarts): (&String, u64)| {
            plan.limits.disqualify(restarts) && plan.bot(bot).recorded.is_none()
        };
        let out = event.bots.iter().zip(tally.restarts()).map(is_out).collect();
        let table = CrossTable::new(event, out, |seating| {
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
        let (kept, mut standings) = (tally.kept.as_ref(), standings::add_up(&table, Some(tally)));
        for standing in
            standings.iter_mut().filter(|standing| plan.bot(&standing.bot).recorded.is_some())
        {
            standing.seconds_per_move = None;
        }
        EventReport {
            complete: missing == 0,
            games: Some(games),
            missing_games: Some(missing),
            examples: kept
                .map(|kept| examples::choose(event, kept, |seating| table.counts(seating)))
                .unwrap_or_default(),
            has_longer_games: kept.is_some_and(|kept| kept.has_longer),
            ..EventReport::new(plan, standings, table, None)
        }
    }

    pub(super) fn computed(plan: &Plan, event: &Event, rates: &Rates) -> EventReport {
        let table = CrossTable::new(event, rates.disqualified.clone(), |seating| {
            // Sums of fractions can pass 0 or 1 in the last digit.
            let first_wins = rates.first_wins[seating].clamp(0.0, 1.0) * COMPUTED_GAMES;
            let method = rates.methods[seating.first].max(rates.methods[seating.second]);
            Cell { games: COMPUTED_GAMES, first_wins, distinct: 0, method }
        });
        let method =
            table.pairs().map(|pair| table.cells[pair].method).fold(Method::Exact, Method::max);
        let (mut standings, resampled) =
            (standings::add_up(&table, None), Resampled::new(&table, rates));
        if method == Method::Sampled {
            resampled.widen(&mut standings);
        }
        EventReport { method, ..EventReport::new(plan, standings, table, Some(&resampled)) }
    }

    fn new(
        plan: &Plan,
        mut standings: Vec<Standing>,
        table: CrossTable,
        resampled: Option<&Resampled>,
    ) -> EventReport {
        let (event, ranking) = (&table.event, Ranking::new(&table));
        ranking.rank(&mut standings);
        gaps::allow_for_the_choice_of_best(&mut standings);
        let most = plural(plan.limits.max_faults.unwrap_or(0), "restart");
        let absence = |bot: &String| Absence {
            bot: bot.clone(),
            reason: format!("it needed more than {most} (max_faults)"),
        };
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
            leaders: ranking.leaders(&standings, resampled),
            standings,
            sweeps: sweeps(plan, event),
            disqualified: event
                .bots
                .iter()
                .zip(&table.out)
                .filter(|(_, out)| **out)
                .map(|(bot, _)| absence(bot))
                .collect(),
            skipped: event.skipped.clone(),
            examples: Vec::new(),
            has_longer_games: false,
            pairings: table,
        }
    }

    pub fn standing(&self, bot: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.bot == bot)
    }
}

fn sweeps(plan: &Plan, event: &Event) -> Vec<SweepReport> {
    let swept = plan.bots.iter().filter(|bot| event.index_of(&bot.name).is_some());
    let swept: Vec<(&Bot, _)> = swept.filter_map(|bot| Some((bot, bot.sweep.as_ref()?))).collect();
    let report = |same: &[(&Bot, &Sweep)]| {
        let sweep = same[0].1;
        let setting = |(bot, _): &(&Bot, _)| {
            let values =
                bot.options.clone().into_iter().filter(|(key, _)| sweep.keys.contains(key));
            SweptBot { bot: bot.name.clone(), values: values.collect() }
        };
        SweepReport {
            name: sweep.of.clone(),
            keys: sweep.keys.clone(),
            settings: same.iter().map(setting).collect(),
        }
    };
    swept.chunk_by(|a, b| a.1.of == b.1.of).map(report).collect()
}
