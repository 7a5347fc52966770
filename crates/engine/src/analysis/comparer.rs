//! Holding one bot's policy against perfect play.

use std::sync::Arc;

use ishitori_core::Move;
use ishitori_strategies::Builtin;

use super::chances::{self, Chances};
use super::comparison::{
    Against, Baseline, Comparison, FaultAt, Listing, Mistake, Played, Summary,
};
use super::flaws::{BlunderFinder, Flaws};
use super::{CompareSettings, Method, Policy, Refutation, StateSpace};
use crate::context::{Observer, Progress};
use crate::plan::GameSettings;
use crate::variants::{MoveData, PositionData, Variant};

/// A bot's name and its policy.
pub struct NamedPolicy {
    pub name: String,
    pub policy: Arc<Policy>,
}

pub struct Comparer<'a, G: Variant> {
    pub states: &'a Arc<StateSpace<G>>,
    pub bot: &'a NamedPolicy,
    /// Beside `perfect` and `random`.
    pub against: &'a [NamedPolicy],
}

impl<G: Variant> Comparer<'_, G> {
    pub fn summary(&self) -> Summary {
        let progress = Progress::hidden();
        self.summarise(&Flaws::find(self.states, &self.bot.policy, &progress), &progress)
    }

    fn summarise(&self, flaws: &Flaws, progress: &Progress) -> Summary {
        let (states, policy) = (self.states, &*self.bot.policy);
        let (complete, start) = (policy.is_complete(states), states.slot(&states.game.start()));
        let chance = |opponent: Option<&Policy>| {
            Chances::new(states, policy, opponent, progress).average([start].into_iter())
        };
        let usual = [Builtin::Perfect, Builtin::Random].map(|bot| NamedPolicy {
            name: bot.name().into(),
            policy: Policy::Builtin(bot).into(),
        });
        let against =
            usual.iter().chain(self.against).filter(|_| complete).map(|opponent| Against {
                bot: opponent.name.clone(),
                method: policy.method().max(opponent.policy.method()),
                chance: chance(Some(&opponent.policy)),
            });
        Summary {
            rules: states.game.rules(),
            method: policy.method(),
            complete,
            positions: policy.known(states) as u64,
            winnable: flaws.winnable,
            mistake_count: flaws.mistakes.len() as u64,
            fault_count: flaws.faults.len() as u64,
            first_fault: flaws.faults.first().map(|&rank| fault(states, policy, rank as usize)),
            against: against.collect(),
            worst_case: complete.then(|| chance(None)),
        }
    }

    pub fn comparison(
        &self,
        baseline: Option<&NamedPolicy>,
        game: &GameSettings,
        settings: &CompareSettings,
        observer: &dyn Observer,
    ) -> Comparison {
        let (states, policy, most) = (self.states, &*self.bot.policy, settings.most_listed);
        let passes = 6 + self.against.len() as u64 + u64::from(baseline.is_some());
        let progress = observer.begin("comparing", passes * states.count());
        let flaws = Flaws::find(states, policy, &progress);
        let summary = self.summarise(&flaws, &progress);
        let mut mistakes = flaws.mistakes.clone();
        if mistakes.len() > most && summary.complete {
            let met = chances::how_often_met(states, policy, &progress);
            mistakes.sort_by(|&a, &b| met[b as usize].total_cmp(&met[a as usize]));
        }
        let refutable = summary.complete && !summary.is_flawless();
        Comparison {
            bot: self.bot.name.clone(),
            samples: (summary.method == Method::Sampled).then_some(settings.sampling.samples),
            settings: game.clone(),
            summary,
            mistakes: self.listing(&mistakes, most, mistake),
            faults: self.listing(&flaws.faults, most, fault),
            refutation: refutable
                .then(|| Refutation::find(states, policy, &flaws, &progress))
                .flatten(),
            baseline: baseline.map(|old| {
                let old_flaws = Flaws::find(states, &old.policy, &progress);
                let known = old.policy.known(states).min(policy.known(states));
                let (mended, broken) =
                    (old_flaws.beyond(&flaws, known), flaws.beyond(&old_flaws, known));
                let position = |states: &StateSpace<G>, _: &Policy, rank| {
                    PositionData::of(&states.position(rank))
                };
                Baseline {
                    bot: old.name.clone(),
                    complete: known == states.space.count(),
                    mended_count: mended.len() as u64,
                    broken_count: broken.len() as u64,
                    mended: self.listing(&mended, most, position),
                    broken: self.listing(&broken, most, position),
                }
            }),
        }
    }

    fn listing<T: 'static>(
        &self,
        ranks: &[u32],
        most: usize,
        describe: fn(&StateSpace<G>, &Policy, usize) -> T,
    ) -> Listing<T> {
        let (states, policy) = (self.states.clone(), self.bot.policy.clone());
        Listing::new(ranks, most, move |rank| describe(&states, &policy, rank))
    }
}

fn mistake<G: Variant>(states: &StateSpace<G>, policy: &Policy, rank: usize) -> Mistake {
    let (game, position, mut finder) =
        (&states.game, states.position(rank), BlunderFinder::default());
    let blunders = finder.blunders(game, &position, policy.chooser(game).at(rank, &position));
    let winning = MoveData::winning(game, &position);
    let bad = Move { heap: blunders[0].heap, take: blunders[0].min };
    let good = Move { heap: winning[0].heap.unwrap_or(0), take: winning[0].take };
    let [bad, good] = [bad, good].map(|mv| {
        format!("{} leaves {}", MoveData::of(&position, mv), game.explain_after(&position, mv))
    });
    let played = blunders.iter().map(|takes| Played {
        heap: takes.heap,
        min_take: takes.min,
        max_take: takes.max,
    });
    Mistake {
        position: PositionData::of(&position),
        played: played.collect(),
        winning,
        why: format!("Taking {bad}; taking {good}."),
    }
}

pub fn fault<G: Variant>(states: &StateSpace<G>, policy: &Policy, rank: usize) -> FaultAt {
    let (position, mut chooser) = (states.position(rank), policy.chooser(&states.game));
    let (kind, _) = chooser.at(rank, &position).fault.expect("the rank is a fault's");
    let (seed, fault) = chooser.fault(rank, &position).unzip();
    FaultAt {
        position: PositionData::of(&position),
        kind: fault.as_ref().map_or(kind, |fault| fault.kind),
        seed: seed.flatten(),
        detail: fault.as_ref().map(|fault| fault.detail.clone()),
        hint: fault.as_ref().and_then(|fault| fault.hint.clone()),
        stderr: fault.map(|fault| fault.stderr),
    }
}
