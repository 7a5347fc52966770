//! The flags that say which bots a command is about.

use std::path::{Path, PathBuf};

use clap::Args;
use ishitori_engine::plan::{Bot, GameSettings};
use ishitori_engine::players::affordable_processes;
use ishitori_engine::players::languages::cargo;

use super::flags::{LimitFlags, RuleFlags, jobs};
use crate::config::entrants::{self, Entrant};
use crate::config::{Problem, Setting, Settings, Tournament, folder, options};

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
}

impl BotFlags {
    /// The entrant of the BOT argument.
    pub fn entrant(&self, text: &str) -> Result<Entrant, Problem> {
        let dir = self.dir.clone().unwrap_or_default();
        if self.dir.is_some() && !dir.is_dir() {
            return Err(Problem::new(format!("--dir: there is no folder {}", dir.display())));
        }
        entrants::from_flag("BOT", text, &dir)
    }

    /// Names all bots and sets their options. `--options` is for the `subjects` alone, who
    /// come first.
    pub fn settle(
        &self,
        mut subjects: Vec<Entrant>,
        others: Vec<Entrant>,
    ) -> Result<Vec<Bot>, Problem> {
        let shared =
            entrants::options(&Settings::default().with_flags([("options", &self.options)]))?;
        subjects.iter_mut().for_each(|subject| subject.bot.options.extend(shared.clone()));
        let all = [subjects, others].concat();
        let mut bots = entrants::settle(all.clone())?;
        // Two of one built-in are the same bot, and need no telling apart.
        for (bot, entrant) in bots.iter_mut().zip(all).filter(|(bot, _)| bot.builtin().is_some()) {
            *bot = entrants::settle(vec![entrant])?.remove(0);
        }
        options::apply(&mut bots, &self.option)?;
        Ok(bots)
    }
}

/// One bot, or a class of them.
#[derive(Args)]
pub struct Subjects {
    /// [NAME=]BOT: a source file, FILE:FUNCTION, a folder, a built-in, a library, or a command
    /// line in quotes. A tournament file gives one row for each of its bots
    #[arg(required_unless_present = "bot_dir")]
    bot: Option<String>,
    /// Give one row for each bot in a folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["bot", "dir"])]
    bot_dir: Vec<String>,
    #[command(flatten)]
    setup: BotFlags,
    /// How many bots of a class to examine at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<String>,
}

/// The bots of a command, and the games that they may be examined in.
pub struct Field {
    pub bots: Vec<Bot>,
    /// Those that other flags name, in their order.
    pub others: Vec<Bot>,
    pub games: Vec<GameSettings>,
}

impl Subjects {
    pub fn is_class(&self) -> bool {
        self.bot.is_none() || self.file().is_some()
    }

    fn file(&self) -> Option<&Path> {
        let path = Path::new(self.bot.as_ref()?);
        let is_toml =
            path.extension()?.eq_ignore_ascii_case("toml") && !path.ends_with(cargo::MANIFEST);
        (is_toml && (path.exists() || !self.bot.as_ref()?.contains(' '))).then_some(path)
    }

    pub fn field(
        &self,
        others: Vec<Entrant>,
        rules: &RuleFlags,
        limits: &LimitFlags,
    ) -> Result<Field, Problem> {
        let (mut games, mut subjects) = (limits.games(rules)?, Vec::new());
        if let Some(path) = self.file() {
            let (plan, has_events) = Tournament::load_field(
                path,
                &rules.settings(),
                limits.add_to(Settings::default()),
            )?;
            let of_event = |event| GameSettings::of(event, plan.limits);
            games = match has_events {
                true => plan.events.iter().map(of_event).collect(),
                false => games
                    .into_iter()
                    .map(|game| GameSettings { rules: game.rules, ..of_event(&plan.events[0]) })
                    .collect(),
            };
            games.dedup_by(|a, b| a.rules == b.rules);
            subjects.extend(plan.bots.into_iter().map(Entrant::named));
        } else if let Some(text) = &self.bot {
            subjects.push(self.setup.entrant(text)?);
        }
        for dir in &self.bot_dir {
            subjects.extend(folder::scan(&Setting::flag("--bot-dir", dir), "".as_ref())?);
        }
        let count = subjects.len();
        if count == 0 {
            return Err(Problem::new("the tournament file has no bots")
                .help("add a [[bot]], or a `bot_dir`"));
        }
        let mut bots = self.setup.settle(subjects, others)?;
        match bots[0].sandbox.clone() {
            // The tournament file's holds for the others too.
            Some(readable) => bots.iter_mut().for_each(|bot| bot.sandbox = Some(readable.clone())),
            None => limits.confine(&mut bots)?,
        }
        Ok(Field { others: bots.split_off(count), bots, games })
    }

    /// Each job has one process.
    pub fn jobs(&self) -> Result<usize, Problem> {
        jobs(&self.jobs).map(|jobs| jobs.min(affordable_processes(jobs)).max(1))
    }
}
