//! Finding out whether a script speaks the line protocol, by running it where it can do no harm.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::plan::GameSettings;
use serde_json::{Map, Value};

use super::launch::{Launch, Spawner, StandIn, shows_refusal};
use super::protocol::{Opening, Start};

/// After so long a silence its input is closed, which ends a game that waits for a person.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rehearsal {
    AnswersTheRules,
    DoesNotAnswer,
    /// This system has no sandbox, or the script failed on something that it was refused.
    CannotTell,
}

/// Sends the rules to a script, in each of the ways that it may be run as a program.
pub fn rehearse(
    programs: &[Launch],
    spawner: &Spawner,
    settings: &GameSettings,
    options: &Map<String, Value>,
) -> Result<Rehearsal> {
    let mut verdict = Rehearsal::DoesNotAnswer;
    for program in programs {
        // A game or a training run then shows itself by its first print.
        let program = program.clone().with_env("PYTHONUNBUFFERED", "1");
        let Some(stand_in) = StandIn::new(spawner, &program)? else {
            return Ok(Rehearsal::CannotTell);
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
        match opening.open()?.start {
            // A confined bot would be refused the same when it plays.
            Start::Silent(fault) if shows_refusal(&fault) && !spawner.is_confined() => {
                verdict = Rehearsal::CannotTell;
            }
            Start::Silent(_) => {}
            _ => return Ok(Rehearsal::AnswersTheRules),
        }
    }
    Ok(verdict)
}
