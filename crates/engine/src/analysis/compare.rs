//! Asking the bots of a comparison: one bot, or a class.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};

use super::cases::{Cases, Drawn};
use super::comparer::{Comparer, NamedPolicy};
use super::comparison::Listing;
use super::recorded::recorded;
use super::shrink::shrink;
use super::{Comparison, Mistake, Policy, Sampling, StateSpace};
use crate::context::{Progress, RunContext};
use crate::os::threads;
use crate::plan::{Bot, GameSettings, Limits};
use crate::players::{Launcher, Player, Startup, first_played};
use crate::variants::{Variant, with_game};

/// How many positions a spot check has by default, for a built-in and for any other bot.
const SPOTS: [usize; 2] = [20_000, 1000];
/// How many of its mistakes are shrunk, and how many positions a process is asked about for that.
const MOST_SHRUNK: usize = 200;
const SHRINKING: usize = 5000;

pub struct CompareSettings {
    /// A bot is compared in the first of these that it does not decline.
    pub games: Vec<GameSettings>,
    pub sampling: Sampling,
    /// How many positions to spot-check, even where all could be asked about.
    pub positions: Option<usize>,
    pub against: Vec<Bot>,
    pub baseline: Option<Bot>,
    /// How many positions each list may have.
    pub most_listed: usize,
    pub with_map: bool,
}

pub fn compare(bot: &Bot, settings: &CompareSettings, context: &RunContext) -> Result<Comparison> {
    let (played, startup) = first_played(&settings.games, |each| {
        with_game!(&each.rules, |game| threads::within(context.jobs, || Examiner::new(
            game, each, settings, context
        )
        .examine(bot, true))?)
    })?;
    startup.required(bot, played)
}

/// Compares each bot, and keeps what `keep` makes of the result.
pub fn compare_class<T: Send>(
    bots: &[Bot],
    settings: &CompareSettings,
    context: &RunContext,
    keep: impl Fn(&Bot, Startup<Comparison>) -> T + Sync,
) -> Result<Vec<T>> {
    let progress = context.observer.begin("comparing", bots.len() as u64);
    let mut found: Vec<Option<T>> = bots.iter().map(|_| None).collect();
    for (index, each) in settings.games.iter().enumerate() {
        let open: Vec<usize> = (0..bots.len()).filter(|&at| found[at].is_none()).collect();
        let kept = with_game!(&each.rules, |game| {
            let examiner = Examiner::new(game, each, settings, context);
            // Each bot has one thread, so that no more than `jobs` are at work.
            threads::map(context.jobs, &open, |&at| {
                match threads::within(1, || examiner.examine(&bots[at], false))?? {
                    Startup::Declined(_) if index + 1 < settings.games.len() => Ok(None),
                    startup => {
                        progress.advance(1);
                        Ok(Some(keep(&bots[at], startup)))
                    }
                }
            })
        })?;
        open.into_iter().zip(kept).for_each(|(at, kept)| found[at] = kept);
    }
    Ok(found.into_iter().flatten().collect())
}

/// Examines bots in one game.
struct Examiner<'a, G: Variant> {
    rules: &'a G,
    /// `None` where there are too many.
    states: Option<Arc<StateSpace<G>>>,
    game: &'a GameSettings,
    settings: &'a CompareSettings,
    context: &'a RunContext,
    /// They are learnt once a bot plays this game, since they may decline it otherwise.
    opponents: OnceLock<Result<Vec<NamedPolicy>>>,
}

impl<'a, G: Variant> Examiner<'a, G> {
    fn new(
        rules: &'a G,
        game: &'a GameSettings,
        settings: &'a CompareSettings,
        context: &'a RunContext,
    ) -> Self {
        let states =
            StateSpace::new(rules).ok().filter(|_| settings.positions.is_none()).map(Arc::new);
        Examiner { rules, states, game, settings, context, opponents: OnceLock::new() }
    }

    /// Work on a bot that is `alone` is shown step by step.
    fn examine(&self, bot: &Bot, alone: bool) -> Result<Startup<Comparison>> {
        self.start(bot)?.try_map(|player| self.examine_started(bot, player, alone))
    }

    fn examine_started(&self, bot: &Bot, mut player: Player<G>, alone: bool) -> Result<Comparison> {
        let Examiner { game, settings, context: RunContext { observer, .. }, .. } = *self;
        let begin = |task: &str, total: u64| {
            if alone { observer.begin(task, total) } else { Progress::hidden() }
        };
        // Whatever cannot start fails before the long work.
        let mut old = settings.baseline.as_ref().map(|old| self.require(old)).transpose()?;
        let wants_last_move =
            player.wants_last_move() || old.as_ref().is_some_and(|(_, old)| old.wants_last_move());
        let states = self.states.as_ref().filter(|_| !wants_last_move);
        let (cases, against): (Arc<dyn Cases<G>>, _) = match states {
            Some(states) => (states.clone(), self.opponents(states)?),
            None => (Arc::new(self.draw_spots(bot, wants_last_move)), &[]),
        };
        if states.is_none() && alone && !settings.against.is_empty() {
            observer.warn(
                "a spot check gives no chances, so --against is not used; `referee duel` plays \
                 games",
            );
        }
        let count = cases.all().end as u64;
        let learn = |bot: &Bot, player: &mut Player<G>| {
            let progress = begin(&bot.name, count);
            let policy =
                Policy::learn(&*cases, bot, player, game.limits, settings.sampling, &progress)?;
            anyhow::Ok(NamedPolicy { name: bot.name.clone(), policy: policy.into() })
        };
        let learnt = learn(bot, &mut player)?;
        let baseline = old.as_mut().map(|(old, player)| learn(old, player)).transpose()?;
        let comparer = Comparer {
            cases,
            states: states.map(|states| &**states),
            bot: &learnt,
            against,
            baseline: baseline.as_ref(),
            wants_last_move,
            progress: &begin("comparing", Comparer::<G>::passes(against.len()) * count),
        };
        let mut found = comparer.comparison(game, settings);
        match states {
            Some(states) if settings.with_map => found.recorded = recorded(states, &learnt.policy),
            Some(_) => {}
            None => self.shrink_mistakes(&mut found, bot, &mut player, learnt.policy.varies())?,
        }
        Ok(found)
    }

    fn draw_spots(&self, bot: &Bot, with_last_move: bool) -> Drawn<G> {
        let CompareSettings { baseline, positions, sampling, .. } = self.settings;
        let all_builtin = [bot].into_iter().chain(baseline).all(|bot| bot.builtin().is_some());
        let count = positions.unwrap_or(SPOTS[usize::from(!all_builtin)]);
        Drawn::new(self.rules, count, with_last_move, sampling.seed)
    }

    /// Replaces a spot check's mistakes with small ones, each once.
    fn shrink_mistakes(
        &self,
        found: &mut Comparison,
        bot: &Bot,
        player: &mut Player<G>,
        varies: bool,
    ) -> Result<()> {
        let sampling = Sampling {
            samples: if varies { self.settings.sampling.samples } else { 1 },
            ..self.settings.sampling
        };
        // One restart ends the asking.
        let limits = Limits { max_faults: Some(0), ..self.game.limits };
        let mut budget = if bot.builtin().is_some() { usize::MAX } else { SHRINKING };
        let mut learn = |cases: &Drawn<G>| {
            let policy = (budget > 0)
                .then(|| Policy::learn(cases, bot, player, limits, sampling, &Progress::hidden()))
                .transpose()?;
            let is_whole = policy.as_ref().is_some_and(|policy| policy.is_complete(cases));
            budget = if is_whole { budget.saturating_sub(cases.all().end) } else { 0 };
            Ok(policy)
        };
        let mut all: Vec<Mistake> = found.mistakes.iter().collect();
        let first = all.len().min(MOST_SHRUNK);
        for at in 0..first {
            all[at] = shrink(self.rules, all[at].clone(), &all[..first], &mut learn)?;
        }
        let key = |mistake: &Mistake| {
            let position =
                self.rules.position(&mistake.position.numbers()).expect("it was asked about");
            (super::cases::size(&position), mistake.last_move.map(|last| (last.heap, last.take)))
        };
        all.sort_by_cached_key(key);
        all.dedup_by_key(|mistake| key(mistake));
        found.mistakes = Listing::of(all);
        Ok(())
    }

    fn start(&self, bot: &Bot) -> Result<Startup<Player<G>>> {
        Player::open(self.rules, &Launcher::new(bot, self.context)?, self.game)
    }

    fn require<'b>(&self, bot: &'b Bot) -> Result<(&'b Bot, Player<G>)> {
        Ok((bot, self.start(bot)?.required(bot, self.game)?))
    }

    fn opponents(&self, states: &StateSpace<G>) -> Result<&[NamedPolicy]> {
        let learn = |(bot, player): (&Bot, Player<G>)| {
            let progress = self.context.observer.begin(&bot.name, states.count());
            let policy = Policy::learn_all(
                states,
                bot,
                player,
                self.game.limits,
                self.settings.sampling,
                &progress,
            )?;
            ensure!(
                policy.is_complete(states),
                "--against: {} needed more restarts than max_faults allows\n\
                 help: find the cause with `referee check`, or raise --max-faults",
                bot.label()
            );
            Ok(NamedPolicy { name: bot.name.clone(), policy: policy.into() })
        };
        let started = || {
            self.settings.against.iter().map(|bot| self.require(bot)).collect::<Result<Vec<_>>>()
        };
        let learnt = self.opponents.get_or_init(|| started()?.into_iter().map(learn).collect());
        learnt.as_deref().map_err(|error| anyhow!("{error:#}"))
    }
}
