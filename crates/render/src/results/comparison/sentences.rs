//! The sentences of a comparison.

use std::ops::Range;

use ishitori_analysis::compare::{
    Agreement, Comparison, Difference, LineEnd, Refutation, ScoreParts, Summary,
};
use ishitori_analysis::policy::{Cutoff, FaultAt, Method, Mistake, PlayedRange, Randomness};
use ishitori_analysis::text::moves::{Named, takes};
use ishitori_analysis::text::{
    count, duration, list, percent, percent_with_interval, plural, probability, quoted, range,
};
use ishitori_analysis::variants::{PositionData, Rules, with_game};
use ishitori_core::{Game, Seat, Value};

/// A longer refutation shows only its two ends.
const LONGEST_LINE: usize = 30;

/// How the bot was asked.
pub fn method(Comparison { summary, samples, has_unasked_seeds, .. }: &Comparison) -> String {
    let positions = plural(summary.positions, "position");
    let seeds = samples.map(|samples| plural(samples.into(), "seed"));
    let place = if *has_unasked_seeds { "wherever it used randomness" } else { "at each" };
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
    let unseeded = "It gave different answers to the same question: it is stateful, or has \
                    randomness that the referee does not seed. So its win rates are those of real \
                    games, and these figures may not repeat.";
    let last_move = "Its answers depend on the opponent's last move. Its accuracy is the mean over \
                     the moves that can lead to each position.";
    let slow = "Its time budget ran out after it had been asked about every position, so these \
                figures rest on fewer samples than usual.";
    let mut caveats = Vec::from_iter((summary.is_out_of_time && summary.complete).then_some(slow));
    caveats.extend((summary.chance == Randomness::Unseeded).then_some(unseeded));
    caveats.extend(summary.wants_last_move.then_some(last_move));
    caveats
}

pub fn verdict(summary: &Summary) -> String {
    let mut measure = summary.measure.with_other_bot(summary.other_bot.as_deref());
    measure[..1].make_ascii_uppercase();
    let judgement = match summary.cutoff {
        None => judgement(summary),
        Some(cutoff) => partial_judgement(summary, cutoff),
    };
    format!("{measure}: {}. Verdict: {judgement}", percent_with_interval(summary.measured()))
}

/// The two halves of the score.
pub fn halves(summary: &Summary) -> Vec<String> {
    let ScoreParts { games, moves } = summary.score;
    let accuracy = summary.accuracy().map(percent_with_interval);
    let accuracy = accuracy.map(|accuracy| format!(" Its accuracy is {accuracy}."));
    let moves = format!(
        "Moves: {} of the way from random play to perfect play.{}",
        percent_with_interval(moves),
        accuracy.unwrap_or_default()
    );
    let Some(games) = games else {
        return vec!["A spot check has no games, so its score is that of its moves.".into(), moves];
    };
    let start = if summary.has_openings { "the event's openings" } else { "the start" };
    let games = format!(
        "Games: {} won against `perfect`, from {start} and in the winning seat.",
        percent_with_interval(games)
    );
    vec![games, moves]
}

/// What to say of a bot that loses its games however well it does at most positions.
pub fn warnings(summary: &Summary) -> Vec<String> {
    let mut warnings = Vec::new();
    if summary.forfeits_at_start && summary.fault_count < summary.positions {
        let start = with_game!(&summary.rules, |game| PositionData::of(&game.start()));
        warnings.push(format!("It has a fault at the start, {}.", start.in_words()));
    }
    if summary.is_always_beaten() && summary.agreement.is_none() {
        let is_sampled = summary.worst_case.iter().flatten().any(|rate| rate.interval.is_some());
        let doubt = if is_sampled { ", or very nearly" } else { "" };
        warnings.push(format!("An opponent who knows this bot wins every game{doubt}."));
    }
    warnings
}

fn judgement_of_agreement(agreement: &Agreement, summary: &Summary) -> String {
    let all = plural(agreement.positions, "position");
    let moves = match agreement.difference_count {
        0 if summary.fault_count == 0 => return format!("it agrees at all {all}."),
        0 => "its legal moves agree.".into(),
        some => format!("it makes another move at {} of {all}.", count(some)),
    };
    match summary.fault_count {
        0 => moves,
        faults => format!("{moves} It forfeits at {}.", plural(faults, "position")),
    }
}

fn judgement(summary: &Summary) -> String {
    if let Some(agreement) = &summary.agreement {
        return judgement_of_agreement(agreement, summary);
    }
    let won = plural(summary.winnable, "won position");
    let faults = plural(summary.fault_count, "position");
    match (summary.mistake_count, summary.fault_count, summary.method) {
        (0, 0, Method::Exact) => format!("perfect. It keeps the win at all {won}."),
        (0, 0, Method::Spot) => {
            format!("no mistake found at {won}. Other positions may still show one.")
        }
        (0, 0, _) if summary.measured().interval.is_none() => format!("no mistake found at {won}."),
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
            "It was asked about only {} of the {all}, and the others count as wrong moves and \
             lost games.",
            count(asked)
        ),
        _ => format!("It answered at all {all}, but not as often as planned."),
    };
    format!("PARTIAL: {cause}. {effect} Where it was asked: {}", judgement(summary))
}

/// Why even a perfect bot cannot win from both seats.
pub fn losing_seat(rules: &Rules) -> String {
    let seat = match with_game!(rules, |game| game.value(&game.start())) {
        Value::Win => "second",
        Value::Loss => "first",
    };
    format!(
        "From this start the {seat} player always loses to best play, so even a perfect bot has 0% \
         against `perfect` when it moves {seat}."
    )
}

fn moves_at(position: &PositionData, moves: &[PlayedRange]) -> String {
    let heap = |heap| position.names_heaps().then_some(heap);
    list(moves.iter().map(|run| takes(heap(run.heap), run.min_take, run.max_take)), "or")
}

/// Describes one differing move. The hint level may have hidden the other bot's moves.
pub fn difference(
    Difference { position, played, expected }: &Difference,
    summary: &Summary,
) -> String {
    let other = quoted(summary.other_bot.as_deref().unwrap_or_default());
    let instead = match expected[..] {
        [] => "plays otherwise".into(),
        _ => format!("takes {}", moves_at(position, expected)),
    };
    format!(
        "At {}, it takes {}, but {other} {instead}.",
        position.in_words(),
        moves_at(position, played)
    )
}

/// The start of a sentence: the position, and what the bot plays there.
fn losing_play(at: &Mistake) -> String {
    let heap = |heap| at.position.names_heaps().then_some(heap);
    let mut sentence = format!("At {}", at.position.in_words());
    if let Some(last) = at.last_move {
        sentence += &format!(" after a take of {}", takes(heap(last.heap), last.take, last.take));
    }
    sentence += &format!(", it takes {}", moves_at(&at.position, &at.played));
    if at.rate < 1.0 {
        let interval = at.estimated_rate().interval.map(|it| format!("; {}", range(it)));
        sentence += &format!(" ({} of the time{})", percent(at.rate), interval.unwrap_or_default());
    }
    sentence
}

pub fn mistake(at: &Mistake) -> String {
    format!("{}; what wins is {}.", losing_play(at), list(&at.winning, "or"))
}

/// Describes a mistake without revealing the winning moves or the reason.
pub fn mistake_without_answer(at: &Mistake) -> String {
    format!("{}, and so throws the win away.", losing_play(at))
}

pub fn fault(at: &FaultAt) -> String {
    let detail = at.detail.clone().unwrap_or_else(|| format!("it forfeits ({})", at.kind));
    format!("At {}, {}.", at.position.in_words(), detail.trim_end_matches('.'))
}

/// Describes the shortest line that beats the bot. If `is_sampled`, the probability that the bot
/// follows the line is not known exactly, and is left out.
pub fn shortest_line(line: &Refutation, is_sampled: bool) -> String {
    let mut ending = match line.end {
        LineEnd::Blunder => "Its last move throws the win away.".into(),
        LineEnd::Forfeit(kind) => format!("There it forfeits ({kind})."),
    };
    if line.chance < 1.0 && is_sampled {
        ending += " The line needs it to pick these of its moves, which it does only sometimes.";
    } else if line.chance < 1.0 {
        ending += &format!(
            " The line needs it to pick these of its moves, which has a probability of {}.",
            probability(line.chance)
        );
    }
    ending += &finish(line);
    let seat = line.seat.name();
    let positions = chain_of(&line.positions, 0, line.seat);
    format!("The shortest line that beats it, when it moves {seat}: {positions}. {ending}")
}

/// How a line goes on to the win after the blunder, if it does, with a space before it.
fn finish(line: &Refutation) -> String {
    let Some(finish) = line.finish.as_ref().filter(|finish| !finish.positions.is_empty()) else {
        return String::new();
    };
    let forfeit = finish.forfeit.as_ref().map(|at| format!(", where it forfeits ({})", at.kind));
    let positions = chain_of(&finish.positions, line.positions.len(), line.seat);
    format!(" Its opponent then wins: {positions}{}.", forfeit.unwrap_or_default())
}

/// Positions one after the other, without the middle of a long line. The first comes after
/// `first_ply` moves of a game in which the bot has the `seat`.
fn chain_of(positions: &[PositionData], first_ply: usize, seat: Seat) -> String {
    let in_words = |index: usize| match positions[index] {
        PositionData::Parity { stones, mine, theirs } => {
            let is_to_move = Seat::to_move((first_ply + index) as u64) == seat;
            format!("{stones} left (it holds {})", if is_to_move { mine } else { theirs })
        }
        ref heaps => heaps.to_string(),
    };
    let join = |part: Range<usize>| part.map(in_words).collect::<Vec<_>>().join(", ");
    match positions.len() {
        all @ ..=LONGEST_LINE => join(0..all),
        all => format!("{}, …, {}", join(0..LONGEST_LINE / 2), join(all - LONGEST_LINE / 2..all)),
    }
}
