//! Which explanations are reported for a bot's flaws, and in which order.

use std::time::Duration;

use super::fault_groups::FaultGroup;
use super::result::Summary;
use crate::asking::Misreading;
use crate::findings::{Finding, Horizon, PlaysAs};
use crate::habit::Habit;
use crate::policy::Cutoff;

/// One thing that accounts for some of a bot's flaws.
#[derive(Clone, Copy)]
pub enum Explanation<'a> {
    /// The bot has used up this time budget, so most positions may not have been sampled.
    TooSlow(Duration),
    /// The bot writes its moves in a different format than the referee expects.
    Misreading(Misreading),
    /// The bot's main group of faults.
    Fault(&'a FaultGroup),
    OtherRules(&'a PlaysAs),
    Habit(&'a Habit),
    ShallowSearch(Horizon),
    /// The number of positions at which the bot makes both mistakes and winning moves.
    Randomness(u64),
    Finding(&'a Finding),
}

impl Summary {
    /// The explanations, the most urgent first. A cause comes before its symptoms, which are left
    /// out if the cause explains all the mistakes.
    pub fn explanations(&self) -> Vec<Explanation<'_>> {
        let mut all = self.explanations_of_answers();
        let hangs = self.main_fault.as_ref().is_some_and(|fault| fault.first.kind.restarts());
        if let Some(Cutoff::TimeBudget(budget)) = self.cutoff.filter(|_| !hangs) {
            all.insert(0, Explanation::TooSlow(budget));
        }
        all
    }

    fn explanations_of_answers(&self) -> Vec<Explanation<'_>> {
        if let Some(misreading) = self.misreading {
            return vec![Explanation::Misreading(misreading)];
        }
        let mut all = self.causes_of_mistakes();
        if let Some(fault) = &self.main_fault {
            let is_outweighed = !all.is_empty() && self.mistake_count > 5 * fault.count;
            // Other rules account for illegal moves too, such as taking the last stone.
            let comes_second = self.complete && (is_outweighed || self.plays_as.is_some());
            all.insert(usize::from(comes_second), Explanation::Fault(fault));
        }
        if !self.is_explained_in_full() {
            all.extend(self.findings.iter().map(Explanation::Finding));
        }
        all
    }

    /// Whether a single cause explains all the mistakes.
    pub fn is_explained_in_full(&self) -> bool {
        // A pattern in the positions that a bot leaves, such as even numbers, may only be a side
        // effect of playing by other rules.
        let is_the_cause =
            |habit: &Habit| habit.is_whole_story && !(habit.is_an_aim && self.plays_as.is_some());
        self.misreading.is_some() || self.habit.as_ref().is_some_and(is_the_cause)
    }

    fn causes_of_mistakes(&self) -> Vec<Explanation<'_>> {
        let habit = self.habit.as_ref().map(Explanation::Habit);
        let other_rules = self.plays_as.as_ref().map(Explanation::OtherRules);
        if self.is_explained_in_full() {
            return habit.into_iter().chain(other_rules).collect();
        }
        let is_shallow = |horizon: &Horizon| {
            horizon.suggests_shallow_search() && self.mistake_count > 1 && other_rules.is_none()
        };
        let shallow = self.horizon.filter(is_shallow).map(Explanation::ShallowSearch);
        let is_at_random = self.unsteady > 1
            && 10 * self.unsteady >= 9 * self.mistake_count
            && !self.wants_last_move;
        let randomness = is_at_random.then_some(Explanation::Randomness(self.unsteady));
        // Random mistakes are spread over all positions. If the mistakes cluster, the findings
        // explain them better.
        let randomness = randomness.filter(|_| self.findings.is_empty());
        [other_rules, shallow, habit, randomness].into_iter().flatten().collect()
    }
}
