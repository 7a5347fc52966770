//! Asking a bot about the positions of a game, and holding its answers against perfect play.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::listing::Listing;
use super::map::{DeferredMap, mapped_stones};
use super::passes::{NamedPolicy, Passes};
use super::result::Comparison;
use super::settings::CompareSettings;
use super::shrink::shrink_mistakes;
use crate::asking::Subject;
use crate::plan::GameSettings;
use crate::policy::{Play, Policy, Sampling};
use crate::positions::{Cases, Drawn, StateSpace};
use crate::progress::Observer;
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
    /// The most stones in a position of a bot's map, if it gets one.
    mapped_stones: Option<u32>,
}

impl<'a, G: Variant> Examiner<'a, G> {
    pub fn new(
        game: &'a G,
        game_settings: &'a GameSettings,
        settings: &'a CompareSettings,
    ) -> Self {
        let states = StateSpace::new(game).ok().filter(|_| settings.positions.is_none());
        let mapped_stones = states.as_ref().filter(|_| settings.with_map).map(mapped_stones);
        Examiner { game, game_settings, settings, states: states.map(Arc::new), mapped_stones }
    }

    /// `opponents` gives the policies of the settings' `against`. It is not called for a spot
    /// check, which gives no chances.
    pub fn examine<'p>(
        &self,
        mut bot: Subject<G>,
        mut baseline: Option<Subject<G>>,
        opponents: impl FnOnce(&StateSpace<G>) -> Result<&'p [NamedPolicy]>,
        observer: &dyn Observer,
    ) -> Result<Comparison> {
        let settings = self.settings;
        let began = Instant::now();
        let states = self.states.as_ref();
        let are_builtins =
            bot.builtin.is_some() && baseline.as_ref().is_none_or(|old| old.builtin.is_some());
        let cases = self.cases(are_builtins);
        let against = states.map(|states| opponents(states)).transpose()?.unwrap_or_default();
        let learnt = self.learn(&*cases, &mut bot, observer)?;
        let policy = &learnt.policy;
        if !settings.against.is_empty() && (states.is_none() || policy.depends_on_last_move()) {
            let cause =
                if states.is_none() { "a spot check" } else { "a bot that uses the last move" };
            observer.warn(&format!(
                "{cause} gives no chances, so --against is not used; `referee duel` plays games"
            ));
        }
        let baseline =
            baseline.as_mut().map(|old| self.learn(&*cases, old, observer)).transpose()?;
        let mut comparison = self.compare(&cases, &learnt, against, baseline.as_ref(), observer);
        if states.is_none() {
            self.shrink(&mut comparison, &mut bot, policy, began)?;
        }
        Ok(comparison)
    }

    /// Whether the game has too many positions, or the settings ask for fewer.
    pub fn is_spot_check(&self) -> bool {
        self.states.is_none()
    }

    /// Holds what was learnt of a bot against perfect play, and asks it nothing more.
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
            bot,
            against,
            baseline,
            progress: &observer.begin("comparing", steps),
        };
        let mut comparison = passes.comparison(game_settings, settings);
        if let Some((states, most_stones)) = states.zip(self.mapped_stones) {
            comparison.map = Some(DeferredMap::new(states, &bot.policy, most_stones));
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
        Arc::new(Drawn::new(self.game, count, self.settings.sampling.seed))
    }

    /// Shrinks a spot check's mistakes, in what is left of a time budget that `began` earlier.
    pub fn shrink(
        &self,
        comparison: &mut Comparison,
        bot: &mut Subject<G>,
        policy: &Policy,
        began: Instant,
    ) -> Result<()> {
        let mut sampling = self.settings.sampling;
        sampling.time_budget = sampling.time_budget.map(|all| all.saturating_sub(began.elapsed()));
        if !policy.varies() {
            sampling.samples = 1;
        }
        let mistakes = comparison.mistakes.iter().collect();
        let shrunk = shrink_mistakes(self.game, mistakes, bot, self.game_settings, sampling)?;
        comparison.mistakes = Listing::of(shrunk);
        Ok(())
    }

    pub fn learn(
        &self,
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        observer: &dyn Observer,
    ) -> Result<NamedPolicy> {
        let progress = observer.begin(bot.name, cases.all().end as u64);
        let mapped_stones = self.mapped_stones.unwrap_or(0);
        let sampling = Sampling { mapped_stones, ..self.settings.sampling };
        let policy = Policy::learn(cases, bot, self.game_settings, sampling, &progress)?;
        Ok(NamedPolicy { name: bot.name.into(), policy: policy.into() })
    }
}
