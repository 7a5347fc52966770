//! Starting the bots of a comparison, and handing them to analysis: one bot, or a class.

use crate::discovery;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::compare::{CompareSettings, Comparison, Examiner, NamedPolicy};
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::policy::Policy;
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Unobserved;
use ishitori_analysis::variants::{Variant, with_game};

use crate::context::RunContext;
use crate::os::threads;
use crate::players::{Entrant, Player, first_played, require_started};

pub fn compare(bot: &Bot, settings: &CompareSettings, context: &RunContext) -> Result<Comparison> {
    let entrant = enter(bot, settings, context)?;
    let (played, startup) = first_played(&settings.games, |each| {
        with_game!(&each.rules, |game| {
            let session = Session::new(game, each, settings, context);
            threads::within(context.jobs, || session.examine(&entrant, true))?
        })
    })?;
    require_started(startup, bot, played)
}

fn enter(bot: &Bot, settings: &CompareSettings, context: &RunContext) -> Result<Arc<Entrant>> {
    discovery::entrant(&bot.seeded(settings.sampling.seed), context).map(Arc::new)
}

/// Compares each bot, and keeps what `keep` makes of the result.
pub fn compare_class<T: Send>(
    bots: &[Bot],
    settings: &CompareSettings,
    context: &RunContext,
    keep: impl Fn(&Entrant, Startup<Comparison>) -> T + Sync,
) -> Result<Vec<T>> {
    let progress = context.observer.begin("comparing", bots.len() as u64);
    let mut found: Vec<Option<T>> = bots.iter().map(|_| None).collect();
    for (index, each) in settings.games.iter().enumerate() {
        let open: Vec<usize> = (0..bots.len()).filter(|&at| found[at].is_none()).collect();
        let kept = with_game!(&each.rules, |game| {
            let session = Session::new(game, each, settings, context);
            // Each bot has one thread, so that no more than `jobs` are at work.
            threads::map(context.jobs, &open, |&at| {
                let entrant = enter(&bots[at], settings, context)?;
                match threads::within(1, || session.examine(&entrant, false))?? {
                    Startup::Declined(_) if index + 1 < settings.games.len() => Ok(None),
                    startup => {
                        progress.advance(1);
                        Ok(Some(keep(&entrant, startup)))
                    }
                }
            })
        })?;
        open.into_iter().zip(kept).for_each(|(at, kept)| found[at] = kept);
    }
    Ok(found.into_iter().flatten().collect())
}

/// The comparisons of some bots in one game.
struct Session<'a, G: Variant> {
    examiner: Examiner<'a, G>,
    context: &'a RunContext,
    /// The bots of `--against`. They are asked once a bot plays this game, since they may
    /// decline it otherwise.
    opponents: OnceLock<Result<Vec<NamedPolicy>>>,
}

impl<'a, G: Variant> Session<'a, G> {
    fn new(
        game: &'a G,
        game_settings: &'a GameSettings,
        settings: &'a CompareSettings,
        context: &'a RunContext,
    ) -> Self {
        let examiner = Examiner::new(game, game_settings, settings);
        Session { examiner, context, opponents: OnceLock::new() }
    }

    /// Work on a bot that `is_alone` is shown step by step.
    fn examine(&self, entrant: &Arc<Entrant>, is_alone: bool) -> Result<Startup<Comparison>> {
        let observer = if is_alone { &*self.context.observer } else { &Unobserved };
        self.start(entrant)?.try_map(|mut player| {
            // Whatever cannot start fails before the long work.
            let baseline = self.examiner.settings.baseline.as_ref();
            let mut baseline_player = baseline.map(|old| self.require(old)).transpose()?;
            let baseline = baseline.zip(baseline_player.as_mut());
            let baseline = baseline.map(|(old, player)| player.as_subject(old));
            let opponents = |states: &StateSpace<G>| self.opponents(states);
            let subject = player.as_subject(&entrant.bot);
            let comparison = self.examiner.examine(subject, baseline, opponents, observer)?;
            Ok(Comparison { entry: entrant.entry(), ..comparison })
        })
    }

    fn start(&self, entrant: &Arc<Entrant>) -> Result<Startup<Player<G>>> {
        Player::open(self.examiner.game, entrant, self.examiner.game_settings)
    }

    fn require(&self, bot: &Bot) -> Result<Player<G>> {
        let entrant = enter(bot, self.examiner.settings, self.context)?;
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
        let limits = self.examiner.game_settings.limits;
        let sampling = self.examiner.settings.sampling;
        let policy =
            Policy::learn_all(states, &mut player.as_subject(bot), limits, sampling, &progress)?;
        ensure!(
            policy.is_complete(states),
            "--against: {} needed more restarts than max_faults allows\n\
             help: find the cause with `referee check`, or raise --max-faults",
            bot.label()
        );
        Ok(NamedPolicy { name: bot.name.clone(), policy: policy.into() })
    }
}
