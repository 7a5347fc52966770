//! The data for the handout's checker page: the language runtimes, and every query that `grade`
//! would send a bot.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ishitori_analysis::asking::{ADVICE, Advice};
use ishitori_analysis::calls::{Language, Values, Wanted};
use ishitori_analysis::course::{Assignment, Hints, Part, Questionnaire, SharedEntry};
use ishitori_analysis::plan::millis;
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::text::{count, duration, hex, quoted};
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_runner::compare::questionnaire;
use ishitori_runner::context::RunContext;
use ishitori_runner::languages::browser::{self, Runtime};
use ishitori_runner::listing::file_name;
use ishitori_runner::transport::{Hello, HostJob};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

/// A position takes about 400 bytes of the page.
pub const MOST_POSITIONS: u64 = 5000;

pub const PYODIDE: &str = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
pub const ACE: &str = "https://cdn.jsdelivr.net/npm/ace-builds@1.45.2/src-min-noconflict/";
/// About how much a browser fetches of Pyodide, for the bar that shows progress.
const PYODIDE_BYTES: u64 = 13_500_000;

pub struct CheckerSettings<'a> {
    pub assignment: &'a Assignment,
    /// The sampling settings that `grade` uses.
    pub sampling: Sampling,
    /// The address of the folder that has Pyodide's files.
    pub pyodide: &'a str,
    /// The address of the folder that has the files of the editor, Ace.
    pub ace: &'a str,
    pub files: Vec<PageFile>,
}

/// A file that a student can write in the page.
#[derive(Serialize)]
pub struct PageFile {
    pub language: &'static str,
    /// Its path within a submission.
    pub path: String,
    pub starter: String,
    /// The names of the parts that it plays.
    pub parts: Vec<String>,
}

/// The data that the page's script reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckerData {
    /// The key under which the browser stores the student's code.
    key: String,
    runtimes: BTreeMap<&'static str, Runtime>,
    worker: &'static str,
    advice: &'static [Advice],
    pyodide: String,
    pyodide_bytes: u64,
    ace: String,
    files: Vec<PageFile>,
    hints: String,
    fault_penalty: f64,
    parts: Vec<PartData>,
    hidden_points: f64,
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
    adapter: Option<Adapter>,
    hello: Hello,
    wanted: Wanted,
    values: Values,
    /// The function that a student is to write, as in `choose(heaps)`.
    to_write: String,
    /// The limits: formatted for display, and as numbers where `hello` lacks them.
    move_time: String,
    start_time: String,
    start_time_ms: u32,
    max_faults: Option<u64>,
    time_budget_ms: u128,
    measure: String,
    other_bot: Option<String>,
    full_at: f64,
    theory: Option<String>,
    #[serde(flatten)]
    questionnaire: Questionnaire,
}

impl CheckerData {
    /// Builds the data. If a part's measure compares with another bot, this runs that bot.
    pub fn new(settings: CheckerSettings, context: &RunContext) -> Result<CheckerData> {
        let assignment = settings.assignment;
        let (hidden, shown): (Vec<&Part>, Vec<&Part>) =
            assignment.parts.iter().partition(|part| part.is_hidden);
        refuse_too_many_positions(&shown)?;
        let parts = shown.iter().map(|part| PartData::new(part, &settings, context));
        let folder = |address: &str| format!("{}/", address.trim_end_matches('/'));
        let mut runtimes = browser::runtimes();
        runtimes.retain(|&language, _| settings.files.iter().any(|file| file.language == language));
        Ok(CheckerData {
            key: storage_key(assignment),
            parts: parts.collect::<Result<_>>()?,
            runtimes,
            hidden_points: hidden.iter().map(|part| part.points).sum(),
            worker: browser::WORKER,
            advice: ADVICE,
            pyodide: folder(settings.pyodide),
            pyodide_bytes: PYODIDE_BYTES,
            ace: folder(settings.ace),
            files: settings.files,
            hints: assignment.hints.to_string(),
            fault_penalty: assignment.fault_penalty,
        })
    }
}

/// A hash of the task. It leaves out the rules of hidden parts, which could be guessed from it, and
/// the limits and hints, so that students keep their code when a teacher changes those.
fn storage_key(assignment: &Assignment) -> String {
    let parts = assignment.parts.iter().map(|part| {
        let rules = (!part.is_hidden).then_some(&part.game.rules);
        json!([part.name, part.points, part.measure_in_words(), part.entry.function, rules])
    });
    let task = json!([assignment.title, Vec::from_iter(parts)]).to_string();
    hex(&Sha256::digest(task)[..16])
}

fn refuse_too_many_positions(parts: &[&Part]) -> Result<()> {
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
    fn new(part: &Part, settings: &CheckerSettings, context: &RunContext) -> Result<PartData> {
        let game = &part.game;
        let SharedEntry { function, adapter, options, .. } = &part.entry;
        let wanted = Wanted::new(function.as_deref(), true, options)?;
        let values = Values::new(&game.rules, options);
        let job = HostJob {
            start_seed: settings.sampling.seed,
            functions: wanted.names(),
            ..HostJob::default()
        };
        let questionnaire = questionnaire(&part.compare_settings(settings.sampling), context)?;
        let theory = with_game!(&game.rules, |game| game.theory());
        let budget = settings.sampling.time_budget.in_game(game, questionnaire.position_count());
        Ok(PartData {
            name: part.name.clone(),
            points: part.points,
            adapter: adapter.as_deref().map(Adapter::read).transpose()?,
            hello: Hello::new(game, options, Some(job)),
            to_write: wanted.to_write(&values, Language::Python),
            wanted,
            values,
            move_time: duration(millis(game.move_time_ms)),
            start_time: duration(millis(game.limits.start_time_ms)),
            start_time_ms: game.limits.start_time_ms,
            max_faults: game.limits.max_faults,
            time_budget_ms: budget.map_or(u32::MAX.into(), |time| time.as_millis()),
            measure: part.measure.to_string(),
            other_bot: part.other_bot().map(|bot| bot.name),
            full_at: part.full_at,
            theory: (settings.assignment.hints == Hints::All).then_some(theory),
            questionnaire,
        })
    }
}
