//! A folder of bots against perfect play, one row a bot.

use anyhow::Result;
use ishitori_core::Game;
use serde::Serialize;

use super::Brief;
use crate::analysis::{BySeat, Policy, Study, Summary, Survey};
use crate::bots::{Dossier, Fault, Opened, Terms};
use crate::commands::flags::TableJsonOrCsv;
use crate::notation::{game_name, with_game};
use crate::output::{self, Progress, field};
use crate::plan::Bot;
use crate::sync;
use crate::text::grid::Grid;
use crate::text::page::Page;
use crate::text::{count, list, percent, spreadsheet_text};

#[derive(Serialize)]
pub struct Row {
    bot: String,
    status: &'static str,
    /// Why it declined, or its first fault.
    detail: Option<String>,
    #[serde(flatten)]
    summary: Option<Summary>,
    #[serde(skip)]
    fault: Option<Fault>,
}

impl Row {
    pub fn new(bot: &Bot, opened: Opened<Summary>) -> Row {
        let row = |status| Row {
            bot: bot.name.clone(),
            status,
            detail: None,
            summary: None,
            fault: None,
        };
        match opened {
            Opened::Declined(reason) => Row { detail: Some(reason), ..row("declined") },
            Opened::Failed(fault) => row("broken").with_fault("it cannot start", fault),
            Opened::Ready(summary) => {
                let status = match (summary.complete, summary.fault_count, summary.mistake_count) {
                    (false, ..) => "partial",
                    (_, 1.., _) => "faults",
                    (_, _, 1..) => "mistakes",
                    _ => "clean",
                };
                let row = match &summary.first_fault {
                    Some(at) => row(status)
                        .with_fault(&format!("it forfeits at {}", at.position), at.fault()),
                    None => row(status),
                };
                Row { summary: Some(summary), ..row }
            }
        }
    }

    fn with_fault(self, what: &str, fault: Fault) -> Row {
        let fault = Fault { detail: format!("{what}: {}", fault.detail), ..fault };
        Row { detail: Some(fault.gist(&fault.detail)), fault: Some(fault), ..self }
    }

    /// Against each opponent, and last in the worst case.
    fn chances(&self, brief: &Brief) -> Vec<Option<BySeat>> {
        let summary = self.summary.as_ref();
        let against =
            (0..opponents(brief).count()).map(|at| Some(summary?.against.get(at)?.chance));
        against.chain([summary.and_then(|summary| summary.worst_case)]).collect()
    }
}

/// In the order of [`Row::chances`].
fn opponents(brief: &Brief) -> impl Iterator<Item = &str> {
    ["perfect", "random"].into_iter().chain(brief.against.iter().map(|bot| bot.name.as_str()))
}

/// Prints the rows, and tells whether all bots are flawless.
pub fn grade(brief: &Brief, bots: &[Bot], jobs: usize, format: TableJsonOrCsv) -> Result<bool> {
    // Each bot is graded on the first game that it does not decline.
    let mut found: Vec<Option<Opened<Summary>>> = bots.iter().map(|_| None).collect();
    for terms in &brief.games {
        let open =
            (0..bots.len()).filter(|&at| matches!(found[at], None | Some(Opened::Declined(_))));
        let open: Vec<usize> = open.collect();
        let waiting: Vec<&Bot> = open.iter().map(|&at| &bots[at]).collect();
        let summaries =
            with_game!(&terms.rules, |game| summarise(game, terms, brief, &waiting, jobs))?;
        open.into_iter().zip(summaries).for_each(|(at, summary)| found[at] = Some(summary));
    }
    let rows: Vec<Row> = bots
        .iter()
        .zip(found.into_iter().flatten())
        .map(|(bot, opened)| Row::new(bot, opened))
        .collect();
    output::despite_closing(match format {
        TableJsonOrCsv::Table => output::print(&page(brief, &rows).terminal()),
        TableJsonOrCsv::Json => output::json_list("bots", &rows),
        TableJsonOrCsv::Csv => csv(brief, &rows),
    })?;
    Ok(rows.iter().all(|row| row.summary.as_ref().is_some_and(Summary::is_flawless)))
}

fn summarise<G: Game>(
    game: &G,
    terms: &Terms,
    brief: &Brief,
    bots: &[&Bot],
    jobs: usize,
) -> Result<Vec<Opened<Summary>>> {
    let survey = Survey::new(game)?;
    // An opponent that declines this game matters only once a bot plays it.
    let against = if bots.is_empty() { Ok(Vec::new()) } else { brief.opponents(&survey, terms) };
    let progress = Progress::new("comparing", bots.len() as u64 * survey.count());
    sync::map(jobs, bots, |bot| {
        Policy::learn(&survey, &Dossier::new(bot), terms, brief.sampling, &progress)?.try_map(
            |policy| {
                let against = against.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?;
                Ok(Study { survey: &survey, policy: &policy, against }.summary())
            },
        )
    })
}

fn page(brief: &Brief, rows: &[Row]) -> Page {
    let cells = |row: &Row| {
        let figures = row.summary.as_ref().map(|summary| {
            let wrong = format!("{}/{}", count(summary.mistake_count), count(summary.winnable));
            [game_name(&summary.rules).into(), wrong, count(summary.fault_count)]
        });
        let chances = row
            .chances(brief)
            .into_iter()
            .map(|seats| seats.map_or("-".into(), |seats| percent(seats.first)));
        let figures = figures.unwrap_or(["-"; 3].map(String::from));
        [row.bot.clone(), row.status.into()].into_iter().chain(figures).chain(chances).collect()
    };
    let grid = Grid::default()
        .text(["bot", "status", "game"])
        .figures(["wrong", "faults"])
        .figures(opponents(brief).chain(["worst"]));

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
    if rows.iter().any(|row| row.status == "partial") {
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

pub fn csv(brief: &Brief, rows: &[Row]) -> Result<()> {
    let fixed = ["bot", "status", "game", "method", "positions", "winnable", "mistakes", "faults"];
    let seats = opponents(brief).chain(["worst_case"]).flat_map(|name| {
        ["first", "second"].map(|seat| spreadsheet_text(&format!("{name}_{seat}")))
    });
    let titles: Vec<String> =
        fixed.into_iter().map(String::from).chain(seats).chain(["detail".into()]).collect();
    let cells = |row: &Row| {
        let summary = row.summary.as_ref();
        let mut cells = vec![spreadsheet_text(&row.bot), row.status.into()];
        cells.extend(
            [summary.map(|s| game_name(&s.rules)), summary.map(|s| s.method.name())].map(field),
        );
        let counts = summary.map(|s| [s.positions, s.winnable, s.mistake_count, s.fault_count]);
        cells.extend((0..4).map(|at| field(counts.map(|counts| counts[at]))));
        cells.extend(
            row.chances(brief)
                .iter()
                .flat_map(|c| [c.map(|c| c.first), c.map(|c| c.second)])
                .map(field),
        );
        cells.push(spreadsheet_text(row.detail.as_deref().unwrap_or("")));
        cells
    };
    output::csv(&titles, rows.iter().map(cells))
}
