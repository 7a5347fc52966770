//! All positions of one part with their correct answers, for the handout page, which has no solver.
//! The page's script reads these fields as JSON.

use ishitori_core::{Position, Takes, Value};
use serde::Serialize;

use crate::calls::trial_questions;
use crate::compare::Examiner;
use crate::plan::OpeningBook;
use crate::policy::{NamedPolicy, QuestionPlan, Sampling};
use crate::positions::{Cases, StateSpace};
use crate::variants::{PositionData, Variant};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Questionnaire {
    heap_names: Vec<String>,
    /// The finished positions that the player to move has won, each as its list of numbers.
    won_ends: Vec<Vec<u32>>,
    advice_on_takes: String,
    /// Indexed by the position's rank.
    positions: Vec<Asked>,
    plan: QuestionPlan,
    /// For each opponent, its moves indexed by position rank. The first opponent is `perfect`, and
    /// the last is the measure's comparison bot, if the measure uses one.
    opponents: Vec<Vec<Replies>>,
    /// The ranks of the opening positions used for the score.
    openings: Vec<usize>,
    /// The position rank and last move of each trial query. These queries decide between the
    /// possible ways of calling a function.
    trial: Vec<(usize, Option<[u32; 2]>)>,
}

/// An opponent's move distribution at one position: the weight of forfeiting, then move ranges as
/// (heap, smallest take, largest take, weight of each move).
#[derive(Serialize)]
struct Replies(u64, Vec<(u32, u32, u32, u64)>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    numbers: Vec<u32>,
    label: String,
    /// Move ranges, each as `[heap, smallest take, largest take]`.
    legal: Vec<[u32; 3]>,
    winning: Vec<[u32; 3]>,
    /// The largest legal take of each heap.
    take_limits: Vec<u32>,
    /// The opponent's last move to send with each sample. Later samples cycle through this list.
    last_moves: Vec<Option<[u32; 2]>>,
    /// Whether `last_moves` holds every move that can lead to the position.
    has_all_last_moves: bool,
}

impl Questionnaire {
    /// `states` is the state space of `examiner`, and `against` the opponents in its settings.
    pub fn new<G: Variant>(
        examiner: &Examiner<G>,
        states: &StateSpace<G>,
        against: &[NamedPolicy],
    ) -> Questionnaire {
        let (game, sampling) = (examiner.game, examiner.settings.sampling);
        let opponents = NamedPolicy::opponents(against);
        let plan = examiner.game_plan(&opponents);
        let openings = match plan.openings {
            Some(OpeningBook::List(list)) => list.iter().map(|it| states.rank(it)).collect(),
            _ => states.all().rev().collect(),
        };
        let replies = |opponent: &NamedPolicy| {
            let mut chooser = opponent.policy.chooser(game);
            let at = |rank| {
                let choice = chooser.at(rank, &states.position(rank));
                let ranges = choice
                    .ranges
                    .iter()
                    .map(|it| (it.takes.heap, it.takes.min, it.takes.max, it.weight));
                Replies(choice.forfeit_weight(), ranges.collect())
            };
            states.all().map(at).collect()
        };
        let ends = states.space.finished().into_iter().filter(|end| game.value(end) == Value::Win);
        Questionnaire {
            plan: QuestionPlan::new(states, &plan, sampling),
            opponents: opponents.iter().map(replies).collect(),
            openings,
            trial: trial_questions(game)
                .iter()
                .map(|(at, last)| (states.rank(at), last.map(|mv| [mv.heap, mv.take])))
                .collect(),
            heap_names: G::heap_rows(&game.start()).into_iter().map(|row| row.name).collect(),
            won_ends: ends.map(|end| end.numbers().to_vec()).collect(),
            advice_on_takes: game.advice_on_takes(),
            positions: states.all().map(|rank| Asked::new(states, rank, sampling)).collect(),
        }
    }

    pub fn position_count(&self) -> u64 {
        self.positions.len() as u64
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
        let last_move_count: u32 = candidates.iter().map(|takes| takes.count()).sum();
        let round = u32::from(sampling.samples.max(Sampling::DEFAULT.samples));
        Asked {
            numbers: position.numbers().to_vec(),
            label: PositionData::of(&position).in_words(),
            legal,
            winning: ranges(game.winning_ranges(&position)),
            take_limits,
            has_all_last_moves: last_move_count <= Sampling::DEFAULT.samples.into(),
            last_moves: (0..last_move_count.clamp(1, round) as u16)
                .map(|sample| last_move(sample).map(|mv| [mv.heap, mv.take]))
                .collect(),
        }
    }
}

fn ranges(all: impl Iterator<Item = Takes>) -> Vec<[u32; 3]> {
    all.filter(|takes| takes.count() > 0).map(|takes| [takes.heap, takes.min, takes.max]).collect()
}
