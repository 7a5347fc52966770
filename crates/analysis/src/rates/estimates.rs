//! A bot's win rates with their intervals: computed from its answers, or else from real games.

use ishitori_core::{Seat, Value};
use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use super::probabilities::{BySeat, WinProbabilities};
use super::reach::{Start, follow_games};
use crate::plan::OpeningBook;
use crate::policy::{Method, NamedPolicy, Policy};
use crate::positions::{Side, StateSpace};
use crate::progress::Progress;
use crate::stats::{Estimate, Interval};
use crate::variants::Variant;

/// A bot's win rates from the start against one opponent. The fields are its JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct Against {
    pub bot: String,
    pub method: Method,
    #[serde(flatten)]
    pub probability: BySeat,
    pub first_interval: Option<Interval>,
    pub second_interval: Option<Interval>,
}

impl Against {
    fn new(opponent: &NamedPolicy, method: Method, [first, second]: [Estimate; 2]) -> Against {
        Against {
            bot: opponent.name.clone(),
            method,
            probability: BySeat { first: first.value, second: second.value },
            first_interval: first.interval,
            second_interval: second.interval,
        }
    }

    /// The rates when the bot moves first, and when it moves second.
    pub fn by_seat(&self) -> [Estimate; 2] {
        [
            Estimate { value: self.probability.first, interval: self.first_interval },
            Estimate { value: self.probability.second, interval: self.second_interval },
        ]
    }

    /// The rates in the real games against the opponent with this index, if both seats have any.
    pub(crate) fn played(bot: &Policy, index: usize, opponent: &NamedPolicy) -> Option<Against> {
        let [first, second] = bot.played()?.against.get(index)?.each_ref().map(|games| {
            games.as_ref().map_or(Some(Estimate::exact(0.0)), |games| games.estimate())
        });
        Some(Against::new(opponent, Method::Played, [first?, second?]))
    }

    /// The rates computed from `probabilities`, the bot's win probabilities against the opponent.
    pub(crate) fn computed<G: Variant>(
        states: &StateSpace<G>,
        bot: &Policy,
        opponent: &NamedPolicy,
        probabilities: &WinProbabilities,
    ) -> Against {
        let slot = states.slot(&states.game.start());
        let rates = [Side::Bot, Side::Opponent].map(|to_move| {
            estimate(states, bot, &opponent.policy, probabilities, &[Start { slot, to_move }])
        });
        Against::new(opponent, bot.method().max(opponent.policy.method()), rates)
    }
}

/// The bot's probability of beating `perfect` in the seat that wins with best play, averaged over
/// the openings. `probabilities` holds the win probabilities against `perfect`.
pub(crate) fn games_won<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    openings: &OpeningBook<G>,
    probabilities: &WinProbabilities,
) -> Estimate {
    let start = |position: &G::Position| {
        let is_won = states.game.value(position).winner(Seat::First) == Seat::First;
        Start {
            slot: states.slot(position),
            to_move: if is_won { Side::Bot } else { Side::Opponent },
        }
    };
    let mut starts = Vec::new();
    match openings {
        OpeningBook::List(list) => starts.extend(list.iter().map(start)),
        _ => states
            .visit(0..states.space.count(), &Progress::hidden(), |_, at| starts.push(start(at))),
    }
    let computed =
        || estimate(states, bot, &Policy::Builtin(Builtin::Perfect), probabilities, &starts);
    let Some(played) = bot.played() else { return computed() };
    // If the budget left no time for even one game, nothing confirms the computed value.
    let unconfirmed =
        || Estimate { interval: Some(Interval { low: 0.0, high: 1.0 }), ..computed() };
    played.score_games.estimate().unwrap_or_else(unconfirmed)
}

/// The win rates from the start against an opponent who knows the bot's answers. The worst case
/// cannot exceed any rate in `against`, which gives a sampled estimate its upper bound.
pub(crate) fn worst_case<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    probabilities: &WinProbabilities,
    against: &[Against],
) -> [Estimate; 2] {
    let BySeat { first, second } =
        probabilities.average([states.slot(&states.game.start())].into_iter());
    let sizes = (0..states.space.count()).filter_map(|rank| bot.sample_size(rank));
    let Some(fewest) = bot.is_random().then(|| sizes.min()).flatten() else {
        return [first, second].map(Estimate::exact);
    };
    [(0, first), (1, second)].map(|(seat, computed)| {
        let others = against.iter().map(|against| against.by_seat()[seat]);
        let value = others.clone().map(|other| other.value).fold(computed, f64::min);
        let low = Estimate::from_trials(value, fewest.into()).range().low;
        let high = others.map(|other| other.range().high).fold(1.0, f64::min);
        Estimate { value, interval: (high > 0.0).then_some(Interval { low, high }) }
    })
}

/// 1 minus the sum of the two seats' worst-case win rates: 0 for a bot that nobody can beat from a
/// won start.
pub fn exploitability([first, second]: [Estimate; 2]) -> Estimate {
    let rest = |mean: f64| (1.0 - 2.0 * mean).max(0.0);
    let Estimate { value, interval } = first.mean(second);
    let interval = interval.map(|it| Interval { low: rest(it.high), high: rest(it.low) });
    Estimate { value: rest(value), interval }
}

/// The bot's mean win probability over `starts`, with an interval for the sampling error.
///
/// A position that games reach with probability r, and that has k samples, adds r² v / k to the
/// variance, where v is the variance of the result after one sample. The sum of all r v is the
/// variance of one game. So the mean is at least as precise as one from min(k / r) real games.
#[inline(never)]
fn estimate<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    opponent: &Policy,
    probabilities: &WinProbabilities,
    starts: &[Start],
) -> Estimate {
    let sum: f64 = starts.iter().map(|start| probabilities.at(start.to_move, start.slot)).sum();
    // Rounding errors can push the value slightly above 1.
    let value = (sum / starts.len() as f64).min(1.0);
    let mut games = f64::INFINITY;
    if bot.is_random() || opponent.is_random() {
        let is_perfect = matches!(opponent, Policy::Builtin(Builtin::Perfect));
        follow_games(
            states,
            bot,
            opponent,
            starts,
            &Progress::hidden(),
            |rank, position, reach| {
                let is_decided = is_perfect && states.game.value(position) == Value::Loss;
                for (policy, reach) in [(bot, reach.bot), (opponent, reach.opponent)] {
                    if let Some(size) =
                        policy.sample_size(rank).filter(|_| reach > 0.0 && !is_decided)
                    {
                        games = games.min(f64::from(size) / reach);
                    }
                }
            },
        );
    }
    Estimate::from_trials(value, games)
}
