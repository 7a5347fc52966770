//! A folder of bots against perfect play, one row a bot.

use ishitori_analysis::compare::{Baseline, ClassEntry, ClassStatus, CompareSettings};
use ishitori_analysis::rates::BySeat;
use ishitori_analysis::text::{count, list, percent};
use ishitori_analysis::variants;

use crate::comparison;
use crate::grid::Grid;
use crate::page::Page;
use crate::sheet::{Sheet, SheetCell};

/// Against each opponent, and last in the worst case.
fn chances(row: &ClassEntry, settings: &CompareSettings) -> Vec<Option<BySeat>> {
    let summary = row.summary.as_ref();
    let against = (0..opponents(settings).count()).map(|at| Some(summary?.against.get(at)?.chance));
    against.chain([summary.and_then(|summary| summary.worst_case)]).collect()
}

/// In the order of [`chances`].
fn opponents(settings: &CompareSettings) -> impl Iterator<Item = &str> {
    ["perfect", "random"].into_iter().chain(settings.against.iter().map(|bot| bot.name.as_str()))
}

pub fn page(settings: &CompareSettings, rows: &[ClassEntry]) -> Page {
    let cells = |row: &ClassEntry| {
        let figures = row.summary.as_ref().map(|summary| {
            let wrong = format!("{}/{}", count(summary.mistake_count), count(summary.winnable));
            [
                variants::info(&summary.rules).name.into(),
                summary.accuracy.map_or("-".into(), percent),
                wrong,
                count(summary.fault_count),
            ]
        });
        let chances = chances(row, settings)
            .into_iter()
            .map(|seats| seats.map_or("-".into(), |seats| percent(seats.first)));
        let figures = figures.unwrap_or(["-"; 4].map(String::from));
        [row.bot.clone(), row.status.to_string()]
            .into_iter()
            .chain(figures)
            .chain(chances)
            .collect()
    };
    let grid = Grid::default()
        .text(["bot", "status", "game"])
        .figures(["accuracy", "wrong", "faults"])
        .figures(opponents(settings).chain(["worst"]));

    let mut played: Vec<String> =
        rows.iter().filter_map(|row| Some(row.summary.as_ref()?.rules.to_string())).collect();
    played.sort();
    played.dedup();
    let mut page = Page::default();
    page.table(grid.rows(rows.iter().map(cells)));
    if !played.is_empty() {
        page.paragraph(format!(
            "On {}. Accuracy is the chance of a winning move, and `wrong` the won positions with \
             a losing one. The rates are each bot's chance when it moves first, against that \
             opponent or in the worst case.",
            list(played, "and on")
        ));
    }
    if rows.iter().any(|row| row.status == ClassStatus::Partial) {
        page.paragraph("A partial row ends where the bot passed --max-faults.");
    }
    for row in rows {
        match (&row.fault, &row.detail) {
            (Some(fault), _) => page.paragraph(format!("{}:", row.bot)).verbatim(fault.to_string()),
            (None, Some(reason)) => page.paragraph(format!("{} does not play: {reason}.", row.bot)),
            (None, None) => match row.summary.as_ref().and_then(comparison::first_finding) {
                Some(finding) => page.paragraph(format!("{}: {finding}", row.bot)),
                None => continue,
            },
        };
    }
    page
}

/// `with_findings` adds the columns that CSV has never had.
pub fn sheet(
    settings: &CompareSettings,
    rows: &[ClassEntry],
    baseline: Option<&Baseline>,
    with_findings: bool,
) -> Sheet {
    let mut titles = Vec::from(
        ["bot", "status", "game", "method", "positions", "winnable", "mistakes", "faults"]
            .map(String::from),
    );
    titles.extend(
        opponents(settings)
            .chain(["worst_case"])
            .flat_map(|name| ["first", "second"].map(|seat| format!("{name}_{seat}"))),
    );
    titles.push("detail".into());
    titles.extend(baseline.iter().flat_map(|_| ["baseline", "mended", "broken"].map(String::from)));
    titles.extend(["accuracy", "finding"].into_iter().filter(|_| with_findings).map(String::from));
    let fields = |row: &ClassEntry| {
        let summary = row.summary.as_ref();
        let mut fields = vec![SheetCell::text(&row.bot), SheetCell::text(row.status)];
        fields.extend(
            [
                summary.map(|s| SheetCell::text(variants::info(&s.rules).name)),
                summary.map(|s| SheetCell::text(s.method)),
            ]
            .map(SheetCell::from),
        );
        let counts = summary.map(|s| [s.positions, s.winnable, s.mistake_count, s.fault_count]);
        fields.extend((0..4).map(|at| counts.map(|counts| counts[at]).into()));
        fields.extend(
            chances(row, settings)
                .iter()
                .flat_map(|c| [c.map(|c| c.first), c.map(|c| c.second)])
                .map(SheetCell::from),
        );
        fields.push(row.detail.clone().into());
        fields.extend(baseline.iter().flat_map(|old| {
            [SheetCell::text(&old.bot), old.mended_count.into(), old.broken_count.into()]
        }));
        let more = [
            summary.and_then(|s| s.accuracy).into(),
            summary.and_then(comparison::first_finding).into(),
        ];
        fields.extend(more.into_iter().filter(|_| with_findings));
        fields
    };
    Sheet::new(titles, rows.iter().map(fields))
}
