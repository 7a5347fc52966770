//! A position that a bot can inspect and play moves on.

use std::sync::Arc;

use crate::{Game, Goal, Rng};

/// Taking stones from a heap.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    /// The heap, counted from 0. Always 0 in the parity game.
    pub heap: u32,
    /// How many stones to take.
    pub take: u32,
}

/// A position, as the player to move sees it. Clone it to look ahead.
///
/// ```
/// # use ishitori_bot::{Goal, Move, Rules};
/// let mut position = Rules::new(Goal::LastLoses, &[1, 2], None).start();
/// assert_eq!(position.legal_moves().count(), 3);
///
/// position.play(Move { heap: 1, take: 2 });
/// assert_eq!(position.mover_has_won(), Some(false));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) goal: Goal,
    pub(crate) max_take: u32,
    pub(crate) takes: Option<Arc<[u32]>>,
    pub(crate) up_to_half: bool,
    pub(crate) heaps: Vec<u32>,
    pub(crate) mine: u32,
    pub(crate) theirs: u32,
}

impl Position {
    /// The stones on the table. The parity game has one heap.
    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }

    /// The stones held by the player to move; 0 in Nim.
    pub fn mine(&self) -> u32 {
        self.mine
    }

    /// The stones held by the opponent; 0 in Nim.
    pub fn theirs(&self) -> u32 {
        self.theirs
    }

    /// Every legal move, in order of heap and take.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        (0..).zip(self.move_counts()).flat_map(move |(heap, count)| {
            (0..count).map(move |index| Move { heap, take: self.nth_take(index) })
        })
    }

    /// A uniformly random legal move, found without listing all moves.
    ///
    /// # Panics
    /// If the game is over.
    pub fn random_move(&self, rng: &mut Rng) -> Move {
        let mut index = rng.below(self.move_counts().sum());
        for (heap, count) in (0..).zip(self.move_counts()) {
            if index < count {
                return Move { heap, take: self.nth_take(index) };
            }
            index -= count;
        }
        panic!("the game is over");
    }

    /// Plays a move. The position is then seen by the other player.
    ///
    /// # Panics
    /// If the move is illegal.
    pub fn play(&mut self, mv: Move) {
        let count = self.move_counts().nth(mv.heap as usize).unwrap_or(0) as usize;
        let is_legal = match &self.takes {
            Some(takes) => takes[..count].contains(&mv.take),
            None => (1..=count).contains(&(mv.take as usize)),
        };
        assert!(is_legal, "{mv:?} is illegal at {:?}", self.heaps);
        self.heaps[mv.heap as usize] -= mv.take;
        if self.goal.game() == Game::Parity {
            (self.mine, self.theirs) = (self.theirs, self.mine + mv.take);
        }
    }

    /// Once the game is over, whether the player whose turn it would be has won.
    pub fn mover_has_won(&self) -> Option<bool> {
        self.move_counts().all(|count| count == 0).then_some(match self.goal {
            Goal::LastLoses | Goal::LastWins => false,
            Goal::EvenWins => self.mine & 1 == 0,
            Goal::OddWins => self.mine & 1 == 1,
        })
    }

    /// The number of legal moves in each heap. A count of n means the n smallest allowed takes.
    fn move_counts(&self) -> impl Iterator<Item = u32> + '_ {
        let total: u32 = self.heaps.iter().sum();
        let cap = total.saturating_sub(u32::from(self.goal == Goal::LastLoses)).min(self.max_take);
        self.heaps.iter().map(move |&held| {
            let limit = cap.min(if self.up_to_half && held > 1 { held / 2 } else { held });
            let listed = |takes: &[u32]| takes.partition_point(|&take| take <= limit) as u32;
            self.takes.as_deref().map_or(limit, listed)
        })
    }

    /// The allowed take at `index`, in ascending order.
    fn nth_take(&self, index: u32) -> u32 {
        self.takes.as_ref().map_or(index + 1, |takes| takes[index as usize])
    }
}
