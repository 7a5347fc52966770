//! A bot held against perfect play: all that `compare` reports.

use ishitori_core::{Game, Move, Rules};
use ishitori_strategies::Builtin;
use serde::{Serialize, Serializer};

use super::chances::{self, BySeat, Chances};
use super::flaws::{Flaws, Judge};
use super::{Method, Policy, Refutation, Survey};
use crate::bots::{Fault, FaultKind};
use crate::notation::{self, MoveData, PositionData};
use crate::output::Progress;
use crate::text::stones;

/// The figures, without the lists of positions.
#[derive(Serialize)]
pub struct Summary {
    #[serde(with = "notation::rules")]
    pub rules: Rules,
    pub method: Method,
    /// False if asking stopped at `max_faults`. There are no chances then.
    pub complete: bool,
    /// Those that it was asked about.
    pub positions: u64,
    pub winnable: u64,
    pub mistake_count: u64,
    pub fault_count: u64,
    /// For a class, whose rows have no lists.
    #[serde(skip)]
    pub first_fault: Option<FaultAt>,
    pub worst_case: Option<BySeat>,
    pub against: Vec<Against>,
}

impl Summary {
    pub fn is_flawless(&self) -> bool {
        self.mistake_count + self.fault_count == 0
    }
}

#[derive(Serialize)]
pub struct Against {
    pub bot: String,
    pub method: Method,
    #[serde(flatten)]
    pub chance: BySeat,
}

#[derive(Serialize)]
pub struct Comparison<'a> {
    pub bot: &'a str,
    /// Seeds a position, for a bot that was sampled.
    pub samples: Option<u16>,
    #[serde(flatten)]
    pub summary: Summary,
    pub mistakes: Listing<'a, Mistake>,
    pub faults: Listing<'a, FaultAt>,
    pub refutation: Option<Refutation>,
    pub baseline: Option<Baseline<'a>>,
}

#[derive(Serialize)]
pub struct Mistake {
    pub position: PositionData,
    /// Only those of its moves that lose.
    pub played: Vec<Played>,
    pub winning: Vec<MoveData>,
    pub why: String,
}

#[derive(Serialize)]
pub struct Played {
    pub heap: u32,
    pub min_take: u32,
    pub max_take: u32,
}

#[derive(Serialize)]
pub struct FaultAt {
    pub position: PositionData,
    pub kind: FaultKind,
    pub seed: Option<u64>,
    pub detail: Option<String>,
    pub hint: Option<String>,
    pub stderr: Option<String>,
}

impl FaultAt {
    /// As far as it was kept.
    pub fn fault(&self) -> Fault {
        let FaultAt { kind, detail, hint, stderr, .. } = self;
        let [detail, stderr] = [detail, stderr].map(|text| text.clone().unwrap_or_default());
        Fault { kind: *kind, detail, hint: hint.clone(), stderr }
    }
}

/// What changed since an older version. A fault counts like a mistake.
#[derive(Serialize)]
pub struct Baseline<'a> {
    pub bot: &'a str,
    /// False if either version was asked about only some positions.
    pub complete: bool,
    pub mended_count: u64,
    pub broken_count: u64,
    pub mended: Listing<'a, PositionData>,
    pub broken: Listing<'a, PositionData>,
}

/// Positions that are described only as they are written out: there may be millions.
pub struct Listing<'a, T> {
    ranks: Vec<u32>,
    describe: Box<dyn Fn(usize) -> T + 'a>,
}

impl<'a, T> Listing<'a, T> {
    fn new(ranks: &[u32], most: usize, describe: impl Fn(usize) -> T + 'a) -> Listing<'a, T> {
        Listing { ranks: ranks[..most.min(ranks.len())].to_vec(), describe: Box::new(describe) }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        self.ranks.iter().map(|&rank| (self.describe)(rank as usize))
    }
}

impl<T: Serialize> Serialize for Listing<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A bot under study, and who it is measured against beside `perfect` and `random`.
pub struct Study<'a, G: Game> {
    pub survey: &'a Survey<G>,
    pub policy: &'a Policy,
    pub against: &'a [(String, Policy)],
}

impl<'a, G: Game> Study<'a, G> {
    pub fn summary(&self) -> Summary {
        let progress = Progress::hidden();
        self.summarise(&Flaws::find(self.survey, self.policy, &progress), &progress)
    }

    fn summarise(&self, flaws: &Flaws, progress: &Progress) -> Summary {
        let Study { survey, policy, .. } = *self;
        let (complete, start) = (policy.is_complete(survey), survey.slot(&survey.game.start()));
        let chance = |opponent| {
            Chances::new(survey, policy, opponent, progress).average([start].into_iter())
        };
        let usual = [Builtin::Perfect, Builtin::Random]
            .map(|bot| (bot.name().to_owned(), Policy::Builtin(bot)));
        let against =
            usual.iter().chain(self.against).filter(|_| complete).map(|(name, opponent)| Against {
                bot: name.clone(),
                method: policy.method().max(opponent.method()),
                chance: chance(Some(opponent)),
            });
        Summary {
            rules: survey.game.rules(),
            method: policy.method(),
            complete,
            positions: policy.known(survey) as u64,
            winnable: flaws.winnable,
            mistake_count: flaws.mistakes.len() as u64,
            fault_count: flaws.faults.len() as u64,
            first_fault: flaws.faults.first().map(|&rank| fault(survey, policy, rank as usize)),
            against: against.collect(),
            worst_case: complete.then(|| chance(None)),
        }
    }

    /// Everything, with at most `most` positions in each list.
    pub fn comparison(
        &self,
        (bot, samples): (&'a str, u16),
        baseline: Option<&'a (String, Policy)>,
        most: usize,
    ) -> Comparison<'a> {
        let Study { survey, policy, against } = *self;
        let passes = 6 + against.len() as u64 + u64::from(baseline.is_some());
        let progress = Progress::new("comparing", passes * survey.count());
        let flaws = Flaws::find(survey, policy, &progress);
        let summary = self.summarise(&flaws, &progress);
        let mut mistakes = flaws.mistakes.clone();
        if mistakes.len() > most && summary.complete {
            let met = chances::how_often_met(survey, policy, &progress);
            mistakes.sort_by(|&a, &b| met[b as usize].total_cmp(&met[a as usize]));
        }
        let refutable = summary.complete && !summary.is_flawless();
        Comparison {
            bot,
            samples: (summary.method == Method::Sampled).then_some(samples),
            summary,
            mistakes: Listing::new(&mistakes, most, move |rank| mistake(survey, policy, rank)),
            faults: Listing::new(&flaws.faults, most, move |rank| fault(survey, policy, rank)),
            refutation: refutable
                .then(|| Refutation::find(survey, policy, &flaws, &progress))
                .flatten(),
            baseline: baseline.map(|(bot, old)| {
                let (old_flaws, known) = (
                    Flaws::find(survey, old, &progress),
                    old.known(survey).min(policy.known(survey)),
                );
                let (mended, broken) =
                    (old_flaws.beyond(&flaws, known), flaws.beyond(&old_flaws, known));
                let position = move |rank| PositionData::of(&survey.position(rank));
                Baseline {
                    bot,
                    complete: known == survey.space.count(),
                    mended_count: mended.len() as u64,
                    broken_count: broken.len() as u64,
                    mended: Listing::new(&mended, most, position),
                    broken: Listing::new(&broken, most, position),
                }
            }),
        }
    }
}

fn mistake<G: Game>(survey: &Survey<G>, policy: &Policy, rank: usize) -> Mistake {
    let (game, position, mut judge) = (&survey.game, survey.position(rank), Judge::default());
    let blunders = judge.blunders(game, &position, policy.chooser(game).at(rank, &position));
    let winning = MoveData::winning(game, &position);
    let bad = Move { heap: blunders[0].heap, take: blunders[0].min };
    let good = Move { heap: winning[0].heap.unwrap_or(0), take: winning[0].take };
    let [bad, good] = [bad, good].map(|mv| {
        format!("{} leaves {}", stones::one_move(&position, mv), stones::after(game, &position, mv))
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

fn fault<G: Game>(survey: &Survey<G>, policy: &Policy, rank: usize) -> FaultAt {
    let (position, mut chooser) = (survey.position(rank), policy.chooser(&survey.game));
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
