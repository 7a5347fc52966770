//! A comparison's lists of positions, which may have millions of entries.

use ishitori_analysis::compare::{Comparison, ListedFaultGroup, Summary};
use ishitori_analysis::course::Hints;
use ishitori_analysis::policy::{FaultAt, Method};
use ishitori_analysis::text::{count, list, plural, wrap};
use ishitori_analysis::variants::PositionData;

use super::advice::Advice;
use super::sentences;
use super::view::View;
use crate::document::{Body, Evidence, ListItem};

/// How many entries each list has, unless all are asked for.
pub const MOST_LISTED_IN_BRIEF: usize = 3;
pub const MOST_LISTED_IN_TEXT: usize = 5;
pub const MOST_LISTED_IN_JSON: usize = 100;
pub const MOST_LISTED_IN_A_PAGE: usize = 10;

pub fn mistakes(body: &mut Body, comparison: &Comparison, view: View) {
    let summary = &comparison.summary;
    // With a baseline, the changes take the room of the mistakes, unless all were asked for.
    let has_no_room = body.is_brief() && comparison.baseline.is_some() && !comparison.lists_all;
    if summary.mistake_count == 0 || has_no_room {
        return;
    }
    let mut shown = comparison.mistakes.iter().len();
    if body.is_brief() && (shown as u64) < summary.mistake_count {
        // A random bot's mistakes take two lines each, so fewer of them fit.
        let lines = |mistake| wrap("  ", &sentences::mistake(&mistake)).lines().count();
        let all_lines: usize = comparison.mistakes.iter().map(lines).sum();
        shown = (shown * shown / all_lines.max(1)).max(1);
    }
    let mistakes = comparison.mistakes.iter().take(shown);
    mistakes_heading(body, summary, mistakes.len(), view);
    body.each(mistakes, |body, mistake| {
        let mut item = ListItem::new(sentences::mistake(&mistake));
        if !body.is_brief() {
            if mistake.reachable == Some(false) {
                item.text += " No opponent can lead it there from the start.";
            }
            item.explanation = Some(mistake.why);
        }
        body.entry(item);
    });
}

fn mistake_order(summary: &Summary, shown: usize) -> &'static str {
    match summary.method {
        Method::Spot => "smallest",
        _ if summary.complete && shown == 1 => "that matters most in play",
        _ if summary.complete => "that matter most in play",
        _ => "nearest the end",
    }
}

/// Where the bot makes mistakes and what it plays there, without the winning moves or the reasons.
pub fn mistakes_without_answers(body: &mut Body, comparison: &Comparison, view: View) {
    if comparison.summary.mistake_count == 0 {
        return;
    }
    let mistakes = comparison.mistakes.iter();
    mistakes_heading(body, &comparison.summary, mistakes.len(), view);
    body.each(mistakes, |body, mistake| {
        body.entry(ListItem::new(sentences::mistake_without_answer(&mistake)));
    });
}

/// Where the bot differs from the reference bot, when the measure is agreement.
pub fn differences(body: &mut Body, comparison: &Comparison) {
    let summary = &comparison.summary;
    let Some(agreement) = summary.agreement.as_ref().filter(|it| !it.differences.is_empty()) else {
        return;
    };
    let differences = agreement.differences.iter();
    body.heading(match differences.len() as u64 {
        all if all == agreement.difference_count => "Differences".into(),
        some => format!(
            "Differences: of {}, the {some} nearest the end",
            count(agreement.difference_count)
        ),
    });
    body.each(differences, |body, it| {
        body.entry(ListItem::new(sentences::difference(it, summary)))
    });
}

/// One fault for each cause, except the cause that the opening advice has already shown.
pub fn faults(body: &mut Body, comparison: &Comparison, view: View) {
    let advice = Advice::new(comparison, view.hints);
    let told = usize::from(advice.is_some_and(|advice| advice.fault(comparison).is_some()));
    let groups = &comparison.fault_groups;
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
        let places = where_it_forfeits(body, comparison, listed, view);
        body.entry(ListItem { text, explanation: Some(places.text), ..places });
    }
    let listed: u64 = groups.iter().map(|listed| listed.group.count).sum();
    if let rest @ 1.. = comparison.summary.fault_count - listed {
        let positions = plural(rest, "more position");
        body.paragraph(format!("It forfeits in other ways at {positions}{}.", more_with_all(view)));
    }
}

/// The positions of the faults that have one cause, with the evidence on the first.
pub fn where_it_forfeits(
    body: &mut Body,
    comparison: &Comparison,
    listed: &ListedFaultGroup,
    view: View,
) -> ListItem {
    let group = &listed.group;
    let rest = group.count - listed.positions.iter().len() as u64;
    let others = (rest > 0).then(|| plural(rest, "other") + more_with_all(view));
    // A position of the parity game has commas of its own.
    let in_list =
        |at: PositionData| if at.names_heaps() { at.to_string() } else { format!("({at})") };
    let positions = listed.positions.iter().map(in_list);
    let mut text =
        format!("This fault ({}) comes at {}", group.first.kind, plural(group.count, "position"));
    // A bot often forfeits where no move wins, so the list would give the lost positions away.
    if view.hints != Hints::None {
        text += &format!(": {}", list(positions.chain(others), "and"));
    }
    let mut evidence = evidence(comparison, &group.first, view);
    if !body.is_new(&evidence.verbatim()) {
        evidence = Evidence::default();
    }
    ListItem { evidence, ..ListItem::new(text + ".") }
}

fn evidence(comparison: &Comparison, at: &FaultAt, view: View) -> Evidence {
    let reproduce = view
        .bot
        .zip(at.seed)
        .map(|(bot, seed)| comparison.settings.reproduce(bot, &at.position, seed, at.last_move));
    Evidence { fault: Some(view.fault(at.fault())), reproduce }
}

/// The positions that were fixed or broken since an older version.
pub fn changes(body: &mut Body, comparison: &Comparison) {
    let Some(old) = &comparison.baseline else { return };
    let partial =
        if old.complete { "" } else { ", among the positions that both were asked about" };
    body.heading(format!(
        "Since {}: {} fixed, {} broken{partial}",
        old.bot,
        count(old.mended_count),
        count(old.broken_count)
    ));
    changed_positions(body, "fixed", old.mended.iter(), old.mended_count);
    changed_positions(body, "broken", old.broken.iter(), old.broken_count);
}

fn changed_positions(
    body: &mut Body,
    change: &str,
    positions: impl ExactSizeIterator<Item = PositionData>,
    all: u64,
) {
    let entry = |text| ListItem { label: Some(format!("{change:8}")), ..ListItem::new(text) };
    let rest = all - positions.len() as u64;
    if body.is_brief() && (1..=MOST_LISTED_IN_BRIEF).contains(&positions.len()) {
        let more = (rest > 0).then(|| format!("{} more (--all lists them)", count(rest)));
        let items = Vec::from_iter(positions.map(|position| position.in_words()).chain(more));
        return body.entry(entry(items.join("; ")));
    }
    body.each(positions, |body, position| body.entry(entry(position.in_words())));
    if rest > 0 {
        let advice = if body.is_web_page() { "" } else { " (--all lists them)" };
        body.entry(entry(format!("{} more{advice}", count(rest))));
    }
}

/// The heading of a list that has `shown` of the mistakes.
fn mistakes_heading(body: &mut Body, summary: &Summary, shown: usize, view: View) {
    if shown as u64 >= summary.mistake_count {
        return body.heading("Mistakes");
    }
    let order = mistake_order(summary, shown);
    let all = count(summary.mistake_count);
    body.heading(format!("Mistakes: of {all}, the {shown} {order}{}", more_with_all(view)));
}

fn more_with_all(view: View) -> &'static str {
    if view.bot.is_some() { " (--all lists more)" } else { "" }
}
