//! Flags that several commands share. Values stay text, for `config` to check.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::text::plural;
use ishitori_render::OutputFormat;
use ishitori_runner::sys::threads;

use crate::config::{GameChoice, Problem, Setting, Settings, assignment, values};
use crate::terminal::output;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableOrJson {
    Table,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Html,
    Xlsx,
}

impl Format {
    /// The parser of a command that has only some of the formats.
    pub fn one_of(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
        PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, true))
    }

    /// `None` for JSON, which is serialised directly and not rendered from a document.
    pub fn of_document(self) -> Option<OutputFormat> {
        match self {
            Format::Table => Some(OutputFormat::Text),
            Format::Json => None,
            Format::Csv => Some(OutputFormat::Csv),
            Format::Markdown => Some(OutputFormat::Markdown),
            Format::Html => Some(OutputFormat::Html),
            Format::Xlsx => Some(OutputFormat::Xlsx),
        }
    }

    pub fn is_sheet(self) -> bool {
        matches!(self, Format::Csv | Format::Xlsx)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// nim or parity
    #[arg(long)]
    game: Option<String>,
    /// Nim: the heaps at the start [default: 3,5,7]
    #[arg(long)]
    heaps: Option<String>,
    /// Nim: whether the last stone loses or wins [default: loses]
    #[arg(long, value_name = "loses|wins")]
    last_stone: Option<String>,
    /// The most stones in a move; in Nim also `half` of the heap [default: none in Nim, 4 in parity]
    #[arg(long, value_name = "N|half")]
    max_take: Option<String>,
    /// Nim: the only numbers that a move may take, like 1,3,4
    #[arg(long, value_name = "LIST")]
    takes: Option<String>,
    /// Parity: the odd number of stones at the start [default: 27]
    #[arg(long, value_name = "N")]
    stones: Option<String>,
    /// Parity: the holding that wins [default: even]
    #[arg(long, value_name = "even|odd")]
    winner: Option<String>,
}

impl RuleFlags {
    pub fn settings(&self) -> Settings {
        Settings::default().with_flags([
            ("game", &self.game),
            ("heaps", &self.heaps),
            ("last_stone", &self.last_stone),
            ("max_take", &self.max_take),
            ("takes", &self.takes),
            ("stones", &self.stones),
            ("winner", &self.winner),
        ])
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits on bots")]
pub struct LimitFlags {
    /// The time for one move [default: 1s]
    #[arg(long, value_name = "TIME")]
    move_time: Option<String>,
    /// The time for starting up [default: 10s]
    #[arg(long, value_name = "TIME")]
    start_time: Option<String>,
    /// Resident memory, or none [default: 2GiB]
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    /// The restarts after which a bot is given up, or none [default: 50; 2 in check]
    #[arg(long, value_name = "N")]
    max_faults: Option<String>,
    /// Keep bots and their builds from other files, processes and the network
    #[arg(long)]
    sandbox: bool,
    /// Let sandboxed bots read this file or folder too
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<String>,
}

impl LimitFlags {
    pub fn add_to(&self, settings: Settings) -> Settings {
        settings
            .with_flags([
                ("move_time", &self.move_time),
                ("start_time", &self.start_time),
                ("memory", &self.memory),
                ("max_faults", &self.max_faults),
                ("sandbox", &self.sandbox.then(|| "true".into())),
            ])
            .with_list("allow_read", "--allow-read", &self.allow_read)
    }

    pub fn with_rules(&self, rules: &RuleFlags) -> GameChoice {
        GameChoice { rules: rules.settings(), limits: self.add_to(Settings::default()) }
    }
}

/// The value of a flag, if it was given.
pub fn parse<T>(
    flag: &str,
    text: &Option<String>,
    read: impl Fn(&str) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    text.as_ref().map(|text| Setting::flag(flag, text).parse(read)).transpose()
}

pub fn jobs(text: &Option<String>) -> Result<usize, Problem> {
    let cores = threads::cores();
    let jobs = parse("--jobs", text, |text| values::whole(text, 1..=1024))?
        .map_or(cores, |jobs| jobs as usize);
    if jobs > cores {
        output::warn(&format!(
            "--jobs {jobs} is more than the {} here, so bots will wait for a core; \
             lower --jobs",
            plural(cores as u64, "core")
        ));
    }
    Ok(jobs)
}

pub fn sampling(samples: &Option<String>, seed: u64) -> Result<Sampling, Problem> {
    assignment::sampling(
        samples.as_ref().map(|text| Setting::flag("--samples", text)).as_ref(),
        seed,
    )
}
