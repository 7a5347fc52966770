//! A table for a spreadsheet, as CSV or as a workbook.

use anyhow::Result;
use ishitori_analysis::text::printable;
use rust_xlsxwriter::{Format, Workbook};

/// A workbook's cell holds no more characters.
const LONGEST_TEXT: usize = 32_767;

#[derive(Clone)]
pub enum SheetCell {
    Empty,
    Text(String),
    Number(f64),
    /// A number from 0 to 1, which a workbook shows in percent.
    Rate(f64),
    Truth(bool),
}

impl SheetCell {
    pub fn text(text: impl ToString) -> SheetCell {
        SheetCell::Text(text.to_string())
    }
}

impl From<f64> for SheetCell {
    fn from(number: f64) -> SheetCell {
        SheetCell::Number(number)
    }
}

impl From<u64> for SheetCell {
    fn from(number: u64) -> SheetCell {
        SheetCell::Number(number as f64)
    }
}

impl From<String> for SheetCell {
    fn from(text: String) -> SheetCell {
        SheetCell::Text(text)
    }
}

impl<T: Into<SheetCell>> From<Option<T>> for SheetCell {
    fn from(value: Option<T>) -> SheetCell {
        value.map_or(SheetCell::Empty, Into::into)
    }
}

pub struct Sheet {
    pub titles: Vec<String>,
    pub rows: Vec<Vec<SheetCell>>,
}

impl Sheet {
    pub fn new(
        titles: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = Vec<SheetCell>>,
    ) -> Sheet {
        Sheet {
            titles: titles.into_iter().map(|title| title.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Text that a spreadsheet would take for a formula gets a leading `'`.
    pub fn csv(&self) -> Result<Vec<u8>> {
        let guarded = |text: &str| {
            let text = printable(text);
            format!(
                "{}{text}",
                if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }
            )
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.titles.iter().map(|title| guarded(title)))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|field| match field {
                SheetCell::Empty => String::new(),
                SheetCell::Text(text) => guarded(text),
                SheetCell::Number(number) | SheetCell::Rate(number) => number.to_string(),
                SheetCell::Truth(truth) => truth.to_string(),
            }))?;
        }
        Ok(writer.into_inner()?)
    }

    pub fn xlsx(&self) -> Result<Vec<u8>> {
        let (mut book, bold, plain) =
            (Workbook::new(), Format::new().set_bold(), Format::new().set_num_format("@"));
        let (sheet, percent) = (book.add_worksheet(), Format::new().set_num_format("0.0%"));
        let fit = |text: &str| printable(text).chars().take(LONGEST_TEXT).collect::<String>();
        for (column, title) in (0..).zip(&self.titles) {
            sheet.write_string_with_format(0, column, fit(title), &bold)?;
        }
        for (row, fields) in (1..).zip(&self.rows) {
            for (column, field) in (0..).zip(fields) {
                match field {
                    SheetCell::Empty => continue,
                    SheetCell::Text(text) => {
                        sheet.write_string_with_format(row, column, fit(text), &plain)?
                    }
                    SheetCell::Number(number) => sheet.write_number(row, column, *number)?,
                    SheetCell::Rate(rate) => {
                        sheet.write_number_with_format(row, column, *rate, &percent)?
                    }
                    SheetCell::Truth(truth) => sheet.write_boolean(row, column, *truth)?,
                };
            }
        }
        sheet.set_freeze_panes(1, 0)?.autofit_to_max_width(400);
        Ok(book.save_to_buffer()?)
    }
}
