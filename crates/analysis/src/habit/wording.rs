//! A habit as a sentence.

use super::description::{Amount, Description, Heap, Target};
use crate::text::moves::heap_name;
use crate::variants::remainder;

const OR_NEAR: &str = ", or as near to that as it may";

pub struct Wording {
    pub description: Description,
    pub is_random: bool,
    pub has_exceptions: bool,
    /// Whether the rules allow a take of one stone.
    pub may_take_one: bool,
}

impl Wording {
    pub fn sentence(&self) -> String {
        let Description { heap, amount, only_first } = self.description;
        let always = if self.has_exceptions { "nearly always" } else { "always" };
        let never = if self.has_exceptions { "almost never" } else { "never" };
        let from = heap.after_a_take();
        let takes = |stones: &str, rest: &str| format!("It {always} takes {stones}{from}{rest}");
        let aims = |condition: &str, aim: &str| {
            format!("{condition}, it {always} takes{from} so that {aim}")
        };
        let sentence = match (heap, amount) {
            (Heap::Any, Amount::Any) => {
                return format!("It {always} picks a legal move at random");
            }
            (Heap::AnyBut(heap), _) => {
                format!("It {never} takes from heap {}, unless it must", heap_name(heap))
            }
            (_, Amount::NotAll) => format!("It {never} empties a heap, unless it must"),
            (_, Amount::Any) => format!("It {always} takes{from}"),
            (_, Amount::Fewest) if self.may_take_one => takes("one stone", ""),
            (_, Amount::Fewest) => takes("as few stones as it may", ""),
            (_, Amount::Most) => takes("as many stones as it may", ""),
            (_, Amount::Near(target)) => takes(&target.in_words(), OR_NEAR),
            (_, Amount::UpTo(most)) => takes(&format!("at most {most} stones"), ""),
            (_, Amount::Matching) => aims("Where it can", "two heaps are left equal"),
            (_, Amount::Holding(0)) => aims("Where it can", "it holds an even number"),
            (_, Amount::Holding(_)) => aims("Where it can", "it holds an odd number"),
            (_, Amount::Leaving { remainder, modulus, unless_so_already }) => {
                let aim = format!("the stones left are {}", number_with(remainder, modulus));
                let exception = if unless_so_already { ", unless they are so already" } else { "" };
                aims("Where it can", &aim) + exception
            }
            (_, Amount::Losing) => {
                format!("Where it can, it {always} makes a move that lets its opponent win")
            }
        };
        match (only_first, self.is_random) {
            (true, _) => sentence + ", and picks the first such move",
            (false, true) => sentence + ", and picks among such moves at random",
            (false, false) => sentence,
        }
    }
}

fn number_with(rest: u32, modulus: u32) -> String {
    match (rest, modulus) {
        (0, 2) => "an even number".into(),
        (_, 2) => "an odd number".into(),
        _ => remainder(rest, modulus),
    }
}

impl Heap {
    fn after_a_take(self) -> &'static str {
        match self {
            Heap::Any | Heap::AnyBut(_) => "",
            Heap::Largest => " from the largest heap",
            Heap::Smallest => " from the smallest heap that allows a move",
            Heap::First => " from the first heap that allows a move",
            Heap::Last => " from the last heap that allows a move",
        }
    }
}

impl Target {
    fn in_words(self) -> String {
        match self {
            Target::Stones(stones) => format!("{stones} stones"),
            Target::AllButOne => "all but one stone".into(),
            Target::HalfRoundedDown => "half of the stones (rounded down)".into(),
            Target::HalfRoundedUp => "half of the stones (rounded up)".into(),
        }
    }
}
