//! A game's rules, its positions and its moves.

use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::positions::{Cases, StateSpace};
use ishitori_analysis::text::{list, quoted};
use ishitori_analysis::variants::{BadRules, GAMES, MaxTake, RuleChoices, Variant, with_game};
use ishitori_core::{Game, Move, Position, Value};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::{to_python, value_error};

#[pyclass(frozen, module = "ishitori._core")]
pub struct Rules(pub ishitori_core::Rules);

#[derive(FromPyObject)]
enum Limit {
    Stones(u32),
    Word(String),
}

#[pymethods]
impl Rules {
    #[new]
    fn new(
        game: &str,
        start: Vec<u32>,
        goal: &str,
        max_take: Option<Limit>,
        takes: Option<Vec<u32>>,
    ) -> PyResult<Rules> {
        let info = GAMES.into_iter().find(|info| info.name == game);
        let info = info.ok_or_else(|| value_error(format!("there is no game {}", quoted(game))))?;
        let goal = info.goals.into_iter().find(|known| known.eq_ignore_ascii_case(goal));
        let goals = list(info.goals.map(|goal| format!("{goal:?}")), "or");
        let goal = goal.ok_or_else(|| value_error(format!("{} must be {goals}", info.goal_key)))?;
        let max_take = match max_take {
            None => MaxTake::NoLimit,
            Some(Limit::Stones(most)) => MaxTake::Stones(most),
            Some(Limit::Word(word)) if word.eq_ignore_ascii_case("half") => MaxTake::Half,
            Some(Limit::Word(_)) => {
                return Err(value_error(r#"max_take must be a number, "half" or None"#));
            }
        };
        let choices = RuleChoices {
            start: Some(start),
            reaching: None,
            goal: Some(goal),
            max_take: Some(max_take),
            takes,
        };
        (info.build)(choices).map(Rules).map_err(|BadRules { key, cause, fix }| {
            let key = key.map(|key| format!("{key}: ")).unwrap_or_default();
            value_error(format!(
                "{key}{cause}{}",
                fix.map(|fix| format!("; {fix}")).unwrap_or_default()
            ))
        })
    }

    fn words(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        serde_json::to_string(&self.0).expect("rules are plain data")
    }

    fn start(&self) -> Vec<u32> {
        with_game!(&self.0, |game| game.start().numbers().to_vec())
    }

    /// The start comes first.
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        with_game!(&self.0, |game| {
            let states = all_states(game)?;
            let numbers = |rank| PyTuple::new(py, states.position(rank).numbers());
            long_list(py, states.all().rev().map(numbers))
        })
    }

    fn moves<'py>(&self, py: Python<'py>, numbers: Vec<u32>) -> PyResult<Bound<'py, PyList>> {
        with_game!(&self.0, |game| {
            long_list(py, game.legal_moves(&position(game, &numbers)?).map(|mv| Ok(pair(mv))))
        })
    }

    fn winning_moves(&self, numbers: Vec<u32>) -> PyResult<Vec<(u32, u32)>> {
        with_game!(&self.0, |game| {
            Ok(game.winning_moves(&position(game, &numbers)?).map(pair).collect())
        })
    }

    fn play(&self, numbers: Vec<u32>, heap: u32, take: u32) -> PyResult<Vec<u32>> {
        with_game!(&self.0, |game| {
            let mut position = position(game, &numbers)?;
            game.try_play(&mut position, Move { heap, take }).map_err(|why| {
                value_error(format!("({heap}, {take}) is illegal at {position}: {why}"))
            })?;
            Ok(position.numbers().to_vec())
        })
    }

    /// Whether the player to move wins with best play, or has won if the game is over.
    fn is_won(&self, numbers: Vec<u32>) -> PyResult<bool> {
        with_game!(&self.0, |game| Ok(game.value(&position(game, &numbers)?) == Value::Win))
    }

    fn is_over(&self, numbers: Vec<u32>) -> PyResult<bool> {
        with_game!(&self.0, |game| Ok(game.is_over(&position(game, &numbers)?)))
    }
}

impl Rules {
    /// The command's default settings. Their limits are not enforced on an in-process bot.
    pub fn settings(&self) -> GameSettings {
        GameSettings::new(self.0.clone())
    }
}

/// All the positions of a game, unless they are too many.
pub fn all_states<G: Variant>(game: &G) -> PyResult<StateSpace<G>> {
    StateSpace::new(game).map_err(|error| {
        let fix = "choose a smaller game; only `compare` samples a larger one";
        to_python(anyhow::anyhow!("{error}; {fix}"))
    })
}

fn position<G: Variant>(game: &G, numbers: &[u32]) -> PyResult<G::Position> {
    game.position(numbers).map_err(value_error)
}

pub fn unfinished<G: Variant>(game: &G, numbers: &[u32]) -> PyResult<G::Position> {
    Some(position(game, numbers)?)
        .filter(|position| !game.is_over(position))
        .ok_or_else(|| value_error("the game is over at this position"))
}

pub fn pair(Move { heap, take }: Move) -> (u32, u32) {
    (heap, take)
}

/// Builds a list that may have millions of items, checking for Ctrl-C as it goes.
fn long_list<'py>(
    py: Python<'py>,
    items: impl Iterator<Item = PyResult<impl IntoPyObject<'py>>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for item in items {
        py.check_signals()?;
        list.append(item?)?;
    }
    Ok(list)
}
