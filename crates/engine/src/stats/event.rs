//! One event's results, from its tally or from computed rates.

use ishitori_core::{Game, Rules, Seat};
use serde::Serialize;

use super::examples::Examples;
use super::standings::{self, Standing};
use crate::analysis::Method;
use crate::analysis::exact::Rates;
use crate::plan::{Absence, Event, Limits, Openings, Seating};
use crate::stats::Tally;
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
    /// Best first.
    pub standings: Vec<Standing>,
    pub pairings: Vec<Pairing>,
    pub disqualified: Vec<Absence>,
    pub skipped: Vec<Absence>,
    #[serde(skip)]
    pub examples: Examples,
}

/// The games of one seating.
#[derive(Serialize)]
pub struct Pairing {
    pub first: String,
    pub second: String,
    pub method: Method,
    pub games: Option<u64>,
    pub first_wins: Option<u64>,
    pub first_win_rate: Option<f64>,
    /// Among its first 500.
    pub distinct_games: Option<u64>,
    #[serde(skip)]
    pub seating: Seating,
    #[serde(skip)]
    pub weight: Weight,
}

/// Games, and those that the first player won. When rates are computed, these are the
/// games that were planned and the wins to be expected in them.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub games: f64,
    pub first_wins: f64,
}

impl Weight {
    pub fn second_wins(self) -> f64 {
        self.games - self.first_wins
    }
}

impl Pairing {
    /// A seating without a result.
    fn blank(event: &Event, seating: Seating, method: Method) -> Pairing {
        let [first, second] = event.names(seating).map(String::from);
        let (games, first_wins, first_win_rate, distinct_games) = Default::default();
        Pairing {
            first,
            second,
            method,
            games,
            first_wins,
            first_win_rate,
            distinct_games,
            seating,
            weight: Weight::default(),
        }
    }
}

impl EventReport {
    pub(super) fn played(event: &Event, tally: &Tally, limits: Limits) -> EventReport {
        let out: Vec<bool> =
            tally.restarts().into_iter().map(|restarts| limits.disqualify(restarts)).collect();
        let counted = |seating: Seating| !out[seating.first] && !out[seating.second];
        let pairing = |seating| {
            let (games, wins) = tally
                .counts
                .get(&seating)
                .map_or((0, 0), |counts| (counts.games, counts.first_wins));
            Pairing {
                games: Some(games),
                first_wins: Some(wins),
                first_win_rate: standings::rate(wins as f64, games as f64),
                distinct_games: Some(
                    tally.variety.get(&seating).map_or(0, |variety| variety.distinct),
                ),
                weight: Weight { games: games as f64, first_wins: wins as f64 },
                ..Pairing::blank(event, seating, Method::Played)
            }
        };
        let pairings: Vec<Pairing> =
            event.seatings().filter(|&seating| counted(seating)).map(pairing).collect();
        let games: u64 = pairings.iter().filter_map(|pairing| pairing.games).sum();
        let missing = event.rounds().saturating_mul(pairings.len() as u64) - games;
        EventReport {
            complete: missing == 0,
            games: Some(games),
            missing_games: Some(missing),
            examples: Examples::choose(event, tally, counted),
            ..EventReport::new(event, pairings, Some(tally), &out, limits)
        }
    }

    pub(super) fn computed(event: &Event, rates: &Rates, limits: Limits) -> EventReport {
        let games = event.rounds() as f64;
        let pairing = |seating| {
            let &(rate, method) = rates.seatings.get(&seating)?;
            // Sums of fractions can pass 0 or 1 in the last digit.
            let rate = rate.clamp(0.0, 1.0);
            let blank = Pairing::blank(event, seating, method);
            Some(Pairing {
                first_win_rate: Some(rate),
                weight: Weight { games, first_wins: rate * games },
                ..blank
            })
        };
        let pairings = event.seatings().filter_map(pairing).collect();
        EventReport::new(event, pairings, None, &rates.disqualified, limits)
    }

    fn new(
        event: &Event,
        pairings: Vec<Pairing>,
        tally: Option<&Tally>,
        out: &[bool],
        limits: Limits,
    ) -> EventReport {
        let least = if tally.is_some() { Method::Played } else { Method::Exact };
        let most = plural(limits.max_faults.unwrap_or(0), "restart");
        let absence = |bot: &String| Absence {
            bot: bot.clone(),
            reason: format!("it needed more than {most} (max_faults)"),
        };
        EventReport {
            name: event.name.clone(),
            rules: event.rules.clone(),
            openings: event.openings.clone(),
            gauntlet: event.gauntlet.clone(),
            method: pairings.iter().map(|pairing| pairing.method).fold(least, Method::max),
            complete: true,
            games: None,
            missing_games: None,
            best_play: with_game!(&event.rules, |game| game.value(&game.start()))
                .winner(Seat::First),
            standings: standings::rank(event, &pairings, tally, out),
            pairings,
            disqualified: event
                .bots
                .iter()
                .zip(out)
                .filter(|(_, out)| **out)
                .map(|(bot, _)| absence(bot))
                .collect(),
            skipped: event.skipped.clone(),
            examples: Examples::default(),
        }
    }
}
