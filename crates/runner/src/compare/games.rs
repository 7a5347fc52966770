//! Compares a bot with perfect play, in the first configured game that it does not decline.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use ishitori_analysis::asking::{Startup, Subject, Timeouts};
use ishitori_analysis::compare::{CompareSettings, Comparison, Examiner, Inspection};
use ishitori_analysis::course::Questionnaire;
use ishitori_analysis::plan::{BotSpec, GameSettings};
use ishitori_analysis::policy::{NamedPolicy, Policy, Sampling};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Observer;
use ishitori_analysis::variants::{PositionData, Variant, with_game};
use ishitori_core::Game;

use crate::context::RunContext;
use crate::player::{Player, first_played, require_started};
use crate::resolve::{ResolvedBot, resolve};
use crate::sys::threads;

/// With this many samples per legal move, a given move of a uniformly random bot is missed with
/// probability e⁻²⁰.
const SAMPLES_PER_MOVE: usize = 20;
const MOST_SAMPLES: usize = 10_000;

pub fn compare(
    spec: &BotSpec,
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Comparison> {
    let games = Games::new(settings, context);
    let bot = games.resolve(spec)?;
    let (played, startup) =
        games.examine(&bot, context.jobs, &mut Timeouts::default(), &*context.observer)?;
    require_started(startup, spec, played)
}

/// Asks a bot about one unfinished position of the first game in the `settings`.
pub fn inspect(
    spec: &BotSpec,
    position: &PositionData,
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Inspection> {
    let bot = Games::new(settings, context).resolve(spec)?;
    let played = &settings.games[0];
    let inspection = with_game!(&played.rules, |game| {
        let position = game.position(&position.numbers())?;
        let mut player = require_started(Player::open(game, &bot, played)?, spec, played)?;
        Inspection::new(game, &position, player.as_subject(spec), settings.sampling)?
    });
    Ok(Inspection { entry: bot.entry(), ..inspection })
}

/// The questions that a comparison would ask in the first game of `settings`, with their answers.
pub fn questionnaire(settings: &CompareSettings, context: &RunContext) -> Result<Questionnaire> {
    Games::new(settings, context).solve(&settings.games[0])?.questionnaire()
}

/// The games of a comparison. Each is solved lazily, when a bot first needs it.
pub struct Games<'a> {
    games: Vec<(&'a GameSettings, OnceLock<Solved<'a>>)>,
    settings: &'a CompareSettings,
    context: &'a RunContext,
}

impl<'a> Games<'a> {
    pub fn new(settings: &'a CompareSettings, context: &'a RunContext) -> Games<'a> {
        let games = settings.games.iter().map(|game| (game, OnceLock::new())).collect();
        Games { games, settings, context }
    }

    /// Resolves a bot, with the comparison's seed as its start-up seed.
    pub fn resolve(&self, spec: &BotSpec) -> Result<Arc<ResolvedBot>> {
        resolve(&spec.seeded(self.settings.sampling.seed), self.context)
    }

    /// Examines a bot on `jobs` threads. Progress goes to `observer`, and each question that times
    /// out is recorded in `timeouts`.
    pub fn examine(
        &self,
        bot: &Arc<ResolvedBot>,
        jobs: usize,
        timeouts: &mut Timeouts,
        observer: &dyn Observer,
    ) -> Result<(&'a GameSettings, Startup<Comparison>)> {
        let ((played, _), startup) = first_played(&self.games, |(game, solved)| {
            let solved =
                solved.get_or_init(|| threads::within(self.context.jobs, || self.solve(game))?);
            let solved = solved.as_ref().map_err(|error| anyhow!("{error:#}"))?;
            threads::within(jobs, || solved.examine(bot, timeouts, observer))?
        })?;
        Ok((played, startup))
    }

    fn solve(&self, settings: &'a GameSettings) -> Solved<'a> {
        with_game!(&settings.rules, |game| {
            let examiner = Examiner::new(game, settings, self.settings)?;
            Ok(Box::new(SolvedGame { examiner, context: self.context, opponents: OnceLock::new() })
                as _)
        })
    }
}

type Solved<'a> = Result<Box<dyn Examine + 'a>>;

/// A type-erased [`SolvedGame`].
trait Examine: Send + Sync {
    fn examine(
        &self,
        bot: &Arc<ResolvedBot>,
        timeouts: &mut Timeouts,
        observer: &dyn Observer,
    ) -> Result<Startup<Comparison>>;

    fn questionnaire(&self) -> Result<Questionnaire>;
}

struct SolvedGame<'a, G: Variant> {
    examiner: Examiner<'a, G>,
    context: &'a RunContext,
    /// The policies of the `--against` bots. They are sampled only once an examined bot accepts
    /// this game, since they may decline a game that is not needed.
    opponents: OnceLock<Result<Vec<NamedPolicy>>>,
}

impl<G: Variant> Examine for SolvedGame<'_, G> {
    fn examine(
        &self,
        bot: &Arc<ResolvedBot>,
        timeouts: &mut Timeouts,
        observer: &dyn Observer,
    ) -> Result<Startup<Comparison>> {
        self.start(bot)?.try_map(|mut player| {
            // Start the baseline first, so that a failure shows before the long work.
            let baseline = self.examiner.settings.baseline.as_ref();
            let mut baseline_player = baseline.map(|old| self.require(old)).transpose()?;
            let baseline = baseline.zip(baseline_player.as_mut());
            let baseline = baseline.map(|(old, player)| player.as_subject(old));

            let opponents = |states: &StateSpace<G>| self.opponents(states);
            let subject = player.as_subject(&bot.spec);
            let mut watched = timeouts.watch(subject.handle);
            let subject = Subject { handle: &mut watched, ..subject };
            let comparison = self.examiner.examine(subject, baseline, opponents, observer)?;
            Ok(Comparison { entry: bot.entry(), ..comparison })
        })
    }

    fn questionnaire(&self) -> Result<Questionnaire> {
        let states = self.examiner.states().context("the game has too many positions")?;
        Ok(Questionnaire::new(&self.examiner, states, self.opponents(states)?))
    }
}

impl<G: Variant> SolvedGame<'_, G> {
    fn start(&self, bot: &Arc<ResolvedBot>) -> Result<Startup<Player<G>>> {
        Player::open(self.examiner.game, bot, self.examiner.game_settings)
    }

    fn require(&self, spec: &BotSpec) -> Result<Player<G>> {
        let bot = resolve(&spec.seeded(self.examiner.settings.sampling.seed), self.context)?;
        require_started(self.start(&bot)?, spec, self.examiner.game_settings)
    }

    fn opponents(&self, states: &StateSpace<G>) -> Result<&[NamedPolicy]> {
        let learned = self.opponents.get_or_init(|| {
            let bots = &self.examiner.settings.against;
            let players = bots.iter().map(|bot| self.require(bot)).collect::<Result<Vec<_>>>()?;
            bots.iter().zip(players).map(|(bot, player)| self.learn(states, bot, player)).collect()
        });
        learned.as_deref().map_err(|error| anyhow!("{error:#}"))
    }

    fn learn(
        &self,
        states: &StateSpace<G>,
        bot: &BotSpec,
        mut player: Player<G>,
    ) -> Result<NamedPolicy> {
        let progress = self.context.observer.begin(&bot.name, states.count());
        let settings = self.examiner.game_settings;
        let mut sampling = self.examiner.settings.sampling;
        if self.examiner.settings.measure.default_other_bot().is_some() {
            // Points depend on this bot's moves, so none of them may be missed.
            let moves = states.game.legal_moves(&states.game.start()).take(MOST_SAMPLES).count();
            let samples = sampling.samples.max((SAMPLES_PER_MOVE * moves).min(MOST_SAMPLES) as u16);
            sampling = Sampling { samples, seed: sampling.seed, ..Sampling::DEFAULT };
        }
        let policy =
            Policy::learn_all(states, &mut player.as_subject(bot), settings, sampling, &progress)?;
        ensure!(
            policy.is_complete(),
            "the opponent, {}, needed more restarts than max_faults allows\n\
             help: find the cause with `referee check`, or raise --max-faults",
            bot.label()
        );
        Ok(NamedPolicy { name: bot.name.clone(), policy: policy.into() })
    }
}
