//! A folder of bots against perfect play, one row a bot.

use std::collections::BTreeSet;

use ishitori_analysis::compare::{
    Baseline, ClassEntry, ClassStatus, CompareSettings, Measure, Summary,
};
use ishitori_analysis::course::Points;
use ishitori_analysis::policy::Randomness;
use ishitori_analysis::stats::Estimate;
use ishitori_analysis::text::{self, count, list, percent, range};
use ishitori_analysis::variants;

use super::comparison::first_finding;
use super::words::{ACCURACY, SCORE, WON_POSITION};
use crate::document::{Block, Body, Document, OutputFormat, Sheet, SheetCell, Table, or_dash};

/// `baseline` is given only for the sheet of a single bot, which is written as a class of one. With
/// an assignment, each row's `points` follow the figures of its first part.
pub fn document<'a>(
    settings: &'a CompareSettings,
    rows: &'a [ClassEntry],
    baseline: Option<&'a Baseline>,
    points: Option<&'a [Points]>,
) -> Document<'a> {
    let (has_points, points) = (points.is_some(), points.unwrap_or_default());
    let document = Document::new(move |body| {
        body.web_title("Bots against best play");
        body.names(rows.iter().map(|row| &row.bot));
        let mut table = table(settings, rows).figures(has_points.then_some("points"));
        for (cells, own) in table.rows.iter_mut().zip(points) {
            cells[1] = own.status().to_string();
            cells.push(or_dash(own.points, text::points));
        }
        body.table(table);
        if let Some([first, _, ..]) = points.first().map(|own| &own.parts[..]) {
            body.paragraph(format!(
                "The status and the points are of all parts, and the other figures of {}.",
                text::quoted(&first.event)
            ));
        }
        legend(body, settings.measure, rows);
        for row in rows {
            remark(body, row);
        }
    });
    document.with_sheet(move |format| {
        // Programs read the CSV, whose columns therefore stay as they were first released.
        let has_findings = has_points || format != OutputFormat::Csv;
        let columns = SheetColumns { settings, baseline, has_findings };
        let mut titles = columns.titles();
        titles
            .extend(["points", "max_points"].into_iter().filter(|_| has_points).map(String::from));
        let cells = |(at, row)| {
            let own =
                points.get(at).map(|own: &Points| vec![own.points.into(), own.max_points.into()]);
            [columns.cells(row), own.unwrap_or_default()].concat()
        };
        Sheet::new(titles, rows.iter().enumerate().map(cells))
    })
}

/// The opponents' names, in the order of [`win_rates`].
fn opponents(settings: &CompareSettings) -> impl Iterator<Item = &str> {
    const USUAL: [&str; 2] = ["perfect", "random"];
    let further = settings.against.iter().map(|bot| bot.name.as_str());
    USUAL.into_iter().chain(further.filter(|name| !USUAL.contains(name)))
}

/// A bot's win rates against each opponent, and last in the worst case.
fn win_rates(row: &ClassEntry, settings: &CompareSettings) -> Vec<Option<[Estimate; 2]>> {
    let summary = row.summary.as_ref();
    let against = |name| Some(summary?.against.iter().find(|it| it.bot == name)?.by_seat());
    opponents(settings).map(against).chain([summary.and_then(|it| it.worst_case)]).collect()
}

fn game_name(summary: &Summary) -> String {
    variants::info(&summary.rules).name.into()
}

fn table(settings: &CompareSettings, rows: &[ClassEntry]) -> Table {
    Table::default()
        .text(["bot", "status", "game"])
        .figures([&settings.measure.to_string(), "wrong", "faults"])
        .figures(opponents(settings).chain(["worst"]))
        .rows(rows.iter().map(|row| table_row(settings, row)))
}

fn table_row(settings: &CompareSettings, row: &ClassEntry) -> Vec<String> {
    let summary = row.summary.as_ref();
    let wrong =
        |summary: &Summary| format!("{}/{}", count(summary.mistake_count), count(summary.winnable));
    let mut cells = vec![
        row.bot.clone(),
        row.status.to_string(),
        or_dash(summary, game_name),
        or_dash(summary, |summary| percent(summary.measured().value)),
        or_dash(summary, wrong),
        or_dash(summary, |summary| count(summary.fault_count)),
    ];
    for rates in win_rates(row, settings) {
        cells.push(or_dash(rates, |[first, _]| percent(first.value)));
    }
    cells
}

fn legend(body: &mut Body, measure: Measure, rows: &[ClassEntry]) {
    let rules: BTreeSet<String> =
        rows.iter().filter_map(|row| Some(row.summary.as_ref()?.rules.to_string())).collect();
    if !rules.is_empty() {
        body.paragraph(format!(
            "On {}. `wrong` counts the won positions where a bot makes a losing move, and `faults` \
             the positions where it makes no legal move. The other columns are its win rates when \
             it moves first, against that opponent or in the worst case.",
            list(rules, "and on")
        ));
        body.definitions([WON_POSITION, ACCURACY, SCORE]);
    }
    if rows.iter().any(|row| row.status == ClassStatus::Partial) {
        body.paragraph(
            "A partial row ends where the bot passed --max-faults; the positions that it was not \
             asked about count as wrong in its score.",
        );
    }
    let sampled = |row: &ClassEntry| {
        Some(format!("{} {}", row.bot, range(row.summary.as_ref()?.measured().interval?)))
    };
    let sampled = Vec::from_iter(rows.iter().filter_map(sampled));
    if !sampled.is_empty() {
        body.paragraph(format!(
            "Some figures are sampled. The 95% intervals of the {measure} are: {}.",
            sampled.join("; ")
        ));
    }
    let is_unseeded = |row: &&ClassEntry| {
        row.summary.as_ref().is_some_and(|all| all.chance == Randomness::Unseeded)
    };
    let unseeded = Vec::from_iter(rows.iter().filter(is_unseeded).map(|row| &row.bot));
    if !unseeded.is_empty() {
        body.paragraph(format!(
            "These gave different answers to the same question, so their figures may not repeat: {}.",
            list(unseeded, "and")
        ));
    }
}

/// The one thing most worth saying about a bot, if there is any.
fn remark(body: &mut Body, row: &ClassEntry) {
    if let Some(fault) = &row.fault {
        // A finding explains the bot's faults only if the bot misunderstands the move format.
        let misread = row.summary.as_ref().filter(|summary| summary.misreading.is_some());
        let cause = misread.and_then(first_finding).map(|text| format!(" {text}"));
        body.paragraph(format!("{}:{}", row.bot, cause.unwrap_or_default()));
        body.add(Block::Fault(fault.clone()));
    } else if let Some(reason) = &row.detail {
        body.paragraph(format!("{} does not play: {reason}.", row.bot));
    } else if let Some(finding) = row.summary.as_ref().and_then(first_finding) {
        body.paragraph(format!("{}: {finding}", row.bot));
    }
}

/// What decides which columns a sheet has.
struct SheetColumns<'a> {
    settings: &'a CompareSettings,
    baseline: Option<&'a Baseline>,
    has_findings: bool,
}

impl SheetColumns<'_> {
    fn titles(&self) -> Vec<String> {
        let figures =
            ["bot", "status", "game", "method", "positions", "winnable", "mistakes", "faults"];
        let mut titles = Vec::from(figures.map(String::from));
        for name in opponents(self.settings).chain(["worst_case"]) {
            titles.extend([format!("{name}_first"), format!("{name}_second")]);
        }
        titles.push("detail".into());
        if self.baseline.is_some() {
            titles.extend(["baseline", "mended", "broken"].map(String::from));
        }
        if self.has_findings {
            titles.extend(["accuracy", "finding", "score"].map(String::from));
        }
        titles.extend(
            self.settings.measure.default_other_bot().map(|_| self.settings.measure.to_string()),
        );
        titles
    }

    fn cells(&self, row: &ClassEntry) -> Vec<SheetCell> {
        let summary = row.summary.as_ref();
        let mut cells = vec![
            SheetCell::text(&row.bot),
            SheetCell::text(row.status),
            summary.map(game_name).into(),
            summary.map(|summary| summary.method.to_string()).into(),
            summary.map(|summary| summary.positions).into(),
            summary.map(|summary| summary.winnable).into(),
            summary.map(|summary| summary.mistake_count).into(),
            summary.map(|summary| summary.fault_count).into(),
        ];
        for rates in win_rates(row, self.settings) {
            cells.push(rates.map(|[first, _]| first.value).into());
            cells.push(rates.map(|[_, second]| second.value).into());
        }
        cells.push(row.detail.clone().into());
        if let Some(old) = self.baseline {
            cells.extend([
                SheetCell::text(&old.bot),
                old.mended_count.into(),
                old.broken_count.into(),
            ]);
        }
        if self.has_findings {
            cells.push(summary.and_then(|summary| summary.accuracy).into());
            cells.push(summary.and_then(first_finding).into());
            cells.push(summary.map(|summary| summary.score.score().value).into());
        }
        if self.settings.measure.default_other_bot().is_some() {
            cells.push(summary.map(|summary| summary.measured().value).into());
        }
        cells
    }
}
