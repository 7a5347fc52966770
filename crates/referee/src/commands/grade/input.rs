//! The arguments of `grade` that say whose work is graded, and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ishitori_analysis::course::{Layout, LeftOut};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{count, list_some, plural, quoted};
use ishitori_engine::discovery::download::{self, Download, Handouts, NameEncoding, Reading};
use strum::VariantArray;

use crate::commands::flags;
use crate::config::{GameChoice, Problem, is_tournament_file, values};
use crate::terminal::output;

/// How many files a warning names.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct InputFlags {
    /// A course's download, a folder or archive of submissions, one source file, or a tournament
    /// file with the bots
    #[arg(required_unless_present = "one")]
    submissions: Option<PathBuf>,
    /// The assignment's file, with its parts and limits
    assignment: Option<PathBuf>,
    /// Grade this folder or archive as one student's submission
    #[arg(long, value_name = "FOLDER", conflicts_with = "from")]
    one: Option<PathBuf>,
    /// How the download is laid out: moodle, canvas, blackboard, brightspace, gradescope or plain
    /// [default: as its names show]
    #[arg(long, value_name = "LAYOUT")]
    from: Option<String>,
    /// The encoding of names in archives that do not state it, such as shift_jis
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Class,
    One,
    TournamentFile,
}

/// The same arguments, checked.
pub struct Input<'a> {
    pub path: &'a Path,
    /// The tournament file that has the rules, if there is one.
    pub assignment: Option<&'a Path>,
    shape: Shape,
    layout: Option<Layout>,
    encoding: NameEncoding,
}

impl InputFlags {
    pub fn check(&self) -> Result<Input<'_>> {
        let given = [&self.one, &self.submissions, &self.assignment];
        let mut paths: Vec<&Path> = given.into_iter().flatten().map(PathBuf::as_path).collect();
        if self.one.is_none() && paths.len() == 2 && is_toml(paths[0]) && is_work(paths[1]) {
            paths.swap(0, 1);
        }
        let path = paths[0];
        let assignment = paths.get(1).copied();
        if let Some(other) = paths[1..].iter().find(|path| is_work(path)).or(paths.get(2)) {
            bail!(
                "{} stands where the assignment's file belongs\n\
                 help: grade one download at a time, and add the next with --update",
                other.display()
            );
        }
        if let Some(sheet) = assignment.filter(|path| is_sheet(path)) {
            bail!(
                "{0} stands where the assignment's file belongs\nhelp: write `--gradebook {0}`",
                sheet.display()
            );
        }
        let shape = if self.one.is_some() || is_source_file(path) {
            Shape::One
        } else if is_toml(path) {
            Shape::TournamentFile
        } else {
            Shape::Class
        };
        ensure!(
            self.from.is_none() || shape == Shape::Class,
            "--from is for a download, and {} is none\nhelp: leave --from out",
            path.display()
        );
        Ok(Input {
            path,
            assignment: assignment.or((shape == Shape::TournamentFile).then_some(path)),
            shape,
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

fn is_work(path: &Path) -> bool {
    path.is_dir() || is_source_file(path) || download::is_archive(&path.to_string_lossy())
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
        self.shape == Shape::One
    }

    pub fn lists_bots(&self) -> bool {
        self.shape == Shape::TournamentFile
    }

    /// How to read it, with a numbered folder in `scratch` for each submission.
    pub fn reading<'a>(
        &self,
        handouts: Handouts,
        scratch: &'a Path,
        observer: &'a dyn Observer,
    ) -> Reading<'a> {
        Reading { layout: self.layout, encoding: self.encoding, handouts, scratch, observer }
    }

    pub fn read(&self, reading: &Reading, choice: &GameChoice) -> Result<Download> {
        match self.shape {
            Shape::Class => reading.download(self.path),
            Shape::One => reading.one(self.path),
            Shape::TournamentFile => self.bots_of_file(choice),
        }
    }

    fn bots_of_file(&self, choice: &GameChoice) -> Result<Download> {
        let (entrants, _) = choice.with_file(self.path)?;
        ensure!(
            !entrants.is_empty(),
            "{} enters no bots\nhelp: give the submissions before it",
            self.path.display()
        );
        Ok(Download::plain(entrants.into_iter().map(|entrant| entrant.bot.into()).collect()))
    }

    /// Tells the teacher how a class was read, and what in it is not graded.
    pub fn announce(&self, download: &Download) {
        if self.shape != Shape::Class {
            return;
        }
        let submissions = &download.submissions;
        let files: usize = submissions.iter().map(|submission| submission.files.len()).sum();
        let within: usize = submissions.iter().map(|submission| submission.left_out.len()).sum();
        let left_out = match within + download.left_out.len() {
            0 => String::new(),
            some => format!(", and {} left out; --dry-run lists them", count(some as u64)),
        };
        output::note(&format!(
            "read as {}: {} with {}{left_out}",
            download.layout.description(),
            plural(submissions.len() as u64, "submission"),
            plural(files as u64, "file")
        ));
        let strays: Vec<&LeftOut> =
            download.left_out.iter().filter(|left_out| left_out.is_notable).collect();
        if !strays.is_empty() {
            let names =
                list_some(strays.iter().map(|stray| quoted(&stray.path)), MOST_NAMED, "and");
            output::warn(&format!("not graded, since no student is named for it: {names}"));
        }
    }
}
