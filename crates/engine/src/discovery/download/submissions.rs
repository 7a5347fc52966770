//! Reading a whole download, or one submission.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ishitori_analysis::asking::Fault;
use ishitori_analysis::course::{EntryFile, Inventory, Layout, LeftOut, SubmissionFiles};
use ishitori_analysis::plan::{Bot, MAX_BOTS};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{list_some, quoted};

use super::archive::{Archive, Listing, Litter, NameEncoding, without_suffix};
use super::handouts::Handouts;
use super::layouts::{self, Handin, Owner};
use super::unpack::{Unpacker, is_disk_full};
use super::{bots, listed};
use crate::context::RunContext;
use crate::os::threads;

/// For all submissions together.
const MOST_BYTES: u64 = 8 << 30;
/// How many of the files that were left out a student's feedback names.
const MOST_REMARKED: usize = 5;

pub struct Submission {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// The name by which the course would match a file of feedback to the student.
    pub feedback_file: Option<String>,
    /// Its bot, or why it has none.
    pub bot: Result<Bot, Fault>,
    /// Paths within the submission.
    pub files: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

impl From<Bot> for Submission {
    fn from(bot: Bot) -> Submission {
        Submission {
            name: bot.name.clone(),
            id: None,
            late: false,
            feedback_file: None,
            bot: Ok(bot),
            files: Vec::new(),
            left_out: Vec::new(),
        }
    }
}

impl Submission {
    /// What the student should know of the files that were not used.
    pub fn remark(&self) -> Option<String> {
        let notable = self.left_out.iter().filter(|left_out| left_out.is_notable);
        let clauses: Vec<String> =
            notable.map(|file| format!("{} ({})", quoted(&file.path), file.reason)).collect();
        let named = list_some(clauses.iter(), MOST_REMARKED, "and");
        (!clauses.is_empty()).then(|| format!("Some files are left out: {named}."))
    }

    fn listed(&self, name: &str) -> Result<SubmissionFiles> {
        let entry = match &self.bot {
            Ok(bot) => bots::entry_file(bot)?,
            Err(fault) => EntryFile::Missing(fault.detail.clone()),
        };
        Ok(SubmissionFiles {
            bot: name.into(),
            id: self.id.clone(),
            late: self.late,
            entry,
            files: self.files.clone(),
            left_out: self.left_out.clone(),
        })
    }
}

pub struct Download {
    pub layout: Layout,
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// What belongs to no student.
    pub left_out: Vec<LeftOut>,
}

impl Download {
    /// Submissions that no course has laid out.
    pub fn plain(submissions: Vec<Submission>) -> Download {
        Download { layout: Layout::Plain, submissions, left_out: Vec::new() }
    }

    /// `names` has a name for each submission.
    pub fn inventory(&self, names: &[String], context: &RunContext) -> Result<Inventory> {
        let named = Vec::from_iter(self.submissions.iter().zip(names));
        let bots =
            threads::map(context.jobs, &named, |(submission, name)| submission.listed(name))?;
        Ok(Inventory { layout: self.layout, bots, left_out: self.left_out.clone() })
    }
}

/// How to read submissions.
pub struct Reading<'a> {
    /// The layout, if the teacher has stated it.
    pub layout: Option<Layout>,
    pub encoding: NameEncoding,
    pub handouts: Handouts,
    /// Each submission is unpacked into a folder here, which is named by its index.
    pub scratch: &'a Path,
    pub observer: &'a dyn Observer,
}

impl Reading<'_> {
    /// Reads a class's submissions from a folder or an archive.
    pub fn download(&self, input: &Path) -> Result<Download> {
        let mut listing = self.open(input)?;
        for entry in listing.entries.iter_mut().filter(|entry| entry.litter.is_none()) {
            if self.handouts.include(&mut listing.archive, entry) {
                entry.litter = Some(Litter { length: entry.path.len(), reason: Handouts::REASON });
            }
        }
        let (layout, mut sorted) =
            layouts::sort(&listing.entries, &mut listing.archive, self.layout).map_err(
                |error| anyhow!("cannot tell the students of {}: {error:#}", input.display()),
            )?;
        let handins = sorted.take_handins();
        ensure!(
            !handins.is_empty(),
            "{} holds no submissions\nhelp: give the course's download, or the folder that holds them",
            input.display()
        );
        ensure!(
            handins.len() <= MAX_BOTS,
            "{} submissions are past the limit of {MAX_BOTS}\nhelp: grade them in parts",
            handins.len()
        );
        let submissions = self.unpack_all(&mut listing.archive, handins)?;
        Ok(Download { layout, submissions, left_out: sorted.left_out })
    }

    /// Reads a file, an archive or a folder as one student's work, who is named after it.
    pub fn one(&self, input: &Path) -> Result<Download> {
        let unreadable = || format!("cannot read {}", input.display());
        let real = input.canonicalize().with_context(unreadable)?;
        let name = input.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
        let mut listing = match input.is_dir() {
            true => self.open(input)?,
            false => Listing::of_one_file(input).with_context(unreadable)?,
        };
        let owner = Owner::named(if input.is_dir() { &name } else { without_suffix(&name) });
        let handin = Handin { owner, ..Handin::unowned(&listing.entries) };
        Ok(Download::plain(self.unpack_all(&mut listing.archive, vec![handin])?))
    }

    /// Gives the bots of a tournament file copies of their files, where they can have them.
    pub fn copy_listed(&self, download: &mut Download) {
        for (index, submission) in download.submissions.iter_mut().enumerate() {
            let Ok(bot) = &mut submission.bot else { continue };
            let dir = self.folder_of(index);
            if let Some(copy) = listed::copy(bot, &dir, self.unpacker(&dir)) {
                *bot = copy;
            }
        }
    }

    fn folder_of(&self, index: usize) -> PathBuf {
        self.scratch.join(index.to_string())
    }

    fn unpacker<'a>(&'a self, dir: &'a Path) -> Unpacker<'a> {
        Unpacker::new(dir, self.encoding, &self.handouts)
    }

    fn open(&self, input: &Path) -> Result<Listing> {
        let listing = Listing::open(input, self.encoding, MOST_BYTES).map_err(|error| {
            anyhow!(
                "cannot read {}: {error:#}\nhelp: give a folder, a zip, a tar.gz, a source file \
                 or a tournament file",
                input.display()
            )
        })?;
        if let Some(name) = &listing.garbled {
            self.warn_of_garbled(&input.display().to_string(), name);
        }
        Ok(listing)
    }

    fn warn_of_garbled(&self, holder: &str, name: &str) {
        self.observer.warn(&format!(
            "{holder} has names that cannot be decoded, such as {}; give their encoding, as in \
             `--encoding shift_jis`",
            quoted(name)
        ));
    }

    fn unpack_all(&self, archive: &mut Archive, handins: Vec<Handin>) -> Result<Vec<Submission>> {
        let progress = self.observer.begin("unpacking", handins.len() as u64);
        let mut bytes = 0;
        let mut submissions = Vec::new();
        for (index, handin) in handins.into_iter().enumerate() {
            let dir = self.folder_of(index);
            let mut unpacker = self.unpacker(&dir);
            let bot = match unpacker.unpack(archive, &handin) {
                Ok(()) => {
                    bytes += unpacker.bytes;
                    bots::bot_in(&dir)
                }
                Err(error) if is_disk_full(&error) => {
                    let scratch = self.scratch.display();
                    return Err(anyhow!(
                        "there is no room to unpack into {scratch}\nhelp: free some, or set TMPDIR"
                    ));
                }
                Err(error) => {
                    let _ = fs::remove_dir_all(&dir);
                    unpacker.files = handin.entries.iter().map(|entry| entry.shown()).collect();
                    let hint = "hand in only the bot's own files, or one zip or tar.gz of them";
                    Err(Fault::failure(format!("{error:#}"), hint))
                }
            };
            ensure!(
                bytes <= MOST_BYTES,
                "the submissions unpack to more than the limit of {} GiB in all\n\
                 help: grade them in parts",
                MOST_BYTES >> 30
            );
            let Owner { name, id, late, feedback_file } = handin.owner;
            if let Some(garbled) = &unpacker.garbled {
                self.warn_of_garbled(&format!("an archive from {}", quoted(&name)), garbled);
            }
            let Unpacker { files, left_out, .. } = unpacker;
            submissions.push(Submission { name, id, late, feedback_file, bot, files, left_out });
            progress.advance(1);
        }
        Ok(submissions)
    }
}
