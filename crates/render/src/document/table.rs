//! A table of text and figures.

#[derive(Default)]
pub struct Table {
    /// A sentence that introduces the table, and ends in a colon.
    pub caption: Option<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    /// Whether each row begins with the name of the bot that it is about, for a page's search.
    pub is_by_bot: bool,
}

pub struct Column {
    pub title: String,
    /// Figures are right-aligned and never truncated. Text is left-aligned.
    pub figures: bool,
}

impl Table {
    pub fn captioned(caption: impl Into<String>) -> Table {
        Table { caption: Some(caption.into()), ..Table::default() }
    }

    /// Adds columns of text.
    pub fn text(self, titles: impl IntoIterator<Item = impl ToString>) -> Table {
        self.columns(titles, false)
    }

    /// Adds columns of figures.
    pub fn figures(self, titles: impl IntoIterator<Item = impl ToString>) -> Table {
        self.columns(titles, true)
    }

    fn columns(mut self, titles: impl IntoIterator<Item = impl ToString>, figures: bool) -> Table {
        let column = |title: String| Column { title, figures };
        self.columns.extend(titles.into_iter().map(|title| column(title.to_string())));
        self
    }

    pub fn rows(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Table {
        self.rows.extend(rows);
        self
    }
}

/// The text of a cell, which is a dash where there is no value.
pub fn or_dash<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or("-".into(), show)
}
