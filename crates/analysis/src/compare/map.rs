//! What a bot does at each position, for a page that shows them all and lets its reader play.

use std::sync::Arc;

use ishitori_core::{Position, Value};
use serde::Serialize;

use crate::policy::{
    BlunderFinder, Choice, Policy, WeightedTakes, describe_fault, describe_mistake,
};
use crate::positions::{Cases, StateSpace};
use crate::text::moves::takes;
use crate::text::{list, list_some, percent, printable};
use crate::variants::{GridPlace, MoveData, PositionData, Variant};

/// With more positions, only those with the fewest stones are mapped.
const MOST_CELLS: usize = 2500;
/// With more positions, a bot's answers may take more memory than its map.
const MOST_DEFERRED: usize = 20_000;

/// A map that is made when it is shown, if the bot's answers take less memory than it does.
pub struct DeferredMap(Box<dyn Fn() -> Arc<PositionMap> + Send + Sync>);

impl DeferredMap {
    pub(super) fn new<G: Variant>(states: &Arc<StateSpace<G>>, bot: &Arc<Policy>) -> DeferredMap {
        if states.all().end > MOST_DEFERRED {
            let map = Arc::new(PositionMap::new(states, bot));
            return DeferredMap(Box::new(move || map.clone()));
        }
        let states = states.clone();
        let bot = bot.clone();
        DeferredMap(Box::new(move || Arc::new(PositionMap::new(&states, &bot))))
    }

    pub fn get(&self) -> Arc<PositionMap> {
        (self.0)()
    }
}

#[derive(Serialize)]
pub struct PositionMap {
    pub cells: Vec<MapCell>,
    /// The numbers of the finished positions that the player to move has won.
    pub won_ends: Vec<Vec<u32>>,
    pub heap_names: Vec<String>,
    /// The most stones in a mapped position, if larger positions are left out.
    #[serde(skip)]
    pub cut: Option<u32>,
    #[serde(skip)]
    pub legend: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CellKind {
    Right,
    Wrong,
    Lost,
    Fault,
    /// Asking stopped before this position.
    Unknown,
}

#[derive(Serialize)]
pub struct MapCell {
    #[serde(skip)]
    pub place: GridPlace,
    pub kind: CellKind,
    pub label: String,
    pub numbers: Vec<u32>,
    /// The most that a move may take.
    pub limit: u32,
    /// The bot's moves, as the page's script reads them: heap, least take, largest take, and the
    /// weight of each take.
    pub answers: Vec<[u32; 4]>,
    /// The weight of all the bot's answers, forfeits included.
    pub total: u32,
    pub text: String,
}

impl PositionMap {
    fn new<G: Variant>(states: &StateSpace<G>, bot: &Policy) -> PositionMap {
        let game = &states.game;
        let mut position = states.game.start();
        let mut stones_and_ranks: Vec<(u32, u32)> = Vec::from_iter(states.all().map(|rank| {
            states.load(rank, &mut position);
            (position.heaps().iter().sum(), rank as u32)
        }));
        stones_and_ranks.sort_unstable();
        let cut = stones_and_ranks.get(MOST_CELLS).map(|(stones, _)| stones - 1);
        stones_and_ranks.retain(|(stones, _)| cut.is_none_or(|most| *stones <= most));
        let ends = states.space.finished().into_iter().filter(|end| game.value(end) == Value::Win);
        PositionMap {
            cells: stones_and_ranks
                .into_iter()
                .map(|(_, rank)| cell(states, bot, rank as usize))
                .collect(),
            won_ends: ends.map(|end| end.numbers().to_vec()).collect(),
            heap_names: G::heap_rows(&game.start()).into_iter().map(|row| row.name).collect(),
            cut,
            legend: game.grid_legend(),
        }
    }
}

fn cell<G: Variant>(states: &StateSpace<G>, bot: &Policy, rank: usize) -> MapCell {
    let game = &states.game;
    let position = states.position(rank);
    let mut chooser = bot.chooser(&states.game);
    let mut cell = MapCell {
        place: game.grid_place(&position),
        kind: CellKind::Unknown,
        label: PositionData::of(&position).in_words(),
        numbers: position.numbers().to_vec(),
        limit: game.take_limit(&position),
        answers: Vec::new(),
        total: 0,
        text: "It was not asked.".into(),
    };
    if rank >= bot.known(states) {
        return cell;
    }
    let choice = chooser.at(rank, &position);
    let mut sentences = Vec::new();
    if choice.forfeits.is_some() {
        let fault = describe_fault(states, bot, rank);
        let detail = fault.detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        sentences.push(format!("It forfeits ({}){detail}.", fault.kind));
    }
    if !choice.ranges.is_empty() {
        let played = choice.ranges.iter().map(|&WeightedTakes { takes: range, .. }| {
            takes(G::INFO.names_heaps.then_some(range.heap), range.min, range.max)
        });
        sentences.push(format!("It takes {}.", list_some(played, 6, "or")));
    }
    let kind = judge_moves(states, bot, rank, choice, &mut sentences);
    cell.kind = if choice.forfeits.is_some() { CellKind::Fault } else { kind };
    cell.answers = choice
        .ranges
        .iter()
        .map(|&WeightedTakes { takes, weight }| [takes.heap, takes.min, takes.max, weight])
        .collect();
    cell.total = choice.total;
    cell.text = printable(&sentences.join(" ")).into();
    cell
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
        sentences.push(format!("It errs here in {} of its answers.", percent(mistake.rate)));
    }
    sentences.push(mistake.why);
    CellKind::Wrong
}
