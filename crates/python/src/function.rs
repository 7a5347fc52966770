//! Asks a Python function for its moves.

use std::collections::BTreeMap;

use ishitori_analysis::asking::{
    Answers, BatchSize, BotHandle, Fault, HostedFault, MOVE_WORDS, Question, QuestionLayout, Stop,
};
use ishitori_analysis::calls::{Readings, best_reading};
use ishitori_analysis::variants::Variant;
use ishitori_core::Move;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyInt, PyTuple};

use crate::errors::{to_python, value_error};

/// Nothing here is timed, so a small game may be asked about in one batch.
const FIRST_BATCH: u64 = 256;

/// The distributions that a function has answered with, by the index of the question.
#[pyclass]
#[derive(Default)]
struct ReturnedDistributions(BTreeMap<usize, Vec<(Move, f64)>>);

#[pymethods]
impl ReturnedDistributions {
    /// Keeps a dict from `(heap, take)` to probability. Returns false for anything else, which
    /// Python then converts or reports. Parsing the dict in Rust is several times faster than in
    /// Python.
    fn keep(&mut self, index: usize, answer: &Bound<PyAny>) -> bool {
        let Ok(answer) = answer.cast_exact::<PyDict>() else { return false };
        let mut moves = Vec::with_capacity(answer.len());
        let mut total = 0.0;
        for (key, weight) in answer {
            let Some((mv, weight)) = plain_move(&key).zip(weight.extract::<f64>().ok()) else {
                return false;
            };
            total += if weight >= 0.0 { weight } else { f64::NAN };
            moves.extend((weight > 0.0).then_some((mv, weight)));
        }
        let adds_up = (total - 1.0).abs() < 1e-9;
        if adds_up {
            self.0.insert(index, moves);
        }
        adds_up
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

fn plain_move(key: &Bound<PyAny>) -> Option<Move> {
    let pair = key.cast_exact::<PyTuple>().ok().filter(|it| it.len() == 2)?;
    let number = |at| pair.get_borrowed_item(at).ok()?.cast_exact::<PyInt>().ok()?.extract().ok();
    Some(Move { heap: number(0)?, take: number(1)? })
}

/// A Python function. Its questions use the same `u32` encoding as those for a host process.
pub struct Function<'a, 'py, G> {
    game: &'a G,
    caller: &'a Bound<'py, PyAny>,
    layout: QuestionLayout,
    reports_randomness: bool,
    /// The index of the reading (a candidate argument list) being tried, if any.
    trial: Option<usize>,
}

impl<'a, 'py, G: Variant> Function<'a, 'py, G> {
    pub fn new(game: &'a G, caller: &'a Bound<'py, PyAny>, readings: &Readings) -> PyResult<Self> {
        let order = readings.order();
        caller.call_method1("bind", (serde_json::to_string(&order).map_err(value_error)?,))?;
        let layout = QuestionLayout {
            has_last_move: order.has_last_move,
            has_take_limits: order.has_take_limits,
        };
        Ok(Function {
            game,
            caller,
            layout,
            reports_randomness: readings.reports_randomness(),
            trial: None,
        })
    }
}

pub fn keep_best_reading<G: Variant>(
    game: &G,
    caller: &Bound<PyAny>,
    readings: Readings,
) -> PyResult<Readings> {
    if readings.count() == 1 {
        return Ok(readings);
    }
    let mut function = Function::new(game, caller, &readings)?;
    let best = best_reading(game, readings.count(), |reading, question| {
        function.trial = Some(reading);
        let mut answers = Answers::default();
        match function.answer(&[question], &mut answers) {
            Ok(()) => Ok(answers.check(game, question.position, 0)),
            Err(stop) => stop.into_fault().map(Err),
        }
    });
    Ok(readings.only(best.map_err(to_python)?))
}

impl<G: Variant> BotHandle<G> for Function<'_, '_, G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let Some(first) = questions.first() else { return Ok(()) };
        let length = self.layout.length(first.position);
        let mut words = vec![0; length * questions.len()];
        for (slot, &question) in words.chunks_exact_mut(length).zip(questions) {
            self.layout.write(self.game, question, slot);
        }
        let stated = answers.distributions.as_ref();
        let stated = stated
            .map(|_| Bound::new(self.caller.py(), ReturnedDistributions::default()))
            .transpose()?;
        let arguments = (words, questions.len(), self.trial, &stated);
        let reply = self.caller.call_method1("answer", arguments)?;
        let (moves, draws, faults): (Vec<u32>, Vec<bool>, PyBackedBytes) = reply.extract()?;
        if let Some((all, stated)) = answers.distributions.as_mut().zip(stated) {
            let first = answers.moves.len();
            let stated = std::mem::take(&mut stated.borrow_mut().0);
            all.extend(stated.into_iter().map(|(index, moves)| (first + index, moves)));
        }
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

    fn reports_randomness(&self) -> bool {
        self.reports_randomness
    }

    fn first_batch_size(&self) -> BatchSize {
        BatchSize::new(FIRST_BATCH)
    }
}
