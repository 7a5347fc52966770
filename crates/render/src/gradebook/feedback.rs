//! A student's page of feedback, which names no classmate.

use anyhow::Result;
use ishitori_analysis::compare::{CANNOT_START, Comparison};
use ishitori_analysis::text::{count, percent, plural};
use ishitori_core::Seat;

use super::{GradeRow, Gradebook};
use crate::comparison_page::ComparisonPage;
use crate::game::ShownGame;
use crate::page::Page;
use crate::report::words::{cell, interval};

const MOST_ROWS: usize = 2000;

impl Gradebook {
    pub(super) fn feedback(&self, row: &GradeRow) -> Result<String> {
        let (mut lead, standing) = (Page::default(), self.standing(row));
        match (&row.failure, &row.detail) {
            (Some(fault), _) => lead
                .paragraph(format!("The cause: {}.", fault.detail.trim_start_matches(CANNOT_START)))
                .evidence(fault),
            (None, Some(reason)) if row.comparison.is_none() => {
                lead.paragraph(format!("The reason: {reason}."))
            }
            _ => &mut lead,
        };
        if let Some(remark) = &row.remark {
            lead.paragraph(remark);
        }
        lead.paragraph(format!("Score: {}.", percent(row.score)));
        if let Some(Comparison { summary, .. }) =
            row.comparison.as_ref().filter(|found| !found.summary.complete)
        {
            lead.paragraph(format!(
                "It hung or crashed so often that it was asked about only {} of the {}. The others \
                 count as wrong in the score, and it is left out of the class tournament.",
                count(summary.positions),
                plural(summary.all_positions, "position")
            ));
        }
        if let Some((event, standing)) = standing {
            lead.paragraph(format!(
                "Place {} of {} in the class tournament, with {} of its games won (95% interval: \
                 {}).",
                standing.rank,
                count(event.standings.len() as u64),
                cell(standing.win_rate, percent),
                interval(standing)
            ));
        }
        if let Some(alias) = &row.alias {
            lead.paragraph(format!("Its alias in the standings is {alias}."));
        }
        let lost_game = standing.and_then(|(event, standing)| {
            let (_, log) = event.examples.get(standing.index)?.loss.as_ref()?;
            let names = Seat::BOTH.map(|seat| {
                if seat == log.winner { "a classmate's bot" } else { row.bot.as_str() }
            });
            Some(ShownGame::new(&event.rules, "A game that it lost".into(), names, log, MOST_ROWS))
        });
        let page = ComparisonPage {
            title: format!("Feedback for {}", row.bot),
            verdict: row.verdict.clone(),
            lead,
            comparison: row.comparison.as_ref(),
            lost_game,
        };
        Ok(page.html()?.replace(&row.scratch, ""))
    }
}
