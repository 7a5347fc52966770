//! Why a bot goes wrong, in words.

use ishitori_analysis::compare::{Explanation, FaultGroup, Summary};
use ishitori_analysis::findings::{Finding, Horizon};
use ishitori_analysis::habit::Habit;
use ishitori_analysis::text::{count, duration, plural};

use super::sentences;

const NO_RULE: &str = "Its mistakes follow no simple rule.";
const ONLY_WHEN_LOST: &str =
    "It forfeits only where no move wins, and should still make a legal move there.";

/// An explanation in one sentence without figures, so that bots with the same problem get the same
/// text.
fn in_short(explanation: Explanation) -> String {
    match explanation {
        Explanation::TooSlow(_) => "It is too slow.".into(),
        Explanation::Misreading(misreading) => format!("It seems to {}.", misreading.deed()),
        Explanation::Fault(group) => format!("It forfeits ({}).", group.first.kind),
        Explanation::OtherRules(other) => format!("It plays as if {}.", other.clause),
        Explanation::Habit(habit) => format!("{}.", habit.text),
        Explanation::ShallowSearch(_) => {
            "It mostly finds a win only near the end of the game.".into()
        }
        Explanation::Randomness(_) => "Where it goes wrong, it does so only sometimes.".into(),
        Explanation::Finding(finding) => format!("It makes mistakes {}.", finding.text),
    }
}

/// An explanation, with the evidence for it.
pub fn in_full(explanation: Explanation, summary: &Summary) -> String {
    let grounds = match explanation {
        Explanation::Misreading(_) | Explanation::OtherRules(_) => return in_short(explanation),
        Explanation::Fault(group) => return main_fault(group, summary),
        Explanation::Finding(found) => return finding(found, summary),
        Explanation::TooSlow(budget) => format!(
            "Each submission has {} for all its answers together, and this one used that up. \
             Search less, or keep the results that it has worked out before.",
            duration(budget)
        ),
        Explanation::Habit(habit) => how_well_it_fits(habit, summary),
        Explanation::ShallowSearch(horizon) => format!(
            "{}, but makes mistakes at {} where the win is further off.",
            wins_within(horizon),
            share(horizon.errors, horizon.positions_beyond, "won position")
        ),
        Explanation::Randomness(unsteady) => format!(
            "At {} where it makes a mistake, it makes a winning move at other times.",
            share(unsteady, summary.mistake_count, "position")
        ),
    };
    format!("{} {grounds}", in_short(explanation))
}

fn main_fault(group: &FaultGroup, summary: &Summary) -> String {
    let fault = sentences::fault(&group.first);
    if summary.faults_only_when_lost { format!("{ONLY_WHEN_LOST} {fault}") } else { fault }
}

fn how_well_it_fits(habit: &Habit, summary: &Summary) -> String {
    let noun = if habit.is_of_a_sample { "drawn position" } else { "position" };
    let exception = if summary.main_fault.is_some() { " where it does not forfeit" } else { "" };
    format!("That fits its moves at {}{exception}.", share(habit.positions, habit.out_of, noun))
}

/// `all 5 positions`, or `3 of the 5 positions`.
fn share(part: u64, whole: u64, noun: &str) -> String {
    match whole {
        _ if part != whole => format!("{} of the {}", count(part), plural(whole, noun)),
        1 => format!("the one {noun}"),
        2 => format!("both {noun}s"),
        _ => format!("all {}", plural(whole, noun)),
    }
}

fn finding(finding: &Finding, summary: &Summary) -> String {
    let verb = match &summary.findings[..] {
        [_] if summary.unexplained == 0 => "makes mistakes only",
        [first, ..] if first.text == finding.text => "makes mistakes",
        _ => "also makes mistakes",
    };
    let mut sentences = format!(
        "It {verb} {}: at {} of that kind, such as {}.",
        finding.text,
        share(finding.mistakes, finding.positions, "won position"),
        finding.example.in_words()
    );
    if finding.shared > 0 {
        let shared = count(finding.shared);
        sentences += &format!(" That overlaps with the above, in {shared} of these mistakes.");
    }
    sentences
}

fn wins_within(horizon: Horizon) -> String {
    match horizon.moves {
        1 => "It finds every win that is one move away".into(),
        moves => format!(
            "It finds every win that can be forced within {moves} moves, counting both players'"
        ),
    }
}

/// The remaining sentences on the causes of the mistakes, after the first explanation.
pub fn further(summary: &Summary) -> Vec<String> {
    let explanations = summary.explanations();
    let others = explanations.iter().skip(1).filter(|each| !matches!(each, Explanation::Fault(_)));
    let mut sentences = Vec::from_iter(others.map(|&each| in_full(each, summary)));
    sentences.extend(unexplained(summary));
    let is_open = !summary.is_explained_in_full() && summary.mistake_count > 0;
    // A forfeit at a won position bounds the horizon too, but says nothing of how far a bot looks.
    let forfeits_wins = summary.main_fault.is_some() && !summary.faults_only_when_lost;
    let horizon = summary.horizon.filter(|_| is_open && !forfeits_wins);
    let is_told = |each: &Explanation| {
        matches!(each, Explanation::ShallowSearch(_) | Explanation::Randomness(_))
    };
    if let Some(horizon) = horizon.filter(|_| !explanations.iter().any(is_told)) {
        sentences.push(how_far_it_sees(horizon));
    }
    sentences
}

fn how_far_it_sees(horizon: Horizon) -> String {
    match horizon.moves {
        0 => "It even misses a win that is one move away.".into(),
        _ => format!("{}.", wins_within(horizon)),
    }
}

/// The explanations of the bot's legal moves, leaving out faults and slowness.
fn of_mistakes(summary: &Summary) -> impl Iterator<Item = Explanation<'_>> {
    let all = summary.explanations().into_iter();
    all.filter(|each| !matches!(each, Explanation::Fault(_) | Explanation::TooSlow(_)))
}

/// The sentence about mistakes that nothing explains. A bot's only mistake needs no rule.
fn unexplained(summary: &Summary) -> Option<String> {
    match of_mistakes(summary).next() {
        None => (summary.unexplained > 1).then(|| NO_RULE.into()),
        Some(Explanation::Finding(_)) if summary.unexplained > 0 => Some(format!(
            "No simple rule fits its other {}.",
            plural(summary.unexplained, "mistake")
        )),
        Some(_) => None,
    }
}

/// The likeliest cause of the mistakes, for a row of a class.
pub fn first_finding(summary: &Summary) -> Option<String> {
    if summary.agreement.is_some() && summary.misreading.is_none() {
        return None;
    }
    of_mistakes(summary).next().map(in_short).or_else(|| unexplained(summary))
}

/// What is wrong with a bot's legal play, or with all its forfeits, worded identically for all bots
/// with the same problem.
pub fn shared_causes(summary: &Summary) -> impl Iterator<Item = String> {
    let forfeits = summary.faults_only_when_lost.then(|| ONLY_WHEN_LOST.into());
    first_finding(summary).into_iter().chain(forfeits)
}
