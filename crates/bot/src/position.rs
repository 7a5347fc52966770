//! A position that a bot can look at and play on from.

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
        self.largest_moves()
            .flat_map(|Move { heap, take }| (1..=take).map(move |take| Move { heap, take }))
    }

    /// A legal move, each as likely as any other, found without listing them.
    ///
    /// # Panics
    /// If the game is over.
    pub fn random_move(&self, rng: &mut Rng) -> Move {
        let mut index = rng.below(self.largest_moves().map(|largest| largest.take).sum());
        for Move { heap, take } in self.largest_moves() {
            if index < take {
                return Move { heap, take: index + 1 };
            }
            index -= take;
        }
        panic!("the game is over");
    }

    /// Plays a move. The position is then seen by the other player.
    ///
    /// # Panics
    /// If the move is illegal.
    pub fn play(&mut self, mv: Move) {
        let most = self.largest_moves().nth(mv.heap as usize).map_or(0, |largest| largest.take);
        assert!((1..=most).contains(&mv.take), "{mv:?} is illegal at {:?}", self.heaps);
        self.heaps[mv.heap as usize] -= mv.take;
        if self.goal.game() == Game::Parity {
            (self.mine, self.theirs) = (self.theirs, self.mine + mv.take);
        }
    }

    /// Once the game is over, whether the player whose turn it would be has won.
    pub fn mover_has_won(&self) -> Option<bool> {
        (self.take_limit() == 0).then_some(match self.goal {
            Goal::LastLoses | Goal::LastWins => false,
            Goal::EvenWins => self.mine & 1 == 0,
            Goal::OddWins => self.mine & 1 == 1,
        })
    }

    fn take_limit(&self) -> u32 {
        let total: u32 = self.heaps.iter().sum();
        total.saturating_sub(u32::from(self.goal == Goal::LastLoses)).min(self.max_take)
    }

    /// For each heap, the most that a move may take from it, which may be 0.
    fn largest_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let limit = self.take_limit();
        (0..).zip(&self.heaps).map(move |(heap, &held)| Move { heap, take: held.min(limit) })
    }
}
