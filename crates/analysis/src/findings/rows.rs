//! Bit sets of the rows of a table.

#[derive(Clone, PartialEq, Eq)]
pub struct Rows(Vec<u64>);

impl FromIterator<bool> for Rows {
    fn from_iter<I: IntoIterator<Item = bool>>(members: I) -> Rows {
        let members = Vec::from_iter(members);
        Rows(
            members
                .chunks(64)
                .map(|word| word.iter().rev().fold(0, |bits, &bit| bits << 1 | u64::from(bit)))
                .collect(),
        )
    }
}

impl Rows {
    pub fn count(&self) -> f64 {
        self.shared(self)
    }

    /// How many rows are in both sets.
    pub fn shared(&self, other: &Rows) -> f64 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum::<u32>().into()
    }

    fn combine(&self, operation: impl Fn(u64, u64) -> u64, other: &Rows) -> Rows {
        Rows(self.0.iter().zip(&other.0).map(|(&a, &b)| operation(a, b)).collect())
    }
}

/// Rows that are marked, and rows that are not.
#[derive(Clone, PartialEq, Eq)]
pub struct Split {
    pub marked: Rows,
    pub unmarked: Rows,
}

impl Split {
    pub fn intersection(&self, other: &Split) -> Split {
        self.combine(|a, b| a & b, other)
    }

    pub fn without(&self, other: &Split) -> Split {
        self.combine(|a, b| a & !b, other)
    }

    fn combine(&self, operation: impl Fn(u64, u64) -> u64 + Copy, other: &Split) -> Split {
        Split {
            marked: self.marked.combine(operation, &other.marked),
            unmarked: self.unmarked.combine(operation, &other.unmarked),
        }
    }
}
