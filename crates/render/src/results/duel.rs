//! A duel's result.

use ishitori_analysis::plan::Openings;
use ishitori_analysis::report::{DuelEnd, DuelReport};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::stats::sequential::Verdict;
use ishitori_analysis::text::{count, percent, percentage, plural};

use super::entered;
use super::faults::{self, Unit};
use crate::document::Document;

pub fn document(report: &DuelReport) -> Document<'_> {
    Document::new(move |body| {
        body.outcome(verdict(report));
        if let Some(games) = report.even_games_from_start {
            body.paragraph(format!(
                "From the start they were even, after {}. So the duel went on with random \
                 openings, and this result is of those.",
                plural(games, "game")
            ));
        }
        body.aside(setting(report, body.is_brief()));
        entered::calls(body, &report.calls);
        for found in &report.faults {
            faults::with_evidence(body, found, faults::totals(found, Unit::Games, None));
        }
        if !report.faults.is_empty() {
            faults::terms(body);
        }
    })
}

fn verdict(report: &DuelReport) -> String {
    let DuelReport { a, b, win_rate_interval: interval, .. } = report;
    let Some(rate) = report.win_rate else {
        return "Undecided: no pair of games was finished.".into();
    };
    let a_wins = wins(report, rate, *interval);
    match report.verdict {
        Verdict::A => format!("{a} is stronger than {b}: it {a_wins}."),
        Verdict::B => {
            let mirrored = Interval { low: 1.0 - interval.high, high: 1.0 - interval.low };
            format!("{b} is stronger than {a}: it {}.", wins(report, 1.0 - rate, mirrored))
        }
        Verdict::Even => {
            format!("{a} and {b} are even, to within {}: {a} {a_wins}.", percent(report.margin))
        }
        Verdict::Undecided => format!("Undecided between {a} and {b}: {a} {a_wins}."),
    }
}

/// "wins 60% (55–65%, with 95% confidence) after 400 games"
fn wins(report: &DuelReport, rate: f64, Interval { low, high }: Interval) -> String {
    let mut figures = percent(rate);
    if low < high {
        let confidence = (report.confidence * 1e8).round() / 1e6;
        figures +=
            &format!(" ({}–{}, with {confidence}% confidence)", percentage(low), percent(high));
    }
    format!("wins {figures} after {}", plural(report.games, "game"))
}

/// What was played, and why it stopped.
fn setting(report: &DuelReport, is_brief: bool) -> String {
    let DuelReport { a, b, pairs, .. } = report;
    let why = match report.stopped_by {
        DuelEnd::Test => "",
        DuelEnd::Openings => {
            " The openings have run out: all were played and neither bot varied a move, even \
             when asked again with other seeds, so more games would only repeat these."
        }
        DuelEnd::Games => " It stopped at --games; allow more, or a wider --margin.",
        DuelEnd::MaxFaults => {
            " It stopped when a bot needed more restarts than --max-faults allows."
        }
        DuelEnd::Interrupted => " It was interrupted.",
    };
    let openings = match &report.openings {
        Openings::Start => "from the start, in both seats".into(),
        Openings::List(all) => {
            format!("{}, each from both seats", plural(all.len() as u64, "opening"))
        }
        Openings::All | Openings::Random => "each random opening from both seats".into(),
    };
    let counts = format!(
        " {a} won both games of {}, {b} of {}, and {} split.",
        plural(pairs.a, "pair"),
        count(pairs.b),
        count(pairs.split)
    );
    let counts = if is_brief { "" } else { &counts };
    format!("{}; {openings}.{counts}{why} Seed {}.", report.rules, report.seed)
}
