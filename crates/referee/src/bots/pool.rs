//! The processes of a run, kept alive across games and capped in number.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use ishitori_core::Game;

use super::remote::Remote;
use super::{Dossier, Opened, Player, Terms};
use crate::os::usage;
use crate::plan::{Event, Limits};
use crate::sync::lock;

const DESCRIPTORS_A_PROCESS: usize = 3;
/// For starting a process, reading `/proc` and writing a log.
const DESCRIPTORS_A_JOB: usize = 8;
const DESCRIPTORS_SPARE: usize = 8;

/// An event's name and a bot's.
type Key = (String, String);

pub struct Pool {
    dossiers: HashMap<String, Arc<Dossier>>,
    limits: Limits,
    cap: usize,
    shelf: Mutex<Shelf>,
}

#[derive(Default)]
struct Shelf {
    /// Longest unused first.
    idle: VecDeque<(Key, Box<Remote>)>,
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
        dossiers: Vec<Arc<Dossier>>,
        limits: Limits,
        max_processes: usize,
        jobs: usize,
    ) -> Result<Pool> {
        let cap = max_processes.min(affordable_processes(jobs));
        ensure!(
            cap >= 2 || dossiers.iter().all(|dossier| dossier.bot.builtin().is_some()),
            "there are too few file descriptors to run two bots\nhelp: raise `ulimit -n`"
        );
        let dossiers = dossiers.into_iter().map(|d| (d.bot.name.clone(), d)).collect();
        Ok(Pool { dossiers, limits, cap: cap.max(2), shelf: Mutex::default() })
    }

    /// The most processes that run at once. No more may be borrowed at once.
    pub fn cap(&self) -> usize {
        self.cap
    }

    pub fn dossier(&self, bot: &str) -> &Arc<Dossier> {
        &self.dossiers[bot]
    }

    pub fn needs_process(&self, bot: &str) -> bool {
        self.dossiers[bot].bot.builtin().is_none()
    }

    /// Finds out whether a bot plays an event. If so, its process is kept for it.
    pub fn try_out<G: Game>(&self, game: &G, event: &Event, bot: &str) -> Result<Opened<()>> {
        let opened = match self.dossiers[bot].bot.builtin() {
            Some(builtin) => Player::builtin(builtin, game),
            None => Player::Remote(self.lend(event, bot)).started()?,
        };
        if self.needs_process(bot) && !matches!(opened, Opened::Ready(_)) {
            lock(&self.shelf).lent -= 1;
        }
        opened.try_map(|player| {
            self.give_back(event, bot, player);
            Ok(())
        })
    }

    /// One of an event's bots, for one job's use until it is given back.
    pub fn borrow<G: Game>(&self, game: &G, event: &Event, bot: &str) -> Player<G> {
        match self.dossiers[bot].bot.builtin() {
            Some(builtin) => {
                Player::Builtin(Box::new(builtin.strategy(game).expect("it was tried out")))
            }
            None => Player::Remote(self.lend(event, bot)),
        }
    }

    pub fn give_back<G: Game>(&self, event: &Event, bot: &str, player: Player<G>) {
        if let Player::Remote(remote) = player {
            let mut shelf = lock(&self.shelf);
            shelf.lent -= 1;
            shelf.idle.push_back(((event.name.clone(), bot.into()), remote));
        }
    }

    /// Ends the processes of an event that is over.
    pub fn retire(&self, event: &Event) {
        let idle = &mut lock(&self.shelf).idle;
        // All are told first, so that they share one moment's grace.
        let theirs = idle.iter_mut().filter(|((name, _), _)| *name == event.name);
        theirs.for_each(|(_, remote)| remote.hang_up());
        idle.retain(|((name, _), _)| *name != event.name);
    }

    fn lend(&self, event: &Event, bot: &str) -> Box<Remote> {
        let mut shelf = lock(&self.shelf);
        shelf.lent += 1;
        let found = shelf.idle.iter().rposition(|(key, _)| key.0 == event.name && key.1 == bot);
        if let Some((_, remote)) = found.and_then(|at| shelf.idle.remove(at)) {
            return remote;
        }
        let full = shelf.lent + shelf.idle.len() > self.cap;
        let evicted = if full { shelf.idle.pop_front() } else { None };
        // Waiting for its exit must not hold up the other jobs.
        drop(shelf);
        drop(evicted);
        Box::new(Remote::new(self.dossiers[bot].clone(), Terms::of(event, self.limits)))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.shelf).idle.iter_mut().for_each(|(_, remote)| remote.hang_up());
    }
}
