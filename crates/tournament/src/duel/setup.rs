//! Finding the rules that both bots of a duel play.

use anyhow::{Result, bail};
use ishitori_analysis::asking::{Refusal, Startup};
use ishitori_analysis::plan::{BotSpec, Event, GameSettings, Openings, Plan};
use ishitori_analysis::report::{DuelEnd, DuelReport};
use ishitori_analysis::stats::sequential::{Pairs, SequentialTest, Verdict};
use ishitori_analysis::text::printable;
use ishitori_analysis::variants::with_game;
use ishitori_runner::context::RunContext;
use ishitori_runner::player::{first_played, require_started};

use super::play::Duel;
use super::scoreboard::Scoreboard;
use crate::pool::Pool;

pub struct DuelSettings {
    /// The candidate games. The duel uses the first one that both bots play.
    pub games: Vec<GameSettings>,
    /// Whether the user chose the openings. If not, bots that are even from the start position
    /// continue with random openings.
    pub has_chosen_openings: bool,
    pub seed: u64,
    pub test: SequentialTest,
    pub most_games: u64,
}

pub fn duel(
    bots: [BotSpec; 2],
    settings: &DuelSettings,
    context: &RunContext,
) -> Result<DuelReport> {
    let mut plan = Plan::new(settings.seed, settings.games[0].limits, bots.into(), Vec::new());
    plan.seed_bots();
    let pool = Pool::new(&plan, &Default::default(), 2 * context.jobs, context)?;
    let mut refusals = String::new();
    let (_, startup) = first_played(&settings.games, |game_settings| {
        let event = event_for(&plan, game_settings, settings.most_games);
        let startup = start_both(&plan, &event, game_settings, &pool)?;
        if let Startup::Declined(refusal) = &startup {
            refusals += &format!("\n  {}", refusal.reason);
        }
        Ok(startup.map(|()| event))
    })?;
    let Startup::Ready(event) = startup else {
        bail!(
            "there are no rules that both bots play:{refusals}\n\
             help: choose other rules, such as with --game"
        )
    };
    play(&plan, &event, &pool, settings, context)
}

fn play(
    plan: &Plan,
    event: &Event,
    pool: &Pool,
    settings: &DuelSettings,
    context: &RunContext,
) -> Result<DuelReport> {
    let mut board = Scoreboard::new(event, &plan.bots[0].name);
    let mut play = |event: &Event, test| {
        board.pairs = Pairs::default();
        with_game!(&event.rules, |game| Duel::new(game, plan, event, pool)?
            .play(&mut board, test, context))
    };
    let first = play(event, settings.test)?;
    let may_go_on = !settings.has_chosen_openings && event.openings == Openings::Start;
    let is_even = first.verdict == Verdict::Even && first.stopped_by != DuelEnd::Interrupted;
    if !may_go_on || !is_even || first.games == event.games {
        return Ok(first);
    }
    let rest =
        Event { openings: Openings::Random, games: event.games - first.games, ..event.clone() };
    let second = play(&rest, settings.test.continued_after(first.pairs))?;
    Ok(DuelReport {
        even_games_from_start: Some(first.games),
        confidence: first.confidence,
        ..second
    })
}

fn event_for(plan: &Plan, settings: &GameSettings, games: u64) -> Event {
    let mut bots: Vec<String> = plan.bots.iter().map(|bot| bot.name.clone()).collect();
    bots.sort();
    settings.event(format!("duel: {}", settings.rules), games, bots)
}

/// Starts the bots for an event. If one declines it, the refusal names that bot.
fn start_both(
    plan: &Plan,
    event: &Event,
    settings: &GameSettings,
    pool: &Pool,
) -> Result<Startup<()>> {
    for bot in &plan.bots {
        match with_game!(&event.rules, |game| pool.try_out(game, event, &bot.name))? {
            Startup::Declined(refusal) => {
                let reason = printable(&refusal.in_one_line()).into_owned();
                let reason = format!("{} declines {}: {reason}", bot.label(), settings.rules);
                return Ok(Startup::Declined(Refusal::new(reason)));
            }
            startup => require_started(startup, bot, settings)?,
        }
    }
    Ok(Startup::Ready(()))
}
