//! A document's sheet as CSV.

use std::io::{self, Write};

use ishitori_analysis::text::printable;

use crate::document::{Document, OutputFormat, SheetCell};

pub fn write(document: Document, out: &mut dyn Write) -> io::Result<()> {
    let sheet = document.into_sheet(OutputFormat::Csv)?;
    // Writing straight to `out` would hide the kind of its errors, such as a closed pipe.
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(sheet.titles.iter().map(|title| guarded(title)))?;
    for row in &sheet.rows {
        writer.write_record(row.iter().map(field))?;
    }
    writer.flush()?;
    out.write_all(writer.get_ref())
}

fn field(cell: &SheetCell) -> String {
    match cell {
        SheetCell::Empty => String::new(),
        SheetCell::Text(text) => guarded(text),
        SheetCell::Number(number) | SheetCell::Rate(number) => number.to_string(),
        SheetCell::Truth(truth) => truth.to_string(),
    }
}

/// Text that a spreadsheet would take for a formula gets a leading `'`.
fn guarded(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into_owned() }
}
