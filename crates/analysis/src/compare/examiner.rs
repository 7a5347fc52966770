//! Asking a bot about the positions of a game, and holding its answers against perfect play.

use std::sync::Arc;

use anyhow::Result;

use super::listing::Listing;
use super::passes::{NamedPolicy, Passes};
use super::result::Comparison;
use super::settings::CompareSettings;
use super::shrink::shrink_mistakes;
use crate::asking::Subject;
use crate::plan::GameSettings;
use crate::policy::{Policy, recorded_bot};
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
}

impl<'a, G: Variant> Examiner<'a, G> {
    pub fn new(
        game: &'a G,
        game_settings: &'a GameSettings,
        settings: &'a CompareSettings,
    ) -> Self {
        let states = StateSpace::new(game).ok().filter(|_| settings.positions.is_none());
        Examiner { game, game_settings, settings, states: states.map(Arc::new) }
    }

    /// `opponents` gives the policies of the settings' `against`. It is not called for a spot
    /// check, which gives no chances.
    pub fn examine<'p, 's>(
        &self,
        mut bot: Subject<'s, G>,
        mut baseline: Option<Subject<'s, G>>,
        opponents: impl FnOnce(&StateSpace<G>) -> Result<&'p [NamedPolicy]>,
        observer: &dyn Observer,
    ) -> Result<Comparison> {
        let Examiner { game_settings, settings, .. } = *self;
        let subjects = || [&bot].into_iter().chain(&baseline);
        let wants_last_move = subjects().any(|subject| subject.respondent.wants_last_move());
        let states = self.states.as_ref().filter(|_| !wants_last_move);
        let cases: Arc<dyn Cases<G>> = match states {
            Some(states) => states.clone(),
            None => {
                let are_builtins = subjects().all(|subject| subject.builtin.is_some());
                Arc::new(self.draw_cases(are_builtins, wants_last_move))
            }
        };
        let against = states.map(|states| opponents(states)).transpose()?.unwrap_or_default();
        if states.is_none() && !settings.against.is_empty() {
            observer.warn(
                "a spot check gives no chances, so --against is not used; `referee duel` plays \
                 games",
            );
        }
        let learnt = self.learn(&*cases, &mut bot, observer)?;
        let baseline =
            baseline.as_mut().map(|old| self.learn(&*cases, old, observer)).transpose()?;
        let steps = Passes::<G>::count(against.len()) * cases.all().end as u64;
        let passes = Passes {
            cases,
            states: states.map(|states| &**states),
            bot: &learnt,
            against,
            baseline: baseline.as_ref(),
            wants_last_move,
            progress: &observer.begin("comparing", steps),
        };
        let mut comparison = passes.comparison(game_settings, settings);
        match states {
            Some(states) if settings.with_map => {
                comparison.recorded = recorded_bot(states, &learnt.policy)
            }
            Some(_) => {}
            None => {
                let mut sampling = settings.sampling;
                if !learnt.policy.varies() {
                    sampling.samples = 1;
                }
                let mistakes = comparison.mistakes.iter().collect();
                let shrunk =
                    shrink_mistakes(self.game, mistakes, &mut bot, game_settings.limits, sampling)?;
                comparison.mistakes = Listing::of(shrunk);
            }
        }
        Ok(comparison)
    }

    /// The cases of a spot check.
    fn draw_cases(&self, are_builtins: bool, with_last_move: bool) -> Drawn<G> {
        let default_count = if are_builtins { SPOTS_OF_A_BUILTIN } else { SPOTS_OF_OTHERS };
        let count = self.settings.positions.unwrap_or(default_count);
        Drawn::new(self.game, count, with_last_move, self.settings.sampling.seed)
    }

    fn learn(
        &self,
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        observer: &dyn Observer,
    ) -> Result<NamedPolicy> {
        let progress = observer.begin(bot.name, cases.all().end as u64);
        let limits = self.game_settings.limits;
        let policy = Policy::learn(cases, bot, limits, self.settings.sampling, &progress)?;
        Ok(NamedPolicy { name: bot.name.into(), policy: policy.into() })
    }
}
