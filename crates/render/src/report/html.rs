//! The report as one self-contained web page.

use anyhow::Result;
use askama::Template;
use ishitori_analysis::policy::Method;
use ishitori_analysis::report::{EventReport, LONGEST_KEPT, Report, Standing};
use ishitori_analysis::text::{count, percent, plural};

use super::cross::{self, Seats};
use super::plot::Plot;
use super::words;
use crate::faults;
use crate::game::ShownGame;
use crate::grid::Grid;

/// With more bots than this, there is no heat map by seat.
const MOST_BY_SEAT: usize = 12;
/// With more bots than this, there is no heat map.
const MOST_CROSSED: usize = 200;
/// About how many results against opponents, and how many drawn heaps, all bots' views share.
const MOST_RESULTS: usize = 10_000;
const MOST_ROWS: usize = 60_000;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Document<'a> {
    report: &'a Report,
    /// Whether it quotes bots, and shows their paths.
    evidence: bool,
}

pub fn render(report: &Report, evidence: bool) -> Result<String> {
    crate::web_page(&Document { report, evidence })
}

struct HeatMap<'a> {
    caption: &'static str,
    rows: Vec<(&'a Standing, Vec<Heat>)>,
}

struct Heat {
    text: String,
    /// `won`, `lost`, or nothing for a cell without games.
    class: &'static str,
    /// How far the rate is from even, in percent.
    depth: u8,
}

fn heat_maps(event: &EventReport) -> Vec<HeatMap<'_>> {
    let bots = &event.standings;
    let map = |seats: Seats| {
        let heat = |row: &Standing, column: &Standing| {
            let result = event.pairings.head_to_head(row.index, column.index);
            let lead = result.and_then(|result| seats.rate(&result)).map(|rate| rate - 0.5);
            let class = lead.map_or("", |lead| if lead < 0.0 { "lost" } else { "won" });
            Heat {
                text: seats.text(result),
                class,
                depth: (lead.unwrap_or(0.0).abs() * 200.0) as u8,
            }
        };
        let rows =
            bots.iter().map(|row| (row, bots.iter().map(|column| heat(row, column)).collect()));
        HeatMap { caption: seats.caption(), rows: rows.collect() }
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

/// A name as it can stand in a link.
fn anchor(event: &usize, bot: &str) -> String {
    let plain = |byte: u8| {
        if byte.is_ascii_alphanumeric() || byte == b'-' {
            char::from(byte).to_string()
        } else {
            format!("_{byte:02x}")
        }
    };
    format!("bot-{event}-{}", bot.bytes().map(plain).collect::<String>())
}

/// All that the page has about one bot.
struct BotView {
    results: (String, Grid),
    mistakes: Option<(String, Grid)>,
    loss: Option<ShownGame>,
    /// What it lacks, and why.
    notes: Vec<String>,
}

fn view(event: &EventReport, bot: &Standing) -> BotView {
    let (mut opponents, mut notes) = (cross::opponents(event, bot), Vec::new());
    let most = (MOST_RESULTS / event.standings.len()).max(10);
    let caption = match opponents.len() {
        all if all <= most || event.pairings.event.is_runner(bot.index) => {
            "Games won against each opponent, in %:".into()
        }
        all => {
            opponents.truncate(most);
            format!(
                "Games won against the {most} best of its {} opponents, in %:",
                count(all as u64)
            )
        }
    };
    let examples = event.examples.get(bot.index);
    let mistakes = examples.filter(|own| !own.mistakes.is_empty()).map(|own| {
        let rows = own
            .mistakes
            .iter()
            .map(|m| vec![m.position.clone(), m.played.clone(), m.winning.clone(), count(m.times)]);
        let grid = Grid::default()
            .text(["position", "it took", "what wins"])
            .figures(["times"])
            .rows(rows);
        (format!("Commonest mistakes, in {} looked at:", plural(own.games, "game")), grid)
    });
    let loss = examples.and_then(|own| own.loss.as_ref()).map(|(seating, log)| {
        let names = event.pairings.event.names(*seating);
        let title =
            format!("A game that it lost: {} against {}, game {}", names[0], names[1], log.number);
        ShownGame::new(&event.rules, title, names, log, MOST_ROWS / event.standings.len())
    });
    if event.method != Method::Played {
        notes.push("No games were played. `referee compare` lists a bot's mistakes.".into());
    } else if event.has_longer_games {
        notes.push(format!(
            "Games of over {} moves are left out here. `referee replay` shows them from a record.",
            count(LONGEST_KEPT as u64)
        ));
    } else if bot.wins == bot.games {
        notes.push("It lost no game.".into());
    } else if loss.is_none() {
        notes.push("It lost none of its first 1,000 games against any opponent.".into());
    }
    BotView { results: (caption, cross::results(event, &opponents)), mistakes, loss, notes }
}
