//! Holding one bot's policy against perfect play.

use std::sync::Arc;

use ishitori_strategies::Builtin;
use rayon::prelude::*;

use super::fault_groups::{FaultGroup, ListedFaultGroup, group_faults};
use super::listing::Listing;
use super::refutation::Refutation;
use super::result::{Against, Baseline, Comparison, Summary};
use super::settings::CompareSettings;
use crate::asking::FaultKind;
use crate::findings::{
    Findings, Horizon, PlaysAs, find_conditions, find_horizon, find_other_rules,
};
use crate::habit::{Habit, find_habit};
use crate::plan::GameSettings;
use crate::policy::{Flaws, Method, Mistake, Policy, describe_fault, describe_mistake};
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::rates::{BySeat, Chances, reach_chances};
use crate::variants::{PositionData, Variant};

/// A bot's name and its policy.
pub struct NamedPolicy {
    pub name: String,
    pub policy: Arc<Policy>,
}

/// The passes over the positions that make up one comparison.
pub(super) struct Passes<'a, G: Variant> {
    pub cases: Arc<dyn Cases<G>>,
    /// All the game's positions, which are then also the cases. `None` in a spot check.
    pub states: Option<&'a StateSpace<G>>,
    pub bot: &'a NamedPolicy,
    /// The opponents beside `perfect` and `random`.
    pub against: &'a [NamedPolicy],
    pub baseline: Option<&'a NamedPolicy>,
    pub progress: &'a Progress,
}

/// What is found by following the bot's flaws.
struct Diagnosis {
    flaws: Flaws,
    causes: Causes,
    reach: Reach,
}

/// What accounts for the bot's mistakes.
struct Causes {
    findings: Findings,
    plays_as: Option<PlaysAs>,
    habit: Option<Habit>,
    horizon: Option<Horizon>,
}

/// How games from the start come to the bot's flaws.
#[derive(Default)]
struct Reach {
    /// By rank, the chance that the bot has to move there against `random`.
    chances: Option<Vec<f32>>,
    refutation: Option<Refutation>,
}

/// The bot's chances to win from the start.
#[derive(Default)]
struct WinChances {
    against: Vec<Against>,
    worst_case: Option<BySeat>,
}

impl<G: Variant> Passes<'_, G> {
    /// How many passes over the positions count as progress, with so many further opponents.
    pub fn count(opponents: usize) -> u64 {
        5 + opponents as u64
    }

    /// Runs the passes, side by side.
    pub fn comparison(&self, game: &GameSettings, settings: &CompareSettings) -> Comparison {
        let most = settings.most_listed;
        let policy = &*self.bot.policy;
        let (diagnosis, win_chances) =
            rayon::join(|| self.diagnose(most > 0), || self.win_chances());
        let Diagnosis { flaws, causes, reach } = diagnosis;
        let fault_groups = group_faults(&*self.cases, policy, &flaws);
        let main_fault = fault_groups.first().map(|(group, _)| group.clone());
        let listed = |(group, ranks): (FaultGroup, Vec<u32>)| ListedFaultGroup {
            group,
            positions: self.listing(&ranks, most, describe_position),
        };
        Comparison {
            entry: Default::default(),
            bot: self.bot.name.clone(),
            samples: (policy.method() == Method::Sampled).then_some(settings.sampling.samples),
            settings: game.clone(),
            has_unasked_seeds: policy.has_unasked_seeds(),
            summary: self.summary(&flaws, causes, main_fault, win_chances),
            mistakes: self.list_mistakes(&flaws, reach.chances, most),
            faults: self.listing(&flaws.faults, most, describe_fault),
            fault_groups: fault_groups.into_iter().take(most).map(listed).collect(),
            refutation: reach.refutation,
            play: None,
            map: None,
            baseline: self.baseline.map(|old| self.changes_since(old, &flaws, most)),
        }
    }

    /// All the game's positions, if the bot's moves follow from the position and are all known.
    fn fully_known_states(&self) -> Option<&StateSpace<G>> {
        let policy = &self.bot.policy;
        self.states.filter(|_| policy.is_complete() && !policy.depends_on_last_move())
    }

    fn diagnose(&self, with_lists: bool) -> Diagnosis {
        let flaws = Flaws::find(&*self.cases, &self.bot.policy);
        let is_flawed = !flaws.mistakes.is_empty() || !flaws.faults.is_empty();
        let (causes, reach) = rayon::join(
            || self.causes(&flaws),
            || if with_lists && is_flawed { self.reach(&flaws) } else { Reach::default() },
        );
        Diagnosis { flaws, causes, reach }
    }

    fn causes(&self, flaws: &Flaws) -> Causes {
        let cases = &*self.cases;
        let policy = &*self.bot.policy;
        let known = policy.known(cases);
        let all_known = self.states.filter(|states| known == states.all().end);
        let (findings, (habit, horizon)) = rayon::join(
            || find_conditions(cases, known, flaws),
            || {
                let horizon = all_known.and_then(|states| find_horizon(states, flaws));
                (find_habit(cases, policy, flaws), horizon)
            },
        );
        let plays_as =
            if flaws.mistakes.is_empty() { None } else { find_other_rules(cases, policy) };
        Causes { findings, plays_as, habit, horizon }
    }

    fn reach(&self, flaws: &Flaws) -> Reach {
        let Some(states) = self.fully_known_states() else { return Reach::default() };
        let policy = &*self.bot.policy;
        let (chances, refutation) = rayon::join(
            || reach_chances(states, policy, self.progress),
            || Refutation::find(states, policy, flaws, self.progress),
        );
        Reach { chances: Some(chances), refutation }
    }

    fn win_chances(&self) -> WinChances {
        let Some(states) = self.fully_known_states() else { return WinChances::default() };
        let policy = &*self.bot.policy;
        let usual = [Builtin::Perfect, Builtin::Random].map(|bot| NamedPolicy {
            name: bot.name().into(),
            policy: Policy::Builtin(bot).into(),
        });
        let opponents: Vec<&NamedPolicy> = usual.iter().chain(self.against).collect();
        let from_start = |opponent: Option<&Policy>| {
            let start = states.slot(&states.game.start());
            Chances::new(states, policy, opponent, self.progress).average([start].into_iter())
        };
        let against = |opponent: &&NamedPolicy| Against {
            bot: opponent.name.clone(),
            method: policy.method().max(opponent.policy.method()),
            chance: from_start(Some(&opponent.policy)),
        };
        let (against, worst_case) = rayon::join(
            || opponents.par_iter().with_max_len(1).map(against).collect(),
            || from_start(None),
        );
        WinChances { against, worst_case: Some(worst_case) }
    }

    fn summary(
        &self,
        flaws: &Flaws,
        causes: Causes,
        main_fault: Option<FaultGroup>,
        win_chances: WinChances,
    ) -> Summary {
        let cases = &*self.cases;
        let policy = &*self.bot.policy;
        let first_fault =
            flaws.faults.first().map(|&rank| describe_fault(cases, policy, rank as usize));
        let is_mostly_illegal =
            main_fault.as_ref().is_some_and(|group| group.first.kind == FaultKind::Illegal);
        Summary {
            rules: cases.game().any_rules(),
            method: if self.states.is_some() { policy.method() } else { Method::Spot },
            complete: policy.is_complete(),
            cutoff: policy.cutoff(),
            chance: policy.chance(flaws.has_a_choice),
            wants_last_move: policy.depends_on_last_move(),
            positions: policy.known(cases) as u64,
            all_positions: cases.all().end as u64,
            winnable: flaws.winnable,
            accuracy: flaws.accuracy(),
            mistake_count: flaws.mistakes.len() as u64,
            fault_count: flaws.faults.len() as u64,
            forfeits_when_lost: flaws.forfeits_when_lost,
            faults_only_when_lost: flaws.forfeits_when_lost && !flaws.forfeits_when_won,
            misreading: policy.misreading().filter(|_| is_mostly_illegal),
            main_fault,
            habit: causes.habit,
            horizon: causes.horizon,
            unsteady: flaws.unsteady,
            findings: causes.findings.list,
            unexplained: causes.findings.unexplained,
            plays_as: causes.plays_as,
            first_fault,
            against: win_chances.against,
            worst_case: win_chances.worst_case,
        }
    }

    /// Lists the mistakes that a game can reach before the others. If not all fit the list, the
    /// likeliest come first.
    fn list_mistakes(
        &self,
        flaws: &Flaws,
        reach_chances: Option<Vec<f32>>,
        most: usize,
    ) -> Listing<Mistake> {
        let mut ranks = flaws.mistakes.clone();
        if let Some(chances) = &reach_chances {
            let all_fit = ranks.len() <= most;
            let priority = |rank: u32| {
                let chance = chances[rank as usize];
                if all_fit { chance.ceil() } else { chance }
            };
            ranks.sort_by(|&a, &b| priority(b).total_cmp(&priority(a)));
        }
        self.listing(&ranks, most, move |cases, policy, rank| Mistake {
            reachable: reach_chances.as_ref().map(|chances| chances[rank] > 0.0),
            ..describe_mistake(cases, policy, rank)
        })
    }

    fn changes_since(&self, old: &NamedPolicy, flaws: &Flaws, most: usize) -> Baseline {
        let cases = &*self.cases;
        let old_flaws = Flaws::find(cases, &old.policy);
        let known = old.policy.known(cases).min(self.bot.policy.known(cases));
        let mended = old_flaws.not_shared_with(flaws, known);
        let broken = flaws.not_shared_with(&old_flaws, known);
        Baseline {
            bot: old.name.clone(),
            complete: old.policy.is_complete() && self.bot.policy.is_complete(),
            mended_count: mended.len() as u64,
            broken_count: broken.len() as u64,
            mended: self.listing(&mended, most, describe_position),
            broken: self.listing(&broken, most, describe_position),
        }
    }

    fn listing<T>(
        &self,
        ranks: &[u32],
        most: usize,
        describe: impl Fn(&dyn Cases<G>, &Policy, usize) -> T + Send + Sync + 'static,
    ) -> Listing<T> {
        let cases = self.cases.clone();
        let policy = self.bot.policy.clone();
        Listing::new(ranks, most, move |rank| describe(&*cases, &policy, rank))
    }
}

fn describe_position<G: Variant>(cases: &dyn Cases<G>, _: &Policy, rank: usize) -> PositionData {
    PositionData::of(&cases.position(rank))
}
