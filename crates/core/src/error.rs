//! Errors for invalid rules, positions and moves, and for games with too many positions.

use crate::{MAX_HEAPS, MAX_POSITIONS, MAX_STONES, MAX_TAKES};

/// Why a set of rules was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// There were no heaps, or more than [`MAX_HEAPS`].
    #[error("{0} heaps are outside the limit of 1 to {MAX_HEAPS} heaps")]
    HeapCount(usize),
    /// A heap held more than [`MAX_STONES`].
    #[error("a heap of {0} stones is past the limit of {MAX_STONES} stones")]
    HeapSize(u32),
    /// `max_take` was 0 or more than [`MAX_STONES`].
    #[error("a max_take of {0} is outside the limit of 1 to {MAX_STONES}")]
    MaxTake(u32),
    /// The game would be over before its first move.
    #[error("the start has too few stones: it needs at least {needed}")]
    TooFewStones {
        /// The smallest total that leaves a move.
        needed: u32,
    },
    /// The parity game was given an even total.
    #[error("an even total of {0} stones would have no single winner")]
    EvenTotal(u32),
    /// A set of takes was empty, or had more than [`MAX_TAKES`] numbers.
    #[error("a set of {0} takes is outside the limit of 1 to {MAX_TAKES} takes")]
    TakeCount(usize),
    /// A set of takes had 0, or more than [`MAX_STONES`].
    #[error("a take of {0} is outside the limit of 1 to {MAX_STONES}")]
    TakeSize(u32),
    /// The last stone loses, and a set of takes lacks 1.
    #[error("where the last stone loses, the takes must include 1")]
    NoTakeOfOne,
    /// No heap at the start held enough for a move.
    #[error("no move can be made at the start: a heap needs at least {smallest} stones")]
    NoFirstMove {
        /// The smallest take.
        smallest: u32,
    },
    /// The game can only be searched, and has more than [`MAX_POSITIONS`] positions.
    #[error(
        "with these takes, a game in which the last stone loses is solved by search, and this \
         one has more positions than the limit of {} million",
        MAX_POSITIONS / 1_000_000
    )]
    TooLargeToSearch,
}

/// Why a list of numbers is not a valid position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There were too few numbers, or too many.
    #[error("a position of this game has {expected} numbers, not {found}")]
    Length {
        /// How many a position has.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// A heap was larger than at the start.
    #[error("a heap of {found} is larger than the {start} that it starts with")]
    Grown {
        /// The heap's size at the start.
        start: u32,
        /// The size that was given.
        found: u32,
    },
    /// The stones left and held did not add up.
    #[error("the stones left and held add up to {found}, but the game has {expected}")]
    Total {
        /// The stones in the game.
        expected: u32,
        /// The sum of the numbers given.
        found: u64,
    },
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game had already ended.
    #[error("the game is over")]
    GameOver,
    /// The move named a heap that does not exist.
    #[error("there is no such heap")]
    NoSuchHeap,
    /// The move took no stone.
    #[error("a move takes at least one stone")]
    TakesNothing,
    /// The move took more than the heap held.
    #[error("the heap holds only {held}")]
    TooFewStones {
        /// The stones in the heap.
        held: u32,
    },
    /// The move took more than `max_take`.
    #[error("a move takes at most {max_take}")]
    OverLimit {
        /// The limit of the rules.
        max_take: u32,
    },
    /// The move took the last stone in misère play.
    #[error("it would leave no stone")]
    LeavesNoStone,
    /// The move took a number that the set of takes lacks.
    #[error("the number is not one of the allowed takes")]
    NotAnAllowedTake,
    /// The move took more than half of the heap.
    #[error("that is more than half of the {held} in the heap")]
    OverHalf {
        /// The stones in the heap.
        held: u32,
    },
}

/// A game has more than [`MAX_POSITIONS`] positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has more positions than the limit of {} million", MAX_POSITIONS / 1_000_000)]
#[non_exhaustive]
pub struct TooManyPositions;

pub(crate) fn check_heap(stones: u32) -> Result<(), RulesError> {
    if stones > MAX_STONES {
        return Err(RulesError::HeapSize(stones));
    }
    Ok(())
}

pub(crate) fn check_max_take(max_take: u32) -> Result<(), RulesError> {
    if !(1..=MAX_STONES).contains(&max_take) {
        return Err(RulesError::MaxTake(max_take));
    }
    Ok(())
}
