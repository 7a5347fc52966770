//! Nim.

use ishitori_bot::{Rng, ffi};
use ishitori_core::{
    Game, Holding, LastStone, Nim, NimPosition, Position, Rules, RulesError, Takes,
    TooManyPositions, Value,
};
use serde::Serialize;

use super::arithmetic::{near_limits, powers_up_to, remainder};
use super::data::PositionData;
use super::features::{self, Feature};
use super::variant::{Calculation, GameInfo, GridPlace, RuleChoices, StoneRow, TableText, Variant};
use crate::text::lazy::Lazy;
use crate::text::moves::{heap_name, takes};
use crate::text::{join, plural};

impl Variant for Nim {
    const INFO: &GameInfo = &GameInfo {
        name: "nim",
        start_key: "heaps",
        names_heaps: true,
        goal_key: "last_stone",
        goals: ["loses", "wins"],
        position_keys: &["heaps"],
        position_help: "give every heap, like 1,4,6; in a file, a list of them is [[1, 4, 6]]",
        shorthand: |_| None,
        build,
    };

    fn flags(&self) -> Vec<String> {
        let flags = [
            (self.heaps() != Nim::default().heaps())
                .then(|| format!("--heaps {}", join(self.heaps(), ","))),
            self.max_take().map(|most| format!("--max-take {most}")),
            (!is_misere(self)).then(|| "--last-stone wins".into()),
        ];
        flags.into_iter().flatten().collect()
    }

    fn c_codes(&self) -> [u32; 2] {
        [ffi::NIM, if is_misere(self) { ffi::LAST_LOSES } else { ffi::LAST_WINS }]
    }

    fn how_to_play(&self) -> String {
        let amount = self.max_take().map_or("any number of".into(), |most| takes(None, 1, most));
        let goal = if is_misere(self) { "leaves exactly one" } else { "takes the last" };
        format!("Take {amount} stones from one heap. Whoever {goal} stone wins.")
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
        let width = reduced.iter().max().map_or(1, |&largest| largest.max(1).ilog2() as usize + 1);
        let row = |name: &str, held: String, counted: String, binary: String| match self.max_take()
        {
            Some(_) => vec![name.into(), held, counted, binary],
            None => vec![name.into(), counted, binary],
        };
        let figures = |name: &str, held, counted: u32| {
            row(name, held, counted.to_string(), format!("{counted:0width$b}"))
        };
        let counted = self.max_take().map_or("stones".into(), |most| format!("mod {}", most + 1));
        let mut table = vec![row("heap", "stones".into(), counted, "binary".into())];
        for ((heap, held), &counted) in (0..).zip(position.heaps()).zip(&reduced) {
            table.push(figures(&heap_name(heap), held.to_string(), counted));
        }
        table.push(figures("XOR", String::new(), sum));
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
        let common = features::common(self.max_take().map(|cap| cap + 1));
        let count = self.heaps().len() as u32;
        if count == 1 {
            return common;
        }
        let named_heaps = || (0..count).filter(|&heap| heap < 7 || heap == count - 1);
        let mut all = vec![
            Feature::HeapsAboveOne,
            Feature::HeapsInUse,
            Feature::OnlyWinningHeap,
            Feature::WinEmpties { every: true },
            Feature::WinEmpties { every: false },
            Feature::EveryWinLeavesOne,
        ];
        all.extend(common);
        all.extend(named_heaps().map(Feature::Heap));
        all.extend([
            Feature::EqualHeaps,
            Feature::LargestHeap,
            Feature::WinsInLargestHeap,
            Feature::WinningMoves,
        ]);
        all.extend(named_heaps().map(Feature::WinsInHeap));
        all
    }

    fn near_rules(&self) -> Vec<(Nim, String)> {
        let mut near = Vec::new();
        let mut add = |last_stone, max_take, clause: &str| {
            if let Ok(game) = Nim::new(self.heaps(), last_stone, max_take) {
                near.push((game, clause.to_owned()));
            }
        };
        match self.last_stone() {
            LastStone::Loses => add(LastStone::Wins, self.max_take(), "the last stone won"),
            LastStone::Wins => add(LastStone::Loses, self.max_take(), "the last stone lost"),
        }
        if self.max_take().is_some() {
            add(self.last_stone(), None, "a move could take any number of stones");
        }
        for (limit, clause) in near_limits(self.max_take()) {
            add(self.last_stone(), Some(limit), &clause);
        }
        near
    }

    fn draw_small(&self, most: u32, rng: &mut Rng) -> NimPosition {
        // Now and then a heap is nearly gone, or equal to the one before.
        let mut heaps = Vec::new();
        let sparse = rng.below(4) * rng.below(self.heaps().len() as u32);
        for &start in self.heaps() {
            heaps.push(start.min(match rng.below(8 + 4 * sparse) {
                0 => heaps.last().copied().unwrap_or(0),
                1 => rng.below(3),
                2..8 => rng.below(most.min(start) + 1),
                _ => rng.below(4) / 3,
            }));
        }
        self.position(&heaps).expect("no heap has grown")
    }

    fn smaller(&self, position: &NimPosition) -> Vec<Vec<u32>> {
        let heaps = position.heaps();
        let mut all = vec![
            heaps.iter().map(|held| held / 2).collect(),
            heaps.iter().map(|&held| self.reduce(held)).collect(),
        ];
        for (at, &held) in heaps.iter().enumerate().filter(|(_, held)| **held > 0) {
            let periods = self
                .max_take()
                .into_iter()
                .flat_map(|cap| powers_up_to(held / (cap + 1)).map(move |times| times * (cap + 1)));
            for amount in powers_up_to(held).chain(periods).chain([held]) {
                // Taking alike from two heaps often keeps the nim-sum.
                let twin = (at + 1..heaps.len()).find(|&other| heaps[other] & amount == amount);
                let mut smaller = heaps.to_vec();
                smaller[at] -= amount;
                all.push(smaller.clone());
                if let Some(twin) = twin {
                    smaller[twin] -= amount;
                    all.push(smaller);
                }
            }
        }
        all
    }

    fn grid_place(&self, position: &NimPosition) -> GridPlace {
        match *position.heaps() {
            [ref others @ .., row, column] => {
                let titles =
                    (0..).zip(others).map(|(heap, held)| format!("{} = {held}", heap_name(heap)));
                GridPlace { grid: titles.collect::<Vec<_>>().join(", "), row, column }
            }
            ref one => GridPlace {
                grid: String::new(),
                row: one[0] - one[0] % row_length(self),
                column: one[0] % row_length(self),
            },
        }
    }

    fn grid_legend(&self) -> String {
        match self.heaps().len() as u32 {
            1 => "The stones left are the row's number plus the column's.".into(),
            count => format!(
                "Rows count heap {}, and columns heap {}.",
                heap_name(count - 2),
                heap_name(count - 1)
            ),
        }
    }

    fn heap_rows(position: &NimPosition) -> Vec<StoneRow> {
        let row = |(heap, &stones)| StoneRow { name: heap_name(heap), stones };
        (0..).zip(position.heaps()).map(row).collect()
    }

    fn table_text(&self) -> Result<impl Iterator<Item = TableText>, TooManyPositions> {
        let title = "The shapes that lose for the player to move, with the heaps in any order:";
        let mut shapes = losing_shapes(self)?.map(|shape| shape.to_string()).peekable();
        let none = shapes.peek().is_none().then(|| "none before the end".into());
        let lines = shapes.chain(none).map(TableText::Line);
        Ok([TableText::Paragraph(title.into())].into_iter().chain(lines))
    }

    fn table_json(&self) -> Result<impl Serialize, TooManyPositions> {
        #[derive(Serialize)]
        struct Table<T> {
            losing_shapes: T,
        }
        Ok(Table { losing_shapes: Lazy::new(losing_shapes(self)?) })
    }
}

/// The length of a row in the grid of a single heap. Where it is the period of the solution, all
/// the positions in a column have one remainder.
fn row_length(game: &Nim) -> u32 {
    game.max_take().map(|cap| cap + 1).filter(|&period| period <= 16).unwrap_or(10)
}

fn is_misere(game: &Nim) -> bool {
    game.last_stone() == LastStone::Loses
}

fn build(choices: RuleChoices) -> Result<Rules, RulesError> {
    let heaps = match (choices.start, choices.reaching) {
        (Some(start), _) => start,
        // A finished position is no start, but a larger one leads to it.
        (None, Some(heaps)) if heaps.iter().map(|&n| u64::from(n)).sum::<u64>() < 2 => {
            vec![2; heaps.len()]
        }
        (None, heaps) => heaps.unwrap_or(Nim::default().heaps().to_vec()),
    };
    let last_stone = if choices.goal == Some("wins") { LastStone::Wins } else { LastStone::Loses };
    Nim::new(&heaps, last_stone, choices.max_take.flatten()).map(Rules::Nim)
}

/// What decides a position.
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
