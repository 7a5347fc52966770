//! Each bot's commonest mistakes, and a game that it lost, out of those that a tally kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ishitori_core::{Grade, Move, Seat};

use super::kept_games::{KeptGames, SeatedGame};
use crate::games::GameLog;
use crate::plan::{Event, Seating};
use crate::sorting::Sort;
use crate::text::list;
use crate::variants::{MoveData, PositionData, Variant, with_game};

const MISTAKES_A_BOT: usize = 3;

#[derive(Default)]
pub struct Examples {
    /// How many of the bot's games were searched for mistakes.
    pub games: u64,
    /// The bot's mistakes, most frequent first.
    pub mistakes: Vec<CommonMistake>,
    pub loss: Option<SeatedGame>,
}

pub struct CommonMistake {
    pub position: String,
    pub played: String,
    pub winning: String,
    pub times: u64,
}

/// Each bot's examples. Mistakes are taken only from the seatings that are `counted`.
pub fn choose(event: &Event, kept: &KeptGames, counted: impl Fn(Seating) -> bool) -> Vec<Examples> {
    let mut all: Vec<Examples> = kept
        .losses
        .iter()
        .map(|loss| Examples { loss: loss.clone(), ..Examples::default() })
        .collect();
    let mut games: Vec<Vec<(Seat, &GameLog)>> = vec![Vec::new(); all.len()];
    for (&(_, seating), log) in kept.samples.iter().filter(|((_, seating), _)| counted(*seating)) {
        Seat::BOTH.into_iter().for_each(|seat| games[seating.bot(seat)].push((seat, log)));
    }
    for (examples, games) in all.iter_mut().zip(games) {
        examples.games = games.len() as u64;
        examples.mistakes = with_game!(&event.rules, |game| commonest(game, &games));
    }
    all
}

/// One losing move at one position, and how often it was made.
struct Blunder<P> {
    position: P,
    mv: Move,
    times: u64,
}

/// A bot's commonest mistakes in some games, each of which comes with the bot's seat.
fn commonest<G: Variant>(game: &G, games: &[(Seat, &GameLog)]) -> Vec<CommonMistake> {
    let mut blunders = BTreeMap::new();
    for &(seat, log) in games {
        for step in log.steps(game).filter(|step| step.seat == seat && step.grade == Grade::Blunder)
        {
            let key = (PositionData::of(&step.before), step.mv);
            let first = Blunder { position: step.before, mv: step.mv, times: 0 };
            blunders.entry(key).or_insert(first).times += 1;
        }
    }
    let mut blunders = Vec::from_iter(blunders.into_values());
    blunders.order_by_key(|blunder| Reverse(blunder.times));
    let describe = |Blunder { position, mv, times }: Blunder<G::Position>| CommonMistake {
        position: PositionData::of(&position).in_words(),
        played: MoveData::of(&position, mv).to_string(),
        winning: list(MoveData::winning(game, &position), "or"),
        times,
    };
    blunders.into_iter().take(MISTAKES_A_BOT).map(describe).collect()
}
