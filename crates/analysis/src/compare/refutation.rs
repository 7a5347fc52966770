//! The shortest line from the start to a bot's blunder or forfeit.

use ishitori_core::{Move, Seat};
use serde::Serialize;

use crate::asking::FaultKind;
use crate::policy::{BlunderFinder, Choice, Flaws, Policy};
use crate::positions::{Fold, Side, StateSpace};
use crate::progress::Progress;
use crate::text::moves::by_name;
use crate::variants::{PositionData, Variant};

#[derive(Serialize)]
pub struct Refutation {
    /// The bot's.
    #[serde(serialize_with = "by_name")]
    pub seat: Seat,
    /// From the start to the position after the blunder, or to that of the fault.
    pub positions: Vec<PositionData>,
    pub end: LineEnd,
    /// That the bot makes each of its moves in the line.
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
    pub fn find<G: Variant>(
        states: &StateSpace<G>,
        bot: &Policy,
        flaws: &Flaws,
        progress: &Progress,
    ) -> Option<Refutation> {
        let game = &states.game;
        let mut choosers = [bot, &Policy::RANDOM].map(|policy| policy.chooser(game));
        let mut spare = game.start();
        // How many moves lie between a position and the nearest flaw.
        let distances = states.sweep(
            [Fold::Min; 2],
            progress,
            |_, _| f64::INFINITY,
            |side, rank, position, next| {
                if side == Side::Bot && flaws.has(rank as u32) {
                    return 0.0;
                }
                let ranges = choosers[side as usize].at(rank, position).ranges.iter();
                1.0 + Fold::Min.over(
                    ranges.map(|&(takes, _)| next.over(states.run(position, takes, &mut spare))),
                )
            },
        );

        let (mut position, mut rank) = (game.start(), states.space.count() - 1);
        let from_start = distances.each_ref().map(|table| table.get(states.slot(&position)));
        let seat = if from_start[0] <= from_start[1] { Seat::First } else { Seat::Second };
        let (mut side, mut distance) = (Side::BOTH[seat.index()], from_start[seat.index()]);
        if distance.is_infinite() {
            return None;
        }
        let (mut positions, mut moves, mut chance) =
            (vec![PositionData::of(&position)], Vec::new(), 1.0);
        let share = |choice: &Choice, weight: u32| f64::from(weight) / f64::from(choice.total);
        while distance > 0.0 {
            let next = &distances[side.other() as usize];
            let choice = choosers[side as usize].at(rank, &position);
            let nearer = choice.ranges.iter().find_map(|&(takes, _)| {
                let mut moves = takes.moves().zip(states.run(&position, takes, &mut spare).slots());
                moves.find(|&(_, slot)| next.get(slot) < distance)
            });
            let mv = nearer.expect("some move leads nearer").0;
            chance *=
                if side == Side::Bot { share(choice, choice.weight_of(&[mv.into()])) } else { 1.0 };
            game.play_unchecked(&mut position, mv);
            moves.push(mv);
            positions.push(PositionData::of(&position));
            // Ranks only fall, so all these searches together make one pass at most.
            let is_here = |&rank: &usize| {
                states.space.load(rank, &mut spare);
                spare == position
            };
            rank = (0..rank).rfind(is_here).expect("the game goes on");
            (side, distance) = (side.other(), distance - 1.0);
        }

        let choice = choosers[Side::Bot as usize].at(rank, &position);
        let end = match BlunderFinder::default().blunders(game, &position, choice).first() {
            Some(takes) => {
                let mv = Move { heap: takes.heap, take: takes.min };
                chance *= share(choice, choice.weight_of(&[mv.into()]));
                game.play_unchecked(&mut position, mv);
                moves.push(mv);
                positions.push(PositionData::of(&position));
                LineEnd::Blunder
            }
            None => {
                let (kind, weight) = choice.fault.expect("a flaw is a blunder or a fault");
                chance *= share(choice, weight);
                LineEnd::Forfeit(kind)
            }
        };
        Some(Refutation { seat, positions, end, chance, moves })
    }
}
