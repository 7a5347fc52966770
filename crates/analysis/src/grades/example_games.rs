//! Simulates a few games from the bots' stored answers, to find an example loss for each bot.

use ishitori_bot::Rng;
use ishitori_core::Seat;

use super::meetings::LostGame;
use crate::asking::{Question, TableBot};
use crate::games::{GameLog, Score};
use crate::plan::seeds;
use crate::policy::Recorded;
use crate::positions::{Cases, StateSpace};
use crate::report::LONGEST_KEPT;
use crate::variants::{PositionData, Variant};

/// How many games are simulated for each bot.
const GAMES: u64 = 32;

pub(super) struct Contestant<G: Variant> {
    pub group: usize,
    pub bot: Recorded<G>,
    /// Whether the group has a second bot, and so may play against itself.
    pub has_lookalike: bool,
}

/// A bot's most instructive loss among `GAMES` games from the start against randomly chosen
/// opponents.
pub(super) fn most_instructive_loss<G: Variant>(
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
            LostGame { winner: opponent.group, log }.keep_if_more_instructive(&mut kept);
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
        let seed = seeds::for_move(seed, score.plies.into());
        let question = Question { position: &position, seed, last_move: moves.last().copied() };
        match bot_in(score.mover()).answer(question) {
            Ok(mv) => {
                score.play(game, &mut position, mv).expect("a recorded move is legal");
                moves.push(mv);
            }
            Err(fault) => score.forfeit = Some(fault.kind),
        }
    }
}
