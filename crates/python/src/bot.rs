//! A bot as Python hands it over: a built-in's name, or an object that calls a function.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{
    Answers, BatchSize, Fault, HostedFault, MOVE_WORDS, Question, QuestionLayout, Refusal,
    Respondent, Stop, Subject, TableBot,
};
use ishitori_analysis::plan::{Bot, BotSource, Entry, EntryKind, GameSettings};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::rates::Exploit;
use ishitori_analysis::text::{quoted, suggest};
use ishitori_analysis::variants::Variant;
use ishitori_core::Move;
use ishitori_strategies::Builtin;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::value_error;
use crate::game::{Rules, all_states};
use crate::work::one_pass;

/// Nothing here is timed, so a small game may be asked about in one batch.
const FIRST_BATCH: u64 = 256;

#[pyclass(frozen, module = "ishitori._core")]
pub struct Player {
    pub identity: Identity,
    /// The Python object that answers for a function.
    caller: Option<Py<PyAny>>,
}

/// All that a result says of its bot.
#[derive(Clone)]
pub struct Identity {
    pub bot: Bot,
    pub entry: Entry,
    /// Whether a command could enter the same bot.
    pub has_command: bool,
}

#[pymethods]
impl Player {
    /// A built-in, or with `exploit:` before its name the opponent who knows its mistakes.
    #[staticmethod]
    fn builtin(word: &str, name: Option<String>) -> PyResult<Player> {
        let target = word.strip_prefix("exploit:");
        let builtin = Builtin::named(target.unwrap_or(word)).ok_or_else(|| {
            let advice = suggest(word, Builtin::ALL.iter().map(|builtin| builtin.name()));
            value_error(format!("there is no built-in bot {}; {advice}", quoted(word)))
        })?;
        let prefix = if target.is_some() { "exploit:" } else { "" };
        let name = name.unwrap_or_else(|| format!("{prefix}{}", builtin.name()));
        let source = BotSource::Builtin(builtin.name().into());
        let bot = Bot { exploit: target.is_some(), ..Bot::new(name, source, Path::new("")) };
        let entry = Entry { kind: Some(EntryKind::Builtin), ..Entry::default() };
        Ok(Player { identity: Identity { bot, entry, has_command: true }, caller: None })
    }

    /// A function, with the `file` that a command could enter it from.
    #[staticmethod]
    fn function(
        caller: Py<PyAny>,
        name: String,
        function: String,
        file: Option<PathBuf>,
        is_named: bool,
        notes: Vec<String>,
    ) -> Player {
        let entry = Entry {
            file: file.as_deref().and_then(Path::file_name).map(|it| it.to_string_lossy().into()),
            function: Some(function.clone()),
            kind: Some(EntryKind::Function),
            notes,
            ..Entry::default()
        };
        let has_command = file.is_some();
        let bot = Bot::new(name, BotSource::Source(file.unwrap_or_default()), Path::new(""));
        let bot = Bot { function: is_named.then_some(function), ..bot };
        Player { identity: Identity { bot, entry, has_command }, caller: Some(caller) }
    }

    /// Why a built-in does not play some rules, if it does not.
    fn refusal(&self, rules: &Rules) -> Option<String> {
        let builtin = self.named_builtin().filter(|&builtin| !rules.0.suit(builtin))?;
        Some(Refusal::of_builtin(builtin).reason)
    }
}

impl Player {
    /// The built-in that it is, or whose mistakes it knows.
    fn named_builtin(&self) -> Option<Builtin> {
        let BotSource::Builtin(name) = &self.identity.bot.source else { return None };
        Builtin::named(name)
    }

    /// Hands `ask` the bot, as the analysis takes it.
    pub fn as_subject<G: Variant, T>(
        &self,
        py: Python,
        game: &G,
        settings: &GameSettings,
        ask: impl FnOnce(&mut Subject<G>) -> PyResult<T>,
    ) -> PyResult<T> {
        let name = &self.identity.bot.name;
        if let Some(caller) = &self.caller {
            let respondent = &mut Function::new(game, caller.bind(py))?;
            return ask(&mut Subject { name, builtin: None, respondent });
        }
        let builtin = self.named_builtin().filter(|builtin| builtin.strategy(game).is_some());
        let builtin = builtin.ok_or_else(|| value_error("the bot does not play these rules"))?;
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
        ask(&mut Subject { name, builtin: None, respondent: &mut Table { py, exploit } })
    }
}

/// Hands `ask` a built-in that plays the game.
fn with_builtin<G: Variant, T>(
    game: &G,
    builtin: Builtin,
    name: &str,
    ask: impl FnOnce(&mut Subject<G>) -> T,
) -> T {
    let strategy = builtin.strategy(game).expect("it plays the game");
    let respondent = &mut |question: &Question<G::Position>| {
        Ok(strategy.choose(question.position, question.seed).expect("the game is not over"))
    };
    ask(&mut Subject { name, builtin: Some(builtin), respondent })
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

impl<G: Variant> Respondent<G> for Table<'_, G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.py.check_signals()?;
        questions.iter().for_each(|it| answers.push(self.exploit.answer(it.position, it.seed)));
        Ok(())
    }
}

/// A Python function, which is asked in the words that its host in a process would read.
struct Function<'a, 'py, G> {
    game: &'a G,
    caller: &'a Bound<'py, PyAny>,
    layout: QuestionLayout,
    shows_its_chance: bool,
}

impl<'a, 'py, G: Variant> Function<'a, 'py, G> {
    fn new(game: &'a G, caller: &'a Bound<'py, PyAny>) -> PyResult<Self> {
        let flag = |name: &str| caller.getattr(name)?.extract();
        let layout = QuestionLayout {
            has_last_move: flag("wants_last_move")?,
            has_take_limits: flag("wants_take_limits")?,
        };
        Ok(Function { game, caller, layout, shows_its_chance: flag("shows_its_chance")? })
    }
}

impl<G: Variant> Respondent<G> for Function<'_, '_, G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let Some(first) = questions.first() else { return Ok(()) };
        let length = self.layout.length(first.position);
        let mut words = vec![0; length * questions.len()];
        for (slot, &question) in words.chunks_exact_mut(length).zip(questions) {
            self.layout.write(self.game, question, |index, word| slot[index] = word);
        }
        let reply = self.caller.call_method1("answer", (words, questions.len()))?;
        let (moves, draws, faults): (Vec<u32>, Vec<bool>, PyBackedBytes) = reply.extract()?;
        let mut faults: BTreeMap<usize, HostedFault> = serde_json::from_slice(&faults)?;
        for (index, mv) in moves.chunks_exact(MOVE_WORDS).enumerate() {
            let fault = faults.remove(&index).map(Fault::from);
            answers.push(fault.map_or(Ok(Move { heap: mv[0], take: mv[1] }), Err));
        }
        if let Some(all) = &mut answers.draws {
            all.extend(draws);
        }
        Ok(())
    }

    fn wants_last_move(&self) -> bool {
        self.layout.has_last_move
    }

    fn shows_its_chance(&self) -> bool {
        self.shows_its_chance
    }

    fn first_batch_size(&self) -> BatchSize {
        BatchSize::new(FIRST_BATCH)
    }
}
