//! Other rules, under which a bot's play would be right.

use ishitori_core::{IllegalMove, Position, Value};
use serde::{Deserialize, Serialize};

use crate::asking::FaultKind;
use crate::policy::{BlunderFinder, Policy, WeightedTakes};
use crate::positions::Cases;
use crate::stored;
use crate::variants::{Rules, Variant};

#[derive(Clone, Serialize, Deserialize)]
pub struct PlaysAs {
    #[serde(flatten)]
    pub rules: Rules,
    /// The words that follow "It plays as if".
    #[serde(skip_serializing_if = "stored::is_public")]
    pub clause: String,
}

pub fn find_other_rules<G: Variant>(cases: &dyn Cases<G>, bot: &Policy) -> Option<PlaysAs> {
    let (rules, clause) = cases
        .game()
        .near_rules()
        .into_iter()
        .find(|(other, _)| is_right_under(other, cases, bot))?;
    Some(PlaysAs { rules: rules.rules(), clause })
}

/// Whether the bot makes no mistake under the `other` rules, and at least one position tests that.
/// Where `other` requires taking the last stone, which the real rules forbid, any answer is
/// accepted. Where `other` requires too large a take, the largest legal take is accepted.
fn is_right_under<G: Variant>(other: &G, cases: &dyn Cases<G>, bot: &Policy) -> bool {
    let game = cases.game();
    let mut finder = BlunderFinder::default();
    let (mut tested, mut capped) = (0, 0);
    let mut chooser = bot.chooser(game);
    let mut real = game.start();
    let is_right = bot.known(cases).iter().all(|index| {
        cases.load(index, &mut real);
        let Some(position) = other
            .position(real.numbers())
            .ok()
            .filter(|at| !other.is_over(at) && other.value(at) == Value::Win)
        else {
            return true;
        };
        let refusals = || other.winning_moves(&position).map(|mv| game.check(&real, mv).err());
        if refusals().all(|why| why == Some(IllegalMove::LeavesNoStone)) {
            return true;
        }
        let choice = chooser.at(index, &real);
        let is_the_most = |range: &WeightedTakes| range.takes.min == game.take_limit(&real);
        if choice.forfeits.is_none()
            && choice.ranges.iter().all(is_the_most)
            && refusals().all(|why| why.is_some())
        {
            capped += 1;
            return true;
        }
        // An illegal move is excused where the other rules call for one.
        let has_unexcused_fault = choice.forfeits.is_some_and(|forfeits| {
            forfeits.first_kind != FaultKind::Illegal || refusals().all(|why| why.is_none())
        });
        tested += 1;
        !has_unexcused_fault && finder.blunders(other, &position, choice).is_empty()
    });
    is_right && tested > 0 && tested >= capped
}
