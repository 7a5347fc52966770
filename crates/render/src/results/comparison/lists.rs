//! A comparison's lists of positions, which may have millions of entries.

use std::iter::Take;

use ishitori_analysis::compare::{Comparison, ListedFaultGroup, Summary};
use ishitori_analysis::policy::{FaultAt, Method};
use ishitori_analysis::text::{count, list, plural};
use ishitori_analysis::variants::PositionData;

use super::advice::Advice;
use super::sentences;
use super::view::View;
use crate::document::{Body, Entry, Evidence};

/// How many entries each list has, unless all are asked for.
pub const MOST_LISTED_IN_TEXT: usize = 5;
pub const MOST_LISTED_IN_JSON: usize = 100;
/// How many entries each list has in a web page, whose map has the others.
pub const MOST_LISTED_IN_A_PAGE: usize = 10;

pub fn mistakes(body: &mut Body, comparison: &Comparison, view: View) {
    let summary = &comparison.summary;
    if summary.mistake_count == 0 {
        return;
    }
    let mistakes = shown(body, comparison.mistakes.iter());
    mistakes_heading(body, summary, mistakes.len(), view);
    body.each(mistakes, |body, mistake| {
        let text = sentences::mistake(&mistake);
        body.entry(Entry { explanation: Some(mistake.why), ..Entry::new(text) });
    });
}

fn mistake_order(summary: &Summary) -> &'static str {
    match summary.method {
        Method::Spot => "smallest",
        _ if summary.complete => "that matter most in play",
        _ => "nearest the end",
    }
}

/// Where the bot errs and what it plays there, with nothing of what wins or why.
pub fn mistakes_without_answers(body: &mut Body, comparison: &Comparison, view: View) {
    if comparison.summary.mistake_count == 0 {
        return;
    }
    let mistakes = shown(body, comparison.mistakes.iter());
    mistakes_heading(body, &comparison.summary, mistakes.len(), view);
    body.each(mistakes, |body, mistake| {
        body.entry(Entry::new(sentences::mistake_without_answer(&mistake)));
    });
}

/// One fault for each cause, but for the one that the comparison opens with.
pub fn faults(body: &mut Body, comparison: &Comparison, view: View) {
    let advice = Advice::new(comparison, view.hints);
    let told = usize::from(advice.is_some_and(|advice| advice.fault(comparison).is_some()));
    let groups = Vec::from_iter(shown(body, comparison.fault_groups.iter()));
    if groups.len() <= told {
        return;
    }
    body.heading(if told == 0 { "Faults" } else { "Other faults" });
    for listed in &groups[told..] {
        let first = &listed.group.first;
        let mut text = sentences::fault(first);
        if let Some(line) = &first.line {
            text += &format!(" That is in line {} of {}.", line.number, line.file);
        }
        let places = where_it_forfeits(comparison, listed, view);
        body.entry(Entry { text, explanation: Some(places.text), ..places });
    }
    let listed: u64 = groups.iter().map(|listed| listed.group.count).sum();
    if let rest @ 1.. = comparison.summary.fault_count - listed {
        let positions = plural(rest, "more position");
        body.paragraph(format!("It forfeits in other ways at {positions}{}.", more_with_all(view)));
    }
}

/// The positions of the faults that have one cause, with the evidence on the first.
pub fn where_it_forfeits(comparison: &Comparison, listed: &ListedFaultGroup, view: View) -> Entry {
    let group = &listed.group;
    let rest = group.count - listed.positions.iter().len() as u64;
    let others = (rest > 0).then(|| plural(rest, "other") + more_with_all(view));
    // A position of the parity game has commas of its own.
    let in_list =
        |at: PositionData| if at.names_heaps() { at.to_string() } else { format!("({at})") };
    let positions = listed.positions.iter().map(in_list);
    let text = format!(
        "This fault ({}) comes at {}: {}.",
        group.first.kind,
        plural(group.count, "position"),
        list(positions.chain(others), "and")
    );
    Entry { evidence: evidence(comparison, &group.first, view), ..Entry::new(text) }
}

fn evidence(comparison: &Comparison, at: &FaultAt, view: View) -> Evidence {
    let reproduce = view
        .bot
        .zip(at.seed)
        .map(|(bot, seed)| comparison.settings.reproduce(bot, &at.position, seed, at.last_move));
    Evidence { fault: Some(view.fault(at.fault())), reproduce }
}

/// The positions that were mended or broken since an older version.
pub fn changes(body: &mut Body, comparison: &Comparison) {
    let Some(old) = &comparison.baseline else { return };
    let partial =
        if old.complete { "" } else { ", among the positions that both were asked about" };
    body.heading(format!(
        "Since {}: {} mended, {} broken{partial}",
        old.bot,
        count(old.mended_count),
        count(old.broken_count)
    ));
    changed_positions(body, "mended", old.mended.iter(), old.mended_count);
    changed_positions(body, "broken", old.broken.iter(), old.broken_count);
}

fn changed_positions(
    body: &mut Body,
    change: &str,
    listing: impl ExactSizeIterator<Item = PositionData>,
    all: u64,
) {
    let entry = |text| Entry { label: Some(format!("{change}  ")), ..Entry::new(text) };
    let positions = shown(body, listing);
    let rest = all - positions.len() as u64;
    body.each(positions, |body, position| body.entry(entry(position.in_words())));
    if rest > 0 {
        let advice = if body.is_web_page() { "" } else { " (--all lists them)" };
        body.entry(entry(format!("{} more{advice}", count(rest))));
    }
}

/// As much of a listing as the format shows.
fn shown<I: Iterator>(body: &Body, listing: I) -> Take<I> {
    listing.take(if body.is_web_page() { MOST_LISTED_IN_A_PAGE } else { usize::MAX })
}

/// The heading of a list that has so many of the mistakes.
fn mistakes_heading(body: &mut Body, summary: &Summary, shown: usize, view: View) {
    if shown as u64 >= summary.mistake_count {
        return body.heading("Mistakes");
    }
    let order = mistake_order(summary);
    let all = count(summary.mistake_count);
    body.heading(format!("Mistakes: of {all}, the {shown} {order}{}", more_with_all(view)));
}

fn more_with_all(view: View) -> &'static str {
    if view.bot.is_some() { " (--all lists more)" } else { "" }
}
