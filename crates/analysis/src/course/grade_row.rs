//! One submission's row of the gradebook, over all parts.

use serde::Serialize;

use super::assignment::Assignment;
use super::part_result::{Figures, PartResult, Wording};
use super::points::Points;
use super::student::Student;
use crate::compare::ClassStatus;
use crate::plan::Entry;
use crate::policy::Randomness;
use crate::sorting::Sort;
use crate::stats::{Estimate, Interval};
use crate::text::quoted;

/// Describes a result in words, or returns `None` if the result holds too little data.
pub type Describe = fn(&PartResult) -> Option<Wording>;

/// A gradebook row, serialised as JSON. Scores and rates are means over the parts, weighted by the
/// parts' points.
#[derive(Serialize)]
pub struct GradeRow {
    pub bot: String,
    pub id: Option<String>,
    /// The worst status of any part.
    pub status: ClassStatus,
    /// The value of the measure. Like the accuracy, it is `None` while any part is ungraded.
    pub score: Option<f64>,
    pub score_interval: Option<Interval>,
    pub accuracy: Option<f64>,
    /// The verdict of the part that loses the most points.
    pub verdict: String,
    pub finding: Option<String>,
    /// The number of positions at which the bot forfeits.
    pub faults: Option<u64>,
    pub against_perfect: Option<f64>,
    pub against_perfect_interval: Option<Interval>,
    pub against_random: Option<f64>,
    pub against_random_interval: Option<Interval>,
    pub place: Option<usize>,
    /// Why the bot does not run, why it was not asked every position, or else its first fault.
    pub detail: Option<String>,
    /// `None` if the submission holds no bot.
    pub entry: Option<Entry>,
    pub late: bool,
    pub alias: Option<String>,
    /// The path of the feedback page, relative to the grades folder.
    pub feedback: String,
    pub chance: Option<Randomness>,
    pub same_play: Option<usize>,
    /// The total includes the teacher's adjustment.
    #[serde(flatten)]
    pub points: Points,
    pub adjustment: Option<AppliedAdjustment>,
    pub excluded: bool,
    #[serde(skip)]
    pub student: Student,
}

#[derive(Serialize)]
pub struct AppliedAdjustment {
    pub points_before: Option<f64>,
    pub reason: Option<String>,
}

impl GradeRow {
    /// Builds the row, except for `place` and `same_play`, which depend on the rest of the class.
    pub(super) fn new(student: Student, assignment: &Assignment, describe: Describe) -> GradeRow {
        let results = &student.work.parts;
        let mut points = Points::new(assignment, results);
        let figures = Vec::from_iter(results.iter().map(PartResult::figures));
        let mean = |of: fn(&Figures) -> Option<Estimate>| {
            let parts = figures.iter().zip(&assignment.parts);
            Estimate::weighted_mean(parts.filter_map(|(it, part)| Some((of(it)?, part.points))))
        };
        let is_graded = points.points.is_some();
        let score = mean(|it| Some(it.measured)).filter(|_| is_graded);
        let accuracy = mean(|it| Some(Estimate::exact(it.accuracy))).filter(|_| is_graded);
        let [against_perfect, against_random] =
            [mean(|it| it.against_perfect), mean(|it| it.against_random)];

        let by_loss = points.by_loss();
        let mut by_status = by_loss.clone();
        by_status.order_by_key(|&part| std::cmp::Reverse(figures[part].status));
        // Picks the first text in `order`, prefixed with its part's name unless all parts share it.
        let first = |order: &[usize], texts: Vec<Option<String>>, lead: &str| {
            let (part, text) = order.iter().find_map(|&part| Some((part, texts[part].clone()?)))?;
            Some(match texts.iter().all(|other| other.as_ref() == Some(&text)) {
                true => text,
                false => format!("{lead} {}: {text}", quoted(&assignment.parts[part].name)),
            })
        };
        let (verdicts, findings) = results
            .iter()
            .map(|result| {
                describe(result).map_or((None, None), |it| (Some(it.verdict), it.finding))
            })
            .unzip();

        let adjustment = student.adjustment.as_ref().map(|adjustment| {
            let points_before = points.points;
            points.points = adjustment.apply(points_before);
            AppliedAdjustment { points_before, reason: adjustment.reason.clone() }
        });
        GradeRow {
            bot: student.name.clone(),
            id: student.id.clone(),
            status: points.status(),
            score: score.map(|it| it.value),
            score_interval: score.and_then(|it| it.interval),
            accuracy: accuracy.map(|it| it.value),
            verdict: first(&by_loss, verdicts, "In").unwrap_or_default(),
            finding: first(&by_loss, findings, "In"),
            faults: figures.iter().filter_map(|it| it.faults).reduce(|sum, faults| sum + faults),
            against_perfect: against_perfect.map(|rate| rate.value),
            against_perfect_interval: against_perfect.and_then(|rate| rate.interval),
            against_random: against_random.map(|rate| rate.value),
            against_random_interval: against_random.and_then(|rate| rate.interval),
            place: None,
            detail: first(&by_status, figures.iter().map(|it| it.detail.clone()).collect(), "in"),
            entry: by_loss.iter().find_map(|&part| results[part].entry.clone()),
            late: student.is_late,
            alias: student.alias.clone(),
            feedback: student.page.clone(),
            chance: figures.iter().filter_map(|it| it.chance).max(),
            same_play: None,
            points,
            adjustment,
            excluded: student.is_excluded(),
            student,
        }
    }

    pub fn results(&self) -> &[PartResult] {
        &self.student.work.parts
    }

    pub fn measured(&self) -> Option<Estimate> {
        Some(Estimate { value: self.score?, interval: self.score_interval })
    }

    /// Whether the bot was asked about any position, in any part.
    pub fn has_run(&self) -> bool {
        self.points.parts.iter().any(|part| part.status.has_run())
    }

    /// Whether the submission's bot takes part in the class tournament.
    pub fn competes(&self) -> bool {
        !self.excluded && self.status != ClassStatus::Ungraded
    }

    /// The fraction of the points used for the upload and the class statistics. `None` if the
    /// submission is excluded or ungraded.
    pub fn counted_share(&self) -> Option<f64> {
        self.points.share().filter(|_| !self.excluded)
    }

    /// The name that the bot has in the class tournament.
    pub fn public_name(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.bot)
    }
}
