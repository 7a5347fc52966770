//! From a mistake at a drawn position to a small position where the bot still errs.

use anyhow::Result;
use ishitori_core::{Move, Value};

use crate::policy::{Flaws, Mistake, Policy, describe_mistake};
use crate::positions::{Cases, Drawn, size};
use crate::variants::Variant;

/// Each step at least halves some part of the way, so this is seldom reached.
const MOST_STEPS: usize = 200;

/// `learn` asks the bot about some cases, or gives nothing once it has been asked enough.
/// The position of a mistake that is `listed` is passed over, so that each shows something new.
pub fn shrink<G: Variant>(
    game: &G,
    mut mistake: Mistake,
    listed: &[Mistake],
    mut learn: impl FnMut(&Drawn<G>) -> Result<Option<Policy>>,
) -> Result<Mistake> {
    for _ in 0..MOST_STEPS {
        let position = game.position(&mistake.position.numbers())?;
        let smaller =
            game.smaller(&position).into_iter().flat_map(|numbers| game.position(&numbers));
        let smaller = smaller.filter(|at| !listed.iter().any(|other| other.position.is(at)));
        let smaller = smaller.filter(|at| {
            !game.is_over(at) && game.value(at) == Value::Win && size(at) < size(&position)
        });
        let last_move = |at: &G::Position| {
            let last = mistake.last_move.map(|last| Move { heap: last.heap, take: last.take })?;
            let still_fits = game.last_moves(at).iter().any(|takes| {
                takes.heap == last.heap && (takes.min..=takes.max).contains(&last.take)
            });
            if still_fits { Some(last) } else { game.draw_last_move(at, 0) }
        };
        let cases = Drawn::of(game, smaller.map(|at| (at.clone(), last_move(&at))));
        let Some(policy) = learn(&cases)? else { break };
        let Some(&smallest) = Flaws::find(&cases, &policy).mistakes.first() else { break };
        mistake = describe_mistake(&cases as &dyn Cases<G>, &policy, smallest as usize);
    }
    Ok(mistake)
}
