//! The results of grading a class.

use super::lookalikes::Lookalikes;
use super::standings::ClassTournament;
use crate::asking::{Fault, Startup};
use crate::compare::{ClassEntry, Comparison, Summary};
use crate::plan::{Bot, Entry};
use crate::policy::Play;

/// Who handed a submission in, and what is known of it before it runs.
pub struct Student {
    /// No classmate has it.
    pub name: String,
    /// The course's own number or code for them.
    pub id: Option<String>,
    /// Their name in the standings, if those are anonymous.
    pub alias: Option<String>,
    /// The path of their feedback within the folder of grades.
    pub page: String,
    pub late: bool,
    /// Why the submission holds no bot, if it holds none.
    pub failure: Option<Fault>,
    /// What was left out of the submission.
    pub remark: Option<String>,
}

pub struct BotGrade {
    pub entry: ClassEntry,
    pub comparison: Option<Comparison>,
    /// Its accuracy, with the positions that it was not asked about counted as wrong.
    pub score: f64,
    pub rates: ReferenceRates,
    /// A number that it shares with the bots that gave the same answers, if there are any.
    pub same_play: Option<usize>,
    /// Its grades in the parts of the assignment that follow the first.
    pub later_parts: Vec<BotGrade>,
}

/// A bot's win rates from the start against two built-ins, over both seats.
#[derive(Clone, Copy, Default)]
pub struct ReferenceRates {
    pub against_perfect: Option<f64>,
    pub against_random: Option<f64>,
}

pub struct Grades {
    /// In the order of the bots.
    pub grades: Vec<BotGrade>,
    /// In the same order, the play of each bot that was asked in full.
    pub plays: Vec<Option<Play>>,
    /// `None` if fewer than two bots play.
    pub tournament: Option<ClassTournament>,
}

impl BotGrade {
    pub fn new(bot: &Bot, entry: Entry, startup: Startup<Comparison>) -> BotGrade {
        let mut comparison = None;
        let summary = startup.map(|found| comparison.insert(found.described()).summary.clone());
        let entry = ClassEntry::new(bot, entry, summary);
        let summary = entry.summary.as_ref();
        BotGrade {
            score: summary.and_then(Summary::score).unwrap_or(0.0),
            rates: summary.map(ReferenceRates::computed).unwrap_or_default(),
            same_play: None,
            later_parts: Vec::new(),
            entry,
            comparison,
        }
    }

    /// Its grade in each part of the assignment.
    pub fn parts(&self) -> impl Iterator<Item = &BotGrade> {
        std::iter::once(self).chain(&self.later_parts)
    }

    /// Numbers the groups of several bots from 1, in the order of their first bots.
    pub fn mark_same_play(grades: &mut [BotGrade], groups: &[Lookalikes]) {
        let mut shared = Vec::from_iter(groups.iter().filter(|group| group.bots.len() > 1));
        shared.sort_by_key(|group| group.bots[0]);
        for (number, group) in (1..).zip(shared) {
            for &bot in &group.bots {
                grades[bot].same_play = Some(number);
            }
        }
    }
}

impl ReferenceRates {
    fn computed(summary: &Summary) -> ReferenceRates {
        let against = |name: &str| {
            let found = summary.against.iter().find(|against| against.bot == name);
            found.map(|against| against.chance.mean())
        };
        ReferenceRates { against_perfect: against("perfect"), against_random: against("random") }
    }
}
