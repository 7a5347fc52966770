//! A student's page of feedback, which names no classmate.

use ishitori_analysis::compare::ClassStatus;
use ishitori_analysis::course::{GradeRow, Gradebook, Hints, MigratedFeedback};
use ishitori_analysis::grades::ClassTournament;
use ishitori_analysis::text::{count, percent, plural, points, range};
use ishitori_core::Seat;

use crate::document::{Block, Body, Document, ShownGame};
use crate::results::assignment::{self, ShownParts};
use crate::results::game::{self, MOST_ROWS};

/// `index` is the student's row in the gradebook.
pub fn document(book: &Gradebook, index: usize) -> Document<'_> {
    Document::new(move |body| {
        let (row, hints) = (&book.rows[index], book.assignment.hints);
        let parts = ShownParts::new(&book.assignment, row.results(), &row.points, |_| true);
        body.title(format!("Feedback for {}", row.bot));
        assignment::total(body, &row.points);
        adjustment(row).into_iter().for_each(|sentence| body.paragraph(sentence));
        standing(book, index).into_iter().for_each(|sentence| body.paragraph(sentence));
        parts.overview(body);
        row.student.work.remark.iter().for_each(|remark| body.paragraph(remark));
        parts.details(body, None);
        if let Some(old) =
            row.student.work.migrated_feedback.as_ref().filter(|old| old.hints >= hints)
        {
            migrated(body, old);
        }
        // The winner's moves give the theory away, and so do the remarks on the loser's.
        let class = book.tournament.as_ref().filter(|_| hints == Hints::All);
        if let Some(game) = class.and_then(|class| lost_game(row, index, class)) {
            body.add(Block::Game(game));
        }
    })
}

fn adjustment(row: &GradeRow) -> Option<String> {
    let adjustment = row.adjustment.as_ref()?;
    let change = match adjustment.points_before {
        before if before == row.points.points => None,
        Some(before) => {
            Some(format!("Your teacher has adjusted the points, from {}.", points(before)))
        }
        None => Some("Your teacher has given these points by hand.".into()),
    };
    let exclusion = row
        .excluded
        .then(|| "Your teacher has left this submission out of the class's results.".into());
    let reason = adjustment.reason.as_ref().map(|reason| format!("Your teacher's note: {reason}"));
    let sentences = Vec::from_iter([change, exclusion, reason].into_iter().flatten());
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// The bot's place and alias, or why it has no place. `None` if there is no class tournament, or
/// the submission is excluded.
fn standing(book: &Gradebook, index: usize) -> Option<String> {
    let row = &book.rows[index];
    let class = book.tournament.as_ref().filter(|_| !row.excluded)?;
    let Some(standing) = class.standing(index) else {
        let reason = match row.status {
            ClassStatus::Ungraded => "it is not graded yet",
            ClassStatus::Missing => "no bot was found in it",
            ClassStatus::Broken => "its bot cannot start",
            ClassStatus::Declined => "its bot does not play these rules",
            ClassStatus::Partial => "asking stopped before all its bot's moves were known",
            _ => "not all its bot's games there could be played",
        };
        return Some(format!("It has no place in the class tournament, since {reason}."));
    };
    let others = class.standings.iter().filter(|other| other.place == standing.place).count() - 1;
    let shared = match others {
        0 => String::new(),
        others => format!(", shared with {}", plural(others as u64, "other bot")),
    };
    let doubt = standing.interval.map(|interval| format!(" (95% interval: {})", range(interval)));
    let alias = row.alias.as_ref().map(|alias| format!(" Its alias in the standings is {alias}."));
    Some(format!(
        "Place {} of {} in the class tournament{shared}. It wins {} of its games there{}.{}",
        standing.place,
        count(class.standings.len() as u64),
        percent(standing.win_rate),
        doubt.unwrap_or_default(),
        alias.unwrap_or_default()
    ))
}

fn migrated(body: &mut Body, old: &MigratedFeedback) {
    const TITLE: &str = "The details, from when it was graded";
    let block = match body.is_web_page() {
        true => old
            .page
            .as_ref()
            .and_then(|page| Some(Block::Frame { title: TITLE.into(), page: page.get().ok()? })),
        false => old.text.clone().map(Block::Verbatim),
    };
    if let Some(block) = block {
        body.heading(TITLE);
        body.add(block);
    }
}

/// A game that the bot lost, preferably from the part in which it loses the most points.
fn lost_game(row: &GradeRow, index: usize, class: &ClassTournament) -> Option<ShownGame> {
    class.standing(index)?;
    let parts = row
        .points
        .by_loss()
        .into_iter()
        .filter_map(|at| class.parts.iter().find(|it| it.part == at));
    let (part, log) = parts.into_iter().find_map(|part| Some((part, part.lost_game(index)?.0)))?;
    let names = Seat::BOTH
        .map(|seat| if seat == log.winner { "a classmate's bot" } else { row.bot.as_str() });
    let title = match &row.points.parts[..] {
        [_] => "A game that it lost".into(),
        all => format!("A game that it lost in {}", all[part.part].event),
    };
    Some(game::show(game::Grading::LosingMove, &part.rules, title, names, log, MOST_ROWS))
}
