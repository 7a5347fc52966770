//! Ranking a class again from its bots' plays alone, when late work has joined it.

use anyhow::Result;

use super::computed::compute_meetings;
use super::lookalikes::group_by_play;
use super::standings::ClassTournament;
use crate::policy::Play;
use crate::progress::Observer;
use crate::variants::AnyRules;

pub struct Reranking {
    /// For each bot: a number that it shares with those that gave the same answers.
    pub same_play: Vec<Option<usize>>,
    /// False if some bot would have to play games for its place.
    pub is_computed: bool,
    pub tournament: Option<ClassTournament>,
}

impl Reranking {
    /// `plays` has one for each bot that was asked in full. This works on rayon's current pool.
    pub fn new(
        rules: &AnyRules,
        plays: Vec<Option<Play>>,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Reranking> {
        let mut same_play = vec![None; plays.len()];
        let groups = group_by_play(plays.into_iter());
        let mut shared = Vec::from_iter(groups.iter().filter(|group| group.bots.len() > 1));
        shared.sort_by_key(|group| group.bots[0]);
        for (number, group) in (1..).zip(shared) {
            group.bots.iter().for_each(|&bot| same_play[bot] = Some(number));
        }
        if groups.iter().any(|group| group.play.policy.is_none()) {
            return Ok(Reranking { same_play, is_computed: false, tournament: None });
        }
        let meetings = compute_meetings(rules, &groups, seed, observer)?;
        let tournament = ClassTournament::new(rules.clone(), groups, meetings, None);
        Ok(Reranking { same_play, is_computed: true, tournament })
    }
}
