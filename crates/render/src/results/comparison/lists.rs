//! A comparison's lists of positions, which may have millions of entries.

use std::iter::Take;

use ishitori_analysis::compare::{Comparison, Summary};
use ishitori_analysis::plan::Bot;
use ishitori_analysis::policy::{FaultAt, Method};
use ishitori_analysis::text::count;
use ishitori_analysis::variants::{PositionData, Variant, with_game};

use super::sentences;
use crate::document::{Body, Entry, Evidence};

/// How many entries each list has in a web page, whose map has the others.
pub const MOST_LISTED_IN_A_PAGE: usize = 10;

pub fn mistakes(body: &mut Body, comparison: &Comparison, bot: Option<&Bot>) {
    let summary = &comparison.summary;
    if summary.mistake_count == 0 {
        return;
    }
    let mistakes = shown(body, comparison.mistakes.iter());
    heading(body, "Mistakes", mistakes.len(), summary.mistake_count, mistake_order(summary), bot);
    body.each(mistakes, |body, mistake| {
        let text = sentences::mistake(&mistake);
        body.entry(Entry { explanation: Some(mistake.why), ..Entry::new(text) });
    });
    body.paragraph(with_game!(&summary.rules, |game| game.theory()));
}

fn mistake_order(summary: &Summary) -> &'static str {
    match summary.method {
        Method::Spot => "smallest",
        _ if summary.complete => "that matter most in play",
        _ => "nearest the end",
    }
}

/// Where the bot errs and what it plays there, with nothing of what wins or why.
pub fn mistakes_without_answers(body: &mut Body, comparison: &Comparison, bot: Option<&Bot>) {
    let all = comparison.summary.mistake_count;
    if all == 0 {
        return;
    }
    let mistakes = shown(body, comparison.mistakes.iter());
    heading(body, "Mistakes", mistakes.len(), all, mistake_order(&comparison.summary), bot);
    body.each(mistakes, |body, mistake| {
        let play = sentences::losing_play(&mistake);
        body.entry(Entry::new(format!("{play}, and so throws the win away.")));
    });
}

/// Only the first fault comes with its evidence.
pub fn faults(body: &mut Body, comparison: &Comparison, bot: Option<&Bot>) {
    let all = comparison.summary.fault_count;
    if all == 0 {
        return;
    }
    let mut faults = shown(body, comparison.faults.iter());
    heading(body, "Faults", faults.len(), all, "nearest the end", bot);
    if let Some(first) = faults.next() {
        let evidence = evidence(comparison, &first, bot);
        body.entry(Entry { evidence, ..Entry::new(sentences::fault(&first)) });
    }
    body.each(faults, |body, fault| body.entry(Entry::new(sentences::fault(&fault))));
}

fn evidence(comparison: &Comparison, at: &FaultAt, bot: Option<&Bot>) -> Evidence {
    let reproduce = bot
        .zip(at.seed)
        .map(|(bot, seed)| comparison.settings.reproduce(bot, &at.position, seed, at.last_move));
    Evidence { fault: Some(at.fault()), reproduce }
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

/// The heading of a list that has the first `shown` of `all` entries in some `order`. With the
/// `bot`, the reader has run `compare` in a terminal, and can ask it for more.
fn heading(body: &mut Body, name: &str, shown: usize, all: u64, order: &str, bot: Option<&Bot>) {
    if shown as u64 >= all {
        return body.heading(name);
    }
    let advice = if bot.is_some() { " (--all lists more)" } else { "" };
    body.heading(format!("{name}: the {shown} {order} of {}{advice}", count(all)));
}
