//! Starting the bots that are compared in one game.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use ishitori_analysis::asking::{Startup, Subject, Timeouts};
use ishitori_analysis::compare::{CompareSettings, Comparison, Examiner, NamedPolicy};
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::policy::Policy;
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Observer;
use ishitori_analysis::variants::Variant;

use crate::context::RunContext;
use crate::discovery;
use crate::players::{Entrant, Player, require_started};

/// Finds a bot's code, and gives it the comparison's seed for the chance that it draws at start-up.
pub(super) fn enter(
    bot: &Bot,
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Arc<Entrant>> {
    discovery::entrant(&bot.seeded(settings.sampling.seed), context).map(Arc::new)
}

/// The comparisons of some bots in one game.
pub(super) struct Session<'a, G: Variant> {
    examiner: Examiner<'a, G>,
    context: &'a RunContext,
    /// The bots of `--against`. They are asked once a bot plays this game, since they may
    /// decline it otherwise.
    opponents: OnceLock<Result<Vec<NamedPolicy>>>,
}

impl<'a, G: Variant> Session<'a, G> {
    pub fn new(
        game: &'a G,
        game_settings: &'a GameSettings,
        settings: &'a CompareSettings,
        context: &'a RunContext,
    ) -> Self {
        let examiner = Examiner::new(game, game_settings, settings);
        Session { examiner, context, opponents: OnceLock::new() }
    }

    pub fn enter(&self, bot: &Bot) -> Result<Arc<Entrant>> {
        enter(bot, self.examiner.settings, self.context)
    }

    /// The `observer` hears of each step, and `timeouts` of each question that takes too long.
    pub fn examine(
        &self,
        entrant: &Arc<Entrant>,
        timeouts: &mut Timeouts,
        observer: &dyn Observer,
    ) -> Result<Startup<Comparison>> {
        self.start(entrant)?.try_map(|mut player| {
            // Whatever cannot start fails before the long work.
            let baseline = self.examiner.settings.baseline.as_ref();
            let mut baseline_player = baseline.map(|old| self.require(old)).transpose()?;
            let baseline = baseline.zip(baseline_player.as_mut());
            let baseline = baseline.map(|(old, player)| player.as_subject(old));
            let opponents = |states: &StateSpace<G>| self.opponents(states);
            let subject = player.as_subject(&entrant.bot);
            let mut watched = timeouts.watch(subject.respondent);
            let subject = Subject { respondent: &mut watched, ..subject };
            let comparison = self.examiner.examine(subject, baseline, opponents, observer)?;
            Ok(Comparison { entry: entrant.entry(), ..comparison })
        })
    }

    fn start(&self, entrant: &Arc<Entrant>) -> Result<Startup<Player<G>>> {
        Player::open(self.examiner.game, entrant, self.examiner.game_settings)
    }

    fn require(&self, bot: &Bot) -> Result<Player<G>> {
        let entrant = self.enter(bot)?;
        require_started(self.start(&entrant)?, bot, self.examiner.game_settings)
    }

    fn opponents(&self, states: &StateSpace<G>) -> Result<&[NamedPolicy]> {
        let learnt = self.opponents.get_or_init(|| {
            let bots = &self.examiner.settings.against;
            let players = bots.iter().map(|bot| self.require(bot)).collect::<Result<Vec<_>>>()?;
            bots.iter().zip(players).map(|(bot, player)| self.learn(states, bot, player)).collect()
        });
        learnt.as_deref().map_err(|error| anyhow!("{error:#}"))
    }

    fn learn(
        &self,
        states: &StateSpace<G>,
        bot: &Bot,
        mut player: Player<G>,
    ) -> Result<NamedPolicy> {
        let progress = self.context.observer.begin(&bot.name, states.count());
        let settings = self.examiner.game_settings;
        let sampling = self.examiner.settings.sampling;
        let policy =
            Policy::learn_all(states, &mut player.as_subject(bot), settings, sampling, &progress)?;
        ensure!(
            policy.is_complete(),
            "--against: {} needed more restarts than max_faults allows\n\
             help: find the cause with `referee check`, or raise --max-faults",
            bot.label()
        );
        Ok(NamedPolicy { name: bot.name.clone(), policy: policy.into() })
    }
}
