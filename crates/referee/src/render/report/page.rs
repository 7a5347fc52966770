//! The report as a page, for the terminal and for Markdown.

use ishitori_engine::analysis::Method;
use ishitori_engine::stats::{EventReport, Report, Standing};
use ishitori_engine::text::{count, percent};

use super::cross::{Cell, Cross, Seats};
use super::words::{self, cell};
use crate::render::grid::Grid;
use crate::render::page::Page;

/// With more bots than this, there is no second cross table by seat.
const MOST_BY_SEAT: usize = 12;
/// With more bots than this, a terminal gets no cross table.
const MOST_CROSSED: usize = 60;
/// The columns of a cross table that a terminal shows at once.
const COLUMNS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Terminal,
    Unlimited,
}

pub fn page(report: &Report, room: Room) -> Page {
    let mut page = Page::default();
    for event in &report.events {
        page.heading(format!("Event {}", event.name));
        page.paragraph(words::setting(event)).paragraph(words::outcome(event));
        if !event.pairings.is_empty() {
            page.table(standings(event));
            if event.method == Method::Played {
                page.paragraph(words::CONDUCT_CAPTION).table(words::conduct(event));
            }
            cross_tables(&mut page, event, room);
        }
        for note in words::notes(event) {
            page.paragraph(note);
        }
        for faults in report.faults_in(event) {
            page.paragraph(words::forfeits(faults));
            if let Some(evidence) = words::evidence(faults) {
                page.verbatim(evidence);
            }
        }
    }
    page.paragraph(words::footer(report));
    page
}

fn standings(event: &EventReport) -> Grid {
    let played = event.method == Method::Played;
    let row = |s: &Standing| {
        let figures = match played {
            true => vec![
                cell(s.games, count),
                cell(s.wins, count),
                cell(s.win_rate, percent),
                words::interval(s),
            ],
            false => [s.win_rate, s.win_rate_first, s.win_rate_second]
                .map(|rate| cell(rate, percent))
                .into(),
        };
        [vec![s.rank.to_string(), s.bot.clone()], figures, vec![words::elo(event, s)]].concat()
    };
    let titles: &[&str] = match played {
        true => &["games", "wins", "win rate", "95% interval", "Elo"],
        false => &["win rate", "moving first", "moving second", "Elo"],
    };
    Grid::default()
        .figures(["#"])
        .text(["bot"])
        .figures(titles)
        .rows(event.standings.iter().map(row))
}

fn cross_tables(page: &mut Page, event: &EventReport, room: Room) {
    let (cross, bots) = (Cross::new(event), &event.standings);
    if let Some(runner) =
        bots.iter().find(|standing| Some(&standing.bot) == event.gauntlet.as_ref())
    {
        page.paragraph(format!("Games won by {} against each opponent, in %:", runner.bot));
        page.table(cross.gauntlet(runner, bots));
        return;
    } else if room == Room::Terminal && bots.len() > MOST_CROSSED {
        page.paragraph("The cross table of so many bots is in --format html, markdown and json.");
        return;
    }
    for seats in [Seats::Both, Seats::RowFirst].into_iter().take(if bots.len() > MOST_BY_SEAT {
        1
    } else {
        2
    }) {
        page.paragraph(seats.caption());
        let cells = |row, columns: &[Standing]| -> Vec<String> {
            columns
                .iter()
                .map(|column| Cell::text(cross.cell(row, column, seats).as_ref()))
                .collect()
        };
        let rows = bots.iter().map(|row| [vec![row.bot.clone()], cells(row, bots)].concat());
        let named =
            Grid::default().text([""]).figures(bots.iter().map(|column| &column.bot)).rows(rows);
        if room == Room::Unlimited || named.fits() {
            page.table(named);
            continue;
        }
        // Names are too wide, so rows are numbered and columns go by those numbers.
        for (first, columns) in (1..).step_by(COLUMNS).zip(bots.chunks(COLUMNS)) {
            let row = |(number, row): (usize, _)| {
                [vec![format!("({number})"), bots[number - 1].bot.clone()], cells(row, columns)]
                    .concat()
            };
            let titles = (first..first + columns.len()).map(|number| format!("({number})"));
            page.table(
                Grid::default()
                    .figures([""])
                    .text([""])
                    .figures(titles)
                    .rows((1..).zip(bots).map(row)),
            );
        }
    }
}
