//! What a bot does at each position, for a page that shows them all and lets its reader play.

use ishitori_core::{Position, Value};
use serde::Serialize;

use crate::policy::{BlunderFinder, Policy, describe_fault, describe_mistake};
use crate::positions::{Cases, StateSpace};
use crate::text::moves::takes;
use crate::text::{list, list_some, percent, printable};
use crate::variants::{GridPlace, MoveData, PositionData, Variant};

/// With more positions, only those with the fewest stones are mapped.
const MOST_CELLS: usize = 2500;

#[derive(Serialize)]
pub struct PositionMap {
    pub cells: Vec<MapCell>,
    /// The numbers of the finished positions that the player to move has won.
    pub won_ends: Vec<Vec<u32>>,
    pub heap_names: Vec<String>,
    /// If positions are left out: the most stones in those that are there.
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
    /// Asking stopped before it.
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
    /// Heap, least take, largest take, and the weight of each.
    pub answers: Vec<[u32; 4]>,
    /// With the weight of its forfeits.
    pub total: u32,
    pub text: String,
}

impl PositionMap {
    pub fn new<G: Variant>(states: &StateSpace<G>, bot: &Policy) -> PositionMap {
        let (game, mut position) = (&states.game, states.game.start());
        let mut sized: Vec<(u32, u32)> = Vec::from_iter(states.all().map(|rank| {
            states.load(rank, &mut position);
            (position.heaps().iter().sum(), rank as u32)
        }));
        sized.sort_unstable();
        let cut = sized.get(MOST_CELLS).map(|(stones, _)| stones - 1);
        sized.retain(|(stones, _)| cut.is_none_or(|most| *stones <= most));
        let ends = states.space.finished().into_iter().filter(|end| game.value(end) == Value::Win);
        PositionMap {
            cells: sized.into_iter().map(|(_, rank)| cell(states, bot, rank as usize)).collect(),
            won_ends: ends.map(|end| end.numbers().to_vec()).collect(),
            heap_names: G::heap_rows(&game.start()).into_iter().map(|row| row.name).collect(),
            cut,
            legend: game.grid_legend(),
        }
    }
}

fn cell<G: Variant>(states: &StateSpace<G>, bot: &Policy, rank: usize) -> MapCell {
    let (game, position, mut chooser) =
        (&states.game, states.position(rank), bot.chooser(&states.game));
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
    let (choice, winning) = (chooser.at(rank, &position), MoveData::winning(game, &position));
    let played = choice
        .ranges
        .iter()
        .map(|(run, _)| takes(G::INFO.names_heaps.then_some(run.heap), run.min, run.max));
    let mut sentences = Vec::from_iter(
        (played.len() > 0).then(|| format!("It takes {}.", list_some(played, 6, "or"))),
    );
    sentences
        .extend((!winning.is_empty()).then(|| format!("What wins is {}.", list(&winning, "or"))));
    cell.kind = match game.winning_moves(&position).next() {
        None => {
            sentences.push(format!("No move wins from {}.", game.explain(&position)));
            CellKind::Lost
        }
        Some(mv) if BlunderFinder::default().blunders(game, &position, choice).is_empty() => {
            sentences.push(format!(
                "Taking {} leaves {}.",
                winning[0],
                game.explain_after(&position, mv)
            ));
            CellKind::Right
        }
        Some(_) => {
            let mistake = describe_mistake(states, bot, rank);
            sentences.extend(
                (mistake.rate < 1.0)
                    .then(|| format!("It errs here in {} of its answers.", percent(mistake.rate))),
            );
            sentences.push(mistake.why);
            CellKind::Wrong
        }
    };
    if choice.fault.is_some() {
        let fault = describe_fault(states, bot, rank);
        sentences.insert(
            0,
            format!(
                "It forfeits ({}){}.",
                fault.kind,
                fault.detail.map(|detail| format!(": {detail}")).unwrap_or_default()
            ),
        );
        cell.kind = CellKind::Fault;
    }
    let answers =
        choice.ranges.iter().map(|&(run, weight)| [run.heap, run.min, run.max, weight]).collect();
    MapCell { answers, total: choice.total, text: printable(&sentences.join(" ")).into(), ..cell }
}
