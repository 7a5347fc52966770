//! The sentences of a comparison.

use ishitori_analysis::compare::{Comparison, LineEnd, Refutation, Summary};
use ishitori_analysis::findings::Finding;
use ishitori_analysis::policy::{Chance, Cutoff, FaultAt, Method, Mistake};
use ishitori_analysis::text::moves::{Named, takes};
use ishitori_analysis::text::{chance, count, duration, list, percent, plural};
use ishitori_analysis::variants::PositionData;

/// A longer refutation shows only its two ends.
const LONGEST_LINE: usize = 30;

/// The rules, and how the bot was asked.
pub fn setting(Comparison { summary, samples, has_unasked_seeds, .. }: &Comparison) -> String {
    let positions = plural(summary.positions, "position");
    let seeds = samples.map(|samples| plural(samples.into(), "seed"));
    let place = if *has_unasked_seeds { "wherever it drew chance" } else { "at each" };
    let method = match (summary.method, seeds) {
        (Method::Spot, seeds) => {
            let seeds = seeds.map(|seeds| format!(", with {seeds} {place}")).unwrap_or_default();
            format!(
                "a spot check of {positions}{seeds}. A spot check is no proof, and its counts are \
                 of those positions alone"
            )
        }
        (_, None) => format!("exact, over all {positions}"),
        (_, Some(seeds)) if *has_unasked_seeds => {
            format!("sampled at {positions}, with {seeds} {place}")
        }
        (_, Some(seeds)) => format!("sampled, with {seeds} {place} of {positions}"),
    };
    format!("{}; {method}.", summary.rules)
}

/// What the bot's answers depend on, where that limits what can be said of it.
pub fn caveats(summary: &Summary) -> Vec<&'static str> {
    let unseeded = "It gave different answers to the same question, so these figures may not \
                    repeat. It has a memory, or chance that the referee does not seed, such as \
                    the clock's or the system's.";
    let last_move = "Its answers depend on the opponent's last move. It was asked with moves that \
                     can lead to each position, and its chance to win cannot be computed.";
    let mut caveats = Vec::new();
    caveats.extend((summary.chance == Chance::Unseeded).then_some(unseeded));
    caveats.extend(summary.wants_last_move.then_some(last_move));
    caveats
}

pub fn verdict(summary: &Summary) -> String {
    let accuracy = summary.accuracy.map(|accuracy| format!("Accuracy: {}. ", percent(accuracy)));
    format!("{}Verdict: {}", accuracy.unwrap_or_default(), judgement(summary))
}

fn judgement(summary: &Summary) -> String {
    let won = plural(summary.winnable, "won position");
    let mut verdict = match (summary.mistake_count, summary.method) {
        (0, Method::Exact) if summary.is_flawless() => {
            format!("perfect. It keeps the win at all {won}.")
        }
        (0, Method::Spot) if summary.is_flawless() => {
            format!("no mistake found at {won}. Other positions may still show one.")
        }
        (0, _) if summary.is_flawless() => {
            format!("no mistake found at {won}. Other seeds may still find one.")
        }
        (0, _) => "faulty, though no legal move was found wrong.".into(),
        (wrong, _) => format!("wrong at {} of {won}.", count(wrong)),
    };
    if summary.fault_count > 0 {
        verdict += &format!(" It forfeits at {}.", plural(summary.fault_count, "position"));
    }
    match summary.cutoff {
        None => {}
        Some(Cutoff::Faults) => {
            verdict +=
                " PARTIAL: asking stopped when it had needed too many restarts (--max-faults)."
        }
        Some(Cutoff::TimeBudget(budget)) => {
            let budget = duration(budget);
            verdict += &format!(" PARTIAL: asking stopped at its time budget of {budget}.");
        }
    }
    verdict
}

/// Why the bot errs: a sentence for each finding, and one for the mistakes that fit none.
pub fn findings(summary: &Summary) -> Vec<String> {
    let is_only = summary.findings.len() == 1 && summary.unexplained == 0;
    let mut sentences = Vec::new();
    for (index, found) in summary.findings.iter().enumerate() {
        let verb = match index {
            0 if is_only => "errs only",
            0 => "errs",
            _ => "also errs",
        };
        sentences.push(finding(found, verb));
    }
    sentences.extend(plays_as(summary));
    sentences.extend(unexplained(summary));
    sentences
}

fn finding(finding: &Finding, verb: &str) -> String {
    let all = plural(finding.positions, "won position");
    let share = match finding.mistakes {
        wrong if wrong != finding.positions => format!("{} of the {all}", count(wrong)),
        2 => "both won positions".into(),
        _ => format!("all {all}"),
    };
    let example = finding.example.in_words();
    format!("It {verb} {}: at {share} of that kind, such as {example}.", finding.text)
}

fn plays_as(summary: &Summary) -> Option<String> {
    summary.plays_as.as_ref().map(|other| format!("It plays as if {}.", other.clause))
}

/// The sentence about mistakes that nothing explains. A bot's only mistake needs no rule.
fn unexplained(summary: &Summary) -> Option<String> {
    if summary.unexplained == 0 || summary.plays_as.is_some() {
        None
    } else if summary.findings.is_empty() {
        (summary.unexplained > 1).then(|| "Its mistakes follow no simple rule.".into())
    } else {
        Some(format!("No simple rule fits its other {}.", plural(summary.unexplained, "mistake")))
    }
}

/// The gist of the [`findings`], for a row of a class.
pub fn first_finding(summary: &Summary) -> Option<String> {
    let first = summary.findings.first().map(|finding| format!("It errs {}.", finding.text));
    let sentences: Vec<String> = first.into_iter().chain(plays_as(summary)).collect();
    if sentences.is_empty() { unexplained(summary) } else { Some(sentences.join(" ")) }
}

/// The start of a sentence: the position, and what the bot plays there.
pub fn losing_play(at: &Mistake) -> String {
    let heap = |heap| at.position.names_heaps().then_some(heap);
    let mut sentence = format!("At {}", at.position.in_words());
    if let Some(last) = at.last_move {
        sentence += &format!(" after a take of {}", takes(heap(last.heap), last.take, last.take));
    }
    let played = at.played.iter().map(|run| takes(heap(run.heap), run.min_take, run.max_take));
    sentence += &format!(", it takes {}", list(played, "or"));
    if at.rate < 1.0 {
        sentence += &format!(" ({} of the time)", percent(at.rate));
    }
    sentence
}

pub fn mistake(at: &Mistake) -> String {
    let mut sentence = losing_play(at);
    sentence += &format!("; what wins is {}.", list(&at.winning, "or"));
    if at.reachable == Some(false) {
        sentence += " No opponent can lead it there from the start.";
    }
    sentence
}

pub fn fault(at: &FaultAt) -> String {
    let detail = at.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    format!("At {}, {}{detail}.", at.position.in_words(), at.kind)
}

pub fn shortest_line(line: &Refutation) -> String {
    let mut ending = match line.end {
        LineEnd::Blunder => "Its last move throws the win away.".into(),
        LineEnd::Forfeit(kind) => format!("There it forfeits ({kind})."),
    };
    if line.chance < 1.0 {
        ending += &format!(
            " The line needs it to pick these of its moves, which has a chance of {}.",
            chance(line.chance)
        );
    }
    ending += &finish(line);
    let seat = line.seat.name();
    let positions = chain_of(&line.positions);
    format!("The shortest line that beats it, when it moves {seat}: {positions}. {ending}")
}

/// How a line goes on to the win after the blunder, if it does, with a space before it.
fn finish(line: &Refutation) -> String {
    let Some(finish) = line.finish.as_ref().filter(|finish| !finish.positions.is_empty()) else {
        return String::new();
    };
    let forfeit = finish.forfeit.as_ref().map(|at| format!(", where it forfeits ({})", at.kind));
    let positions = chain_of(&finish.positions);
    format!(" Its opponent then wins: {positions}{}.", forfeit.unwrap_or_default())
}

/// Positions one after the other, without the middle of a long line.
fn chain_of(positions: &[PositionData]) -> String {
    let joint = positions[0].separator();
    let join = |part: &[PositionData]| {
        part.iter().map(ToString::to_string).collect::<Vec<_>>().join(joint)
    };
    if positions.len() <= LONGEST_LINE {
        return join(positions);
    }
    let start = join(&positions[..LONGEST_LINE / 2]);
    let end = join(&positions[positions.len() - LONGEST_LINE / 2..]);
    format!("{start}{joint}…{joint}{end}")
}
