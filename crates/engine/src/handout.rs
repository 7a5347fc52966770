//! The data of a handout's page: the hosts, and all that `grade` would ask a bot.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ishitori_analysis::course::{Assignment, Hints, Part, Questionnaire};
use ishitori_analysis::plan::millis;
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::text::{count, duration, quoted};
use ishitori_analysis::variants::{Variant, with_game};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::listing::file_name;
use crate::players::languages::browser::{self, Runtime};
use crate::players::protocol::{Hello, HostJob};

/// A position takes about 600 bytes of the page.
pub const MOST_POSITIONS: u64 = 5000;

pub const PYODIDE: &str = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
/// About how much a browser fetches of that version, for the bar that shows progress.
const PYODIDE_BYTES: u64 = 12_300_000;

pub struct CheckerSettings<'a> {
    pub assignment: &'a Assignment,
    pub function: Option<&'a str>,
    pub adapter: Option<&'a Path>,
    pub options: &'a Map<String, Value>,
    /// As `grade` samples.
    pub sampling: Sampling,
    /// The address of the folder that has Pyodide's files.
    pub pyodide: &'a str,
    /// The code that the page begins with, by language.
    pub starters: BTreeMap<&'static str, String>,
}

/// The fields are what the page's script reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckerData {
    /// The languages whose bots the page can check. An adapter leaves only its own, or none.
    pub runtimes: BTreeMap<&'static str, Runtime>,
    worker: &'static str,
    pyodide: String,
    pyodide_bytes: u64,
    starters: BTreeMap<&'static str, String>,
    adapter: Option<Adapter>,
    hints: String,
    fault_penalty: f64,
    most_hangs: u64,
    time_budget_ms: u128,
    parts: Vec<PartData>,
}

#[derive(Serialize)]
struct Adapter {
    name: String,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PartData {
    name: String,
    points: f64,
    hello: Hello,
    /// The limits in words, and those that `hello` lacks.
    move_time: String,
    start_time: String,
    start_time_ms: u32,
    max_faults: Option<u64>,
    theory: Option<String>,
    #[serde(flatten)]
    questionnaire: Questionnaire,
}

impl CheckerData {
    pub fn new(settings: CheckerSettings) -> Result<CheckerData> {
        let CheckerSettings { assignment, sampling, .. } = settings;
        refuse_too_many_positions(&assignment.parts)?;
        let parts = assignment.parts.iter().map(|part| PartData::new(part, &settings));
        Ok(CheckerData {
            parts: parts.collect::<Result<_>>()?,
            runtimes: browser::runtimes(settings.adapter),
            worker: browser::WORKER,
            pyodide: format!("{}/", settings.pyodide.trim_end_matches('/')),
            pyodide_bytes: PYODIDE_BYTES,
            starters: settings.starters,
            adapter: settings.adapter.map(Adapter::read).transpose()?,
            hints: assignment.hints.to_string(),
            fault_penalty: assignment.fault_penalty,
            most_hangs: sampling.most_hangs.unwrap_or(MOST_POSITIONS),
            time_budget_ms: sampling.time_budget.map_or(u32::MAX.into(), |time| time.as_millis()),
        })
    }
}

fn refuse_too_many_positions(parts: &[Part]) -> Result<()> {
    let mut total = 0_u64;
    for part in parts {
        let own = with_game!(&part.game.rules, |game| StateSpace::new(game).map(|all| all.count()));
        total = total.saturating_add(own.unwrap_or(u64::MAX));
        ensure!(
            total <= MOST_POSITIONS,
            "with the part {}, the page would pass its limit of {} positions in all parts\n\
             help: choose smaller heaps; or let students check with `referee compare`",
            quoted(&part.name),
            count(MOST_POSITIONS)
        );
    }
    Ok(())
}

impl Adapter {
    fn read(path: &Path) -> Result<Adapter> {
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read the adapter {}", path.display()))?;
        Ok(Adapter { name: file_name(path).to_string(), text })
    }
}

impl PartData {
    fn new(part: &Part, settings: &CheckerSettings) -> Result<PartData> {
        let game = &part.game;
        let job = HostJob {
            start_seed: settings.sampling.seed,
            function: settings.function.map(String::from),
            may_be_usual: true,
            may_be_program: true,
        };
        let (theory, questionnaire) = with_game!(&game.rules, |game| {
            (game.theory(), Questionnaire::new(&StateSpace::new(game)?, settings.sampling))
        });
        Ok(PartData {
            name: part.name.clone(),
            points: part.points,
            hello: Hello::new(game, settings.options, Some(job)),
            move_time: duration(millis(game.move_time_ms)),
            start_time: duration(millis(game.limits.start_time_ms)),
            start_time_ms: game.limits.start_time_ms,
            max_faults: game.limits.max_faults,
            theory: (settings.assignment.hints == Hints::All).then_some(theory),
            questionnaire,
        })
    }
}
