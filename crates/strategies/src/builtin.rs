//! The list of strategies, and the rules that each plays.

use ishitori_core::{Game, Holding, LastStone, Rules};

use crate::Strategy;

/// A built-in strategy, not yet tied to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Builtin {
    /// Any winning move; with none, one stone from any heap.
    Perfect,
    /// Any legal move.
    Random,
    /// The largest legal take, from the first heap that allows it.
    Greedy,
    /// The published chain of patterns, passing over its take of nothing.
    Pattern,
    /// The chain exactly as published. Its take of nothing is illegal.
    PatternVerbatim,
    /// The chain with both of its slips mended.
    PatternFixed,
    /// The mod-6 rule, with the larger of two winning takes.
    Mod6,
    /// The mod-6 rule, with the smaller of two winning takes.
    Mod6Low,
    /// The move of [`Mod6`](Self::Mod6) or that of [`Mod6Low`](Self::Mod6Low).
    Mod6Random,
}

/// The rules that a strategy knows.
enum Scope {
    Everything,
    ThreeHeapMisere,
    TakeFourEvenWins,
}

impl Builtin {
    /// Every built-in strategy.
    pub const ALL: &[Builtin] = &[
        Builtin::Perfect,
        Builtin::Random,
        Builtin::Greedy,
        Builtin::Pattern,
        Builtin::PatternVerbatim,
        Builtin::PatternFixed,
        Builtin::Mod6,
        Builtin::Mod6Low,
        Builtin::Mod6Random,
    ];

    /// The strategy of this name, in any letter case.
    ///
    /// ```
    /// # use ishitori_strategies::Builtin;
    /// assert_eq!(Builtin::named("Mod6-Low"), Some(Builtin::Mod6Low));
    /// ```
    pub fn named(name: &str) -> Option<Builtin> {
        Builtin::ALL.iter().copied().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
    }

    /// Its name on the command line and in tournament files.
    pub fn name(self) -> &'static str {
        match self {
            Builtin::Perfect => "perfect",
            Builtin::Random => "random",
            Builtin::Greedy => "greedy",
            Builtin::Pattern => "pattern",
            Builtin::PatternVerbatim => "pattern-verbatim",
            Builtin::PatternFixed => "pattern-fixed",
            Builtin::Mod6 => "mod6",
            Builtin::Mod6Low => "mod6-low",
            Builtin::Mod6Random => "mod6-random",
        }
    }

    /// How it moves, in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Builtin::Perfect => "any winning move; with none, one stone from any heap",
            Builtin::Random => "any legal move",
            Builtin::Greedy => "the largest legal take, from the first heap that allows it",
            Builtin::Pattern => "the published chain of patterns, without its take of nothing",
            Builtin::PatternVerbatim => "the chain as published; its take of nothing forfeits",
            Builtin::PatternFixed => "the chain with both of its slips mended",
            Builtin::Mod6 => "the mod-6 rule, with the larger of two winning takes",
            Builtin::Mod6Low => "the mod-6 rule, with the smaller of two winning takes",
            Builtin::Mod6Random => "the move of mod6 or that of mod6-low",
        }
    }

    /// The rules that it plays, in a few words.
    pub fn rules_played(self) -> &'static str {
        match self.scope() {
            Scope::Everything => "all rules",
            Scope::ThreeHeapMisere => "misère Nim with three heaps and no limit on a take",
            Scope::TakeFourEvenWins => "the parity game with takes up to 4, where even wins",
        }
    }

    /// Whether it plays these rules.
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

    /// The strategy for a game, or `None` if it does not play those rules.
    pub fn strategy<G: Game>(self, game: &G) -> Option<Strategy<G>> {
        self.plays(&game.rules()).then(|| Strategy::new(self, game.clone()))
    }

    fn scope(self) -> Scope {
        match self {
            Builtin::Perfect | Builtin::Random | Builtin::Greedy => Scope::Everything,
            Builtin::Pattern | Builtin::PatternVerbatim | Builtin::PatternFixed => {
                Scope::ThreeHeapMisere
            }
            Builtin::Mod6 | Builtin::Mod6Low | Builtin::Mod6Random => Scope::TakeFourEvenWins,
        }
    }
}
