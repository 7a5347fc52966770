//! The published chain of patterns for three-heap misère Nim.
//!
//! It steers towards the losing shapes 2-4-6, 1-4-5, 1-2-3, 1-1-1 and 0-x-x.
//! The first rule that fits decides, so order matters. It never consults the
//! solver, and runs unchanged on heaps larger than 3-5-7, where it is weak.

use ishitori_core::Move;

use crate::sink::Sink;
use crate::wait;

/// How the two bugs of the published chain are treated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edition {
    /// As published.
    Verbatim,
    /// As published, but skipping the rule that takes nothing.
    Playable,
    /// As the author's text intends.
    Fixed,
}

type Heaps = [u32; 3];
const A: usize = 0;
const B: usize = 1;
const C: usize = 2;

/// Cut this heap down to this size.
struct Cut(usize, u32);

pub(crate) fn moves(edition: Edition, heaps: &[u32], sink: &mut impl Sink) {
    let at: Heaps = heaps.try_into().expect("the chain plays only three heaps");
    let cut = match at.iter().filter(|&&heap| heap == 0).count() {
        0 => reach_2_4_6(at)
            .or_else(|| reach_1_4_5(at, edition))
            .or_else(|| reach_1_2_3(at, edition))
            .or_else(|| reach_1_1_1(at))
            .or_else(|| reach_0_x_x(at)),
        1 => leave_the_single(at).or_else(|| level_the_two(at)).or_else(|| nibble_the_pair(at)),
        _ => leave_one_stone(at),
    };
    match cut {
        Some(Cut(heap, size)) => sink.offer_only(Move { heap: heap as u32, take: at[heap] - size }),
        None => wait::moves(heaps, 1, sink),
    }
}

fn reach_2_4_6(at: Heaps) -> Option<Cut> {
    match at {
        [3, 4, 6] => Some(Cut(A, 2)),
        [2, 5, 6] => Some(Cut(B, 4)),
        [2, 4, 7] => Some(Cut(C, 6)),
        _ => None,
    }
}

fn reach_1_4_5(at: Heaps, edition: Edition) -> Option<Cut> {
    match at {
        [(2..), 4, 5] | [(2..), 5, 4] => Some(Cut(A, 1)),
        [1, (5..), 5] => Some(Cut(B, 4)),
        [1, 5, (5..)] => Some(Cut(C, 4)),
        [1, 4, (6..)] if edition == Edition::Fixed => Some(Cut(C, 5)),
        // The first bug: this reaches 1-4-4, which is won for the opponent.
        [1, 4, (6..)] => Some(Cut(C, 4)),
        _ => None,
    }
}

fn reach_1_2_3(at: Heaps, edition: Edition) -> Option<Cut> {
    for heap in [A, B, C] {
        let (x, y) = (at[(heap + 1) % 3], at[(heap + 2) % 3]);
        let size = match (x.min(y), x.max(y)) {
            (2, 3) => 1,
            (1, 3) => 2,
            (1, 2) => 3,
            _ => continue,
        };
        let fits = match (heap, size, edition) {
            // The second bug: `=` instead of `>`, which results in a take of 0 stones.
            (A, 3, Edition::Verbatim) => at[A] == 3,
            (A, 3, Edition::Playable) => false,
            _ => at[heap] > size,
        };
        if fits {
            return Some(Cut(heap, size));
        }
    }
    None
}

fn reach_1_1_1(at: Heaps) -> Option<Cut> {
    match at {
        [(2..), 1, 1] => Some(Cut(A, 1)),
        [1, (2..), 1] => Some(Cut(B, 1)),
        [1, 1, (2..)] => Some(Cut(C, 1)),
        _ => None,
    }
}

fn reach_0_x_x(at: Heaps) -> Option<Cut> {
    match at {
        [a, b, _] if a == b => Some(Cut(C, 0)),
        [_, b, c] if b == c => Some(Cut(A, 0)),
        [a, _, c] if a == c => Some(Cut(B, 0)),
        _ => None,
    }
}

/// With one heap empty and one stone in another, empty the third.
fn leave_the_single(at: Heaps) -> Option<Cut> {
    match at {
        [0, 1, _] | [1, 0, _] => Some(Cut(C, 0)),
        [_, 1, 0] | [_, 0, 1] => Some(Cut(A, 0)),
        [0, _, 1] | [1, _, 0] => Some(Cut(B, 0)),
        _ => None,
    }
}

/// With one heap empty, cut the larger of the others to the smaller.
fn level_the_two(at: Heaps) -> Option<Cut> {
    let smaller = at.into_iter().filter(|&heap| heap > 0).min()?;
    let larger = at.into_iter().position(|heap| heap > smaller)?;
    Some(Cut(larger, smaller))
}

/// With one heap empty and the others equal, take one stone from the heap after the empty one.
fn nibble_the_pair(at: Heaps) -> Option<Cut> {
    let next = (at.into_iter().position(|heap| heap == 0)? + 1) % 3;
    Some(Cut(next, at[next] - 1))
}

fn leave_one_stone(at: Heaps) -> Option<Cut> {
    Some(Cut(at.into_iter().position(|heap| heap > 0)?, 1))
}
