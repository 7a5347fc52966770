//! Holding one bot's policy against perfect play.

use std::sync::Arc;

use ishitori_strategies::Builtin;
use rayon::prelude::*;

use super::listing::Listing;
use super::map::PositionMap;
use super::refutation::Refutation;
use super::result::{Against, Baseline, Comparison, Summary};
use super::settings::CompareSettings;
use crate::findings::{find_conditions, find_other_rules};
use crate::plan::GameSettings;
use crate::policy::{Flaws, Method, Mistake, Policy, describe_fault, describe_mistake};
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::rates::{BySeat, Chances, how_often_met};
use crate::variants::{PositionData, Variant};

/// A bot's name and its policy.
pub struct NamedPolicy {
    pub name: String,
    pub policy: Arc<Policy>,
}

pub struct Passes<'a, G: Variant> {
    pub cases: Arc<dyn Cases<G>>,
    /// The same, unless this is a spot check.
    pub states: Option<&'a StateSpace<G>>,
    pub bot: &'a NamedPolicy,
    /// Beside `perfect` and `random`.
    pub against: &'a [NamedPolicy],
    pub baseline: Option<&'a NamedPolicy>,
    pub wants_last_move: bool,
    pub progress: &'a Progress,
}

/// What is found by following the bot's flaws.
struct Diagnosis {
    flaws: Flaws,
    summary: Summary,
    /// By rank, if there are mistakes to put in order.
    met: Option<Vec<f32>>,
    refutation: Option<Refutation>,
}

impl<G: Variant> Passes<'_, G> {
    /// How many passes over the positions count as progress.
    pub fn passes(against: usize) -> u64 {
        5 + against as u64
    }

    /// All positions, if the bot's move is known at each.
    fn whole(&self) -> Option<&StateSpace<G>> {
        self.states.filter(|_| self.bot.policy.is_complete(&*self.cases))
    }

    /// The passes run side by side.
    pub fn comparison(&self, game: &GameSettings, settings: &CompareSettings) -> Comparison {
        let most = settings.most_listed;
        let (Diagnosis { flaws, summary, met, refutation }, (against, worst_case)) =
            rayon::join(|| self.diagnose(most > 0), || self.chances());
        let mut mistakes = flaws.mistakes.clone();
        if let Some(met) = &met {
            let weight = |rank: u32| {
                if flaws.mistakes.len() > most {
                    met[rank as usize]
                } else {
                    met[rank as usize].ceil()
                }
            };
            mistakes.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        }
        let (cases, policy) = (&*self.cases, &*self.bot.policy);
        let describe = move |cases: &dyn Cases<G>, policy: &Policy, rank: usize| Mistake {
            reachable: met.as_ref().map(|met| met[rank] > 0.0),
            ..describe_mistake(cases, policy, rank)
        };
        Comparison {
            bot: self.bot.name.clone(),
            samples: (policy.method() == Method::Sampled).then_some(settings.sampling.samples),
            settings: game.clone(),
            wants_last_move: self.wants_last_move,
            summary: Summary { against, worst_case, ..summary },
            mistakes: self.listing(&mistakes, most, describe),
            faults: self.listing(&flaws.faults, most, describe_fault),
            refutation,
            recorded: None,
            map: self
                .states
                .filter(|_| settings.with_map)
                .map(|states| PositionMap::new(states, policy)),
            baseline: self.baseline.map(|old| {
                let (old_flaws, known) = (
                    Flaws::find(cases, &old.policy),
                    old.policy.known(cases).min(policy.known(cases)),
                );
                let (mended, broken) =
                    (old_flaws.beyond(&flaws, known), flaws.beyond(&old_flaws, known));
                let position = |cases: &dyn Cases<G>, _: &Policy, rank| {
                    PositionData::of(&cases.position(rank))
                };
                Baseline {
                    bot: old.name.clone(),
                    complete: known == cases.all().end,
                    mended_count: mended.len() as u64,
                    broken_count: broken.len() as u64,
                    mended: self.listing(&mended, most, position),
                    broken: self.listing(&broken, most, position),
                }
            }),
        }
    }

    fn diagnose(&self, with_lists: bool) -> Diagnosis {
        let (cases, policy) = (&*self.cases, &*self.bot.policy);
        let (flaws, known) = (Flaws::find(cases, policy), policy.known(cases));
        let is_flawed = !flaws.mistakes.is_empty() || !flaws.faults.is_empty();
        let whole = self.whole().filter(|_| with_lists && is_flawed);
        let (((findings, unexplained), plays_as), (met, refutation)) = rayon::join(
            || {
                (
                    find_conditions(cases, known, &flaws),
                    is_flawed.then(|| find_other_rules(cases, policy)).flatten(),
                )
            },
            || {
                rayon::join(
                    || whole.map(|states| how_often_met(states, policy, self.progress)),
                    || {
                        whole.and_then(|states| {
                            Refutation::find(states, policy, &flaws, self.progress)
                        })
                    },
                )
            },
        );
        let summary = Summary {
            rules: cases.game().rules(),
            method: if self.states.is_some() { policy.method() } else { Method::Spot },
            complete: known == cases.all().end,
            positions: known as u64,
            all_positions: cases.all().end as u64,
            winnable: flaws.winnable,
            accuracy: flaws.accuracy(),
            mistake_count: flaws.mistakes.len() as u64,
            fault_count: flaws.faults.len() as u64,
            findings,
            unexplained,
            plays_as: plays_as.filter(|_| !flaws.mistakes.is_empty()),
            first_fault: flaws
                .faults
                .first()
                .map(|&rank| describe_fault(cases, policy, rank as usize)),
            against: Vec::new(),
            worst_case: None,
        };
        Diagnosis { flaws, summary, met, refutation }
    }

    /// Against each opponent, and in the worst case.
    fn chances(&self) -> (Vec<Against>, Option<BySeat>) {
        let (Some(states), policy) = (self.whole(), &*self.bot.policy) else {
            return (Vec::new(), None);
        };
        let usual = [Builtin::Perfect, Builtin::Random].map(|bot| NamedPolicy {
            name: bot.name().into(),
            policy: Policy::Builtin(bot).into(),
        });
        let opponents: Vec<Option<&NamedPolicy>> =
            usual.iter().chain(self.against).map(Some).chain([None]).collect();
        let chance = |opponent: &Option<&NamedPolicy>| {
            let chances = Chances::new(
                states,
                policy,
                opponent.map(|opponent| &*opponent.policy),
                self.progress,
            );
            chances.average([states.slot(&states.game.start())].into_iter())
        };
        let mut chances: Vec<BySeat> = opponents.par_iter().with_max_len(1).map(chance).collect();
        let worst_case = chances.pop();
        let against = |(opponent, chance): (&NamedPolicy, BySeat)| Against {
            bot: opponent.name.clone(),
            method: policy.method().max(opponent.policy.method()),
            chance,
        };
        (opponents.into_iter().flatten().zip(chances).map(against).collect(), worst_case)
    }

    fn listing<T>(
        &self,
        ranks: &[u32],
        most: usize,
        describe: impl Fn(&dyn Cases<G>, &Policy, usize) -> T + Send + Sync + 'static,
    ) -> Listing<T> {
        let (cases, policy) = (self.cases.clone(), self.bot.policy.clone());
        Listing::new(ranks, most, move |rank| describe(&*cases, &policy, rank))
    }
}
