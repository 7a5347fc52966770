//! What the games have in common.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{IllegalMove, Move, PositionError, Rules, Space, Takes, TooManyPositions, Value};

/// Keeps the traits closed, so that they can grow without breaking anyone.
pub trait Sealed {}

/// A position, as the player to move sees it. It belongs to the [`Game`] that
/// made it, and means nothing to a game with other rules.
pub trait Position: Sealed + Clone + Debug + Display + Eq + Hash + Send + Sync {
    /// The stones on the table. The parity game has one heap.
    fn heaps(&self) -> &[u32];

    /// The numbers that [`Game::position`] takes: the heaps in Nim, and
    /// `[stones, mine, theirs]` in the parity game.
    fn numbers(&self) -> &[u32];

    /// The stones held by the player to move and by the opponent, if the game
    /// counts them.
    fn holdings(&self) -> Option<[u32; 2]>;
}

/// A checked set of rules, with its solver.
pub trait Game: Sealed + Clone + Debug + Send + Sync {
    /// A position of this game.
    type Position: Position;

    /// These rules, for code that is not generic. [`Rules`] has no case for a
    /// [`Subtraction`](crate::Subtraction), which gives the Nim whose takes it restricts.
    fn rules(&self) -> Rules;

    /// The [`rules`](Self::rules), unless they leave something of this game out.
    fn exact_rules(&self) -> Option<Rules> {
        Some(self.rules())
    }

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// Checks `numbers` and makes a position of them. It may be a finished one.
    fn position(&self, numbers: &[u32]) -> Result<Self::Position, PositionError>;

    /// The cap on a move, if the rules have one.
    fn max_take(&self) -> Option<u32>;

    /// The least that a move may take. Until the game is over, any heap that holds as many
    /// allows it.
    #[inline]
    fn smallest_take(&self) -> u32 {
        1
    }

    /// The most that a move may take here from a heap that holds enough; 0
    /// when the game is over. Some games forbid smaller takes, so only
    /// [`legal_ranges`](Self::legal_ranges) tells what is legal.
    fn take_limit(&self, position: &Self::Position) -> u32;

    /// Plays a move that is known to be legal. Any other may panic or leave
    /// a position that makes no sense.
    fn play_unchecked(&self, position: &mut Self::Position, mv: Move);

    /// Who wins with best play, or who has won when the game is over.
    fn value(&self, position: &Self::Position) -> Value;

    /// Every winning move, in order of heap and take. Some ranges may be empty.
    fn winning_ranges(&self, position: &Self::Position) -> impl Iterator<Item = Takes> + Clone;

    /// Replaces `position` with a uniform draw from the unfinished positions
    /// that can be reached, however many there are. `below(n)` must give a
    /// uniform number under `n`.
    fn draw_position(&self, position: &mut Self::Position, below: impl FnMut(u32) -> u32);

    /// Every position that can be reached, unless there are too many.
    fn space(&self) -> Result<Box<dyn Space<Self::Position>>, TooManyPositions>;

    /// Whether the game has ended.
    #[inline]
    fn is_over(&self, position: &Self::Position) -> bool {
        self.take_limit(position) == 0
    }

    /// Every legal move, in order of heap and take. Some ranges may be empty.
    #[inline]
    fn legal_ranges(&self, position: &Self::Position) -> impl Iterator<Item = Takes> + Clone {
        let limit = self.take_limit(position);
        let heaps = position.heaps().iter().enumerate();
        heaps.map(move |(heap, &held)| Takes { heap: heap as u32, min: 1, max: held.min(limit) })
    }

    /// Every winning move, in order of heap and take.
    fn winning_moves(&self, position: &Self::Position) -> impl Iterator<Item = Move> {
        self.winning_ranges(position).flat_map(Takes::moves)
    }

    /// Every legal move, in order of heap and take.
    fn legal_moves(&self, position: &Self::Position) -> impl Iterator<Item = Move> {
        self.legal_ranges(position).flat_map(Takes::moves)
    }

    /// Tells whether a move is legal, and if not, why.
    #[inline]
    fn check(&self, position: &Self::Position, mv: Move) -> Result<(), IllegalMove> {
        let held = position.heaps().get(mv.heap as usize).copied();
        // A take of 0 wraps round, and so fails the same comparison.
        if mv.take.wrapping_sub(1) < held.unwrap_or(0).min(self.take_limit(position)) {
            return Ok(());
        }
        Err(match (held, self.max_take()) {
            _ if self.is_over(position) => IllegalMove::GameOver,
            (None, _) => IllegalMove::NoSuchHeap,
            _ if mv.take == 0 => IllegalMove::TakesNothing,
            (Some(held), _) if mv.take > held => IllegalMove::TooFewStones { held },
            (_, Some(max_take)) if mv.take > max_take => IllegalMove::OverLimit { max_take },
            _ => IllegalMove::LeavesNoStone,
        })
    }

    /// Plays a move if it is legal; otherwise the position stays as it was.
    #[inline]
    fn try_play(&self, position: &mut Self::Position, mv: Move) -> Result<(), IllegalMove> {
        self.check(position, mv)?;
        self.play_unchecked(position, mv);
        Ok(())
    }
}
