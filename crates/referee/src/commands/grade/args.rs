//! The flags of `grade`.

use std::path::PathBuf;

use super::input::InputFlags;
use crate::commands::flags::{LimitFlags, RuleFlags};
use crate::config::Settings;

/// Grade a class, from a course's download to its upload
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee grade submissions.zip --dry-run
  referee grade submissions.zip assignment.toml --out graded --gradebook worksheet.csv
  referee grade late.zip assignment.toml --out graded --update
  referee grade assignment.toml --out graded --update
  referee grade submissions.zip --out graded --function computer_move --heaps 21 --max-take 3
  referee grade mine.py assignment.toml")]
pub struct Args {
    #[command(flatten)]
    pub(super) input: InputFlags,
    /// The folder for the gradebook, the feedback and the standings; one submission needs none
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// List each student, their files and the one that would be graded, and run nothing
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Keep the students who are in --out, add these submissions, and apply adjustments.csv
    #[arg(long, requires = "out")]
    pub(super) update: bool,
    /// The sheet from Moodle or Canvas, to be filled in and written to upload/ with the feedback
    #[arg(long, value_name = "SHEET.csv")]
    pub(super) gradebook: Option<PathBuf>,
    /// The title of that sheet's column for the grades, if it is not clear
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    pub(super) column: Option<String>,
    /// Replace the grades in that sheet which the referee did not write
    #[arg(long, requires = "gradebook")]
    pub(super) overwrite_grades: bool,
    /// The function that the assignment asked for, perhaps as 'pick(max_take, stones)' [default: choose]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// A function bot that calls each submission's own code
    #[arg(long, value_name = "FILE", conflicts_with = "function")]
    adapter: Option<String>,
    /// Say whether the scripts are functions or programs, if the referee is not to find out
    #[arg(long, value_name = "function|program")]
    kind: Option<String>,
    /// Set one option of every bot
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) option: Vec<String>,
    /// What students are told of their mistakes [default: all]
    #[arg(long, value_name = "all|positions|none")]
    hints: Option<String>,
    /// What the points are given for [default: score]
    #[arg(long, value_name = "score|accuracy|win_rate|agreement")]
    measure: Option<String>,
    /// Show aliases in the standings, in place of names
    #[arg(long)]
    pub(super) anonymous: bool,
    /// Run the submissions with all your rights
    #[arg(long, conflicts_with_all = ["sandbox", "allow_read"])]
    pub(super) no_sandbox: bool,
    /// Where there is no sandbox, run one submission as this unprivileged user; it needs root
    #[arg(long, value_name = "NAME", conflicts_with = "no_sandbox")]
    pub(super) bot_user: Option<String>,
    /// Samples at each position [default: 16]
    #[arg(long, value_name = "N")]
    samples: Option<String>,
    /// The seed of all random numbers [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Games for two bots whose result cannot be computed [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// The time for all the answers of one submission in one part, or none [default: enough
    /// for --move-time at every position, up to 500]
    #[arg(long, value_name = "TIME")]
    time_budget: Option<String>,
    /// How many submissions to examine at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    pub(super) jobs: Option<String>,
    /// How to write the summary
    #[arg(long, default_value = "table", ignore_case = true)]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    /// The results.json of an autograder, for one submission
    Gradescope,
}

impl Args {
    /// The flags that stand for keys of the assignment's file.
    pub(super) fn assignment_flags(&self) -> Settings {
        Settings::default().with_flags([
            ("function", &self.function),
            ("adapter", &self.adapter),
            ("hints", &self.hints),
            ("measure", &self.measure),
            ("kind", &self.kind),
            ("samples", &self.samples),
            ("seed", &self.seed),
            ("games", &self.games),
            ("time_budget", &self.time_budget),
        ])
    }
}
