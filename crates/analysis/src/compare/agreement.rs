//! How often a bot makes a move that another bot makes.

use ishitori_core::Takes;
use serde::{Deserialize, Serialize};

use crate::policy::{Choice, PlayedRange, Policy};
use crate::positions::Cases;
use crate::stats::{Estimate, MeanOfShares};
use crate::variants::{PositionData, Variant};

/// The fields are its JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct Agreement {
    /// The probability that the bot makes one of the other bot's moves, averaged over the
    /// positions.
    #[serde(flatten)]
    pub share: Estimate,
    /// The positions that count: all at which the other bot makes a legal move.
    pub positions: u64,
    /// The number of those positions at which the bot makes a legal move that the other never
    /// makes.
    pub difference_count: u64,
    /// The differences that are nearest the end of the game.
    pub differences: Vec<Difference>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Difference {
    pub position: PositionData,
    /// All the bot's legal moves there.
    pub played: Vec<PlayedRange>,
    /// The other bot's moves.
    pub expected: Vec<PlayedRange>,
}

impl Agreement {
    pub(super) fn new<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &Policy,
        other: &Policy,
        most_listed: usize,
    ) -> Agreement {
        let game = cases.game();
        let (mut own_moves, mut other_moves) = (bot.chooser(game), other.chooser(game));
        let ranges =
            |choice: &Choice| Vec::from_iter(choice.ranges.iter().map(|range| range.takes));
        let listed = |all: Vec<Takes>| all.into_iter().map(PlayedRange::from).collect();
        let mut shares = MeanOfShares::default();
        let mut difference_count = 0;
        let mut differences = Vec::new();
        let mut position = game.start();
        for rank in cases.all() {
            cases.load(rank, &mut position);
            let expected = ranges(other_moves.at(rank, &position));
            if expected.is_empty() {
                continue;
            }
            let choice = own_moves.at(rank, &position);
            if !choice.is_known() {
                shares.add(0.0, None);
                continue;
            }
            shares.add(choice.probability_of(&expected), bot.sample_size(rank));
            if choice.weight_of(&expected) + choice.forfeit_weight() < choice.total {
                difference_count += 1;
                differences.extend((differences.len() < most_listed).then(|| Difference {
                    position: PositionData::of(&position),
                    played: listed(ranges(choice)),
                    expected: listed(expected),
                }));
            }
        }
        let share = shares.estimate().unwrap_or(Estimate::exact(0.0));
        Agreement { share, positions: shares.count() as u64, difference_count, differences }
    }
}
