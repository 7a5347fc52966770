//! A check's findings, for a terminal and for a spreadsheet.

use anyhow::Result;

use super::findings::{Findings, Status, Step, Topic};
use crate::output;
use crate::text::grid::Grid;
use crate::text::{count, heading, plural, printable, spreadsheet_text, wrap};

pub fn one(findings: &Findings) -> String {
    let mut page = heading(&format!("Checking {}", findings.bot));
    for steps in findings.steps.chunk_by(|a, b| a.game == b.game) {
        page.extend(steps[0].game.map(|game| format!("\n{}", heading(&format!("In {game}")))));
        page.extend(steps.iter().map(lines));
    }
    page + match findings.first_problem().map(|step| step.status) {
        None => "\nPassed.\n",
        Some(Status::Failed) => "\nFailed.\n",
        Some(_) => "\nPassed, with a warning.\n",
    }
}

fn lines(step: &Step) -> String {
    let lead = format!("  {:9}", step.status.name());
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

fn statuses(findings: &Findings) -> [String; 6] {
    Topic::ALL.map(|topic| findings.status(topic).name().into())
}

pub fn class(all: &[Findings]) -> String {
    let row = |findings: &Findings| {
        let mut cells = statuses(findings);
        if !findings.games.is_empty() {
            cells[Topic::Games as usize] = findings.games.join(",");
        }
        [findings.bot.clone()].into_iter().chain(cells).collect()
    };
    let mut page = Grid::default()
        .text(["bot"])
        .text(Topic::ALL.map(Topic::name))
        .rows(all.iter().map(row))
        .render();
    for findings in all {
        page.extend(
            findings
                .first_problem()
                .map(|step| format!("\n{}{}", heading(&findings.bot), lines(step))),
        );
    }
    let passed = all.iter().filter(|findings| findings.passed).count();
    format!("{page}\n{} of {} passed.\n", count(passed as u64), plural(all.len() as u64, "bot"))
}

pub fn csv(all: &[Findings]) -> Result<()> {
    let titles =
        [&["bot", "passed", "plays"][..], &Topic::ALL.map(Topic::name), &["detail", "hint"]]
            .concat();
    let row = |findings: &Findings| {
        let problem = findings.first_problem();
        let fault = problem.and_then(|step| step.fault.as_ref());
        let detail =
            problem.map(|step| fault.map_or(step.detail.clone(), |fault| fault.gist(&step.detail)));
        let texts = [detail.as_ref(), fault.and_then(|fault| fault.hint.as_ref())];
        let mut cells = vec![
            spreadsheet_text(&findings.bot),
            findings.passed.to_string(),
            findings.games.join(" "),
        ];
        cells.extend(statuses(findings));
        cells.extend(texts.map(|text| spreadsheet_text(text.map_or("", String::as_str))));
        cells
    };
    output::csv(&titles, all.iter().map(row))
}
