//! Nim's positions. A slot is a mixed-radix number whose digits are the heap sizes.

use super::{Nim, NimPosition};
use crate::game::Sealed;
use crate::{Game, MAX_POSITIONS, Space, TooManyPositions};

pub(super) struct NimSpace {
    game: Nim,
    strides: Vec<usize>,
    slots: usize,
    /// The slots with no move, in rising order. Ranks skip them.
    over: Vec<usize>,
}

impl NimSpace {
    pub(super) fn new(game: &Nim) -> Result<NimSpace, TooManyPositions> {
        let mut strides = vec![0; game.heaps.len()];
        let mut slots = 1_usize;
        let mut over = vec![0];
        for (stride, &heap) in strides.iter_mut().zip(&game.heaps).rev() {
            *stride = slots;
            if game.kept == 1 && heap > 0 {
                over.push(slots);
            }
            slots = slots.checked_mul(heap as usize + 1).ok_or(TooManyPositions)?;
        }
        if slots - over.len() > MAX_POSITIONS {
            return Err(TooManyPositions);
        }
        Ok(NimSpace { game: game.clone(), strides, slots, over })
    }

    fn load_slot(&self, mut slot: usize, position: &mut NimPosition) {
        position.set(&self.game, |heap| {
            let size = slot / self.strides[heap];
            slot %= self.strides[heap];
            size as u32
        });
    }
}

impl Sealed for NimSpace {}

impl Space<NimPosition> for NimSpace {
    fn count(&self) -> usize {
        self.slots - self.over.len()
    }

    fn load(&self, rank: usize, position: &mut NimPosition) {
        let slot = self.over.iter().fold(rank, |slot, &over| slot + usize::from(over <= slot));
        self.load_slot(slot, position);
    }

    fn finished(&self) -> Vec<NimPosition> {
        // In misère play the empty table has a slot, but is unreachable.
        let reached = &self.over[self.game.kept as usize..];
        let position_at = |&slot| {
            let mut position = self.game.start();
            self.load_slot(slot, &mut position);
            position
        };
        reached.iter().map(position_at).collect()
    }

    fn slots(&self) -> usize {
        self.slots
    }

    fn slot(&self, position: &NimPosition) -> Option<usize> {
        let digits = position.heaps.iter().zip(&self.strides);
        (position.total >= self.game.kept)
            .then(|| digits.map(|(&heap, stride)| heap as usize * stride).sum())
    }

    fn stride(&self, heap: u32) -> usize {
        self.strides[heap as usize]
    }
}
