//! Who is in a folder of grades after a run, and under which names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ishitori_analysis::course::Layout;
use ishitori_analysis::text::names::{self, Taken};

use super::file::{Ledger, Record};
use super::identity::Identity;
use super::recognition::recognise;
use super::terms::Terms;
use crate::discovery::download::{self, Download, Submission};

/// What an earlier run has left in a folder of grades.
#[derive(Default)]
pub struct Earlier {
    dir: PathBuf,
    known: Vec<Identity>,
    ledger: Option<Ledger>,
}

/// Everyone who is in the folder after this run.
pub struct Roster {
    pub layout: Layout,
    /// One for each submission of the download.
    pub graded: Vec<Identity>,
    /// Those who stay as they were.
    pub kept: Vec<Record>,
    /// The `bot` of each of the graded whom the folder did not know.
    pub newcomers: Vec<String>,
    /// The names of those whom the folder knew, and who leave it.
    pub dropped: Vec<String>,
}

impl Earlier {
    pub fn read(dir: &Path) -> Result<Earlier> {
        let ledger = Ledger::read(dir)?;
        let known = match &ledger {
            Some(ledger) => ledger.students.iter().map(|each| each.identity.clone()).collect(),
            None => aliases_in_gradebook(&dir.join("grades.csv")).unwrap_or_default(),
        };
        Ok(Earlier { dir: dir.into(), known, ledger })
    }

    /// The download's students alone. Those who had an alias keep it.
    pub fn replace(self, download: &Download) -> Roster {
        let mut graded = Vec::new();
        let matches = recognise(&self.known, &download.submissions).into_iter();
        let matches = Vec::from_iter(matches.map(Result::unwrap_or_default));
        for (submission, known) in download.submissions.iter().zip(&matches) {
            let alias = known.map(|known| self.known[known].alias.clone());
            graded.push(Identity { alias: alias.unwrap_or_default(), ..unnamed(submission) });
        }
        give_names(&mut graded, &download.submissions, &[]);
        let dropped = unmatched(&self.known, &matches).map(|gone| gone.name.clone()).collect();
        Roster { layout: download.layout, graded, kept: Vec::new(), newcomers: Vec::new(), dropped }
    }

    /// The download's students beside all the others, who must have been graded by these `terms`.
    pub fn update(self, download: &Download, terms: &Terms) -> Result<Roster> {
        let ledger = self.ledger_for(download.layout, terms)?;
        let matches: Vec<Option<usize>> =
            recognise(&self.known, &download.submissions).into_iter().collect::<Result<_>>()?;
        let mut graded = Vec::new();
        for (submission, known) in download.submissions.iter().zip(&matches) {
            graded.push(match *known {
                Some(at) => renewed(&self.known[at], submission),
                None => unnamed(submission),
            });
        }
        let kept: Vec<Record> = unmatched(&ledger.students, &matches).cloned().collect();
        if let Some(lost) = kept.iter().find(|kept| !self.dir.join(kept.identity.page()).is_file())
        {
            bail!(
                "{} is gone, so it cannot be kept\nhelp: put it back, or grade the whole class again",
                self.dir.join(lost.identity.page()).display()
            );
        }
        give_names(&mut graded, &download.submissions, &kept);
        let unknown = graded.iter().zip(&matches).filter(|(_, known)| known.is_none());
        let newcomers = unknown.map(|(identity, _)| identity.bot.clone()).collect();
        Ok(Roster { layout: ledger.layout, graded, kept, newcomers, dropped: Vec::new() })
    }

    fn ledger_for(&self, layout: Layout, terms: &Terms) -> Result<&Ledger> {
        let dir = self.dir.display();
        let Some(ledger) = &self.ledger else {
            bail!(
                "{dir} does not record how a class was graded, so --update cannot add to it\n\
                 help: correct --out, or grade the whole class once without --update"
            );
        };
        let changes = terms.changes(&ledger.terms);
        ensure!(
            changes.is_empty(),
            "{dir} was graded by other terms\n  {}\n\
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

/// The known students whom no submission is matched to. `matches` has indices among them.
fn unmatched<'a, T>(known: &'a [T], matches: &[Option<usize>]) -> impl Iterator<Item = &'a T> {
    (0..known.len()).filter(|&at| !matches.contains(&Some(at))).map(|at| &known[at])
}

/// A student who has no name yet in this folder.
fn unnamed(submission: &Submission) -> Identity {
    Identity {
        name: submission.name.clone(),
        id: submission.id.clone(),
        feedback_file: submission.feedback_file.clone(),
        ..Identity::default()
    }
}

/// A known student, as the course now calls them. Work from outside the course changes nothing.
fn renewed(known: &Identity, submission: &Submission) -> Identity {
    if submission.id.is_none() {
        return known.clone();
    }
    Identity {
        name: submission.name.clone(),
        id: submission.id.clone(),
        feedback_file: submission.feedback_file.clone().or(known.feedback_file.clone()),
        ..known.clone()
    }
}

/// Fills in the names that are still empty, with ones that nobody else has.
fn give_names(graded: &mut [Identity], submissions: &[Submission], kept: &[Record]) {
    let known = graded.iter().chain(kept.iter().map(|record| &record.identity));
    let mut rows = Taken::new(known.clone().map(|identity| &identity.bot));
    let mut aliases = Taken::new(known.clone().map(|identity| &identity.alias));
    let mut pages = Taken::new(known.map(|identity| &identity.page_name));
    for (identity, submission) in graded.iter_mut().zip(submissions) {
        if identity.bot.is_empty() {
            identity.bot = rows.claim(identity.name.clone());
            identity.page_name = pages.claim(names::for_file(&identity.bot));
        }
        if identity.alias.is_empty() {
            identity.alias = aliases.claim(download::alias(submission));
        }
    }
}

/// The aliases in a folder of release 0.1.1, which kept no ledger.
fn aliases_in_gradebook(path: &Path) -> csv::Result<Vec<Identity>> {
    #[derive(serde::Deserialize)]
    struct Row {
        bot: String,
        id: Option<String>,
        alias: String,
    }
    let identity =
        |row: Row| Identity { name: row.bot, id: row.id, alias: row.alias, ..Identity::default() };
    csv::Reader::from_path(path)?.deserialize().map(|row| row.map(identity)).collect()
}
