//! JSON arrays that are too long to hold in memory.

use std::cell::Cell;

use serde::{Serialize, Serializer};

/// A JSON array whose items are made as they are written. It can be written once.
pub struct Lazy<I>(Cell<Option<I>>);

impl<I> Lazy<I> {
    pub fn new(items: I) -> Lazy<I> {
        Lazy(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}
