//! Starts a process, and completes the handshake.
//!
//! The host of a function takes two steps. It loads the bot and reports its functions; it is then
//! told what to call, runs the bot's setup, and says that it is ready.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Fault, QuestionLayout, Startup, Stop};
use ishitori_analysis::calls::{Readings, Values, Wanted, choose_readings};
use ishitori_analysis::plan::{GameSettings, millis};
use serde::Serialize;

use super::connection::{Connection, Protocol};
use super::handshake::{HandshakeReply, Hello, LoadReport};
use super::host::HostProtocol;
use super::interface::{Features, Transport};
use super::lines::Lines;
use super::link::{Link, Stage};
use super::messages::Fields;
use super::program::ProgramProtocol;
use super::shared_file::SharedFile;
use super::spare::{FolderState, Spare};
use crate::launch::{Launch, LaunchKind, Spawner};
use crate::process::Watchdog;
use crate::sys::Wiring;

/// All that is needed to start a process of a bot.
#[derive(Clone)]
pub struct Start {
    pub spawner: Spawner,
    pub launch: Launch,
    pub settings: GameSettings,
    pub hello: Hello,
    pub wanted: Wanted,
    /// Which reading (interpretation of the function's parameters) to call. `None` sends the host
    /// all of them.
    pub reading: Option<usize>,
    /// Closes the input if no reply comes in this time, which ends a game that waits for a person.
    pub close_input_after: Option<Duration>,
}

/// How the start of a process went.
pub struct Started {
    pub startup: Startup<Box<dyn Transport>>,
    /// Empty unless the process hosts a function.
    pub report: LoadReport,
    /// What the host of a function was told to call.
    pub readings: Option<Readings>,
}

impl From<Fault> for Started {
    fn from(fault: Fault) -> Started {
        Started { startup: Startup::Failed(fault), report: LoadReport::default(), readings: None }
    }
}

impl Start {
    pub fn values(&self) -> Values {
        Values::new(&self.settings.rules, &self.hello.options)
    }

    /// Starts the process and does the handshake. An `Err` is the referee's failure, not the bot's.
    pub fn run(&self) -> anyhow::Result<Started> {
        let began = Instant::now();
        let is_program = self.launch.kind == LaunchKind::Program;
        let wiring = if is_program { Wiring::Separate } else { Wiring::TwoWayInput };
        let process = match self.spawner.spawn(&self.launch, wiring, self.settings.limits.memory) {
            Ok(process) => process,
            Err(stop) => return stop.into_fault().map(Started::from),
        };

        let mut hello = self.hello.clone();
        hello.host = hello.host.filter(|_| !is_program);
        let forks_spare = hello.host.as_ref().is_some_and(|job| job.forks_spare);
        let scratch = process.scratch().filter(|_| forks_spare).map(FolderState::of);
        let mut shared_file = None;
        if let Some(job) = &mut hello.host {
            let (file, path) = SharedFile::create(&process)?;
            (shared_file, job.shared_file) = (Some(file), path);
        }

        let features = Features { is_program, ..Features::default() };
        let mut link = Link { process, lines: Lines::default(), features };
        let (HandshakeReply { startup, mut report }, readings) =
            match self.handshake(&mut link, &hello) {
                Ok(outcome) => outcome,
                Err(stop) => {
                    return link.explain(stop.into_fault()?, Stage::Starting).map(Started::from);
                }
            };
        if self.launch.kind != LaunchKind::FunctionHost {
            report = LoadReport::default();
        } else if let Some(copy) = &link.process.surroundings.working_copy {
            report.files = report.files.iter().map(|file| copy.original_of(file)).collect();
        }

        let startup = match startup {
            Startup::Ready(wants_last_move) => {
                let wants_last_move = agree(&mut link, wants_last_move, readings.as_ref())?;
                let fields =
                    Fields { has_heaps: !self.values().is_parity, has_last_move: wants_last_move };
                let protocol = match shared_file {
                    Some(file) => {
                        file.unlink();
                        Protocol::Host(HostProtocol::new(file, link.features.reports_randomness))
                    }
                    None => Protocol::Program(ProgramProtocol::new(fields)),
                };
                let spare = match scratch.zip(readings.as_ref()).filter(|_| report.has_spare) {
                    Some((scratch, readings)) => Spare::Waiting {
                        scratch,
                        order: json_line(&readings.order()),
                        patience: 2 * began.elapsed(),
                    },
                    None => Spare::Absent,
                };
                Startup::Ready(Box::new(Connection { link, protocol, spare }) as Box<dyn Transport>)
            }
            Startup::Declined(refusal) => Startup::Declined(refusal),
            Startup::Failed(fault) => Startup::Failed(link.explain(fault, Stage::Starting)?),
        };
        Ok(Started { startup, report, readings })
    }

    /// Does the handshake. For a function's host, both steps share one start-up time limit.
    fn handshake(
        &self,
        link: &mut Link,
        hello: &Hello,
    ) -> Result<(HandshakeReply, Option<Readings>), Stop> {
        let mut watchdog =
            Watchdog::new(millis(self.settings.limits.start_time_ms), &self.spawner.state);
        let loaded = link.greet(&json_line(hello), &mut watchdog, self.close_input_after)?;
        let functions = loaded
            .report
            .functions
            .as_ref()
            .filter(|_| self.launch.kind == LaunchKind::FunctionHost);
        let (Startup::Ready(_), Some(functions)) = (&loaded.startup, functions) else {
            return Ok((loaded, None));
        };
        let readings =
            match (choose_readings(functions, &self.wanted, &self.values()), self.reading) {
                (Startup::Ready(readings), None) => readings,
                (Startup::Ready(readings), Some(index)) => readings.only(index),
                (other, _) => {
                    return Ok((HandshakeReply { startup: other.map(|_| false), ..loaded }, None));
                }
            };
        Ok((link.greet(&json_line(&readings.order()), &mut watchdog, None)?, Some(readings)))
    }
}

fn json_line(message: &impl Serialize) -> Vec<u8> {
    (serde_json::to_string(message).expect("a message is plain data") + "\n").into_bytes()
}

/// Fixes the question layout for a ready bot, and returns whether the bot gets the last move.
fn agree(
    link: &mut Link,
    wants_last_move: bool,
    readings: Option<&Readings>,
) -> anyhow::Result<bool> {
    let order = readings.map(Readings::order);
    let wants_last_move = order.as_ref().map_or(wants_last_move, |order| order.has_last_move);
    // A process that only tries out readings says nothing about the reading that will play.
    if wants_last_move && readings.is_none_or(|readings| readings.count() == 1) {
        let state = &link.process.state;
        state.wants_last_move.store(true, Relaxed);
        state
            .has_read_last_move
            .fetch_or(!readings.is_some_and(Readings::reports_last_move), Relaxed);
    }
    link.features.reports_randomness = readings.is_some_and(Readings::reports_randomness);
    link.features.layout = QuestionLayout {
        // A restart may come mid-batch, so a program's layout must not depend on its handshake.
        has_last_move: wants_last_move || link.features.is_program,
        has_take_limits: order.is_some_and(|order| order.has_take_limits),
    };
    link.skip_startup_output()?;
    Ok(wants_last_move)
}
