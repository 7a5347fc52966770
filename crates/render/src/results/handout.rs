//! An assignment as its students read it, with the form that checks their bots.

use ishitori_analysis::course::{Assignment, Part};
use ishitori_analysis::plan::millis;
use ishitori_analysis::text::{duration, percent, points};
use ishitori_analysis::variants::{PositionData, with_game};
use ishitori_core::{Game, Position};

use super::words;
pub use crate::document::Checker;
use crate::document::{Block, Body, Document, Level};

pub struct Handout<'a> {
    pub assignment: &'a Assignment,
    /// The name of the starter's file, with those of the functions in it.
    pub starter: Option<(&'a str, &'a [String])>,
    /// The name of the page, if there is one that can check the starter's language.
    pub page: Option<&'a str>,
}

/// A web page has the `checker` after the task, and before the details.
pub fn document<'a>(handout: &'a Handout, checker: Option<Checker>) -> Document<'a> {
    Document::new(move |body| {
        let assignment = handout.assignment;
        body.title(assignment.title.as_deref().unwrap_or("Write a bot"));
        task(body, handout);
        if let Some(checker) = checker {
            body.add(Block::Checker(checker));
        }
        if body.is_web_page() {
            body.heading(if assignment.parts.len() > 1 { "The games" } else { "The game" });
        }
        for each in &assignment.parts {
            part(body, each);
        }
        scoring(body, assignment);
    })
}

fn task(body: &mut Body, handout: &Handout) {
    let all: f64 = handout.assignment.parts.iter().map(|part| part.points).sum();
    body.paragraph(format!(
        "Write a bot for a game in which two players take stones. A bot is a function: it is given \
         a position, which is where a game stands, and returns its move. You can earn {} points.",
        points(all)
    ));
    if body.is_web_page() {
        return;
    }
    if let Some((file, functions)) = handout.starter {
        body.paragraph(format!(
            "Start from {file}, which makes legal moves but plays badly, and hand that file in. \
             This is what to improve, under the same name:"
        ));
        body.add(Block::Verbatim(functions.join("\n")));
    }
    match (handout.page, handout.starter) {
        (Some(page), _) => body.paragraph(format!(
            "To see your points before you hand in, open {page} in a web browser. It checks bots \
             in Python and in JavaScript."
        )),
        (None, starter) => {
            body.paragraph(
                "To see your points before you hand in, you need the referee and the assignment's \
                 file from your teacher:",
            );
            let file = starter.map_or("YOUR_FILE", |(file, _)| file);
            body.add(Block::Verbatim(format!("referee compare {file} ASSIGNMENT.toml")));
        }
    }
}

fn part(body: &mut Body, part: &Part) {
    let rules = &part.game.rules;
    body.add(Block::Heading(
        Level::Minor,
        format!("{}: {} points", part.name, points(part.points)),
    ));
    let start = with_game!(rules, |game| game.start().heaps().to_vec());
    body.paragraph(match start[..] {
        [stones] => format!("The game starts with one heap of {stones} stones."),
        _ => format!("The game starts from {}.", PositionData::Nim { heaps: start }),
    });
    body.paragraph(words::rules(rules));
    body.paragraph(format!(
        "Your bot has {} for each move.",
        duration(millis(part.game.move_time_ms))
    ));
}

fn scoring(body: &mut Body, assignment: &Assignment) {
    body.heading("How points are given");
    body.paragraph(format!(
        "Your bot is asked for its move at every position that can come up, in no particular \
         order. {} {} A part gives its points times that score, so a winning move at half of the \
         won positions earns half of the points.",
        words::WON_POSITION,
        words::SCORE
    ));
    body.paragraph(words::FAULT);
    let penalty = match assignment.fault_penalty > 0.0 {
        true => format!(
            " A fault there costs {} of the part's points, once.",
            percent(assignment.fault_penalty)
        ),
        false => String::new(),
    };
    body.paragraph(format!(
        "Where no move wins, any legal move will do, but your bot must still make one.{penalty}"
    ));
}
