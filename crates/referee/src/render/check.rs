//! A check's report, for a terminal and for a spreadsheet.

use anyhow::Result;
use ishitori_engine::check::{CheckReport, Status, Step, Topic};
use ishitori_engine::text::{count, plural, printable, wrap};
use strum::VariantArray;

use crate::render::grid::Grid;
use crate::render::{heading, spreadsheet_text};
use crate::terminal::output;

pub fn one(report: &CheckReport) -> String {
    let mut page = heading(&format!("Checking {}", report.bot));
    for steps in report.steps.chunk_by(|a, b| a.game == b.game) {
        page.extend(steps[0].game.map(|game| format!("\n{}", heading(&format!("In {game}")))));
        page.extend(steps.iter().map(lines));
    }
    page + match report.first_problem().map(|step| step.status) {
        None => "\nPassed.\n",
        Some(Status::Failed) => "\nFailed.\n",
        Some(_) => "\nPassed, with a warning.\n",
    }
}

fn lines(step: &Step) -> String {
    let lead = format!("  {:9}", step.status);
    let indent = " ".repeat(lead.len());
    let mut lines = wrap(&lead, &step.detail);
    lines.extend(step.fault.as_ref().map(|fault| fault.evidence(&indent)));
    lines.extend(
        step.reproduce
            .as_ref()
            .map(|command| format!("{indent}reproduce: {}\n", printable(command))),
    );
    lines
}

fn statuses(report: &CheckReport) -> Vec<String> {
    Topic::VARIANTS.iter().map(|&topic| report.status(topic).to_string()).collect()
}

pub fn class(all: &[CheckReport]) -> String {
    let row = |report: &CheckReport| {
        let mut cells = statuses(report);
        if !report.games.is_empty() {
            cells[Topic::Games as usize] = report.games.join(",");
        }
        [report.bot.clone()].into_iter().chain(cells).collect()
    };
    let mut page =
        Grid::default().text(["bot"]).text(Topic::VARIANTS).rows(all.iter().map(row)).render();
    for report in all {
        page.extend(
            report.first_problem().map(|step| format!("\n{}{}", heading(&report.bot), lines(step))),
        );
    }
    let passed = all.iter().filter(|report| report.passed).count();
    format!("{page}\n{} of {} passed.\n", count(passed as u64), plural(all.len() as u64, "bot"))
}

pub fn csv(all: &[CheckReport]) -> Result<()> {
    let titles = ["bot", "passed", "plays"]
        .map(String::from)
        .into_iter()
        .chain(Topic::VARIANTS.iter().map(Topic::to_string));
    let titles: Vec<String> = titles.chain(["detail", "hint"].map(String::from)).collect();
    let row = |report: &CheckReport| {
        let problem = report.first_problem();
        let fault = problem.and_then(|step| step.fault.as_ref());
        let detail =
            problem.map(|step| fault.map_or(step.detail.clone(), |fault| fault.gist(&step.detail)));
        let texts = [detail.as_ref(), fault.and_then(|fault| fault.hint.as_ref())];
        let mut cells =
            vec![spreadsheet_text(&report.bot), report.passed.to_string(), report.games.join(" ")];
        cells.extend(statuses(report));
        cells.extend(texts.map(|text| spreadsheet_text(text.map_or("", String::as_str))));
        cells
    };
    output::csv(&titles, all.iter().map(row))
}
