//! What all the processes of one entrant share: the way to start them, its log, and what
//! has been found out or said about it already.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock};

use anyhow::{Result, bail};
use ishitori_analysis::asking::{AnyTableBot, Fault, Startup, Stop};
use ishitori_analysis::plan::{Bot, BotSource, GameSettings};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::rates::Exploit;
use ishitori_analysis::variants::Variant;
use ishitori_core::Rules;

use super::launch::{self, Launch};
use super::log::Log;
use super::player::Player;
use super::version::Version;
use crate::context::RunContext;
use crate::os::sandbox;
use crate::os::threads::lock;

pub struct Launcher {
    pub bot: Bot,
    pub(super) context: RunContext,
    pub(super) log: Option<Log>,
    launches: OnceLock<Result<Vec<Launch>, Fault>>,
    preparing: Mutex<()>,
    /// The launch that has answered the rules.
    chosen: OnceLock<usize>,
    wants_last_move: AtomicBool,
    pub(super) repeat_warning: Once,
    pub(super) linger_warning: Once,
    pub(super) habits: Habits,
    version: OnceLock<Version>,
    /// For an exploit, what it has learnt of the latest rules.
    learnt: Mutex<Option<(Rules, Startup<AnyTableBot>)>>,
    /// Whether its first timeout came from not flushing.
    pub(super) unflushed: OnceLock<bool>,
}

/// What a program does after its last answer.
#[derive(Default)]
pub(super) struct Habits {
    /// After how many exchanges in a row it was still at work.
    pub stays_busy: AtomicU32,
    /// Whether it has died when it seemed to be at rest.
    pub dies_late: AtomicBool,
}

impl Launcher {
    /// It proves the sandbox if the bot is confined, and opens its log if logs are kept.
    pub fn new(bot: &Bot, context: &RunContext) -> Result<Arc<Launcher>> {
        if bot.sandbox.is_some() {
            sandbox::prove()?;
        }
        let logs = context.logs.as_ref().filter(|_| bot.has_process());
        Ok(Arc::new(Launcher {
            bot: bot.clone(),
            context: context.clone(),
            log: logs.map(|folder| Log::open(&bot.name, folder)).transpose()?,
            launches: OnceLock::new(),
            preparing: Mutex::new(()),
            chosen: OnceLock::new(),
            wants_last_move: AtomicBool::new(false),
            repeat_warning: Once::new(),
            linger_warning: Once::new(),
            habits: Habits::default(),
            version: OnceLock::new(),
            learnt: Mutex::new(None),
            unflushed: OnceLock::new(),
        }))
    }

    /// The ways that may start the bot. The first call builds it, if need be.
    pub(super) fn launches(self: &Arc<Self>) -> Result<&[Launch], Stop> {
        let _alone = lock(&self.preparing);
        let prepared = match self.launches.get() {
            Some(prepared) => prepared,
            None => {
                let prepared = match launch::prepare(self) {
                    Ok(launches) => Ok(launches),
                    Err(Stop::Fault(fault)) => Err(*fault),
                    Err(halt) => return Err(halt),
                };
                self.launches.get_or_init(|| prepared)
            }
        };
        prepared.as_deref().map_err(|fault| fault.clone().into())
    }

    /// Stops the run if the bot's code is not what its first process started with.
    pub(super) fn require_one_version(&self, launch: &Launch) -> Result<(), Stop> {
        let version = self.version.get_or_init(|| Version::of(&self.bot));
        self.refuse_change(version.changed_file().filter(|_| !launch.is_built)).map_err(Stop::Halt)
    }

    /// Stops the run if the code of its running processes has changed under them.
    pub fn require_intact(&self) -> Result<()> {
        self.refuse_change(self.version.get().and_then(Version::patched_library))
    }

    fn refuse_change(&self, changed: Option<&Path>) -> Result<()> {
        let Some(file) = changed else { return Ok(()) };
        bail!(
            "{} changed during the run, so {} would play as two versions\n\
             help: run again once it is finished, or enter a copy of it",
            file.display(),
            self.bot.label()
        )
    }

    /// For a bot without a process that is no built-in.
    pub(super) fn table<G: Variant>(
        &self,
        game: &G,
        settings: &GameSettings,
    ) -> Result<Startup<AnyTableBot>> {
        if let Some(recorded) = &self.bot.recorded {
            return Ok(Startup::Ready(recorded.clone()));
        }
        let mut learnt = lock(&self.learnt);
        let known = match learnt.take().filter(|(rules, _)| *rules == settings.rules) {
            Some((_, known)) => known,
            None => self.learn_exploit(game, settings)?,
        };
        Ok(learnt.insert((settings.rules.clone(), known)).1.clone())
    }

    fn learn_exploit<G: Variant>(
        &self,
        game: &G,
        settings: &GameSettings,
    ) -> Result<Startup<AnyTableBot>> {
        let Ok(states) = StateSpace::new(game) else {
            let detail = "it must know its target at every position, and the game has more than \
                          the limit of 10 million";
            let hint = "choose a smaller game, or enter `perfect`";
            return Ok(Startup::Failed(Fault::failure(detail, hint)));
        };
        let target = Bot { exploit: false, ..self.bot.clone() };
        Player::open(game, &Launcher::new(&target, &self.context)?, settings)?.try_map(
            |mut player| {
                let exploit =
                    Exploit::learn(states, &mut player.as_subject(&target), settings.limits)?;
                Ok(AnyTableBot::new(exploit))
            },
        )
    }

    pub(super) fn choose(&self, index: usize) {
        self.chosen.get_or_init(|| index);
    }

    pub(super) fn chosen(&self) -> Option<&Launch> {
        self.launches.get()?.as_ref().ok()?.get(*self.chosen.get()?)
    }

    pub(super) fn note_wants(&self, last_move: bool) {
        self.wants_last_move.fetch_or(last_move, Ordering::Relaxed);
    }

    pub fn wants_last_move(&self) -> bool {
        self.wants_last_move.load(Ordering::Relaxed)
    }

    /// The bot as a record lists it: a script that has proved to be a program is a command.
    pub fn as_started(&self) -> Bot {
        let command = self.chosen().filter(|launch| launch.is_command);
        let source = command.map(|launch| BotSource::Command(launch.words.clone()));
        Bot { source: source.unwrap_or_else(|| self.bot.source.clone()), ..self.bot.clone() }
    }
}
