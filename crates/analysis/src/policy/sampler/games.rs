//! The games that a bot plays while it is sampled.
//!
//! For most bots the games only decide where to take more samples: the likelier a game is to reach
//! a position, the more the answers there affect the score. If a bot's win rates cannot be computed
//! from its answers, they are measured in these games.

use std::collections::HashMap;
use std::ops::ControlFlow;

use anyhow::Result;
use ishitori_core::{Move, Seat, Value};
use ishitori_strategies::Builtin;
use serde::Serialize;

use super::asker::{Inputs, Query, Reply};
use super::rounds::Sampler;
use crate::plan::{OpeningBook, seeds};
use crate::policy::answer::Answer;
use crate::policy::moves::{Chooser, Policy};
use crate::policy::observed::Played;
use crate::policy::samples::Samples;
use crate::policy::sampling::Sampling;
use crate::positions::StateSpace;
use crate::stats::Count;
use crate::variants::Variant;

/// XORed into the seed, so that games and samples use separate streams of seeds.
pub(super) const GAME_STREAM: u64 = u64::from_be_bytes(*b"gamegame");
/// The number of games that determine the score, as a multiple of the samples per position.
pub(super) const SCORE_GAMES: u32 = 32;
/// The number of games in each seat against any other opponent, as a multiple of the samples per
/// position.
pub(super) const OTHER_GAMES: u32 = 8;
/// A bot that shows no randomness in this many games plays no more.
pub(super) const FEWEST_GAMES: u32 = 63;
/// A match stops once it has used this many questions per game, plus one for each position.
pub(super) const QUESTIONS_PER_GAME: usize = 32;
/// No further batch of games begins after this many restarts, since each may take a timeout.
pub(super) const MOST_RESTARTS: usize = 3;

/// The first game number for games that do not count towards the score.
pub(super) const FIRST_OTHER_GAME: u64 = 1 << 32;

const PERFECT: Policy = Policy::Builtin(Builtin::Perfect);

/// Which games a bot may be asked to play.
pub struct GamePlan<'a, G: Variant> {
    pub game: &'a G,
    /// All the game's positions, or `None` in a spot check, which has no games in its score.
    pub states: Option<&'a StateSpace<G>>,
    /// The openings of the games that determine the score. If `None`, games never add samples.
    pub openings: Option<&'a OpeningBook<G>>,
    /// The opponents against which win rates from the start are reported. In a spot check they are
    /// built-ins.
    pub opponents: Vec<&'a Policy>,
}

impl<'a, G: Variant> GamePlan<'a, G> {
    /// A plan with only the games that determine the score.
    pub fn new(states: &'a StateSpace<G>, openings: Option<&'a OpeningBook<G>>) -> Self {
        GamePlan { game: &states.game, states: Some(states), openings, opponents: Vec::new() }
    }

    pub(super) fn source_of_rate(&self, opponent: &Policy, seat: Seat) -> RateSource {
        let start = self.game.start();
        if !matches!(opponent, Policy::Builtin(Builtin::Perfect)) {
            RateSource::OwnGames
        } else if seat != self.game.value(&start).winner(Seat::First) {
            RateSource::CertainLoss
        } else if matches!(&self.openings, Some(OpeningBook::List(list)) if *list == [start]) {
            RateSource::ScoreGames
        } else {
            RateSource::OwnGames
        }
    }
}

/// Where a measured win rate against one opponent, in one seat, comes from.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum RateSource {
    CertainLoss,
    /// The games that determine the score have the same opponent, seat and opening, and are reused.
    ScoreGames,
    OwnGames,
}

/// A number of games against one opponent.
#[derive(Clone, Copy)]
struct Match<'a> {
    opponent: &'a Policy,
    /// The bot's seat at the start, or `None` for the winning seat at the plan's openings.
    seat: Option<Seat>,
    games: u32,
    /// Whether the games only add samples, so that deterministic answers need not be asked again.
    is_for_samples: bool,
}

struct GameInProgress<P> {
    position: P,
    seed: u64,
    ply: u64,
    last_move: Option<Move>,
    /// Whether the bot has won, once the game is over.
    outcome: Option<bool>,
}

#[derive(Clone)]
pub(super) struct Games<'a, G: Variant> {
    plan: &'a GamePlan<'a, G>,
    sampling: Sampling,
    /// The number of the next game that counts towards the score. It determines the game's seeds.
    next: u64,
    /// The number of the next other game. A separate counter keeps these from affecting the score.
    next_other: u64,
}

impl<'a, G: Variant> Games<'a, G> {
    pub fn new(plan: &'a GamePlan<'a, G>, sampling: Sampling) -> Self {
        Games { plan, sampling, next: 0, next_other: FIRST_OTHER_GAME }
    }

    /// Up to `count` ranks at which the bot would move in games against `perfect`, one game after
    /// another, if it kept to its first answers. Positions that cost a restart are left out.
    pub fn visited_ranks(&self, samples: &Samples, count: usize) -> Vec<usize> {
        let Some(states) = self.plan.states else { return Vec::new() };
        let mut perfect = PERFECT.chooser(self.plan.game);
        let mut ranks = Vec::new();
        for number in 0..count as u64 {
            let mut game = self.begin(number, None, &mut perfect);
            while game.outcome.is_none() && ranks.len() < count {
                let rank = states.rank(&game.position);
                let answer = samples.first_at(rank).filter(|answer| !answer.costs_restart());
                let Some(answer) = answer else { break };
                ranks.push(rank);
                self.advance(&mut game, answer, &mut perfect);
            }
        }
        ranks
    }

    /// Takes more samples at the positions that games against `perfect` reach.
    pub fn add_samples(&mut self, sampler: &mut Sampler<G>) -> Result<()> {
        let samples = &sampler.samples;
        let is_open = |rank| !samples.is_deterministic(rank) && !samples.restarts_at(rank);
        if self.plan.openings.is_none() || !sampler.ranks().any(is_open) {
            return Ok(());
        }
        let games = SCORE_GAMES * u32::from(self.sampling.samples);
        let first_games = games.min(FEWEST_GAMES);
        let batch = |games| Match { opponent: &PERFECT, seat: None, games, is_for_samples: true };
        self.play(sampler, batch(first_games))?;
        if sampler.has_used_randomness() || sampler.samples.varies() {
            self.play(sampler, batch(games - first_games))?;
        }
        Ok(())
    }

    /// Plays `1 / shares` of the games that determine the score.
    pub fn play_for_score(
        &mut self,
        sampler: &mut Sampler<G>,
        shares: u16,
        played: &mut Played,
    ) -> Result<()> {
        if self.plan.openings.is_some() {
            let games = SCORE_GAMES * u32::from(self.sampling.samples) / u32::from(shares);
            let games = Match { opponent: &PERFECT, seat: None, games, is_for_samples: false };
            played.score_games.push(self.play(sampler, games)?);
        }
        Ok(())
    }

    /// Plays `1 / shares` of the games against the plan's opponents.
    pub fn play_opponents(
        &mut self,
        sampler: &mut Sampler<G>,
        shares: u16,
        played: &mut Played,
    ) -> Result<()> {
        let plan = self.plan;
        let games = OTHER_GAMES * u32::from(self.sampling.samples) / u32::from(shares);
        played.against.resize(plan.opponents.len(), Default::default());
        for (&opponent, results) in plan.opponents.iter().zip(&mut played.against) {
            for (seat, result) in Seat::BOTH.into_iter().zip(results) {
                match plan.source_of_rate(opponent, seat) {
                    RateSource::CertainLoss => {}
                    RateSource::ScoreGames => *result = Some(played.score_games.clone()),
                    RateSource::OwnGames => {
                        let games =
                            Match { opponent, seat: Some(seat), games, is_for_samples: false };
                        result.get_or_insert_default().push(self.play(sampler, games)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// Plays the games in lockstep, in batches that double in size as a tournament's do, and counts
    /// the bot's wins. A batch that a limit cuts short does not count, since it would be biased
    /// towards short games.
    fn play(&mut self, sampler: &mut Sampler<G>, games: Match) -> Result<Count> {
        let mut opponent = games.opponent.chooser(self.plan.game);
        let mut questions_left =
            QUESTIONS_PER_GAME * games.games as usize + sampler.cases().all().end;
        let mut wins = Count::default();
        let mut restarts = 0;
        while wins.trials < games.games && restarts < MOST_RESTARTS {
            let size = (wins.trials + 1).min(games.games - wins.trials);
            let next = if games.seat.is_none() { &mut self.next } else { &mut self.next_other };
            let numbers = *next..*next + u64::from(size);
            *next = numbers.end;
            let begin = |number| self.begin(number, games.seat, &mut opponent);
            let mut batch = Vec::from_iter(numbers.map(begin));
            while batch.iter().any(|game| game.outcome.is_none()) {
                let open = Vec::from_iter(batch.iter_mut().filter(|game| game.outcome.is_none()));
                let Some(answers) = self.ask(sampler, &open, games, &mut questions_left)? else {
                    return Ok(wins);
                };
                for (game, answer) in open.into_iter().zip(answers) {
                    restarts += usize::from(answer.costs_restart());
                    self.advance(game, answer, &mut opponent);
                }
            }
            batch.iter().for_each(|game| wins.add(game.outcome == Some(true)));
        }
        Ok(wins)
    }

    /// The bot's next answer in each game, or `None` if a limit is reached first.
    fn ask(
        &self,
        sampler: &mut Sampler<G>,
        open: &[&mut GameInProgress<G::Position>],
        games: Match,
        questions_left: &mut usize,
    ) -> Result<Option<Vec<Answer>>> {
        let samples = &mut sampler.samples;
        // The accuracy weighs all last moves equally and games do not, so answers that depend on
        // the last move are not kept as samples.
        let is_kept = games.seat.is_none() && !samples.influences.last_move;
        let states = self.plan.states.filter(|_| is_kept);
        let mut next_sample = HashMap::new();
        let mut known = Vec::new();
        let mut queries = Vec::new();
        for game in open {
            let rank = states.map(|states| states.rank(&game.position));
            let certain =
                rank.filter(|&rank| games.is_for_samples && samples.is_deterministic(rank));
            known.push(certain.and_then(|rank| samples.first_at(rank)));
            if certain.is_some() {
                continue;
            }
            // Use the sample's own seed, so that the answer can be reproduced later.
            let seed = rank.map_or(seeds::for_move(game.seed, game.ply), |rank| {
                let next = next_sample.entry(rank).or_insert_with(|| samples.count_at(rank));
                self.sampling.seed(rank, std::mem::replace(next, next.saturating_add(1)))
            });
            let inputs = Inputs::Given { seed, last_move: game.last_move };
            queries.push(Query { rank, position: game.position.clone(), samples: 0..1, inputs });
        }
        let Some(left) = questions_left.checked_sub(queries.len()) else { return Ok(None) };
        *questions_left = left;
        let mut given = Vec::new();
        let cutoff = sampler.asker.ask(queries, |Reply { query, answers, .. }| {
            query.rank.iter().for_each(|&rank| samples.add(rank, answers[0]));
            given.push(answers[0]);
            ControlFlow::Continue(())
        })?;
        let mut given = given.into_iter();
        let all = known.into_iter().map(|known| known.or_else(|| given.next()));
        Ok(all.collect::<Option<_>>().filter(|_| cutoff.is_none()))
    }

    /// Sets a game up, and plays on until it is the bot's turn.
    fn begin(
        &self,
        number: u64,
        seat: Option<Seat>,
        opponent: &mut Chooser<G>,
    ) -> GameInProgress<G::Position> {
        let rules = self.plan.game;
        let seed = seeds::nth(self.sampling.seed ^ GAME_STREAM, number);
        let mut position = rules.start();
        if let (None, Some(openings)) = (seat, &self.plan.openings) {
            openings.set_up(seeds::for_move(seed, 0), &mut position);
        }
        let seat = seat.unwrap_or(rules.value(&position).winner(Seat::First));
        let mut game = GameInProgress { position, seed, ply: 1, last_move: None, outcome: None };
        if seat == Seat::Second {
            self.reply(&mut game, opponent);
        }
        game
    }

    /// Plays the bot's answer, and the opponent's reply to it.
    fn advance(
        &self,
        game: &mut GameInProgress<G::Position>,
        answer: Answer,
        opponent: &mut Chooser<G>,
    ) {
        game.outcome = game.play(self.plan.game, answer.as_move());
        if game.outcome.is_none() {
            self.reply(game, opponent);
        }
    }

    fn reply(&self, game: &mut GameInProgress<G::Position>, opponent: &mut Chooser<G>) {
        let rank = self.plan.states.map_or(0, |states| states.rank(&game.position));
        let choice = opponent.at(rank, &game.position);
        let mv = choice.nth(seeds::for_move(game.seed, game.ply) % choice.total);
        game.outcome = game.play(self.plan.game, mv).map(|has_won| !has_won);
    }
}

impl<P> GameInProgress<P> {
    /// Plays a legal move, or forfeits on `None`. If the game ends, returns whether the mover won.
    fn play<G: Variant<Position = P>>(&mut self, rules: &G, mv: Option<Move>) -> Option<bool> {
        let Some(mv) = mv else { return Some(false) };
        rules.play_unchecked(&mut self.position, mv);
        self.ply += 1;
        self.last_move = Some(mv);
        rules.is_over(&self.position).then(|| rules.value(&self.position) == Value::Loss)
    }
}
