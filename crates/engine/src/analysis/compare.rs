//! Asking the bots of a comparison about every position: one bot, or a class.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::comparer::{Comparer, NamedPolicy};
use super::{ClassEntry, Comparison, Policy, Sampling, StateSpace, Summary};
use crate::context::{Progress, RunContext};
use crate::os::threads;
use crate::plan::{Bot, GameSettings};
use crate::players::{Launcher, Player, Startup, first_played};
use crate::variants::{Variant, with_game};

pub struct CompareSettings {
    /// A bot is compared in the first of these that it does not decline.
    pub games: Vec<GameSettings>,
    pub sampling: Sampling,
    pub against: Vec<Bot>,
    pub baseline: Option<Bot>,
    /// How many positions each list may have.
    pub most_listed: usize,
}

pub fn compare(bot: &Bot, settings: &CompareSettings, context: &RunContext) -> Result<Comparison> {
    let (played, startup) = first_played(&settings.games, |each| {
        with_game!(&each.rules, |game| Sampler::new(game, each, settings, context)?.compare(bot))
    })?;
    startup.required(bot, played)
}

pub fn compare_class(
    bots: &[Bot],
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Vec<ClassEntry>> {
    let mut found: Vec<Option<Startup<Summary>>> = bots.iter().map(|_| None).collect();
    for each in &settings.games {
        let is_open = |&at: &usize| matches!(found[at], None | Some(Startup::Declined(_)));
        let open: Vec<usize> = (0..bots.len()).filter(is_open).collect();
        if open.is_empty() {
            break;
        }
        let waiting: Vec<&Bot> = open.iter().map(|&at| &bots[at]).collect();
        let summaries = with_game!(&each.rules, |game| {
            Sampler::new(game, each, settings, context)?.summarise(&waiting)
        })?;
        open.into_iter().zip(summaries).for_each(|(at, summary)| found[at] = Some(summary));
    }
    let startups = bots.iter().zip(found.into_iter().flatten());
    Ok(startups.map(|(bot, startup)| ClassEntry::new(bot, startup)).collect())
}

/// Learns the policies of bots in one game.
struct Sampler<'a, G: Variant> {
    states: Arc<StateSpace<G>>,
    game: &'a GameSettings,
    settings: &'a CompareSettings,
    context: &'a RunContext,
}

impl<'a, G: Variant> Sampler<'a, G> {
    fn new(
        rules: &G,
        game: &'a GameSettings,
        settings: &'a CompareSettings,
        context: &'a RunContext,
    ) -> Result<Self> {
        Ok(Sampler { states: Arc::new(StateSpace::new(rules)?), game, settings, context })
    }

    fn compare(&self, bot: &Bot) -> Result<Startup<Comparison>> {
        self.start(bot)?.try_map(|player| {
            // Whatever cannot start fails before the long work.
            let opponents = self.start_all(&self.settings.against)?;
            let baseline = self.start_all(self.settings.baseline.as_slice())?.pop();
            let bot = self.learn_alone((bot, player))?;
            let against = self.learn_opponents(opponents)?;
            let baseline = baseline.map(|old| self.learn_alone(old)).transpose()?;
            let comparer = Comparer { states: &self.states, bot: &bot, against: &against };
            Ok(comparer.comparison(
                baseline.as_ref(),
                self.game,
                self.settings,
                &*self.context.observer,
            ))
        })
    }

    fn summarise(&self, bots: &[&Bot]) -> Result<Vec<Startup<Summary>>> {
        // An opponent that declines this game matters only once a bot plays it.
        let against =
            self.start_all(&self.settings.against).and_then(|all| self.learn_opponents(all));
        let progress =
            self.context.observer.begin("comparing", bots.len() as u64 * self.states.count());
        threads::map(self.context.jobs, bots, |bot| {
            self.start(bot)?.try_map(|player| {
                let against = against.as_ref().map_err(|error| anyhow!("{error:#}"))?;
                let bot = self.learn(bot, player, &progress)?;
                Ok(Comparer { states: &self.states, bot: &bot, against }.summary())
            })
        })
    }

    fn start(&self, bot: &Bot) -> Result<Startup<Player<G>>> {
        Player::open(&self.states.game, &Launcher::new(bot, self.context)?, self.game)
    }

    fn start_all<'b>(&self, bots: &'b [Bot]) -> Result<Vec<Started<'b, G>>> {
        bots.iter().map(|bot| Ok((bot, self.start(bot)?.required(bot, self.game)?))).collect()
    }

    fn learn(&self, bot: &Bot, player: Player<G>, progress: &Progress) -> Result<NamedPolicy> {
        let policy = Policy::learn(
            &self.states,
            bot,
            player,
            self.game.limits,
            self.settings.sampling,
            progress,
        )?;
        Ok(NamedPolicy { name: bot.name.clone(), policy: policy.into() })
    }

    fn learn_alone(&self, (bot, player): Started<G>) -> Result<NamedPolicy> {
        self.learn(bot, player, &self.context.observer.begin(&bot.name, self.states.count()))
    }

    fn learn_opponents(&self, opponents: Vec<Started<G>>) -> Result<Vec<NamedPolicy>> {
        let learn = |opponent: Started<G>| {
            let (label, learnt) = (opponent.0.label(), self.learn_alone(opponent)?);
            ensure!(
                learnt.policy.is_complete(&self.states),
                "--against: {label} needed more restarts than max_faults allows\n\
                 help: find the cause with `referee check`, or raise --max-faults"
            );
            Ok(learnt)
        };
        opponents.into_iter().map(learn).collect()
    }
}

type Started<'a, G> = (&'a Bot, Player<G>);
