//! Subtraction games: Nim in which a take must come from a fixed set, or be at most half of a heap.

mod grundy;
mod period;
mod position;
mod rule;
mod search;
mod solver;
mod space;
mod totals;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use period::Period;
pub use position::SubtractionPosition;
pub use rule::TakeRule;

use self::search::Search;
use self::solver::Solver;
use self::totals::Totals;
use crate::game::Sealed;
use crate::{
    Game, IllegalMove, LastStone, Move, Nim, PositionError, Rules, RulesError, Space, Takes,
    TooManyPositions, Value,
};

/// The rules of Nim with fewer takes. Whoever cannot move has lost.
///
/// If the last stone wins, Grundy values solve the game at any size. If it loses, all positions are
/// searched when the first value is needed, so the game may have at most
/// [`MAX_POSITIONS`](crate::MAX_POSITIONS) positions.
///
/// ```
/// # use ishitori_core::{Game, LastStone, Subtraction, TakeRule, Value};
/// let game = Subtraction::new(&[9], LastStone::Wins, TakeRule::one_of(&[1, 3, 4])?)?;
/// assert_eq!(game.value(&game.start()), Value::Loss);
/// # Ok::<(), ishitori_core::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Subtraction {
    /// The same heaps and last stone, with any take allowed.
    nim: Nim,
    rule: TakeRule,
    tables: Arc<Tables>,
}

/// Lazily computed tables, shared by all clones of a game.
#[derive(Default)]
struct Tables {
    solver: OnceLock<Solver>,
    totals: OnceLock<Totals>,
    losing_period: OnceLock<Option<Period>>,
}

impl Subtraction {
    /// Validates the rules and creates the game.
    pub fn new(
        heaps: &[u32],
        last_stone: LastStone,
        rule: TakeRule,
    ) -> Result<Subtraction, RulesError> {
        let nim = Nim::new(heaps, last_stone, None)?;
        let smallest = rule.smallest();
        match last_stone {
            LastStone::Loses if smallest > 1 => Err(RulesError::NoTakeOfOne),
            LastStone::Loses if !Search::is_possible(heaps) => Err(RulesError::TooLargeToSearch),
            _ if heaps.iter().all(|&held| held < smallest) => {
                Err(RulesError::NoFirstMove { smallest })
            }
            _ => Ok(Subtraction { nim, rule, tables: Arc::default() }),
        }
    }

    /// The heaps at the start.
    pub fn heaps(&self) -> &[u32] {
        self.nim.heaps()
    }

    /// Whether the last stone wins or loses.
    pub fn last_stone(&self) -> LastStone {
        self.nim.last_stone()
    }

    /// What a move may take.
    pub fn take_rule(&self) -> &TakeRule {
        &self.rule
    }

    /// The Grundy value of a heap, if the last stone wins and some heap starts at least as large.
    /// The player to move loses when the values of the heaps XOR to 0.
    pub fn grundy(&self, size: u32) -> Option<u32> {
        match self.last_stone() == LastStone::Wins && size <= self.largest_heap() {
            true => self.solver().grundy().map(|grundy| grundy.of(size)),
            false => None,
        }
    }

    /// The period of the Grundy values, if heaps of up to 20,000 stones prove one.
    pub fn grundy_period(&self) -> Option<Period> {
        Period::of_values(self.rule.numbers()?)
    }

    /// The period of the sizes at which a single heap loses, if heaps of up to 20,000 stones prove
    /// one.
    ///
    /// ```
    /// # use ishitori_core::{LastStone, Period, Subtraction, TakeRule};
    /// let game = Subtraction::new(&[21], LastStone::Wins, TakeRule::one_of(&[2, 3])?)?;
    /// assert_eq!(game.losing_period(), Some(Period { start: 0, length: 5 }));
    /// # Ok::<(), ishitori_core::RulesError>(())
    /// ```
    pub fn losing_period(&self) -> Option<Period> {
        *self.tables.losing_period.get_or_init(|| {
            // In misère play, a heap of n + 1 plays like a heap of n in normal play.
            let period = Period::of_losses(self.rule.numbers()?)?;
            Some(Period { start: period.start + self.kept(), ..period })
        })
    }

    /// The smallest reachable size of `heap` that is at least `size`, capped at the heap's starting
    /// size.
    pub fn reachable_size(&self, heap: u32, size: u32) -> u32 {
        let start = self.heaps()[heap as usize];
        start - self.totals().up_to(start.saturating_sub(size)).last().unwrap_or(&0)
    }

    /// The moves that lead to `position` from a reachable position.
    pub fn moves_to(&self, position: &SubtractionPosition) -> impl Iterator<Item = Takes> {
        (0..).zip(&position.heaps).flat_map(move |(heap, &held)| {
            let gone = self.heaps()[heap as usize] - held;
            let ranges = self.rule.leaving(held, gone);
            ranges
                .map(move |takes| Takes { heap, min: *takes.start(), max: *takes.end() })
                .filter(move |takes| self.totals().index_of(gone - takes.min).is_some())
        })
    }

    /// The stones that no move may take: 1 in misère play, otherwise 0.
    #[inline]
    fn kept(&self) -> u32 {
        u32::from(self.last_stone() == LastStone::Loses)
    }

    fn largest_heap(&self) -> u32 {
        self.heaps().iter().copied().max().unwrap_or(0)
    }

    #[inline]
    fn solver(&self) -> &Solver {
        self.tables.solver.get_or_init(|| Solver::new(self.heaps(), self.last_stone(), &self.rule))
    }

    #[inline]
    fn totals(&self) -> &Totals {
        self.tables.totals.get_or_init(|| Totals::new(&self.rule, self.largest_heap()))
    }
}

impl PartialEq for Subtraction {
    fn eq(&self, other: &Subtraction) -> bool {
        self.nim == other.nim && self.rule == other.rule
    }
}

impl Eq for Subtraction {}

impl fmt::Debug for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subtraction").field(&self.nim).field(&self.rule).finish()
    }
}

impl fmt::Display for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Nim {}, take {}", self.start(), self.rule)?;
        match self.last_stone() {
            LastStone::Loses => write!(f, ", last stone loses"),
            LastStone::Wins => write!(f, ", last stone wins"),
        }
    }
}

impl Sealed for Subtraction {}

impl Game for Subtraction {
    type Position = SubtractionPosition;

    fn rules(&self) -> Rules {
        Rules::Subtraction(self.clone())
    }

    fn start(&self) -> SubtractionPosition {
        SubtractionPosition { heaps: self.heaps().into() }
    }

    fn position(&self, numbers: &[u32]) -> Result<SubtractionPosition, PositionError> {
        self.nim.position(numbers).map(|_| SubtractionPosition { heaps: numbers.into() })
    }

    fn max_take(&self) -> Option<u32> {
        None
    }

    #[inline]
    fn smallest_take(&self) -> u32 {
        self.rule.smallest()
    }

    fn take_limit(&self, position: &SubtractionPosition) -> u32 {
        self.legal_ranges(position).map(|takes| takes.max).max().unwrap_or(0)
    }

    #[inline]
    fn is_over(&self, position: &SubtractionPosition) -> bool {
        self.legal_ranges(position).next().is_none()
    }

    #[inline]
    fn legal_ranges(&self, position: &SubtractionPosition) -> impl Iterator<Item = Takes> + Clone {
        let spare = position.heaps.iter().sum::<u32>().saturating_sub(self.kept());
        (0..).zip(&position.heaps).flat_map(move |(heap, &held)| {
            let ranges = self.rule.up_to(self.rule.limit(held).min(spare));
            ranges.map(move |takes| Takes { heap, min: *takes.start(), max: *takes.end() })
        })
    }

    #[inline]
    fn check(&self, position: &SubtractionPosition, mv: Move) -> Result<(), IllegalMove> {
        let has_move =
            |takes: Takes| takes.heap == mv.heap && (takes.min..=takes.max).contains(&mv.take);
        if self.legal_ranges(position).any(has_move) {
            return Ok(());
        }
        let is_listed = self.rule.numbers().is_none_or(|numbers| numbers.contains(&mv.take));
        Err(match position.heaps.get(mv.heap as usize) {
            _ if self.is_over(position) => IllegalMove::GameOver,
            None => IllegalMove::NoSuchHeap,
            _ if mv.take == 0 => IllegalMove::TakesNothing,
            Some(&held) if mv.take > held => IllegalMove::TooFewStones { held },
            _ if !is_listed => IllegalMove::NotAnAllowedTake,
            Some(&held) if mv.take > self.rule.limit(held) => IllegalMove::OverHalf { held },
            _ => IllegalMove::LeavesNoStone,
        })
    }

    #[inline]
    fn play_unchecked(&self, position: &mut SubtractionPosition, mv: Move) {
        position.heaps[mv.heap as usize] -= mv.take;
    }

    #[inline]
    fn value(&self, position: &SubtractionPosition) -> Value {
        Value::loss_if(self.solver().is_lost(&position.heaps))
    }

    #[inline]
    fn winning_ranges(
        &self,
        position: &SubtractionPosition,
    ) -> impl Iterator<Item = Takes> + Clone {
        let winning_take = self.solver().winning_take(&position.heaps);
        self.legal_ranges(position)
            .filter_map(move |takes| Some(Move { heap: takes.heap, take: winning_take(takes)? }))
            .map(Takes::from)
    }

    fn draw_position(&self, position: &mut SubtractionPosition, mut below: impl FnMut(u32) -> u32) {
        loop {
            for (held, &start) in position.heaps.iter_mut().zip(self.heaps()) {
                let totals = self.totals().up_to(start);
                *held = start - totals[totals.len() - 1 - below(totals.len() as u32) as usize];
            }
            if !self.is_over(position) {
                return;
            }
        }
    }

    fn space(&self) -> Result<Box<dyn Space<SubtractionPosition>>, TooManyPositions> {
        Ok(Box::new(space::SubtractionSpace::new(self)?))
    }
}
