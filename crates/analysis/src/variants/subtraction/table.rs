//! The whole solution of a subtraction game.

use ishitori_core::{Game, LastStone, Nim, Position, Subtraction, Value};
use serde::Serialize;

use crate::text::lazy::Lazy;
use crate::variants::data::PositionData;
use crate::variants::heaps;
use crate::variants::variant::TableText;

/// How many Grundy values are printed per line, unless their period makes a suitable line length.
const VALUES_A_LINE: u32 = 10;

pub(super) fn text(game: &Subtraction) -> impl Iterator<Item = TableText> {
    let values = (game.last_stone() == LastStone::Wins).then(|| values_text(game));
    let shapes = losing_shapes(game).map(heaps::shapes_text);
    values.into_iter().flatten().chain(shapes.into_iter().flatten())
}

fn values_text(game: &Subtraction) -> impl Iterator<Item = TableText> {
    let period = game.grundy_period().map(|period| period.length);
    let length = period.filter(|period| (4..=16).contains(period)).unwrap_or(VALUES_A_LINE);
    let largest = largest_heap(game);
    let size_width = largest.to_string().len();
    let value_width = grundy_values(game).max().unwrap_or(0).to_string().len();
    let line = move |first: u32| {
        let values = (first..first + length).flat_map(|size| game.grundy(size));
        let values: String = values.map(|value| format!(" {value:value_width$}")).collect();
        TableText::Line(format!("from {first:size_width$}:{values}"))
    };
    let title = TableText::Paragraph("The Grundy value of each size of heap:".into());
    [title].into_iter().chain((0..=largest).step_by(length as usize).map(line))
}

pub(super) fn json(game: &Subtraction) -> impl Serialize {
    #[derive(Serialize)]
    struct Table<S, V> {
        losing_shapes: Option<S>,
        #[serde(skip_serializing_if = "Option::is_none")]
        grundy: Option<V>,
    }
    Table {
        losing_shapes: losing_shapes(game).map(Lazy::new),
        grundy: (game.last_stone() == LastStone::Wins).then(|| Lazy::new(grundy_values(game))),
    }
}

fn largest_heap(game: &Subtraction) -> u32 {
    game.heaps().iter().copied().max().unwrap_or(0)
}

fn grundy_values(game: &Subtraction) -> impl Iterator<Item = u32> {
    (0..=largest_heap(game)).flat_map(|size| game.grundy(size))
}

/// The unfinished losing positions no larger than the start, each with its heaps in ascending
/// order. `None` if there are too many to enumerate; the Grundy values then describe them.
fn losing_shapes(game: &Subtraction) -> Option<impl Iterator<Item = PositionData>> {
    let mut start = game.heaps().to_vec();
    start.sort_unstable();
    let sorted = Subtraction::new(&start, game.last_stone(), game.take_rule().clone()).ok()?;
    // Enumerate Nim's positions, which include the heap sizes that these takes cannot reach.
    let nim = Nim::new(&start, game.last_stone(), None).ok()?;
    let every_size = nim.space().ok()?;
    let mut heaps = nim.start();
    Some((0..every_size.count()).filter_map(move |rank| {
        every_size.load(rank, &mut heaps);
        let position =
            sorted.position(Some(heaps.heaps()).filter(|heaps| heaps.is_sorted())?).ok()?;
        let loses = !sorted.is_over(&position) && sorted.value(&position) == Value::Loss;
        loses.then(|| PositionData::of(&position))
    }))
}
