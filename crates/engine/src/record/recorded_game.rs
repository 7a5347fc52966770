//! Checking a game's line against the plan, by playing it again.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};

use super::lines::{FINISHED, GameLine};
use super::merge::GameKey;
use crate::plan::{Event, OpeningBook, Plan, Seating};
use crate::text::quoted;
use crate::tournament::{GameLog, Incident, Score};
use crate::variants::{Variant, with_game};

pub struct RecordedGame {
    pub event: usize,
    pub seating: Seating,
    pub log: GameLog,
    pub incident: Option<Box<Incident>>,
}

impl RecordedGame {
    pub fn key(&self) -> GameKey {
        (self.event, self.seating, self.log.number)
    }

    /// Tells two copies of a game apart.
    pub fn digest(&self) -> u64 {
        Score::mix(self.log.score.hash, self.log.score.forfeit.map_or(0, |kind| 1 + kind as u64))
    }
}

/// Plays a game's line again.
type Replayer = Box<dyn Fn(GameLine) -> Result<GameLog> + Send + Sync>;

/// By event.
pub(super) struct Replayers(Vec<OnceLock<Replayer>>);

impl Replayers {
    pub fn new(plan: &Plan) -> Replayers {
        Replayers(plan.events.iter().map(|_| OnceLock::new()).collect())
    }

    pub fn check(&self, plan: &Plan, line: GameLine) -> Result<RecordedGame> {
        let (index, event, seating) =
            locate(plan, &line.event, [&line.first, &line.second], line.number)?;
        let make = || with_game!(&event.rules, |game| replayer(game, event, plan.seed));
        let log = self.0[index].get_or_init(make)(line)?;
        Ok(RecordedGame { event: index, seating, log, incident: None })
    }
}

pub(super) fn find_event<'a>(plan: &'a Plan, name: &str) -> Result<(usize, &'a Event)> {
    let found = plan.events.iter().enumerate().find(|(_, event)| event.name == name);
    found.ok_or_else(|| anyhow!("the plan has no event {}", quoted(name)))
}

pub(super) fn locate<'a>(
    plan: &'a Plan,
    event: &str,
    [first, second]: [&str; 2],
    number: u64,
) -> Result<(usize, &'a Event, Seating)> {
    let (index, event) = find_event(plan, event)?;
    let seating = Seating { first: bot_index(event, first)?, second: bot_index(event, second)? };
    let planned =
        event.plays(seating) && number < event.games && seating.number(number / 2) == number;
    ensure!(planned, "the plan has no game {number} with these players");
    Ok((index, event, seating))
}

pub(super) fn bot_index(event: &Event, bot: &str) -> Result<usize> {
    event.index_of(bot).ok_or_else(|| anyhow!("{} has no bot {}", event.label(), quoted(bot)))
}

fn replayer<G: Variant>(game: &G, event: &Event, seed: u64) -> Replayer {
    let (game, openings) = (game.clone(), OpeningBook::new(game, event, seed));
    Box::new(move |line| {
        replay(
            &game,
            openings.as_ref().map_err(|error| anyhow!("the plan's openings: {error}"))?,
            line,
        )
    })
}

fn replay<G: Variant>(game: &G, openings: &OpeningBook<G>, line: GameLine) -> Result<GameLog> {
    let mut position = game.start();
    openings.set_up(line.number / 2, &mut position);
    ensure!(
        line.opening.is(&position),
        "its opening is {}, where the plan has {position}",
        line.opening
    );
    let mut score = Score::default();
    for &mv in &line.moves {
        score
            .play(game, &mut position, mv)
            .map_err(|why| anyhow!("move {} is illegal: {why}", score.plies + 1))?;
        score.hash_move(mv);
    }
    score.forfeit = (line.end != FINISHED).then(|| line.end.parse().ok()).flatten();
    ensure!(
        score.forfeit.is_some() || line.end == FINISHED,
        "{} is no end of a game",
        quoted(&line.end)
    );
    ensure!(
        score.forfeit.is_none() || !game.is_over(&position),
        "the game was over before its forfeit"
    );
    let winner = score.winner(game, &position).context("the moves stop before the game is over")?;
    ensure!(
        [line.first, line.second][winner.index()] == line.winner,
        "the moves give another winner"
    );
    Ok(GameLog { number: line.number, opening: line.opening, moves: line.moves, score, winner })
}
