//! The parity game.

use std::ops::RangeInclusive;

use ishitori_bot::{Rng, ffi};
use ishitori_core::{
    Game, Holding, Move, Parity, ParityPosition, Rules, Seat, Takes, TooManyPositions, Value,
};
use serde::Serialize;

use super::arithmetic::{near_limits, powers_up_to, remainder};
use super::choices::{BadRules, GameInfo, MaxTake, RuleChoices, Shorthand};
use super::features::{self, Feature};
use super::variant::{Calculation, GridPlace, StoneRow, TableText, Variant};
use crate::text::lazy::Lazy;
use crate::text::moves::takes;
use crate::text::{list, plural};

/// How many `e`, `o` or `*` marks, which show the winning parity, are printed per line.
const MARKS_A_LINE: usize = 78;

impl Variant for Parity {
    const INFO: &GameInfo = &GameInfo {
        name: "parity",
        alias: None,
        start_key: "stones",
        names_heaps: false,
        goal_key: "winner",
        goals: ["even", "odd"],
        other_keys: &[],
        position_keys: &["stones", "mine", "theirs"],
        position_help: "write STONES,MINE,THEIRS, as the player to move sees them, or STONES,even \
                        or STONES,odd",
        shorthand,
        build,
    };

    fn flags(&self) -> Vec<String> {
        let default = Parity::default();
        let flags = [
            (self.stones() != default.stones()).then(|| format!("--stones {}", self.stones())),
            (limit(self) != limit(&default)).then(|| format!("--max-take {}", limit(self))),
            (self.winner() == Holding::Odd).then(|| "--winner odd".into()),
        ];
        flags.into_iter().flatten().collect()
    }

    fn describe_in_c(&self, rules: &mut ffi::Rules) {
        rules.game = ffi::PARITY;
        rules.goal = if self.winner() == Holding::Even { ffi::EVEN_WINS } else { ffi::ODD_WINS };
    }

    fn how_to_play(&self) -> String {
        format!(
            "Take {} stones and keep them. At the end, whoever holds an {} number wins.",
            takes(None, 1, limit(self)),
            self.winner()
        )
    }

    fn theory(&self) -> String {
        let losing = |holding| list(self.losing_remainders(holding), "or");
        format!(
            "Divide the stones left by {}. The player to move loses with remainder {} when \
             holding an even number, and with remainder {} when holding an odd number.",
            self.period(),
            losing(Holding::Even),
            losing(Holding::Odd)
        )
    }

    fn explain(&self, position: &ParityPosition) -> String {
        format!(
            "{}, where the player to move {}",
            stones_left(self, position),
            prospect(self, position)
        )
    }

    fn explain_after(&self, from: &ParityPosition, mv: Move) -> String {
        let next = self.after(from, mv);
        format!("{} to the other player, who {}", stones_left(self, &next), prospect(self, &next))
    }

    fn calculation(&self, position: &ParityPosition) -> Calculation {
        let left = position.stones();
        let period = self.period();
        let remark = format!(
            "Here {left} mod {period} is {}, and the player to move holds an {} number.",
            left % period,
            Holding::of(position.mine())
        );
        Calculation { table: Vec::new(), remark: Some(remark) }
    }

    fn last_moves(&self, position: &ParityPosition) -> Vec<Takes> {
        // Before the last move, the opponent had made as many moves as the player to move, or
        // one fewer.
        let mine = position.mine();
        let theirs = position.theirs();
        let cap = limit(self);
        let least = mine.div_ceil(cap).saturating_sub(1);
        let most = mine.saturating_mul(cap);
        let min = theirs.saturating_sub(most).max(1);
        let max = theirs.saturating_sub(least).min(cap);
        vec![Takes { heap: 0, min, max }]
    }

    fn features(&self) -> Vec<Feature> {
        let holdings = [true, false].map(|own| Feature::HoldsOdd { own });
        [&holdings[..], &features::common(Some(self.period())), &[Feature::WinningMoves]].concat()
    }

    fn near_rules(&self) -> Vec<(Parity, String)> {
        let other = losing_holding(self);
        let mut near = Vec::new();
        let mut add = |max_take, winner, clause| {
            if let Ok(game) = Parity::new(self.stones(), max_take, winner) {
                near.push((game, clause));
            }
        };
        add(limit(self), other, format!("whoever ends with an {other} number won"));
        for (max_take, clause) in near_limits(self.max_take()) {
            add(max_take, self.winner(), clause);
        }
        near
    }

    fn draw_small(&self, most: u32, rng: &mut Rng) -> ParityPosition {
        let left = 1 + rng.below(most.clamp(1, self.stones()));
        let holdings = reachable_holdings(self, left);
        let mine = holdings.start() + rng.below(holdings.end() - holdings.start() + 1);
        self.position(&[left, mine, self.stones() - left - mine]).expect("the stones add up")
    }

    fn smaller(&self, position: &ParityPosition) -> Vec<Vec<u32>> {
        let left = position.stones();
        let period = self.period();
        let amounts = powers_up_to(left - 1)
            .chain(powers_up_to((left - 1) / period).map(|times| times * period));
        let numbers = |left| with_holding(self.stones(), left, Holding::of(position.mine()));
        amounts
            .map(|amount| numbers(left - amount))
            .filter(|numbers| reachable_holdings(self, numbers[0]).contains(&numbers[1]))
            .collect()
    }

    fn grid_place(&self, position: &ParityPosition) -> GridPlace {
        GridPlace { grid: String::new(), row: position.stones(), column: position.mine() }
    }

    fn grid_legend(&self) -> String {
        "Rows count the stones left, and columns those that the bot holds.".into()
    }

    fn heap_rows(position: &ParityPosition) -> Vec<StoneRow> {
        vec![StoneRow { name: "left".into(), stones: position.stones() }]
    }

    fn held(position: &ParityPosition, mover: Seat) -> Option<[u32; 2]> {
        Some(Seat::BOTH.map(|seat| if seat == mover { position.mine() } else { position.theirs() }))
    }

    fn table_text(&self) -> Result<impl Iterator<Item = TableText>, TooManyPositions> {
        use TableText::{Blank, Line, Paragraph};
        let line =
            |left: &str, even: &str, odd: &str| Line(format!("{left:>11}  {even:>18}  {odd:>18}"));
        let cell = |takes: &[u32]| if takes.is_empty() { "-".into() } else { list(takes, "or") };
        let head = [
            Paragraph("The takes that win:".into()),
            line("stones left", "holding even", "holding odd"),
        ];
        let rows = winning_takes(self)
            .map(move |row| line(&row.stones.to_string(), &cell(&row.even), &cell(&row.odd)));
        let legend = format!(
            "Which holding wins for the player to move, with 1 to {} left (e: even only; o: odd \
             only; *: both):",
            self.stones()
        );
        let marks: Vec<char> = winning_takes(self).map(|row| row.mark()).collect();
        let lost = match &lost_starts(self)[..] {
            [] => "wins every start".into(),
            lost => format!("loses a start that is {} mod {}", list(lost, "or"), self.period()),
        };
        let mut foot = vec![Blank, Paragraph(legend)];
        foot.extend(marks.chunks(MARKS_A_LINE).map(|chunk| Line(chunk.iter().collect())));
        foot.push(Blank);
        foot.push(Paragraph(format!("The period is {}. The first player {lost}.", self.period())));
        Ok(head.into_iter().chain(rows).chain(foot))
    }

    fn table_json(&self) -> Result<impl Serialize, TooManyPositions> {
        #[derive(Serialize)]
        struct Table<T> {
            period: u32,
            lost_starts: Vec<u32>,
            winning_holdings: String,
            winning_takes: T,
        }
        Ok(Table {
            period: self.period(),
            lost_starts: lost_starts(self),
            winning_holdings: winning_takes(self).map(|row| row.mark()).collect(),
            winning_takes: Lazy::new(winning_takes(self)),
        })
    }
}

fn limit(game: &Parity) -> u32 {
    game.max_take().expect("the parity game always has a limit")
}

fn losing_holding(game: &Parity) -> Holding {
    if game.winner() == Holding::Even { Holding::Odd } else { Holding::Even }
}

/// `7 stones (1 more than a multiple of 6)`.
fn stones_left(game: &Parity, position: &ParityPosition) -> String {
    let period = game.period();
    match position.stones() {
        0 => "no stones".into(),
        left if left < period => plural(left.into(), "stone"),
        left => format!("{} ({})", plural(left.into(), "stone"), remainder(left % period, period)),
    }
}

/// A verb phrase for the parity that the player to move holds now and will end with.
fn prospect(game: &Parity, position: &ParityPosition) -> String {
    let holding = Holding::of(position.mine());
    match (game.is_over(position), game.value(position)) {
        (true, _) => format!("ends with an {holding} number"),
        (false, Value::Win) => {
            format!("holds an {holding} number and can force an {} one at the end", game.winner())
        }
        (false, Value::Loss) => format!(
            "holds an {holding} number and can be made to end with an {} one",
            losing_holding(game)
        ),
    }
}

/// The numbers of stones that the player to move can hold when `left` stones remain.
fn reachable_holdings(game: &Parity, left: u32) -> RangeInclusive<u32> {
    let taken = game.stones() - left;
    let share = limit(game) + 1;
    taken / share..=taken - taken.div_ceil(share)
}

/// A position's numbers, with the taken stones split about evenly between the players.
fn with_holding(total: u32, left: u32, holding: Holding) -> Vec<u32> {
    let taken = total.saturating_sub(left);
    let mine = taken / 2 + u32::from(Holding::of(taken / 2) != holding);
    vec![left, mine, taken.saturating_sub(mine)]
}

fn shorthand(text: &str) -> Option<Shorthand> {
    let (left, word) = text.split_once([',', '-', ' '])?;
    let holding = [Holding::Even, Holding::Odd]
        .into_iter()
        .find(|holding| word.trim().eq_ignore_ascii_case(&holding.to_string()))?;
    let left: u32 = left.trim().parse().ok().filter(|&left| left <= ishitori_core::MAX_STONES)?;
    let smallest = (left + u32::from(holding == Holding::Odd)) | 1;
    Some(Shorthand {
        words: format!("{left} left, holding an {holding} number"),
        json: serde_json::json!({"stones": left, "holding": holding.to_string()}),
        numbers: Box::new(move |total| with_holding(total.unwrap_or(smallest), left, holding)),
    })
}

fn build(choices: RuleChoices) -> Result<Rules, BadRules> {
    let default = Parity::default();
    let numbers = choices.start.or(choices.reaching.filter(|numbers| numbers.len() == 3));
    let stones = numbers.map_or(default.stones(), |numbers| numbers.iter().sum());
    let max_take = match choices.max_take {
        None => default.max_take().unwrap_or(stones),
        Some(MaxTake::NoLimit) => stones.max(1),
        Some(MaxTake::Stones(most)) => most,
        Some(MaxTake::Half) => {
            let fix = "give a number, or set the game to `nim`";
            return Err(BadRules::at("max_take", "the parity game has no rule of half", fix));
        }
    };
    let winner = if choices.goal == Some("odd") { Holding::Odd } else { Holding::Even };
    Ok(Rules::Parity(Parity::new(stones, max_take, winner)?))
}

/// The winning takes with some stones left, for each holding.
#[derive(Serialize)]
struct WinningTakes {
    stones: u32,
    even: Vec<u32>,
    odd: Vec<u32>,
}

impl WinningTakes {
    /// The parity that wins for the player to move: `e` for even, `o` for odd, `*` for both.
    fn mark(&self) -> char {
        match (self.even.is_empty(), self.odd.is_empty()) {
            (false, true) => 'e',
            (true, false) => 'o',
            _ => '*',
        }
    }
}

fn winning_takes(game: &Parity) -> impl Iterator<Item = WinningTakes> {
    (1..=game.stones()).map(|stones| WinningTakes {
        stones,
        even: game.winning_takes(stones, Holding::Even).collect(),
        odd: game.winning_takes(stones, Holding::Odd).collect(),
    })
}

/// The starts that the first player loses, as remainders modulo the period. A start has an odd
/// number of stones and nothing held, and the period is even.
fn lost_starts(game: &Parity) -> Vec<u32> {
    let lost = game.losing_remainders(Holding::Even).iter().copied();
    lost.filter(|&remainder| Holding::of(remainder) == Holding::Odd).collect()
}
