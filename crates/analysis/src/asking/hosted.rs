//! Questions as the host of a function reads them, and the faults that it reports.

use ishitori_core::Position;
use serde::Deserialize;

use super::fault::{Fault, FaultKind};
use super::question::Question;
use crate::variants::Variant;

pub const SEED_WORDS: usize = 2;
pub const MOVE_WORDS: usize = 2;

/// Which 32-bit words a question has.
///
/// It is a seed, low word first, and then the position's numbers. The heap and the take of the last
/// move may follow, which are 0 if there was none. Then may come the largest legal take of each
/// heap, or 0. Any smaller take is legal too, if the rules list no `takes` or list that one. So no
/// host decides what is legal.
#[derive(Clone, Copy)]
pub struct QuestionLayout {
    pub has_last_move: bool,
    pub has_take_limits: bool,
}

impl QuestionLayout {
    #[inline]
    pub fn length(self, position: &impl Position) -> usize {
        let limits = if self.has_take_limits { position.heaps().len() } else { 0 };
        self.start_of_limits(position) + limits
    }

    /// Calls `set` with the index and the value of each word. A later value replaces an earlier.
    #[inline]
    pub fn write<G: Variant>(
        self,
        game: &G,
        Question { position, seed, last_move }: Question<G::Position>,
        mut set: impl FnMut(usize, u32),
    ) {
        set(0, seed as u32);
        set(1, (seed >> 32) as u32);
        (SEED_WORDS..).zip(position.numbers()).for_each(|(index, &number)| set(index, number));
        let limits = self.start_of_limits(position);
        if self.has_last_move {
            let last_move = last_move.unwrap_or_default();
            set(limits - 2, last_move.heap);
            set(limits - 1, last_move.take);
        }
        if self.has_take_limits {
            (0..position.heaps().len()).for_each(|heap| set(limits + heap, 0));
            game.legal_ranges(position).for_each(|it| set(limits + it.heap as usize, it.max));
        }
    }

    #[inline]
    fn start_of_limits(self, position: &impl Position) -> usize {
        SEED_WORDS + position.numbers().len() + MOVE_WORDS * usize::from(self.has_last_move)
    }
}

/// What a host says of an answer that is no move.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum HostedFault {
    Described(Fault),
    /// The bot gave a position to leave that no one move reaches. It is shown as the bot wrote
    /// it, or is empty for a library.
    Unreachable {
        unreachable: String,
    },
}

impl From<HostedFault> for Fault {
    fn from(fault: HostedFault) -> Fault {
        let shown = match fault {
            HostedFault::Described(fault) => return fault,
            HostedFault::Unreachable { unreachable } => unreachable,
        };
        let lead = if shown.is_empty() { String::new() } else { format!("{shown}, ") };
        Fault::new(
            FaultKind::Illegal,
            format!("it would leave {lead}a position that no one move reaches"),
        )
        .hint("leave the same heaps in the same order, with fewer stones in exactly one")
    }
}
