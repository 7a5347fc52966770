//! The steps of grading a class.

use anyhow::Result;
use ishitori_analysis::asking::Startup;
use ishitori_analysis::compare::{ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::grades::{
    BotGrade, ClassTournament, Grades, Lookalikes, compute_meetings, group_by_play,
};
use ishitori_analysis::plan::Bot;

use super::games::Games;
use super::settings::GradeSettings;
use crate::compare::compare_class;
use crate::context::RunContext;
use crate::os::threads;
use crate::players::{Code, Entrant};

/// How many mistakes and faults are kept for a bot's feedback.
pub const LISTED: usize = 10;

pub fn grade(bots: &[Bot], settings: &GradeSettings, context: &RunContext) -> Result<Grades> {
    let mut grades = examine_each(bots, settings, context)?;
    let plays = grades.iter().map(|grade| grade.comparison.as_ref()?.play.clone()).collect();
    let groups = find_lookalikes(&mut grades);
    let games = Games::new(bots, &groups, settings, context);
    play_for_missing_rates(&mut grades, &groups, &games)?;
    let tournament = rank(groups, &games, settings, context)?;
    Ok(Grades { grades, plays, tournament })
}

fn examine_each(
    bots: &[Bot],
    settings: &GradeSettings,
    context: &RunContext,
) -> Result<Vec<BotGrade>> {
    let comparing = CompareSettings {
        games: vec![settings.game.clone()],
        sampling: settings.sampling,
        positions: None,
        against: Vec::new(),
        baseline: None,
        most_listed: LISTED,
        with_map: true,
        with_play: true,
    };
    compare_class(bots, &comparing, context, grade_one)
}

pub fn grade_one(entrant: &Entrant, startup: Startup<Comparison>) -> BotGrade {
    let mut grade = BotGrade::new(&entrant.bot, entrant.entry(), startup);
    if let Code::Missing(_) = entrant.code {
        grade.entry.status = ClassStatus::Missing;
    }
    grade
}

/// Groups the bots that were asked in full by their play, and marks those that share it.
fn find_lookalikes(grades: &mut [BotGrade]) -> Vec<Lookalikes> {
    let plays = grades.iter_mut().map(|grade| grade.comparison.as_mut()?.play.take());
    let groups = group_by_play(plays);
    BotGrade::mark_same_play(grades, &groups);
    groups
}

/// A spot check gives no rates against the built-ins, and nor does a bot that uses the last move.
fn play_for_missing_rates(
    grades: &mut [BotGrade],
    groups: &[Lookalikes],
    games: &Games,
) -> Result<()> {
    let is_unrated = |&group: &usize| grades[groups[group].bots[0]].rates.against_perfect.is_none();
    let unrated: Vec<usize> = (0..groups.len()).filter(is_unrated).collect();
    for (&group, rates) in unrated.iter().zip(games.against_references(&unrated)?) {
        for &bot in &groups[group].bots {
            grades[bot].rates = rates;
        }
    }
    Ok(())
}

/// Computes the meetings that follow from the bots' answers, and plays the others.
fn rank(
    groups: Vec<Lookalikes>,
    games: &Games,
    settings: &GradeSettings,
    context: &RunContext,
) -> Result<Option<ClassTournament>> {
    let rules = &settings.game.rules;
    let seed = settings.sampling.seed;
    let mut meetings = threads::within(context.jobs, || {
        compute_meetings(rules, &groups, seed, &*context.observer)
    })??;
    let games_a_pair = games.play_the_rest(&mut meetings)?;
    Ok(ClassTournament::new(rules.clone(), groups, meetings, games_a_pair))
}
