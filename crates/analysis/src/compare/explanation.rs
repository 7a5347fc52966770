//! What is said of a bot's flaws, and in which order.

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
    /// It has used up this time budget, so most positions may have gone unasked.
    TooSlow(Duration),
    /// It writes its moves in another way than the referee reads them.
    Misreading(Misreading),
    /// Its main fault.
    Fault(&'a FaultGroup),
    OtherRules(&'a PlaysAs),
    Habit(&'a Habit),
    ShallowSearch(Horizon),
    /// It also makes a winning move at so many of the positions where it errs.
    Chance(u64),
    Finding(&'a Finding),
}

impl Summary {
    /// The explanations, the one to act on first. A cause comes before its symptoms, and those are
    /// left out where the cause is the whole story.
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
            let is_outweighed = !all.is_empty() && self.mistake_count > fault.count;
            // Other rules account for illegal moves too, such as taking the last stone.
            let comes_second = self.complete && (is_outweighed || self.plays_as.is_some());
            all.insert(usize::from(comes_second), Explanation::Fault(fault));
        }
        if !self.is_explained_in_full() {
            all.extend(self.findings.iter().map(Explanation::Finding));
        }
        all
    }

    /// Whether one cause leaves nothing more to say of the mistakes.
    pub fn is_explained_in_full(&self) -> bool {
        self.misreading.is_some() || self.habit.as_ref().is_some_and(|habit| habit.is_whole_story)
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
        let is_by_chance = self.unsteady > 1
            && 10 * self.unsteady >= 9 * self.mistake_count
            && !self.wants_last_move;
        let chance = is_by_chance.then_some(Explanation::Chance(self.unsteady));
        // Chance spreads its mistakes over all positions. Where they gather, that says more.
        let chance = chance.filter(|_| self.findings.is_empty());
        [other_rules, shallow, habit, chance].into_iter().flatten().collect()
    }
}
