//! A folder of bots against perfect play, one row a bot.

use anyhow::Result;
use ishitori_engine::analysis::{Baseline, BySeat, ClassEntry, ClassStatus, CompareSettings};
use ishitori_engine::text::{count, list, percent};
use ishitori_engine::variants;

use super::grid::Grid;
use super::page::Page;
use super::spreadsheet_text;
use crate::terminal::output::{self, field};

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
            [variants::info(&summary.rules).name.into(), wrong, count(summary.fault_count)]
        });
        let chances = chances(row, settings)
            .into_iter()
            .map(|seats| seats.map_or("-".into(), |seats| percent(seats.first)));
        let figures = figures.unwrap_or(["-"; 3].map(String::from));
        [row.bot.clone(), row.status.to_string()]
            .into_iter()
            .chain(figures)
            .chain(chances)
            .collect()
    };
    let grid = Grid::default()
        .text(["bot", "status", "game"])
        .figures(["wrong", "faults"])
        .figures(opponents(settings).chain(["worst"]));

    let mut played: Vec<String> =
        rows.iter().filter_map(|row| Some(row.summary.as_ref()?.rules.to_string())).collect();
    played.sort();
    played.dedup();
    let mut page = Page::default();
    page.table(grid.rows(rows.iter().map(cells)));
    if !played.is_empty() {
        page.paragraph(format!(
            "Sampled on {}. `wrong` counts won positions. The rates are each bot's chance when it \
             moves first, against that opponent or in the worst case.",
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
            (None, None) => continue,
        };
    }
    page
}

pub fn csv(
    settings: &CompareSettings,
    rows: &[ClassEntry],
    baseline: Option<&Baseline>,
) -> Result<()> {
    let (more_titles, more) = baseline
        .map(|old| {
            (
                ["baseline", "mended", "broken"].map(String::from),
                [
                    spreadsheet_text(&old.bot),
                    old.mended_count.to_string(),
                    old.broken_count.to_string(),
                ],
            )
        })
        .unzip();
    let fixed = ["bot", "status", "game", "method", "positions", "winnable", "mistakes", "faults"];
    let seats = opponents(settings).chain(["worst_case"]).flat_map(|name| {
        ["first", "second"].map(|seat| spreadsheet_text(&format!("{name}_{seat}")))
    });
    let titles: Vec<String> = fixed
        .into_iter()
        .map(String::from)
        .chain(seats)
        .chain(["detail".into()])
        .chain(more_titles.into_iter().flatten())
        .collect();
    let cells = |row: &ClassEntry| {
        let summary = row.summary.as_ref();
        let mut cells = vec![spreadsheet_text(&row.bot), row.status.to_string()];
        cells.extend([
            field(summary.map(|s| variants::info(&s.rules).name)),
            field(summary.map(|s| s.method)),
        ]);
        let counts = summary.map(|s| [s.positions, s.winnable, s.mistake_count, s.fault_count]);
        cells.extend((0..4).map(|at| field(counts.map(|counts| counts[at]))));
        cells.extend(
            chances(row, settings)
                .iter()
                .flat_map(|c| [c.map(|c| c.first), c.map(|c| c.second)])
                .map(field),
        );
        cells.push(spreadsheet_text(row.detail.as_deref().unwrap_or("")));
        cells.extend(more.iter().flatten().cloned());
        cells
    };
    output::csv(&titles, rows.iter().map(cells))
}
