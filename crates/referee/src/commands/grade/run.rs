//! `referee grade`: from its flags to a request, and from the outcome to the terminal.

use anyhow::{Context, Result, ensure};
use ishitori_analysis::course::{FilledSheet, GradeRow, Layout, LeftOut};
use ishitori_course::grade::{Outcome, Protection, Request, grade, refuse_ungraded};
use ishitori_course::upload::UPLOAD;
use ishitori_render::{OutputFormat, gradebook, inventory, upload};
use ishitori_runner::sys::users;
use ishitori_tournament::pool::affordable_processes;
use serde::Serialize;

use super::args::{Args, Format};
use super::input::Input;
use crate::commands::flags;
use crate::config::bots::options;
use crate::config::{Task, TaskFlags};
use crate::exit_status::ExitStatus;
use crate::terminal::{self, output};

pub fn run(args: &Args) -> Result<ExitStatus> {
    let request = request(args)?;
    let jobs = flags::jobs(&args.jobs)?;
    let outcome = grade(request, &terminal::context(jobs.min(affordable_processes(jobs)).max(1)))?;
    output::despite_closing(print(&outcome, args))?;
    let Outcome::Graded { book, .. } = &outcome else { return Ok(ExitStatus::Passed) };
    let is_done = book.rows.iter().all(|row| row.excluded || row.points.points.is_some());
    Ok(if is_done { ExitStatus::Passed } else { ExitStatus::Failed })
}

fn request(args: &Args) -> Result<Request<'_>> {
    let choice = args.limits.with_rules(&args.rules);
    let input = args.input.check(&choice, args.update)?;
    check_output(args, &input)?;
    let flags =
        TaskFlags { keys: args.assignment_flags(), options: options::for_all(&args.option)? };
    let Task { assignment, sampling, stated } = Task::load(input.assignment, &choice, &flags)?;
    let user = |name| users::unprivileged(name).with_context(|| format!("--bot-user {name}"));
    Ok(Request {
        submissions: input.submissions,
        layout: input.layout,
        encoding: input.encoding,
        assignment,
        assignment_file: input.assignment,
        stated,
        protection: Protection {
            sandbox: if args.no_sandbox {
                None
            } else {
                choice.sandbox_anyway(input.assignment)?
            },
            fallback_user: args.bot_user.as_deref().map(user).transpose()?,
        },
        sampling,
        is_anonymous: args.anonymous,
        out: args.out.as_deref(),
        is_update: args.update,
        is_dry_run: args.dry_run,
        sheet: args.gradebook.as_deref(),
        column: args.column.as_deref(),
        overwrites_grades: args.overwrite_grades,
    })
}

fn check_output(args: &Args, input: &Input) -> Result<()> {
    ensure!(
        args.format != Format::Gradescope || input.is_one_submission() && !args.update,
        "--format gradescope is for one submission\nhelp: give a source file, or --one FOLDER"
    );
    ensure!(
        args.bot_user.is_none() || input.is_one_submission(),
        "--bot-user is for one submission, since bots of one user can read each other's files\n\
         help: grade a class where the sandbox can be used"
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

/// The JSON output of `grade`.
#[derive(Serialize)]
struct Results<'a> {
    layout: Layout,
    bots: &'a [GradeRow],
    /// The ignored files that belong to no student.
    left_out: &'a [LeftOut],
    gradebook: Option<&'a FilledSheet>,
}

fn print(outcome: &Outcome, args: &Args) -> Result<()> {
    let (book, kept, layout, left_out, sheet) = match outcome {
        Outcome::Listed(listed) if args.format == Format::Json => return output::json(listed),
        Outcome::Listed(listed) => {
            return output::document(inventory::document(listed), OutputFormat::Text);
        }
        Outcome::Graded { book, kept, layout, left_out, sheet } => {
            (book, *kept, *layout, left_out, sheet.as_deref())
        }
    };
    match (args.format, args.out.as_deref()) {
        (Format::Table, Some(out)) => {
            output::document(gradebook::summary(book, kept, out), OutputFormat::Text)?;
            let Some(sheet) = sheet else { return Ok(()) };
            output::document(upload::document(sheet, &out.join(UPLOAD)), OutputFormat::Text)
        }
        (Format::Table, None) => output::document(gradebook::feedback(book, 0), OutputFormat::Text),
        (Format::Json, _) => {
            output::json(&Results { layout, bots: &book.rows, left_out, gradebook: sheet })
        }
        (Format::Gradescope, _) => {
            refuse_ungraded(&book.rows[0].bot, book.rows[0].results())?;
            let results = serde_json::to_string_pretty(&gradebook::gradescope_results(book)?)?;
            output::stream(|out| writeln!(out, "{results}"))
        }
    }
}
