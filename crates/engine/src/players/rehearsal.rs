//! Finding out whether a script speaks the line protocol, by running it where it can do no harm.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Fault, FaultKind};
use ishitori_analysis::plan::GameSettings;
use serde_json::{Map, Value};

use super::launch::{Launch, Spawner, StandIn, shows_refusal};
use super::protocol::{Opening, Start};

/// After so long a silence its input is closed, which ends a game that waits for a person.
const PATIENCE: Duration = Duration::from_millis(500);

pub enum Rehearsal {
    /// It says whether it is ready.
    AnswersTheRules,
    /// It has this fault as a program.
    DoesNotAnswer(Fault),
    /// It failed on something that only the rehearsal has refused it.
    WasRefused,
    /// This system has no sandbox.
    Impossible,
}

/// Sends the rules to a script, in each of the ways that it may be run as a program.
pub fn rehearse(
    programs: &[Launch],
    spawner: &Spawner,
    settings: &GameSettings,
    options: &Map<String, Value>,
) -> Result<Rehearsal> {
    let mut first_failure = None;
    for program in programs {
        // A game or a training run then shows itself by its first print.
        let program = program.clone().with_env("PYTHONUNBUFFERED", "1");
        let Some(stand_in) = StandIn::new(spawner, &program)? else {
            return Ok(Rehearsal::Impossible);
        };
        let opening = Opening {
            spawner: &stand_in.spawner,
            launch: &stand_in.launch,
            settings,
            options,
            job: None,
            habits: Default::default(),
            close_input_after: Some(PATIENCE),
        };
        let (Start::Silent(fault) | Start::Failed(fault)) = opening.open()?.start else {
            return Ok(Rehearsal::AnswersTheRules);
        };
        // A confined bot would be refused the same when it plays.
        if shows_refusal(&fault) && !spawner.is_confined() {
            return Ok(Rehearsal::WasRefused);
        }
        first_failure.get_or_insert(fault);
    }
    let cannot_be_run = || Fault::new(FaultKind::Crash, "it cannot be run");
    Ok(Rehearsal::DoesNotAnswer(first_failure.unwrap_or_else(cannot_be_run)))
}
