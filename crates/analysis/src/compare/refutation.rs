//! The shortest line from the start to a bot's blunder or forfeit.

use ishitori_core::{Move, Seat};
use serde::Serialize;

use crate::asking::FaultKind;
use crate::policy::{BlunderFinder, Flaws, Policy};
use crate::positions::{BySide, Fold, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::text::moves::by_name;
use crate::variants::{PositionData, Variant};

#[derive(Serialize)]
pub struct Refutation {
    /// The bot's seat.
    #[serde(serialize_with = "by_name")]
    pub seat: Seat,
    /// From the start to the position after the blunder, or to that of the fault.
    pub positions: Vec<PositionData>,
    pub end: LineEnd,
    /// The chance that the bot makes all of its moves in the line.
    pub chance: f64,
    #[serde(skip)]
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Serialize)]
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
        let Line { positions, chance, moves, .. } = line;
        Some(Refutation { seat, positions, end, chance, moves })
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
    /// The rank of the last position at which the line had to choose a move.
    rank: usize,
    positions: Vec<PositionData>,
    moves: Vec<Move>,
    /// The chance that the bot makes all of its moves so far.
    chance: f64,
}

impl<'a, G: Variant> Line<'a, G> {
    fn new(states: &'a StateSpace<G>) -> Self {
        let position = states.game.start();
        let positions = vec![PositionData::of(&position)];
        let rank = states.space.count() - 1;
        Line { states, position, rank, positions, moves: Vec::new(), chance: 1.0 }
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
            let choice = choosers[side].at(self.rank, &self.position);
            let nearer = choice.ranges.iter().find_map(|range| {
                let slots = states.run(&self.position, range.takes, &mut spare).slots();
                range.takes.moves().zip(slots).find(|&(_, slot)| next.get(slot) < distance)
            });
            let (mv, _) = nearer.expect("some move leads nearer");
            if side == Side::Bot {
                self.chance *= choice.chance_of(&[mv.into()]);
            }
            self.play(mv);
            self.update_rank(&mut spare);
            side = side.other();
            distance -= 1.0;
        }
    }

    /// Lets the bot blunder where the line stands or, if it has no blunder there, forfeit.
    fn commit_flaw(&mut self, bot: &Policy) -> LineEnd {
        let game = &self.states.game;
        let mut chooser = bot.chooser(game);
        let choice = chooser.at(self.rank, &self.position);
        match BlunderFinder::default().blunders(game, &self.position, choice).first() {
            Some(takes) => {
                let mv = Move { heap: takes.heap, take: takes.min };
                self.chance *= choice.chance_of(&[mv.into()]);
                self.play(mv);
                LineEnd::Blunder
            }
            None => {
                let forfeits = choice.forfeits.expect("a flaw is a blunder or a fault");
                self.chance *= f64::from(forfeits.weight) / f64::from(choice.total);
                LineEnd::Forfeit(forfeits.first_kind)
            }
        }
    }

    fn play(&mut self, mv: Move) {
        self.states.game.play_unchecked(&mut self.position, mv);
        self.moves.push(mv);
        self.positions.push(PositionData::of(&self.position));
    }

    /// Searches for the position's rank. Ranks only fall, so all the searches of a line together
    /// make one pass at most.
    fn update_rank(&mut self, spare: &mut G::Position) {
        let is_here = |&rank: &usize| {
            self.states.space.load(rank, spare);
            *spare == self.position
        };
        self.rank = (0..self.rank).rfind(is_here).expect("the game goes on");
    }
}
