//! Heaps, moves and their grades in words, the same in every game.

use ishitori_core::{Grade, Seat};

/// A, B, … Z, AA, AB….
pub fn heap_name(heap: u32) -> String {
    let letter = char::from(b'A' + (heap % 26) as u8);
    if heap < 26 { letter.to_string() } else { format!("{}{letter}", heap_name(heap / 26 - 1)) }
}

/// `3 from C` or `1 to 3 from C`; without a heap, `3`.
pub fn takes(heap: Option<u32>, min: u32, max: u32) -> String {
    let amount = if min == max { min.to_string() } else { format!("{min} to {max}") };
    heap.map_or(amount.clone(), |heap| format!("{amount} from {}", heap_name(heap)))
}

/// An enum of the rules whose variants have the same name in text and in JSON.
pub trait Named: Copy {
    fn name(self) -> &'static str;
}

impl Named for Seat {
    fn name(self) -> &'static str {
        match self {
            Seat::First => "first",
            Seat::Second => "second",
        }
    }
}

impl Named for Grade {
    fn name(self) -> &'static str {
        match self {
            Grade::Winning => "winning",
            Grade::Blunder => "blunder",
            Grade::Lost => "lost",
        }
    }
}
