//! Nim: take from one heap; the last stone loses, or wins.

mod position;
mod space;

use std::fmt;

pub use position::NimPosition;

use crate::error::{check_heap, check_max_take};
use crate::game::Sealed;
use crate::{
    Game, MAX_HEAPS, Move, PositionError, Rules, RulesError, Space, Takes, TooManyPositions, Value,
};

/// Whether the last stone wins or loses in [`Nim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastStone {
    /// Misère play: whoever leaves exactly one stone has won, and a move that
    /// would leave none is illegal.
    Loses,
    /// Whoever takes the last stone has won.
    Wins,
}

/// The rules of Nim. The default is misère play from 3-5-7.
///
/// ```
/// # use ishitori_core::{Game, LastStone, Nim, Value};
/// let game = Nim::new(&[4, 8], LastStone::Wins, Some(3))?;
/// assert_eq!(game.value(&game.start()), Value::Loss);
/// # Ok::<(), ishitori_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    heaps: Box<[u32]>,
    /// The stones left when the game ends: 1 in misère play, otherwise 0.
    kept: u32,
    /// `max_take`, or `u32::MAX` without one.
    cap: u32,
}

impl Nim {
    /// Validates the rules and creates the game.
    pub fn new(
        heaps: &[u32],
        last_stone: LastStone,
        max_take: Option<u32>,
    ) -> Result<Nim, RulesError> {
        if !(1..=MAX_HEAPS).contains(&heaps.len()) {
            return Err(RulesError::HeapCount(heaps.len()));
        }
        heaps.iter().copied().try_for_each(check_heap)?;
        max_take.map_or(Ok(()), check_max_take)?;
        let kept = u32::from(last_stone == LastStone::Loses);
        if heaps.iter().sum::<u32>() <= kept {
            return Err(RulesError::TooFewStones { needed: kept + 1 });
        }
        Ok(Nim { heaps: heaps.into(), kept, cap: max_take.unwrap_or(u32::MAX) })
    }

    /// The heaps at the start.
    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }

    /// Whether the last stone wins or loses.
    pub fn last_stone(&self) -> LastStone {
        if self.kept == 1 { LastStone::Loses } else { LastStone::Wins }
    }

    /// A heap's reduced size, as used in the nim-sum: its size modulo `max_take + 1`.
    #[inline]
    pub fn reduce(&self, heap: u32) -> u32 {
        if heap <= self.cap { heap } else { heap % (self.cap + 1) }
    }

    /// The nim-sum that loses for the player to move, given how many reduced
    /// heaps are larger than 1.
    #[inline]
    fn losing_sum(&self, large_heaps: u32) -> u32 {
        self.kept & u32::from(large_heaps == 0)
    }
}

impl Default for Nim {
    fn default() -> Nim {
        Nim::new(&[3, 5, 7], LastStone::Loses, None).expect("3-5-7 is within the limits")
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Nim {}", self.start())?;
        if let Some(max_take) = self.max_take() {
            write!(f, ", take up to {max_take}")?;
        }
        match self.last_stone() {
            LastStone::Loses => write!(f, ", last stone loses"),
            LastStone::Wins => write!(f, ", last stone wins"),
        }
    }
}

impl Sealed for Nim {}

impl Game for Nim {
    type Position = NimPosition;

    fn rules(&self) -> Rules {
        Rules::Nim(self.clone())
    }

    fn start(&self) -> NimPosition {
        NimPosition::new(self, &self.heaps)
    }

    fn position(&self, numbers: &[u32]) -> Result<NimPosition, PositionError> {
        if numbers.len() != self.heaps.len() {
            return Err(PositionError::Length { expected: self.heaps.len(), found: numbers.len() });
        }
        match numbers.iter().zip(&self.heaps).find(|(found, start)| found > start) {
            Some((&found, &start)) => Err(PositionError::Grown { start, found }),
            None => Ok(NimPosition::new(self, numbers)),
        }
    }

    #[inline]
    fn max_take(&self) -> Option<u32> {
        (self.cap != u32::MAX).then_some(self.cap)
    }

    #[inline]
    fn take_limit(&self, position: &NimPosition) -> u32 {
        position.limit
    }

    #[inline]
    fn play_unchecked(&self, position: &mut NimPosition, mv: Move) {
        let heap = &mut position.heaps[mv.heap as usize];
        let old = self.reduce(*heap);
        *heap -= mv.take;
        let new = self.reduce(*heap);
        position.total -= mv.take;
        position.sum ^= old ^ new;
        position.large = position.large + u32::from(new > 1) - u32::from(old > 1);
        position.conclude(self);
    }

    #[inline]
    fn value(&self, position: &NimPosition) -> Value {
        position.value
    }

    #[inline]
    fn winning_ranges(&self, position: &NimPosition) -> impl Iterator<Item = Takes> + Clone {
        position.heaps.iter().enumerate().map(|(heap, &held)| {
            // Given the other heaps, exactly one reduced size of this heap makes the position a
            // loss.
            let now = self.reduce(held);
            let goal = position.sum ^ now ^ self.losing_sum(position.large - u32::from(now > 1));
            // With `max_take`, a move can raise the reduced size by wrapping modulo `cap + 1`.
            let wraps = held > self.cap && goal > now && goal <= self.cap;
            let take = if wraps { now + self.cap + 1 - goal } else { now.saturating_sub(goal) };
            Takes { heap: heap as u32, min: take.max(1), max: take }
        })
    }

    fn draw_position(&self, position: &mut NimPosition, mut below: impl FnMut(u32) -> u32) {
        loop {
            position.set(self, |heap| below(self.heaps[heap] + 1));
            if !self.is_over(position) {
                return;
            }
        }
    }

    fn space(&self) -> Result<Box<dyn Space<NimPosition>>, TooManyPositions> {
        Ok(Box::new(space::NimSpace::new(self)?))
    }
}
