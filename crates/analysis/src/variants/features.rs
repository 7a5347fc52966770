//! Simple features of a won position, from which findings about a bot's mistakes are built.

use super::arithmetic::remainder;
use crate::text::moves::heap_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    HeapsInUse,
    HeapsAboveOne,
    EqualHeaps,
    Stones,
    StonesModulo(u32),
    Heap(u32),
    LargestHeap,
    /// Whether the player to move (if `own`) or the opponent holds an odd number of stones.
    HoldsOdd {
        own: bool,
    },
    WinningMoves,
    SmallestWinningTake,
    LargestWinningTake,
    /// The only heap that has a winning move, counted from 1, or 0 if there is no such heap.
    OnlyWinningHeap,
    WinsInHeap(u32),
    WinsInLargestHeap,
    /// Whether every winning move (if `every`) or at least one empties a heap.
    WinEmpties {
        every: bool,
    },
    EveryWinLeavesOne,
}

/// A test of a feature's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Is(u32),
    AtLeast(u32),
    AtMost(u32),
    IsNot(u32),
}

impl Test {
    #[inline]
    pub fn passes(self, value: u32) -> bool {
        match self {
            Test::Is(wanted) => value == wanted,
            Test::AtLeast(least) => value >= least,
            Test::AtMost(most) => value <= most,
            Test::IsNot(other) => value != other,
        }
    }
}

impl Feature {
    pub fn value<G: ishitori_core::Game>(self, game: &G, position: &G::Position) -> u32 {
        use ishitori_core::Position;
        let heaps = position.heaps();
        let count = |is_counted: fn(u32) -> bool| {
            heaps.iter().filter(|&&held| is_counted(held)).count() as u32
        };
        let wins = || game.winning_moves(position);
        let held = |heap: u32| heaps[heap as usize];
        let largest = || heaps.iter().copied().max().unwrap_or(0);
        match self {
            Feature::HeapsInUse => count(|held| held > 0),
            Feature::HeapsAboveOne => count(|held| held > 1),
            Feature::EqualHeaps => {
                (1..heaps.len()).any(|at| heaps[at] > 0 && heaps[..at].contains(&heaps[at])).into()
            }
            Feature::Stones => heaps.iter().sum(),
            Feature::StonesModulo(modulus) => heaps.iter().sum::<u32>() % modulus,
            Feature::Heap(heap) => held(heap),
            Feature::LargestHeap => largest(),
            Feature::HoldsOdd { own } => {
                position.holdings().map_or(0, |both| both[usize::from(!own)] % 2)
            }
            Feature::WinningMoves => wins().count() as u32,
            Feature::SmallestWinningTake => wins().map(|mv| mv.take).min().unwrap_or(0),
            Feature::LargestWinningTake => wins().map(|mv| mv.take).max().unwrap_or(0),
            Feature::OnlyWinningHeap => {
                wins().map(|mv| mv.heap + 1).reduce(|a, b| if a == b { a } else { 0 }).unwrap_or(0)
            }
            Feature::WinsInHeap(heap) => wins().any(|mv| mv.heap == heap).into(),
            Feature::WinsInLargestHeap => wins().any(|mv| held(mv.heap) == largest()).into(),
            Feature::WinEmpties { every: true } => wins().all(|mv| mv.take == held(mv.heap)).into(),
            Feature::WinEmpties { every: false } => {
                wins().any(|mv| mv.take == held(mv.heap)).into()
            }
            Feature::EveryWinLeavesOne => wins().all(|mv| mv.take + 1 == held(mv.heap)).into(),
        }
    }

    /// The tests that are worth making about one of the feature's values.
    pub fn tests(self, value: u32) -> Vec<Test> {
        use Feature::*;
        match self {
            OnlyWinningHeap if value == 0 => Vec::new(),
            OnlyWinningHeap
            | EqualHeaps
            | HoldsOdd { .. }
            | WinsInHeap(_)
            | WinsInLargestHeap
            | WinEmpties { .. }
            | EveryWinLeavesOne
            | StonesModulo(2) => vec![Test::Is(value)],
            StonesModulo(_) => vec![Test::Is(value), Test::IsNot(value)],
            _ => vec![Test::Is(value), Test::AtLeast(value), Test::AtMost(value)],
        }
    }

    /// A clause that may follow "where".
    pub fn clause(self, test: Test) -> String {
        let (Test::Is(value) | Test::AtLeast(value) | Test::AtMost(value) | Test::IsNot(value)) =
            test;
        let number = if value == 1 { "one".into() } else { value.to_string() };
        let amount = match test {
            Test::Is(0) | Test::AtMost(0) => "no".into(),
            Test::AtLeast(_) => format!("at least {number}"),
            Test::AtMost(_) => format!("at most {number}"),
            _ => format!("exactly {number}"),
        };
        let some =
            |one: &str, many: &str| format!("{amount} {}", if value <= 1 { one } else { many });
        let either = |no: &str, yes: &str| if value == 0 { no } else { yes }.to_owned();
        let stones = some("stone", "stones");
        match (self, test) {
            (Feature::HeapsInUse, _) => some("heap has stones", "heaps have stones"),
            (Feature::HeapsAboveOne, _) => {
                some("heap holds", "heaps hold") + " more than one stone"
            }
            (Feature::EqualHeaps, _) => either("no two heaps are equal", "two heaps are equal"),
            (Feature::Stones, _) => some("stone is left", "stones are left"),
            (Feature::StonesModulo(2), _) => {
                format!("an {} number of stones is left", either("even", "odd"))
            }
            (Feature::StonesModulo(modulus), _) => {
                let not = if matches!(test, Test::IsNot(_)) { "not " } else { "" };
                format!("the stones left are {not}{}", remainder(value, modulus))
            }
            (Feature::Heap(heap), Test::Is(0) | Test::AtMost(0)) => {
                format!("heap {} is empty", heap_name(heap))
            }
            (Feature::Heap(heap), _) => format!("heap {} holds {stones}", heap_name(heap)),
            (Feature::LargestHeap, _) => format!("the largest heap holds {stones}"),
            (Feature::HoldsOdd { own }, _) => format!(
                "{} holds an {} number",
                if own { "it" } else { "its opponent" },
                either("even", "odd")
            ),
            (Feature::WinningMoves, _) => some("move wins", "moves win"),
            (Feature::SmallestWinningTake, Test::AtLeast(_))
            | (Feature::LargestWinningTake, Test::AtMost(_)) => {
                format!("every winning move takes {stones}")
            }
            (Feature::SmallestWinningTake, Test::AtMost(_) | Test::Is(1))
            | (Feature::LargestWinningTake, Test::AtLeast(_)) => {
                format!("it could win by taking {stones}")
            }
            (Feature::SmallestWinningTake, _) => {
                format!("the smallest winning move takes {stones}")
            }
            (Feature::LargestWinningTake, _) => format!("the largest winning move takes {stones}"),
            (Feature::OnlyWinningHeap, _) => {
                format!("every winning move is in heap {}", heap_name(value - 1))
            }
            (Feature::WinsInHeap(heap), _) => {
                format!("{} winning move is in heap {}", either("no", "a"), heap_name(heap))
            }
            (Feature::WinsInLargestHeap, _) => {
                format!("{} winning move is in the largest heap", either("no", "a"))
            }
            (Feature::WinEmpties { every: true }, _) => {
                either("a move wins without emptying a heap", "every winning move empties a heap")
            }
            (Feature::WinEmpties { every: false }, _) => {
                format!("{} winning move empties a heap", either("no", "a"))
            }
            (Feature::EveryWinLeavesOne, _) => format!(
                "{} winning move leaves one stone in its heap",
                either("not every", "every")
            ),
        }
    }
}

/// The features that every game has. `period` is that of the game's solution, if it has one.
pub(super) fn common(period: Option<u32>) -> Vec<Feature> {
    let moduli = period.into_iter().chain((2..=8).filter(|&modulus| Some(modulus) != period));
    let plain = [Feature::SmallestWinningTake, Feature::LargestWinningTake, Feature::Stones];
    plain.into_iter().chain(moduli.map(Feature::StonesModulo)).collect()
}
