//! The language of habits: which heap a bot takes from, and how many stones.

use ishitori_core::{Move, Takes};

use super::options::{MoveSet, PositionMoves};

/// Moduli up to this one are always tried for the number of stones left.
const LARGEST_MODULUS: u32 = 8;

/// Selects some of the legal moves at each position. Where it selects none, it does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    pub heap: Heap,
    pub amount: Amount,
    /// Whether only the first selected move is meant, in order of heap and take, as when a bot's
    /// loop returns its first match.
    pub only_first: bool,
}

/// Which heap the bot takes from, among those that allow a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heap {
    Any,
    Largest,
    Smallest,
    First,
    Last,
    AnyBut(u32),
}

/// How many stones the bot takes, among a heap's legal takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Any,
    Fewest,
    Most,
    /// The largest take that is not above a target, or else the smallest.
    Near(Target),
    UpTo(u32),
    NotAll,
    /// Any take that leaves the heap equal to another heap.
    Matching,
    /// Any take after which the total of stones is `remainder` modulo `modulus`.
    Leaving {
        remainder: u32,
        modulus: u32,
        unless_so_already: bool,
    },
    /// Any take after which the player's own stones have this remainder modulo 2.
    Holding(u32),
    /// Any take that throws a win away.
    Losing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Stones(u32),
    AllButOne,
    HalfRoundedDown,
    HalfRoundedUp,
}

impl Description {
    pub const ANY_MOVE: Description = Description::new(Heap::Any, Amount::Any);

    const fn new(heap: Heap, amount: Amount) -> Description {
        Description { heap, amount, only_first: false }
    }

    /// The descriptions that are worth trying in a game with this `start`, the simplest first.
    /// `takes` are amounts that the bot is seen to favour.
    pub fn all(start: &PositionMoves, takes: &[u32]) -> Vec<Description> {
        let has_several_heaps = start.heaps.len() > 1;
        let heaps: &[Heap] = match has_several_heaps {
            true => &[Heap::Any, Heap::Largest, Heap::Smallest, Heap::First, Heap::Last],
            false => &[Heap::Any],
        };
        let mut all = Vec::new();
        for amount in Amount::all(start, takes) {
            all.extend(heaps.iter().map(|&heap| Description::new(heap, amount)));
        }
        all.push(Description::new(Heap::Any, Amount::Losing));
        all.push(Description::new(Heap::Any, Amount::NotAll));
        if has_several_heaps {
            let avoiding = |heap| Description::new(Heap::AnyBut(heap), Amount::Any);
            all.extend((0..start.heaps.len() as u32).map(avoiding));
        }
        let aims = all.iter().filter(|description| description.amount.is_an_aim());
        all.extend(Vec::from_iter(aims.map(|&aim| Description { only_first: true, ..aim })));
        all
    }

    pub fn is_an_aim(self) -> bool {
        self.amount.is_an_aim()
    }

    pub fn needs_winning_moves(self) -> bool {
        self.amount == Amount::Losing
    }

    /// Replaces `picked` with the moves that fit.
    pub fn pick(self, options: &PositionMoves, picked: &mut MoveSet) {
        picked.clear();
        let heaps = || options.legal.iter().map(|takes| takes.heap);
        let sizes = || heaps().map(|heap| options.held(heap));
        let mut pick_where = |is_wanted: &dyn Fn(u32) -> bool| {
            for legal in options.legal.chunk_by(|a, b| a.heap == b.heap) {
                if is_wanted(legal[0].heap) {
                    self.amount.pick(options, legal, picked);
                }
            }
        };
        match self.heap {
            Heap::Any => pick_where(&|_| true),
            Heap::Largest | Heap::Smallest => {
                let size = if self.heap == Heap::Largest { sizes().max() } else { sizes().min() };
                pick_where(&|heap| Some(options.held(heap)) == size);
            }
            Heap::First => pick_where(&|heap| Some(heap) == heaps().next()),
            Heap::Last => pick_where(&|heap| Some(heap) == heaps().next_back()),
            Heap::AnyBut(avoided) => pick_where(&|heap| heap != avoided),
        }
        if self.only_first {
            picked.keep_first();
        }
    }
}

impl Amount {
    fn all(start: &PositionMoves, takes: &[u32]) -> Vec<Amount> {
        let mut all = vec![Amount::Any, Amount::Fewest, Amount::Most];
        all.extend(takes.iter().map(|&take| Amount::Near(Target::Stones(take))));
        let targets = [Target::AllButOne, Target::HalfRoundedDown, Target::HalfRoundedUp];
        all.extend(targets.map(Amount::Near));
        all.extend(takes.iter().map(|&take| Amount::UpTo(take)));
        all.extend((start.heaps.len() > 1).then_some(Amount::Matching));
        if start.holding.is_some() {
            all.extend([0, 1].map(Amount::Holding));
        }
        // A bot that computes modulo m takes at most m - 1, so its takes suggest moduli.
        let own_moduli = takes.iter().map(|take| take + 1);
        let own_moduli = own_moduli.filter(|own| (LARGEST_MODULUS + 1..=32).contains(own));
        let moduli = Vec::from_iter((2..=LARGEST_MODULUS).chain(own_moduli));
        for unless_so_already in [false, true] {
            for &modulus in &moduli {
                let leaving = |remainder| Amount::Leaving { remainder, modulus, unless_so_already };
                all.extend((0..modulus).map(leaving));
            }
        }
        all
    }

    /// Whether the amount describes a goal for the move, which several moves or none may achieve.
    fn is_an_aim(self) -> bool {
        matches!(
            self,
            Amount::Matching | Amount::Leaving { .. } | Amount::Holding(_) | Amount::Losing
        )
    }

    /// Adds those of one heap's `legal` takes that fit.
    fn pick(self, options: &PositionMoves, legal: &[Takes], picked: &mut MoveSet) {
        let heap = legal[0].heap;
        let held = options.held(heap);
        let single = |take| Takes::from(Move { heap, take });
        let up_to = |most: u32| {
            let reaching = legal.iter().filter(move |takes| takes.min <= most);
            reaching.map(move |&takes| Takes { max: takes.max.min(most), ..takes })
        };
        let nearest = |target| up_to(target).next_back().map_or(legal[0].min, |takes| takes.max);
        match self {
            Amount::Any => legal.iter().for_each(|&takes| picked.add(takes)),
            Amount::Fewest => picked.add(single(legal[0].min)),
            Amount::Most => picked.add(single(legal[legal.len() - 1].max)),
            Amount::Near(target) => picked.add(single(nearest(target.stones(held)))),
            Amount::UpTo(most) => up_to(most).for_each(|takes| picked.add(takes)),
            Amount::NotAll => up_to(held - 1).for_each(|takes| picked.add(takes)),
            Amount::Matching => {
                for (index, &other) in options.heaps.iter().enumerate() {
                    let is_new = || !options.heaps[..index].contains(&other);
                    let is_legal = |take| nearest(take) == take;
                    if (1..held).contains(&other) && is_legal(held - other) && is_new() {
                        picked.add(single(held - other));
                    }
                }
            }
            Amount::Leaving { remainder, modulus, unless_so_already } => {
                let surplus = (options.stones() + modulus - remainder) % modulus;
                if surplus > 0 || !unless_so_already {
                    for &takes in legal {
                        picked.add_with_remainder(takes, surplus, modulus);
                    }
                }
            }
            Amount::Holding(remainder) => {
                for &takes in legal {
                    picked.add_with_remainder(takes, options.holding.unwrap_or(0) + remainder, 2);
                }
            }
            Amount::Losing if options.winning.is_empty() => {}
            Amount::Losing => {
                for mut rest in legal.iter().copied() {
                    for good in options.winning.iter().filter(|good| good.heap == heap) {
                        if (rest.min..=rest.max).contains(&good.take) {
                            picked.add(Takes { max: good.take - 1, ..rest });
                            rest.min = good.take + 1;
                        }
                    }
                    picked.add(rest);
                }
            }
        }
    }
}

impl Target {
    fn stones(self, held: u32) -> u32 {
        match self {
            Target::Stones(stones) => stones,
            Target::AllButOne => held - 1,
            Target::HalfRoundedDown => held / 2,
            Target::HalfRoundedUp => held.div_ceil(2),
        }
    }
}

#[cfg(test)]
mod tests {
    use ishitori_core::{LastStone, Nim, Parity, Subtraction, TakeRule};

    use super::*;
    use crate::positions::{Cases, StateSpace};
    use crate::variants::Variant;

    /// The reference implementation: whether a single move fits a description.
    fn fits(description: Description, options: &PositionMoves, legal: &[Move], mv: Move) -> bool {
        let held = options.held(mv.heap);
        let heap_fits = match description.heap {
            Heap::Any => true,
            Heap::Largest => legal.iter().all(|other| options.held(other.heap) <= held),
            Heap::Smallest => legal.iter().all(|other| options.held(other.heap) >= held),
            Heap::First => legal.iter().all(|other| other.heap >= mv.heap),
            Heap::Last => legal.iter().all(|other| other.heap <= mv.heap),
            Heap::AnyBut(heap) => heap != mv.heap,
        };
        let takes = || legal.iter().filter(|other| other.heap == mv.heap).map(|other| other.take);
        let amount_fits = match description.amount {
            Amount::Any => true,
            Amount::Fewest => takes().min() == Some(mv.take),
            Amount::Most => takes().max() == Some(mv.take),
            Amount::Near(target) => {
                let below = takes().filter(|&take| take <= target.stones(held)).max();
                below.or(takes().min()) == Some(mv.take)
            }
            Amount::UpTo(most) => mv.take <= most,
            Amount::NotAll => mv.take < held,
            Amount::Matching => mv.take < held && options.heaps.contains(&(held - mv.take)),
            Amount::Leaving { remainder, modulus, unless_so_already } => {
                (options.stones() - mv.take) % modulus == remainder
                    && !(unless_so_already && options.stones() % modulus == remainder)
            }
            Amount::Holding(remainder) => (options.holding.unwrap() + mv.take) % 2 == remainder,
            Amount::Losing => !options.winning.is_empty() && !options.winning.contains(&mv),
        };
        heap_fits && amount_fits
    }

    fn check_every_description<G: Variant>(game: &G) {
        let states = StateSpace::new(game).unwrap();
        let mut options = PositionMoves::default();
        let mut picked = MoveSet::default();
        options.load(game, &game.start());
        let descriptions = Description::all(&options, &[2, 9]);
        for position in states.all().map(|rank| states.position(rank)) {
            options.load(game, &position);
            options.load_winning(game, &position);
            let legal = Vec::from_iter(game.legal_moves(&position));
            for &description in &descriptions {
                description.pick(&options, &mut picked);
                let expected = legal.iter().filter(|&&mv| fits(description, &options, &legal, mv));
                let most = if description.only_first { 1 } else { legal.len() };
                let expected = Vec::from_iter(expected.take(most));
                let found = Vec::from_iter(legal.iter().filter(|&&mv| picked.includes(mv.into())));
                assert_eq!(found, expected, "{description:?} at {position}");
                assert_eq!(picked.count() as usize, expected.len(), "{description:?} {position}");
            }
        }
    }

    #[test]
    fn runs_of_takes_hold_the_moves_that_fit_one_by_one() {
        check_every_description(&Nim::new(&[2, 5, 3], LastStone::Loses, None).unwrap());
        check_every_description(&Nim::new(&[7, 4], LastStone::Wins, Some(3)).unwrap());
        check_every_description(&Parity::default());
        for rule in [TakeRule::HALF, TakeRule::one_of(&[2, 3, 5]).unwrap()] {
            check_every_description(&Subtraction::new(&[9, 6], LastStone::Wins, rule).unwrap());
        }
    }
}
