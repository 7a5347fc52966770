//! Win rates as pictures: standings with bars, a heat map and a plot.

use ishitori_analysis::stats::Interval;

use super::table::Table;

pub struct Standings {
    /// The title of the column that the bots are ranked by.
    pub measure: &'static str,
    /// Whether games were played, so that games and wins can be counted.
    pub has_counts: bool,
    /// False if the figures are exact.
    pub has_intervals: bool,
    /// The title of a further column of figures.
    pub detail: Option<&'static str>,
    pub rows: Vec<StandingsRow>,
}

#[derive(Default)]
pub struct StandingsRow {
    pub rank: String,
    pub bot: String,
    /// The id of the group about this bot.
    pub target: String,
    pub games: String,
    pub wins: String,
    pub measure: String,
    pub interval: String,
    pub detail: String,
    pub note: String,
    /// The length of the bar, from 0 to 1.
    pub bar: f64,
    /// The part of the bar that the interval covers.
    pub whisker: Interval,
}

impl Standings {
    pub fn has_notes(&self) -> bool {
        self.rows.iter().any(|row| !row.note.is_empty())
    }

    pub fn to_table(&self) -> Table {
        let mut table = Table::default().figures(["#"]).text(["bot"]);
        if self.has_counts {
            table = table.figures(["games", "wins"]);
        }
        let has_notes = self.has_notes();
        table
            .figures([self.measure])
            .figures(self.has_intervals.then_some("95% interval"))
            .figures(self.detail)
            .text(has_notes.then_some("note"))
            .rows(self.rows.iter().map(|row| self.cells(row, has_notes)))
    }

    fn cells(&self, row: &StandingsRow, has_notes: bool) -> Vec<String> {
        let cells = [
            (true, &row.rank),
            (true, &row.bot),
            (self.has_counts, &row.games),
            (self.has_counts, &row.wins),
            (true, &row.measure),
            (self.has_intervals, &row.interval),
            (self.detail.is_some(), &row.detail),
            (has_notes, &row.note),
        ];
        cells.into_iter().filter(|(is_shown, _)| *is_shown).map(|(_, text)| text.clone()).collect()
    }
}

/// How often each bot beat each other one.
pub struct HeatMap {
    pub caption: String,
    /// The names of the rows, which are also those of the columns.
    pub names: Vec<String>,
    pub rows: Vec<Vec<Heat>>,
}

pub struct Heat {
    pub text: String,
    /// The win rate of the row's bot, if the two have met.
    pub rate: Option<f64>,
}

impl HeatMap {
    pub fn to_table(&self) -> Table {
        let row = |(name, cells): (&String, &Vec<Heat>)| {
            let mut row = vec![name.clone()];
            row.extend(cells.iter().map(|cell| cell.text.clone()));
            row
        };
        Table::captioned(&self.caption)
            .text([""])
            .figures(&self.names)
            .rows(self.names.iter().zip(&self.rows).map(row))
    }

    /// Splits a map that is too wide into tables of at most `most_columns` columns. Rows are
    /// numbered, and those numbers are the column titles. Only the first table has the caption.
    pub fn to_numbered_tables(&self, most_columns: usize) -> Vec<Table> {
        let bots = self.names.len();
        let number = |index: usize| format!("({})", index + 1);
        let part = |first: usize| {
            let columns = first..bots.min(first + most_columns);
            let row = |index: usize| {
                let mut row = vec![number(index), self.names[index].clone()];
                row.extend(self.rows[index][columns.clone()].iter().map(|cell| cell.text.clone()));
                row
            };
            let table = if first == 0 { Table::captioned(&self.caption) } else { Table::default() };
            table
                .figures([""])
                .text([""])
                .figures(columns.clone().map(number))
                .rows((0..bots).map(row))
        };
        (0..bots).step_by(most_columns).map(part).collect()
    }
}

/// Win rates against the values of an option.
pub struct Plot {
    /// What the plot shows, for a reader who cannot see it.
    pub description: String,
    pub x_title: String,
    /// The values are evenly spaced in this order, which suits both 1, 2, 3 and 1, 10, 100.
    pub x_values: Vec<String>,
    pub lines: Vec<PlotLine>,
}

pub struct PlotLine {
    pub label: String,
    pub points: Vec<PlotPoint>,
}

pub struct PlotPoint {
    /// An index into the plot's `x_values`.
    pub x_index: usize,
    pub rate: f64,
    pub interval: Interval,
    pub title: String,
}
