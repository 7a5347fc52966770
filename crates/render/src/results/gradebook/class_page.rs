//! The page for the whole class: standings and games. It reveals nobody's mistakes or faults.

use ishitori_analysis::course::{Assignment, GradeRow, Gradebook, Hints};
use ishitori_analysis::grades::{ClassStanding, ClassTournament, PartGames};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::{count, list, percent, percentage, plural};
use ishitori_core::Seat;

use crate::document::{
    Block, Body, Document, Group, Heat, HeatMap, ShownGame, Standings, StandingsRow, Table, or_dash,
};
use crate::results::game;
use crate::results::tournament::{bot_id, range};

/// With more bots than this, there is no cross table.
const MOST_CROSSED: usize = 200;
/// The approximate limit on rows of results against opponents, summed over all bots' views.
const MOST_RESULTS: usize = 10_000;
/// The approximate limit on drawn heaps, summed over all bots' views.
const MOST_ROWS: usize = 60_000;

struct ClassPage<'a> {
    assignment: &'a Assignment,
    tournament: &'a ClassTournament,
    /// The bots' public names, by their index.
    names: Vec<&'a str>,
    /// Ties are ordered by public name, so that the order does not reveal who is behind an alias.
    standings: Vec<&'a ClassStanding>,
}

pub fn document(book: &Gradebook) -> Document<'_> {
    Document::new(move |body| {
        let names = Vec::from_iter(book.rows.iter().map(GradeRow::public_name));
        let submissions = book.rows.iter().filter(|row| !row.excluded).count();
        body.title("Class tournament");
        let Some(tournament) = &book.tournament else {
            return body.outcome("Fewer than two bots play, so there is no class tournament.");
        };
        let mut standings = Vec::from_iter(&tournament.standings);
        standings.order_by(|a, b| a.by_result(b).then(names[a.bot].cmp(names[b.bot])));
        let page = ClassPage { assignment: &book.assignment, tournament, names, standings };
        if let Some(sentence) = absentees(submissions, tournament.standings.len()) {
            body.paragraph(sentence);
        }
        body.group(Group::Section { id: None }, |body| page.lay_out(body));
    })
}

/// How many submissions are missing from the standings, without naming their authors.
fn absentees(submissions: usize, players: usize) -> Option<String> {
    let absent = submissions.checked_sub(players).filter(|&absent| absent > 0)?;
    Some(format!(
        "Of {}, {} did not play and {} no place. Each student's feedback says why.",
        plural(submissions as u64, "submission"),
        count(absent as u64),
        if absent == 1 { "has" } else { "have" }
    ))
}

impl ClassPage<'_> {
    fn lay_out(&self, body: &mut Body) {
        body.aside(self.setting());
        body.add(Block::Standings(self.standings()));
        if self.standings.len() <= MOST_CROSSED {
            body.group(Group::SideBySide, |body| body.add(Block::HeatMap(self.cross_table())));
        }
        body.heading("Each bot");
        body.add(Block::BotSearch);
        for standing in &self.standings {
            self.one_bot(body, standing);
        }
    }

    fn name(&self, standing: &ClassStanding) -> &str {
        self.names[standing.bot]
    }

    fn setting(&self) -> String {
        let method = match self.tournament.parts.iter().filter_map(|part| part.games_a_pair).max() {
            None => "The rates are computed from the bots' answers, with every position as an \
                     opening. Equal rates share a place."
                .into(),
            Some(games) => format!(
                "Two bots whose result cannot be computed from their answers play {} from random \
                 openings. A bot stands behind only those that the results show to be better.",
                plural(games, "game")
            ),
        };
        if let ([_], [only]) = (&self.assignment.parts[..], &self.tournament.parts[..]) {
            return format!(
                "{}; each bot meets every other, from both seats. {method}",
                only.rules
            );
        }
        let named =
            |it: &PartGames| format!("{} ({})", self.assignment.parts[it.part].name, it.rules);
        format!(
            "Each bot meets every other, from both seats, in {}. The parts count by their points, and \
             a bot loses all games of a part that it does not play. {method}",
            list(self.tournament.parts.iter().map(named), "and")
        )
    }

    fn standings(&self) -> Standings {
        let row = |standing: &&ClassStanding| StandingsRow {
            rank: standing.place.to_string(),
            bot: self.name(standing).into(),
            target: bot_id(1, self.name(standing)),
            measure: percent(standing.win_rate),
            interval: or_dash(standing.interval, range),
            bar: standing.win_rate,
            whisker: standing.interval.unwrap_or(Interval::point(standing.win_rate)),
            ..StandingsRow::default()
        };
        Standings {
            has_counts: false,
            has_intervals: self.standings.iter().any(|standing| standing.interval.is_some()),
            measure: "win rate",
            detail: None,
            rows: self.standings.iter().map(row).collect(),
        }
    }

    fn cross_table(&self) -> HeatMap {
        let heat = |row: &ClassStanding, column: &ClassStanding| {
            let rate = (row.bot != column.bot).then(|| self.tournament.rate(row, column));
            Heat { text: or_dash(rate, percentage), rate }
        };
        let row =
            |row: &&ClassStanding| self.standings.iter().map(|column| heat(row, column)).collect();
        HeatMap {
            caption: "Games won by the bot in the row against the bot in the column, in %:".into(),
            names: self.standings.iter().map(|standing| self.name(standing).into()).collect(),
            rows: self.standings.iter().map(row).collect(),
        }
    }

    fn one_bot(&self, body: &mut Body, standing: &ClassStanding) {
        let view = Group::Bot {
            id: bot_id(1, self.name(standing)),
            name: self.name(standing).into(),
            summary: format!("wins {}", percent(standing.win_rate)),
            is_open: false,
        };
        body.group(view, |body| {
            body.group(Group::SideBySide, |body| {
                if let Some(game) = self.game(standing) {
                    body.group(Group::Column, |body| body.add(Block::Game(game)));
                }
                body.table(self.results(standing));
            });
        });
    }

    /// One of a bot's games that was played to its end. It shows winning moves, so it needs all hints.
    fn game(&self, standing: &ClassStanding) -> Option<ShownGame> {
        let parts = self.tournament.parts.iter().filter(|_| self.assignment.hints == Hints::All);
        let mut games = parts.filter_map(|part| Some((part, part.lost_game(standing.bot)?)));
        let (part, (log, winners)) = games.find(|(_, (log, _))| log.score.forfeit.is_none())?;
        let winners = winners.iter().filter(|&&bot| bot != standing.bot);
        let winner = winners.map(|&bot| self.names[bot]).min()?;
        let names =
            Seat::BOTH.map(|seat| if seat == log.winner { winner } else { self.name(standing) });
        let title = format!("A game: {}", names.join(" against "));
        let most_rows = MOST_ROWS / self.standings.len();
        Some(game::show(game::Grading::Hidden, &part.rules, title, names, log, most_rows))
    }

    /// A bot's results against each opponent or, in a large class, against the best.
    fn results(&self, standing: &ClassStanding) -> Table {
        let opponents = self.standings.len() - 1;
        let most = (MOST_RESULTS / self.standings.len()).max(10);
        let caption = if opponents <= most {
            "Games won against each opponent:".into()
        } else {
            format!(
                "Games won against the {most} best of its {} opponents:",
                count(opponents as u64)
            )
        };
        let others = self.standings.iter().filter(|other| other.bot != standing.bot);
        let rows = others.take(most).map(|other| {
            vec![self.name(other).into(), percent(self.tournament.rate(standing, other))]
        });
        Table::captioned(caption).text(["opponent"]).figures(["won"]).rows(rows)
    }
}
