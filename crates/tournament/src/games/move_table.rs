//! Plays built-in bots from lookup tables. Positions are indices, and each of a strategy's moves is
//! checked and graded once, when the table is built. The games are identical to the games that
//! [`Batch`](super::batch::Batch) would play.

use std::ops::Range;
use std::time::Instant;

use ishitori_analysis::plan::{OpeningBook, Seating, seeds};
use ishitori_analysis::report::{Clock, Counts};
use ishitori_analysis::variants::Variant;
use ishitori_core::{Move, Space, Value};
use ishitori_strategies::Builtin;

/// A larger table would no longer be quicker than working the moves out.
const MOST_ENTRIES: usize = 1 << 22;
/// How many games advance together. Their counts must fit the fields of [`TableMove::counts`].
const WIDTH: usize = 1024;

/// The range of `MoveTable::entries` that holds one position's moves.
#[derive(Clone, Copy, Default)]
struct Row {
    first: u32,
    count: u32,
}

#[derive(Clone, Copy, Default)]
struct TableMove {
    /// The slot that the move leads to.
    next: u32,
    /// 0 if the move ends the game, otherwise 1.
    goes_on: u32,
    /// Four packed 16-bit counters, each 0 or 1 for this move, so that one addition updates all
    /// four.
    counts: u64,
}

// The lowest bit of each field in `TableMove::counts`.
const CHANCE: u32 = 0;
const BLUNDER: u32 = 16;
const WIN: u32 = 32;
const ILLEGAL: u32 = 48;

/// One built-in's moves at every position.
///
/// The lengths of both vectors are powers of two, so that a mask does the work of a bounds check.
struct MoveTable {
    rows: Vec<Row>,
    entries: Vec<TableMove>,
}

/// The totals of some games that were played from tables.
pub struct TableGames {
    pub counts: Counts,
    /// The bots' times, by seat.
    pub clocks: [Clock; 2],
}

/// The result of making one move in each live game.
struct PlyOutcome {
    /// How many games are still in play.
    kept: usize,
    /// The sum of the moves' [`TableMove::counts`].
    sums: u64,
}

/// The tables of an event's bots.
pub struct MoveTables<G: Variant> {
    game: G,
    space: Box<dyn Space<G::Position>>,
    tables: Vec<MoveTable>,
    /// For each bot, the index of its table, if it has one.
    table_of: Vec<Option<usize>>,
}

impl<G: Variant> MoveTables<G> {
    /// Builds a table for each built-in that will play at least as many games as its table has
    /// entries.
    pub fn new(game: &G, bots: &[Option<Builtin>], games: u64) -> Option<MoveTables<G>> {
        let space = game
            .space()
            .ok()
            .filter(|space| space.slots() as u64 <= games.min(MOST_ENTRIES as u64))?;
        let mut tables = Vec::new();
        let mut table_of = vec![None; bots.len()];
        for &builtin in Builtin::ALL {
            let own: Vec<usize> =
                (0..bots.len()).filter(|&bot| bots[bot] == Some(builtin)).collect();
            let most = games.saturating_mul(own.len() as u64).min(MOST_ENTRIES as u64) as usize;
            if let Some(table) =
                (most > 0).then(|| MoveTable::new(game, &*space, builtin, most)).flatten()
            {
                for bot in own {
                    table_of[bot] = Some(tables.len());
                }
                tables.push(table);
            }
        }
        Some(MoveTables { game: game.clone(), space, tables, table_of })
    }

    pub fn has(&self, bot: usize) -> bool {
        self.table_of[bot].is_some()
    }

    /// Plays some rounds of a seating; `seed` is the pairing's seed. Returns `None` if the ordinary
    /// loop is needed: a bot has no table, an opening has no slot, or a forfeit must be reported.
    pub fn play(
        &self,
        openings: &OpeningBook<G>,
        seating: Seating,
        rounds: Range<u64>,
        seed: u64,
    ) -> Option<TableGames> {
        let tables = [
            &self.tables[self.table_of[seating.first]?],
            &self.tables[self.table_of[seating.second]?],
        ];
        let began = Instant::now();
        let mut opening = self.game.start();
        let mut slot_of = |round| {
            openings.set_up(round, &mut opening);
            self.space.slot(&opening).map(|slot| slot as u32)
        };
        let fixed_slot = if openings.is_fixed() { Some(slot_of(0)?) } else { None };
        let mut counts = Counts::default();
        let mut moves = [0; 2];
        let mut game_seeds = [0; WIDTH];
        let mut slots = [0; WIDTH];
        for first in rounds.clone().step_by(WIDTH) {
            let mut live = (rounds.end - first).min(WIDTH as u64) as usize;
            for ((game_seed, slot), round) in
                game_seeds[..live].iter_mut().zip(&mut slots).zip(first..)
            {
                *game_seed = seeds::nth(seed, seating.number(round));
                *slot = fixed_slot.or_else(|| slot_of(round))?;
            }
            counts.games += live as u64;
            for ply in 0.. {
                let seat = ply as usize % 2;
                let PlyOutcome { kept, sums } =
                    tables[seat].advance(&mut game_seeds, &mut slots, live, ply);
                let field = |shift: u32| sums >> shift & 0xffff;
                if field(ILLEGAL) > 0 {
                    return None;
                }
                counts.chances[seat] += field(CHANCE);
                counts.blunders[seat] += field(BLUNDER);
                counts.first_wins +=
                    if seat == 0 { field(WIN) } else { (live - kept) as u64 - field(WIN) };
                moves[seat] += live as u64;
                live = kept;
                if live == 0 {
                    break;
                }
            }
        }
        let seconds_per_move = began.elapsed().as_secs_f64() / (moves[0] + moves[1]) as f64;
        let clocks = moves.map(|moves| Clock::new(moves, seconds_per_move * moves as f64));
        Some(TableGames { counts, clocks })
    }
}

impl TableMove {
    /// Plays and grades a move from `position`. `won` is whether the player to move has a win
    /// there. `None` if the resulting position has no slot.
    fn new<G: Variant>(
        game: &G,
        space: &dyn Space<G::Position>,
        position: &mut G::Position,
        mv: Move,
        won: bool,
    ) -> Option<TableMove> {
        if game.try_play(position, mv).is_err() {
            return Some(TableMove { counts: 1 << ILLEGAL, ..TableMove::default() });
        }
        let is_over = game.is_over(position);
        let is_won_for_next = game.value(position) == Value::Win;
        let counts = u64::from(won) << CHANCE
            | u64::from(won && is_won_for_next) << BLUNDER
            | u64::from(is_over && !is_won_for_next) << WIN;
        Some(TableMove { next: space.slot(position)? as u32, goes_on: u32::from(!is_over), counts })
    }
}

impl MoveTable {
    /// `None` if the table would have more than `most` entries.
    fn new<G: Variant>(
        game: &G,
        space: &dyn Space<G::Position>,
        builtin: Builtin,
        most: usize,
    ) -> Option<MoveTable> {
        let mut strategy = builtin.strategy(game)?;
        let mut position = game.start();
        let mut next = game.start();
        let mut rows = vec![Row::default(); space.slots().next_power_of_two()];
        let mut entries = Vec::new();
        for rank in 0..space.count() {
            space.load(rank, &mut position);
            let first = entries.len();
            let won = game.value(&position) == Value::Win;
            for mv in strategy.moves(&position).iter().flat_map(|takes| takes.moves()) {
                next.clone_from(&position);
                entries.push(TableMove::new(game, space, &mut next, mv, won)?);
            }
            if entries.len() > most {
                return None;
            }
            rows[space.slot(&position)?] =
                Row { first: first as u32, count: (entries.len() - first) as u32 };
        }
        entries.resize(entries.len().next_power_of_two(), TableMove::default());
        Some(MoveTable { rows, entries })
    }

    /// Makes one move in each live game, and compacts the unfinished games to the front.
    #[inline(never)]
    fn advance(
        &self,
        game_seeds: &mut [u64; WIDTH],
        slots: &mut [u32; WIDTH],
        live: usize,
        ply: u64,
    ) -> PlyOutcome {
        let rows = &self.rows[..];
        let entries = &self.entries[..];
        assert!(!rows.is_empty() && !entries.is_empty());
        let mut kept = 0;
        let mut sums = 0;
        for game in 0..live.min(WIDTH) {
            let game_seed = game_seeds[game];
            let row = rows[slots[game] as usize & (rows.len() - 1)];
            let drawn =
                (u128::from(seeds::for_move(game_seed, ply) << 11) * u128::from(row.count)) >> 64;
            let entry = entries[(row.first as usize + drawn as usize) & (entries.len() - 1)];
            sums += entry.counts;
            game_seeds[kept % WIDTH] = game_seed;
            slots[kept % WIDTH] = entry.next;
            kept += entry.goes_on as usize;
        }
        PlyOutcome { kept, sums }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use ishitori_core::{Holding, LastStone, Nim, Parity, Subtraction, TakeRule};
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::games::batch::{Batch, Detail, WhichFaults};
    use ishitori_runner::player::Player;

    fn agrees<G: Variant>(game: &G, bots: [Builtin; 2], seed: u64) {
        let bots = bots.map(|bot| if bot.plays_game(game) { bot } else { Builtin::Random });
        let seating = if seed.is_multiple_of(2) {
            Seating { first: 0, second: 1 }
        } else {
            Seating { first: 1, second: 0 }
        };
        let openings = match seed % 3 {
            0 => OpeningBook::List(vec![game.start()]),
            1 => OpeningBook::All(game.space().unwrap()),
            _ => OpeningBook::Random { game: game.clone(), seed },
        };
        let tables = MoveTables::new(game, &bots.map(Some), u64::MAX).unwrap();
        for rounds in [7..8, 500..1600] {
            let mut players = [seating.first, seating.second]
                .map(|bot| Player::Builtin(bots[bot].strategy(game).unwrap().into()));
            let mut batch = Batch::new(game);
            let mut expected = Counts::default();
            batch.set_up(&openings, seating, rounds.clone(), seed, Detail::Counts);
            batch.play(&mut players, |_| ControlFlow::Continue(())).unwrap();
            batch.finished().for_each(|game| expected.add_game(&game.board.score, game.winner));
            let moves = |clocks: [Clock; 2]| clocks.map(|clock| clock.moves);
            let expected = batch
                .incidents(WhichFaults::FirstOfEachSeat, [false; 2])
                .is_empty()
                .then_some((expected, moves(batch.clocks)));
            assert_eq!(
                tables
                    .play(&openings, seating, rounds, seed)
                    .map(|TableGames { counts, clocks }| (counts, moves(clocks))),
                expected
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 80, ..ishitori_testing::seeded() })]

        #[test]
        fn nim_is_played_as_in_the_ordinary_loop(
            heaps in prop_oneof![prop::collection::vec(2..8_u32, 3), prop::collection::vec(2..6_u32, 1..5)],
            last_stone in select(&[LastStone::Loses, LastStone::Loses, LastStone::Wins][..]),
            max_take in prop::option::weighted(0.3, 1..5_u32),
            bots in [select(Builtin::ALL), select(Builtin::ALL)],
            seed: u64,
        ) {
            agrees(&Nim::new(&heaps, last_stone, max_take).unwrap(), bots, seed);
        }

        #[test]
        fn subtraction_is_played_as_in_the_ordinary_loop(
            heaps in prop::collection::vec(5..16_u32, 1..3),
            last_stone in select(&[LastStone::Loses, LastStone::Wins][..]),
            mut takes in prop::collection::vec(1..6_u32, 0..4),
            bots in [select(&Builtin::ALL[..3]), select(&Builtin::ALL[..3])],
            seed: u64,
        ) {
            takes.extend((last_stone == LastStone::Loses && !takes.is_empty()).then_some(1));
            let rule = TakeRule::one_of(&takes).unwrap_or(TakeRule::HALF);
            agrees(&Subtraction::new(&heaps, last_stone, rule).unwrap(), bots, seed);
        }

        #[test]
        fn parity_is_played_as_in_the_ordinary_loop(
            half in 0..16_u32,
            max_take in prop_oneof![Just(4), 1..9_u32],
            winner in select(&[Holding::Even, Holding::Even, Holding::Odd][..]),
            bots in [select(Builtin::ALL), select(Builtin::ALL)],
            seed: u64,
        ) {
            agrees(&Parity::new(2 * half + 1, max_take, winner).unwrap(), bots, seed);
        }
    }
}
