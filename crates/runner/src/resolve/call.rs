//! Decides how to call a function whose signature has several readings, that is, several possible
//! interpretations of its parameters.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use ishitori_analysis::asking::{Answers, Startup};
use ishitori_analysis::calls::best_reading;
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::variants::with_game;

use crate::process::BotState;
use crate::session::{CodeScope, Connector, Session};
use crate::sys::threads::lock;
use crate::transport::{Start, Transport};

/// Tries `count` readings in a process started from `start`, and returns the index of the best. The
/// process is then killed.
pub fn try_readings(start: &Start, process: Box<dyn Transport>, count: usize) -> Result<usize> {
    let trial = Trial { start: start.clone(), first: Mutex::new(Some(process)) };
    let mut session = Session::new(Arc::new(trial), start.settings.clone(), None);
    let best =
        with_game!(&start.settings.rules, |game| best_reading(game, count, |reading, question| {
            session.reading = reading;
            let mut answers = Answers::default();
            match session.ask(game, [question].into_iter(), &mut answers) {
                Ok(()) => Ok(answers.check(game, question.position, 0)),
                Err(stop) => stop.into_fault().map(Err),
            }
        }));
    session.kill();
    best
}

struct Trial {
    start: Start,
    first: Mutex<Option<Box<dyn Transport>>>,
}

impl Connector for Trial {
    fn state(&self) -> &BotState {
        &self.start.spawner.state
    }

    fn connect(&self, _: &GameSettings) -> Result<Startup<Box<dyn Transport>>> {
        match lock(&self.first).take() {
            Some(first) => Ok(Startup::Ready(first)),
            None => Ok(self.start.run()?.startup),
        }
    }

    /// Does nothing: the real start after the trial checks for changed code.
    fn require_unchanged(&self, _: CodeScope) -> Result<()> {
        Ok(())
    }
}
