//! What a check found, of one bot or of a class.

use std::slice;

use ishitori_analysis::check::{CheckReport, CheckStep, Status, Topic};
use ishitori_analysis::text::{count, plural};
use strum::VariantArray;

use super::{entered, fix, words};
use crate::document::{Body, Document, Evidence, ListItem, Sheet, SheetCell, Table};

const NOT_REPRODUCED: &str = "A fresh process has no fault here. If the same code had one in a \
    tournament or a comparison, that fault depends on earlier questions. Look for a variable that \
    outlives a move: one process plays many games side by side.";

/// Every step of one bot's check.
pub fn of_bot(report: &CheckReport) -> Document<'_> {
    let document = Document::new(move |body| {
        body.title(format!("Checking {}", report.bot));
        if let Some(step) = report.first_problem().filter(|step| step.status == Status::Failed) {
            what_to_fix(body, step);
        }
        entered::lay_out(body, &report.entry);
        // A replay of one position is run to see the bot's move, so all its steps are shown.
        let is_shown = |step: &&CheckStep| {
            !body.is_brief()
                || report.is_replay
                || step.step == Topic::Games
                || !matches!(step.status, Status::Ok | Status::Skipped)
        };
        let shown = Vec::from_iter(report.steps.iter().filter(is_shown));
        for steps in shown.chunk_by(|a, b| a.rules == b.rules) {
            if let Some((game, rules)) = steps[0].game.zip(steps[0].rules.as_deref()) {
                let is_repeated = report.games.iter().filter(|other| **other == game).count() > 1;
                body.heading(format!("In {}", if is_repeated { rules } else { game }));
            }
            for step in steps {
                body.entry(entry(step));
            }
        }
        let has_seed = |step: &CheckStep| {
            step.seed.is_some() || step.step == Topic::Repeatable && step.status != Status::Skipped
        };
        if report.steps.iter().any(has_seed) {
            body.definitions([words::SEED]);
        }
        body.outcome(match report.first_problem().map(|step| step.status) {
            _ if report.is_replay && report.passed => NOT_REPRODUCED,
            None => "Passed.",
            Some(Status::Failed) => "Failed.",
            Some(_) => "Passed, with a warning.",
        });
    });
    document.with_sheet(move |_| sheet(slice::from_ref(report)))
}

fn what_to_fix(body: &mut Body, step: &CheckStep) {
    let sentence = match (&step.fault, &step.position) {
        (Some(fault), Some(position)) => format!("At {}, {}.", position.in_words(), fault.detail),
        _ => fix::as_sentence(&step.detail),
    };
    let hint = step.fault.as_ref().and_then(|fault| fault.hint.as_ref());
    let sentence = sentence + &hint.map(|hint| format!(" Help: {hint}.")).unwrap_or_default();
    fix::lay_out(body, &sentence, step.fault.as_ref().and_then(|fault| fault.line.as_deref()));
    if step.position.as_ref().is_some_and(|at| at.names_heaps() && at.numbers().len() > 1) {
        body.aside(words::HEAP_NUMBERS);
    }
}

/// A row for each bot, and each one's first problem.
pub fn of_class(reports: &[CheckReport]) -> Document<'_> {
    let document = Document::new(move |body| {
        body.table(
            Table::default()
                .text(["bot"])
                .text(Topic::VARIANTS)
                .rows(reports.iter().map(table_row)),
        );
        for report in reports {
            if let Some(step) = report.first_problem() {
                body.heading(&report.bot);
                body.entry(entry(step));
            }
        }
        let passed = reports.iter().filter(|report| report.passed).count() as u64;
        body.outcome(format!(
            "{} of {} passed.",
            count(passed),
            plural(reports.len() as u64, "bot")
        ));
    });
    document.with_sheet(move |_| sheet(reports))
}

fn entry(step: &CheckStep) -> ListItem {
    ListItem {
        label: Some(format!("{:9}", step.status)),
        evidence: Evidence { fault: step.fault.clone(), reproduce: step.reproduce.clone() },
        ..ListItem::new(&step.detail)
    }
}

fn table_row(report: &CheckReport) -> Vec<String> {
    let mut cells = vec![report.bot.clone()];
    cells.extend(Topic::VARIANTS.iter().map(|&topic| match topic {
        Topic::Games if !report.games.is_empty() => report.games.join(","),
        _ => report.status(topic).to_string(),
    }));
    cells
}

fn sheet(reports: &[CheckReport]) -> Sheet {
    let mut titles = vec!["bot".into(), "passed".into(), "plays".into()];
    titles.extend(Topic::VARIANTS.iter().map(Topic::to_string));
    titles.extend(["detail".into(), "hint".into()]);
    Sheet { titles, rows: reports.iter().map(sheet_row).collect() }
}

fn sheet_row(report: &CheckReport) -> Vec<SheetCell> {
    let problem = report.first_problem();
    let fault = problem.and_then(|step| step.fault.as_ref());
    let detail =
        problem.map(|step| fault.map_or(step.detail.clone(), |fault| fault.gist(&step.detail)));
    let mut cells = vec![
        SheetCell::text(&report.bot),
        SheetCell::Truth(report.passed),
        report.games.join(" ").into(),
    ];
    cells.extend(Topic::VARIANTS.iter().map(|&topic| SheetCell::text(report.status(topic))));
    cells.push(detail.into());
    cells.push(fault.and_then(|fault| fault.hint.clone()).into());
    cells
}
