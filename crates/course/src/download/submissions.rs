//! Reading a whole download, or one submission.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ishitori_analysis::asking::{FailureCause, Fault, FaultKind};
use ishitori_analysis::course::{
    EntryFile, Inventory, Layout, LeftOut, SharedEntry, SubmissionFiles,
};
use ishitori_analysis::plan::{BotSpec, MAX_BOTS};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{list_some, quoted};
use ishitori_bot::Rng;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::conventions::TEMP_VARIABLE;
use ishitori_runner::sys::{files, threads};

use super::archive::{Archive, JunkMark, Listing, NameEncoding, without_suffix};
use super::handouts::Handouts;
use super::layouts::{self, Owner, RawSubmission};
use super::unpack::{Unpacker, Unreadable, is_disk_full};
use super::{bots, listed};

/// The limit on the unpacked size of all submissions together.
const MOST_BYTES: u64 = 8 << 30;
/// The maximum number of left-out files that a student's feedback names.
const MOST_REMARKED: usize = 5;

pub struct Submission {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// The name that a feedback file needs for the course platform to match it to the student.
    pub feedback_file: Option<String>,
    /// Its bot, or why it has none.
    pub bot: Result<BotSpec, Fault>,
    /// Paths within the submission.
    pub files: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

impl From<BotSpec> for Submission {
    fn from(bot: BotSpec) -> Submission {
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
    /// A sentence for the student's feedback that names the notable files that were left out.
    pub fn remark(&self) -> Option<String> {
        let notable = self.left_out.iter().filter(|left_out| left_out.is_notable);
        let clauses: Vec<String> =
            notable.map(|file| format!("{} ({})", quoted(&file.path), file.reason)).collect();
        let named = list_some(clauses.iter(), MOST_REMARKED, "and");
        (!clauses.is_empty()).then(|| format!("Some files are left out: {named}."))
    }

    fn listed(&self, name: &str, entry: &SharedEntry) -> Result<SubmissionFiles> {
        let entry = match &self.bot {
            Ok(bot) => bots::entry_file(&entry.applied_to(bot))?,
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
    /// The ignored files that belong to no student.
    pub left_out: Vec<LeftOut>,
}

impl Download {
    /// A download in the plain layout, which comes from no course platform.
    pub fn plain(submissions: Vec<Submission>) -> Download {
        Download { layout: Layout::Plain, submissions, left_out: Vec::new() }
    }

    /// Lists each submission's files, for a dry run. `names` has a name for each submission, and
    /// `entry` has the assignment's settings for finding and calling the bots.
    pub fn inventory(
        &self,
        names: &[String],
        entry: &SharedEntry,
        context: &RunContext,
    ) -> Result<Inventory> {
        let named = Vec::from_iter(self.submissions.iter().zip(names));
        let bots = threads::map(context.jobs, &named, |(submission, name)| {
            submission.listed(name, entry)
        })?;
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
                entry.litter =
                    Some(JunkMark { length: entry.path.len(), reason: Handouts::REASON });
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

    /// Reads a file, an archive or a folder as one submission. The student is named after the path.
    pub fn one(&self, input: &Path) -> Result<Download> {
        let unreadable = || format!("cannot read {}", input.display());
        let real = input.canonicalize().with_context(unreadable)?;
        let name = input.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
        let mut listing = match input.is_dir() {
            true => self.open(input)?,
            false => Listing::of_one_file(input).with_context(unreadable)?,
        };
        let owner = Owner::named(if input.is_dir() { &name } else { without_suffix(&name) });
        let handin = RawSubmission { owner, ..RawSubmission::unowned(&listing.entries) };
        Ok(Download::plain(self.unpack_all(&mut listing.archive, vec![handin])?))
    }

    /// Switches each bot of a tournament file to a private copy of its files, where that is safe.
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

    fn unpack_all(
        &self,
        archive: &mut Archive,
        handins: Vec<RawSubmission>,
    ) -> Result<Vec<Submission>> {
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
                        "there is no room to unpack into {scratch}\nhelp: free some, or set {TEMP_VARIABLE}"
                    ));
                }
                Err(error) => {
                    let _ = fs::remove_dir_all(&dir);
                    unpacker.files = handin.entries.iter().map(|entry| entry.shown()).collect();
                    let fault = Fault::new(FaultKind::Crash, format!("{error:#}"));
                    Err(match error.is::<Unreadable>() {
                        true => fault
                            .or_for_teacher("check the file's permissions, or download it again")
                            .caused_by(FailureCause::Machine),
                        false => fault
                            .hint("hand in only the bot's own files, or one zip or tar.gz of them"),
                    })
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

/// A pseudonym for anonymous standings. It is deterministic, but cannot be computed without the
/// submission's files.
pub fn alias(submission: &Submission) -> String {
    let own = submission.bot.as_ref().map(bots::main_files).unwrap_or_default();
    let secret = format!("{} {:?} {:?}", submission.name, submission.id, files::hash(&own).ok());
    let mut rng = secret
        .bytes()
        .fold(Rng::new(0), |mut rng, byte| Rng::new(rng.next_u64() ^ u64::from(byte)));
    let mut pick = |letters: &[u8]| char::from(letters[rng.below(letters.len() as u32) as usize]);
    let word: String = (0..4).flat_map(|_| [pick(b"bdgkmnprstyz"), pick(b"aeiou")]).collect();
    word[..1].to_uppercase() + &word[1..]
}
