//! One bot's comparison, for a person to read.

use std::iter::once;

use ishitori_engine::analysis::{
    Baseline, BySeat, Comparison, FaultAt, LineEnd, Method, Mistake, Refutation, Summary,
};
use ishitori_engine::plan::{Bot, GameSettings};
use ishitori_engine::text::moves::{Named, takes};
use ishitori_engine::text::{chance, count, list, plural, printable, wrap};
use ishitori_engine::variants::{PositionData, Variant, with_game};

use crate::render::grid::Grid;
use crate::render::heading;
use crate::render::page::Page;

/// A longer refutation shows only its two ends.
const LONGEST_LINE: usize = 30;

/// The page in pieces, since its lists may have millions of entries.
pub fn pieces<'a>(comparison: &'a Comparison, bot: &'a Bot) -> impl Iterator<Item = String> + 'a {
    let Comparison { summary, mistakes, faults, settings, .. } = comparison;
    let order = if summary.complete { "met most often in play" } else { "nearest the end" };
    let mistakes_title = title("Mistakes", mistakes.iter().len(), summary.mistake_count, order);
    let theory = mistakes_title
        .as_ref()
        .map(|_| format!("\n{}", wrap("", &with_game!(&summary.rules, |game| game.theory()))));
    let faults_title = title("Faults", faults.iter().len(), summary.fault_count, "nearest the end");
    let fault = |(index, at): (usize, FaultAt)| {
        fault(&at) + &if index == 0 { evidence(at, bot, settings) } else { String::new() }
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
    let summary = &comparison.summary;
    let positions = plural(summary.positions, "position");
    let method = match comparison.samples {
        None => format!("exact, over all {positions}"),
        Some(samples) => {
            format!("sampled, with {} at each of {positions}", plural(samples.into(), "seed"))
        }
    };
    let mut page = Page::default();
    page.heading(format!("{} against best play", comparison.bot));
    page.paragraph(format!("{}; {method}.", summary.rules)).paragraph(verdict(summary));
    page
}

fn verdict(summary: &Summary) -> String {
    let won = plural(summary.winnable, "won position");
    let mut verdict = match (summary.mistake_count, summary.method) {
        (0, Method::Exact) if summary.is_flawless() => {
            format!("Verdict: perfect. It keeps the win at all {won}.")
        }
        (0, _) if summary.is_flawless() => {
            format!("Verdict: no mistake found at {won}. Other seeds may still find one.")
        }
        (0, _) => "Verdict: faulty, though no legal move was found wrong.".into(),
        (wrong, _) => format!("Verdict: wrong at {} of {won}.", count(wrong)),
    };
    if summary.fault_count > 0 {
        verdict += &format!(" It forfeits at {}.", plural(summary.fault_count, "position"));
    }
    if !summary.complete {
        verdict +=
            " PARTIAL: asking stopped when it needed more restarts than --max-faults allows.";
    }
    verdict
}

/// The heading of a list that shows `shown` of `all`, if there are any.
fn title(name: &str, shown: usize, all: u64, order: &str) -> Option<String> {
    let title = match shown as u64 {
        shown if shown < all => {
            format!("{name}: the {shown} {order} (--all lists all {})", count(all))
        }
        _ => name.into(),
    };
    (all > 0).then(|| format!("\n{}", heading(&title)))
}

fn mistake(at: &Mistake) -> String {
    let named = at.position.names_heaps();
    let played =
        at.played.iter().map(|run| takes(named.then_some(run.heap), run.min_take, run.max_take));
    let what = format!(
        "At {}, it takes {}; what wins is {}.",
        at.position.in_words(),
        list(played, "or"),
        list(&at.winning, "or")
    );
    wrap("  ", &what) + &wrap("    ", &at.why)
}

fn fault(at: &FaultAt) -> String {
    let detail = at.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    wrap("  ", &format!("At {}, {}{detail}.", at.position.in_words(), at.kind))
}

fn evidence(at: FaultAt, bot: &Bot, settings: &GameSettings) -> String {
    let fault = at.fault();
    let command = at.seed.map(|seed| {
        format!(
            "    reproduce: {}\n",
            printable(&settings.reproduce(bot, &at.position, seed, None))
        )
    });
    fault.evidence("    ") + &command.unwrap_or_default()
}

fn chances(comparison: &Comparison, worst: BySeat) -> Page {
    let summary = &comparison.summary;
    let row = |name: &str, method: Method, by_seat: BySeat| {
        let name =
            if method == Method::Sampled { format!("{name} (sampled)") } else { name.into() };
        vec![name, chance(by_seat.first), chance(by_seat.second)]
    };
    let known =
        summary.against.iter().map(|against| row(&against.bot, against.method, against.chance));
    let rows = known.chain([row("worst case: one who knows it", summary.method, worst)]);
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

fn line(Refutation { seat, positions, end }: &Refutation) -> String {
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
    let ending = match *end {
        LineEnd::Blunder => "Its last move throws the win away.".into(),
        LineEnd::Forfeit(kind) => format!("There it forfeits ({kind})."),
    };
    format!("The shortest line that beats it, when it moves {}: {line}. {ending}", seat.name())
}

fn baseline<'a>(baseline: &'a Baseline) -> impl Iterator<Item = String> + 'a {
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
