//! Where each round's games begin.

use anyhow::{Result, ensure};
use ishitori_core::Space;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::event::{Event, Openings};
use super::seeds;
use crate::variants::{PositionData, Variant};

/// An event's openings, ready to be set up.
pub enum OpeningBook<G: Variant> {
    List(Vec<G::Position>),
    All(Box<dyn Space<G::Position>>),
    Random { game: G, seed: u64 },
}

impl<G: Variant> OpeningBook<G> {
    pub fn new(game: &G, event: &Event, seed: u64) -> Result<OpeningBook<G>> {
        Ok(match &event.openings {
            Openings::Start => OpeningBook::List(vec![game.start()]),
            Openings::All => OpeningBook::All(game.space()?),
            Openings::Random => {
                OpeningBook::Random { game: game.clone(), seed: seeds::openings(seed, event) }
            }
            Openings::List(list) => {
                let positions = list.iter().map(|data| game.position(&data.numbers()));
                OpeningBook::List(positions.collect::<Result<_, _>>()?)
            }
        })
    }

    /// The openings used to score a bot, which must be among the positions it is asked about.
    /// Random openings are treated as all of these positions.
    pub fn of_score(
        game: &G,
        space: &dyn Space<G::Position>,
        openings: &Openings,
    ) -> Result<OpeningBook<G>> {
        let reached = |data: &PositionData| {
            let position = game.position(&data.numbers())?;
            ensure!(
                space.slot(&position).is_some(),
                "no game from the start reaches the opening {data}, so it has no score\n\
                 help: enlarge the start until it does, or remove the opening"
            );
            Ok(position)
        };
        Ok(match openings {
            Openings::Start => OpeningBook::List(vec![game.start()]),
            Openings::All | Openings::Random => OpeningBook::All(game.space()?),
            Openings::List(list) => {
                OpeningBook::List(list.iter().map(reached).collect::<Result<_>>()?)
            }
        })
    }

    /// Whether every round has the same opening.
    pub fn is_fixed(&self) -> bool {
        matches!(self, OpeningBook::List(list) if list.len() == 1)
    }

    /// Replaces `position` with the opening of a round.
    #[inline(always)]
    pub fn set_up(&self, round: u64, position: &mut G::Position) {
        match self {
            OpeningBook::List(list) if list.len() == 1 => position.clone_from(&list[0]),
            OpeningBook::List(list) => {
                position.clone_from(&list[(round % list.len() as u64) as usize])
            }
            OpeningBook::All(space) => {
                space.load(space.count() - 1 - (round % space.count() as u64) as usize, position);
            }
            OpeningBook::Random { game, seed } => {
                // Only the generator's raw output is stable across versions of rand.
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(seeds::nth(*seed, round));
                let below = |n| ((u128::from(rng.next_u64()) * u128::from(n)) >> 64) as u32;
                game.draw_position(position, below);
            }
        }
    }
}
