//! Fitting tables into the width of a terminal.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use ishitori_analysis::text::{WIDTH, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::document::{HeatMap, Table};

const GAP: &str = "  ";
/// A column of text is never squeezed below this.
const NARROWEST: usize = 10;
/// How many columns of a wide heat map are shown at once.
const HEAT_COLUMNS: usize = 8;

/// Lays a table out without its caption, cutting the widest text until it fits.
pub fn lines(table: &Table) -> String {
    let columns: Vec<FittedColumn> = squeezed_widths(table)
        .into_iter()
        .enumerate()
        .map(|(at, width)| FittedColumn {
            width,
            figures: table.columns[at].figures,
            short_forms: short_forms(table.rows.iter().map(|row| row[at].as_str()), width),
        })
        .collect();
    let line = |row: &Vec<String>| {
        let mut line = String::with_capacity(WIDTH + 1);
        for (text, column) in row.iter().zip(&columns) {
            column.add_cell(text, &mut line);
        }
        line.truncate(line.trim_end().len());
        line + "\n"
    };
    let titles = table.columns.iter().map(|column| column.title.clone()).collect();
    [&titles].into_iter().chain(&table.rows).map(line).collect()
}

/// A heat map as one table if that fits, and otherwise as several with numbered columns.
pub fn of_heat_map(map: &HeatMap) -> Vec<Table> {
    let named = map.to_table();
    if fits(&full_widths(&named)) { vec![named] } else { map.to_numbered_tables(HEAT_COLUMNS) }
}

struct FittedColumn<'a> {
    width: usize,
    figures: bool,
    /// The abbreviation of each text that is too wide.
    short_forms: BTreeMap<&'a str, String>,
}

impl FittedColumn<'_> {
    fn add_cell(&self, text: &str, line: &mut String) {
        let mut cell = self.short_forms.get(text).map_or_else(|| printable(text), Cow::from);
        let mut width = cell.width();
        if width > self.width && !self.short_forms.contains_key(text) {
            cell = shorten(&cell, self.width).into();
            width = cell.width();
        }
        let pad = " ".repeat(self.width.saturating_sub(width));
        line.extend(if self.figures { [GAP, &pad, &cell] } else { [GAP, &cell, &pad] });
    }
}

fn full_widths(table: &Table) -> Vec<usize> {
    let widest = |at: usize| {
        let cells = table.rows.iter().map(|row| &row[at]).chain([&table.columns[at].title]);
        cells.map(|cell| printable(cell).width()).max().unwrap_or(0)
    };
    (0..table.columns.len()).map(widest).collect()
}

fn squeezed_widths(table: &Table) -> Vec<usize> {
    let mut widths = full_widths(table);
    while !fits(&widths) {
        let text_columns = (0..widths.len()).filter(|&at| !table.columns[at].figures);
        match text_columns.max_by_key(|&at| widths[at]) {
            Some(at) if widths[at] > NARROWEST => widths[at] -= 1,
            _ => break,
        }
    }
    widths
}

fn fits(widths: &[usize]) -> bool {
    widths.iter().map(|width| GAP.len() + width).sum::<usize>() <= WIDTH
}

/// A unique abbreviation of each text that is wider than `width`. Texts whose abbreviations would
/// collide are shown from the point where they differ, or else in full.
fn short_forms<'a>(
    texts: impl Iterator<Item = &'a str>,
    width: usize,
) -> BTreeMap<&'a str, String> {
    let long: BTreeSet<&str> = texts.filter(|text| printable(text).width() > width).collect();
    let mut forms: BTreeMap<&str, String> =
        long.iter().map(|&text| (text, shorten(&printable(text), width))).collect();
    for group in texts_with_one_form(&forms) {
        let shared = shared_start(group[0], group[group.len() - 1]);
        for text in group {
            let rest: String = text.chars().skip(shared.saturating_sub(width / 4)).collect();
            forms.insert(text, shorten(&format!("…{}", printable(&rest)), width));
        }
    }
    for text in texts_with_one_form(&forms).into_iter().flatten() {
        forms.insert(text, printable(text).into());
    }
    forms
}

/// The groups of two or more texts that share a short form, each in sorted order.
fn texts_with_one_form<'a>(forms: &BTreeMap<&'a str, String>) -> Vec<Vec<&'a str>> {
    let mut by_form: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (text, form) in forms {
        by_form.entry(form).or_default().push(text);
    }
    by_form.into_values().filter(|group| group.len() > 1).collect()
}

/// The length of the common prefix, in characters.
fn shared_start(one: &str, other: &str) -> usize {
    one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()
}

/// Cuts the middle out of long text, since names often differ only at the end.
fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let head = take_width(text.chars(), width / 2);
    let tail = take_width(text.chars().rev(), (width - 1) / 2);
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}

/// As many of the first characters as fit in a width.
fn take_width(chars: impl Iterator<Item = char>, width: usize) -> Vec<char> {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= width
    };
    chars.take_while(fits).collect()
}
