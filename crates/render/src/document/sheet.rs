//! A table for a spreadsheet.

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
}
