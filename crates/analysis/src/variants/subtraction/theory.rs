//! The solution of a subtraction game in its own terms: the losing sizes, their period, and
//! Grundy values.

use ishitori_core::{
    Game, LastStone, Period, Position, Subtraction, SubtractionPosition, TakeRule, Value,
};

use crate::text::{join, list, plural};
use crate::variants::arithmetic::{HOW_TO_XOR, remainder, worked_xor};
use crate::variants::heaps;
use crate::variants::variant::Calculation;

/// The maximum count of numbers listed in one sentence.
const MOST_LISTED: u32 = 16;
/// The search for heap sizes to list in a sentence stops at this size.
const LARGEST_LISTED: u32 = 50_000;

/// The solution in a sentence or two.
pub(super) fn in_words(game: &Subtraction) -> String {
    match (game.heaps(), game.last_stone()) {
        ([_], _) => format!(
            "To win, leave a losing size, from which the player to move cannot win. {}",
            losing_sizes(game)
        ),
        (_, LastStone::Wins) => format!(
            "The player to move loses when the XOR of the heaps' Grundy values is 0. A heap's \
             value is the smallest number that is not the value of a heap which one move makes of \
             it. {}",
            first_values(game)
        ),
        (_, LastStone::Loses) => "With several heaps and a last stone that loses, no shortcut is \
                                  known in general, so every position was searched. The player to \
                                  move loses where every move leaves a position that the opponent wins."
            .into(),
    }
}

fn losing_sizes(game: &Subtraction) -> String {
    let alone = single_heap(game);
    let first_size = u32::from(game.last_stone() == LastStone::Loses);
    let losing = |end: u32| (first_size..end).filter(|&size| loses(&alone, size));
    let first = || join(&Vec::from_iter(losing(LARGEST_LISTED).take(6)), ", ");
    if *game.take_rule() == TakeRule::HALF {
        return match game.last_stone() {
            LastStone::Loses => format!("Each is one less than a power of 2: {}…", first()),
            LastStone::Wins => {
                format!("They are {}… After 2, each is one more than twice the last.", first())
            }
        };
    }
    let Some(Period { start, length }) = game.losing_period() else {
        return format!("They begin {}…", first());
    };
    let mut remainders: Vec<u32> =
        losing(start + length).filter(|&size| size >= start).map(|size| size % length).collect();
    remainders.sort_unstable();
    let early: Vec<u32> = losing(start).collect();
    if (remainders.len() + early.len()) as u32 > MOST_LISTED {
        return format!(
            "They begin {}… From {} on, they repeat with a period of {length}.",
            first(),
            plural(start.into(), "stone")
        );
    }
    let sizes = match remainders[..] {
        [only] => remainder(only, length),
        _ => format!("{} more than a multiple of {length}", list(&remainders, "or")),
    };
    if early.is_empty() {
        return format!("They repeat with a period of {length}: each is {sizes}.");
    }
    format!(
        "From {start} stones on, they repeat with a period of {length}: each is {sizes}. Below \
         that, they are {}.",
        list(early, "and")
    )
}

fn first_values(game: &Subtraction) -> String {
    let alone = single_heap(game);
    let values = |end| join(&Vec::from_iter((0..end).flat_map(|size| alone.grundy(size))), ", ");
    match game.grundy_period() {
        Some(Period { start: 0, length }) if length <= MOST_LISTED => format!(
            "From 0 stones on, the values are {}, and repeat with a period of {length}.",
            values(length)
        ),
        Some(Period { start, length }) => format!(
            "From 0 stones on, the values are {}… From {start} on, they repeat with a period of \
             {length}.",
            values(MOST_LISTED)
        ),
        None => format!("From 0 stones on, the values are {}…", values(MOST_LISTED)),
    }
}

/// The same rules with one heap, which has all the sizes that a sentence may list.
fn single_heap(game: &Subtraction) -> Subtraction {
    let size = LARGEST_LISTED.max(game.smallest_take());
    Subtraction::new(&[size], game.last_stone(), game.take_rule().clone())
        .expect("one heap is within the limits")
}

fn loses(single_heap: &Subtraction, size: u32) -> bool {
    single_heap.position(&[size]).is_ok_and(|at| single_heap.value(&at) == Value::Loss)
}

/// Explains how to combine several heaps' Grundy values, if these determine the winner.
pub(super) fn terms(game: &Subtraction, example: &SubtractionPosition) -> Option<String> {
    let values = grundy_values(game, example).filter(|values| values.len() > 1)?;
    Some(format!(
        "To combine the values, write each {HOW_TO_XOR}. At {example} the values give {}.",
        worked_xor(&values)
    ))
}

/// A phrase that gives a position and the reason why it is won or lost.
pub(super) fn explain(game: &Subtraction, position: &SubtractionPosition) -> String {
    let is_lost = game.value(position) == Value::Loss;
    if let [held] = *position.heaps() {
        let verdict = if is_lost { "a losing size" } else { "not a losing size" };
        let rest = remainder_in_period(game, held).map(|rest| format!(" ({rest})"));
        return format!("{}, {verdict}{}", plural(held.into(), "stone"), rest.unwrap_or_default());
    }
    match grundy_values(game, position) {
        Some(values) => format!(
            "{position}, with Grundy values {}, whose XOR is {}",
            list(&values, "and"),
            values.iter().fold(0, |sum, value| sum ^ value)
        ),
        None if is_lost => format!("{position}, which the player to move loses"),
        None => format!("{position}, which the player to move wins"),
    }
}

pub(super) fn calculation(game: &Subtraction, position: &SubtractionPosition) -> Calculation {
    if let [held] = *position.heaps() {
        let remark = remainder_in_period(game, held).map(|rest| format!("Here {held} is {rest}."));
        return Calculation { table: Vec::new(), remark };
    }
    let table = grundy_values(game, position)
        .map(|values| heaps::xor_table(position.heaps(), &values, Some("Grundy value".into())));
    Calculation { table: table.unwrap_or_default(), remark: None }
}

fn grundy_values(game: &Subtraction, position: &SubtractionPosition) -> Option<Vec<u32>> {
    position.heaps().iter().map(|&held| game.grundy(held)).collect()
}

/// `2 more than a multiple of 7`, for a size at which the losing sizes have that period.
fn remainder_in_period(game: &Subtraction, size: u32) -> Option<String> {
    let period = game.losing_period().filter(|period| size >= period.start)?;
    Some(remainder(size % period.length, period.length))
}
