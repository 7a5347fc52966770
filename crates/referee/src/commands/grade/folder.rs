//! All that goes into the folder of grades: the gradebook's files, the ledger and the upload.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use ishitori_analysis::course::{FilledSheet, Layout};
use ishitori_engine::context::RunContext;
use ishitori_engine::grade::GradesFolder;
use ishitori_engine::ledger::{Identity, LEDGER, Ledger, Record, Roster, Terms};
use ishitori_engine::upload::{self, FEEDBACK_ZIP, FILLED_SHEET, Matching};
use ishitori_render::OutputFormat;
use ishitori_render::gradebook::{Gradebook, with_place};

use super::examine::Graded;

const STANDINGS: &str = "index.html";

pub struct Contents<'a> {
    book: &'a Gradebook,
    ledger: Ledger,
    /// The pages that an earlier run has made, by their paths.
    kept_pages: HashMap<String, String>,
}

impl<'a> Contents<'a> {
    pub fn new(
        dir: &Path,
        graded: &'a Graded,
        roster: Roster,
        terms: Terms,
    ) -> Result<Contents<'a>> {
        let book = &graded.book;
        let mut records = Vec::new();
        for (identity, play) in roster.graded.into_iter().zip(&graded.plays) {
            let row = book.row(&identity.bot);
            // Canvas shows feedback under the name of the student's own file, such as bot.py.
            let text =
                (roster.layout == Layout::Canvas).then(|| book.feedback(row, OutputFormat::Text));
            records.push(Record {
                identity,
                row: serde_json::to_value(row)?,
                feedback_text: text.transpose()?,
                place: book.place_sentence(row),
                play: play.clone(),
            });
        }
        let mut kept_pages = HashMap::new();
        for mut record in roster.kept {
            let row = book.row(&record.identity.bot);
            let mut page = read_page(dir, &record.identity.page())?;
            if !graded.keeps_standings {
                move_to_place(&mut record, &mut page, book.place_sentence(row))?;
            }
            kept_pages.insert(record.identity.page(), page);
            records.push(Record { row: serde_json::to_value(row)?, ..record });
        }
        if graded.keeps_standings {
            kept_pages.insert(STANDINGS.into(), read_page(dir, STANDINGS)?);
        }
        Ok(Contents { book, ledger: Ledger::new(roster.layout, terms, records), kept_pages })
    }

    /// Writes the folder. With a `sheet`, it also has an upload, whose account this returns.
    pub fn write(
        &self,
        folder: &GradesFolder,
        sheet: Option<&Matching>,
        context: &RunContext,
    ) -> Result<Option<FilledSheet>> {
        let book = self.book;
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
            path => match self.kept_pages.get(path) {
                Some(page) => Ok(page.clone().into_bytes()),
                None => book.file(index),
            },
        };
        folder.write(&paths, content, context)?;
        Ok(account)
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
        let page = match self.kept_pages.get(&identity.page()) {
            Some(page) => page.clone(),
            None => self.book.feedback(self.book.row(&identity.bot), OutputFormat::Html)?,
        };
        Ok(page.into_bytes())
    }
}

fn read_page(dir: &Path, page: &str) -> Result<String> {
    let path = dir.join(page);
    fs::read_to_string(&path).map_err(|error| {
        anyhow!("cannot keep {}: {error}\nhelp: grade the whole class again", path.display())
    })
}

/// Makes a kept student's page and text give the place that they have `now`.
fn move_to_place(record: &mut Record, page: &mut String, now: Option<String>) -> Result<()> {
    let Some(then) = record.place.take() else { return Ok(()) };
    let sentence = now.as_deref().unwrap_or_default();
    *page = with_place(page, OutputFormat::Html, &then, sentence)?;
    if let Some(text) = &mut record.feedback_text {
        *text = with_place(text, OutputFormat::Text, &then, sentence)?;
    }
    record.place = now;
    Ok(())
}
