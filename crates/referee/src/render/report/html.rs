//! The report as one self-contained web page.

use anyhow::Result;
use askama::Template;
use ishitori_engine::analysis::Method;
use ishitori_engine::stats::{DrawnRow, EventReport, Report, Standing};
use ishitori_engine::text::{self, count, percent, plural};

use super::cross::{Cell, Cross, Seats};
use super::words;
use crate::render::grid::Grid;

/// With more bots than this, there is no heat map by seat.
const MOST_BY_SEAT: usize = 12;
/// With more bots than this, there is no heat map.
const MOST_CROSSED: usize = 200;
/// A row shows at most this many stones, and as many that were just taken.
const MOST_DRAWN: u32 = 40;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Document<'a> {
    report: &'a Report,
}

pub fn render(report: &Report) -> Result<String> {
    // The template escapes markup; this spells out control codes.
    Ok(text::printable_lines(&Document { report }.render()?) + "\n")
}

struct HeatMap<'a> {
    caption: &'static str,
    rows: Vec<(&'a str, Vec<Heat>)>,
}

#[derive(Default)]
struct Heat {
    text: String,
    /// `won`, `lost`, or nothing for a cell without games.
    class: &'static str,
    /// How far the rate is from even, in percent.
    depth: u8,
}

fn heat_maps(event: &EventReport) -> Vec<HeatMap<'_>> {
    let (cross, bots) = (Cross::new(event), &event.standings);
    let heat = |cell: Cell| Heat {
        text: Cell::text(Some(&cell)),
        class: if cell.rate < 0.5 { "lost" } else { "won" },
        depth: ((cell.rate - 0.5).abs() * 200.0) as u8,
    };
    let map = |seats: Seats| {
        let cells = |row| {
            bots.iter()
                .map(|column| cross.cell(row, column, seats).map(heat).unwrap_or_default())
                .collect()
        };
        HeatMap {
            caption: seats.caption(),
            rows: bots.iter().map(|row| (row.bot.as_str(), cells(row))).collect(),
        }
    };
    let wanted = [(Seats::Both, MOST_CROSSED), (Seats::RowFirst, MOST_BY_SEAT)].into_iter();
    wanted.filter(|&(_, most)| bots.len() <= most).map(|(seats, _)| map(seats)).collect()
}

/// The custom properties that draw a bot's bar and its interval.
fn bar(standing: &Standing) -> String {
    let rate = standing.win_rate.unwrap_or(0.0);
    let [low, high] = standing.win_rate_interval.unwrap_or([rate; 2]);
    format!("--rate:{rate:.4};--low:{low:.4};--high:{high:.4}")
}

/// The commonest mistakes of each bot that made any, in order of rank.
fn mistakes(event: &EventReport) -> Vec<(String, Grid)> {
    let table = |standing: &Standing| {
        let own = event
            .examples
            .mistakes_by_bot
            .get(standing.index)
            .filter(|own| !own.mistakes.is_empty())?;
        let rows = own
            .mistakes
            .iter()
            .map(|m| vec![m.position.clone(), m.played.clone(), m.winning.clone(), count(m.times)]);
        let grid = Grid::default()
            .text(["position", "it took", "what wins"])
            .figures(["times"])
            .rows(rows);
        Some((format!("{}, in {} looked at", standing.bot, plural(own.games, "game")), grid))
    };
    event.standings.iter().filter_map(table).collect()
}

fn drawn(row: &DrawnRow) -> String {
    "<i></i>".repeat(row.stones.min(MOST_DRAWN) as usize)
        + if row.stones > MOST_DRAWN { "…" } else { "" }
        + &r#"<i class="taken"></i>"#.repeat(row.taken.min(MOST_DRAWN) as usize)
}
