//! The score and the log of one game.

use ishitori_core::{Grade, IllegalMove, Move, Seat, Value};
use serde::{Deserialize, Serialize};

use crate::asking::{Fault, FaultKind};
use crate::variants::{PositionData, Variant};

/// The running score of a game, used both for live games and for replaying recorded ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub plies: u32,
    /// For each seat, the number of moves made from won positions.
    pub chances: [u32; 2],
    /// For each seat, the number of moves that turned a won position into a lost one.
    pub blunders: [u32; 2],
    /// A hash of the moves given to [`hash_move`](Self::hash_move), which tells games apart.
    pub hash: u64,
    /// The fault of the player to move that ended the game.
    pub forfeit: Option<FaultKind>,
}

impl Score {
    /// Checks, plays and grades the next move.
    #[inline(always)]
    pub fn play<G: Variant>(
        &mut self,
        game: &G,
        position: &mut G::Position,
        mv: Move,
    ) -> Result<(), IllegalMove> {
        let won = game.value(position) == Value::Win;
        game.try_play(position, mv)?;
        let seat = self.mover().index();
        self.chances[seat] += u32::from(won);
        self.blunders[seat] += u32::from(won & (game.value(position) == Value::Win));
        self.plies += 1;
        Ok(())
    }

    #[inline]
    pub fn hash_move(&mut self, mv: Move) {
        self.hash = Score::mix(self.hash, u64::from(mv.heap) << 32 | u64::from(mv.take));
    }

    #[inline]
    pub fn mix(hash: u64, bits: u64) -> u64 {
        (hash.rotate_left(23) ^ bits).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        Seat::to_move(self.plies.into())
    }

    /// The winner, or `None` if the game is not over. `position` is the game's current position.
    #[inline]
    pub fn winner<G: Variant>(&self, game: &G, position: &G::Position) -> Option<Seat> {
        match self.forfeit {
            Some(_) => Some(self.mover().other()),
            None => game.is_over(position).then(|| game.value(position).winner(self.mover())),
        }
    }
}

/// A fault, with everything needed to reproduce it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Incident {
    /// The game's number.
    pub number: u64,
    pub ply: u32,
    pub position: PositionData,
    pub seed: u64,
    /// The opponent's last move, if the bot reads it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_move: Option<Move>,
    #[serde(flatten)]
    pub fault: Fault,
}

/// A whole game, whose moves are known to be legal.
#[derive(Clone, Debug, PartialEq)]
pub struct GameLog {
    pub number: u64,
    pub opening: PositionData,
    pub moves: Vec<Move>,
    pub score: Score,
    pub winner: Seat,
}

/// One move of a game, graded.
pub struct Step<P> {
    pub seat: Seat,
    pub before: P,
    pub mv: Move,
    pub after: P,
    pub grade: Grade,
}

impl<P: Clone> Step<P> {
    /// Grades a legal move.
    pub fn new<G: Variant<Position = P>>(game: &G, seat: Seat, before: P, mv: Move) -> Step<P> {
        let mut after = before.clone();
        game.play_unchecked(&mut after, mv);
        Step { seat, grade: Grade::of(game.value(&before), game.value(&after)), before, mv, after }
    }
}

impl GameLog {
    /// A hash that tells this game from games with another opening or other moves.
    pub fn hash(&self) -> u64 {
        let mix = |hash, &number: &u32| Score::mix(hash, number.into());
        self.opening.numbers().iter().fold(self.score.hash, mix)
    }

    /// A sentence that says how the game ended. `names` is indexed by seat.
    pub fn result(&self, names: [&str; 2]) -> String {
        let winner = names[self.winner.index()];
        let loser = names[self.winner.other().index()];
        match self.score.forfeit {
            None => format!("{winner} wins."),
            Some(kind) => format!("{winner} wins: {loser} forfeits ({kind})."),
        }
    }

    pub fn opening<G: Variant>(&self, game: &G) -> G::Position {
        game.position(&self.opening.numbers()).expect("the game was played from it")
    }

    /// The position at which the game ended, or was forfeited.
    pub fn final_position<G: Variant>(&self, game: &G) -> G::Position {
        self.steps(game).last().map_or_else(|| self.opening(game), |step| step.after)
    }

    pub fn steps<'a, G: Variant>(
        &'a self,
        game: &'a G,
    ) -> impl Iterator<Item = Step<G::Position>> + 'a {
        let mut position = self.opening(game);
        (0..).zip(&self.moves).map(move |(ply, &mv)| {
            let step = Step::new(game, Seat::to_move(ply), position.clone(), mv);
            position.clone_from(&step.after);
            step
        })
    }
}

/// The JSON `end` of a game that finished normally. A forfeited game has the fault kind instead.
pub const FINISHED: &str = "finished";
