//! All that goes into the folder of grades: the gradebook's files, the ledger and the upload.

use std::fs;
use std::path::Path;

use anyhow::Result;
use ishitori_analysis::course::{FilledSheet, Layout};
use ishitori_engine::context::RunContext;
use ishitori_engine::grade::GradesFolder;
use ishitori_engine::ledger::{Identity, LEDGER, Ledger, Record, Roster, Terms};
use ishitori_engine::upload::{self, FEEDBACK_ZIP, FILLED_SHEET, Matching};
use ishitori_render::OutputFormat;

use super::examine::Graded;

const STANDINGS: &str = "index.html";

pub struct Contents<'a> {
    dir: &'a Path,
    graded: &'a Graded,
    ledger: Ledger,
    /// How many of the ledger's students, from the first, were graded now.
    graded_now: usize,
}

impl<'a> Contents<'a> {
    pub fn new(
        dir: &'a Path,
        graded: &'a Graded,
        roster: Roster,
        terms: Terms,
    ) -> Result<Contents<'a>> {
        let book = &graded.book;
        let graded_now = roster.graded.len();
        let mut records = Vec::new();
        for (identity, play) in roster.graded.into_iter().zip(&graded.plays) {
            // Canvas shows feedback under the name of the student's own file, such as bot.py.
            let text = (roster.layout == Layout::Canvas)
                .then(|| book.feedback(book.row(&identity.bot), OutputFormat::Text));
            let feedback_text = text.transpose()?;
            records.push(Record {
                identity,
                row: Default::default(),
                feedback_text,
                play: play.clone(),
            });
        }
        records.extend(roster.kept);
        for record in &mut records {
            record.row = serde_json::to_value(book.row(&record.identity.bot))?;
        }
        Ok(Contents { dir, graded, ledger: Ledger::new(roster.layout, terms, records), graded_now })
    }

    /// Writes the folder. With a `sheet`, it also has an upload, whose account this returns.
    pub fn write(
        &self,
        folder: &GradesFolder,
        sheet: Option<&Matching>,
        context: &RunContext,
    ) -> Result<Option<FilledSheet>> {
        let book = &self.graded.book;
        let share = |record: &Record| book.row(&record.identity.bot).points().share();
        let shares: Vec<f64> = self.ledger.students.iter().map(share).collect();
        let (filled, account) = sheet.map(|sheet| sheet.fill(&shares)).unzip();

        let mut paths = book.paths();
        paths.push(LEDGER.into());
        if sheet.is_some() {
            paths.extend([FILLED_SHEET.into(), FEEDBACK_ZIP.into()]);
        }
        let content = |index: usize| match paths[index].as_str() {
            LEDGER => self.ledger.to_bytes(),
            FILLED_SHEET => Ok(filled.clone().unwrap_or_default()),
            FEEDBACK_ZIP => self.feedback_zip(),
            path if self.is_kept(path) => Ok(fs::read(self.dir.join(path))?),
            _ => book.file(index),
        };
        folder.write(&paths, content, context)?;
        Ok(account)
    }

    /// Whether a file stays as an earlier run wrote it.
    fn is_kept(&self, path: &str) -> bool {
        let kept = &self.ledger.students[self.graded_now..];
        path == STANDINGS && self.graded.keeps_standings
            || kept.iter().any(|record| record.identity.page() == path)
    }

    fn feedback_zip(&self) -> Result<Vec<u8>> {
        let file = |record: &Record| {
            let name = record.identity.feedback_file.clone()?;
            let content = match &record.feedback_text {
                Some(text) => Ok(text.clone().into_bytes()),
                None => self.page(&record.identity),
            };
            Some(content.map(|content| (name, content)))
        };
        upload::feedback_zip(self.ledger.students.iter().filter_map(file))
    }

    fn page(&self, identity: &Identity) -> Result<Vec<u8>> {
        let book = &self.graded.book;
        if self.is_kept(&identity.page()) {
            return Ok(fs::read(self.dir.join(identity.page()))?);
        }
        Ok(book.feedback(book.row(&identity.bot), OutputFormat::Html)?.into_bytes())
    }
}
