//! A strategy bound to one game.

use ishitori_core::{Game, MAX_HEAPS, Move, Takes};

use crate::Builtin;
use crate::sink::Draw;

/// A [`Builtin`] tied to a game that it plays. Choosing a move allocates nothing.
#[derive(Debug)]
pub struct Strategy<G> {
    builtin: Builtin,
    game: G,
    moves: Vec<Takes>,
}

impl<G: Game> Strategy<G> {
    pub(crate) fn new(builtin: Builtin, game: G) -> Strategy<G> {
        Strategy { builtin, game, moves: Vec::with_capacity(MAX_HEAPS) }
    }

    /// The strategy's equally likely moves at `position`, as ranges, so that a million moves cost
    /// no more than one. No range is empty, and there are no ranges if the game is over.
    #[inline]
    pub fn moves(&mut self, position: &G::Position) -> &[Takes] {
        self.moves.clear();
        if !self.game.is_over(position) {
            self.builtin.offer(&self.game, position, &mut self.moves);
        }
        &self.moves
    }

    /// One of its [`moves`](Self::moves), picked by the low 53 bits of `seed`,
    /// which should be uniformly random. `None` if the game is over.
    #[inline]
    pub fn choose(&self, position: &G::Position, seed: u64) -> Option<Move> {
        (!self.game.is_over(position)).then(|| draw(self.builtin, &self.game, position, seed))
    }

    /// Like calling [`choose`](Self::choose) for each position and seed and appending the results
    /// to `moves`, but faster. A finished position may panic or get an illegal move.
    #[inline]
    pub fn choose_each<'a>(
        &self,
        questions: impl Iterator<Item = (&'a G::Position, u64)>,
        moves: &mut Vec<Move>,
    ) where
        G::Position: 'a,
    {
        self.builtin.draw_each(&self.game, questions, moves)
    }
}

#[inline(always)]
pub(crate) fn draw<G: Game>(builtin: Builtin, game: &G, position: &G::Position, seed: u64) -> Move {
    let mut draw = Draw { seed, drawn: Move::default() };
    builtin.offer(game, position, &mut draw);
    draw.drawn
}
