//! Other rules, under which a bot's play would be right.

use ishitori_core::{IllegalMove, Position, Value};
use serde::Serialize;

use crate::asking::FaultKind;
use crate::policy::{BlunderFinder, Policy};
use crate::positions::Cases;
use crate::variants::{AnyRules, Variant};

#[derive(Clone, Serialize)]
pub struct PlaysAs {
    #[serde(flatten)]
    pub rules: AnyRules,
    /// The words that follow "It plays as if".
    #[serde(skip)]
    pub clause: String,
}

pub fn find_other_rules<G: Variant>(cases: &dyn Cases<G>, bot: &Policy) -> Option<PlaysAs> {
    let (rules, clause) = cases
        .game()
        .near_rules()
        .into_iter()
        .find(|(other, _)| is_right_under(other, cases, bot))?;
    Some(PlaysAs { rules: rules.any_rules(), clause })
}

/// Whether the bot makes no mistake under the `other` rules, and some position puts that to the
/// test. Where those rules call for the last stone, which the real ones forbid, it may do anything.
fn is_right_under<G: Variant>(other: &G, cases: &dyn Cases<G>, bot: &Policy) -> bool {
    let game = cases.game();
    let mut finder = BlunderFinder::default();
    let mut has_evidence = false;
    let mut chooser = bot.chooser(game);
    let mut real = game.start();
    let is_right = (0..bot.known(cases)).all(|index| {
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
        // An illegal move is excused where the other rules call for one.
        let has_unexcused_fault = choice.forfeits.is_some_and(|forfeits| {
            forfeits.first_kind != FaultKind::Illegal || refusals().all(|why| why.is_none())
        });
        has_evidence = true;
        !has_unexcused_fault && finder.blunders(other, &position, choice).is_empty()
    });
    is_right && has_evidence
}
