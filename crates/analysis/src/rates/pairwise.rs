//! The pairwise win probabilities of many bots in a small game.
//!
//! A class of 1,000 has half a million pairs. So each bot's moves are converted once to the indices
//! of the positions that they lead to, and a pair then costs one addition per move.

use ishitori_core::Value;

use crate::policy::{Policy, WeightedTakes};
use crate::positions::StateSpace;
use crate::progress::Progress;
use crate::variants::Variant;

/// The indices of the two outcomes of a finished game, for the player who would move next.
const LOST: u32 = 0;
const WON: u32 = 1;
/// An unfinished position's index is its rank plus this.
const FIRST_UNFINISHED: usize = 2;

/// One bot's legal moves at every position. The rest of a position's total weight is forfeits.
pub struct MoveProbabilities {
    /// By rank.
    rows: Vec<Row>,
    /// The moves of the first row, then those of the second, and so on.
    moves: Vec<WeightedMove>,
}

struct Row {
    moves: u32,
    total_weight: f32,
}

struct WeightedMove {
    /// The index of the position that the move leads to.
    next: u32,
    weight: f32,
}

impl MoveProbabilities {
    pub fn new<G: Variant>(states: &StateSpace<G>, policy: &Policy) -> MoveProbabilities {
        let game = &states.game;
        let mut probabilities = MoveProbabilities { rows: Vec::new(), moves: Vec::new() };
        let mut chooser = policy.chooser(game);
        let mut after = game.start();
        states.visit(0..states.space.count(), &Progress::hidden(), |rank, position| {
            let choice = chooser.at(rank, position);
            let before = probabilities.moves.len();
            for &WeightedTakes { takes, weight } in &choice.ranges {
                for mv in takes.moves() {
                    after.clone_from(position);
                    game.play_unchecked(&mut after, mv);
                    let next = number_of(states, &after);
                    probabilities.moves.push(WeightedMove { next, weight: weight as f32 });
                }
            }
            let moves = (probabilities.moves.len() - before) as u32;
            probabilities.rows.push(Row { moves, total_weight: choice.total as f32 });
        });
        probabilities.moves.shrink_to_fit();
        probabilities
    }

    /// This bot's probability of beating `opponent`, averaged over both seats and over every
    /// position as the opening.
    pub fn win_rate(&self, opponent: &MoveProbabilities) -> f64 {
        let mut own = Sweep::new(self);
        let mut other = Sweep::new(opponent);
        let mut sum = 0.0;
        for rank in 0..self.rows.len() {
            let moving_first = 1.0 - own.step(rank, &other.losing);
            let moving_second = other.step(rank, &own.losing);
            sum += moving_first + moving_second;
        }
        sum / (2 * self.rows.len()) as f64
    }
}

fn number_of<G: Variant>(states: &StateSpace<G>, position: &G::Position) -> u32 {
    if !states.game.is_over(position) {
        return (FIRST_UNFINISHED + states.rank(position)) as u32;
    }
    if states.game.value(position) == Value::Win { WON } else { LOST }
}

/// One bot's half of a backward induction, from the end of the game to its start.
struct Sweep<'a> {
    rows: &'a [Row],
    /// The moves of the rows that are still to come.
    moves: &'a [WeightedMove],
    /// By position index, the probability that the bot loses when it is to move there.
    losing: Vec<f64>,
}

impl<'a> Sweep<'a> {
    fn new(bot: &'a MoveProbabilities) -> Sweep<'a> {
        let mut losing = vec![0.0; FIRST_UNFINISHED + bot.rows.len()];
        losing[LOST as usize] = 1.0;
        Sweep { rows: &bot.rows, moves: &bot.moves, losing }
    }

    /// Computes and returns the probability of losing at `rank`. Ranks must come in rising order.
    #[inline]
    fn step(&mut self, rank: usize, opponent_losing: &[f64]) -> f64 {
        let row = &self.rows[rank];
        let (moves, later) = self.moves.split_at(row.moves as usize);
        self.moves = later;
        let wins: f64 =
            moves.iter().map(|mv| f64::from(mv.weight) * opponent_losing[mv.next as usize]).sum();
        let losing = 1.0 - wins / f64::from(row.total_weight);
        self.losing[FIRST_UNFINISHED + rank] = losing;
        losing
    }
}
