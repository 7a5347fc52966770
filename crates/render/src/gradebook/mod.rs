//! A class's grades: a row and a page of feedback for each submission.

mod feedback;

use std::path::Path;

use anyhow::Result;
use ishitori_analysis::asking::Fault;
use ishitori_analysis::compare::{ClassStatus, Comparison};
use ishitori_analysis::grades::{Grades, Student};
use ishitori_analysis::report::{EventReport, Report, Standing};
use ishitori_analysis::text::{names, percent, plural};
use serde::Serialize;

use super::report;
use super::report::words::cell;
use crate::comparison;
use crate::comparison_page::ComparisonPage;
use crate::grid::Grid;
use crate::page::Page;
use crate::sheet::{Sheet, SheetCell};

/// Excel takes a CSV file without it for a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const TITLES: [&str; 14] = [
    "bot",
    "id",
    "status",
    "score",
    "verdict",
    "finding",
    "faults",
    "against_perfect",
    "against_random",
    "place",
    "detail",
    "late",
    "alias",
    "feedback",
];

#[derive(Serialize)]
pub struct GradeRow {
    bot: String,
    id: Option<String>,
    status: ClassStatus,
    score: f64,
    verdict: String,
    finding: Option<String>,
    /// The positions at which it forfeits.
    faults: Option<u64>,
    against_perfect: Option<f64>,
    against_random: Option<f64>,
    place: Option<usize>,
    /// Why it does not run, or its first fault.
    detail: Option<String>,
    late: bool,
    alias: Option<String>,
    /// Its page, from the gradebook's folder.
    feedback: String,
    #[serde(skip)]
    comparison: Option<Comparison>,
    #[serde(skip)]
    failure: Option<Fault>,
    #[serde(skip)]
    remark: Option<String>,
    /// Where it was unpacked, which means nothing to a reader.
    #[serde(skip)]
    scratch: String,
}

pub struct Gradebook {
    pub rows: Vec<GradeRow>,
    tournament: Option<Report>,
}

impl Gradebook {
    /// `grades` has one for each submission with a bot.
    pub fn new(
        submissions: Vec<Student>,
        own_names: Vec<String>,
        aliases: Option<Vec<String>>,
        grades: Grades,
        scratch: &Path,
    ) -> Gradebook {
        let files = names::distinct(own_names.iter().map(|name| names::for_file(name)));
        let (mut book, mut grades) = (
            Gradebook { rows: Vec::new(), tournament: grades.tournament },
            grades.grades.into_iter(),
        );
        for (index, (submission, bot)) in submissions.into_iter().zip(own_names).enumerate() {
            let failure = submission.failure;
            let mut row = GradeRow {
                bot,
                id: submission.id,
                status: ClassStatus::Missing,
                score: 0.0,
                verdict: "No bot can be run from this submission.".into(),
                finding: None,
                faults: None,
                against_perfect: None,
                against_random: None,
                place: None,
                detail: failure.as_ref().map(|fault| fault.detail.clone()),
                late: submission.late,
                alias: aliases.as_ref().map(|aliases| aliases[index].clone()),
                feedback: format!("feedback/{}.html", files[index]),
                comparison: None,
                failure,
                remark: submission.remark,
                scratch: format!("{}/{index}/", scratch.display()),
            };
            if let Some(grade) = row.failure.is_none().then(|| grades.next()).flatten() {
                let (entry, summary) = (&grade.entry, grade.entry.summary.as_ref());
                row.verdict = match (summary, entry.status) {
                    (Some(summary), _) => comparison::verdict(summary),
                    (None, ClassStatus::Declined) => {
                        "It does not play the assignment's rules.".into()
                    }
                    (None, _) => "It cannot start.".into(),
                };
                (row.status, row.score, [row.against_perfect, row.against_random]) =
                    (entry.status, grade.score, grade.rates);
                (row.finding, row.faults) = (
                    summary.and_then(comparison::first_finding),
                    summary.map(|summary| summary.fault_count),
                );
                row.detail = entry.detail.as_ref().map(|detail| detail.replace(&row.scratch, ""));
                row.failure = entry.fault.clone().filter(|_| summary.is_none());
                row.comparison =
                    grade.comparison.map(|found| Comparison { bot: row.bot.clone(), ..found });
                row.place = book.standing(&row).map(|(_, standing)| standing.rank);
            }
            book.rows.push(row);
        }
        book
    }

    fn standing(&self, row: &GradeRow) -> Option<(&EventReport, &Standing)> {
        let event = self.tournament.as_ref()?.events.first()?;
        Some((event, event.standing(row.alias.as_ref().unwrap_or(&row.bot))?))
    }

    fn sheet(&self) -> Sheet {
        let fields = |row: &GradeRow| {
            vec![
                SheetCell::text(&row.bot),
                row.id.clone().into(),
                SheetCell::text(row.status),
                SheetCell::Rate(row.score),
                SheetCell::text(&row.verdict),
                row.finding.clone().into(),
                row.faults.into(),
                row.against_perfect.map(SheetCell::Rate).into(),
                row.against_random.map(SheetCell::Rate).into(),
                row.place.map(|place| place as u64).into(),
                row.detail.clone().into(),
                SheetCell::Truth(row.late),
                row.alias.clone().into(),
                SheetCell::text(&row.feedback),
            ]
        };
        Sheet::new(TITLES, self.rows.iter().map(fields))
    }

    /// The files of the folder of grades, each with its path within it. They are made one by one.
    pub fn files(&self) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
        let sheet = self.sheet();
        let shared = [
            ("index.html", self.index().map(String::into_bytes)),
            ("grades.csv", sheet.csv().map(|csv| [BYTE_ORDER_MARK.as_bytes(), &csv].concat())),
            ("grades.xlsx", sheet.xlsx()),
        ];
        let shared = shared.into_iter().map(|(path, bytes)| Ok((path.to_owned(), bytes?)));
        let feedback =
            |row: &GradeRow| Ok((row.feedback.clone(), self.feedback(row)?.into_bytes()));
        shared.chain(self.rows.iter().map(feedback))
    }

    /// For the teacher's terminal.
    pub fn summary(&self, out: &Path) -> Page {
        let cells = |row: &GradeRow| {
            let rates = [Some(row.score), row.against_perfect, row.against_random]
                .map(|rate| cell(rate, percent));
            [row.bot.clone(), row.status.to_string()]
                .into_iter()
                .chain(rates)
                .chain([cell(row.place, |place| place.to_string())])
                .collect()
        };
        let mut page = Page::default();
        page.table(
            Grid::default()
                .text(["bot", "status"])
                .figures(["score", "perfect", "random", "place"])
                .rows(self.rows.iter().map(cells)),
        );
        for (row, detail) in self.rows.iter().filter_map(|row| {
            Some((row, row.detail.as_ref().filter(|_| row.comparison.is_none())?))
        }) {
            page.paragraph(format!("{}: {detail}", row.bot));
        }
        page.paragraph(format!(
            "Graded {}. {} has grades.xlsx and grades.csv, a page for each student in feedback, \
             and the standings in index.html.",
            plural(self.rows.len() as u64, "submission"),
            out.display()
        ));
        page
    }

    /// The standings, with nothing in them that a bot has said.
    fn index(&self) -> Result<String> {
        let verdict = "Fewer than two bots play, so there is no class tournament.".into();
        let none = || {
            ComparisonPage {
                title: "Ishitori tournament".into(),
                verdict,
                ..ComparisonPage::default()
            }
            .html()
        };
        self.tournament
            .as_ref()
            .map_or_else(none, |tournament| report::html::render(tournament, false))
    }
}
