//! Chance from the system.

/// A seed for a run that was given none; short, so that it is easy to retype.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}
