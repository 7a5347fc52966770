//! All the positions of a game, indexed for lookup tables.

use crate::game::Sealed;

/// Every position that can be reached from a game's start, each with a *rank*
/// and a *slot*.
///
/// Ranks number the unfinished positions so that every move leads to a lower rank or ends the game;
/// the start has the highest. That is the order of their [`numbers`](crate::Position::numbers).
/// Slots place all positions, finished ones too, in a table, so that consecutive takes from one
/// heap lead to evenly spaced slots.
///
/// ```
/// # use ishitori_core::{Game, Nim};
/// let game = Nim::default();
/// let space = game.space()?;
/// assert_eq!(space.count(), 188);
///
/// let mut position = game.start();
/// space.load(0, &mut position);
/// assert_eq!(position.to_string(), "0-0-2");
/// # Ok::<(), ishitori_core::TooManyPositions>(())
/// ```
pub trait Space<P>: Sealed + Send + Sync {
    /// How many unfinished positions there are.
    fn count(&self) -> usize;

    /// Replaces `position` with the position at `rank`, which must be less than
    /// [`count`](Self::count).
    fn load(&self, rank: usize, position: &mut P);

    /// The positions in which the game is over.
    fn finished(&self) -> Vec<P>;

    /// The size of a table with a slot for every position.
    fn slots(&self) -> usize;

    /// A position's slot, or `None` if play cannot reach it.
    fn slot(&self, position: &P) -> Option<usize>;

    /// How much the resulting position's slot decreases for each further stone that a move takes
    /// from `heap`.
    fn stride(&self, heap: u32) -> usize;
}
