//! The shortest line from the start to a bot's blunder or forfeit, and on to the end of the game.

use std::cmp::{Ordering, Reverse};

use ishitori_core::{Move, Position, Seat};
use serde::{Deserialize, Serialize};

use crate::asking::FaultKind;
use crate::games::{GameLog, Score};
use crate::policy::{BlunderFinder, FaultAt, Flaws, Policy, describe_fault};
use crate::positions::{BySide, Fold, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::stored;
use crate::variants::{PositionData, Variant};

/// After a blunder, a line is played on for at most this many moves.
const LONGEST_FINISH: usize = 2500;

#[derive(Clone, Serialize, Deserialize)]
pub struct Refutation {
    /// The bot's seat.
    pub seat: Seat,
    /// From the start to the position after the blunder, or to that of the fault.
    pub positions: Vec<PositionData>,
    pub end: LineEnd,
    /// The probability that the bot makes all of its moves in the line.
    pub chance: f64,
    /// The moves between consecutive `positions`.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub moves: Vec<Move>,
    /// The rest of the game after the last of `positions`, unless it is too long.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub finish: Option<Finish>,
}

/// The rest of a game that the bot can no longer win. The bot makes its likeliest moves.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finish {
    pub moves: Vec<Move>,
    /// The position after each of `moves`.
    pub positions: Vec<PositionData>,
    /// The bot's fault, if one ends the game.
    pub forfeit: Option<FaultAt>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineEnd {
    Blunder,
    #[serde(untagged)]
    Forfeit(FaultKind),
}

impl Refutation {
    /// `None` if no opponent can lead the bot to any of its flaws.
    pub(super) fn find<G: Variant>(
        states: &StateSpace<G>,
        bot: &Policy,
        flaws: &Flaws,
        progress: &Progress,
    ) -> Option<Refutation> {
        let distances = distances_to_flaws(states, bot, flaws, progress);
        let start = states.slot(&states.game.start());
        let as_first = distances.bot.get(start);
        let as_second = distances.opponent.get(start);
        if as_first.min(as_second).is_infinite() {
            return None;
        }
        let seat = if as_first <= as_second { Seat::First } else { Seat::Second };
        let mut line = Line::new(states);
        line.approach_flaw(bot, seat, &distances);
        let end = line.commit_flaw(bot);
        let positions = std::mem::take(&mut line.positions);
        let moves = std::mem::take(&mut line.moves);
        let chance = line.chance;
        let finish = match end {
            LineEnd::Blunder => line.play_out(bot),
            LineEnd::Forfeit(_) => Some(line.forfeited(bot)),
        };
        Some(Refutation { seat, positions, end, chance, moves, finish })
    }

    /// The line with its finish, as a game.
    pub fn game(&self) -> GameLog {
        let later = self.finish.iter().flat_map(|finish| &finish.moves);
        GameLog {
            number: 0,
            opening: self.positions[0].clone(),
            moves: self.moves.iter().chain(later).copied().collect(),
            score: Score { forfeit: self.forfeit().map(|fault| fault.kind), ..Score::default() },
            winner: self.seat.other(),
        }
    }

    /// The bot's fault, if one ends that game.
    pub fn forfeit(&self) -> Option<&FaultAt> {
        self.finish.as_ref()?.forfeit.as_ref()
    }
}

/// How many moves lie between each position and the nearest flaw, with either side to move.
fn distances_to_flaws<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    flaws: &Flaws,
    progress: &Progress,
) -> BySide<Table> {
    let game = &states.game;
    let mut choosers = BySide { bot: bot.chooser(game), opponent: Policy::RANDOM.chooser(game) };
    let mut spare = game.start();
    let folds = BySide { bot: Fold::Min, opponent: Fold::Min };
    let at_end = |_, _: &_| f64::INFINITY;
    states.sweep(folds, progress, at_end, |side, rank, position, next| {
        if side == Side::Bot && flaws.contains(rank as u32) {
            return 0.0;
        }
        let ranges = choosers[side].at(rank, position).ranges.iter();
        let distances =
            ranges.map(|range| next.over(states.run(position, range.takes, &mut spare)));
        1.0 + Fold::Min.over(distances)
    })
}

/// A line of play from the start, while it is being built.
struct Line<'a, G: Variant> {
    states: &'a StateSpace<G>,
    /// The position that the line has reached.
    position: G::Position,
    positions: Vec<PositionData>,
    moves: Vec<Move>,
    /// The probability that the bot makes all of its moves so far.
    chance: f64,
}

impl<'a, G: Variant> Line<'a, G> {
    fn new(states: &'a StateSpace<G>) -> Self {
        let position = states.game.start();
        let positions = vec![PositionData::of(&position)];
        Line { states, position, positions, moves: Vec::new(), chance: 1.0 }
    }

    /// Plays the shortest way to a position at which the bot is to move and has a flaw.
    fn approach_flaw(&mut self, bot: &Policy, seat: Seat, distances: &BySide<Table>) {
        let states = self.states;
        let game = &states.game;
        let mut choosers =
            BySide { bot: bot.chooser(game), opponent: Policy::RANDOM.chooser(game) };
        let mut spare = game.start();
        let mut side = if seat == Seat::First { Side::Bot } else { Side::Opponent };
        let mut distance = distances[side].get(states.slot(&self.position));
        while distance > 0.0 {
            let next = &distances[side.other()];
            let choice = choosers[side].at(self.rank(), &self.position);
            let nearer = choice.ranges.iter().find_map(|range| {
                let slots = states.run(&self.position, range.takes, &mut spare).slots();
                range.takes.moves().zip(slots).find(|&(_, slot)| next.get(slot) < distance)
            });
            let (mv, _) = nearer.expect("some move leads nearer");
            if side == Side::Bot {
                self.chance *= choice.probability_of(&[mv.into()]);
            }
            self.play(mv);
            side = side.other();
            distance -= 1.0;
        }
    }

    /// Plays the bot's blunder at the current position or, if it has none there, its forfeit.
    fn commit_flaw(&mut self, bot: &Policy) -> LineEnd {
        let game = &self.states.game;
        let mut chooser = bot.chooser(game);
        let choice = chooser.at(self.rank(), &self.position);
        match BlunderFinder::default().blunders(game, &self.position, choice).first() {
            Some(takes) => {
                let mv = Move { heap: takes.heap, take: takes.min };
                self.chance *= choice.probability_of(&[mv.into()]);
                self.play(mv);
                LineEnd::Blunder
            }
            None => {
                let forfeits = choice.forfeits.expect("a flaw is a blunder or a fault");
                self.chance *= forfeits.weight as f64 / choice.total as f64;
                LineEnd::Forfeit(forfeits.first_kind)
            }
        }
    }

    /// Plays on after the bot's blunder. Its opponent makes the largest winning moves.
    fn play_out(mut self, bot: &Policy) -> Option<Finish> {
        let game = &self.states.game;
        let mut chooser = bot.chooser(game);
        let mut side = Side::Opponent;
        while !game.is_over(&self.position) {
            if self.moves.len() == LONGEST_FINISH {
                return None;
            }
            let takes = match side {
                Side::Opponent => {
                    let winning = game.winning_ranges(&self.position);
                    winning.filter(|takes| takes.count() > 0).min_by_key(|takes| Reverse(takes.max))
                }
                Side::Bot => {
                    let answers = chooser.at(self.rank(), &self.position).ranges.iter();
                    answers.min_by_key(|range| Reverse(range.weight)).map(|range| range.takes)
                }
            };
            let Some(takes) = takes else { return Some(self.forfeited(bot)) };
            self.play(Move { heap: takes.heap, take: takes.max });
            side = side.other();
        }
        Some(Finish { moves: self.moves, positions: self.positions, forfeit: None })
    }

    /// Ends the game with the bot's fault at the position that the line has reached.
    fn forfeited(self, bot: &Policy) -> Finish {
        let forfeit = Some(describe_fault(self.states, bot, self.rank()));
        Finish { moves: self.moves, positions: self.positions, forfeit }
    }

    fn play(&mut self, mv: Move) {
        self.states.game.play_unchecked(&mut self.position, mv);
        self.moves.push(mv);
        self.positions.push(PositionData::of(&self.position));
    }

    /// The position's rank, by bisection: ranks follow the order of the positions' numbers.
    fn rank(&self) -> usize {
        let mut probe = self.position.clone();
        let mut ranks = 0..self.states.space.count();
        while !ranks.is_empty() {
            let middle = ranks.start.midpoint(ranks.end);
            self.states.space.load(middle, &mut probe);
            match probe.numbers().cmp(self.position.numbers()) {
                Ordering::Less => ranks.start = middle + 1,
                Ordering::Equal => return middle,
                Ordering::Greater => ranks.end = middle,
            }
        }
        unreachable!("every unfinished position of a line has a rank")
    }
}
