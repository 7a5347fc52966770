//! Lazy lists of positions, which may be too long to keep in memory.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Positions that are described only as they are written out: there may be millions.
#[derive(Clone)]
pub struct Listing<T> {
    ranks: Vec<u32>,
    describe: Arc<dyn Fn(usize) -> T + Send + Sync>,
}

impl<T> Listing<T> {
    pub(super) fn new(
        ranks: &[u32],
        most: usize,
        describe: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> Listing<T> {
        Listing { ranks: ranks[..most.min(ranks.len())].to_vec(), describe: Arc::new(describe) }
    }

    pub(crate) fn of(items: Vec<T>) -> Listing<T>
    where
        T: Clone + Send + Sync + 'static,
    {
        Listing {
            ranks: (0..items.len() as u32).collect(),
            describe: Arc::new(move |at| items[at].clone()),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        self.ranks.iter().map(|&rank| (self.describe)(rank as usize))
    }
}

impl<T: Serialize> Serialize for Listing<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de> + Clone + Send + Sync + 'static> Deserialize<'de> for Listing<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Listing<T>, D::Error> {
        Vec::deserialize(deserializer).map(Listing::of)
    }
}
