//! All that a web page has about each bot: its faults, mistakes and results, and a lost game.

use ishitori_analysis::plan::Absence;
use ishitori_analysis::policy::Method;
use ishitori_analysis::report::{EventReport, LONGEST_KEPT, Report, SeatedGame, Standing};
use ishitori_analysis::text::{count, percent, plural};

use super::head_to_head::{encounter_table, encounters};
use super::sentences;
use crate::document::{Block, Body, Group, ShownGame, Table, or_dash};
use crate::results::{faults, game};

/// The approximate limit on rows of results against opponents, summed over all bots' views.
const MOST_RESULTS: usize = 10_000;
/// The approximate limit on drawn heaps, summed over all bots' views.
const MOST_ROWS: usize = 60_000;
/// With at most this many bots, the first view starts open.
const FEW_BOTS: usize = 4;

/// The id of a bot's view, escaped for use in a URL. `event_number` is 0 for a bot in no event.
pub fn id(event_number: usize, bot: &str) -> String {
    let mut id = format!("bot-{event_number}-");
    for byte in bot.bytes() {
        if byte.is_ascii_alphanumeric() || byte == b'-' {
            id.push(byte.into());
        } else {
            id += &format!("_{byte:02x}");
        }
    }
    id
}

/// The id of a bot's first view in a page.
pub fn first_id(report: &Report, bot: &str) -> String {
    let is_in = |event: &EventReport| {
        event.pairings.event.index_of(bot).is_some() || event.skipped.iter().any(|it| it.bot == bot)
    };
    let number =
        report.events.iter().position(is_in).filter(|_| !report.failures.contains_key(bot));
    id(number.map_or(0, |index| index + 1), bot)
}

pub fn each_bot(body: &mut Body, report: &Report, event: &EventReport, event_number: usize) {
    let ranked = if event.pairings.is_empty() { &[] } else { &event.standings[..] };
    if ranked.is_empty() && event.disqualified.is_empty() && event.skipped.is_empty() {
        return;
    }
    let view = |bot: &str, summary: String, is_open: bool| Group::Bot {
        id: id(event_number, bot),
        name: bot.into(),
        summary,
        is_open,
    };
    body.heading("Each bot");
    for (place, bot) in ranked.iter().enumerate() {
        let is_open = place == 0 && ranked.len() <= FEW_BOTS;
        body.group(view(&bot.bot, summary(bot), is_open), |body| {
            own_faults(body, report, event, &bot.bot);
            body.group(Group::SideBySide, |body| {
                body.group(Group::Column, |body| examples(body, event, bot));
                body.table(results(event, bot));
            });
        });
    }
    for Absence { bot, reason } in &event.disqualified {
        body.group(view(bot, "disqualified".into(), false), |body| {
            body.paragraph(format!("It is disqualified: {reason}."));
            own_faults(body, report, event, bot);
        });
    }
    // A bot that cannot start has one view for all events, with its error.
    let declined = event.skipped.iter().filter(|it| !report.failures.contains_key(&it.bot));
    for Absence { bot, reason } in declined {
        body.group(view(bot, "skipped".into(), false), |body| {
            body.paragraph(format!("It was skipped: {reason}."));
        });
    }
}

fn summary(bot: &Standing) -> String {
    let wins = format!("wins {}", or_dash(bot.win_rate, percent));
    match bot.forfeits {
        Some(forfeits @ 1..) => format!("{wins}, and forfeits {}", plural(forfeits, "game")),
        _ => wins,
    }
}

fn own_faults(body: &mut Body, report: &Report, event: &EventReport, bot: &str) {
    for found in report.faults_in(event).filter(|found| found.bot == bot) {
        faults::with_evidence(body, found, sentences::forfeits(event, found));
    }
}

fn examples(body: &mut Body, event: &EventReport, bot: &Standing) {
    if let Some(table) = commonest_mistakes(event, bot) {
        body.table(table);
    }
    let loss = event.examples.get(bot.index).and_then(|examples| examples.loss.as_ref());
    if let Some(loss) = loss {
        body.add(Block::Game(lost_game(event, loss)));
    }
    if let Some(note) = what_is_missing(event, bot, loss.is_some()) {
        body.aside(note);
    }
}

fn commonest_mistakes(event: &EventReport, bot: &Standing) -> Option<Table> {
    let examples =
        event.examples.get(bot.index).filter(|examples| !examples.mistakes.is_empty())?;
    let rows = examples.mistakes.iter().map(|mistake| {
        vec![
            mistake.position.clone(),
            mistake.played.clone(),
            mistake.winning.clone(),
            count(mistake.times),
        ]
    });
    let caption = format!("Commonest mistakes, in {} looked at:", plural(examples.games, "game"));
    Some(
        Table::captioned(caption)
            .text(["position", "it took", "what wins"])
            .figures(["times"])
            .rows(rows),
    )
}

fn lost_game(event: &EventReport, SeatedGame { seating, log }: &SeatedGame) -> ShownGame {
    let names = event.pairings.event.names(*seating);
    let [first, second] = names;
    let title = format!("A game that it lost: {first} against {second}, game {}", log.number + 1);
    game::show(
        game::Grading::LosingMove,
        &event.rules,
        title,
        names,
        log,
        MOST_ROWS / event.standings.len(),
    )
}

/// A note on why a bot's view may lack mistakes or a lost game, if there is a reason.
fn what_is_missing(event: &EventReport, bot: &Standing, has_loss: bool) -> Option<String> {
    if event.method != Method::Played {
        Some("No games were played. `referee compare` lists a bot's mistakes.".into())
    } else if event.has_longer_games {
        Some(format!(
            "Games of over {} moves are left out here. `referee replay` shows them from a record.",
            count(LONGEST_KEPT as u64)
        ))
    } else if bot.wins == bot.games {
        Some("It lost no game.".into())
    } else if !has_loss {
        Some("It lost none of its first 1,000 games against any opponent.".into())
    } else {
        None
    }
}

/// A bot's results against each opponent or, in a large field, against the best.
fn results(event: &EventReport, bot: &Standing) -> Table {
    let all = encounters(event, bot);
    let most = (MOST_RESULTS / event.standings.len()).max(10);
    if all.len() <= most || event.pairings.event.is_runner(bot.index) {
        return encounter_table(event, "Games won against each opponent, in %:".into(), &all);
    }
    let opponents = count(all.len() as u64);
    let caption = format!("Games won against the {most} best of its {opponents} opponents, in %:");
    encounter_table(event, caption, &all[..most])
}
