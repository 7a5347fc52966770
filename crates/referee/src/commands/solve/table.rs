//! A whole game's solution. It is written as it is made, since it may be long.

use std::iter::once;

use anyhow::Result;
use ishitori_core::{Game, Holding, Nim, NimPosition, Parity, Position, Rules, Value};
use serde::Serialize;

use super::Solution;
use crate::commands::flags::TableOrJson;
use crate::config::rules;
use crate::notation::{MoveData, PositionData};
use crate::output::{self, Lazy};
use crate::text::{WIDTH, heading, list, stones, wrap};

const HOLDINGS: [Holding; 2] = [Holding::Even, Holding::Odd];

pub fn print(rules: &Rules, format: TableOrJson) -> Result<()> {
    match rules {
        Rules::Nim(game) => {
            rules::count_positions(rules)?;
            nim(game, format)
        }
        Rules::Parity(game) => parity(game, format),
    }
}

/// The rules, who wins the start, and the theory.
fn opening<G: Game>(game: &G) -> String {
    let start = match game.value(&game.start()) {
        Value::Win => format!(
            "The first player wins, by taking {}.",
            list(MoveData::winning(game, &game.start()), "or")
        ),
        Value::Loss => "The second player wins.".into(),
    };
    format!(
        "{}{}\n{}\n",
        heading(&game.rules().to_string()),
        wrap("", &start),
        wrap("", &stones::theory(&game.rules()))
    )
}

fn nim(game: &Nim, format: TableOrJson) -> Result<()> {
    #[derive(Serialize)]
    struct Table<T> {
        #[serde(flatten)]
        start: Solution,
        losing_shapes: T,
    }
    // With the start sorted, each shape that play can reach comes up sorted exactly once.
    let mut heaps = game.heaps().to_vec();
    heaps.sort_unstable();
    let sorted = Nim::new(&heaps, game.last_stone(), game.max_take())?;
    let (space, mut position) = (sorted.space()?, sorted.start());
    let is_shape = |at: &NimPosition| at.heaps().is_sorted() && sorted.value(at) == Value::Loss;
    let shapes = (0..space.count()).filter_map(|rank| {
        space.load(rank, &mut position);
        is_shape(&position).then(|| PositionData::of(&position))
    });
    match format {
        TableOrJson::Json => output::json(&Table {
            start: Solution::of(game, &game.start()),
            losing_shapes: Lazy::new(shapes),
        }),
        TableOrJson::Table => {
            let title = opening(game)
                + "The shapes that lose for the player to move, with the heaps in any order:\n";
            let mut shapes = shapes.map(|shape| format!("  {shape}\n")).peekable();
            let none = shapes.peek().is_none().then(|| "  none before the end\n".into());
            output::print_all(once(title).chain(shapes).chain(none))
        }
    }
}

/// The winning takes with some stones left, for each holding.
#[derive(Serialize)]
struct Row {
    stones: u32,
    even: Vec<u32>,
    odd: Vec<u32>,
}

impl Row {
    /// Which holding wins.
    fn mark(&self) -> char {
        match (self.even.is_empty(), self.odd.is_empty()) {
            (false, true) => 'e',
            (true, false) => 'o',
            _ => '*',
        }
    }
}

fn parity(game: &Parity, format: TableOrJson) -> Result<()> {
    #[derive(Serialize)]
    struct Table<T> {
        #[serde(flatten)]
        start: Solution,
        period: u32,
        lost_starts: Vec<u32>,
        winning_holdings: String,
        winning_takes: T,
    }
    let rows = (1..=game.stones()).map(|stones| {
        let [even, odd] = HOLDINGS.map(|holding| game.winning_takes(stones, holding).collect());
        Row { stones, even, odd }
    });
    let (period, marks) = (game.period(), rows.clone().map(|row| row.mark()).collect::<String>());
    // A start has an odd number of stones and nothing held, and the period is even.
    let mut lost_starts = game.losing_remainders(Holding::Even).to_vec();
    lost_starts.retain(|&remainder| Holding::of(remainder) == Holding::Odd);
    if format == TableOrJson::Json {
        let start = Solution::of(game, &game.start());
        return output::json(&Table {
            start,
            period,
            lost_starts,
            winning_holdings: marks,
            winning_takes: Lazy::new(rows),
        });
    }

    let line = |left: &str, even: &str, odd: &str| format!("  {left:>11}  {even:>18}  {odd:>18}\n");
    let takes = |takes: &[u32]| if takes.is_empty() { "-".into() } else { list(takes, "or") };
    let title = opening(game)
        + "The takes that win:\n"
        + &line("stones left", "holding even", "holding odd");
    let legend = format!(
        "Which holding wins for the player to move, with 1 to {} left (e: even only; o: odd only; *: both):",
        game.stones()
    );
    let marks = marks
        .as_bytes()
        .chunks(WIDTH - 2)
        .map(|chunk| format!("  {}\n", String::from_utf8_lossy(chunk)));
    let lost = match &lost_starts[..] {
        [] => "The first player wins every start.".into(),
        lost => {
            format!("The first player loses a start that is {} mod {period}.", list(lost, "or"))
        }
    };
    output::print_all(
        once(title)
            .chain(
                rows.map(|row| line(&row.stones.to_string(), &takes(&row.even), &takes(&row.odd))),
            )
            .chain(["\n".into(), wrap("", &legend)])
            .chain(marks)
            .chain(["\n".into(), wrap("", &format!("The period is {period}. {lost}"))]),
    )
}
