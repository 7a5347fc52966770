//! Shrinking: from a mistake at a random position to a small position where the bot still makes
//! one.

use anyhow::Result;
use ishitori_core::Value;

use crate::asking::Subject;
use crate::plan::{GameSettings, Limits};
use crate::policy::{Flaws, Mistake, Policy, Sampling, describe_mistake};
use crate::positions::{Cases, SampledPositions, Size};
use crate::sorting::Sort;
use crate::variants::Variant;

/// How many of a spot check's mistakes are shrunk.
const MOST_SHRUNK: usize = 200;
/// The most positions at which a bot is asked while shrinking. Built-in bots have no limit.
const BUDGET: usize = 5000;
/// The most shrinking steps for one mistake. Each roughly halves the position, so this is seldom
/// reached.
const MOST_STEPS: usize = 200;

/// Replaces a spot check's mistakes with small ones, without duplicates and the smallest first.
pub(super) fn shrink_mistakes<G: Variant>(
    game: &G,
    mut mistakes: Vec<Mistake>,
    bot: &mut Subject<G>,
    settings: &GameSettings,
    mut sampling: Sampling,
) -> Result<Vec<Mistake>> {
    // Stop shrinking at the first fault that needs a restart.
    let limits = Limits { max_faults: Some(0), ..settings.limits };
    let settings = GameSettings { limits, ..settings.clone() };
    let mut budget = if bot.builtin.is_some() { usize::MAX } else { BUDGET };
    let mut learn = |cases: &SampledPositions<G>| {
        if budget == 0 {
            return Ok(None);
        }
        let policy = Policy::learn_more(cases, bot, &settings, sampling)?;
        sampling.time_budget = policy.time_left().into();
        budget = if policy.is_complete() { budget.saturating_sub(cases.all().end) } else { 0 };
        Ok(Some(policy))
    };
    let count = mistakes.len().min(MOST_SHRUNK);
    for index in 0..count {
        mistakes[index] = shrink(game, mistakes[index].clone(), &mistakes[..count], &mut learn)?;
    }
    let key = |mistake: &Mistake| {
        let position = game.position(&mistake.position.numbers()).expect("it was asked about");
        Size::of(&position)
    };
    mistakes.order_by_key(key);
    mistakes.dedup_by_key(|mistake| key(mistake));
    Ok(mistakes)
}

/// `learn` asks the bot about some positions, or returns `None` once the budget is used up.
fn shrink<G: Variant>(
    game: &G,
    mut mistake: Mistake,
    listed: &[Mistake],
    mut learn: impl FnMut(&SampledPositions<G>) -> Result<Option<Policy>>,
) -> Result<Mistake> {
    for _ in 0..MOST_STEPS {
        let cases = smaller_cases(game, &mistake, listed)?;
        let Some(policy) = learn(&cases)? else { break };
        let Some(&smallest) = Flaws::find(&cases, &policy).mistakes.first() else { break };
        let smaller = describe_mistake(&cases, &policy, smallest as usize);
        // A last move is named only for a bot to which it is known to matter.
        mistake = Mistake { last_move: mistake.last_move.and(smaller.last_move), ..smaller };
    }
    Ok(mistake)
}

/// Won positions that are similar to the mistake's position but smaller. The positions of `listed`
/// mistakes are skipped, so that each mistake shows something new.
fn smaller_cases<G: Variant>(
    game: &G,
    mistake: &Mistake,
    listed: &[Mistake],
) -> Result<SampledPositions<G>> {
    let position = game.position(&mistake.position.numbers())?;
    let size = Size::of(&position);
    let cases = game
        .smaller(&position)
        .into_iter()
        .flat_map(|numbers| game.position(&numbers))
        .filter(|smaller| !listed.iter().any(|other| other.position.is(smaller)))
        .filter(|smaller| !game.is_over(smaller) && game.value(smaller) == Value::Win)
        .filter(|smaller| Size::of(smaller) < size);
    Ok(SampledPositions::of(game, cases))
}
