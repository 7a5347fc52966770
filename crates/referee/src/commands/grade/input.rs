//! The arguments of `grade` that say whose work is graded, and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ishitori_analysis::course::Layout;
use ishitori_analysis::text::quoted;
use ishitori_course::download::{self, NameEncoding};
use ishitori_course::grade::Submissions;
use strum::VariantArray;

use crate::commands::flags;
use crate::config::{GameChoice, Problem, assignment, is_tournament_file, values};

#[derive(clap::Args)]
pub struct InputFlags {
    /// The submissions, and the assignment's .toml file. Submissions are a course's download, a
    /// folder or archive, or one source file; if a student is in several, the last counts.
    /// A .toml file may also list the bots itself
    #[arg(value_name = "SUBMISSIONS|ASSIGNMENT", required_unless_present_any = ["one", "update"])]
    paths: Vec<PathBuf>,
    /// Grade this folder or archive as one student's submission
    #[arg(long, value_name = "FOLDER", conflicts_with = "from")]
    one: Option<PathBuf>,
    /// How the download is laid out: moodle, canvas, blackboard, brightspace, gradescope or plain
    /// [default: as its names show]
    #[arg(long, value_name = "LAYOUT")]
    from: Option<String>,
    /// The encoding of sheets, and of names in archives, that are not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

/// The validated form of `InputFlags`.
pub struct Input<'a> {
    pub submissions: Vec<Submissions<'a>>,
    /// The tournament file that has the rules, if there is one.
    pub assignment: Option<&'a Path>,
    pub layout: Option<Layout>,
    pub encoding: NameEncoding,
}

impl InputFlags {
    pub fn check(&self, choice: &GameChoice, is_update: bool) -> Result<Input<'_>> {
        let (files, works): (Vec<&Path>, Vec<&Path>) =
            self.paths.iter().map(PathBuf::as_path).partition(|path| is_toml(path));
        if let Some(sheet) = works.iter().find(|path| is_sheet(path)) {
            bail!(
                "{0} is a sheet, and no submission\nhelp: write `--gradebook {0}`",
                sheet.display()
            );
        } else if let Some(other) = works.first().filter(|_| self.one.is_some()) {
            bail!(
                "--one grades one submission, and {} is another\nhelp: leave one of them out",
                other.display()
            );
        }
        let mut submissions = Vec::from_iter(self.one.as_deref().map(Submissions::One));
        let work = |path| {
            if is_source_file(path) { Submissions::One(path) } else { Submissions::Class(path) }
        };
        submissions.extend(works.into_iter().map(work));
        ensure!(
            files.len() <= if submissions.is_empty() { 2 } else { 1 },
            "there are several assignments\nhelp: give one .toml file, with an [[event]] for each part"
        );
        if let Some(&path) = files.first().filter(|_| submissions.is_empty()) {
            let bots =
                Vec::from_iter(choice.with_file(path)?.0.into_iter().map(|entrant| entrant.bot));
            ensure!(
                !bots.is_empty() || is_update && files.len() == 1,
                "{} enters no bots\nhelp: give the submissions before it; or add --update, to write a folder of grades again",
                path.display()
            );
            submissions.extend((!bots.is_empty()).then_some(Submissions::Listed(bots)));
        }
        if let Some(path) = files.last() {
            let lists_them =
                files.len() == 1 && matches!(submissions[..], [Submissions::Listed(_)]);
            assignment::refuse_tournament_keys(path, lists_them)?;
        }
        ensure!(
            self.from.is_none() || submissions.iter().any(|it| matches!(it, Submissions::Class(_))),
            "--from is for a download, and none is given\nhelp: leave --from out"
        );
        Ok(Input {
            submissions,
            assignment: files.last().copied(),
            layout: flags::parse("--from", &self.from, layout)?,
            encoding: flags::parse("--encoding", &self.encoding, encoding)?.unwrap_or_default(),
        })
    }
}

fn is_toml(path: &Path) -> bool {
    is_tournament_file(&path.to_string_lossy())
}

fn is_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("csv"))
}

fn is_source_file(path: &Path) -> bool {
    !path.is_dir() && download::can_be_bot(&path.to_string_lossy())
}

fn layout(text: &str) -> Result<Layout, Problem> {
    let known = Layout::VARIANTS.iter().map(|layout| (layout.keyword(), *layout));
    values::keyword(text, &Vec::from_iter(known))
}

fn encoding(text: &str) -> Result<NameEncoding, Problem> {
    NameEncoding::named(text).ok_or_else(|| {
        Problem::new(format!("unknown encoding {}", quoted(text)))
            .help("name one such as shift_jis, gbk, big5, euc-kr, ibm866, windows-1252 or cp437")
    })
}

impl Input<'_> {
    pub fn is_one_submission(&self) -> bool {
        matches!(self.submissions[..], [Submissions::One(_)])
    }
}
