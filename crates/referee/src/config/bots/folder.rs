//! Entering a whole folder of bots.

use std::fs;
use std::path::{Path, PathBuf};

use ishitori_analysis::course::SharedEntry;
use ishitori_analysis::plan::{Admission, BotSource, BotSpec};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::{list, quoted};
use ishitori_runner::languages::WHAT_COUNTS;
use ishitori_runner::listing::file_name;
use ishitori_runner::resolve::{self, Inspector, Verdict};

use super::entrants::DraftBot;
use super::spec;
use crate::config::input::problem::Problem;
use crate::config::input::settings::Setting;
use crate::terminal::output;

/// The maximum number of skipped files for which the reason is printed.
const MOST_REASONS: usize = 10;

/// The settings that apply to all bots of a folder, and that the scan needs.
#[derive(Clone, Copy)]
pub struct ScanSettings<'a> {
    /// The paths that bots may read besides their own files, or `None` for no sandbox.
    pub sandbox: Option<&'a [PathBuf]>,
    pub adapter: Option<&'a Path>,
    /// The assignment's settings for all its bots.
    pub shared: &'a SharedEntry,
}

/// Every bot in a folder, in order of name.
pub fn scan(
    setting: &Setting,
    base: &Path,
    expected: ScanSettings,
) -> Result<Vec<DraftBot>, Problem> {
    setting.parse(|text| spec::refuse_windows_path(text, base, true))?;
    let dir = base.join(spec::on_disk(setting.text()?, base).unwrap_or(setting.text()?.into()));
    let paths = visible_paths(&dir).map_err(|error| {
        setting.problem(format!("cannot read the folder {}: {error}", dir.display()))
    })?;
    let function = expected.shared.function.as_deref();
    let adapter = expected.adapter.or(expected.shared.adapter.as_deref());
    let scan = Inspector::new(&dir, expected.sandbox)
        .and_then(|inspector| resolve::scan(&paths, function, adapter, &inspector))
        .map_err(|error| Problem::new(format!("{error:#}")))?;
    for file in scan.hiding_modules {
        output::warn(&format!(
            "{} hides Python's own module of that name from every program beside it; rename it",
            dir.join(file_name(&file)).display()
        ));
    }
    let mut found = Vec::new();
    let mut passed_over = Vec::new();
    for (path, verdict) in paths.iter().zip(scan.verdicts) {
        match bot_of(path, &dir, verdict, expected.adapter) {
            Ok(bot) => found.push(DraftBot::from(bot)),
            Err(reason) => passed_over.push((quoted(&file_name(path)), reason)),
        }
    }
    let reasons: String = passed_over
        .iter()
        .take(MOST_REASONS)
        .map(|(name, reason)| format!("\n  {name}: {reason}"))
        .collect();
    if found.is_empty() {
        return Err(setting
            .problem(format!("there is no bot in {}", dir.display()))
            .help(format!("{WHAT_COUNTS}{reasons}")));
    } else if !passed_over.is_empty() {
        let names = list(passed_over.iter().map(|(name, _)| name), "and");
        output::note(&format!("not bots, in {}: {names}{reasons}", dir.display()));
    }
    Ok(found)
}

fn visible_paths(dir: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| !file_name(path).starts_with('.') && !file_name(path).starts_with("__"));
    paths.order_by(Ord::cmp);
    Ok(paths)
}

/// Makes a bot of a file or a subfolder, or returns why it is not a bot.
fn bot_of(
    path: &Path,
    dir: &Path,
    verdict: Verdict,
    adapter: Option<&Path>,
) -> Result<BotSpec, &'static str> {
    let here = Path::new(".").join(path.file_name().unwrap_or_default());
    let (bot, is_sure) = match verdict {
        Verdict::NoBot(reason) => return Err(reason),
        Verdict::Library => (spec::bot(BotSource::Library(here), dir), true),
        Verdict::Program => (spec::bot(spec::program(vec![here.into()], dir), dir), true),
        Verdict::Source { is_sure } => {
            let bot = match path.is_dir() {
                true => BotSpec::new(file_name(path), BotSource::Source(".".into()), path),
                false => spec::bot(BotSource::Source(here), dir),
            };
            (BotSpec { adapter: adapter.map(Path::to_owned), ..bot }, is_sure)
        }
    };
    Ok(BotSpec { admission: if is_sure { Admission::Found } else { Admission::Tentative }, ..bot })
}
