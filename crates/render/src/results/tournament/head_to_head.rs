//! Who beat whom how often.

use ishitori_analysis::policy::Method;
use ishitori_analysis::report::{EventReport, HeadToHead, Standing};
use ishitori_analysis::stats::wilson;
use ishitori_analysis::text::{count, percentage};
use ishitori_core::Seat;

use super::standings::{range, runners};
use crate::document::{Block, Body, Group, Heat, HeatMap, Table, or_dash};

/// With more bots than this, there is no second cross table by seat.
const MOST_BY_SEAT: usize = 12;
/// With more gauntlet runners than this, a terminal gets no table for each.
const MOST_RUNNERS_ON_A_TERMINAL: usize = 12;
/// With more bots than these, there is no cross table.
const MOST_CROSSED_ON_A_TERMINAL: usize = 60;
const MOST_CROSSED_IN_A_PAGE: usize = 200;

/// A bot's result against one opponent.
pub struct Encounter<'a> {
    opponent: &'a Standing,
    result: HeadToHead,
}

/// A bot's results, against the best opponent first.
pub fn encounters<'a>(event: &'a EventReport, bot: &Standing) -> Vec<Encounter<'a>> {
    let encounter = |opponent: &'a Standing| {
        let result = event.pairings.head_to_head(bot.index, opponent.index)?;
        Some(Encounter { opponent, result })
    };
    event.standings.iter().filter_map(encounter).collect()
}

pub fn encounter_table(event: &EventReport, caption: String, encounters: &[Encounter]) -> Table {
    let is_played = event.method == Method::Played;
    let row = |Encounter { opponent, result }: &Encounter| {
        let mut cells = vec![
            opponent.bot.clone(),
            rate_text(result.rate(), result.method),
            rate_text(result.rate_in(Seat::First), result.method),
            rate_text(result.rate_in(Seat::Second), result.method),
        ];
        if is_played {
            cells.push(count(result.all_games() as u64));
            cells.push(range(wilson(result.all_wins(), result.all_games())));
        }
        cells
    };
    let mut table =
        Table::captioned(caption).text(["opponent"]).figures(["in all", "first", "second"]);
    if is_played {
        table = table.figures(["games", "95% interval"]);
    }
    table.rows(encounters.iter().map(row))
}

/// A rate in percent, with a `*` if it is sampled.
fn rate_text(rate: Option<f64>, method: Method) -> String {
    let mark = if method == Method::Sampled { "*" } else { "" };
    or_dash(rate, |rate| percentage(rate) + mark)
}

/// In a gauntlet, each runner's results.
pub fn runner_tables(body: &mut Body, event: &EventReport) {
    let runners = runners(event);
    let are_too_many = body.is_terminal() && runners.len() > MOST_RUNNERS_ON_A_TERMINAL;
    // A web page plots a sweep's settings, and has their results under "Each bot".
    let are_plotted = body.is_web_page() && !event.sweeps.is_empty();
    if are_too_many || are_plotted {
        return;
    }
    for runner in runners {
        let caption = format!("Games won by {} against each opponent, in %:", runner.bot);
        body.table(encounter_table(event, caption, &encounters(event, runner)));
    }
}

/// The cross tables of a round robin. A gauntlet has none.
pub fn cross_tables(body: &mut Body, event: &EventReport) {
    if !runners(event).is_empty() {
        return;
    }
    let bots = event.standings.len();
    body.group(Group::SideBySide, |body| {
        if body.is_terminal() && bots > MOST_CROSSED_ON_A_TERMINAL {
            return body
                .paragraph("The cross table of so many bots is in --format markdown and json.");
        }
        if body.is_web_page() && bots > MOST_CROSSED_IN_A_PAGE {
            return body.paragraph("The cross table of so many bots is in the JSON report.");
        }
        let caption = "Games won by the bot in the row against the bot in the column, in %:";
        body.add(heat_map(event, caption, HeadToHead::rate));
        if bots <= MOST_BY_SEAT {
            let caption = "The same, when the bot in the row moves first:";
            body.add(heat_map(event, caption, |result| result.rate_in(Seat::First)));
        }
    });
}

fn heat_map(event: &EventReport, caption: &str, rate_of: fn(&HeadToHead) -> Option<f64>) -> Block {
    let bots = &event.standings;
    let heat = |row: &Standing, column: &Standing| match event
        .pairings
        .head_to_head(row.index, column.index)
    {
        Some(result) => {
            let rate = rate_of(&result);
            Heat { text: rate_text(rate, result.method), rate }
        }
        None => Heat { text: "-".into(), rate: None },
    };
    Block::HeatMap(HeatMap {
        caption: caption.into(),
        names: bots.iter().map(|standing| standing.bot.clone()).collect(),
        rows: bots
            .iter()
            .map(|row| bots.iter().map(|column| heat(row, column)).collect())
            .collect(),
    })
}
