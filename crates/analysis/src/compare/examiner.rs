//! Asking a bot about the positions of a game, and holding its answers against perfect play.

use std::sync::Arc;

use anyhow::Result;

use super::listing::Listing;
use super::passes::{NamedPolicy, Passes};
use super::result::Comparison;
use super::settings::CompareSettings;
use super::shrink::shrink;
use crate::asking::Subject;
use crate::plan::{GameSettings, Limits};
use crate::policy::{Mistake, Policy, Sampling, recorded};
use crate::positions::{Cases, Drawn, StateSpace, size};
use crate::progress::{Observer, Progress};
use crate::variants::Variant;

/// How many positions a spot check has by default.
const SPOTS_OF_A_BUILTIN: usize = 20_000;
const SPOTS_OF_OTHERS: usize = 1000;
/// How many of a spot check's mistakes are shrunk.
const MOST_SHRUNK: usize = 200;
/// How many positions a bot that is no built-in is asked about, to shrink them.
const SHRINKING_BUDGET: usize = 5000;

/// Examines any number of bots in one game.
pub struct Examiner<'a, G: Variant> {
    pub game: &'a G,
    pub game_settings: &'a GameSettings,
    pub settings: &'a CompareSettings,
    /// `None` if bots are spot-checked.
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
        let Examiner { game, game_settings, settings, .. } = *self;
        let subjects = || [&bot].into_iter().chain(&baseline);
        let wants_last_move = subjects().any(|subject| subject.respondent.wants_last_move());
        let states = self.states.as_ref().filter(|_| !wants_last_move);
        let cases: Arc<dyn Cases<G>> = match states {
            Some(states) => states.clone(),
            None => {
                let are_builtins = subjects().all(|subject| subject.builtin.is_some());
                let usual = if are_builtins { SPOTS_OF_A_BUILTIN } else { SPOTS_OF_OTHERS };
                let count = settings.positions.unwrap_or(usual);
                Arc::new(Drawn::new(game, count, wants_last_move, settings.sampling.seed))
            }
        };
        let against = states.map(|states| opponents(states)).transpose()?.unwrap_or_default();
        if states.is_none() && !settings.against.is_empty() {
            observer.warn(
                "a spot check gives no chances, so --against is not used; `referee duel` plays \
                 games",
            );
        }
        let count = cases.all().end as u64;
        let learn = |subject: &mut Subject<G>| {
            let progress = observer.begin(subject.name, count);
            let policy = Policy::learn(
                &*cases,
                subject,
                game_settings.limits,
                settings.sampling,
                &progress,
            )?;
            anyhow::Ok(NamedPolicy { name: subject.name.into(), policy: policy.into() })
        };
        let learnt = learn(&mut bot)?;
        let baseline = baseline.as_mut().map(learn).transpose()?;
        let passes = Passes {
            cases,
            states: states.map(|states| &**states),
            bot: &learnt,
            against,
            baseline: baseline.as_ref(),
            wants_last_move,
            progress: &observer.begin("comparing", Passes::<G>::passes(against.len()) * count),
        };
        let mut found = passes.comparison(game_settings, settings);
        match states {
            Some(states) if settings.with_map => found.recorded = recorded(states, &learnt.policy),
            Some(_) => {}
            None => self.shrink_mistakes(&mut found, &mut bot, learnt.policy.varies())?,
        }
        Ok(found)
    }

    /// Replaces a spot check's mistakes with small ones, each once.
    fn shrink_mistakes(
        &self,
        found: &mut Comparison,
        bot: &mut Subject<G>,
        varies: bool,
    ) -> Result<()> {
        let samples = if varies { self.settings.sampling.samples } else { 1 };
        let sampling = Sampling { samples, ..self.settings.sampling };
        // One restart ends the asking.
        let limits = Limits { max_faults: Some(0), ..self.game_settings.limits };
        let mut budget = if bot.builtin.is_some() { usize::MAX } else { SHRINKING_BUDGET };
        let mut learn = |cases: &Drawn<G>| {
            if budget == 0 {
                return Ok(None);
            }
            let policy = Policy::learn(cases, bot, limits, sampling, &Progress::hidden())?;
            let is_complete = policy.is_complete(cases);
            budget = if is_complete { budget.saturating_sub(cases.all().end) } else { 0 };
            Ok(Some(policy))
        };
        let mut all: Vec<Mistake> = found.mistakes.iter().collect();
        let shrunk = all.len().min(MOST_SHRUNK);
        for at in 0..shrunk {
            all[at] = shrink(self.game, all[at].clone(), &all[..shrunk], &mut learn)?;
        }
        let key = |mistake: &Mistake| {
            let position =
                self.game.position(&mistake.position.numbers()).expect("it was asked about");
            (size(&position), mistake.last_move.map(|last| (last.heap, last.take)))
        };
        all.sort_by_cached_key(key);
        all.dedup_by_key(|mistake| key(mistake));
        found.mistakes = Listing::of(all);
        Ok(())
    }
}
