//! A value for each seating of an event, of which there may be a million.

use std::ops::{Index, IndexMut};

use super::event::{Event, Seating};

#[derive(Clone)]
pub struct SeatingMap<T> {
    bots: usize,
    /// In a gauntlet, each bot's index among the runners, or `None` if it is not a runner.
    runners: Option<Vec<Option<usize>>>,
    values: Vec<T>,
}

impl<T: Clone + Default> SeatingMap<T> {
    pub fn new(event: &Event) -> SeatingMap<T> {
        let (bots, mut places) = (event.bots.len(), 0..);
        let place = |bot| event.is_runner(bot).then(|| places.next()).flatten();
        let runners: Option<Vec<_>> =
            event.gauntlet.as_ref().map(|_| (0..bots).map(place).collect());
        let rows = if runners.is_some() { 2 * places.start } else { bots };
        SeatingMap { bots, runners, values: vec![T::default(); rows * bots] }
    }
}

impl<T> SeatingMap<T> {
    /// `seating` must be one of the event's seatings.
    #[inline]
    fn slot(&self, Seating { first, second }: Seating) -> usize {
        match self.runners.as_ref().map(|runners| (runners[first], runners[second])) {
            None => first * self.bots + second,
            Some((Some(place), _)) => 2 * place * self.bots + second,
            Some((_, place)) => {
                (2 * place.expect("one of the two runs the gauntlet") + 1) * self.bots + first
            }
        }
    }
}

impl<T> Index<Seating> for SeatingMap<T> {
    type Output = T;

    fn index(&self, seating: Seating) -> &T {
        &self.values[self.slot(seating)]
    }
}

impl<T> IndexMut<Seating> for SeatingMap<T> {
    fn index_mut(&mut self, seating: Seating) -> &mut T {
        let slot = self.slot(seating);
        &mut self.values[slot]
    }
}
