//! The parity game: one heap, and the players keep what they take.

mod position;
mod space;

use std::fmt;

pub use position::ParityPosition;

use crate::error::{check_heap, check_max_take};
use crate::game::Sealed;
use crate::{Game, Move, PositionError, Rules, RulesError, Space, Takes, TooManyPositions, Value};

/// Whether a player holds an even or an odd number of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// An even number, 0 included.
    Even,
    /// An odd number.
    Odd,
}

impl Holding {
    /// Whether `stones` is even or odd.
    #[inline]
    pub fn of(stones: u32) -> Holding {
        if stones.is_multiple_of(2) { Holding::Even } else { Holding::Odd }
    }
}

impl fmt::Display for Holding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Holding::Even => "even",
            Holding::Odd => "odd",
        })
    }
}

/// The rules of the parity game. The default has 27 stones and takes of 1 to
/// 4, and an even holding wins.
///
/// ```
/// # use ishitori_core::{Game, Move, Parity};
/// let game = Parity::default();
/// assert!(game.winning_moves(&game.start()).eq([Move { heap: 0, take: 2 }]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parity {
    stones: u32,
    max_take: u32,
    winner: Holding,
    period: u32,
    /// The remainders that lose, for an even and for an odd holding.
    losing: [[u32; 2]; 2],
}

impl Parity {
    /// Validates the rules and creates the game. `winner` is the holding that wins at the end.
    pub fn new(stones: u32, max_take: u32, winner: Holding) -> Result<Parity, RulesError> {
        check_heap(stones)?;
        check_max_take(max_take)?;
        if Holding::of(stones) == Holding::Even {
            return Err(RulesError::EvenTotal(stones));
        }
        let k = max_take;
        let (period, mut losing) = match Holding::of(k) {
            Holding::Even => (k + 2, [[1, 1], [0, k + 1]]),
            Holding::Odd => (2 * k + 2, [[1, k + 1], [0, k + 2]]),
        };
        if winner == Holding::Odd {
            losing.reverse();
        }
        Ok(Parity { stones, max_take, winner, period, losing })
    }

    /// The stones at the start.
    pub fn stones(&self) -> u32 {
        self.stones
    }

    /// The holding that wins at the end.
    pub fn winner(&self) -> Holding {
        self.winner
    }

    /// The period, in stones, with which the values of positions repeat.
    pub fn period(&self) -> u32 {
        self.period
    }

    /// The losing remainders for a player to move who has `holding`. That player loses when the
    /// stones left, modulo the [`period`](Self::period), equal one of them.
    #[inline]
    pub fn losing_remainders(&self, holding: Holding) -> &[u32] {
        let remainders = &self.losing[holding as usize];
        if remainders[0] == remainders[1] { &remainders[..1] } else { remainders }
    }

    /// The takes that win with `left` stones left and this holding, smallest
    /// first. There are at most two.
    #[inline]
    pub fn winning_takes(
        &self,
        left: u32,
        holding: Holding,
    ) -> impl Iterator<Item = u32> + Clone + use<> {
        // The total is odd, which determines the parity of the opponent's holding.
        let theirs = Holding::of(left % 2 + holding as u32 + 1);
        let [a, b] = self.losing[theirs as usize]
            .map(|remainder| (left % self.period + self.period - remainder) % self.period);
        let legal = 1..=left.min(self.max_take);
        let takes = [a.min(b), a.max(b)].into_iter().take(if a == b { 1 } else { 2 });
        takes.filter(move |take| legal.contains(take))
    }
}

impl Default for Parity {
    fn default() -> Parity {
        Parity::new(27, 4, Holding::Even).expect("27 is odd and within the limits")
    }
}

impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parity { stones, max_take, winner, .. } = self;
        write!(f, "parity {stones}, take up to {max_take}, {winner} wins")
    }
}

impl Sealed for Parity {}

impl Game for Parity {
    type Position = ParityPosition;

    fn rules(&self) -> Rules {
        Rules::Parity(self.clone())
    }

    fn start(&self) -> ParityPosition {
        ParityPosition([self.stones, 0, 0])
    }

    fn position(&self, numbers: &[u32]) -> Result<ParityPosition, PositionError> {
        let length = PositionError::Length { expected: 3, found: numbers.len() };
        let position = ParityPosition(numbers.try_into().map_err(|_| length)?);
        let found = numbers.iter().copied().map(u64::from).sum();
        if found != u64::from(self.stones) {
            return Err(PositionError::Total { expected: self.stones, found });
        }
        Ok(position)
    }

    #[inline]
    fn max_take(&self) -> Option<u32> {
        Some(self.max_take)
    }

    #[inline]
    fn take_limit(&self, position: &ParityPosition) -> u32 {
        position.stones().min(self.max_take)
    }

    #[inline]
    fn play_unchecked(&self, position: &mut ParityPosition, mv: Move) {
        let [stones, mine, theirs] = position.0;
        position.0 = [stones - mv.take, theirs, mine + mv.take];
    }

    #[inline]
    fn value(&self, position: &ParityPosition) -> Value {
        let [a, b] = self.losing[Holding::of(position.mine()) as usize];
        let remainder = position.stones() % self.period;
        Value::loss_if((remainder == a) | (remainder == b))
    }

    #[inline]
    fn winning_ranges(&self, position: &ParityPosition) -> impl Iterator<Item = Takes> + Clone {
        let takes = self.winning_takes(position.stones(), Holding::of(position.mine()));
        takes.map(|take| Move { heap: 0, take }.into())
    }

    fn draw_position(&self, position: &mut ParityPosition, mut below: impl FnMut(u32) -> u32) {
        // Rejection sampling from a rectangle that covers every row (see `space.rs`). Because of
        // rounding, a row can be wider than the last row, but by at most one.
        let last = space::row(self, self.stones - 1);
        let width = last.end() - last.start() + 2;
        loop {
            let taken = below(self.stones);
            let row = space::row(self, taken);
            let mine = row.start() + below(width);
            if row.contains(&mine) {
                position.0 = [self.stones - taken, mine, taken - mine];
                return;
            }
        }
    }

    fn space(&self) -> Result<Box<dyn Space<ParityPosition>>, TooManyPositions> {
        Ok(Box::new(space::ParitySpace::new(self)?))
    }
}
