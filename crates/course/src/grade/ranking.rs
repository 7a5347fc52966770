//! The class tournament, over all parts.

use anyhow::{Context, Result};
use ishitori_analysis::compare::ClassStatus;
use ishitori_analysis::course::{GradeRow, Gradebook, Part, PartResult};
use ishitori_analysis::grades::{
    ClassTally, ClassTournament, Lookalikes, Meetings, PlayedMeetings, compute_meetings,
    group_by_key, group_by_play,
};
use ishitori_analysis::plan::BotSpec;
use ishitori_analysis::policy::Play;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::threads;

use super::games::{Contestant, Games};
use crate::ledger::LEDGER;

pub struct Ranking<'a> {
    pub book: &'a Gradebook,
    /// For each row, its bot if that was graded in this run, and so can be started.
    pub bots: &'a [Option<BotSpec>],
    pub seed: u64,
    pub context: &'a RunContext,
}

impl Ranking<'_> {
    /// Whether some bots must be started again to play their games, which may take long.
    pub fn starts_bots(&self) -> bool {
        let comparisons =
            self.book.rows.iter().flat_map(GradeRow::results).filter_map(PartResult::comparison);
        let mut plays = comparisons.filter_map(|found| found.play.as_ref());
        self.book.rows.len() > 1 && plays.any(|play| play.policy.is_none())
    }

    /// Runs the class tournament, or returns `None` if fewer than two bots play. `played` has each
    /// part's stored game results, and is updated with the games that are played now.
    pub fn hold(&self, played: &mut [Option<PlayedMeetings>]) -> Result<Option<ClassTournament>> {
        let (rows, parts) = (&self.book.rows, &self.book.assignment.parts);
        // A migrated result has answers only for the first part.
        let is_lost =
            |result: &PartResult| result.play.is_none() && result.status() < ClassStatus::Partial;
        let is_known =
            |&part: &usize| !rows.iter().any(|row| row.competes() && is_lost(&row.results()[part]));
        let counted = Vec::from_iter((0..parts.len()).filter(is_known));
        let all_points: f64 = counted.iter().map(|&part| parts[part].points).sum();

        let mut tally = ClassTally::new(group_by_key(rows.iter().map(|row| {
            let digest = |&part: &usize| row.results()[part].play.as_ref().map(|play| &play.digest);
            let digests = Vec::from_iter(counted.iter().map(digest));
            (row.competes() && digests.iter().any(Option::is_some)).then_some(digests)
        })));
        for index in counted {
            let part = &parts[index];
            let plays = threads::map(self.context.jobs, rows, |row| play_of(row, index, part))?;
            let groups = group_by_play(&plays);
            let (meetings, games_a_pair) = self.meet(index, &groups, &mut played[index])?;
            tally.add(
                (index, &part.game.rules, part.points / all_points),
                groups,
                &meetings,
                games_a_pair,
            );
        }
        Ok(tally.finish())
    }

    /// Computes the pairings whose results follow from the bots' answers, and plays the others.
    /// Also returns the number of games per played pairing, if there are any.
    fn meet(
        &self,
        index: usize,
        groups: &[Lookalikes],
        stored: &mut Option<PlayedMeetings>,
    ) -> Result<(Meetings, Option<u64>)> {
        let (part, context) = (&self.book.assignment.parts[index], self.context);
        let mut meetings = threads::within(context.jobs, || {
            compute_meetings(&part.game.rules, groups, self.seed, &*context.observer)
        })??;
        let contestant = |group: &Lookalikes| {
            let (row, bot) =
                group.bots.iter().find_map(|&row| Some((row, self.bots[row].as_ref()?)))?;
            let comparison = self.book.rows[row].results()[index].comparison();
            Some(Contestant { bot: part.entry.applied_to(bot), time_left: comparison?.time_left })
        };
        let contestants = Vec::from_iter(groups.iter().map(contestant));
        // A student kept from an earlier run has no bot to start, so only stored answers can play.
        let is_gone =
            |&group: &usize| groups[group].play.policy.is_none() && contestants[group].is_none();
        let gone = Vec::from_iter((0..groups.len()).filter(is_gone));
        if let Some(stored) =
            stored.as_ref().filter(|it| gone.iter().any(|&at| it.include(&groups[at])))
        {
            meetings.enter_stored(groups, stored);
            return Ok((meetings, Some(stored.games_a_pair)));
        }
        gone.into_iter().for_each(|group| meetings.leave_out(group));
        let games = Games::new(part, self.seed, groups, contestants, &meetings, context);
        let games_a_pair = games.play_the_rest(&mut meetings)?;
        if let Some(games_a_pair) = games_a_pair {
            *stored = Some(meetings.played(groups, games_a_pair));
        }
        Ok((meetings, games_a_pair))
    }
}

fn play_of(row: &GradeRow, index: usize, part: &Part) -> Result<Option<Play>> {
    let result = &row.results()[index];
    let Some(stored) = result.play.as_ref().filter(|_| row.competes()) else { return Ok(None) };
    match result.comparison().and_then(|found| found.play.clone()) {
        Some(play) => Ok(Some(play)),
        None => stored.restore(&part.game.rules).map(Some).with_context(|| {
            format!("{LEDGER} is damaged\nhelp: grade the whole class again, without --update")
        }),
    }
}
