//! Tables of text, and how they are laid out on a terminal.

use std::collections::{BTreeMap, BTreeSet};

use ishitori_analysis::text::{WIDTH, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const GAP: &str = "  ";
/// A column of text is never squeezed below this.
const NARROWEST: usize = 10;

/// A table. Cells hold plain text; each format escapes them in its own way.
#[derive(Default)]
pub struct Grid {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
}

pub struct Column {
    pub title: String,
    /// Figures stand to the right and are never cut; text stands to the left.
    pub figures: bool,
}

impl Grid {
    /// Adds columns of text.
    pub fn text(self, titles: impl IntoIterator<Item = impl ToString>) -> Grid {
        self.columns(titles, false)
    }

    /// Adds columns of figures.
    pub fn figures(self, titles: impl IntoIterator<Item = impl ToString>) -> Grid {
        self.columns(titles, true)
    }

    fn columns(mut self, titles: impl IntoIterator<Item = impl ToString>, figures: bool) -> Grid {
        let column = |title: String| Column { title, figures };
        self.columns.extend(titles.into_iter().map(|title| column(title.to_string())));
        self
    }

    pub fn rows(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Grid {
        self.rows.extend(rows);
        self
    }

    /// Whether a terminal shows it with nothing cut.
    pub fn fits(&self) -> bool {
        fits(&self.widths())
    }

    fn widths(&self) -> Vec<usize> {
        let widest = |(at, column): (usize, &Column)| {
            let cells = self.rows.iter().map(|row| &row[at]).chain([&column.title]);
            cells.map(|cell| printable(cell).width()).max().unwrap_or(0)
        };
        self.columns.iter().enumerate().map(widest).collect()
    }

    /// Lays the table out, cutting the widest text until it fits the terminal.
    pub fn render(&self) -> String {
        let mut widths = self.widths();
        while !fits(&widths) {
            let text = (0..widths.len()).filter(|&at| !self.columns[at].figures);
            match text.max_by_key(|&at| widths[at]) {
                Some(at) if widths[at] > NARROWEST => widths[at] -= 1,
                _ => break,
            }
        }
        let column = |(at, &width): (usize, &usize)| {
            shorten_all(self.rows.iter().map(|row| row[at].as_str()), width)
        };
        let short: Vec<_> = widths.iter().enumerate().map(column).collect();
        let line = |row: &Vec<String>| {
            let mut line = String::new();
            for (((cell, column), &width), short) in
                row.iter().zip(&self.columns).zip(&widths).zip(&short)
            {
                let cell = short
                    .get(cell.as_str())
                    .cloned()
                    .unwrap_or_else(|| shorten(&printable(cell), width));
                let pad = " ".repeat(width.saturating_sub(cell.width()));
                line.extend(if column.figures { [GAP, &pad, &cell] } else { [GAP, &cell, &pad] });
            }
            line.trim_end().to_owned() + "\n"
        };
        let titles = self.columns.iter().map(|column| column.title.clone()).collect();
        [&titles].into_iter().chain(&self.rows).map(line).collect()
    }
}

fn fits(widths: &[usize]) -> bool {
    widths.iter().map(|width| GAP.len() + width).sum::<usize>() <= WIDTH
}

/// A short form of each long text, and no two of them alike. Texts that would be alike are
/// shown from where they differ, or else whole.
fn shorten_all<'a>(
    texts: impl Iterator<Item = &'a str>,
    width: usize,
) -> BTreeMap<&'a str, String> {
    let texts: BTreeSet<&str> = texts.filter(|text| printable(text).width() > width).collect();
    let mut short: BTreeMap<&str, String> =
        texts.iter().map(|&text| (text, shorten(&printable(text), width))).collect();
    for is_last_resort in [false, true] {
        let mut alike: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        short.iter().for_each(|(text, form)| alike.entry(form.clone()).or_default().push(text));
        for group in alike.into_values().filter(|group| group.len() > 1) {
            let shared = group[0]
                .chars()
                .zip(group[group.len() - 1].chars())
                .take_while(|(a, b)| a == b)
                .count();
            for text in group {
                let rest: String = text.chars().skip(shared.saturating_sub(width / 4)).collect();
                let form = if is_last_resort {
                    printable(text).into()
                } else {
                    shorten(&format!("…{}", printable(&rest)), width)
                };
                short.insert(text, form);
            }
        }
    }
    short
}

/// Cuts the middle out of long text, since names often differ only at the end.
fn shorten(text: &str, width: usize) -> String {
    fn take(chars: impl Iterator<Item = char>, mut room: usize) -> Vec<char> {
        let fits = |c: &char| {
            room.checked_sub(c.width().unwrap_or(0)).inspect(|left| room = *left).is_some()
        };
        chars.take_while(fits).collect()
    }
    if text.width() <= width {
        return text.into();
    }
    let (head, tail) = (take(text.chars(), width / 2), take(text.chars().rev(), (width - 1) / 2));
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}
