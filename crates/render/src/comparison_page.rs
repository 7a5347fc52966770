//! One bot's comparison as a web page, which is also the feedback on a submission.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use askama::Template;
use ishitori_analysis::compare::{CellKind, Comparison, LineEnd, MapCell, PositionMap};
use ishitori_analysis::games::{GameLog, Score};
use ishitori_analysis::text::{count, plural};
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_core::Seat;

use super::comparison as words;
use crate::game::ShownGame;
use crate::page::Page;

/// How many mistakes and faults are listed; the map has the others.
pub const MOST_LISTED: usize = 10;
const MOST_ROWS: usize = 2000;

#[derive(Default, Template)]
#[template(path = "compare/page.html")]
pub struct ComparisonPage<'a> {
    pub title: String,
    /// What stands first, in large letters.
    pub verdict: String,
    /// What follows the findings.
    pub lead: Page,
    pub comparison: Option<&'a Comparison>,
    pub lost_game: Option<ShownGame>,
}

impl ComparisonPage<'_> {
    pub fn of(comparison: &Comparison) -> ComparisonPage<'_> {
        let (title, verdict) =
            (format!("{} against best play", comparison.bot), words::verdict(&comparison.summary));
        ComparisonPage { title, verdict, comparison: Some(comparison), ..ComparisonPage::default() }
    }

    pub fn html(&self) -> Result<String> {
        super::web_page(self)
    }
}

fn details(comparison: &Comparison) -> Page {
    let (mut page, summary) = (Page::default(), &comparison.summary);
    let title = |name: &str, all: u64| {
        if all > MOST_LISTED as u64 {
            format!("{name}: some of {}", count(all))
        } else {
            name.into()
        }
    };
    for (index, at) in comparison.faults.iter().take(MOST_LISTED).enumerate() {
        if index == 0 {
            page.heading(title("Faults", summary.fault_count));
        }
        page.paragraph(words::fault_sentence(&at));
        if index == 0 {
            page.evidence(&at.fault());
        }
    }
    if summary.mistake_count > 0 {
        page.heading(title("Mistakes", summary.mistake_count));
        for at in comparison.mistakes.iter().take(MOST_LISTED) {
            page.paragraph(format!("{} {}", words::mistake_sentence(&at), at.why));
        }
        page.paragraph(with_game!(&summary.rules, |game| game.theory()));
    }
    if let Some(old) = &comparison.baseline {
        page.heading(format!(
            "Since {}: {} mended, {} broken",
            old.bot,
            count(old.mended_count),
            count(old.broken_count)
        ));
        for position in old.broken.iter().take(MOST_LISTED) {
            page.paragraph(format!("Broken: {}", position.in_words()));
        }
    }
    page
}

fn shortest_line(comparison: &Comparison) -> Option<ShownGame> {
    let line = comparison.refutation.as_ref()?;
    let names = Seat::BOTH
        .map(|seat| if seat == line.seat { comparison.bot.as_str() } else { "its opponent" });
    let log = GameLog {
        number: 0,
        opening: line.positions[0].clone(),
        moves: line.moves.clone(),
        score: Score::default(),
        winner: line.seat.other(),
    };
    let mut game = ShownGame::new(
        &comparison.summary.rules,
        "The shortest line that beats it".into(),
        names,
        &log,
        MOST_ROWS,
    );
    game.result = match line.end {
        LineEnd::Blunder => "Now its opponent can force a win.".into(),
        LineEnd::Forfeit(kind) => format!("Here it forfeits ({kind})."),
    };
    Some(game)
}

/// One of the small grids. Its cells are indices into the map's.
struct SmallGrid<'a> {
    title: &'a str,
    columns: Vec<u32>,
    rows: Vec<(u32, Vec<Option<usize>>)>,
}

fn grids(map: &PositionMap) -> Vec<SmallGrid<'_>> {
    let mut by_grid: BTreeMap<&str, BTreeMap<(u32, u32), usize>> = BTreeMap::new();
    for (index, MapCell { place, .. }) in map.cells.iter().enumerate() {
        by_grid.entry(&place.grid).or_default().insert((place.row, place.column), index);
    }
    let mut by_grid = Vec::from_iter(by_grid);
    by_grid.sort_by_key(|(_, cells)| cells.values().next().map(|&index| &map.cells[index].numbers));
    let grid = |(title, cells): (_, BTreeMap<(u32, u32), usize>)| {
        let (rows, columns): (BTreeSet<u32>, BTreeSet<u32>) = cells.keys().copied().unzip();
        let row =
            |row| (row, columns.iter().map(|&column| cells.get(&(row, column)).copied()).collect());
        SmallGrid {
            title,
            rows: rows.into_iter().map(row).collect(),
            columns: Vec::from_iter(columns),
        }
    };
    by_grid.into_iter().map(grid).collect()
}

/// A mark for each kind, so that colour is not all that tells them apart.
fn mark(kind: &CellKind) -> &'static str {
    match kind {
        CellKind::Right => "",
        CellKind::Wrong => "×",
        CellKind::Lost => "·",
        CellKind::Fault => "!",
        CellKind::Unknown => "?",
    }
}

fn cut_note(map: &PositionMap, all: &u64) -> Option<String> {
    let (shown, all) = (count(map.cells.len() as u64), plural(*all, "position"));
    map.cut.map(|most| {
        format!(
            "Of {all}, only the {shown} with at most {} are shown and can be played.",
            plural(most.into(), "stone")
        )
    })
}
