//! Nim.

use ishitori_bot::{Rng, ffi};
use ishitori_core::{
    Game, Holding, LastStone, Nim, NimPosition, Position, Takes, TooManyPositions, Value,
};
use serde::Serialize;

use super::arithmetic::{HOW_TO_XOR, near_limits, remainder, worked_xor};
use super::choices::GameInfo;
use super::data::PositionData;
use super::features::Feature;
use super::heaps;
use super::variant::{Calculation, GridPlace, StoneRow, TableText, Variant};
use crate::text::lazy::Lazy;
use crate::text::moves::takes;
use crate::text::plural;

impl Variant for Nim {
    const INFO: &GameInfo = heaps::INFO;

    fn flags(&self) -> Vec<String> {
        let limit = self.max_take().map(|most| format!("--max-take {most}"));
        heaps::flags(self.heaps(), limit, self.last_stone())
    }

    fn describe_in_c(&self, rules: &mut ffi::Rules) {
        rules.game = ffi::NIM;
        rules.goal = heaps::c_goal(self.last_stone());
    }

    fn how_to_play(&self) -> String {
        let amount = self.max_take().map_or("any number of".into(), |most| takes(None, 1, most));
        let goal = match is_misere(self) {
            true => "leaves exactly one stone wins. Nobody may take that last one",
            false => "takes the last stone wins",
        };
        format!("Take {amount} stones from one heap. Whoever {goal}.")
    }

    fn theory(&self) -> String {
        match (self.heaps(), self.max_take()) {
            ([_], Some(cap)) => {
                return format!(
                    "To win, leave {}. Whatever the opponent takes, take what makes {} with it.",
                    remainder(is_misere(self).into(), cap + 1),
                    cap + 1
                );
            }
            ([_], None) => {
                return format!(
                    "To win, take all the stones{}.",
                    if is_misere(self) { " but one" } else { "" }
                );
            }
            _ => {}
        }
        let reduced = self.max_take().map(|cap| format!(", each taken mod {}", cap + 1));
        let exception = match is_misere(self) {
            true => "; but when none of them is above 1, an odd number of ones loses",
            false => "",
        };
        format!(
            "The player to move loses when the nim-sum (the XOR of the heaps{}) is 0{exception}.",
            reduced.unwrap_or_default()
        )
    }

    fn terms(&self, example: &NimPosition) -> Option<String> {
        let NimSum { reduced, .. } = NimSum::of(self, example.heaps());
        let (numbers, here) = match self.max_take() {
            Some(cap) => (
                format!("what is left of each heap when it is divided by {}", cap + 1),
                format!("At {example} those remainders give"),
            ),
            None => ("each heap's size".into(), format!("At {example} that is")),
        };
        (reduced.len() > 1).then(|| {
            format!(
                "To get the nim-sum, write {numbers} {HOW_TO_XOR}. {here} {}.",
                worked_xor(&reduced)
            )
        })
    }

    fn explain(&self, position: &NimPosition) -> String {
        let NimSum { sum, endgame, .. } = NimSum::of(self, position.heaps());
        if let [held] = position.heaps() {
            let rest = self.max_take().map(|cap| format!(", {}", remainder(sum, cap + 1)));
            return plural((*held).into(), "stone") + &rest.unwrap_or_default();
        } else if !endgame {
            return format!("{position}, with nim-sum {sum}");
        }
        let number = Holding::of(sum);
        let modulus = self.max_take().filter(|cap| position.heaps().iter().any(|held| held > cap));
        match modulus {
            Some(cap) => format!(
                "{position}, where an {number} number of heaps hold {} and any others hold a \
                 multiple",
                remainder(1, cap + 1)
            ),
            None => format!("{position}, an {number} number of single stones"),
        }
    }

    fn calculation(&self, position: &NimPosition) -> Calculation {
        let NimSum { reduced, sum, endgame } = NimSum::of(self, position.heaps());
        if let [held] = position.heaps() {
            return Calculation {
                table: Vec::new(),
                remark: self
                    .max_take()
                    .map(|cap| format!("Here {held} is {}.", remainder(sum, cap + 1))),
            };
        }
        let title = period(self).map(|period| format!("mod {period}"));
        let table = heaps::xor_table(position.heaps(), &reduced, title);
        let remark = endgame.then(|| {
            format!("Here none is above 1, and the number of ones is {}.", Holding::of(sum))
        });
        Calculation { table, remark }
    }

    fn last_moves(&self, position: &NimPosition) -> Vec<Takes> {
        let gone = self.heaps().iter().zip(position.heaps()).map(|(start, now)| start - now);
        let cap = self.max_take().unwrap_or(u32::MAX);
        (0..).zip(gone).map(|(heap, gone)| Takes { heap, min: 1, max: gone.min(cap) }).collect()
    }

    fn features(&self) -> Vec<Feature> {
        heaps::features(self.heaps().len() as u32, period(self))
    }

    fn near_rules(&self) -> Vec<(Nim, String)> {
        let mut near = Vec::new();
        let mut add = |last_stone, max_take, clause: &str| {
            if let Ok(game) = Nim::new(self.heaps(), last_stone, max_take) {
                near.push((game, clause.to_owned()));
            }
        };
        let (last_stone, clause) = heaps::other_last_stone(self.last_stone());
        add(last_stone, self.max_take(), clause);
        if self.max_take().is_some() {
            add(self.last_stone(), None, "a move could take any number of stones");
        }
        for (limit, clause) in near_limits(self.max_take()) {
            add(self.last_stone(), Some(limit), &clause);
        }
        near
    }

    fn draw_small(&self, most: u32, rng: &mut Rng) -> NimPosition {
        self.position(&heaps::draw_small(self.heaps(), most, rng)).expect("no heap has grown")
    }

    fn smaller(&self, position: &NimPosition) -> Vec<Vec<u32>> {
        heaps::smaller(position.heaps(), period(self))
    }

    fn grid_place(&self, position: &NimPosition) -> GridPlace {
        heaps::grid_place(position.heaps(), period(self))
    }

    fn grid_legend(&self) -> String {
        heaps::grid_legend(self.heaps().len() as u32)
    }

    fn heap_rows(position: &NimPosition) -> Vec<StoneRow> {
        heaps::rows(position.heaps())
    }

    fn table_text(&self) -> Result<impl Iterator<Item = TableText>, TooManyPositions> {
        losing_shapes(self).map(heaps::shapes_text)
    }

    fn table_json(&self) -> Result<impl Serialize, TooManyPositions> {
        #[derive(Serialize)]
        struct Table<S, V> {
            losing_shapes: S,
            #[serde(skip_serializing_if = "Option::is_none")]
            grundy: Option<V>,
        }
        let sizes = 0..=self.heaps().iter().copied().max().unwrap_or(0);
        let grundy = (!is_misere(self)).then(|| Lazy::new(sizes.map(|size| self.reduce(size))));
        Ok(Table { losing_shapes: Lazy::new(losing_shapes(self)?), grundy })
    }
}

/// The period of a heap's solution in stones, if it is periodic.
fn period(game: &Nim) -> Option<u32> {
    game.max_take().map(|cap| cap + 1)
}

fn is_misere(game: &Nim) -> bool {
    game.last_stone() == LastStone::Loses
}

/// The nim-sum calculation that determines who wins a position.
struct NimSum {
    /// The heaps, modulo `max_take + 1`.
    reduced: Vec<u32>,
    sum: u32,
    /// Misère play with no reduced heap above 1, where a sum of 1 loses.
    endgame: bool,
}

impl NimSum {
    fn of(game: &Nim, heaps: &[u32]) -> NimSum {
        let reduced: Vec<u32> = heaps.iter().map(|&heap| game.reduce(heap)).collect();
        NimSum {
            sum: reduced.iter().fold(0, |sum, heap| sum ^ heap),
            endgame: is_misere(game) && reduced.iter().all(|&heap| heap < 2),
            reduced,
        }
    }
}

fn losing_shapes(game: &Nim) -> Result<impl Iterator<Item = PositionData>, TooManyPositions> {
    // With the start sorted, each shape that play can reach comes up sorted exactly once.
    let mut heaps = game.heaps().to_vec();
    heaps.sort_unstable();
    let sorted = Nim::new(&heaps, game.last_stone(), game.max_take()).expect("order is no rule");
    let space = sorted.space()?;
    let mut position = sorted.start();
    Ok((0..space.count()).filter_map(move |rank| {
        space.load(rank, &mut position);
        let is_shape = position.heaps().is_sorted() && sorted.value(&position) == Value::Loss;
        is_shape.then(|| PositionData::of(&position))
    }))
}
