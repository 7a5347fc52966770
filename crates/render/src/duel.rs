//! A duel's result, for a person to read.

use ishitori_analysis::report::{DuelEnd, DuelReport};
use ishitori_analysis::stats::sequential::Verdict;
use ishitori_analysis::text::{count, percent, percentage, plural};

use crate::faults;
use crate::page::Page;

pub fn page(report: &DuelReport) -> Page {
    let DuelReport { a, b, pairs, .. } = report;
    let mut page = Page::default();
    page.paragraph(verdict(report));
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
    page.paragraph(format!(
        "{}; each random opening from both seats. {a} won both games of {}, {b} of {}, and {} \
         split.{why} Seed {}.",
        report.rules,
        plural(pairs.a, "pair"),
        count(pairs.b),
        count(pairs.split),
        report.seed
    ));
    for each in &report.faults {
        page.paragraph(faults::sentence(each, "game", None)).verbatim(faults::evidence(each));
    }
    page
}

fn verdict(report: &DuelReport) -> String {
    let DuelReport { a, b, win_rate_interval: [low, high], .. } = report;
    let Some(rate) = report.win_rate else {
        return "Undecided: no pair of games was finished.".into();
    };
    let wins = |rate: f64, low: f64, high: f64| {
        let confidence = (report.confidence * 1e8).round() / 1e6;
        let interval =
            format!(" ({}–{}, with {confidence}% confidence)", percentage(low), percent(high));
        format!(
            "wins {}{} after {}",
            percent(rate),
            if low < high { &interval } else { "" },
            plural(report.games, "game")
        )
    };
    match report.verdict {
        Verdict::A => format!("{a} is stronger than {b}: it {}.", wins(rate, *low, *high)),
        Verdict::B => {
            format!("{b} is stronger than {a}: it {}.", wins(1.0 - rate, 1.0 - high, 1.0 - low))
        }
        Verdict::Even => format!(
            "{a} and {b} are even, to within {}: {a} {}.",
            percent(report.margin),
            wins(rate, *low, *high)
        ),
        Verdict::Undecided => {
            format!("Undecided between {a} and {b}: {a} {}.", wins(rate, *low, *high))
        }
    }
}
