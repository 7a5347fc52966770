//! A few games, played from the bots' answers, to have one to show of each bot.

use ishitori_bot::Rng;
use ishitori_core::Seat;

use super::meetings::LostGame;
use crate::asking::TableBot;
use crate::games::{GameLog, Score};
use crate::plan::seeds;
use crate::policy::Recorded;
use crate::positions::{Cases, StateSpace};
use crate::report::LONGEST_KEPT;
use crate::variants::{PositionData, Variant};

/// How many games of each bot are looked at.
const GAMES: u64 = 32;

pub(super) struct Contestant<G: Variant> {
    pub group: usize,
    pub bot: Recorded<G>,
    /// Whether the group has a second bot, and so may play against itself.
    pub has_lookalike: bool,
}

/// The most telling of a bot's losses in some games from the start, against drawn opponents.
pub(super) fn telling_loss<G: Variant>(
    states: &StateSpace<G>,
    loser: &Contestant<G>,
    field: &[Contestant<G>],
    seed: u64,
) -> Option<LostGame> {
    let opponents: Vec<&Contestant<G>> =
        field.iter().filter(|other| other.group != loser.group || loser.has_lookalike).collect();
    let mut kept = None;
    for number in 0..GAMES {
        let mut rng = Rng::new(seeds::nth(seed, loser.group as u64 * GAMES + number));
        let opponent = opponents.get(rng.below(opponents.len() as u32) as usize)?;
        let own_seat = Seat::to_move(number);
        let bot_in = |seat| if seat == own_seat { &loser.bot } else { &opponent.bot };
        let log = play(states.game(), bot_in, number, rng.next_u64());
        if log.winner != own_seat && log.moves.len() <= LONGEST_KEPT {
            LostGame { winner: opponent.group, log }.keep_if_more_telling(&mut kept);
        }
    }
    kept
}

fn play<'a, G: Variant>(
    game: &G,
    bot_in: impl Fn(Seat) -> &'a Recorded<G>,
    number: u64,
    seed: u64,
) -> GameLog {
    let mut position = game.start();
    let opening = PositionData::of(&position);
    let mut score = Score::default();
    let mut moves = Vec::new();
    loop {
        if let Some(winner) = score.winner(game, &position) {
            return GameLog { number, opening, moves, score, winner };
        }
        match bot_in(score.mover()).answer(&position, seeds::for_move(seed, score.plies.into())) {
            Ok(mv) => {
                score.play(game, &mut position, mv).expect("a recorded move is legal");
                moves.push(mv);
            }
            Err(fault) => score.forfeit = Some(fault.kind),
        }
    }
}
