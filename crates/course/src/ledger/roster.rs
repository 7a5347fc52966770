//! Who is in a folder of grades after a run, and under which names.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use ishitori_analysis::compare::Measure;
use ishitori_analysis::course::Layout;
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::names::{self, Taken};
use serde::Deserialize;

use super::file::{Identity, LEDGER, Ledger, Manifest, Record};
use super::migration;
use super::recognition::{recognise, renewed};
use super::terms::Terms;
use crate::download::{self, Download};

/// The names that a submission has from its file, if nobody has renamed that.
const USUAL_FILE_NAMES: [&str; 2] = ["bot", "main"];

/// What an earlier run has left in a folder of grades.
#[derive(Default)]
pub struct PreviousRun {
    dir: PathBuf,
    students: Vec<Record>,
    pub written: Manifest,
    /// The ledger, whose `students` and `written` have been moved to the fields above.
    pub ledger: Option<Ledger>,
}

/// Everyone who is in the folder after this run.
pub struct Roster {
    pub layout: Layout,
    /// In gradebook order. Students who are graded in this run have no new results yet.
    pub students: Vec<Record>,
    /// For each submission of the download, the index of its student.
    pub graded: Vec<usize>,
    /// The names of the students that an update adds to the folder.
    pub newcomers: Vec<String>,
    /// The names of the students that this run removes from the folder.
    pub dropped: Vec<String>,
}

impl PreviousRun {
    pub fn read(dir: &Path) -> Result<PreviousRun> {
        let path = dir.join(LEDGER);
        let mut ledger = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            json => Some(json.map_err(Into::into).and_then(|json| parse(&json, dir)).map_err(|error| {
                anyhow!("cannot read {}: {error}\nhelp: move it away, and grade the whole class again", path.display())
            })?),
        };
        let (students, written) = match &mut ledger {
            Some(ledger) => {
                (std::mem::take(&mut ledger.students), std::mem::take(&mut ledger.written))
            }
            None => migration::from_gradebook(dir).unwrap_or_default(),
        };
        Ok(PreviousRun { dir: dir.into(), students, written, ledger })
    }

    /// The measure of each part by which the folder was graded, or none for a new folder.
    pub fn measures(&self) -> Vec<Measure> {
        match &self.ledger {
            Some(ledger) => ledger.terms.measures.clone(),
            // A folder without a ledger has one part, and predates the `score` measure.
            None => Vec::from_iter((!self.students.is_empty()).then_some(Measure::Accuracy)),
        }
    }

    pub fn identities(&self) -> Vec<Identity> {
        self.students.iter().map(|student| student.identity.clone()).collect()
    }

    /// A roster of only the download's students. Known students keep their alias.
    pub fn replace(&self, download: &Download) -> Roster {
        let matches = recognise(&self.identities(), &download.submissions).into_iter();
        let matches = Vec::from_iter(matches.map(Result::unwrap_or_default));
        let mut students = Vec::new();
        for (submission, known) in download.submissions.iter().zip(&matches) {
            let known = known.map(|at| self.students[at].clone()).unwrap_or_default();
            let identity = Identity { alias: known.identity.alias, ..Identity::of(submission) };
            students.push(Record { identity, uploaded: known.uploaded, ..Record::default() });
        }
        give_names(&mut students, download);
        Roster {
            layout: download.layout,
            graded: (0..students.len()).collect(),
            students,
            newcomers: Vec::new(),
            dropped: self.unmatched(&matches).map(|gone| gone.identity.name.clone()).collect(),
        }
    }

    /// A roster that adds the download's students to the folder's. Fails unless the folder was
    /// graded under the same `terms`.
    pub fn update(&self, download: &Download, terms: &Terms) -> Result<Roster> {
        let layout = self.ledger_for(download.layout, terms)?.layout;
        let matches: Vec<Option<usize>> = recognise(&self.identities(), &download.submissions)
            .into_iter()
            .collect::<Result<_>>()?;
        let mut students = Vec::new();
        for (submission, known) in download.submissions.iter().zip(&matches) {
            students.push(match known.map(|at| &self.students[at]) {
                Some(known) => {
                    Record { identity: renewed(&known.identity, submission), ..known.clone() }
                }
                None if submission.id.is_none() && USUAL_FILE_NAMES.contains(&&*submission.name) => bail!(
                    "it is not clear whose work `{}` is\nhelp: rename it after the student's name or id",
                    submission.name
                ),
                None => Record { identity: Identity::of(submission), ..Record::default() },
            });
        }
        students.extend(self.unmatched(&matches).cloned());
        give_names(&mut students, download);
        let names =
            Vec::from_iter(students.iter().take(matches.len()).map(|it| it.identity.bot.clone()));
        students.order_by(|a, b| a.identity.bot.cmp(&b.identity.bot));
        let unknown = names.iter().zip(&matches).filter(|(_, known)| known.is_none());
        Ok(Roster {
            layout,
            graded: names
                .iter()
                .map(|name| students.partition_point(|it| it.identity.bot < *name))
                .collect(),
            students,
            newcomers: unknown.map(|(name, _)| name.clone()).collect(),
            dropped: Vec::new(),
        })
    }

    /// The known students who have no submission. `matches` has indices into `self.students`.
    fn unmatched(&self, matches: &[Option<usize>]) -> impl Iterator<Item = &Record> {
        (0..self.students.len())
            .filter(|&at| !matches.contains(&Some(at)))
            .map(|at| &self.students[at])
    }

    fn ledger_for(&self, layout: Layout, terms: &Terms) -> Result<&Ledger> {
        let dir = self.dir.display();
        ensure!(
            self.ledger.is_some() || !self.students.is_empty(),
            "{dir} holds no grades to update\nhelp: correct --out, or grade the whole class once without --update"
        );
        let Some(ledger) = &self.ledger else {
            bail!(
                "{dir} does not record how a class was graded, so --update cannot add to it\n\
                 help: correct --out, or grade the whole class once without --update"
            );
        };
        let changes = terms.changes(&ledger.terms);
        ensure!(
            changes.is_empty(),
            "{dir} was graded with other settings\n  {}\n\
             help: give the same assignment and flags, or grade the whole class without --update",
            changes.join("\n  ")
        );
        ensure!(
            layout == ledger.layout || layout == Layout::Plain,
            "{dir} was graded from {}, and this is {}\nhelp: choose another --out",
            ledger.layout.description(),
            layout.description()
        );
        Ok(ledger)
    }
}

fn parse(json: &[u8], dir: &Path) -> Result<Ledger> {
    #[derive(Deserialize)]
    struct Versioned {
        ishitori_ledger: u32,
    }
    let ledger: Ledger = match serde_json::from_slice::<Versioned>(json)?.ishitori_ledger {
        1 => migration::from_version_1(json, dir)?,
        Ledger::VERSION => serde_json::from_slice(json)?,
        _ => bail!("a later release wrote it"),
    };
    let parts = ledger.terms.part_names.len();
    ensure!(
        ledger.students.iter().all(|it| it.work.parts.len() == parts),
        "some results are missing"
    );
    Ok(ledger)
}

/// Gives a unique row name, page name and alias to each student who lacks them. `students` must
/// begin with the download's students, in the same order.
fn give_names(students: &mut [Record], download: &Download) {
    let known = students.iter().map(|record| &record.identity);
    let mut rows = Taken::new(known.clone().map(|identity| &identity.bot));
    let mut aliases = Taken::new(known.clone().map(|identity| &identity.alias));
    let mut pages = Taken::new(known.map(|identity| &identity.page_name));
    for (Record { identity, .. }, submission) in students.iter_mut().zip(&download.submissions) {
        if identity.bot.is_empty() {
            identity.bot = rows.claim(identity.name.clone());
            identity.page_name = pages.claim(names::for_file(&identity.bot));
        }
        if identity.alias.is_empty() {
            identity.alias = aliases.claim(download::alias(submission));
        }
    }
}
