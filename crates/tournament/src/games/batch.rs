//! The game loop. Many games of one seating advance together, a ply at a time, so
//! that one exchange with a bot carries a position from each.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Answers, Fault, FaultKind, Question, Stop};
use ishitori_analysis::games::{GameLog, Incident, Score};
use ishitori_analysis::plan::{OpeningBook, Seating, seeds};
use ishitori_analysis::report::Clock;
use ishitori_analysis::variants::{PositionData, Variant};
use ishitori_core::{IllegalMove, Move, Seat};
use ishitori_runner::player::Player;
use ishitori_runner::sys::signals;

/// The state of one game in a batch.
pub struct Board<P> {
    pub position: P,
    seed: u64,
    pub score: Score,
    /// The moves so far, which are kept only with [`Detail::Moves`].
    pub moves: Vec<Move>,
}

/// How much a batch keeps of each game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Counts,
    /// The counts, and the hash of the moves.
    Hash,
    /// The counts, the hash and the moves.
    Moves,
}

/// Which of a batch's faults are described.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhichFaults {
    All,
    FirstOfEachSeat,
}

/// A game that is over.
pub struct Finished<'a, P> {
    pub round: u64,
    pub board: &'a Board<P>,
    pub winner: Seat,
}

struct Forfeit {
    /// The index of the game's board.
    slot: u32,
    cause: Cause,
}

/// The reason why a game was forfeited.
enum Cause {
    /// An illegal move. Its message is formatted lazily, since there may be millions.
    Illegal(Move, IllegalMove),
    Other(Box<Fault>),
}

/// Some games of one seating. The buffers are reused from one batch to the next.
pub struct Batch<'g, G: Variant> {
    game: &'g G,
    seating: Seating,
    rounds: Range<u64>,
    detail: Detail,
    boards: Vec<Board<G::Position>>,
    /// The indices of the boards still in play.
    live: Vec<u32>,
    answers: Answers,
    forfeits: Vec<Forfeit>,
    /// The bots' times, by seat.
    pub clocks: [Clock; 2],
}

impl<'g, G: Variant> Batch<'g, G> {
    pub fn new(game: &'g G) -> Batch<'g, G> {
        Batch {
            game,
            seating: Seating { first: 0, second: 1 },
            rounds: 0..0,
            detail: Detail::Counts,
            boards: Vec::new(),
            live: Vec::new(),
            answers: Answers::default(),
            forfeits: Vec::new(),
            clocks: Default::default(),
        }
    }

    /// Sets up a game for each round. `seed` is the pairing's seed.
    pub fn set_up(
        &mut self,
        openings: &OpeningBook<G>,
        seating: Seating,
        rounds: Range<u64>,
        seed: u64,
        detail: Detail,
    ) {
        let count = (rounds.end - rounds.start) as usize;
        let blank = || Board {
            position: self.game.start(),
            seed: 0,
            score: Score::default(),
            moves: Vec::new(),
        };
        self.boards.resize_with(count.max(self.boards.len()), blank);
        for (board, round) in self.boards.iter_mut().zip(rounds.clone()) {
            openings.set_up(round, &mut board.position);
            board.seed = seeds::nth(seed, seating.number(round));
            board.score = Score::default();
            board.moves.clear();
        }
        self.live.clear();
        self.live.extend(0..count as u32);
        self.forfeits.clear();
        self.seating = seating;
        self.rounds = rounds;
        self.detail = detail;
        self.clocks = Default::default();
    }

    /// Plays all games to the end. After a fault that needs a restart, `on_restart` is called with
    /// the bot's seat and may abort the batch. Games finished before an abort or an error are kept.
    pub fn play(
        &mut self,
        players: &mut [Player<G>; 2],
        mut on_restart: impl FnMut(Seat) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut ply = 0;
        while !self.live.is_empty() {
            signals::check()?;
            let seat = Seat::to_move(ply);
            self.answers.clear();
            while self.answers.moves.len() < self.live.len() {
                match self.ask(&mut players[seat.index()], ply) {
                    Ok(()) => {}
                    Err(Stop::Halt(error)) => return Err(error),
                    Err(Stop::Fault(fault)) => {
                        let slot = self.live.remove(self.answers.moves.len());
                        self.boards[slot as usize].score.forfeit = Some(fault.kind);
                        self.forfeits.push(Forfeit { slot, cause: Cause::Other(fault) });
                        if on_restart(seat).is_break() {
                            return Ok(());
                        }
                    }
                }
            }
            match self.detail {
                Detail::Counts => self.apply_answers::<false>(),
                Detail::Hash | Detail::Moves => self.apply_answers::<true>(),
            }
            ply += 1;
        }
        Ok(())
    }

    /// Asks about the live games that have no answer yet.
    #[inline(never)]
    fn ask(&mut self, player: &mut Player<G>, ply: u64) -> Result<(), Stop> {
        let before = self.answers.moves.len();
        let mut spent = Duration::ZERO;
        let boards = self.boards.as_slice();
        let questions = self.live[before..].iter().map(move |&slot| {
            let board = &boards[slot as usize];
            Question {
                position: &board.position,
                seed: seeds::for_move(board.seed, ply),
                last_move: board.moves.last().copied(),
            }
        });
        let outcome = player.ask(questions, &mut self.answers, &mut spent);
        let moves = (self.answers.moves.len() - before) as u64 + u64::from(outcome.is_err());
        self.clocks[Seat::to_move(ply).index()].add(Clock::new(moves, spent.as_secs_f64()));
        outcome
    }

    /// Plays each live game's answer, and drops the games that end from `live`.
    ///
    /// `DETAILED` is a const parameter so that most games pay nothing for hashing or storing moves.
    #[inline(never)]
    fn apply_answers<const DETAILED: bool>(&mut self) {
        let game = self.game;
        let mut kept = 0;
        let boards = self.boards.as_mut_slice();
        let live = Cell::from_mut(self.live.as_mut_slice()).as_slice_of_cells();
        for (index, (slot, &mv)) in live.iter().map(Cell::get).zip(&self.answers.moves).enumerate()
        {
            let board = &mut boards[slot as usize];
            if let Err(why) = board.score.play(game, &mut board.position, mv) {
                let fault = self.answers.fault(index);
                board.score.forfeit = Some(fault.map_or(FaultKind::Illegal, |fault| fault.kind));
                let cause = fault
                    .map_or(Cause::Illegal(mv, why), |fault| Cause::Other(fault.clone().into()));
                self.forfeits.push(Forfeit { slot, cause });
                continue;
            }
            if DETAILED {
                board.score.hash_move(mv);
                if self.detail == Detail::Moves {
                    board.moves.push(mv);
                }
            }
            // Branchless, because the CPU cannot predict when a game ends.
            live[kept].set(slot);
            kept += usize::from(!game.is_over(&board.position));
        }
        self.live.truncate(kept);
    }

    /// The games that are over, in order.
    pub fn finished(&self) -> impl Iterator<Item = Finished<'_, G::Position>> {
        self.rounds.clone().zip(&self.boards).filter_map(|(round, board)| {
            let winner = board.score.winner(self.game, &board.position)?;
            Some(Finished { round, board, winner })
        })
    }

    /// The full log of one of the [`finished`](Self::finished) games.
    pub fn log(&self, openings: &OpeningBook<G>, finished: &Finished<G::Position>) -> GameLog {
        let &Finished { round, board, winner } = finished;
        let mut opening = self.game.start();
        openings.set_up(round, &mut opening);
        GameLog {
            number: self.seating.number(round),
            opening: PositionData::of(&opening),
            moves: board.moves.clone(),
            score: board.score,
            winner,
        }
    }

    /// The batch's faults, in game order. `wants_last_move` is indexed by seat.
    pub fn incidents(&mut self, which: WhichFaults, wants_last_move: [bool; 2]) -> Vec<Incident> {
        self.forfeits.sort_by_key(|forfeit| forfeit.slot);
        let mut seat_has_forfeited = [false; 2];
        let mut incidents = Vec::new();
        for Forfeit { slot, cause } in &self.forfeits {
            let Board { position, seed, score, moves } = &self.boards[*slot as usize];
            let seat = score.mover().index();
            if which == WhichFaults::FirstOfEachSeat && seat_has_forfeited[seat] {
                continue;
            }
            seat_has_forfeited[seat] = true;
            incidents.push(Incident {
                number: self.seating.number(self.rounds.start + u64::from(*slot)),
                ply: score.plies,
                position: PositionData::of(position),
                seed: seeds::for_move(*seed, score.plies.into()),
                last_move: moves.last().filter(|_| wants_last_move[seat]).copied(),
                fault: match cause {
                    Cause::Illegal(mv, why) => Fault::illegal(self.game, position, *mv, *why),
                    Cause::Other(fault) => (**fault).clone(),
                },
            });
        }
        incidents
    }
}
