//! What a bot does at one position.

use ishitori_analysis::compare::{InspectedAnswer, Inspection, WinningMove};
use ishitori_analysis::text::moves::takes;
use ishitori_analysis::text::{list_some, plural};
use ishitori_core::Grade;

use super::view::View;
use crate::document::{Body, Document, Evidence, ListItem};
use crate::results::{entered, fix, words};

/// How many winning moves are spelt out.
const MOST_WINNING_MOVES: usize = 10;

/// The caller must already have removed from `inspection` whatever the hint level hides.
pub fn document_at_position(inspection: &Inspection, is_for_student: bool) -> Document<'_> {
    Document::new(move |body| {
        let view = View { is_for_student, ..View::of_student(Default::default()) };
        body.title(format!("{} at {}", inspection.bot, inspection.position.in_words()));
        for (index, answer) in inspection.answers.iter().enumerate() {
            let sentences = what_it_does(inspection, answer);
            if index == 0 {
                body.outcome(sentences)
            } else {
                body.paragraph(sentences)
            }
            evidence(body, answer, view);
        }
        if inspection.answers.iter().all(|answer| answer.printed.is_empty()) {
            body.aside("It printed nothing. Whatever it prints while it chooses is shown here.");
        }
        if let Some(winning) = &inspection.winning {
            winning_moves(body, winning, &inspection.answers);
            words::theory(body, &inspection.rules, &inspection.position);
        }
        let has_fault = inspection.answers.iter().any(|answer| answer.fault.is_some());
        let seeds = plural(inspection.samples.into(), "seed");
        let mut terms = vec![format!("It was asked with {seeds}."), words::SEED.into()];
        terms.extend(has_fault.then(|| words::FAULT.into()));
        body.aside(terms.join(" "));
        body.aside_once(words::rules(&inspection.rules));
        entered::lay_out(body, &inspection.entry);
    })
}

fn what_it_does(inspection: &Inspection, answer: &InspectedAnswer) -> String {
    let mut subject = match inspection.answers.len() {
        1 => "It".into(),
        _ => format!("With {} of {}, it", answer.times, plural(inspection.samples.into(), "seed")),
    };
    if let Some(last) = answer.last_move.filter(|_| inspection.answers.len() > 1) {
        let heap = inspection.position.names_heaps().then_some(last.heap);
        subject += &format!(" (after a take of {})", takes(heap, last.take, last.take));
    }
    let Some(mv) = answer.mv else {
        let detail = answer.fault.as_ref().map_or("", |fault| &fault.detail);
        return format!("{subject} forfeits: {detail}.");
    };
    let grade = match answer.grade {
        Some(Grade::Winning) => ", which is a winning move",
        Some(Grade::Blunder) => ", and so throws the win away",
        Some(Grade::Lost) => ", which is no mistake: every move loses to best play",
        None => "",
    };
    let leaves = answer.leaves.as_ref().map(|left| format!(" That leaves {left}."));
    format!("{subject} takes {mv}{grade}.{}", leaves.unwrap_or_default())
}

fn evidence(body: &mut Body, answer: &InspectedAnswer, view: View) {
    if let Some(fault) = answer.fault.clone() {
        fault.line.iter().for_each(|line| fix::code_line(body, line));
        let text = format!("The kind of fault is `{}`.", fault.kind);
        let evidence = Evidence { fault: Some(view.fault(fault)), reproduce: None };
        body.entry(ListItem { evidence, ..ListItem::new(text) });
    }
    if !answer.printed.is_empty() {
        body.paragraph("It printed:");
        body.verbatim(&answer.printed);
    }
}

fn winning_moves(body: &mut Body, winning: &[WinningMove], answers: &[InspectedAnswer]) {
    if winning.is_empty() {
        return body.paragraph("No move wins here, if the opponent makes no mistake.");
    }
    let moves = list_some(winning.iter().map(|good| good.mv), MOST_WINNING_MOVES, "or");
    let is_played = |good: &&WinningMove| answers.iter().any(|answer| answer.mv == Some(good.mv));
    let unplayed = winning.iter().find(|good| !is_played(good));
    let leaves = unplayed.map(|good| format!(" Taking {} leaves {}.", good.mv, good.leaves));
    body.paragraph(format!("What wins is {moves}.{}", leaves.unwrap_or_default()));
}
