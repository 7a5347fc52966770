//! Comparing one bot's policy with perfect play.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::agreement::Agreement;
use super::fault_groups::{FaultGroup, ListedFaultGroup, group_faults};
use super::listing::Listing;
use super::refutation::Refutation;
use super::result::{Baseline, Comparison, Summary};
use super::score::{self, Measure, ScoreParts};
use crate::asking::FaultKind;
use crate::findings::{
    Findings, Horizon, PlaysAs, find_conditions, find_horizon, find_other_rules,
};
use crate::habit::{Habit, find_habit};
use crate::parallel;
use crate::plan::{BotSpec, GameSettings, OpeningBook, Openings};
use crate::policy::{
    Flaws, Method, Mistake, NamedPolicy, Policy, Sampling, describe_fault, describe_mistake,
};
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::rates::{Against, WinProbabilities, games_won, reach_probabilities, worst_case};
use crate::stats::Estimate;
use crate::variants::{PositionData, Variant};

/// What a comparison is asked to do.
pub struct CompareSettings {
    /// A bot is compared in the first of these that it does not decline.
    pub games: Vec<GameSettings>,
    pub sampling: Sampling,
    pub measure: Measure,
    /// How many positions to spot-check, even where all could be asked about.
    pub positions: Option<usize>,
    /// Extra opponents. If `measure` compares the bot with another bot, it uses the first of them.
    pub against: Vec<BotSpec>,
    pub baseline: Option<BotSpec>,
    /// How many positions each list may have.
    pub most_listed: usize,
    pub with_map: bool,
    /// Whether to keep the `Play`, which is needed to rank the bot within a class.
    pub with_play: bool,
}

/// The passes over the positions that make up one comparison.
pub(super) struct Passes<'a, G: Variant> {
    pub cases: Arc<dyn Cases<G>>,
    /// All the game's positions, which are then also the cases. `None` in a spot check.
    pub states: Option<&'a StateSpace<G>>,
    /// The openings of the games that determine the score. `None` in a spot check.
    pub openings: Option<&'a OpeningBook<G>>,
    pub bot: &'a NamedPolicy,
    /// The opponents other than `perfect` and `random`.
    pub against: &'a [NamedPolicy],
    pub baseline: Option<&'a NamedPolicy>,
    pub progress: &'a Progress,
}

/// What accounts for the bot's mistakes.
struct Causes {
    findings: Findings,
    plays_as: Option<PlaysAs>,
    habit: Option<Habit>,
    horizon: Option<Horizon>,
}

/// How games from the start position reach the bot's flaws.
#[derive(Default)]
struct Reach {
    /// By rank, the probability that the bot has to move there in a game against `random`.
    probabilities: Option<Vec<f32>>,
    refutation: Option<Refutation>,
}

struct WinRates {
    /// The `games` half of the score: the win rate against `perfect` from the winning seat.
    games: Option<Estimate>,
    against: Vec<Against>,
    /// The figure of the measure `win_rate`, if that is the measure.
    measured: Option<Estimate>,
    worst_case: Option<[Estimate; 2]>,
}

impl<G: Variant> Passes<'_, G> {
    /// How many passes over the positions count as progress, given the number of extra opponents.
    pub fn count(opponents: usize) -> u64 {
        5 + opponents as u64
    }

    /// Runs the passes in parallel.
    pub fn comparison(&self, game: &GameSettings, settings: &CompareSettings) -> Comparison {
        let most = settings.most_listed;
        let policy = &*self.bot.policy;
        let ((flaws, causes, reach), win_rates) =
            parallel::join(|| self.diagnose(most > 0), || self.win_rates(settings.measure));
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
            summary: self.summary(game, settings, &flaws, causes, main_fault, win_rates),
            mistakes: self.list_mistakes(&flaws, reach.probabilities, most),
            faults: self.listing(&flaws.faults, most, describe_fault),
            fault_groups: fault_groups.into_iter().take(most).map(listed).collect(),
            refutation: reach.refutation,
            lists_all: most == usize::MAX,
            time_left: policy.time_left(),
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

    fn diagnose(&self, with_lists: bool) -> (Flaws, Causes, Reach) {
        let flaws = Flaws::find(&*self.cases, &self.bot.policy);
        let is_flawed = !flaws.mistakes.is_empty() || !flaws.faults.is_empty();
        let (causes, reach) = parallel::join(
            || self.causes(&flaws),
            || if with_lists && is_flawed { self.reach(&flaws) } else { Reach::default() },
        );
        (flaws, causes, reach)
    }

    fn causes(&self, flaws: &Flaws) -> Causes {
        let cases = &*self.cases;
        let policy = &*self.bot.policy;
        let known = policy.known(cases);
        let all_known = self.states.filter(|states| known.count() == states.all().end);
        let (findings, (habit, horizon)) = parallel::join(
            || find_conditions(cases, &known, flaws),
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
        let (probabilities, refutation) = parallel::join(
            || reach_probabilities(states, policy, self.progress),
            || Refutation::find(states, policy, flaws, self.progress),
        );
        Reach { probabilities: Some(probabilities), refutation }
    }

    /// The index among the opponents of the bot that `measure` compares this bot with.
    fn index_of_other_bot(&self, measure: Measure) -> Option<usize> {
        let default = measure.default_other_bot()?;
        let references = NamedPolicy::references();
        match self.against {
            [] => references.iter().position(|it| it.name == default.name()),
            _ => Some(references.len()),
        }
    }

    /// The win rate over both seats against an opponent. Unless it is `known`, it is computed, and
    /// a game that reaches a position at which the bot was not asked is lost.
    fn win_rate(
        &self,
        states: &StateSpace<G>,
        opponent: &NamedPolicy,
        known: Option<&Against>,
    ) -> Estimate {
        let policy = &*self.bot.policy;
        let [first, second] = known.map(Against::by_seat).unwrap_or_else(|| {
            let probabilities =
                WinProbabilities::new(states, policy, Some(&opponent.policy), &Progress::hidden());
            Against::computed(states, policy, opponent, &probabilities).by_seat()
        });
        first.mean(second)
    }

    fn win_rates(&self, measure: Measure) -> WinRates {
        let policy = &*self.bot.policy;
        let opponents = NamedPolicy::opponents(self.against);
        let played = |(index, opponent)| Against::played(policy, index, opponent);
        let mut against = Vec::from_iter(opponents.iter().enumerate().filter_map(played));
        let Some((states, openings)) = self.states.zip(self.openings) else {
            return WinRates { games: None, against, measured: None, worst_case: None };
        };
        let probabilities = |opponent: Option<&Policy>| {
            WinProbabilities::new(states, policy, opponent, self.progress)
        };
        let is_computed = policy.is_complete() && policy.played().is_none();
        let has_worst_case = policy.is_complete()
            && (!policy.depends_on_last_move() || policy.last_move_table().is_some());
        let against_perfect = || {
            let probabilities = probabilities(Some(&opponents[0].policy));
            let rates = is_computed
                .then(|| Against::computed(states, policy, &opponents[0], &probabilities));
            (games_won(states, policy, openings, &probabilities), rates)
        };
        let against_others = || {
            parallel::map(if is_computed { &opponents[1..] } else { &[] }, |it| {
                Against::computed(states, policy, it, &probabilities(Some(&it.policy)))
            })
        };
        let (((games, first), others), worst_probabilities) = parallel::join(
            || parallel::join(against_perfect, against_others),
            || has_worst_case.then(|| probabilities(None)),
        );
        against.extend(first.into_iter().chain(others));
        let worst_case = worst_probabilities
            .map(|probabilities| worst_case(states, policy, &probabilities, &against));
        let other = self.index_of_other_bot(measure).filter(|_| measure == Measure::WinRate);
        let measured = other.map(|index| {
            let opponent = &opponents[index];
            let computed = against.get(index).filter(|_| is_computed);
            self.win_rate(states, opponent, played((index, opponent)).as_ref().or(computed))
        });
        // An extra opponent may duplicate `perfect` or `random`.
        let mut names = BTreeSet::new();
        against.retain(|it| policy.is_complete() && names.insert((it.bot.clone(), it.method)));
        WinRates { games: Some(games), against, measured, worst_case }
    }

    fn summary(
        &self,
        game: &GameSettings,
        settings: &CompareSettings,
        flaws: &Flaws,
        causes: Causes,
        main_fault: Option<FaultGroup>,
        win_rates: WinRates,
    ) -> Summary {
        let cases = &*self.cases;
        let policy = &*self.bot.policy;
        let first_fault =
            flaws.faults.first().map(|&rank| describe_fault(cases, policy, rank as usize));
        let is_mostly_illegal =
            main_fault.as_ref().is_some_and(|group| group.first.kind == FaultKind::Illegal);
        let accuracy = score::accuracy(policy, flaws, self.states.is_none());
        let measure = settings.measure;
        let opponents = NamedPolicy::opponents(self.against);
        let other = self.index_of_other_bot(measure);
        let agreement =
            |at: usize| Agreement::new(cases, policy, &opponents[at].policy, settings.most_listed);
        Summary {
            score: ScoreParts::new(win_rates.games, accuracy, flaws),
            measure,
            other_bot: other.map(|at| opponents[at].name.clone()),
            win_rate: win_rates.measured,
            agreement: other.filter(|_| measure == Measure::Agreement).map(agreement),
            has_openings: game.openings != Openings::Start,
            rules: cases.game().rules(),
            method: if self.states.is_some() { policy.method() } else { Method::Spot },
            complete: policy.is_complete(),
            cutoff: policy.cutoff(),
            is_out_of_time: policy.time_left().is_some_and(|left| left.is_zero()),
            chance: policy.randomness(flaws.has_a_choice),
            wants_last_move: policy.depends_on_last_move(),
            positions: policy.known(cases).count() as u64,
            all_positions: cases.all().end as u64,
            winnable: flaws.winnable,
            accuracy: accuracy.map(|it| it.value),
            accuracy_interval: accuracy.and_then(|it| it.interval),
            mistake_count: flaws.mistakes.len() as u64,
            fault_count: flaws.faults.len() as u64,
            forfeits_when_lost: flaws.forfeits_when_lost,
            // The start is the last case.
            forfeits_at_start: flaws.faults.last() == Some(&(cases.all().end as u32 - 1)),
            faults_only_when_lost: policy.is_complete()
                && flaws.forfeits_when_lost
                && !flaws.forfeits_when_won,
            misreading: policy.misreading().filter(|_| is_mostly_illegal),
            main_fault,
            habit: causes.habit,
            horizon: causes.horizon,
            unsteady: flaws.unsteady,
            findings: causes.findings.list,
            unexplained: causes.findings.unexplained,
            plays_as: causes.plays_as,
            first_fault,
            against: win_rates.against,
            worst_case: win_rates.worst_case,
        }
    }

    fn list_mistakes(
        &self,
        flaws: &Flaws,
        reach_probabilities: Option<Vec<f32>>,
        most: usize,
    ) -> Listing<Mistake> {
        let mut ranks = flaws.mistakes.clone();
        if let Some(probabilities) = &reach_probabilities {
            sort_by_reach(&mut ranks, probabilities, most);
        }
        self.listing(&ranks, most, move |cases, policy, rank| Mistake {
            reachable: reach_probabilities.as_ref().map(|probabilities| probabilities[rank] > 0.0),
            ..describe_mistake(cases, policy, rank)
        })
    }

    fn changes_since(&self, old: &NamedPolicy, flaws: &Flaws, most: usize) -> Baseline {
        let cases = &*self.cases;
        let old_flaws = Flaws::find(cases, &old.policy);
        let mended = old_flaws.not_shared_with(flaws, &self.bot.policy.known(cases));
        let broken = flaws.not_shared_with(&old_flaws, &old.policy.known(cases));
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

/// Puts the reachable ranks first. If not all fit the list, the likeliest come first.
fn sort_by_reach(ranks: &mut [u32], probabilities: &[f32], most: usize) {
    let all_fit = ranks.len() <= most;
    let priority = |rank: u32| {
        let probability = probabilities[rank as usize];
        if all_fit { probability.ceil() } else { probability }
    };
    ranks.sort_by(|&a, &b| priority(b).total_cmp(&priority(a)));
}

fn describe_position<G: Variant>(cases: &dyn Cases<G>, _: &Policy, rank: usize) -> PositionData {
    PositionData::of(&cases.position(rank))
}
