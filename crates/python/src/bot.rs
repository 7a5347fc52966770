//! A bot as Python hands it over: a built-in's name, or an object that calls a function.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{
    Answers, BotHandle, Question, Refusal, Startup, Stop, Subject, TableBot,
};
use ishitori_analysis::calls::{
    FunctionName, Functions, Readings, Values, Wanted, choose_readings, notation,
};
use ishitori_analysis::plan::{BotSource, BotSpec, Entry, EntryKind, GameSettings};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::rates::Exploit;
use ishitori_analysis::text::{quoted, suggest};
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_core::Move;
use ishitori_strategies::Builtin;
use pyo3::prelude::*;

use crate::errors::{to_python, value_error};
use crate::function::{Function, keep_best_reading};
use crate::game::{Rules, all_states, pair, unfinished};
use crate::work::one_pass;

const DOES_NOT_PLAY: &str = "the bot does not play these rules";

#[derive(IntoPyObject)]
enum Reply {
    Move((u32, u32)),
    Fault(String),
}

#[pyclass(frozen, module = "ishitori._core")]
pub struct Player {
    pub identity: Identity,
    /// For a function bot: its Python `Caller` and the arguments to pass, or the reason why it
    /// declines the rules. `None` for a built-in.
    call: Option<Result<(Py<PyAny>, Readings), String>>,
}

/// The description of a bot that appears in results.
#[derive(Clone)]
pub struct Identity {
    pub bot: BotSpec,
    pub entry: Entry,
    /// Whether the same bot could be run from the command line.
    pub has_command: bool,
}

#[pymethods]
impl Player {
    /// A built-in or, with the prefix `exploit:`, the best response to that built-in.
    #[staticmethod]
    fn builtin(word: &str, name: Option<String>) -> PyResult<Player> {
        let target = word.strip_prefix("exploit:");
        let builtin = Builtin::named(target.unwrap_or(word)).ok_or_else(|| {
            let advice = match word.contains('.') {
                true => "for a file, import its function, or use `referee compare`".into(),
                false => suggest(word, Builtin::ALL.iter().map(|builtin| builtin.name())),
            };
            value_error(format!("there is no built-in bot {}; {advice}", quoted(word)))
        })?;
        let prefix = if target.is_some() { "exploit:" } else { "" };
        let name = name.unwrap_or_else(|| format!("{prefix}{}", builtin.name()));
        let source = BotSource::Builtin(builtin.name().into());
        let bot =
            BotSpec { exploit: target.is_some(), ..BotSpec::new(name, source, Path::new("")) };
        let entry = Entry { kind: Some(EntryKind::Builtin), ..Entry::default() };
        Ok(Player { identity: Identity { bot, entry, has_command: true }, call: None })
    }

    /// A function bot. `file` is where the command line could load it from, `signature` is JSON in
    /// the format that hosts report, and `declared` is the user's declaration of its arguments. If
    /// several readings (candidate argument lists) remain, the function is tried with each.
    #[staticmethod]
    fn function(
        rules: &Rules,
        caller: Bound<PyAny>,
        name: String,
        signature: &str,
        declared: Option<&str>,
        file: Option<PathBuf>,
        notes: Vec<String>,
    ) -> PyResult<Player> {
        let mut functions: Functions = serde_json::from_str(signature).map_err(value_error)?;
        functions.file =
            file.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into();
        let function = functions.signatures[0].name.clone();
        let declared = declared.map(|call| FunctionName::checked(call, &Default::default()));
        let parameters = declared.transpose().map_err(value_error)?.and_then(|it| it.parameters);
        let call = parameters.as_ref().map(|words| notation(&function, words));
        let wanted = Wanted::only(&function, parameters);
        let values = Values::new(&rules.0, &Default::default());
        let mut entry = Entry {
            file: file.is_some().then(|| functions.file.clone()),
            function: Some(function.clone()),
            kind: Some(EntryKind::Function),
            notes,
            ..Entry::default()
        };
        let bot_function = call.or(wanted.named.as_ref().map(|named| named.name.clone()));
        let call = match choose_readings(&functions, &wanted, &values) {
            Startup::Ready(readings) => {
                let readings =
                    with_game!(&rules.0, |game| keep_best_reading(game, &caller, readings))?;
                entry.call = Some(readings.call());
                entry.notes.extend(readings.notes(&values));
                Ok((caller.unbind(), readings))
            }
            Startup::Declined(Refusal { reason, student_hint, .. }) => {
                Err(reason + &student_hint.map(|hint| format!("; {hint}")).unwrap_or_default())
            }
            Startup::Failed(fault) => Err(fault.detail),
        };
        let has_command = file.is_some();
        let bot = BotSpec::new(name, BotSource::Source(file.unwrap_or_default()), Path::new(""));
        let bot = BotSpec { function: bot_function, ..bot };
        Ok(Player { identity: Identity { bot, entry, has_command }, call: Some(call) })
    }

    /// The bot's move at one position, or a description of its fault.
    fn choose(
        &self,
        py: Python,
        rules: &Rules,
        numbers: Vec<u32>,
        seed: u64,
        last_move: Option<(u32, u32)>,
    ) -> PyResult<Reply> {
        let last_move = last_move.map(|(heap, take)| Move { heap, take });
        with_game!(&rules.0, |game| self.as_subject(py, game, &rules.settings(), |bot| {
            let position = &unfinished(game, &numbers)?;
            let mut answers = Answers::default();
            let asked = bot.handle.answer(&[Question { position, seed, last_move }], &mut answers);
            let answer = match asked {
                Ok(()) => answers.check(game, position, 0),
                Err(stop) => Err(stop.into_fault().map_err(to_python)?),
            };
            Ok(answer.map_or_else(|fault| Reply::Fault(fault.detail), |mv| Reply::Move(pair(mv))))
        }))
    }

    /// The moves of a built-in at a position, which are all equally likely.
    fn moves(&self, rules: &Rules, numbers: Vec<u32>) -> PyResult<Vec<(u32, u32)>> {
        with_game!(&rules.0, |game| {
            let strategy = self.named_builtin().and_then(|builtin| builtin.strategy(game));
            let mut strategy = strategy.ok_or_else(|| value_error(DOES_NOT_PLAY))?;
            let ranges = strategy.moves(&unfinished(game, &numbers)?);
            Ok(ranges.iter().flat_map(|takes| takes.moves()).map(pair).collect())
        })
    }

    /// Why the bot declines `rules`, or `None` if it plays them.
    fn refusal(&self, rules: &Rules) -> Option<String> {
        if let Some(Err(reason)) = &self.call {
            return Some(reason.clone());
        }
        let builtin = self.named_builtin().filter(|&builtin| !builtin.plays(&rules.0))?;
        Some(Refusal::of_builtin(builtin).reason)
    }
}

impl Player {
    /// The built-in that this player is, or that it exploits.
    fn named_builtin(&self) -> Option<Builtin> {
        let BotSource::Builtin(name) = &self.identity.bot.source else { return None };
        Builtin::named(name)
    }

    /// Calls `ask` with this bot as a `Subject` for the analysis crate.
    pub fn as_subject<G: Variant, T>(
        &self,
        py: Python,
        game: &G,
        settings: &GameSettings,
        ask: impl FnOnce(&mut Subject<G>) -> PyResult<T>,
    ) -> PyResult<T> {
        let name = &self.identity.bot.name;
        if let Some(Ok((caller, readings))) = &self.call {
            let handle = &mut Function::new(game, caller.bind(py), readings)?;
            return ask(&mut Subject { name, builtin: None, handle });
        }
        let builtin = self.named_builtin().filter(|builtin| builtin.strategy(game).is_some());
        let builtin = builtin.ok_or_else(|| value_error(DOES_NOT_PLAY))?;
        if !self.identity.bot.exploit {
            return with_builtin(game, builtin, name, ask);
        }
        let (states, game, settings) = (all_states(game)?, game.clone(), settings.clone());
        let exploit = one_pass(py, states.count(), move |observer| {
            let progress = observer.begin("computing", states.count());
            with_builtin(&game, builtin, builtin.name(), |target| {
                Exploit::learn(states, target, &settings, &progress)
            })
        })?;
        ask(&mut Subject { name, builtin: None, handle: &mut Table { py, exploit } })
    }
}

/// Calls `ask` with `builtin` as a `Subject`. The built-in must play `game`.
fn with_builtin<G: Variant, T>(
    game: &G,
    builtin: Builtin,
    name: &str,
    ask: impl FnOnce(&mut Subject<G>) -> T,
) -> T {
    let strategy = builtin.strategy(game).expect("it plays the game");
    let handle = &mut |question: &Question<G::Position>| {
        Ok(strategy.choose(question.position, question.seed).expect("the game is not over"))
    };
    ask(&mut Subject { name, builtin: Some(builtin), handle })
}

/// `samples` is `None` unless the user has chosen a number.
pub fn sampling(seed: u64, samples: Option<u16>) -> Sampling {
    let count = samples.unwrap_or(Sampling::DEFAULT.samples).max(1);
    Sampling { samples: count, is_exhaustive: samples.is_some(), seed, ..Sampling::DEFAULT }
}

struct Table<'py, G: Variant> {
    py: Python<'py>,
    exploit: Exploit<G>,
}

impl<G: Variant> BotHandle<G> for Table<'_, G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.py.check_signals()?;
        questions.iter().for_each(|it| answers.push(self.exploit.answer(*it)));
        Ok(())
    }
}
