//! The steps of `grade`. All that can be refused is refused before any bot runs.

use std::path::Path;

use anyhow::{Result, ensure};
use ishitori_analysis::course::{FilledSheet, Layout, LeftOut};
use ishitori_analysis::text::{count, list_some, plural};
use ishitori_engine::context::RunContext;
use ishitori_engine::discovery::download::{Download, Handouts};
use ishitori_engine::grade::GradesFolder;
use ishitori_engine::ledger::{Earlier, Identity, Roster, Terms};
use ishitori_engine::os::scratch::Scratch;
use ishitori_engine::players::affordable_processes;
use ishitori_engine::upload::{ColumnChoice, CourseSheet, Matching, Recipient, UPLOAD};
use ishitori_render::gradebook::{GradeRow, Gradebook};
use ishitori_render::{OutputFormat, inventory, upload};
use serde::Serialize;

use super::args::{Args, Format};
use super::examine::Examination;
use super::folder::Contents;
use super::input::Input;
use crate::commands::flags;
use crate::terminal::{self, output};

/// How many students a note names.
const MOST_NAMED: usize = 20;

pub fn run(args: &Args) -> Result<()> {
    let jobs = flags::jobs(&args.jobs)?;
    let context = terminal::context(jobs.min(affordable_processes(jobs)).max(1));
    let input = args.input.check()?;
    check_output(args, &input)?;
    let choice = args.limits.with_rules(&args.rules);
    let examination = Examination::new(args, &choice, input.assignment)?;
    let assignment = &examination.task.assignment;
    let terms = Terms::new(assignment, examination.settings.sampling, args.anonymous);
    let out = args.out.as_deref();
    let folder = out.map(|out| GradesFolder::claim(out, input.path)).transpose()?;
    let earlier = out.map(Earlier::read).transpose()?.unwrap_or_default();

    let scratch = Scratch::new()?;
    let adapter = examination.task.entry.adapter.as_deref();
    let own_files = [input.assignment, adapter, args.gradebook.as_deref()];
    let handouts = Handouts::read(own_files.into_iter().flatten());
    let reading = input.reading(handouts, scratch.path(), &*context.observer);
    let mut download = input.read(&reading, &choice)?;
    examination.enter(&mut download, args, &choice, input.assignment)?;
    if input.lists_bots() && !args.dry_run {
        reading.copy_listed(&mut download);
    }
    let roster = match args.update {
        true => earlier.update(&download, &terms)?,
        false => earlier.replace(&download),
    };
    let sheet = match_sheet(args, assignment.title.as_deref(), &roster)?;
    if args.update {
        announce_update(&roster);
    }
    announce_removals(args, &roster);
    if args.dry_run {
        sheet.iter().for_each(announce_unmatched);
        return list(&download, &roster, args.format, &context);
    }
    input.announce(&download);

    let mut graded = examination.grade(&download.submissions, &roster, scratch.path(), &context)?;
    let mut filled = None;
    if let Some((out, folder)) = out.zip(folder) {
        filled =
            Contents::new(out, &graded, roster, terms)?.write(&folder, sheet.as_ref(), &context)?;
    }
    if out.is_none() {
        // A teacher has a folder, so this reader is the student.
        graded.book.withhold_findings();
    }
    if graded.keeps_standings {
        output::note(
            "the standings stay as they were, and this work has no place in them, since some bots \
             would have to play games again; grade the whole class for new standings",
        );
    }
    print(&graded.book, &download, filled, args)
}

fn check_output(args: &Args, input: &Input) -> Result<()> {
    ensure!(
        args.format != Format::Gradescope || input.is_one_submission() && !args.update,
        "--format gradescope is for one submission\nhelp: give a source file, or --one FOLDER"
    );
    ensure!(
        args.out.is_some() || args.dry_run || input.is_one_submission(),
        "a class's grades need a folder\nhelp: add `--out graded`; or --one, if this is one submission"
    );
    ensure!(
        args.out.is_some() || args.dry_run || args.gradebook.is_none(),
        "the sheet of --gradebook is filled in within a folder\nhelp: add `--out graded`"
    );
    Ok(())
}

/// Finds everyone's row in the sheet of `--gradebook`.
fn match_sheet(args: &Args, title: Option<&str>, roster: &Roster) -> Result<Option<Matching>> {
    fn recipient(identity: &Identity) -> Recipient<'_> {
        Recipient { name: &identity.name, id: identity.id.as_deref() }
    }
    let Some(path) = &args.gradebook else { return Ok(None) };
    let choice = ColumnChoice { named: args.column.as_deref(), assignment_title: title };
    let everyone = roster.graded.iter().chain(roster.kept.iter().map(|record| &record.identity));
    let recipients: Vec<Recipient> = everyone.map(recipient).collect();
    CourseSheet::read(path, choice)?.match_with(roster.layout, &recipients).map(Some)
}

fn list(download: &Download, roster: &Roster, format: Format, context: &RunContext) -> Result<()> {
    let names: Vec<String> = roster.graded.iter().map(|identity| identity.bot.clone()).collect();
    let listed = download.inventory(&names, context)?;
    match format {
        Format::Json => output::json(&listed),
        _ => output::document(inventory::document(&listed), OutputFormat::Text),
    }
}

fn announce_update(roster: &Roster) {
    let newcomers = match &roster.newcomers[..] {
        [] => "nobody".into(),
        names => list_some(names.iter(), MOST_NAMED, "and"),
    };
    output::note(&format!(
        "{} kept, and {} to grade again; new in the folder: {newcomers}",
        plural(roster.kept.len() as u64, "student"),
        count((roster.graded.len() - roster.newcomers.len()) as u64)
    ));
}

/// Tells what this run takes out of the folder, while there is still time to stop it.
fn announce_removals(args: &Args, roster: &Roster) {
    let Some(out) = &args.out else { return };
    if !roster.dropped.is_empty() {
        output::warn(&format!(
            "this replaces the grades in {}, and removes those who are not in the download: {}\n\
             help: --update keeps them; once they are gone, grade their download again first",
            out.display(),
            list_some(roster.dropped.iter(), MOST_NAMED, "and")
        ));
    }
    let upload = out.join(UPLOAD);
    if args.gradebook.is_none() && upload.exists() {
        output::note(&format!(
            "{} would be out of date, and is removed; --gradebook writes it anew",
            upload.display()
        ));
    }
}

fn announce_unmatched(sheet: &Matching) {
    for (place, students) in [
        ("in the sheet, but not in the download", &sheet.only_in_sheet()),
        ("in the download, but not in the sheet", &sheet.only_in_download),
    ] {
        if !students.is_empty() {
            output::note(&format!("{place}: {}", list_some(students.iter(), MOST_NAMED, "and")));
        }
    }
}

/// The JSON of `grade`.
#[derive(Serialize)]
struct Results<'a> {
    layout: Layout,
    bots: &'a [GradeRow],
    /// What belongs to no student.
    left_out: &'a [LeftOut],
    gradebook: Option<FilledSheet>,
}

fn print(
    book: &Gradebook,
    download: &Download,
    filled: Option<FilledSheet>,
    args: &Args,
) -> Result<()> {
    match (args.format, args.out.as_deref()) {
        (Format::Table, Some(out)) => print_summary(book, out, filled),
        (Format::Table, None) => output::print(&book.feedback(&book.rows[0], OutputFormat::Text)?),
        (Format::Json, _) => output::json(&Results {
            layout: download.layout,
            bots: &book.rows,
            left_out: &download.left_out,
            gradebook: filled,
        }),
        (Format::Gradescope, _) => {
            let results = serde_json::to_string_pretty(&book.gradescope(&book.rows[0])?)?;
            output::stream(|out| writeln!(out, "{results}"))
        }
    }
}

fn print_summary(book: &Gradebook, out: &Path, filled: Option<FilledSheet>) -> Result<()> {
    output::document(book.summary(out), OutputFormat::Text)?;
    match &filled {
        Some(sheet) => {
            output::document(upload::document(sheet, &out.join(UPLOAD)), OutputFormat::Text)
        }
        None => Ok(()),
    }
}
