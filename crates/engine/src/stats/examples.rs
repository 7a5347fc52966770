//! Commonest mistakes and games to show, out of those that a tally kept whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ishitori_core::{Grade, Seat};

use crate::plan::{Event, Seating};
use crate::stats::Tally;
use crate::text::list;
use crate::tournament::{GameLog, Step};
use crate::variants::{MoveData, PositionData, Variant, with_game};

const MISTAKES_A_BOT: usize = 3;
const GAMES: usize = 4;

type Sample<'a> = (Seating, &'a GameLog);

#[derive(Default)]
pub struct Examples {
    /// By bot.
    pub mistakes_by_bot: Vec<BotMistakes>,
    pub games: Vec<ShownGame>,
}

#[derive(Default)]
pub struct BotMistakes {
    /// How many of its games were looked at.
    pub games: u64,
    /// Commonest first.
    pub mistakes: Vec<CommonMistake>,
}

pub struct CommonMistake {
    pub position: String,
    pub played: String,
    pub winning: String,
    pub times: u64,
}

pub struct ShownGame {
    pub title: String,
    /// The opening, and then one for each move.
    pub frames: Vec<Frame>,
    pub result: String,
}

pub struct Frame {
    pub caption: String,
    pub blunder: bool,
    pub rows: Vec<DrawnRow>,
}

/// A heap, or a player's holding.
pub struct DrawnRow {
    pub name: String,
    pub stones: u32,
    /// By the move of this frame.
    pub taken: u32,
}

impl Examples {
    pub fn choose(event: &Event, tally: &Tally, counted: impl Fn(Seating) -> bool) -> Examples {
        let samples = tally.samples.iter().map(|(&(_, seating), log)| (seating, log));
        let samples: Vec<Sample> = samples.filter(|&(seating, _)| counted(seating)).collect();
        with_game!(&event.rules, |game| choose(game, event, &samples))
    }
}

fn choose<G: Variant>(game: &G, event: &Event, samples: &[Sample]) -> Examples {
    let mut mistakes_by_bot: Vec<BotMistakes> =
        event.bots.iter().map(|_| BotMistakes::default()).collect();
    // Each different blunder: how often it was made, and the first sample that has it.
    let mut blunders = BTreeMap::new();
    for (at, &(seating, log)) in samples.iter().enumerate() {
        Seat::BOTH.iter().for_each(|&seat| mistakes_by_bot[seating.bot(seat)].games += 1);
        for step in log.steps(game).filter(|step| step.grade == Grade::Blunder) {
            let key = (seating.bot(step.seat), PositionData::of(&step.before), step.mv);
            blunders.entry(key).or_insert((0, at, step)).0 += 1;
        }
    }
    let mut blunders: Vec<_> = blunders.into_iter().collect();
    blunders.sort_by_key(|(_, (times, ..))| Reverse(*times));

    let mut shown = Vec::new();
    for ((bot, ..), (times, at, step)) in blunders {
        let mistakes = &mut mistakes_by_bot[bot].mistakes;
        if mistakes.is_empty() && !shown.contains(&at) {
            shown.push(at);
        }
        if mistakes.len() < MISTAKES_A_BOT {
            mistakes.push(CommonMistake {
                position: PositionData::of(&step.before).in_words(),
                played: MoveData::of(&step.before, step.mv).to_string(),
                winning: list(MoveData::winning(game, &step.before), "or"),
                times,
            });
        }
    }
    // A game with few blunders shows best what one of them costs.
    shown.sort_by_key(|&at| samples[at].1.score.blunders.iter().sum::<u32>());
    let others: Vec<usize> =
        (0..samples.len()).filter(|at| !shown.contains(at)).take(GAMES).collect();
    let games = shown.into_iter().chain(others).take(GAMES);
    Examples {
        mistakes_by_bot,
        games: games.map(|at| show(game, event.names(samples[at].0), samples[at].1)).collect(),
    }
}

fn show<G: Variant>(game: &G, names: [&str; 2], log: &GameLog) -> ShownGame {
    let opening = Frame {
        caption: format!("{} moves first.", names[0]),
        blunder: false,
        rows: rows::<G>(&log.opening(game), names, Seat::First),
    };
    let frame = |step: Step<G::Position>| {
        let mut rows = rows::<G>(&step.after, names, step.seat.other());
        rows[step.mv.heap as usize].taken = step.mv.take;
        let remark = match step.grade {
            Grade::Winning => ", a winning move.".into(),
            Grade::Lost => "; no move wins here.".into(),
            Grade::Blunder => format!(
                ". Blunder: {} would have won.",
                list(MoveData::winning(game, &step.before), "or")
            ),
        };
        let caption = format!(
            "{} takes {}{remark}",
            names[step.seat.index()],
            MoveData::of(&step.before, step.mv)
        );
        Frame { caption, blunder: step.grade == Grade::Blunder, rows }
    };
    ShownGame {
        title: format!("{} against {}, game {}", names[0], names[1], log.number),
        frames: [opening].into_iter().chain(log.steps(game).map(frame)).collect(),
        result: log.result(names),
    }
}

fn rows<G: Variant>(position: &G::Position, names: [&str; 2], mover: Seat) -> Vec<DrawnRow> {
    let heaps = G::heap_rows(position).into_iter().map(|row| (row.name, row.stones));
    let held = G::held(position, mover)
        .into_iter()
        .flat_map(|held| names.map(String::from).into_iter().zip(held));
    heaps.chain(held).map(|(name, stones)| DrawnRow { name, stones, taken: 0 }).collect()
}
