//! Chooses the positions and seeds that a check tests.

use std::collections::HashSet;

use anyhow::Result;
use ishitori_analysis::asking::Question;
use ishitori_analysis::course::SharedEntry;
use ishitori_analysis::plan::{GameSettings, seeds};
use ishitori_analysis::variants::{PositionData, Variant};
use ishitori_bot::Rng;
use ishitori_core::Move;

/// In a game with more positions than this, at most this many are sampled at random.
const MOST_POSITIONS: usize = 500;
const SEEDS: u64 = 4;

pub struct Case<P> {
    pub position: P,
    pub seed: u64,
    pub last_move: Option<Move>,
}

impl<P> Case<P> {
    pub fn question(&self) -> Question<'_, P> {
        Question { position: &self.position, seed: self.seed, last_move: self.last_move }
    }
}

/// Every position with one seed, then every position with another, and so on.
pub fn choose<G: Variant>(game: &G, settings: &CheckSettings) -> Result<Vec<Case<G::Position>>> {
    let seed = settings.seed;
    let positions = match &settings.position {
        Some(only) => vec![game.position(&only.numbers())?],
        None => all_positions(game).unwrap_or_else(|| sampled_positions(game)),
    };
    let count = positions.len() * if seed.is_some() { 1 } else { SEEDS as usize };
    let question = |(position, index)| {
        let seed = seed.unwrap_or(seeds::for_move(0, index));
        let last_move = if settings.position.is_some() {
            settings.last_move
        } else {
            game.draw_last_move(&position, seed)
        };
        Case { position, seed, last_move }
    };
    Ok(positions.into_iter().cycle().zip(0..).take(count).map(question).collect())
}

/// All positions, or `None` if there are too many. They alternate between the two ends of the game,
/// so that even a slow bot is asked about both the opening and the last moves.
fn all_positions<G: Variant>(game: &G) -> Option<Vec<G::Position>> {
    let space = game.space().ok().filter(|space| space.count() <= MOST_POSITIONS)?;
    let position = |index: usize| {
        let mut position = game.start();
        let rank = if index % 2 == 1 { index / 2 } else { space.count() - 1 - index / 2 };
        space.load(rank, &mut position);
        position
    };
    Some((0..space.count()).map(position).collect())
}

/// The start position and a random sample, two thirds of it biased towards an end of the game.
fn sampled_positions<G: Variant>(game: &G) -> Vec<G::Position> {
    let mut rng = Rng::new(0);
    let mut positions = vec![game.start(); MOST_POSITIONS];
    for (index, position) in positions.iter_mut().enumerate().skip(1) {
        game.draw_position(position, |bound| match (index % 3, rng.below(8)) {
            // Mix in uniform draws, or biased sampling might never find a valid position.
            (0, _) | (_, 0) => rng.below(bound),
            (1, _) => rng.below(bound.min(3)),
            _ => bound - 1 - rng.below(bound.min(3)),
        });
    }
    let mut seen = HashSet::new();
    positions.retain(|position| seen.insert(position.clone()));
    positions
}

pub struct CheckSettings {
    pub games: Vec<GameSettings>,
    /// For each game, the assignment's settings for how a bot is entered.
    pub entries: Vec<SharedEntry>,
    /// If set, only this position is tested. It is unfinished in every game.
    pub position: Option<PositionData>,
    /// If set, only this seed is sent.
    pub seed: Option<u64>,
    /// The last move that goes with `position`, for a bot that wants one.
    pub last_move: Option<Move>,
}
