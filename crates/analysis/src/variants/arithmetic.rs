//! Small sums and phrases about numbers, which several games share.

/// `a multiple of 4`, or `1 more than a multiple of 4`.
pub(super) fn remainder(remainder: u32, modulus: u32) -> String {
    let more = if remainder == 0 { String::new() } else { format!("{remainder} more than ") };
    format!("{more}a multiple of {modulus}")
}

/// Other limits on a take that a bot's author may have had in mind, each with a clause
/// that states it.
pub(super) fn near_limits(own: Option<u32>) -> Vec<(u32, String)> {
    let near = own.into_iter().flat_map(|own| [own - 1, own + 1]).filter(|&limit| limit > 10);
    let limits = (2..=10).chain(near).filter(|&limit| Some(limit) != own);
    limits.map(|limit| (limit, format!("a move took at most {limit} stones"))).collect()
}

/// The powers of two up to a number.
pub(super) fn powers_up_to(most: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS).map(|bit| 1 << bit).take_while(move |&power| power <= most)
}
