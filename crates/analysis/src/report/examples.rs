//! Each bot's commonest mistakes, and a game that it lost, out of those that a tally kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ishitori_core::{Grade, Seat};

use super::kept::KeptGames;
use crate::games::GameLog;
use crate::plan::{Event, Seating};
use crate::text::list;
use crate::variants::{MoveData, PositionData, Variant, with_game};

const MISTAKES_A_BOT: usize = 3;

#[derive(Default)]
pub struct Examples {
    /// How many of its games were looked at.
    pub games: u64,
    /// Commonest first.
    pub mistakes: Vec<CommonMistake>,
    pub loss: Option<(Seating, GameLog)>,
}

pub struct CommonMistake {
    pub position: String,
    pub played: String,
    pub winning: String,
    pub times: u64,
}

/// By bot.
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

fn commonest<G: Variant>(game: &G, games: &[(Seat, &GameLog)]) -> Vec<CommonMistake> {
    let mut blunders = BTreeMap::new();
    for &(seat, log) in games {
        for step in log.steps(game).filter(|step| step.seat == seat && step.grade == Grade::Blunder)
        {
            blunders
                .entry((PositionData::of(&step.before), step.mv))
                .or_insert((0, step.before))
                .0 += 1;
        }
    }
    let mut blunders = Vec::from_iter(blunders);
    blunders.sort_by_key(|(_, (times, _))| Reverse(*times));
    let describe = |((data, mv), (times, position)): ((PositionData, _), _)| CommonMistake {
        position: data.in_words(),
        played: MoveData::of(&position, mv).to_string(),
        winning: list(MoveData::winning(game, &position), "or"),
        times,
    };
    blunders.into_iter().take(MISTAKES_A_BOT).map(describe).collect()
}
