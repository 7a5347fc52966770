//! A strategy at work on one game.

use ishitori_core::{Game, Move, MoveSet, Position};

use crate::mod6::{self, Choice};
use crate::pattern::{self, Edition};
use crate::{Builtin, greedy, perfect};

/// A [`Builtin`] tied to a game that it plays. No method allocates.
#[derive(Clone, Debug)]
pub struct Strategy<G> {
    builtin: Builtin,
    game: G,
    moves: MoveSet,
}

impl<G: Game> Strategy<G> {
    pub(crate) fn new(builtin: Builtin, game: G) -> Strategy<G> {
        Strategy { builtin, game, moves: MoveSet::new() }
    }

    /// The moves that it finds equally likely here; none if the game is over.
    #[inline]
    pub fn moves(&mut self, position: &G::Position) -> &MoveSet {
        let Strategy { builtin, game, moves } = self;
        moves.clear();
        if game.is_over(position) {
            return moves;
        }
        match builtin {
            Builtin::Perfect => perfect::moves(game, position, moves),
            Builtin::Random => game.legal_moves(position, moves),
            Builtin::Greedy => greedy::moves(game, position, moves),
            Builtin::Pattern => pattern::moves(Edition::Playable, position.heaps(), moves),
            Builtin::PatternVerbatim => pattern::moves(Edition::Verbatim, position.heaps(), moves),
            Builtin::PatternFixed => pattern::moves(Edition::Fixed, position.heaps(), moves),
            Builtin::Mod6 => mod6::moves(Choice::High, position, moves),
            Builtin::Mod6Low => mod6::moves(Choice::Low, position, moves),
            Builtin::Mod6Random => mod6::moves(Choice::Either, position, moves),
        }
        moves
    }

    /// One of its [`moves`](Self::moves), picked by the low 53 bits of `seed`,
    /// which should be uniformly random. `None` if the game is over.
    #[inline]
    pub fn choose(&mut self, position: &G::Position, seed: u64) -> Option<Move> {
        let moves = self.moves(position);
        let index = (u128::from(seed << 11) * u128::from(moves.count())) >> 64;
        moves.get(index as u32)
    }
}
