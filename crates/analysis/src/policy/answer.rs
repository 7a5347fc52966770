//! One answer of a bot, as it is stored.

use ishitori_core::Move;

use crate::asking::FaultKind;

/// An answer, in few bytes, since there may be many millions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Answer {
    Move { heap: u8, take: [u8; 4] },
    Fault(FaultKind),
}

impl Answer {
    pub const TIMEOUT: Answer = Answer::Fault(FaultKind::Timeout);

    #[inline]
    pub fn legal(mv: Move) -> Answer {
        Answer::Move { heap: mv.heap as u8, take: mv.take.to_be_bytes() }
    }

    #[inline]
    pub fn as_move(self) -> Option<Move> {
        self.as_result().ok()
    }

    #[inline]
    pub fn as_result(self) -> Result<Move, FaultKind> {
        match self {
            Answer::Move { heap, take } => {
                Ok(Move { heap: heap.into(), take: u32::from_be_bytes(take) })
            }
            Answer::Fault(kind) => Err(kind),
        }
    }

    pub fn costs_restart(self) -> bool {
        matches!(self, Answer::Fault(kind) if kind.restarts())
    }
}
