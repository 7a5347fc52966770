//! What Nim and the subtraction games share: several heaps, and a last stone that wins or loses.

use ishitori_bot::{Rng, ffi};
use ishitori_core::{LastStone, Nim, Rules};

use super::arithmetic::powers_up_to;
use super::choices::{BadRules, GameInfo, MaxTake, RuleChoices};
use super::features::{self, Feature};
use super::variant::{GridPlace, StoneRow, TableText};
use crate::text::join;
use crate::text::moves::heap_name;

pub(super) const INFO: &GameInfo = &GameInfo {
    name: "nim",
    alias: Some("subtraction"),
    start_key: "heaps",
    names_heaps: true,
    goal_key: "last_stone",
    goals: ["loses", "wins"],
    other_keys: &["takes"],
    position_keys: &["heaps"],
    position_help: "give every heap, like 1,4,6; in a file, a list of them is [[1, 4, 6]]",
    shorthand: |_| None,
    build,
};

fn build(choices: RuleChoices) -> Result<Rules, BadRules> {
    let smallest_take = choices.takes.iter().flatten().copied().min().unwrap_or(1).max(1);
    let heaps = match (choices.start, choices.reaching) {
        (Some(start), _) => start,
        // A finished position cannot be the start, so use a larger one that leads to it.
        (None, Some(heaps)) if smallest_take == 1 && heaps.iter().sum::<u32>() < 2 => {
            vec![2; heaps.len()]
        }
        (None, Some(heaps)) if heaps.iter().all(|&held| held < smallest_take) => {
            heaps.iter().map(|held| held + smallest_take).collect()
        }
        (None, heaps) => heaps.unwrap_or(Nim::default().heaps().to_vec()),
    };
    let last_stone = if choices.goal == Some("wins") { LastStone::Wins } else { LastStone::Loses };
    Ok(match (choices.takes, choices.max_take.unwrap_or(MaxTake::NoLimit)) {
        (None, MaxTake::NoLimit) => Rules::Nim(Nim::new(&heaps, last_stone, None)?),
        (None, MaxTake::Stones(most)) => Rules::Nim(Nim::new(&heaps, last_stone, Some(most))?),
        (None, MaxTake::Half) => Rules::with_half(&heaps, last_stone)?,
        (Some(takes), MaxTake::NoLimit) => Rules::with_takes(&heaps, last_stone, &takes)?,
        (Some(_), _) => {
            return Err(BadRules::at(
                "max_take",
                "a set of takes and a largest take cannot both be given",
                "remove this limit: the set alone says what a move may take",
            ));
        }
    })
}

/// The command-line flags that select these rules. `take_flag` is the flag for the take rule.
pub(super) fn flags(
    heaps: &[u32],
    take_flag: Option<String>,
    last_stone: LastStone,
) -> Vec<String> {
    let flags = [
        (heaps != Nim::default().heaps()).then(|| format!("--heaps {}", join(heaps, ","))),
        take_flag,
        (last_stone == LastStone::Wins).then(|| "--last-stone wins".into()),
    ];
    flags.into_iter().flatten().collect()
}

pub(super) fn c_goal(last_stone: LastStone) -> u32 {
    match last_stone {
        LastStone::Loses => ffi::LAST_LOSES,
        LastStone::Wins => ffi::LAST_WINS,
    }
}

/// The opposite last-stone rule, with a clause that describes it.
pub(super) fn other_last_stone(last_stone: LastStone) -> (LastStone, &'static str) {
    match last_stone {
        LastStone::Loses => (LastStone::Wins, "the last stone won"),
        LastStone::Wins => (LastStone::Loses, "the last stone lost"),
    }
}

/// The features of a game with `count` heaps. `period` is that of its solution, if it has one.
pub(super) fn features(count: u32, period: Option<u32>) -> Vec<Feature> {
    let common = features::common(period);
    if count == 1 {
        return common;
    }
    let named_heaps = || (0..count).filter(|&heap| heap < 7 || heap == count - 1);
    let mut all = vec![
        Feature::HeapsAboveOne,
        Feature::HeapsInUse,
        Feature::OnlyWinningHeap,
        Feature::WinEmpties { every: true },
        Feature::WinEmpties { every: false },
        Feature::EveryWinLeavesOne,
    ];
    all.extend(common);
    all.extend(named_heaps().map(Feature::Heap));
    all.extend([
        Feature::EqualHeaps,
        Feature::LargestHeap,
        Feature::WinsInLargestHeap,
        Feature::WinningMoves,
    ]);
    all.extend(named_heaps().map(Feature::WinsInHeap));
    all
}

/// Draws random heaps of at most about `most` stones, none larger than in `start`.
pub(super) fn draw_small(start: &[u32], most: u32, rng: &mut Rng) -> Vec<u32> {
    // Occasionally make a heap nearly empty, or equal to the previous heap.
    let mut heaps = Vec::new();
    let sparse = rng.below(4) * rng.below(start.len() as u32);
    for &start in start {
        heaps.push(start.min(match rng.below(8 + 4 * sparse) {
            0 => heaps.last().copied().unwrap_or(0),
            1 => rng.below(3),
            2..8 => rng.below(most.min(start) + 1),
            _ => rng.below(4) / 3,
        }));
    }
    heaps
}

/// Smaller positions that resemble `heaps`. `period` is the period of the solution, if any.
pub(super) fn smaller(heaps: &[u32], period: Option<u32>) -> Vec<Vec<u32>> {
    let mut all = vec![
        heaps.iter().map(|held| held / 2).collect(),
        heaps.iter().map(|&held| period.map_or(held, |period| held % period)).collect(),
    ];
    for (at, &held) in heaps.iter().enumerate().filter(|(_, held)| **held > 0) {
        let periods = period
            .into_iter()
            .flat_map(|period| powers_up_to(held / period).map(move |times| times * period));
        for amount in powers_up_to(held).chain(periods).chain([held]) {
            // Taking the same amount from two heaps often preserves the winner.
            let twin = (at + 1..heaps.len()).find(|&other| heaps[other] & amount == amount);
            let mut smaller = heaps.to_vec();
            smaller[at] -= amount;
            all.push(smaller.clone());
            if let Some(twin) = twin {
                smaller[twin] -= amount;
                all.push(smaller);
            }
        }
    }
    all
}

/// A position's cell in the grids. For a single heap, a row is as long as the solution's `period`,
/// if that is short, so that all positions in a column have the same remainder.
pub(super) fn grid_place(heaps: &[u32], period: Option<u32>) -> GridPlace {
    match *heaps {
        [ref others @ .., row, column] => {
            let titles =
                (0..).zip(others).map(|(heap, held)| format!("{} = {held}", heap_name(heap)));
            GridPlace { grid: titles.collect::<Vec<_>>().join(", "), row, column }
        }
        ref one => {
            let column = one[0] % period.filter(|&period| period <= 16).unwrap_or(10);
            GridPlace { grid: String::new(), row: one[0] - column, column }
        }
    }
}

pub(super) fn grid_legend(count: u32) -> String {
    match count {
        1 => "The stones left are the row's number plus the column's.".into(),
        _ => format!(
            "Rows count heap {}, and columns heap {}.",
            heap_name(count - 2),
            heap_name(count - 1)
        ),
    }
}

pub(super) fn rows(heaps: &[u32]) -> Vec<StoneRow> {
    let row = |(heap, &stones)| StoneRow { name: heap_name(heap), stones };
    (0..).zip(heaps).map(row).collect()
}

/// A table that works out the XOR of `counted`, the heaps' values. If `title` names these values,
/// the table also has a column for the heap sizes.
pub(super) fn xor_table(heaps: &[u32], counted: &[u32], title: Option<String>) -> Vec<Vec<String>> {
    let width = counted.iter().max().map_or(1, |&largest| largest.max(1).ilog2() as usize + 1);
    let row = |name: String, held: String, counted: String, binary: String| match title {
        Some(_) => vec![name, held, counted, binary],
        None => vec![name, counted, binary],
    };
    let figures = |name, held, counted: u32| {
        row(name, held, counted.to_string(), format!("{counted:0width$b}"))
    };
    let counted_title = title.clone().unwrap_or("stones".into());
    let mut table = vec![row("heap".into(), "stones".into(), counted_title, "binary".into())];
    for ((heap, held), &counted) in (0..).zip(heaps).zip(counted) {
        table.push(figures(heap_name(heap), held.to_string(), counted));
    }
    table.push(figures(
        "XOR".into(),
        String::new(),
        counted.iter().fold(0, |sum, each| sum ^ each),
    ));
    table
}

/// A list of the positions that lose, each with its heaps in rising order.
pub(super) fn shapes_text(
    shapes: impl Iterator<Item = impl ToString>,
) -> impl Iterator<Item = TableText> {
    let title = "The shapes that lose for the player to move, with the heaps in any order:";
    let mut shapes = shapes.map(|shape| shape.to_string()).peekable();
    let none = shapes.peek().is_none().then(|| "none before the end".into());
    let lines = shapes.chain(none).map(TableText::Line);
    [TableText::Paragraph(title.into())].into_iter().chain(lines)
}
