//! A subtraction game, as the rest of the referee sees it.

use ishitori_bot::{Rng, ffi};
use ishitori_core::{
    Game, LastStone, Position, Subtraction, SubtractionPosition, TakeRule, Takes, TooManyPositions,
};
use serde::Serialize;

use super::{table, theory};
use crate::text::join;
use crate::variants::arithmetic::near_limits;
use crate::variants::choices::GameInfo;
use crate::variants::features::Feature;
use crate::variants::heaps;
use crate::variants::variant::{Calculation, GridPlace, StoneRow, TableText, Variant};

impl Variant for Subtraction {
    const INFO: &GameInfo = heaps::INFO;

    fn flags(&self) -> Vec<String> {
        let take_flag = match self.take_rule().numbers() {
            Some(takes) => format!("--takes {}", join(takes, ",")),
            None => "--max-take half".into(),
        };
        heaps::flags(self.heaps(), Some(take_flag), self.last_stone())
    }

    fn describe_in_c(&self, rules: &mut ffi::Rules) {
        rules.game = ffi::SUBTRACTION;
        rules.goal = heaps::c_goal(self.last_stone());
        match self.take_rule().numbers() {
            Some(takes) => (rules.takes, rules.take_count) = (takes.as_ptr(), takes.len() as u32),
            None => rules.up_to_half = 1,
        }
    }

    fn advice_on_takes(&self) -> String {
        match self.take_rule().numbers() {
            Some(_) => format!("take {}, and no more than the heap holds", self.take_rule()),
            None => {
                "take from 1 up to half of the heap, rounded down; or 1 from a heap of 1".into()
            }
        }
    }

    fn how_to_play(&self) -> String {
        let amount = match self.take_rule().numbers() {
            Some(_) => format!("{} stones from one heap", self.take_rule()),
            None => "up to half of one heap, rounded down, and at least one stone".into(),
        };
        let goal = match self.last_stone() {
            LastStone::Loses => "leaves exactly one stone wins. Nobody may take that last one",
            LastStone::Wins if self.smallest_take() == 1 => "takes the last stone wins",
            LastStone::Wins => "cannot move loses",
        };
        format!("Take {amount}. Whoever {goal}.")
    }

    fn theory(&self) -> String {
        theory::in_words(self)
    }

    fn terms(&self, example: &SubtractionPosition) -> Option<String> {
        theory::terms(self, example)
    }

    fn explain(&self, position: &SubtractionPosition) -> String {
        theory::explain(self, position)
    }

    fn calculation(&self, position: &SubtractionPosition) -> Calculation {
        theory::calculation(self, position)
    }

    fn last_moves(&self, position: &SubtractionPosition) -> Vec<Takes> {
        self.moves_to(position).collect()
    }

    fn features(&self) -> Vec<Feature> {
        heaps::features(self.heaps().len() as u32, period(self))
    }

    fn near_rules(&self) -> Vec<(Subtraction, String)> {
        let with = |last_stone, rule, clause: &str| {
            Some((Subtraction::new(self.heaps(), last_stone, rule).ok()?, clause.to_owned()))
        };
        let (last_stone, clause) = heaps::other_last_stone(self.last_stone());
        let limited = near_limits(None).into_iter().map(|(limit, _)| {
            let rule = TakeRule::one_of(&Vec::from_iter(1..=limit)).ok()?;
            with(self.last_stone(), rule, &format!("a move could take any number up to {limit}"))
        });
        [with(last_stone, self.take_rule().clone(), clause)]
            .into_iter()
            .chain(limited)
            .flatten()
            .collect()
    }

    fn draw_small(&self, most: u32, rng: &mut Rng) -> SubtractionPosition {
        let heaps = reachable(self, &heaps::draw_small(self.heaps(), most, rng));
        self.position(&heaps).expect("no heap has grown")
    }

    fn smaller(&self, position: &SubtractionPosition) -> Vec<Vec<u32>> {
        let smaller = heaps::smaller(position.heaps(), period(self));
        smaller.iter().map(|heaps| reachable(self, heaps)).collect()
    }

    fn grid_place(&self, position: &SubtractionPosition) -> GridPlace {
        heaps::grid_place(position.heaps(), period(self))
    }

    fn grid_legend(&self) -> String {
        heaps::grid_legend(self.heaps().len() as u32)
    }

    fn heap_rows(position: &SubtractionPosition) -> Vec<StoneRow> {
        heaps::rows(position.heaps())
    }

    fn table_text(&self) -> Result<impl Iterator<Item = TableText>, TooManyPositions> {
        Ok(table::text(self))
    }

    fn table_json(&self) -> Result<impl Serialize, TooManyPositions> {
        Ok(table::json(self))
    }
}

/// The period of the sizes at which a single heap loses, if one is known.
fn period(game: &Subtraction) -> Option<u32> {
    game.losing_period().map(|period| period.length)
}

/// Rounds each heap up to the nearest size that is reachable from the start.
fn reachable(game: &Subtraction, heaps: &[u32]) -> Vec<u32> {
    (0..).zip(heaps).map(|(heap, &held)| game.reachable_size(heap, held)).collect()
}
