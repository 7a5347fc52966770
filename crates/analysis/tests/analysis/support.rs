//! Examining a bot, and a function that reports its randomness as a hosted one does.

use ishitori_analysis::asking::{Answers, BotHandle, Fault, Question, Stop, Subject};
use ishitori_analysis::compare::{CompareSettings, Comparison, Examiner, Measure};
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::progress::Unobserved;
use ishitori_analysis::variants::Variant;
use ishitori_bot::Rng;
use ishitori_core::Move;

pub fn game_settings<G: Variant>(game: &G) -> GameSettings {
    GameSettings::new(game.rules())
}

pub fn examine_with<G: Variant>(
    game: &G,
    handle: &mut dyn BotHandle<G>,
    sampling: Sampling,
) -> Comparison {
    let game_settings = game_settings(game);
    let settings = CompareSettings {
        games: vec![game_settings.clone()],
        sampling,
        measure: Measure::Score,
        positions: None,
        against: Vec::new(),
        baseline: None,
        most_listed: usize::MAX,
        with_map: false,
        with_play: true,
    };
    let bot = Subject { name: "bot", builtin: None, handle };
    let examiner = Examiner::new(game, &game_settings, &settings).unwrap();
    examiner.examine(bot, None, |_| Ok(&[]), &Unobserved).unwrap()
}

/// The largest legal take, from the first heap that allows it.
pub fn greedy<G: Variant>(game: &G, position: &G::Position) -> Move {
    game.legal_moves(position).min_by_key(|mv| (std::cmp::Reverse(mv.take), mv.heap)).unwrap()
}

/// The first winning move, or else the first legal one.
pub fn perfect<G: Variant>(game: &G, position: &G::Position) -> Move {
    game.winning_moves(position).chain(game.legal_moves(position)).next().unwrap()
}

pub fn any_move<G: Variant>(game: &G, position: &G::Position, seed: u64) -> Move {
    let moves: Vec<Move> = game.legal_moves(position).collect();
    moves[Rng::new(seed).below(moves.len() as u32) as usize]
}

/// What a [`Function`] is called with.
pub struct Turn<'a, P> {
    question: Question<'a, P>,
    /// How many calls came before this one.
    pub call: u64,
    /// How often the bot was restarted before.
    pub process: u64,
    has_drawn: bool,
    has_read_last_move: bool,
}

impl<'a, P> Turn<'a, P> {
    pub fn position(&self) -> &'a P {
        self.question.position
    }

    pub fn seed(&mut self) -> u64 {
        self.has_drawn = true;
        self.question.seed
    }

    pub fn last_move(&mut self) -> Option<Move> {
        self.has_drawn = true;
        self.has_read_last_move = true;
        self.question.last_move
    }
}

/// A bot that is always sent the last move, and tells when it has used that or its seed.
pub struct Function<F> {
    choose: F,
    pub calls: u64,
    process: u64,
    has_read_last_move: bool,
}

impl<F> Function<F> {
    /// A fault that `choose` returns costs a restart.
    pub fn new<G: Variant>(_game: &G, choose: F) -> Function<F>
    where
        F: FnMut(&mut Turn<G::Position>) -> Result<Move, Fault>,
    {
        Function { choose, calls: 0, process: 0, has_read_last_move: false }
    }
}

impl<G: Variant, F> BotHandle<G> for Function<F>
where
    F: FnMut(&mut Turn<G::Position>) -> Result<Move, Fault>,
{
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        for &question in questions {
            let mut turn = Turn {
                question,
                call: self.calls,
                process: self.process,
                has_drawn: false,
                has_read_last_move: false,
            };
            self.calls += 1;
            let answer = (self.choose)(&mut turn);
            self.has_read_last_move |= turn.has_read_last_move;
            self.process += u64::from(answer.is_err());
            answers.push(Ok(answer?));
            if let Some(draws) = &mut answers.draws {
                draws.push(turn.has_drawn);
            }
        }
        Ok(())
    }

    fn restart(&mut self) -> anyhow::Result<()> {
        self.process += 1;
        Ok(())
    }

    fn wants_last_move(&self) -> bool {
        true
    }

    fn has_read_last_move(&self) -> bool {
        self.has_read_last_move
    }

    fn reports_randomness(&self) -> bool {
        true
    }
}
