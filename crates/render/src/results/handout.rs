//! An assignment as its students read it, with the form that checks their bots.

use std::time::Duration;

use ishitori_analysis::compare::Measure;
use ishitori_analysis::course::{Assignment, Part};
use ishitori_analysis::plan::{Openings, millis};
use ishitori_analysis::policy::TimeBudget;
use ishitori_analysis::text::{duration, list, percent, plural, points, quoted};
use ishitori_analysis::variants::{PositionData, with_game};
use ishitori_core::{Game, Position};

use super::words;
pub use crate::document::Checker;
use crate::document::{Block, Body, Document, Level};

pub struct Handout<'a> {
    pub assignment: &'a Assignment,
    pub time_budget: TimeBudget,
    /// The name of each starter file, with those of the functions in it.
    pub starters: &'a [(String, Vec<String>)],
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
            let positions =
                with_game!(&each.game.rules, |game| game.space().map(|all| all.count()));
            let positions = positions.map_or(u64::MAX, |count| count as u64);
            part(body, each, handout.time_budget.in_game(&each.game, positions));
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
    for (file, functions) in handout.starters {
        body.paragraph(format!(
            "Start from {file}, which makes legal moves but plays badly, and hand that file in. \
             Improve this code, and keep its names:"
        ));
        body.add(Block::Verbatim(functions.join("\n")));
    }
    match (handout.page, handout.starters.first()) {
        (Some(page), _) => body.paragraph(format!(
            "To see your points before you hand in, open {page} in a web browser. It checks bots \
             in Python and in JavaScript. What you type there does not change your files: press \
             Download, and hand in the file that this saves."
        )),
        (None, starter) => {
            body.paragraph(
                "To see your points before you hand in, you need the referee and the assignment's \
                 file from your teacher:",
            );
            let file = starter.map_or("YOUR_FILE", |(file, _)| file.as_str());
            body.add(Block::Verbatim(format!("referee compare {file} ASSIGNMENT.toml")));
        }
    }
}

fn part(body: &mut Body, part: &Part, budget: Option<Duration>) {
    let rules = &part.game.rules;
    body.add(Block::Heading(
        Level::Minor,
        format!("{}: {} points", part.name, points(part.points)),
    ));
    if part.is_hidden {
        return body.paragraph("This part is hidden: you learn its rules with your grade.");
    }
    let start = with_game!(rules, |game| game.start().heaps().to_vec());
    body.paragraph(match start[..] {
        [stones] => format!("The game starts with one heap of {stones} stones."),
        _ => format!("The game starts from {}.", PositionData::Nim { heaps: start }),
    });
    body.paragraph(words::rules(rules).join(" "));
    let budget = budget.map(|time| {
        format!(", and {} for all its answers together", plural(time.as_secs() / 60, "minute"))
    });
    let (all, measure) = (points(part.points), part.measure_in_words());
    let earning = match part.full_at {
        1.0 => format!("The points are {all} times its {measure}."),
        full_at => format!(
            "It earns all {all} points if its {measure} is at least {}, and otherwise in proportion.",
            percent(full_at)
        ),
    };
    body.paragraph(format!(
        "Your bot has {} for each move{}. {earning}",
        duration(millis(part.game.move_time_ms)),
        budget.unwrap_or_default(),
    ));
    let function =
        part.entry.function.as_deref().map(|name| format!("the function {}", quoted(name)));
    let file = part.entry.file.as_deref().map(|path| format!("the file {}", quoted(path)));
    let place = Vec::from_iter(function.into_iter().chain(file));
    if !place.is_empty() {
        body.paragraph(format!("This part is played by {}.", place.join(" of ")));
    }
    if part.measure == Measure::Score && part.game.openings != Openings::Start {
        body.paragraph(match &part.game.openings {
            Openings::List(all) => format!(
                "Its games begin at {}.",
                list(all.iter().map(PositionData::in_words), "or")
            ),
            _ => "Its games begin at any position that can come up.".into(),
        });
    }
}

fn scoring(body: &mut Body, assignment: &Assignment) {
    body.heading("How points are given");
    body.paragraph(format!(
        "Your bot is asked for its move at every position that can come up: at the start first, \
         and then with fewer and fewer stones. {} {}",
        words::WON_POSITION,
        words::ACCURACY
    ));
    for part in assignment.parts.iter().filter(|part| !part.is_hidden) {
        let meaning = match part.measure {
            Measure::Accuracy => continue,
            Measure::Score => &format!("{} So random play earns next to nothing.", words::SCORE),
            Measure::WinRate => words::WIN_RATE,
            Measure::Agreement => words::AGREEMENT,
        };
        if body.is_new(meaning) {
            body.paragraph(meaning);
        }
    }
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
