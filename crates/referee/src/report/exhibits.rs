//! Commonest mistakes and games to show, out of those that a tally kept whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ishitori_core::{Game, Grade, Position, Seat};

use crate::notation::{MoveData, PositionData, with_game};
use crate::plan::{Event, Seating};
use crate::score::{GameLog, Step};
use crate::tally::Tally;
use crate::text::{list, stones};

const MISTAKES_A_BOT: usize = 3;
const GAMES: usize = 4;

type Sample<'a> = (Seating, &'a GameLog);

#[derive(Default)]
pub struct Exhibits {
    /// By bot.
    pub habits: Vec<Habits>,
    pub games: Vec<ShownGame>,
}

#[derive(Default)]
pub struct Habits {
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
    pub rows: Vec<Row>,
}

/// A heap, or a player's holding.
pub struct Row {
    pub name: String,
    pub stones: u32,
    /// By the move of this frame.
    pub taken: u32,
}

impl Exhibits {
    pub fn choose(event: &Event, tally: &Tally, counted: impl Fn(Seating) -> bool) -> Exhibits {
        let samples = tally.samples.iter().map(|(&(_, seating), log)| (seating, log));
        let samples: Vec<Sample> = samples.filter(|&(seating, _)| counted(seating)).collect();
        with_game!(&event.rules, |game| choose(game, event, &samples))
    }
}

fn choose<G: Game>(game: &G, event: &Event, samples: &[Sample]) -> Exhibits {
    let mut habits: Vec<Habits> = event.bots.iter().map(|_| Habits::default()).collect();
    // Each different blunder: how often it was made, and the first sample that has it.
    let mut blunders = BTreeMap::new();
    for (at, &(seating, log)) in samples.iter().enumerate() {
        Seat::BOTH.iter().for_each(|&seat| habits[seating.bot(seat)].games += 1);
        for step in log.steps(game).filter(|step| step.grade == Grade::Blunder) {
            let key = (seating.bot(step.seat), PositionData::of(&step.before), step.mv);
            blunders.entry(key).or_insert((0, at, step)).0 += 1;
        }
    }
    let mut blunders: Vec<_> = blunders.into_iter().collect();
    blunders.sort_by_key(|(_, (times, ..))| Reverse(*times));

    let mut shown = Vec::new();
    for ((bot, ..), (times, at, step)) in blunders {
        let mistakes = &mut habits[bot].mistakes;
        if mistakes.is_empty() && !shown.contains(&at) {
            shown.push(at);
        }
        if mistakes.len() < MISTAKES_A_BOT {
            mistakes.push(CommonMistake {
                position: stones::position(&step.before),
                played: stones::one_move(&step.before, step.mv),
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
    Exhibits {
        habits,
        games: games.map(|at| show(game, event.names(samples[at].0), samples[at].1)).collect(),
    }
}

fn show<G: Game>(game: &G, names: [&str; 2], log: &GameLog) -> ShownGame {
    let opening = Frame {
        caption: format!("{} moves first.", names[0]),
        blunder: false,
        rows: rows(&log.opening(game), names, Seat::First),
    };
    let frame = |step: Step<G::Position>| {
        let mut rows = rows(&step.after, names, step.seat.other());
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
            stones::one_move(&step.before, step.mv)
        );
        Frame { caption, blunder: step.grade == Grade::Blunder, rows }
    };
    ShownGame {
        title: format!("{} against {}, game {}", names[0], names[1], log.number),
        frames: [opening].into_iter().chain(log.steps(game).map(frame)).collect(),
        result: log.result(names),
    }
}

fn rows(position: &impl Position, names: [&str; 2], mover: Seat) -> Vec<Row> {
    let row = |name: String, stones: u32| Row { name, stones, taken: 0 };
    let Some(holdings) = position.holdings() else {
        return (0..)
            .zip(position.heaps())
            .map(|(heap, &held)| row(stones::heap_name(heap), held))
            .collect();
    };
    let held = Seat::BOTH
        .map(|seat| row(names[seat.index()].into(), holdings[usize::from(seat != mover)]));
    [row("left".into(), position.heaps()[0])].into_iter().chain(held).collect()
}
