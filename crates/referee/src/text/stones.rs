//! Positions, moves and reasons, in a player's words.

use ishitori_core::{Game, Grade, Holding, LastStone, Move, Nim, Position, Rules};

use super::{list, plural};

/// Heaps with more stones than this are drawn cut short.
const MOST_DRAWN: u32 = 30;

/// A, B, … Z, AA, AB….
pub fn heap_name(heap: u32) -> String {
    let letter = char::from(b'A' + (heap % 26) as u8);
    if heap < 26 { letter.to_string() } else { format!("{}{letter}", heap_name(heap / 26 - 1)) }
}

/// `3 from C` or `1 to 3 from C` in Nim; `3` in the parity game.
pub fn takes(heap: Option<u32>, min: u32, max: u32) -> String {
    let amount = if min == max { min.to_string() } else { format!("{min} to {max}") };
    heap.map_or(amount.clone(), |heap| format!("{amount} from {}", heap_name(heap)))
}

/// One legal move at a position.
pub fn one_move(position: &impl Position, mv: Move) -> String {
    takes(position.holdings().is_none().then_some(mv.heap), mv.take, mv.take)
}

/// `3-5-7`, or `8 left, holding 10 against 9`.
pub fn position(position: &impl Position) -> String {
    match position.holdings() {
        None => position.to_string(),
        Some(held) => holdings(position.heaps()[0], held),
    }
}

/// A position of the parity game.
pub fn holdings(left: u32, [mine, theirs]: [u32; 2]) -> String {
    format!("{left} left, holding {mine} against {theirs}")
}

pub fn grade(grade: Grade) -> &'static str {
    match grade {
        Grade::Winning => "winning",
        Grade::Blunder => "blunder",
        Grade::Lost => "lost",
    }
}

/// A heap as a row of stones.
pub fn draw(stones: u32) -> String {
    let row = vec!["●"; stones.min(MOST_DRAWN) as usize].join(" ");
    if stones > MOST_DRAWN { row + " …" } else { row }
}

/// What decides a position of Nim.
pub struct NimSum {
    /// The heaps, modulo `max_take + 1`.
    pub reduced: Vec<u32>,
    pub sum: u32,
    /// Misère play with no reduced heap above 1, where a sum of 1 loses.
    pub endgame: bool,
}

impl NimSum {
    pub fn of(game: &Nim, heaps: &[u32]) -> NimSum {
        let reduced: Vec<u32> = heaps.iter().map(|&heap| game.reduce(heap)).collect();
        NimSum {
            sum: reduced.iter().fold(0, |sum, heap| sum ^ heap),
            endgame: game.last_stone() == LastStone::Loses && reduced.iter().all(|&heap| heap < 2),
            reduced,
        }
    }
}

/// Why the position after a legal move is won or lost, as a phrase: `1-4-4, with
/// nim-sum 1`.
pub fn after<G: Game>(game: &G, from: &G::Position, mv: Move) -> String {
    let mut next = from.clone();
    game.play_unchecked(&mut next, mv);
    match game.rules() {
        Rules::Nim(nim) => match NimSum::of(&nim, next.heaps()) {
            NimSum { endgame: true, reduced, .. } => {
                let singles = reduced.iter().sum::<u32>();
                let kind = if nim.max_take().is_some() { "reduced heap" } else { "heap" };
                let parity = Holding::of(singles);
                format!("{next}, an {parity} number of {kind}s of one")
            }
            NimSum { sum, .. } => format!("{next}, with nim-sum {sum}"),
        },
        Rules::Parity(parity) => {
            let (left, period) = (next.heaps()[0], parity.period());
            let holding = Holding::of(next.holdings().unwrap_or_default()[0]);
            let (stones, remainder) = (plural(left.into(), "stone"), left % period);
            format!("{stones}, remainder {remainder} mod {period}, to an {holding} holding")
        }
    }
}

/// The solution of a game in a sentence.
pub fn theory(rules: &Rules) -> String {
    match rules {
        Rules::Nim(nim) => {
            let reduced = nim.max_take().map(|cap| format!(", each taken mod {}", cap + 1));
            let exception = match nim.last_stone() {
                LastStone::Loses => {
                    "; but when none of them is above 1, an odd number of ones loses"
                }
                LastStone::Wins => "",
            };
            format!(
                "The player to move loses when the nim-sum (the XOR of the heaps{}) is 0{exception}.",
                reduced.unwrap_or_default()
            )
        }
        Rules::Parity(parity) => {
            let losing = |holding| list(parity.losing_remainders(holding), "or");
            format!(
                "Divide the stones left by {}. The player to move loses with remainder {} when \
                 holding an even number, and with remainder {} when holding an odd number.",
                parity.period(),
                losing(Holding::Even),
                losing(Holding::Odd)
            )
        }
    }
}
