//! The two sides of a game, as one bot sees them.

use std::ops::{Index, IndexMut};

use ishitori_core::Position;

/// Whose turn it is, in a table that is about one bot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Bot,
    Opponent,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Bot, Side::Opponent];

    #[inline]
    pub fn other(self) -> Side {
        match self {
            Side::Bot => Side::Opponent,
            Side::Opponent => Side::Bot,
        }
    }
}

/// One value for when the bot is to move, and one for when its opponent is.
pub struct BySide<T> {
    pub bot: T,
    pub opponent: T,
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Bot => &self.bot,
            Side::Opponent => &self.opponent,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Bot => &mut self.bot,
            Side::Opponent => &mut self.opponent,
        }
    }
}

/// A key that orders positions by the stones left, and then by their numbers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    stones: u32,
    numbers: Vec<u32>,
}

impl Size {
    pub fn of(position: &impl Position) -> Size {
        Size { stones: position.heaps().iter().sum(), numbers: position.numbers().to_vec() }
    }
}
