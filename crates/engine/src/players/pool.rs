//! The processes of a run, kept alive across games and capped in number.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::plan::{Event, GameSettings, Limits, Plan};
use ishitori_analysis::variants::Variant;

use super::external::ExternalBot;
use super::launcher::Launcher;
use super::player::Player;
use super::startup::require_started;
use crate::context::RunContext;
use crate::os::threads::lock;
use crate::os::usage;

const DESCRIPTORS_A_PROCESS: usize = 3;
/// For starting a process, reading `/proc` and writing a log.
const DESCRIPTORS_A_JOB: usize = 8;
const DESCRIPTORS_SPARE: usize = 8;

/// An event's name and a bot's.
type Key = (String, String);

pub struct Pool {
    launchers: HashMap<String, Arc<Launcher>>,
    limits: Limits,
    cap: usize,
    shelf: Mutex<Shelf>,
}

#[derive(Default)]
struct Shelf {
    /// Longest unused first.
    idle: VecDeque<(Key, Box<ExternalBot>)>,
    lent: usize,
}

/// How many processes `jobs` jobs can keep with the file descriptors available.
pub fn affordable_processes(jobs: usize) -> usize {
    let free = usage::free_descriptors().saturating_sub(DESCRIPTORS_SPARE);
    // With few descriptors there are also fewer jobs: at most one a process.
    let with_all_jobs = free.saturating_sub(jobs * DESCRIPTORS_A_JOB) / DESCRIPTORS_A_PROCESS;
    with_all_jobs.max(free / (DESCRIPTORS_A_PROCESS + DESCRIPTORS_A_JOB))
}

impl Pool {
    pub fn new(plan: &Plan, max_processes: usize, context: &RunContext) -> Result<Pool> {
        let launchers = plan.bots.iter().map(|bot| Launcher::new(bot, context));
        let launchers: Vec<_> = launchers.collect::<Result<_>>()?;
        let cap = max_processes.min(affordable_processes(context.jobs));
        ensure!(
            cap >= 2 || launchers.iter().all(|launcher| !launcher.bot.has_process()),
            "there are too few file descriptors to run two bots\nhelp: raise `ulimit -n`"
        );
        let launchers =
            launchers.into_iter().map(|launcher| (launcher.bot.name.clone(), launcher)).collect();
        Ok(Pool { launchers, limits: plan.limits, cap: cap.max(2), shelf: Mutex::default() })
    }

    /// The most processes that run at once. No more may be borrowed at once.
    pub fn cap(&self) -> usize {
        self.cap
    }

    pub fn launcher(&self, bot: &str) -> &Arc<Launcher> {
        &self.launchers[bot]
    }

    pub fn needs_process(&self, bot: &str) -> bool {
        self.launchers[bot].bot.has_process()
    }

    /// Finds out whether a bot plays an event. If so, its process is kept for it.
    pub fn try_out<G: Variant>(&self, game: &G, event: &Event, bot: &str) -> Result<Startup<()>> {
        let startup = match self.needs_process(bot) {
            true => Player::External(self.lend(event, bot)).started()?,
            false => {
                Player::open(game, &self.launchers[bot], &GameSettings::of(event, self.limits))?
            }
        };
        if self.needs_process(bot) && !matches!(startup, Startup::Ready(_)) {
            lock(&self.shelf).lent -= 1;
        }
        startup.try_map(|player| {
            self.give_back(event, bot, player);
            Ok(())
        })
    }

    /// One of an event's bots, for one job's use until it is given back.
    pub fn borrow<G: Variant>(&self, game: &G, event: &Event, bot: &str) -> Result<Player<G>> {
        let launcher = &self.launchers[bot];
        if launcher.bot.has_process() {
            return Ok(Player::External(self.lend(event, bot)));
        }
        let settings = GameSettings::of(event, self.limits);
        require_started(Player::open(game, launcher, &settings)?, &launcher.bot, &settings)
    }

    /// The two bots of a seating.
    pub fn borrow_both<G: Variant>(
        &self,
        game: &G,
        event: &Event,
        names: [&str; 2],
    ) -> Result<[Player<G>; 2]> {
        Ok([self.borrow(game, event, names[0])?, self.borrow(game, event, names[1])?])
    }

    pub fn give_back<G: Variant>(&self, event: &Event, bot: &str, player: Player<G>) {
        if let Player::External(external) = player {
            let mut shelf = lock(&self.shelf);
            shelf.lent -= 1;
            shelf.idle.push_back(((event.name.clone(), bot.into()), external));
        }
    }

    /// Ends the processes of an event that is over.
    pub fn retire(&self, event: &Event) {
        let idle = &mut lock(&self.shelf).idle;
        // All are told first, so that they share one moment's grace.
        let theirs = idle.iter_mut().filter(|((name, _), _)| *name == event.name);
        theirs.for_each(|(_, external)| external.hang_up());
        idle.retain(|((name, _), _)| *name != event.name);
    }

    fn lend(&self, event: &Event, bot: &str) -> Box<ExternalBot> {
        let mut shelf = lock(&self.shelf);
        shelf.lent += 1;
        let found = shelf.idle.iter().rposition(|(key, _)| key.0 == event.name && key.1 == bot);
        if let Some((_, external)) = found.and_then(|at| shelf.idle.remove(at)) {
            return external;
        }
        let full = shelf.lent + shelf.idle.len() > self.cap;
        let evicted = if full { shelf.idle.pop_front() } else { None };
        // Waiting for its exit must not hold up the other jobs.
        drop(shelf);
        drop(evicted);
        Box::new(ExternalBot::new(
            self.launchers[bot].clone(),
            GameSettings::of(event, self.limits),
        ))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.shelf).idle.iter_mut().for_each(|(_, external)| external.hang_up());
    }
}
