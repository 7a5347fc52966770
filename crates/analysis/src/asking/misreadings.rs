//! Finding out whether one misreading explains a bot's illegal moves.

use ishitori_core::{IllegalMove, Move, Value};

use super::fault::{Fault, FaultKind};
use super::misreading::{GUESS, Misreading};
use crate::text::count;
use crate::variants::Variant;

/// The fewest winning answers that count as evidence. Fewer could all win by accident.
const FEWEST_WINS: u64 = 10;
/// A misreading is ruled out once it yields an illegal move, and misses the win more than this many
/// times and in over a tenth of the answers.
const MOST_MISSES: u64 = 64;

#[derive(Default)]
pub struct Misreadings {
    moves: u64,
    /// How often the moves win when read as written. Counted until every misreading is ruled out.
    as_written: Wins,
    /// What the moves show about each of [`Misreading::ALL`].
    evidence: [Evidence; Misreading::ALL.len()],
}

/// How well one misreading explains the moves so far.
#[derive(Clone, Copy, Default)]
struct Evidence {
    legality: Legality,
    wins: Wins,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Legality {
    #[default]
    AllLegal,
    /// The only illegal moves take the last stone, which is a separate misunderstanding.
    LegalButForLastStone,
    SomeIllegal,
}

/// Counts of the winning and the other answers at won positions.
#[derive(Clone, Copy, Default)]
struct Wins {
    hits: u64,
    misses: u64,
}

impl Wins {
    fn add<G: Variant>(&mut self, game: &G, position: &G::Position, mv: Option<Move>) {
        match mv.is_some_and(|mv| game.winning_moves(position).any(|good| good == mv)) {
            true => self.hits += 1,
            false => self.misses += 1,
        }
    }

    fn are_nearly_all(self) -> bool {
        self.hits >= FEWEST_WINS.max(9 * self.misses)
    }
}

impl Evidence {
    fn is_refuted(&self) -> bool {
        self.legality == Legality::SomeIllegal
            && self.wins.misses > MOST_MISSES
            && !self.wins.are_nearly_all()
    }
}

impl Misreadings {
    #[inline]
    pub fn observe<G: Variant>(&mut self, game: &G, position: &G::Position, mv: Move) {
        self.moves += 1;
        if !self.evidence.iter().all(Evidence::is_refuted) {
            self.weigh(game, position, mv);
        }
    }

    fn weigh<G: Variant>(&mut self, game: &G, position: &G::Position, mv: Move) {
        let is_won = game.value(position) == Value::Win;
        if is_won {
            self.as_written.add(game, position, Some(mv));
        }
        for (misreading, evidence) in Misreading::ALL.into_iter().zip(&mut self.evidence) {
            if evidence.is_refuted() {
                continue;
            }
            let meant = misreading.meant(game, position, mv);
            evidence.legality = match (meant, evidence.legality) {
                (Ok(_), so_far) => so_far,
                (Err(IllegalMove::LeavesNoStone), so_far) if so_far != Legality::SomeIllegal => {
                    Legality::LegalButForLastStone
                }
                (Err(_), _) => Legality::SomeIllegal,
            };
            if is_won {
                evidence.wins.add(game, position, meant.ok());
            }
        }
    }

    /// The misreading under which all the moves are legal or, failing that, nearly all win. `None`
    /// if nearly all the moves win as written.
    fn likeliest(&self) -> Option<(Misreading, Evidence)> {
        if self.as_written.are_nearly_all() {
            return None;
        }
        let all = || Misreading::ALL.into_iter().zip(self.evidence);
        let legal = all().find(|(misreading, evidence)| {
            misreading.shows_in_legality() && evidence.legality != Legality::SomeIllegal
        });
        legal.or_else(|| all().find(|(_, evidence)| evidence.wins.are_nearly_all()))
    }

    /// The misreading that explains the illegal moves, if the bot has made enough moves to tell.
    pub fn conclusion(&self) -> Option<Misreading> {
        self.likeliest().filter(|_| self.moves > 1).map(|(misreading, _)| misreading)
    }

    /// A fault's hint may guess a misreading from one move. This replaces that guess with the
    /// conclusion from all the bot's moves.
    pub fn revise(&self, fault: &mut Fault) {
        let Some(hint) = fault.hint.as_mut().filter(|_| fault.kind == FaultKind::Illegal) else {
            return;
        };
        if let Some(guess) = hint.find(GUESS) {
            hint.truncate(guess);
        }
        let Some((misreading, evidence)) = self.likeliest() else { return };
        let condition = misreading.condition();
        *hint = match (self.moves, evidence.legality) {
            (1, Legality::AllLegal) => format!("{hint}{GUESS}{condition}"),
            (0 | 1, _) => return,
            (moves, Legality::AllLegal) => {
                format!("all {} of its moves would be legal {condition}", count(moves))
            }
            (_, Legality::LegalButForLastStone) => {
                format!("but for taking the last stone, all its moves would be legal {condition}")
            }
            (_, Legality::SomeIllegal) => format!("its moves would make sense {condition}"),
        };
    }
}
