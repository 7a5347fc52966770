//! The page for the whole class: standings and games. It tells of nobody's mistakes or faults.

use ishitori_analysis::course::Hints;
use ishitori_analysis::grades::{ClassStanding, ClassTournament};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::{count, percent, percentage, plural};
use ishitori_core::Seat;

use crate::document::{
    Block, Body, Document, Group, Heat, HeatMap, ShownGame, Standings, StandingsRow, Table, or_dash,
};
use crate::results::game;
use crate::results::tournament::{bot_id, range};

/// With more bots than this, there is no cross table.
const MOST_CROSSED: usize = 200;
/// About how many results against opponents all bots' views share.
const MOST_RESULTS: usize = 10_000;
/// About how many drawn heaps all bots' views share.
const MOST_ROWS: usize = 60_000;

struct ClassPage<'a> {
    tournament: &'a ClassTournament,
    /// The bots' public names, by their index.
    names: Vec<&'a str>,
    /// Bots with equal rates stand in the order of those names, which gives no alias away.
    standings: Vec<&'a ClassStanding>,
    /// A good bot's game shows winning moves.
    shows_games: bool,
}

/// `names` are the bots' public names, by their index. Not all `submissions` have a bot that plays.
pub fn document<'a>(
    tournament: Option<&'a ClassTournament>,
    names: Vec<&'a str>,
    submissions: usize,
    hints: Hints,
) -> Document<'a> {
    Document::new(move |body| {
        body.title("Class tournament");
        let Some(tournament) = tournament else {
            return body.outcome("Fewer than two bots play, so there is no class tournament.");
        };
        let mut standings = Vec::from_iter(&tournament.standings);
        standings.sort_by(|a, b| a.by_result(b).then(names[a.bot].cmp(names[b.bot])));
        let page = ClassPage { tournament, names, standings, shows_games: hints == Hints::All };
        if let Some(sentence) = absentees(submissions, tournament.standings.len()) {
            body.paragraph(sentence);
        }
        body.group(Group::Section { id: None }, |body| page.lay_out(body));
    })
}

/// How many submissions are missing from the standings, without a word on whose they are.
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
        let method = match self.tournament.games_a_pair {
            None => "The rates are computed from the bots' answers, with every position as an \
                     opening. Equal rates share a place."
                .into(),
            Some(games) => format!(
                "Two bots whose result cannot be computed from their answers play {} from random \
                 openings. A bot stands behind only those that the results show to be better.",
                plural(games, "game")
            ),
        };
        format!("{}; each bot meets every other, from both seats. {method}", self.tournament.rules)
    }

    fn standings(&self) -> Standings {
        let row = |standing: &&ClassStanding| StandingsRow {
            rank: standing.place,
            bot: self.name(standing).into(),
            target: bot_id(1, self.name(standing)),
            games: String::new(),
            wins: String::new(),
            win_rate: percent(standing.win_rate),
            interval: or_dash(standing.interval, range),
            elo_gap: String::new(),
            bar: standing.win_rate,
            whisker: standing.interval.unwrap_or(Interval::point(standing.win_rate)),
        };
        Standings {
            has_counts: false,
            has_intervals: self.standings.iter().any(|standing| standing.interval.is_some()),
            has_elo: false,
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
                if let Some(game) = self.game(standing).filter(|_| self.shows_games) {
                    body.group(Group::Column, |body| body.add(Block::Game(game)));
                }
                body.table(self.results(standing));
            });
        });
    }

    /// One of a bot's games that was played to its end.
    fn game(&self, standing: &ClassStanding) -> Option<ShownGame> {
        let lost = self.tournament.lost_game(standing)?;
        let log = Some(&lost.log).filter(|log| log.score.forfeit.is_none())?;
        let winners = self.tournament.winners(lost).iter().filter(|&&bot| bot != standing.bot);
        let winner = winners.map(|&bot| self.names[bot]).min()?;
        let names =
            Seat::BOTH.map(|seat| if seat == log.winner { winner } else { self.name(standing) });
        let title = format!("A game: {}", names.join(" against "));
        let most_rows = MOST_ROWS / self.standings.len();
        Some(game::show_ungraded(&self.tournament.rules, title, names, log, most_rows))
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
