//! The processes of a run, kept alive across games and capped in number.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::plan::{Event, GameSettings, Limits};
use ishitori_analysis::variants::Variant;

use super::entrant::Entrant;
use super::external::ExternalBot;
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
    entrants: HashMap<String, Arc<Entrant>>,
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
    pub fn new(
        entrants: Vec<Entrant>,
        limits: Limits,
        max_processes: usize,
        context: &RunContext,
    ) -> Result<Pool> {
        let cap = max_processes.min(affordable_processes(context.jobs));
        ensure!(
            cap >= 2 || entrants.iter().all(|entrant| !entrant.bot.has_process()),
            "there are too few file descriptors to run two bots\nhelp: raise `ulimit -n`"
        );
        let entrants = entrants
            .into_iter()
            .map(|entrant| (entrant.bot.name.clone(), Arc::new(entrant)))
            .collect();
        Ok(Pool { entrants, limits, cap: cap.max(2), shelf: Mutex::default() })
    }

    /// The most processes that run at once. No more may be borrowed at once.
    pub fn cap(&self) -> usize {
        self.cap
    }

    pub fn entrant(&self, bot: &str) -> &Arc<Entrant> {
        &self.entrants[bot]
    }

    pub fn needs_process(&self, bot: &str) -> bool {
        self.entrants[bot].bot.has_process()
    }

    /// Finds out whether a bot plays an event. If so, its process is kept for it.
    pub fn try_out<G: Variant>(&self, game: &G, event: &Event, bot: &str) -> Result<Startup<()>> {
        let startup = match self.needs_process(bot) {
            true => Player::start(game, self.lend(event, bot))?,
            false => {
                Player::open(game, &self.entrants[bot], &GameSettings::of(event, self.limits))?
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
        let entrant = &self.entrants[bot];
        if entrant.bot.has_process() {
            return Ok(Player::external(game, self.lend(event, bot)));
        }
        let settings = GameSettings::of(event, self.limits);
        require_started(Player::open(game, entrant, &settings)?, &entrant.bot, &settings)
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
        if let Player::External(external, _) = player {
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
        Box::new(ExternalBot::new(self.entrants[bot].clone(), GameSettings::of(event, self.limits)))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.shelf).idle.iter_mut().for_each(|(_, external)| external.hang_up());
    }
}
