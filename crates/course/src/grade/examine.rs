//! Examines each bot in each part of an assignment.

use std::path::MAIN_SEPARATOR;

use anyhow::{Result, bail};
use ishitori_analysis::asking::{FailureCause, Fault, FaultKind, Startup};
use ishitori_analysis::compare::{ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::course::{Assignment, PartResult};
use ishitori_analysis::plan::BotSpec;
use ishitori_runner::compare::compare_class;
use ishitori_runner::context::RunContext;
use ishitori_runner::languages::cache_folder;
use ishitori_runner::resolve::ResolvedBot;
use ishitori_runner::sys::files::free_space;

/// With less room than this, a build or a bot may fail for that reason alone.
const LEAST_FREE_BYTES: u64 = 32 << 20;

/// Returns each bot's result in each part. Each part overrides the game, the measure and the
/// measure's opponent in `settings`. The extra opponents and the baseline apply only to the first
/// part.
pub fn examine_parts(
    bots: &[BotSpec],
    assignment: &Assignment,
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Vec<Vec<PartResult>>> {
    let mut all = vec![Vec::new(); bots.len()];
    for (index, part) in assignment.parts.iter().enumerate() {
        let further = settings.against.iter().filter(|_| index == 0).cloned();
        let baseline = settings.baseline.as_ref().filter(|_| index == 0);
        let CompareSettings { games, measure, against, .. } =
            part.compare_settings(settings.sampling);
        let settings = CompareSettings {
            games,
            measure,
            against: against.into_iter().chain(further).collect(),
            baseline: baseline.map(|old| part.entry.applied_to(old)),
            ..*settings
        };
        let entered = Vec::from_iter(bots.iter().map(|bot| part.entry.applied_to(bot)));
        let results = compare_class(&entered, &settings, context, result_of)?;
        all.iter_mut().zip(results).for_each(|(own, result)| own.push(result));
    }
    Ok(all)
}

/// Fails if this machine could not grade a part, for output in which missing points look like zero.
pub fn refuse_ungraded(bot: &str, results: &[PartResult]) -> Result<()> {
    let ungraded = results.iter().find(|result| result.status() == ClassStatus::Ungraded);
    match ungraded.and_then(PartResult::failure) {
        Some(fault) => bail!("this machine cannot grade {bot}: {fault}"),
        None => Ok(()),
    }
}

fn result_of(bot: &ResolvedBot, mut startup: Startup<Comparison>) -> PartResult {
    let fault = match &mut startup {
        Startup::Ready(found) => found.summary.main_fault.as_ref().map(|group| group.first.fault()),
        Startup::Declined(_) => None,
        Startup::Failed(fault) => {
            // Strip the temporary folder from paths, since it means nothing to a reader.
            let folder = format!("{}{MAIN_SEPARATOR}", bot.spec.dir.display());
            for text in
                [&mut fault.detail, &mut fault.stderr].into_iter().filter(|_| bot.spec.runs_in_copy)
            {
                *text = text.replace(&folder, "");
            }
            Some(fault.clone())
        }
    };
    if let Some(fault) =
        fault.filter(|fault| fault.kind != FaultKind::Illegal).and_then(lack_of_space)
    {
        startup = Startup::Failed(fault);
    }
    PartResult::new(bot.entry(), startup, !bot.is_missing())
}

/// If a full disk may have caused `fault`, a replacement that blames the machine instead.
fn lack_of_space(fault: Fault) -> Option<Fault> {
    let mut folders = [std::env::temp_dir()].into_iter().chain(cache_folder());
    let place = match folders.find(|dir| free_space(dir).is_ok_and(|free| free < LEAST_FREE_BYTES))
    {
        Some(dir) => format!("the disk that holds {}", dir.display()),
        // A failed build has removed its files by now, so there may be room again.
        None if [&fault.detail, &fault.stderr]
            .iter()
            .any(|it| it.contains("No space left on device")) =>
        {
            "the disk".into()
        }
        None => return None,
    };
    let detail = format!("{place} is nearly full, which may be why {}", fault.detail);
    let fault = Fault { detail, ..fault }.hint("free some space, and grade it again");
    Some(fault.but_for_student("").caused_by(FailureCause::Machine))
}
