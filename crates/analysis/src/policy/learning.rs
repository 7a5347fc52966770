//! Learning a bot's policy by sampling its answers.

use anyhow::{Result, ensure};

use super::moves::Policy;
use super::sampler::{self, GamePlan};
use super::sampling::Sampling;
use crate::asking::Subject;
use crate::plan::{GameSettings, OpeningBook};
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::text::quoted;
use crate::variants::Variant;

impl Policy {
    /// Unless the bot is a built-in, asks it about every case, and finds out what its answers
    /// depend on.
    pub fn learn<G: Variant>(
        cases: &dyn Cases<G>,
        plan: &GamePlan<G>,
        bot: &mut Subject<G>,
        settings: &GameSettings,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        if let Some(builtin) = bot.builtin {
            return Ok(Policy::Builtin(builtin));
        }
        let samples = sampler::learn(cases, plan, bot.handle, settings, sampling, progress)?;
        Ok(Policy::Sampled(samples.into()))
    }

    /// Samples only the moves, at a few more positions, for a bot that has been sampled before.
    pub(crate) fn learn_more<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        settings: &GameSettings,
        sampling: Sampling,
    ) -> Result<Policy> {
        if let Some(builtin) = bot.builtin {
            return Ok(Policy::Builtin(builtin));
        }
        Ok(Policy::Sampled(sampler::learn_moves(cases, bot.handle, settings, sampling)?.into()))
    }

    /// Learns the bot's moves at every position. Fails if they depend on the last move.
    pub fn learn_all<G: Variant>(
        states: &StateSpace<G>,
        bot: &mut Subject<G>,
        settings: &GameSettings,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        let openings = OpeningBook::of_score(&states.game, &*states.space, &settings.openings)?;
        let plan = GamePlan::new(states, Some(&openings));
        Policy::learn(states, &plan, bot, settings, sampling, progress)?
            .unless_it_reads_last_move(bot.name)
    }

    pub(crate) fn unless_it_reads_last_move(self, name: &str) -> Result<Policy> {
        ensure!(
            !self.depends_on_last_move(),
            "bot {} wants the last move, so the position alone does not tell how it plays\n\
             help: play games with it, or let `referee compare` find its mistakes",
            quoted(name)
        );
        Ok(self)
    }
}
