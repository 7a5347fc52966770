//! Classifying a bot's faults by their cause.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use ishitori_core::IllegalMove;

use crate::asking::{CodeLine, Fault, FaultKind};

/// Once there are this many causes, faults with a new cause are grouped by their kind alone.
const MOST_CAUSES: usize = 50;

/// What faults with one cause have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// Moves that break the same rule.
    Rule(Discriminant<IllegalMove>),
    /// Errors in the same line of code.
    Line(CodeLine),
    /// Faults whose details differ in nothing but numbers.
    Words(FaultKind, String),
    Kind(FaultKind),
}

impl Cause {
    pub fn of_move(why: IllegalMove) -> Cause {
        Cause::Rule(discriminant(&why))
    }

    pub fn of(fault: &Fault) -> Cause {
        match &fault.line {
            Some(line) => Cause::Line((**line).clone()),
            None => {
                let words = fault.detail.chars().filter(|c| c.is_alphabetic());
                Cause::Words(fault.kind, words.collect())
            }
        }
    }
}

/// The cause of the first fault at each position, and one fault in full, as an `F`, for each cause.
pub(super) struct Causes<F> {
    numbers: HashMap<Cause, u8>,
    /// By cause ID, the fault with that cause at the lowest rank.
    examples: Vec<Example<F>>,
    by_rank: Vec<Option<u8>>,
}

struct Example<F> {
    rank: usize,
    kind: FaultKind,
    fault: F,
}

impl<F> Default for Causes<F> {
    fn default() -> Self {
        Causes { numbers: HashMap::new(), examples: Vec::new(), by_rank: Vec::new() }
    }
}

impl<F> Causes<F> {
    pub fn is_known(&self, rank: usize) -> bool {
        self.number_at(rank).is_some()
    }

    pub fn add(
        &mut self,
        rank: usize,
        kind: FaultKind,
        mut cause: Cause,
        describe: impl FnOnce() -> F,
    ) {
        if self.examples.len() >= MOST_CAUSES && !self.numbers.contains_key(&cause) {
            cause = Cause::Kind(kind);
        }
        let number = *self.numbers.entry(cause).or_insert(self.examples.len() as u8);
        let example = || Example { rank, kind, fault: describe() };
        match self.examples.get_mut(usize::from(number)) {
            None => self.examples.push(example()),
            Some(known) if rank < known.rank => *known = example(),
            Some(_) => {}
        }
        self.by_rank.resize(self.by_rank.len().max(rank + 1), None);
        self.by_rank[rank] = Some(number);
    }

    /// The ID of the cause of the first fault at a position.
    pub fn number_at(&self, rank: usize) -> Option<u8> {
        *self.by_rank.get(rank)?
    }

    /// The kind of the faults with this cause ID.
    pub fn kind(&self, number: u8) -> FaultKind {
        self.examples[usize::from(number)].kind
    }

    /// The fault at a rank, if it is the example of its cause.
    pub fn example_at(&self, rank: usize) -> Option<&F> {
        let example = &self.examples[usize::from(self.number_at(rank)?)];
        (example.rank == rank).then_some(&example.fault)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut F> {
        self.examples.iter_mut().map(|example| &mut example.fault)
    }
}
