//! A check's report, for a terminal and for a spreadsheet.

use ishitori_analysis::check::{CheckReport, CheckStep, Status, Topic};
use ishitori_analysis::text::{count, plural, printable, wrap};
use strum::VariantArray;

use crate::grid::Grid;
use crate::heading;
use crate::sheet::{Sheet, SheetCell};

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

fn lines(step: &CheckStep) -> String {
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

pub fn sheet(all: &[CheckReport]) -> Sheet {
    let titles = ["bot", "passed", "plays"]
        .map(String::from)
        .into_iter()
        .chain(Topic::VARIANTS.iter().map(Topic::to_string));
    let row = |report: &CheckReport| {
        let problem = report.first_problem();
        let fault = problem.and_then(|step| step.fault.as_ref());
        let detail =
            problem.map(|step| fault.map_or(step.detail.clone(), |fault| fault.gist(&step.detail)));
        let mut fields = vec![
            SheetCell::text(&report.bot),
            SheetCell::Truth(report.passed),
            report.games.join(" ").into(),
        ];
        fields.extend(statuses(report).into_iter().map(SheetCell::Text));
        fields.extend([detail, fault.and_then(|fault| fault.hint.clone())].map(SheetCell::from));
        fields
    };
    Sheet::new(titles.chain(["detail", "hint"].map(String::from)), all.iter().map(row))
}
