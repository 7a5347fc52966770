//! Arithmetic helpers and phrases about numbers, shared by several games.

use crate::text::join;

/// `a multiple of 4`, or `1 more than a multiple of 4`.
pub(crate) fn remainder(remainder: u32, modulus: u32) -> String {
    let more = if remainder == 0 { String::new() } else { format!("{remainder} more than ") };
    format!("{more}a multiple of {modulus}")
}

/// The words that follow "write each number" in an explanation of XOR.
pub(super) const HOW_TO_XOR: &str = "in binary, and put a 1 in each column that has an odd number \
                                     of ones. This is called XOR, and is `^` in most languages";

/// `1 XOR 4 XOR 6 = 001 XOR 100 XOR 110 = 011 = 3`.
pub(super) fn worked_xor(numbers: &[u32]) -> String {
    let sum = numbers.iter().fold(0, |sum, number| sum ^ number);
    let width = numbers.iter().max().map_or(1, |&largest| largest.max(1).ilog2() as usize + 1);
    let binary = Vec::from_iter(numbers.iter().map(|number| format!("{number:0width$b}")));
    format!("{} = {} = {sum:0width$b} = {sum}", join(numbers, " XOR "), binary.join(" XOR "))
}

/// Other values of `max_take` that a bot's author may have assumed, each with a clause that
/// describes it.
pub(super) fn near_limits(own: Option<u32>) -> Vec<(u32, String)> {
    let near = own.into_iter().flat_map(|own| [own - 1, own + 1]).filter(|&limit| limit > 10);
    let limits = (2..=10).chain(near).filter(|&limit| Some(limit) != own);
    limits.map(|limit| (limit, format!("a move took at most {limit} stones"))).collect()
}

/// The powers of two up to a number.
pub(super) fn powers_up_to(most: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS).map(|bit| 1 << bit).take_while(move |&power| power <= most)
}
