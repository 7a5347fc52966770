//! The steps of grading. All input is validated before any bot runs.

use anyhow::Result;
use ishitori_analysis::compare::CompareSettings;
use ishitori_analysis::course::{
    Adjustment, FilledSheet, Gradebook, Inventory, Layout, LeftOut, PartResult, Student, Work,
};
use ishitori_analysis::plan::BotSpec;
use ishitori_render::comparison::MOST_LISTED_IN_A_PAGE;
use ishitori_render::gradebook::describe;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::scratch::Scratch;

use super::examine::{examine_parts, refuse_ungraded};
use super::folder::GradesFolder;
use super::ranking::Ranking;
use super::request::{Request, Submissions};
use super::{contents, notices, submissions};
use crate::download::Download;
use crate::ledger::{Ledger, PreviousRun, Record, Roster, Terms, read_adjustments};
use crate::upload::{CourseSheet, Matching, Recipient, SheetOptions};

pub enum Outcome {
    /// What a dry run has found.
    Listed(Inventory),
    Graded {
        book: Box<Gradebook>,
        /// The number of rows that were kept from an earlier run.
        kept: usize,
        layout: Layout,
        /// The ignored files that belong to no student.
        left_out: Vec<LeftOut>,
        sheet: Option<Box<FilledSheet>>,
    },
}

pub fn grade(mut request: Request, context: &RunContext) -> Result<Outcome> {
    let observer = &*context.observer;
    let claim =
        |out| GradesFolder::claim(out, request.submissions.iter().filter_map(Submissions::path));
    let folder = request.out.filter(|_| !request.is_dry_run).map(claim).transpose()?;
    let earlier = request.out.map(PreviousRun::read).transpose()?.unwrap_or_default();
    folder.iter().try_for_each(|folder| folder.check(&earlier.written))?;
    if let Some(ledger) = earlier.ledger.as_ref().filter(|_| request.is_update) {
        keep_unstated(&mut request, ledger, context);
    }
    let terms = Terms::new(&request.assignment, request.sampling);

    let scratch = Scratch::new()?;
    let known = if request.is_update { earlier.identities() } else { Vec::new() };
    let download = submissions::read(&mut request, known, scratch.path(), context)?;
    let mut roster = match request.is_update {
        true => earlier.update(&download, &terms)?,
        false => earlier.replace(&download),
    };
    let adjustments = adjustments(&request, &roster)?;
    let sheet = match_sheet(&request, &mut roster)?;
    let changed_terms = earlier.ledger.as_ref().map_or(Vec::new(), |it| terms.changes(&it.terms));
    notices::changes(&request, &roster, &earlier, &changed_terms, observer);
    if request.is_dry_run {
        sheet.iter().for_each(|sheet| notices::unmatched(sheet, observer));
        let names = Vec::from_iter(
            roster.graded.iter().map(|&at| roster.students[at].identity.bot.clone()),
        );
        let entry = &request.assignment.parts[0].entry;
        return download.inventory(&names, entry, context).map(Outcome::Listed);
    }

    let earlier_work = Vec::from_iter(roster.students.iter().map(|record| record.work.clone()));
    let bots = examine(&request, &download, &mut roster, context)?;
    let student = |(record, adjustment)| student(record, adjustment, request.is_anonymous);
    let students = roster.students.iter().zip(adjustments).map(student).collect();
    let mut book = Gradebook::new(request.assignment.clone(), students, describe);
    notices::regraded(&book, &roster.graded, &earlier_work, observer);
    if sheet.is_some() && roster.layout == Layout::Moodle {
        notices::above_maximum(&book, observer);
    }
    if let Some(folder) = &folder
        && earlier.ledger.is_some()
        && !(roster.dropped.is_empty() && changed_terms.is_empty())
    {
        folder.keep_ledger(context)?;
    }
    let mut played =
        earlier.ledger.filter(|_| request.is_update).map(|it| it.played).unwrap_or_default();
    played.resize(book.assignment.parts.len(), None);
    let mut ledger = Ledger {
        version: Ledger::VERSION,
        layout: roster.layout,
        terms,
        hints: request.assignment.hints,
        is_anonymous: request.is_anonymous,
        students: roster.students,
        played,
        written: earlier.written,
    };
    let mut filled = None;
    if let Some(folder) = &folder {
        let ranking = Ranking { book: &book, bots: &bots, seed: request.sampling.seed, context };
        if ranking.starts_bots() {
            contents::write(folder, &book, &mut ledger, sheet.as_ref(), context)?;
            observer.note("the grades are written; some bots now play games for their places");
        }
        book.rank(ranking.hold(&mut ledger.played)?);
        filled = contents::write(folder, &book, &mut ledger, sheet.as_ref(), context)?;
        notices::unranked(&book, observer);
    } else {
        refuse_ungraded(&book.rows[0].bot, book.rows[0].results())?;
    }
    Ok(Outcome::Graded {
        kept: book.rows.len() - roster.graded.len(),
        book: Box::new(book),
        layout: if request.submissions.is_empty() { roster.layout } else { download.layout },
        left_out: download.left_out,
        sheet: filled.map(Box::new),
    })
}

/// Takes the settings that an update omits from the ledger, so that a forgotten flag cannot change
/// points or reveal names or answers.
fn keep_unstated(request: &mut Request, ledger: &Ledger, context: &RunContext) {
    let parts = request.assignment.parts.iter_mut().zip(&request.stated.measures);
    for ((part, _), &measure) in
        parts.zip(&ledger.terms.measures).filter(|((_, stated), _)| !**stated)
    {
        part.measure = measure;
    }
    if !request.stated.hints && request.assignment.hints != ledger.hints {
        let (now, then) = (request.assignment.hints, ledger.hints);
        context.observer.note(&format!(
            "the hints stay `{then}`, as in the folder; `--hints {now}` changes them"
        ));
        request.assignment.hints = then;
    }
    request.is_anonymous |= ledger.is_anonymous;
}

fn adjustments(request: &Request, roster: &Roster) -> Result<Vec<Option<Adjustment>>> {
    let Some(out) = request.out else { return Ok(vec![None; roster.students.len()]) };
    let max_points = request.assignment.parts.iter().map(|part| part.points).sum();
    read_adjustments(out, &roster.students, max_points, request.encoding.for_text())
}

/// Finds each student's row in the course's sheet, and records whether the sheet marks them late.
fn match_sheet(request: &Request, roster: &mut Roster) -> Result<Option<Matching>> {
    let Some(path) = request.sheet else { return Ok(None) };
    let options = SheetOptions {
        column: request.column,
        assignment_title: request.assignment.title.as_deref(),
        encoding: request.encoding.for_text(),
        overwrites: request.overwrites_grades,
    };
    let identities = roster.students.iter().map(|record| &record.identity);
    let recipients =
        Vec::from_iter(identities.map(|it| Recipient { name: &it.name, id: it.id.as_deref() }));
    let sheet = CourseSheet::read(path, options)?.match_with(roster.layout, &recipients)?;
    for (index, record) in roster.students.iter_mut().enumerate() {
        record.is_late_in_sheet = sheet.calls_late(index);
    }
    Ok(Some(sheet))
}

/// Grades the download's bots, and stores the results in `roster`. Returns each student's bot, if
/// it was graded in this run.
fn examine(
    request: &Request,
    download: &Download,
    roster: &mut Roster,
    context: &RunContext,
) -> Result<Vec<Option<BotSpec>>> {
    let (assignment, has_folder) = (&request.assignment, request.out.is_some());
    let mut bots = vec![None; roster.students.len()];
    for (submission, &at) in download.submissions.iter().zip(&roster.graded) {
        let name = roster.students[at].identity.bot.clone();
        bots[at] = submission.bot.clone().ok().map(|bot| BotSpec { name, ..bot });
    }
    let settings = CompareSettings {
        games: Vec::new(),
        sampling: request.sampling,
        measure: Default::default(),
        positions: None,
        against: Vec::new(),
        baseline: None,
        most_listed: MOST_LISTED_IN_A_PAGE,
        with_map: has_folder,
        with_play: true,
    };
    let in_order = Vec::from_iter(roster.graded.iter().filter_map(|&at| bots[at].clone()));
    let mut results = examine_parts(&in_order, assignment, &settings, context)?.into_iter();
    for (submission, &at) in download.submissions.iter().zip(&roster.graded) {
        let mut parts = match &submission.bot {
            Ok(_) => results.next().expect("each bot has results"),
            Err(fault) => vec![PartResult::without_bot(fault.clone()); assignment.parts.len()],
        };
        if !has_folder {
            // Without an output folder the reader is taken to be the student, so limit the hints.
            parts = parts.iter().map(|result| assignment.hints.withheld(result)).collect();
        }
        let record = &mut roster.students[at];
        record.work = Work { parts, remark: submission.remark(), migrated_feedback: None }.into();
        record.is_late_in_download = submission.late;
    }
    Ok(bots)
}

fn student(record: &Record, adjustment: Option<Adjustment>, is_anonymous: bool) -> Student {
    let identity = &record.identity;
    Student {
        name: identity.bot.clone(),
        id: identity.id.clone(),
        alias: is_anonymous.then(|| identity.alias.clone()),
        page: identity.page(),
        is_late: record.is_late_in_download || record.is_late_in_sheet,
        work: record.work.clone(),
        adjustment,
    }
}
