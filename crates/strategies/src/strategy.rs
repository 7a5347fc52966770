//! A strategy at work on one game.

use ishitori_core::{Game, MAX_HEAPS, Move, Position, Takes};

use crate::mod6::{self, Choice};
use crate::pattern::{self, Edition};
use crate::sink::{Draw, Sink};
use crate::{Builtin, greedy, perfect};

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

    /// The moves that it finds equally likely here, as ranges, so that a million
    /// cost no more than one. No range is empty; there are none if the game is over.
    #[inline]
    pub fn moves(&mut self, position: &G::Position) -> &[Takes] {
        self.moves.clear();
        if !self.game.is_over(position) {
            offer(self.builtin, &self.game, position, &mut self.moves);
        }
        &self.moves
    }

    /// One of its [`moves`](Self::moves), picked by the low 53 bits of `seed`,
    /// which should be uniformly random. `None` if the game is over.
    #[inline]
    pub fn choose(&self, position: &G::Position, seed: u64) -> Option<Move> {
        (!self.game.is_over(position)).then(|| draw(self.builtin, &self.game, position, seed))
    }

    /// Appends what [`choose`](Self::choose) gives for each position and seed, faster.
    /// The positions must be unfinished; any other may panic or get an illegal move.
    #[inline]
    pub fn choose_each<'a>(
        &self,
        questions: impl Iterator<Item = (&'a G::Position, u64)>,
        moves: &mut Vec<Move>,
    ) where
        G::Position: 'a,
    {
        // Each strategy gets a loop of its own, with nothing in it but that strategy.
        macro_rules! loops {
            ($($name:ident)*) => {
                match self.builtin {
                    $(Builtin::$name => {
                        moves.extend(questions.map(|(at, seed)| draw(Builtin::$name, &self.game, at, seed)))
                    })*
                }
            };
        }
        loops!(Perfect Random Greedy Pattern PatternVerbatim PatternFixed Mod6 Mod6Low Mod6Random)
    }
}

#[inline(always)]
fn draw<G: Game>(builtin: Builtin, game: &G, position: &G::Position, seed: u64) -> Move {
    let mut draw = Draw { seed, drawn: Move::default() };
    offer(builtin, game, position, &mut draw);
    draw.drawn
}

#[inline(always)]
fn offer<G: Game>(builtin: Builtin, game: &G, position: &G::Position, sink: &mut impl Sink) {
    match builtin {
        Builtin::Perfect => perfect::moves(game, position, sink),
        Builtin::Random => sink.offer(game.legal_ranges(position)),
        Builtin::Greedy => greedy::moves(game, position, sink),
        Builtin::Pattern => pattern::moves(Edition::Playable, position.heaps(), sink),
        Builtin::PatternVerbatim => pattern::moves(Edition::Verbatim, position.heaps(), sink),
        Builtin::PatternFixed => pattern::moves(Edition::Fixed, position.heaps(), sink),
        Builtin::Mod6 => mod6::moves(Choice::High, position, sink),
        Builtin::Mod6Low => mod6::moves(Choice::Low, position, sink),
        Builtin::Mod6Random => mod6::moves(Choice::Either, position, sink),
    }
}
