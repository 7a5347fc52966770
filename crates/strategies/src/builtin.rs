//! The list of strategies, and the rules that each plays.

use ishitori_core::{Game, Holding, LastStone, Move, Position, Rules};

use crate::mod6::{self, Choice};
use crate::pattern::{self, Edition};
use crate::sink::Sink;
use crate::strategy::draw;
use crate::{Strategy, greedy, perfect};

/// Generates [`Builtin`] and its per-strategy methods from a table with one row per strategy.
macro_rules! builtins {
    (|$game:ident, $at:ident, $sink:ident| $(
        $variant:ident, $name:literal, $scope:ident, $summary:literal, $moves:expr;
    )*) => {
        /// A built-in strategy, not yet tied to a game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Builtin {
            $(#[doc = concat!("`", $name, "`: ", $summary, ".")] $variant,)*
        }

        impl Builtin {
            /// Every built-in strategy.
            pub const ALL: &[Builtin] = &[$(Builtin::$variant),*];

            /// Its name on the command line and in tournament files.
            pub fn name(self) -> &'static str {
                match self { $(Builtin::$variant => $name,)* }
            }

            /// How the strategy moves, in a few words.
            pub fn summary(self) -> &'static str {
                match self { $(Builtin::$variant => $summary,)* }
            }

            fn scope(self) -> Scope {
                match self { $(Builtin::$variant => Scope::$scope,)* }
            }

            #[inline(always)]
            pub(crate) fn offer<G: Game>(self, $game: &G, $at: &G::Position, $sink: &mut impl Sink) {
                match self { $(Builtin::$variant => $moves,)* }
            }

            /// Matches outside the loop, so that each strategy gets its own specialised loop.
            #[inline]
            pub(crate) fn draw_each<'a, G: Game<Position: 'a>>(
                self,
                game: &G,
                questions: impl Iterator<Item = (&'a G::Position, u64)>,
                moves: &mut Vec<Move>,
            ) {
                match self {
                    $(Builtin::$variant => {
                        moves.extend(questions.map(|(at, seed)| draw(Builtin::$variant, game, at, seed)))
                    })*
                }
            }
        }
    };
}

builtins! {
    |game, at, sink|
    Perfect, "perfect", Everything,
        "any winning move; else the least, or any from a lone heap",
        perfect::moves(game, at, sink);
    Random, "random", Everything,
        "any legal move",
        sink.offer(game.legal_ranges(at));
    Greedy, "greedy", Everything,
        "the largest legal take, from the first heap that allows it",
        greedy::moves(game, at, sink);
    Pattern, "pattern", ThreeHeapMisere,
        "the published chain of patterns, without its take of nothing",
        pattern::moves(Edition::Playable, at.heaps(), sink);
    PatternVerbatim, "pattern-verbatim", ThreeHeapMisere,
        "the chain as published; its take of nothing forfeits",
        pattern::moves(Edition::Verbatim, at.heaps(), sink);
    PatternFixed, "pattern-fixed", ThreeHeapMisere,
        "the chain with both of its mistakes fixed",
        pattern::moves(Edition::Fixed, at.heaps(), sink);
    Mod6, "mod6", TakeFourEvenWins,
        "the mod-6 rule, with the larger of two winning takes",
        mod6::moves(Choice::High, at, sink);
    Mod6Low, "mod6-low", TakeFourEvenWins,
        "the mod-6 rule, with the smaller of two winning takes",
        mod6::moves(Choice::Low, at, sink);
    Mod6Random, "mod6-random", TakeFourEvenWins,
        "the move of mod6 or that of mod6-low",
        mod6::moves(Choice::Either, at, sink);
}

/// The rules that a strategy can play.
enum Scope {
    Everything,
    ThreeHeapMisere,
    TakeFourEvenWins,
}

impl Builtin {
    /// The strategy of this name, in any letter case.
    ///
    /// ```
    /// # use ishitori_strategies::Builtin;
    /// assert_eq!(Builtin::named("Mod6-Low"), Some(Builtin::Mod6Low));
    /// ```
    pub fn named(name: &str) -> Option<Builtin> {
        Builtin::ALL.iter().copied().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
    }

    /// The rules that the strategy plays, in a few words.
    pub fn rules_played(self) -> &'static str {
        match self.scope() {
            Scope::Everything => "all rules",
            Scope::ThreeHeapMisere => "misère Nim with three heaps and no limit on a take",
            Scope::TakeFourEvenWins => "the parity game with takes up to 4, where even wins",
        }
    }

    /// Whether the strategy plays these rules.
    pub fn plays(self, rules: &Rules) -> bool {
        match (self.scope(), rules) {
            (Scope::Everything, _) => true,
            (Scope::ThreeHeapMisere, Rules::Nim(game)) => {
                game.heaps().len() == 3
                    && game.last_stone() == LastStone::Loses
                    && game.max_take().is_none()
            }
            (Scope::TakeFourEvenWins, Rules::Parity(game)) => {
                game.max_take() == Some(4) && game.winner() == Holding::Even
            }
            _ => false,
        }
    }

    /// Whether the strategy plays `game`.
    pub fn plays_game(self, game: &impl Game) -> bool {
        self.plays(&game.rules())
    }

    /// The strategy for a game, or `None` if it does not play those rules.
    pub fn strategy<G: Game>(self, game: &G) -> Option<Strategy<G>> {
        self.plays_game(game).then(|| Strategy::new(self, game.clone()))
    }
}
