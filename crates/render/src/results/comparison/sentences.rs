//! The sentences of a comparison.

use ishitori_analysis::compare::{Comparison, LineEnd, Refutation, Summary};
use ishitori_analysis::policy::{Chance, Cutoff, FaultAt, Method, Mistake};
use ishitori_analysis::text::moves::{Named, takes};
use ishitori_analysis::text::{chance, count, duration, list, percent, plural};
use ishitori_analysis::variants::{AnyRules, PositionData, with_game};
use ishitori_core::{Game, Value};

/// A longer refutation shows only its two ends.
const LONGEST_LINE: usize = 30;

/// How the bot was asked.
pub fn method(Comparison { summary, samples, has_unasked_seeds, .. }: &Comparison) -> String {
    let positions = plural(summary.positions, "position");
    let seeds = samples.map(|samples| plural(samples.into(), "seed"));
    let place = if *has_unasked_seeds { "wherever it drew chance" } else { "at each" };
    match (summary.method, seeds) {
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
    }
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
    let score = summary.score().map(|score| format!("Score: {}. ", percent(score)));
    let judgement = match summary.cutoff {
        None => judgement(summary),
        Some(cutoff) => partial_judgement(summary, cutoff),
    };
    format!("{}Verdict: {judgement}", score.unwrap_or_default())
}

fn judgement(summary: &Summary) -> String {
    let won = plural(summary.winnable, "won position");
    let faults = plural(summary.fault_count, "position");
    match (summary.mistake_count, summary.fault_count, summary.method) {
        (0, 0, Method::Exact) => format!("perfect. It keeps the win at all {won}."),
        (0, 0, Method::Spot) => {
            format!("no mistake found at {won}. Other positions may still show one.")
        }
        (0, 0, _) => format!("no mistake found at {won}. Other seeds may still find one."),
        (0, ..) if summary.faults_only_when_lost => {
            format!("no mistake found at {won}, but it forfeits at {faults} where no move wins.")
        }
        (0, all, _) if all == summary.positions => "it forfeits at every position.".into(),
        (0, some, _) => {
            format!("it forfeits at {} of {}.", count(some), plural(summary.positions, "position"))
        }
        (wrong, 0, _) => format!("wrong at {} of {won}.", count(wrong)),
        (wrong, ..) => format!("wrong at {} of {won}. It forfeits at {faults}.", count(wrong)),
    }
}

fn partial_judgement(summary: &Summary, cutoff: Cutoff) -> String {
    let cause = match cutoff {
        Cutoff::Faults => "it hung or crashed so often that asking stopped".into(),
        Cutoff::TimeBudget(budget) => {
            format!("asking stopped at its time budget of {}", duration(budget))
        }
    };
    let all = plural(summary.all_positions, "position");
    let effect = match summary.positions {
        asked if asked < summary.all_positions => format!(
            "It was asked about only {} of the {all}, and the others count as wrong.",
            count(asked)
        ),
        _ => format!("It answered at all {all}, but not as often as planned."),
    };
    format!("PARTIAL: {cause}. {effect} Where it was asked: {}", judgement(summary))
}

/// Why even a perfect bot cannot win from both seats.
pub fn losing_seat(rules: &AnyRules) -> String {
    let seat = match with_game!(rules, |game| game.value(&game.start())) {
        Value::Win => "second",
        Value::Loss => "first",
    };
    format!(
        "From this start the {seat} player always loses to best play, so even a perfect bot has 0% \
         against `perfect` when it moves {seat}."
    )
}

/// The start of a sentence: the position, and what the bot plays there.
fn losing_play(at: &Mistake) -> String {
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

/// With nothing of what wins, or why.
pub fn mistake_without_answer(at: &Mistake) -> String {
    format!("{}, and so throws the win away.", losing_play(at))
}

pub fn fault(at: &FaultAt) -> String {
    let detail = at.detail.clone().unwrap_or_else(|| format!("it forfeits ({})", at.kind));
    format!("At {}, {}.", at.position.in_words(), detail.trim_end_matches('.'))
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
