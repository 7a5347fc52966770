//! Asking a bot about the positions of a game, and comparing its answers with perfect play.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::listing::Listing;
use super::map::{PositionMap, mapped_stones};
use super::passes::{CompareSettings, Passes};
use super::result::Comparison;
use super::shrink::shrink_mistakes;
use crate::asking::Subject;
use crate::plan::{GameSettings, OpeningBook};
use crate::policy::{GamePlan, NamedPolicy, Play, Policy, Sampling};
use crate::positions::{Cases, SampledPositions, StateSpace};
use crate::progress::Observer;
use crate::stored::Compressed;
use crate::variants::Variant;

/// The default number of positions in a spot check of built-ins.
const SPOTS_OF_A_BUILTIN: usize = 20_000;
/// The default number of positions in a spot check of any other bot.
const SPOTS_OF_OTHERS: usize = 1000;

/// Examines any number of bots in one game.
pub struct Examiner<'a, G: Variant> {
    pub game: &'a G,
    pub game_settings: &'a GameSettings,
    pub settings: &'a CompareSettings,
    /// All the game's positions, or `None` if bots are spot-checked.
    states: Option<Arc<StateSpace<G>>>,
    /// The openings of the games that determine the score, unless bots are spot-checked.
    openings: Option<OpeningBook<G>>,
    /// The most stones in a position of a bot's map, if it gets one.
    mapped_stones: Option<u32>,
}

impl<'a, G: Variant> Examiner<'a, G> {
    #[inline(never)]
    pub fn new(
        game: &'a G,
        game_settings: &'a GameSettings,
        settings: &'a CompareSettings,
    ) -> Result<Self> {
        let states = StateSpace::new(game).ok().filter(|_| settings.positions.is_none());
        ensure!(
            states.is_some() || settings.measure.default_other_bot().is_none(),
            "the measure `{}` needs the bot's move at every position, and this is a spot check\n\
             help: choose a smaller game, or the measure `score` or `accuracy`",
            settings.measure
        );
        let mapped_stones = states.as_ref().filter(|_| settings.with_map).map(mapped_stones);
        let book = |states: &StateSpace<G>| {
            OpeningBook::of_score(game, &*states.space, &game_settings.openings)
        };
        let openings = states.as_ref().map(book).transpose()?;
        let states = states.map(Arc::new);
        Ok(Examiner { game, game_settings, settings, states, openings, mapped_stones })
    }

    /// `opponents` gives the policies of the bots in `settings.against`. It is not called for a
    /// spot check, which computes no win probabilities.
    pub fn examine<'p>(
        &self,
        mut bot: Subject<G>,
        mut baseline: Option<Subject<G>>,
        opponents: impl FnOnce(&StateSpace<G>) -> Result<&'p [NamedPolicy]>,
        observer: &dyn Observer,
    ) -> Result<Comparison> {
        let settings = self.settings;
        let states = self.states.as_ref();
        let are_builtins =
            bot.builtin.is_some() && baseline.as_ref().is_none_or(|old| old.builtin.is_some());
        let cases = self.cases(are_builtins);
        let against = states.map(|states| opponents(states)).transpose()?.unwrap_or_default();
        let learned = self.learn(&*cases, &mut bot, against, observer)?;
        let policy = &learned.policy;
        if !settings.against.is_empty() && states.is_none() {
            observer.warn(
                "a spot check gives no win rates, so --against is not used; `referee duel` plays games",
            );
        }
        let baseline =
            baseline.as_mut().map(|old| self.learn(&*cases, old, &[], observer)).transpose()?;
        let mut comparison = self.compare(&cases, &learned, against, baseline.as_ref(), observer);
        if states.is_none() {
            self.shrink(&mut comparison, &mut bot, policy)?;
        }
        Ok(comparison)
    }

    /// Whether the game has too many positions, or the settings ask for fewer.
    pub fn is_spot_check(&self) -> bool {
        self.states.is_none()
    }

    /// Compares a bot's known policy with perfect play, without asking the bot anything more.
    #[inline(never)]
    pub fn compare(
        &self,
        cases: &Arc<dyn Cases<G>>,
        bot: &NamedPolicy,
        against: &[NamedPolicy],
        baseline: Option<&NamedPolicy>,
        observer: &dyn Observer,
    ) -> Comparison {
        let Examiner { game_settings, settings, .. } = *self;
        let states = self.states.as_ref();
        let steps = Passes::<G>::count(against.len()) * cases.all().end as u64;
        let passes = Passes {
            cases: cases.clone(),
            states: states.map(|states| &**states),
            openings: self.openings.as_ref(),
            bot,
            against,
            baseline,
            progress: &observer.begin("comparing", steps),
        };
        let mut comparison = passes.comparison(game_settings, settings);
        if let Some((states, most_stones)) = states.zip(self.mapped_stones) {
            comparison.map =
                Some(Compressed::new(&PositionMap::new(states, &bot.policy, most_stones)).into());
        }
        if settings.with_play {
            comparison.play = Play::of(&**cases, &bot.policy, states.is_some());
        }
        comparison
    }

    /// All the game's positions, or else those of a spot check.
    pub fn cases(&self, are_builtins: bool) -> Arc<dyn Cases<G>> {
        if let Some(states) = &self.states {
            return states.clone();
        }
        let default_count = if are_builtins { SPOTS_OF_A_BUILTIN } else { SPOTS_OF_OTHERS };
        let count = self.settings.positions.unwrap_or(default_count);
        Arc::new(SampledPositions::new(self.game, count, self.settings.sampling.seed))
    }

    /// Shrinks a spot check's mistakes, in what is left of the time budget.
    pub fn shrink(
        &self,
        comparison: &mut Comparison,
        bot: &mut Subject<G>,
        policy: &Policy,
    ) -> Result<()> {
        let mut sampling = self.settings.sampling;
        sampling.time_budget = policy.time_left().into();
        if !policy.varies() {
            sampling.samples = 1;
        }
        let mistakes = comparison.mistakes.iter().collect();
        let shrunk = shrink_mistakes(self.game, mistakes, bot, self.game_settings, sampling)?;
        comparison.mistakes = Listing::of(shrunk);
        Ok(())
    }

    pub(crate) fn game_plan<'p>(&'p self, opponents: &'p [NamedPolicy]) -> GamePlan<'p, G> {
        // Of spot checks, only those that rank a class report win rates.
        let has_rates = self.states.is_some() || self.settings.with_play;
        GamePlan {
            game: self.game,
            states: self.states(),
            openings: self.openings.as_ref(),
            opponents: opponents.iter().filter(|_| has_rates).map(|it| &*it.policy).collect(),
        }
    }

    /// All the game's positions, or `None` if bots are spot-checked.
    pub fn states(&self) -> Option<&StateSpace<G>> {
        self.states.as_deref()
    }

    /// Asks a bot all that its comparison needs. `against` lists the opponents other than `perfect`
    /// and `random`.
    #[inline(never)]
    pub fn learn(
        &self,
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        against: &[NamedPolicy],
        observer: &dyn Observer,
    ) -> Result<NamedPolicy> {
        let progress = observer.begin(bot.name, cases.all().end as u64);
        let mapped_stones = self.mapped_stones.unwrap_or(0);
        let sampling = Sampling { mapped_stones, ..self.settings.sampling };
        let opponents = NamedPolicy::opponents(against);
        let plan = self.game_plan(&opponents);
        let policy = Policy::learn(cases, &plan, bot, self.game_settings, sampling, &progress)?;
        Ok(NamedPolicy { name: bot.name.into(), policy: policy.into() })
    }
}
