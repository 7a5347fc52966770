//! What the games have in common.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{IllegalMove, Move, PositionError, Rules, Space, Takes, TooManyPositions, Value};

/// Seals the public traits, so that adding a method to them is not a breaking change.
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

    /// These rules, for code that is not generic.
    fn rules(&self) -> Rules;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// Validates `numbers` and builds a position from them. Finished positions are accepted.
    fn position(&self, numbers: &[u32]) -> Result<Self::Position, PositionError>;

    /// The most stones that a move may take, if the rules set a limit.
    fn max_take(&self) -> Option<u32>;

    /// The fewest stones that a move may take. Until the game is over, this take is legal in any
    /// heap that holds at least that many.
    #[inline]
    fn smallest_take(&self) -> u32 {
        1
    }

    /// The most that a move may take here from a heap that holds enough; 0
    /// when the game is over. Some games forbid smaller takes, so only
    /// [`legal_ranges`](Self::legal_ranges) tells what is legal.
    fn take_limit(&self, position: &Self::Position) -> u32;

    /// Plays a move that is known to be legal. An illegal move may panic or leave an invalid
    /// position.
    fn play_unchecked(&self, position: &mut Self::Position, mv: Move);

    /// Who wins with best play, or who has won when the game is over.
    fn value(&self, position: &Self::Position) -> Value;

    /// Every winning move, in order of heap and take. Some ranges may be empty.
    fn winning_ranges(&self, position: &Self::Position) -> impl Iterator<Item = Takes> + Clone;

    /// Replaces `position` with a uniformly random reachable, unfinished position. Works for games
    /// of any size. `below(n)` must return a uniformly random number in `0..n`.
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
        // A take of 0 wraps to `u32::MAX`, so this one comparison rejects it too.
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
