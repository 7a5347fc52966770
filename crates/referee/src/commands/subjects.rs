//! The flags that say which bots a command is about.

use std::path::{Path, PathBuf};

use clap::Args;
use ishitori_analysis::course::SharedEntry;
use ishitori_analysis::plan::{BotSpec, GameSettings};
use ishitori_tournament::pool::affordable_processes;

use super::flags::jobs;
use crate::config::bots::entering::EntryFlags;
use crate::config::bots::entrants::{self, DraftBot};
use crate::config::bots::folder::{self, ScanSettings};
use crate::config::{
    GameChoice, Problem, Setting, Settings, Task, TaskFlags, assignment, game_of,
    is_tournament_file, part_of,
};

/// What a tournament file would say about a bot.
#[derive(Args)]
pub struct BotFlags {
    /// Set one option of a bot; NAME may be left out if only one takes options
    #[arg(long, value_name = "[NAME.]KEY=VALUE")]
    option: Vec<String>,
    /// Options for the bot, as a JSON object
    #[arg(long, value_name = "JSON")]
    options: Option<String>,
    /// The folder in which the bot runs, and where its paths start
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    entering: EntryFlags,
}

impl BotFlags {
    /// Parses the BOT argument.
    pub fn entrant(&self, text: &str) -> Result<DraftBot, Problem> {
        let dir = self.dir.clone().unwrap_or_default();
        if self.dir.is_some() && !dir.is_dir() {
            return Err(Problem::new(format!("--dir: there is no folder {}", dir.display())));
        }
        entrants::from_flag("BOT", text, &dir)
    }

    /// Names all bots and sets their options. `--options`, `--adapter` and `--kind` apply only to
    /// the `subjects`, which come first in the result.
    pub fn settle(
        &self,
        mut subjects: Vec<DraftBot>,
        others: Vec<DraftBot>,
        sweeps: &[String],
    ) -> Result<Vec<BotSpec>, Problem> {
        let shared =
            entrants::options(&Settings::default().with_flags([("options", &self.options)]))?;
        subjects.iter_mut().for_each(|subject| subject.bot.options.extend(shared.clone()));
        self.entering.apply(&mut subjects)?;
        entrants::settle_with([subjects, others].concat(), &self.option, sweeps)
    }
}

/// One bot, or a class of them.
#[derive(Args)]
pub struct Subjects {
    /// [NAME=]BOT: a source file, FILE:FUNCTION, a folder, a built-in, a library, or a command
    /// line in quotes. A tournament file gives one row for each of its bots
    #[arg(required_unless_present = "bot_dir")]
    bot: Option<String>,
    /// An assignment's file, whose parts, limits and function then count
    assignment: Option<String>,
    /// Give one row for each bot in a folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["assignment", "dir"])]
    bot_dir: Vec<String>,
    #[command(flatten)]
    setup: BotFlags,
    /// Give one row for each of these values of an option
    #[arg(long, value_name = "[NAME.]KEY=VALUE,VALUE")]
    sweep: Vec<String>,
    /// How many bots of a class to examine at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<String>,
}

/// The bots of a command, and the games that they may be examined in.
pub struct Lineup {
    pub bots: Vec<BotSpec>,
    /// The bots that other flags name, such as `--baseline` and `--against`, in order.
    pub others: Vec<BotSpec>,
    pub games: Vec<GameSettings>,
    /// The assignment, if there is one. `games` then has a game for each part, and each part says
    /// how the bots are called.
    pub task: Option<Task>,
}

impl Subjects {
    pub fn is_class(&self) -> bool {
        self.lone_bot().is_none() || !self.sweep.is_empty()
    }

    /// The bot and the file may come in either order.
    fn arguments(&self) -> impl Iterator<Item = &str> {
        self.bot.iter().chain(&self.assignment).map(String::as_str)
    }

    fn lone_bot(&self) -> Option<&str> {
        self.arguments().find(|text| !is_tournament_file(text))
    }

    pub fn file(&self) -> Option<&Path> {
        self.arguments().find(|text| is_tournament_file(text)).map(Path::new)
    }

    /// Loads the TOML file as an assignment if it declares one, or if the bots do not come from it.
    fn task(&self, choice: &GameChoice, flags: &TaskFlags) -> Result<Option<Task>, Problem> {
        if self.assignment.is_some() && (self.lone_bot().is_none() || self.file().is_none()) {
            return Err(Problem::new(
                "of two arguments, one is the bot and one the assignment's file",
            )
            .help("for two bots, use `referee duel` or --baseline; put a command line in quotes; or give a folder of bots with --bot-dir"));
        } else if self.lone_bot().is_some() && !self.bot_dir.is_empty() {
            return Err(Problem::new("there is both a bot and --bot-dir").help("leave one out"));
        }
        match self.file() {
            Some(path) if !self.takes_bots_from_file() || assignment::is_assignment(path)? => {
                Task::load(Some(path), choice, flags).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn takes_bots_from_file(&self) -> bool {
        self.lone_bot().is_none() && self.bot_dir.is_empty()
    }

    pub fn field(
        &self,
        others: Vec<DraftBot>,
        choice: &GameChoice,
        flags: &TaskFlags,
    ) -> Result<Lineup, Problem> {
        let (mut games, mut subjects) = (choice.games()?, Vec::new());
        let task = self.task(choice, flags)?;
        if let Some(path) = self.file().filter(|_| self.takes_bots_from_file()) {
            (subjects, games) = choice.with_file(path)?;
            if subjects.is_empty() {
                return Err(Problem::new(format!("{} enters no bots", path.display()))
                    .help("name a bot before it, or add a [[bot]] or a `bot_dir`"));
            }
        } else if let Some(text) = self.lone_bot() {
            subjects.push(self.setup.entrant(text)?);
        }
        let sandbox = choice.sandbox(self.file())?;
        let unshared = SharedEntry::default();
        let shared = task.as_ref().map_or(&unshared, |task| &task.assignment.parts[0].entry);
        for dir in &self.bot_dir {
            let adapter = self.setup.entering.shared_adapter()?;
            let expected =
                ScanSettings { sandbox: sandbox.as_deref(), adapter: adapter.as_deref(), shared };
            subjects.extend(folder::scan(&Setting::flag("--bot-dir", dir), "".as_ref(), expected)?);
        }
        let plain: Vec<BotSpec> = others
            .iter()
            .map(|other| Ok(entrants::settle(vec![other.clone()])?.remove(0)))
            .collect::<Result<_, Problem>>()?;
        let mut bots = self.setup.settle(subjects, others, &self.sweep)?;
        bots.iter_mut().for_each(|bot| bot.sandbox.clone_from(&sandbox));
        let mut others = bots.split_off(bots.len() - plain.len());
        if let Some(task) = &task {
            games = task.assignment.parts.iter().map(|part| part.game.clone()).collect();
        }
        // Two copies of a built-in are the same bot, so undo the numbering of their names.
        others
            .iter_mut()
            .zip(plain)
            .filter(|(bot, _)| bot.builtin().is_some())
            .for_each(|(bot, plain)| bot.name = plain.name);
        Ok(Lineup { bots, others, games, task })
    }

    /// The number of jobs, limited by how many processes can run, since each job needs one.
    pub fn jobs(&self) -> Result<usize, Problem> {
        jobs(&self.jobs).map(|jobs| jobs.min(affordable_processes(jobs)).max(1))
    }
}

impl Lineup {
    /// The assignment's settings for calling the bots in the game at this index, or the defaults.
    pub fn entry_in(&self, game: usize) -> SharedEntry {
        self.task.as_ref().map(|task| task.assignment.parts[game].entry.clone()).unwrap_or_default()
    }

    /// The index of the game that a position is meant for.
    pub fn game_of(&self, position: &Setting) -> usize {
        if self.task.is_some() {
            part_of(&self.games, position)
        } else {
            game_of(&self.games, position)
        }
    }
}
