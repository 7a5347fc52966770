//! Finding the rules that both bots of a duel play.

use anyhow::{Result, bail};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::plan::{Bot, Event, GameSettings, Openings, Plan};
use ishitori_analysis::report::DuelReport;
use ishitori_analysis::stats::sequential::SequentialTest;
use ishitori_analysis::text::printable;
use ishitori_analysis::variants::with_game;

use super::play::Duel;
use crate::context::RunContext;
use crate::discovery;
use crate::players::{Pool, require_started};

pub struct DuelSettings {
    /// The duel is in the first of these games that both bots play.
    pub games: Vec<GameSettings>,
    pub seed: u64,
    pub test: SequentialTest,
    pub most_games: u64,
}

pub fn duel(bots: [Bot; 2], settings: &DuelSettings, context: &RunContext) -> Result<DuelReport> {
    let mut plan = Plan {
        seed: settings.seed,
        limits: settings.games[0].limits,
        bots: bots.into(),
        events: Vec::new(),
        failures: Default::default(),
    };
    plan.seed_bots();
    let entrants = discovery::entrants(&plan.bots, context)?;
    let pool = Pool::new(entrants, plan.limits, 2 * context.jobs, context)?;
    let mut refusals = String::new();
    for game_settings in &settings.games {
        let event = event_for(&plan, game_settings, settings.most_games);
        if let Some(refusal) = first_refusal(&plan, &event, game_settings, &pool)? {
            refusals += &format!("\n  {refusal}");
            continue;
        }
        return with_game!(&event.rules, |game| {
            Duel::new(game, &plan, &event, &pool)?.play(settings.test, context)
        });
    }
    bail!(
        "there are no rules that both bots play:{refusals}\n\
         help: choose other rules, such as with --game"
    )
}

fn event_for(plan: &Plan, settings: &GameSettings, games: u64) -> Event {
    let mut bots: Vec<String> = plan.bots.iter().map(|bot| bot.name.clone()).collect();
    bots.sort();
    Event {
        name: format!("duel: {}", settings.rules),
        rules: settings.rules.clone(),
        openings: Openings::Random,
        games,
        move_time_ms: settings.move_time_ms,
        bots,
        gauntlet: None,
        runners: Vec::new(),
        skipped: Vec::new(),
    }
}

/// Starts the bots for an event. If one declines it, this says which and why.
fn first_refusal(
    plan: &Plan,
    event: &Event,
    settings: &GameSettings,
    pool: &Pool,
) -> Result<Option<String>> {
    for bot in &plan.bots {
        match with_game!(&event.rules, |game| pool.try_out(game, event, &bot.name))? {
            Startup::Declined(refusal) => {
                let reason = printable(&refusal.in_one_line()).into_owned();
                return Ok(Some(format!("{} declines {}: {reason}", bot.label(), settings.rules)));
            }
            startup => require_started(startup, bot, settings)?,
        }
    }
    Ok(None)
}
