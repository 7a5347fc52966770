//! The processes of a run, kept alive across games and capped in number.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use ishitori_analysis::asking::{AnyTableBot, Startup, TimeLeft};
use ishitori_analysis::plan::{BotSpec, Event, GameSettings, Limits, Plan};
use ishitori_analysis::variants::{Rules, Variant};
use ishitori_runner::context::RunContext;
use ishitori_runner::player::{Player, learn_exploit, require_started};
use ishitori_runner::resolve::{ResolvedBot, resolve_all};
use ishitori_runner::session::{Connector, Session};
use ishitori_runner::sys::threads::lock;
use ishitori_runner::sys::usage;

const DESCRIPTORS_A_PROCESS: usize = 3;
/// For starting a process, reading `/proc` and writing a log.
const DESCRIPTORS_A_JOB: usize = 8;
const DESCRIPTORS_SPARE: usize = 8;

/// An event's name and a bot's.
type Key = (String, String);

/// The player behind one of the plan's bot names.
#[derive(Clone)]
pub enum Entrant {
    /// A bot, and the time that it has left for all its games, if that is limited.
    Live(Arc<ResolvedBot>, Option<TimeLeft>),
    /// A bot's answers at every position, which are played in its place.
    Recorded(AnyTableBot),
}

pub struct Pool {
    members: HashMap<String, Member>,
    limits: Limits,
    cap: usize,
    shelf: Mutex<Shelf>,
}

struct Member {
    entrant: Entrant,
    /// For an exploiting opponent, its cached strategy for the most recently used rules.
    exploit: Mutex<Option<(Rules, Startup<AnyTableBot>)>>,
}

#[derive(Default)]
struct Shelf {
    /// Idle sessions, least recently used first.
    idle: VecDeque<(Key, Box<Session>)>,
    lent: usize,
}

/// How many processes `jobs` jobs can keep with the file descriptors available.
pub fn affordable_processes(jobs: usize) -> usize {
    let free = usage::free_descriptors().saturating_sub(DESCRIPTORS_SPARE);
    // With few descriptors there are also fewer jobs: at most one per process.
    let with_all_jobs = free.saturating_sub(jobs * DESCRIPTORS_A_JOB) / DESCRIPTORS_A_PROCESS;
    with_all_jobs.max(free / (DESCRIPTORS_A_PROCESS + DESCRIPTORS_A_JOB))
}

impl Pool {
    /// Resolves the plan's bots, except for the bots that have an entrant in `given`.
    pub fn new(
        plan: &Plan,
        given: &HashMap<String, Entrant>,
        max_processes: usize,
        context: &RunContext,
    ) -> Result<Pool> {
        let others = plan.bots.iter().filter(|bot| !given.contains_key(&bot.name));
        let resolved = resolve_all(&Vec::from_iter(others.cloned()), context)?;
        let live =
            resolved.into_iter().map(|bot| (bot.spec.name.clone(), Entrant::Live(bot, None)));
        let member = |(name, entrant)| (name, Member { entrant, exploit: Mutex::default() });
        let members = live.chain(given.clone()).map(member).collect();

        let cap = max_processes.min(affordable_processes(context.jobs));
        ensure!(
            cap >= 2 || !plan.bots.iter().any(BotSpec::has_process),
            "there are too few file descriptors to run two bots\nhelp: raise `ulimit -n`"
        );
        Ok(Pool { members, limits: plan.limits, cap: cap.max(2), shelf: Mutex::default() })
    }

    /// The most processes that run at once. No more may be borrowed at once.
    pub fn cap(&self) -> usize {
        self.cap
    }

    /// The resolved bot, or `None` if recorded answers play in its place.
    pub fn bot(&self, name: &str) -> Option<&Arc<ResolvedBot>> {
        if let Entrant::Live(bot, _) = &self.members[name].entrant { Some(bot) } else { None }
    }

    /// How each function has been called so far, by the name of its bot.
    pub fn calls(&self) -> BTreeMap<String, Vec<String>> {
        let of = |name: &String| Some((name.clone(), self.bot(name)?.calls()));
        self.members.keys().filter_map(of).filter(|(_, calls)| !calls.is_empty()).collect()
    }

    pub fn needs_process(&self, name: &str) -> bool {
        self.bot(name).is_some_and(|bot| bot.spec.has_process())
    }

    pub fn wants_last_move<G: Variant>(&self, name: &str) -> bool {
        match &self.members[name].entrant {
            Entrant::Live(bot, _) => {
                bot.spec.has_process() && bot.state().wants_last_move.load(Relaxed)
            }
            Entrant::Recorded(table) => table.for_game::<G>().wants_last_move(),
        }
    }

    /// Starts a bot to find out whether it plays an event. If it does, its process stays in the
    /// pool.
    pub fn try_out<G: Variant>(&self, game: &G, event: &Event, name: &str) -> Result<Startup<()>> {
        let Some(mut session) = self.lend(event, name) else {
            return Ok(self.open(game, event, name)?.map(drop));
        };
        let startup = session.start()?;
        self.shelve(event, name, Some(session).filter(|_| matches!(startup, Startup::Ready(()))));
        Ok(startup)
    }

    /// One of an event's bots, for one job's use until it is given back.
    pub fn borrow<G: Variant>(&self, game: &G, event: &Event, name: &str) -> Result<Player<G>> {
        match self.lend(event, name) {
            Some(session) => Ok(Player::Process(session, Box::new(game.clone()))),
            None => self.fresh(game, event, name),
        }
    }

    /// A new player for a bot that is known to play the event. Its process, if any, is not pooled.
    pub fn fresh<G: Variant>(&self, game: &G, event: &Event, name: &str) -> Result<Player<G>> {
        match (self.open(game, event, name)?, self.bot(name)) {
            (Startup::Ready(player), _) => Ok(player),
            (startup, bot) => {
                let spec = &bot.expect("recorded answers are always ready").spec;
                require_started(startup, spec, &GameSettings::of(event, self.limits))
            }
        }
    }

    fn open<G: Variant>(&self, game: &G, event: &Event, name: &str) -> Result<Startup<Player<G>>> {
        let Member { entrant, exploit } = &self.members[name];
        let settings = GameSettings::of(event, self.limits);
        let table = match entrant {
            Entrant::Recorded(table) => Startup::Ready(table.clone()),
            Entrant::Live(bot, _) if !bot.spec.exploit => {
                return Player::open(game, bot, &settings);
            }
            Entrant::Live(bot, _) => {
                let mut latest = lock(exploit);
                let table = match latest.take().filter(|(rules, _)| *rules == event.rules) {
                    Some((_, table)) => table,
                    None => learn_exploit(game, bot, &settings)?,
                };
                latest.insert((event.rules.clone(), table)).1.clone()
            }
        };
        Ok(table.map(|table| Player::Table(table.for_game())))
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

    pub fn give_back<G: Variant>(&self, event: &Event, name: &str, player: Player<G>) {
        if let Player::Process(session, _) = player {
            self.shelve(event, name, Some(session));
        }
    }

    /// Marks a borrowed session as returned, and adds it to the idle list if it is given.
    fn shelve(&self, event: &Event, name: &str, session: Option<Box<Session>>) {
        let mut shelf = lock(&self.shelf);
        shelf.lent -= 1;
        shelf.idle.extend(session.map(|session| ((event.name.clone(), name.into()), session)));
    }

    /// Ends the processes of an event that is over.
    pub fn retire(&self, event: &Event) {
        let idle = &mut lock(&self.shelf).idle;
        // Tell all processes to exit before waiting for any, so that their grace periods overlap.
        let theirs = idle.iter_mut().filter(|((name, _), _)| *name == event.name);
        theirs.for_each(|(_, session)| session.hang_up());
        idle.retain(|((name, _), _)| *name != event.name);
    }

    /// Borrows an idle session or creates one. `None` for a bot that needs no process.
    fn lend(&self, event: &Event, name: &str) -> Option<Box<Session>> {
        let (bot, time_left) = match &self.members[name].entrant {
            Entrant::Live(bot, time_left) if bot.spec.has_process() => (bot, time_left),
            _ => return None,
        };
        let mut shelf = lock(&self.shelf);
        shelf.lent += 1;
        let found = shelf.idle.iter().rposition(|(key, _)| key.0 == event.name && key.1 == name);
        if let Some((_, session)) = found.and_then(|at| shelf.idle.remove(at)) {
            return Some(session);
        }
        let full = shelf.lent + shelf.idle.len() > self.cap;
        let evicted = if full { shelf.idle.pop_front() } else { None };
        // Release the lock first, so that waiting for the evicted process does not block other
        // jobs.
        drop(shelf);
        drop(evicted);
        let settings = GameSettings::of(event, self.limits);
        Some(Box::new(Session::new(bot.clone(), settings, time_left.clone())))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.shelf).idle.iter_mut().for_each(|(_, session)| session.hang_up());
    }
}
