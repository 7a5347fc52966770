//! The report as a page, for the terminal and for Markdown.

use ishitori_analysis::policy::Method;
use ishitori_analysis::report::{EventReport, Report, Standing};
use ishitori_analysis::text::{count, percent};

use super::cross::{self, Seats};
use super::words::{self, cell};
use crate::faults;
use crate::grid::Grid;
use crate::page::Page;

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
            tables(&mut page, event, room);
        }
        for note in words::notes(event, true) {
            page.paragraph(note);
        }
        for found in report.faults_in(event) {
            page.paragraph(words::forfeits(event, found, true)).verbatim(faults::evidence(found));
        }
    }
    page.paragraph(words::footer(report));
    page
}

fn tables(page: &mut Page, event: &EventReport, room: Room) {
    let (runners, others) = cross::sides(event);
    if event.gauntlet.is_none() {
        page.table(standings(event));
    }
    for (caption, grid) in event.sweeps.iter().map(|sweep| words::sweep(event, sweep)) {
        page.paragraph(caption).table(grid);
    }
    for runner in
        runners.iter().filter(|_| runners.len() <= MOST_BY_SEAT || room == Room::Unlimited)
    {
        page.paragraph(format!("Games won by {} against each opponent, in %:", runner.bot));
        page.table(cross::results(event, &cross::opponents(event, runner)));
    }
    let (caption, conduct) = words::conduct(event);
    page.paragraph(caption).table(conduct);
    if others.len() == event.standings.len() {
        cross_tables(page, event, room);
    }
}

fn standings(event: &EventReport) -> Grid {
    let (played, sure) = (event.method == Method::Played, event.method == Method::Exact);
    let row = |s: &Standing| {
        let counts =
            [s.games, s.wins].into_iter().filter(|_| played).map(|number| cell(number, count));
        let rates =
            [cell(s.win_rate, percent)].into_iter().chain((!sure).then(|| words::interval(s)));
        [s.rank.to_string(), s.bot.clone()]
            .into_iter()
            .chain(counts)
            .chain(rates)
            .chain([words::elo_gap(event, s)])
            .collect()
    };
    let counts = ["games", "wins"].into_iter().filter(|_| played);
    let grid = Grid::default().figures(["#"]).text(["bot"]).figures(counts).figures(["win rate"]);
    grid.figures((!sure).then_some("95% interval"))
        .figures(["Elo gap"])
        .rows(event.standings.iter().map(row))
}

fn cross_tables(page: &mut Page, event: &EventReport, room: Room) {
    let bots = &event.standings;
    if room == Room::Terminal && bots.len() > MOST_CROSSED {
        page.paragraph("The cross table of so many bots is in --format markdown and json.");
        return;
    }
    for seats in [Seats::Both, Seats::RowFirst].into_iter().take(if bots.len() > MOST_BY_SEAT {
        1
    } else {
        2
    }) {
        page.paragraph(seats.caption());
        let cells = |row, columns: &[Standing]| -> Vec<String> {
            columns.iter().map(|column| cross::cell(event, row, column, seats)).collect()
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
