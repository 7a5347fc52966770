//! The positions of a subtraction game. A slot is a mixed-radix number with one digit per heap: the
//! index of the heap's size among its reachable sizes, in ascending order.

use super::{Subtraction, SubtractionPosition};
use crate::game::Sealed;
use crate::{Game, LastStone, MAX_POSITIONS, Space, TooManyPositions};

pub(super) struct SubtractionSpace {
    game: Subtraction,
    strides: Vec<usize>,
    slots: usize,
    /// The slots with no move, in rising order. Ranks skip them.
    over: Vec<u32>,
    /// For each slot in `over`, how many unfinished positions have a lower slot.
    ranks_below: Vec<u32>,
}

impl SubtractionSpace {
    pub fn new(game: &Subtraction) -> Result<SubtractionSpace, TooManyPositions> {
        let mut strides = vec![0; game.heaps().len()];
        let mut slots = 1;
        let mut over = vec![0];
        for (stride, &start) in strides.iter_mut().zip(game.heaps()).rev() {
            let totals = game.totals().up_to(start);
            *stride = slots;
            slots *= totals.len();
            // Finished positions do not count towards the limit, but they take up slots in a table.
            if slots > 2 * MAX_POSITIONS {
                return Err(TooManyPositions);
            }
            let stride = *stride as u32;
            match game.last_stone() {
                LastStone::Loses => over.extend((start > 0).then_some(stride)),
                LastStone::Wins => {
                    let is_stuck = |taken: &&u32| start - **taken < game.smallest_take();
                    let stuck_sizes = totals.iter().rev().take_while(is_stuck).count() as u32;
                    let with_digit = |digit| over.iter().map(move |slot| digit * stride + slot);
                    over = (0..stuck_sizes).flat_map(with_digit).collect();
                }
            }
        }
        if slots - over.len() > MAX_POSITIONS {
            return Err(TooManyPositions);
        }
        let ranks_below = (0..).zip(&over).map(|(passed, slot)| slot - passed).collect();
        Ok(SubtractionSpace { game: game.clone(), strides, slots, over, ranks_below })
    }

    fn load_slot(&self, mut slot: usize, position: &mut SubtractionPosition) {
        let starts = self.game.heaps().iter().zip(&self.strides);
        for (held, (&start, stride)) in position.heaps.iter_mut().zip(starts) {
            let totals = self.game.totals().up_to(start);
            *held = start - totals[totals.len() - 1 - slot / stride];
            slot %= stride;
        }
    }

    /// In misère play the empty table has a slot, but is unreachable.
    fn first_reached_slot(&self) -> usize {
        usize::from(self.game.last_stone() == LastStone::Loses)
    }
}

impl Sealed for SubtractionSpace {}

impl Space<SubtractionPosition> for SubtractionSpace {
    fn count(&self) -> usize {
        self.slots - self.over.len()
    }

    fn load(&self, rank: usize, position: &mut SubtractionPosition) {
        let passed = self.ranks_below.partition_point(|&below| below as usize <= rank);
        self.load_slot(rank + passed, position);
    }

    fn finished(&self) -> Vec<SubtractionPosition> {
        let position_at = |&slot| {
            let mut position = self.game.start();
            self.load_slot(slot as usize, &mut position);
            position
        };
        self.over[self.first_reached_slot()..].iter().map(position_at).collect()
    }

    fn slots(&self) -> usize {
        self.slots
    }

    fn slot(&self, position: &SubtractionPosition) -> Option<usize> {
        let totals = self.game.totals();
        let starts = self.game.heaps().iter().zip(&self.strides);
        let digits = position.heaps.iter().zip(starts).map(|(held, (&start, stride))| {
            Some((totals.up_to(start).len() - 1 - totals.index_of(start - held)?) * stride)
        });
        digits.sum::<Option<usize>>().filter(|&slot| slot >= self.first_reached_slot())
    }

    fn stride(&self, heap: u32) -> usize {
        self.strides[heap as usize]
    }
}
