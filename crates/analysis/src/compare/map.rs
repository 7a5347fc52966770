//! What a bot does at each position, for a page that shows them all and lets its reader play.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

use ishitori_core::{Position, Takes, Value};

use crate::policy::{
    BlunderFinder, Choice, Policy, WeightedTakes, describe_fault, describe_mistake,
};
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::text::moves::takes;
use crate::text::{list, list_some, percent, percent_with_interval};
use crate::variants::{GridPlace, MoveData, PositionData, Variant};

/// With more positions, only those with the fewest stones are mapped.
const MOST_CELLS: usize = 2500;

/// The most stones in a position of the game's map.
pub(super) fn mapped_stones<G: Variant>(states: &StateSpace<G>) -> u32 {
    if states.all().end <= MOST_CELLS {
        return stones(&states.game.start());
    }
    let mut all = Vec::with_capacity(states.all().end);
    states.visit(states.all(), &Progress::hidden(), |_, position| all.push(stones(position)));
    let (_, fewest_left_out, _) = all.select_nth_unstable(MOST_CELLS);
    *fewest_left_out - 1
}

fn stones(position: &impl Position) -> u32 {
    position.heaps().iter().sum()
}

/// Every move from a cell leads to another cell, or ends the game.
#[derive(Clone, Serialize, Deserialize)]
pub struct PositionMap {
    pub cells: Vec<MapCell>,
    /// The numbers of the finished positions that the player to move has won.
    pub won_ends: Vec<Vec<u32>>,
    pub heap_names: Vec<String>,
    /// The most stones in a mapped position, if larger positions are left out.
    pub cut: Option<u32>,
    pub legend: String,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum CellKind {
    Right,
    Wrong,
    Lost,
    Fault,
    /// Sampling stopped before it reached this position.
    Unknown,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MapCell {
    pub place: GridPlace,
    pub kind: CellKind,
    pub position: PositionData,
    /// The heaps alone, without what the players hold.
    heaps: Vec<u32>,
    pub legal: Vec<Takes>,
    pub winning: Vec<Takes>,
    /// The bot's moves as ranges, each with the weight of a single move in the range.
    pub answers: Vec<(Takes, u64)>,
    /// The weight of all the bot's answers, forfeits included.
    pub total: u64,
    /// A sentence that explains why the bot forfeits here, if it ever does.
    pub forfeit: Option<String>,
    pub text: String,
}

impl PositionMap {
    /// `most_stones` is what [`mapped_stones`] gives.
    pub(super) fn new<G: Variant>(
        states: &StateSpace<G>,
        bot: &Policy,
        most_stones: u32,
    ) -> PositionMap {
        let game = &states.game;
        let mut cells = Vec::new();
        states.visit(states.all(), &Progress::hidden(), |rank, position| {
            if stones(position) <= most_stones {
                cells.push(cell(states, bot, rank));
            }
        });
        let ends = states.space.finished().into_iter().filter(|end| game.value(end) == Value::Win);
        PositionMap {
            cut: (cells.len() < states.all().end).then_some(most_stones),
            cells,
            won_ends: ends.map(|end| end.numbers().to_vec()).collect(),
            heap_names: G::heap_rows(&game.start()).into_iter().map(|row| row.name).collect(),
            legend: game.grid_legend(),
        }
    }

    /// The cell where a game against the recorded answers begins: the start if the map has it, or
    /// else the sampled position with the most stones, with heaps as even as possible.
    pub fn opening(&self) -> Option<&MapCell> {
        let asked = self.cells.iter().filter(|cell| cell.kind != CellKind::Unknown);
        asked.max_by_key(|cell| {
            let stones: u32 = cell.heaps.iter().sum();
            (stones, !cell.winning.is_empty(), Reverse(cell.heaps.iter().max()))
        })
    }
}

fn cell<G: Variant>(states: &StateSpace<G>, bot: &Policy, rank: usize) -> MapCell {
    let game = &states.game;
    let position = states.position(rank);
    let mut chooser = bot.chooser(&states.game);
    let mut cell = MapCell {
        place: game.grid_place(&position),
        kind: CellKind::Unknown,
        position: PositionData::of(&position),
        heaps: position.heaps().to_vec(),
        legal: game.legal_ranges(&position).filter(|takes| takes.count() > 0).collect(),
        winning: game.winning_ranges(&position).filter(|takes| takes.count() > 0).collect(),
        answers: Vec::new(),
        total: 0,
        forfeit: None,
        text: "It was not asked here: asking had stopped before.".into(),
    };
    let choice = chooser.at(rank, &position);
    if !choice.is_known() {
        cell.forfeit = Some("It was not asked about this position, which counts as a loss.".into());
        cell.total = choice.total;
        return cell;
    }
    let mut sentences = Vec::new();
    if choice.forfeits.is_some() {
        let reason = describe_fault(states, bot, rank).reason();
        cell.forfeit = Some(format!("It forfeits {reason}."));
        sentences.push(format!("It forfeits {}{reason}.", how_often_it_forfeits(choice)));
    }
    if !choice.ranges.is_empty() {
        let played = choice.ranges.iter().map(|&WeightedTakes { takes: range, .. }| {
            takes(G::INFO.names_heaps.then_some(range.heap), range.min, range.max)
        });
        let subject = if choice.forfeits.is_some() { "Otherwise it" } else { "It" };
        sentences.push(format!("{subject} takes {}.", list_some(played, 6, "or")));
    }
    let kind = judge_moves(states, bot, rank, choice, &mut sentences);
    cell.kind = if choice.forfeits.is_some() { CellKind::Fault } else { kind };
    cell.answers = choice.ranges.iter().map(|range| (range.takes, range.weight)).collect();
    cell.total = choice.total;
    cell.text = sentences.join(" ");
    cell
}

/// A phrase with a space after it, or nothing if the bot always forfeits.
fn how_often_it_forfeits(choice: &Choice) -> String {
    if choice.ranges.is_empty() {
        return String::new();
    }
    let share = choice.forfeit_weight() as f64 / choice.total as f64;
    format!("in {} of its answers ", percent(share))
}

/// Judges the bot's legal moves at a position, and adds the reasons to `sentences`.
fn judge_moves<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    rank: usize,
    choice: &Choice,
    sentences: &mut Vec<String>,
) -> CellKind {
    let game = &states.game;
    let position = states.position(rank);
    let Some(winning_move) = game.winning_moves(&position).next() else {
        sentences.push(format!("No move wins from {}.", game.explain(&position)));
        return CellKind::Lost;
    };
    let winning = MoveData::winning(game, &position);
    sentences.push(format!("What wins is {}.", list(&winning, "or")));
    if BlunderFinder::default().blunders(game, &position, choice).is_empty() {
        let left = game.explain_after(&position, winning_move);
        sentences.push(format!("Taking {} leaves {left}.", winning[0]));
        return CellKind::Right;
    }
    let mistake = describe_mistake(states, bot, rank);
    if mistake.rate < 1.0 {
        let rate = percent_with_interval(mistake.estimated_rate());
        sentences.push(format!("It makes a mistake here in {rate} of its answers."));
    }
    sentences.push(mistake.why);
    CellKind::Wrong
}
