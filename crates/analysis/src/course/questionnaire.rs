//! All the questions of one part with their right answers, for a page that has no solver.
//! The fields are what that page's script reads.

use ishitori_core::{Position, Takes, Value};
use serde::Serialize;

use crate::policy::Sampling;
use crate::positions::{Cases, StateSpace};
use crate::variants::{PositionData, Variant};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Questionnaire {
    heap_names: Vec<String>,
    /// The numbers of the finished positions that the player to move has won.
    won_ends: Vec<Vec<u32>>,
    advice_on_takes: String,
    /// In the order in which a bot is asked about them.
    positions: Vec<Asked>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    numbers: Vec<u32>,
    label: String,
    /// Ranges of moves, each as its heap, its least take and its largest.
    legal: Vec<[u32; 3]>,
    winning: Vec<[u32; 3]>,
    /// The largest legal take of each heap.
    take_limits: Vec<u32>,
    /// The seed and the last move of each sample.
    seeds: Vec<u64>,
    last_moves: Vec<Option<[u32; 2]>>,
}

impl Questionnaire {
    pub fn new<G: Variant>(states: &StateSpace<G>, sampling: Sampling) -> Questionnaire {
        let game = &states.game;
        let ends = states.space.finished().into_iter().filter(|end| game.value(end) == Value::Win);
        Questionnaire {
            heap_names: G::heap_rows(&game.start()).into_iter().map(|row| row.name).collect(),
            won_ends: ends.map(|end| end.numbers().to_vec()).collect(),
            advice_on_takes: game.advice_on_takes(),
            positions: states.all().map(|rank| Asked::new(states, rank, sampling)).collect(),
        }
    }
}

impl Asked {
    fn new<G: Variant>(states: &StateSpace<G>, rank: usize, sampling: Sampling) -> Asked {
        let game = &states.game;
        let position = states.position(rank);
        let legal = ranges(game.legal_ranges(&position));
        let mut take_limits = vec![0; position.heaps().len()];
        legal.iter().for_each(|&[heap, _, most]| take_limits[heap as usize] = most);
        let candidates = game.last_moves(&position);
        let last_move = |sample| sampling.last_move(rank, sample, &candidates);
        Asked {
            numbers: position.numbers().to_vec(),
            label: PositionData::of(&position).in_words(),
            legal,
            winning: ranges(game.winning_ranges(&position)),
            take_limits,
            seeds: (0..sampling.samples).map(|sample| sampling.seed(rank, sample)).collect(),
            last_moves: (0..sampling.samples)
                .map(|sample| last_move(sample).map(|mv| [mv.heap, mv.take]))
                .collect(),
        }
    }
}

fn ranges(all: impl Iterator<Item = Takes>) -> Vec<[u32; 3]> {
    all.filter(|takes| takes.count() > 0).map(|takes| [takes.heap, takes.min, takes.max]).collect()
}
