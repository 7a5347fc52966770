//! Seats, position values and move grades.

/// A player, named by who moved first in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Seat {
    /// Made the first move.
    First,
    /// Made the second move.
    Second,
}

impl Seat {
    /// Both seats, in the order of play.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// Whose turn it is after `plies` moves.
    ///
    /// ```
    /// # use ishitori_core::Seat;
    /// assert_eq!(Seat::to_move(3), Seat::Second);
    /// ```
    #[inline]
    pub fn to_move(plies: u64) -> Seat {
        if plies.is_multiple_of(2) { Seat::First } else { Seat::Second }
    }

    /// The opponent's seat.
    #[inline]
    #[must_use]
    pub fn other(self) -> Seat {
        Seat::BOTH[1 - self.index()]
    }

    /// 0 for the first seat and 1 for the second.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// The result of best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Value {
    /// The player to move wins.
    Win,
    /// The player to move loses.
    Loss,
}

impl Value {
    #[inline]
    pub(crate) fn loss_if(lost: bool) -> Value {
        if lost { Value::Loss } else { Value::Win }
    }

    /// Who wins, when it is `mover`'s turn.
    ///
    /// ```
    /// # use ishitori_core::{Seat, Value};
    /// assert_eq!(Value::Loss.winner(Seat::First), Seat::Second);
    /// ```
    #[inline]
    pub fn winner(self, mover: Seat) -> Seat {
        match self {
            Value::Win => mover,
            Value::Loss => mover.other(),
        }
    }
}

/// What a legal move did to its player's prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Grade {
    /// It kept a won position won.
    Winning,
    /// It threw a won position away.
    Blunder,
    /// The position was lost whatever was played.
    Lost,
}

impl Grade {
    /// Grades a move by the values of the positions before and after it, each
    /// for its own player to move.
    ///
    /// ```
    /// # use ishitori_core::{Grade, Value};
    /// assert_eq!(Grade::of(Value::Win, Value::Win), Grade::Blunder);
    /// ```
    #[inline]
    pub fn of(before: Value, after: Value) -> Grade {
        match (before, after) {
            (Value::Win, Value::Loss) => Grade::Winning,
            (Value::Win, Value::Win) => Grade::Blunder,
            (Value::Loss, _) => Grade::Lost,
        }
    }
}
