//! A bot's points in an assignment, and how it did in each part.

use ishitori_analysis::asking::{CodeLine, Refusal};
use ishitori_analysis::course::{
    Assignment, Hints, Part, PartOutcome, PartPoints, PartResult, Points,
};
use ishitori_analysis::plan::BotSpec;
use ishitori_analysis::text::{list, percent, percent_with_interval, points, quoted};

use super::comparison::{View, first_advice, guarded, opening};
use super::{entered, fix};
use crate::document::{Block, Body, Document, Level, Table, or_dash};

/// One bot against best play in every part.
pub fn document<'a>(
    assignment: &'a Assignment,
    results: &'a [PartResult],
    bot: &'a BotSpec,
) -> Document<'a> {
    Document::new(move |body| {
        let task = assignment.title.as_deref().unwrap_or("the assignment");
        body.title(format!("{} in {task}", bot.name));
        let all = Points::new(assignment, results);
        let parts = ShownParts::new(assignment, results, &all, |_| true);
        total(body, &all);
        parts.overview(body);
        parts.details(body, Some(bot));
    })
}

pub(super) fn total(body: &mut Body, all: &Points) {
    body.outcome(match all.points {
        Some(earned) => format!("Points: {} of {}.", points(earned), points(all.max_points)),
        None => "Not graded yet: the grading machine could not run it.".into(),
    });
}

/// The parts of one result, as far as the hints allow a student to see them.
pub(super) struct ShownParts<'a> {
    pub all: Vec<ShownPart<'a>>,
    hints: Hints,
}

pub(super) struct ShownPart<'a> {
    pub part: &'a Part,
    pub points: &'a PartPoints,
    result: PartResult,
}

impl<'a> ShownParts<'a> {
    pub fn new(
        assignment: &'a Assignment,
        results: &[PartResult],
        points: &'a Points,
        is_shown: fn(&Part) -> bool,
    ) -> ShownParts<'a> {
        let hints = assignment.hints;
        let with_map = points.by_loss().into_iter().find(|&at| results[at].comparison().is_some());
        let shown = |(index, part)| {
            let mut result = hints.withheld(&results[index]);
            // A page has room for only one map of positions.
            if let PartOutcome::Played(found) = &mut result.outcome {
                found.map.take_if(|_| Some(index) != with_map);
            }
            ShownPart { part, points: &points.parts[index], result }
        };
        let parts = assignment.parts.iter().enumerate().filter(|(_, part)| is_shown(part));
        ShownParts { all: parts.map(shown).collect(), hints }
    }

    /// The first thing to fix, and how the points come about.
    pub fn overview(&self, body: &mut Body) {
        self.first_fix(body);
        if self.all.len() > 1 {
            let row = |ShownPart { part, points: own, .. }: &ShownPart| {
                vec![
                    part.name.clone(),
                    own.status.to_string(),
                    or_dash(own.measured(), percent_with_interval),
                    format!("{} of {}", or_dash(own.points, points), points(own.max_points)),
                ]
            };
            let measure = self.all[0].part.measure;
            let is_shared = self.all.iter().all(|it| it.part.measure == measure);
            let title = if is_shared { measure.with_other_bot(None) } else { "measure".into() };
            let table = Table::default().text(["part", "status"]).figures([&title, "points"]);
            body.table(table.rows(self.all.iter().map(row)));
        }
        self.penalties(body);
    }

    /// Shows the advice that would recover the most points. One cause may cost points in several
    /// parts.
    fn first_fix(&self, body: &mut Body) {
        let losing = self.all.iter().filter(|it| it.points.loss() > 0.0);
        let advised = Vec::from_iter(losing.filter_map(|it| Some((it, it.advice(self.hints)?))));
        let sharing = |text: &str| {
            Vec::from_iter(advised.iter().filter(|(_, it)| it.0 == text).map(|it| it.0))
        };
        let loss = |text: &str| sharing(text).iter().map(|it| it.points.loss()).sum::<f64>();
        let Some((_, (text, line))) =
            advised.iter().rev().max_by(|a, b| loss(&a.1.0).total_cmp(&loss(&b.1.0)))
        else {
            return fix::nothing_first(body);
        };
        let parts = sharing(text);
        let names = list(parts.iter().map(|it| quoted(&it.part.name)), "and");
        let remark = match parts.len() {
            all if all == self.all.len() => String::new(),
            1 => {
                format!(" That is in the part {names}, which loses {} points.", points(loss(text)))
            }
            _ => {
                format!(" That is in the parts {names}, which lose {} points.", points(loss(text)))
            }
        };
        for played in parts.iter().filter_map(|it| it.result.comparison()) {
            entered::notes_before_advice(body, &played.entry);
        }
        fix::lay_out_with(body, text, &remark, *line);
    }

    fn penalties(&self, body: &mut Body) {
        let penalised = Vec::from_iter(self.all.iter().filter(|it| it.points.penalty > 0.0));
        if penalised.is_empty() {
            return;
        }
        let reason = match self.hints {
            Hints::None => "for its forfeits. It must make a legal move at every position",
            _ => "since it forfeits where no move wins. It must still make a legal move there",
        };
        body.paragraph(format!(
            "The points for {} are {} lower, {reason}.",
            list(penalised.iter().map(|it| &it.part.name), "and"),
            points(penalised.iter().map(|it| it.points.penalty).sum())
        ));
    }

    /// Each part in full. `bot` is given if the reader can run commands on it.
    pub fn details(&self, body: &mut Body, bot: Option<&BotSpec>) {
        let cause = |it: &ShownPart| {
            Some(it.advice(self.hints).filter(|_| it.result.comparison().is_none())?.0)
        };
        for (index, shown) in self.all.iter().enumerate() {
            let own_cause = cause(shown);
            let shares_cause = |other: &ShownPart| own_cause.is_some() && cause(other) == own_cause;
            if matches!(shown.result.outcome, PartOutcome::Migrated(..))
                || self.all[..index].iter().any(shares_cause)
            {
                continue;
            }
            // Parts that fail for the same cause share a section. A sole section needs no heading.
            let others = self.all[index + 1..].iter().filter(|other| shares_cause(other));
            let names = Vec::from_iter([shown].into_iter().chain(others).map(|it| &it.part.name));
            if names.len() < self.all.len() {
                let noun = if names.len() > 1 { "Parts" } else { "Part" };
                body.add(Block::Heading(Level::Major, format!("{noun}: {}", list(names, "and"))));
            }
            shown.details(body, bot, self.hints);
        }
    }
}

impl ShownPart<'_> {
    /// The one thing to fix, with its line of code.
    fn advice(&self, hints: Hints) -> Option<(String, Option<&CodeLine>)> {
        match &self.result.outcome {
            PartOutcome::Played(found) => first_advice(found, hints),
            PartOutcome::Declined(refusal) => Some((why_it_declines(refusal), None)),
            PartOutcome::Failed(fault) | PartOutcome::Missing(fault) => {
                Some((fix::cause_of_failure(fault), fault.line.as_deref()))
            }
            PartOutcome::Migrated(..) => None,
        }
    }

    pub fn details(&self, body: &mut Body, bot: Option<&BotSpec>, hints: Hints) {
        match &self.result.outcome {
            PartOutcome::Played(found) => {
                let bot = bot.map(|bot| self.part.entry.applied_to(bot));
                let view =
                    View { is_for_student: true, ..View::of_command(body, bot.as_ref(), hints) };
                if self.part.full_at < 1.0 {
                    let measure = self.part.measure_in_words();
                    body.aside(format!(
                        "All points are earned when its {measure} is {}.",
                        percent(self.part.full_at)
                    ));
                }
                opening::lay_out(body, found, view);
                return guarded::details(body, found, view);
            }
            PartOutcome::Declined(refusal) => fix::lay_out(body, &why_it_declines(refusal), None),
            PartOutcome::Failed(fault) | PartOutcome::Missing(fault) => fix::failure(body, fault),
            PartOutcome::Migrated(..) => {}
        }
        self.result.entry.iter().for_each(|entry| entered::lay_out(body, entry));
    }
}

/// Why a bot declines the rules, and what a student can do about it.
fn why_it_declines(refusal: &Refusal) -> String {
    format!("It declines these rules: {}.", refusal.clone().for_student().in_one_line())
}
