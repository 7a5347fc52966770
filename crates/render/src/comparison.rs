//! One bot's comparison, for a person to read.

use std::iter::once;

use ishitori_analysis::compare::{Baseline, Comparison, LineEnd, Refutation, Summary};
use ishitori_analysis::findings::Finding;
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::policy::{FaultAt, Method, Mistake};
use ishitori_analysis::rates::BySeat;
use ishitori_analysis::text::moves::{Named, takes};
use ishitori_analysis::text::{chance, count, list, percent, plural, printable, wrap};
use ishitori_analysis::variants::{PositionData, Variant, with_game};

use crate::grid::Grid;
use crate::heading;
use crate::page::Page;

/// A longer refutation shows only its two ends.
const LONGEST_LINE: usize = 30;

/// The page in pieces, since its lists may have millions of entries.
pub fn pieces<'a>(comparison: &'a Comparison, bot: &'a Bot) -> impl Iterator<Item = String> + 'a {
    let Comparison { summary, mistakes, faults, settings, .. } = comparison;
    let order = match summary.method {
        Method::Spot => "smallest",
        _ if summary.complete => "that matter most in play",
        _ => "nearest the end",
    };
    let mistakes_title = title("Mistakes", mistakes.iter().len(), summary.mistake_count, order);
    let theory = mistakes_title
        .as_ref()
        .map(|_| format!("\n{}", wrap("", &with_game!(&summary.rules, |game| game.theory()))));
    let faults_title = title("Faults", faults.iter().len(), summary.fault_count, "nearest the end");
    let fault = |(index, at): (usize, FaultAt)| {
        wrap("  ", &fault_sentence(&at))
            + &if index == 0 { evidence(at, bot, settings) } else { String::new() }
    };
    once(opening(comparison).terminal())
        .chain(mistakes_title)
        .chain(mistakes.iter().map(|at| mistake(&at)))
        .chain(theory)
        .chain(faults_title)
        .chain(faults.iter().enumerate().map(fault))
        .chain(
            summary.worst_case.map(|worst| format!("\n{}", chances(comparison, worst).terminal())),
        )
        .chain(comparison.baseline.iter().flat_map(baseline))
}

fn opening(comparison: &Comparison) -> Page {
    let mut page = Page::default();
    page.heading(format!("{} against best play", comparison.bot));
    page.paragraph(setting(comparison)).paragraph(verdict(&comparison.summary));
    for finding in findings(&comparison.summary) {
        page.paragraph(finding);
    }
    page
}

/// The rules, and how the bot was asked.
pub fn setting(Comparison { summary, samples, wants_last_move, .. }: &Comparison) -> String {
    let positions = plural(summary.positions, "position");
    let seeds = samples.map(|samples| plural(samples.into(), "seed"));
    let method = match (summary.method, seeds) {
        (Method::Spot, seeds) => {
            let seeds = seeds.map(|seeds| format!(", with {seeds} at each")).unwrap_or_default();
            let repeats = match wants_last_move {
                true => {
                    ", each with a last move that leads to it, so that one may count several times"
                }
                false => "",
            };
            format!(
                "a spot check of {positions}{repeats}{seeds}. A spot check is no proof, and its counts are \
                 of those positions alone"
            )
        }
        (_, None) => format!("exact, over all {positions}"),
        (_, Some(seeds)) => format!("sampled, with {seeds} at each of {positions}"),
    };
    format!("{}; {method}.", summary.rules)
}

pub fn verdict(summary: &Summary) -> String {
    let accuracy = summary.accuracy.map(|accuracy| format!("Accuracy: {}. ", percent(accuracy)));
    format!("{}Verdict: {}", accuracy.unwrap_or_default(), judgement(summary))
}

pub fn judgement(summary: &Summary) -> String {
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
    if !summary.complete {
        verdict += " PARTIAL: asking stopped when it had needed too many restarts (--max-faults).";
    }
    verdict
}

/// Why it errs, in a sentence for each finding.
pub fn findings(summary: &Summary) -> Vec<String> {
    let is_only = summary.findings.len() == 1 && summary.unexplained == 0;
    let sentence = |(index, finding): (usize, &Finding)| {
        let verb = if is_only {
            "errs only"
        } else if index == 0 {
            "errs"
        } else {
            "also errs"
        };
        let share = match (finding.mistakes, finding.positions) {
            (2, 2) => "both won positions".into(),
            (wrong, all) if wrong == all => format!("all {}", plural(all, "won position")),
            (wrong, all) => format!("{} of the {}", count(wrong), plural(all, "won position")),
        };
        let example = finding.example.in_words();
        format!("It {verb} {}: at {share} of that kind, such as {example}.", finding.text)
    };
    let mut sentences: Vec<String> = summary.findings.iter().enumerate().map(sentence).collect();
    sentences
        .extend(summary.plays_as.iter().map(|other| format!("It plays as if {}.", other.clause)));
    sentences.extend(match (summary.unexplained, sentences.is_empty()) {
        (0, _) | (1, true) => None,
        (_, true) => Some("Its mistakes follow no simple rule.".into()),
        (rest, false) if summary.plays_as.is_none() => {
            Some(format!("No simple rule fits its other {}.", plural(rest, "mistake")))
        }
        _ => None,
    });
    sentences
}

pub fn first_finding(summary: &Summary) -> Option<String> {
    let plays_as =
        summary.plays_as.as_ref().map(|other| format!("It plays as if {}.", other.clause));
    let both: Vec<String> = summary
        .findings
        .first()
        .map(|finding| format!("It errs {}.", finding.text))
        .into_iter()
        .chain(plays_as)
        .collect();
    Some(both.join(" ")).filter(|text| !text.is_empty()).or_else(|| findings(summary).pop())
}

/// The heading of a list that shows `shown` of `all`, if there are any.
fn title(name: &str, shown: usize, all: u64, order: &str) -> Option<String> {
    let title = match shown as u64 {
        shown if shown < all => {
            format!("{name}: the {shown} {order} of {} (--all lists more)", count(all))
        }
        _ => name.into(),
    };
    (all > 0).then(|| format!("\n{}", heading(&title)))
}

fn mistake(at: &Mistake) -> String {
    wrap("  ", &mistake_sentence(at)) + &wrap("    ", &at.why)
}

pub fn mistake_sentence(at: &Mistake) -> String {
    let heap = |heap| at.position.names_heaps().then_some(heap);
    let played = at.played.iter().map(|run| takes(heap(run.heap), run.min_take, run.max_take));
    let after = at
        .last_move
        .map(|last| format!(" after a take of {}", takes(heap(last.heap), last.take, last.take)));
    let rate = (at.rate < 1.0).then(|| format!(" ({} of the time)", percent(at.rate)));
    let remark = if at.reachable == Some(false) {
        " No opponent can lead it there from the start."
    } else {
        ""
    };
    let (place, after, rate) =
        (at.position.in_words(), after.unwrap_or_default(), rate.unwrap_or_default());
    format!(
        "At {place}{after}, it takes {}{rate}; what wins is {}.{remark}",
        list(played, "or"),
        list(&at.winning, "or")
    )
}

pub fn fault_sentence(at: &FaultAt) -> String {
    let detail = at.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    format!("At {}, {}{detail}.", at.position.in_words(), at.kind)
}

fn evidence(at: FaultAt, bot: &Bot, settings: &GameSettings) -> String {
    let fault = at.fault();
    let command = at.seed.map(|seed| {
        format!(
            "    reproduce: {}\n",
            printable(&settings.reproduce(bot, &at.position, seed, at.last_move))
        )
    });
    fault.evidence("    ") + &command.unwrap_or_default()
}

pub fn chances(comparison: &Comparison, worst: BySeat) -> Page {
    let summary = &comparison.summary;
    let row = |name: &str, method: Method, by_seat: BySeat| {
        let name =
            if method == Method::Sampled { format!("{name} (sampled)") } else { name.into() };
        vec![name, chance(by_seat.first), chance(by_seat.second)]
    };
    let known =
        summary.against.iter().map(|against| row(&against.bot, against.method, against.chance));
    let rows = known.chain([row("an opponent who knows its mistakes", summary.method, worst)]);
    let mut page = Page::default();
    page.heading("Its chance to win");
    page.table(
        Grid::default().text(["against"]).figures(["moving first", "moving second"]).rows(rows),
    );
    match &comparison.refutation {
        Some(refutation) => page.paragraph(line(refutation)),
        None if summary.is_flawless() => &mut page,
        None => {
            page.paragraph("No opponent can lead it from the start to any position listed above.")
        }
    };
    page
}

fn line(Refutation { seat, positions, end, chance: likely, .. }: &Refutation) -> String {
    let joint = positions[0].separator();
    let join = |part: &[PositionData]| {
        part.iter().map(ToString::to_string).collect::<Vec<_>>().join(joint)
    };
    let line = match positions.len() {
        ..=LONGEST_LINE => join(positions),
        length => [
            join(&positions[..LONGEST_LINE / 2]),
            "…".into(),
            join(&positions[length - LONGEST_LINE / 2..]),
        ]
        .join(joint),
    };
    let mut ending = match *end {
        LineEnd::Blunder => "Its last move throws the win away.".into(),
        LineEnd::Forfeit(kind) => format!("There it forfeits ({kind})."),
    };
    if *likely < 1.0 {
        ending += &format!(
            " The line needs it to pick these of its moves, which has a chance of {}.",
            chance(*likely)
        );
    }
    format!("The shortest line that beats it, when it moves {}: {line}. {ending}", seat.name())
}

pub fn baseline<'a>(baseline: &'a Baseline) -> impl Iterator<Item = String> + 'a {
    let partial =
        if baseline.complete { "" } else { ", among the positions that both were asked about" };
    let (mended, broken) = (count(baseline.mended_count), count(baseline.broken_count));
    let title = format!("Since {}: {mended} mended, {broken} broken{partial}", baseline.bot);
    let lists = [
        ("mended", &baseline.mended, baseline.mended_count),
        ("broken", &baseline.broken, baseline.broken_count),
    ];
    let lines = lists.into_iter().flat_map(|(what, listing, all)| {
        let rest = all - listing.iter().len() as u64;
        let more =
            (rest > 0).then(|| format!("  {what}  {} more (--all lists them)\n", count(rest)));
        listing
            .iter()
            .map(move |position| wrap(&format!("  {what}  "), &position.in_words()))
            .chain(more)
    });
    once(format!("\n{}", heading(&title))).chain(lines)
}
