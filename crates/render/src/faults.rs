//! A bot's forfeits, in words.

use ishitori_analysis::games::Incident;
use ishitori_analysis::report::faults::{BotFaults, FirstFault};
use ishitori_analysis::text::{count, list, plural};

/// How often it forfeited, and where first. `counted` is how many of those stand in the table.
pub fn sentence(faults: &BotFaults, unit: &str, counted: Option<u64>) -> String {
    let mut sentence = totals(faults, unit, counted);
    if let Some(FirstFault { incident: Incident { position, seed, fault, .. }, .. }) = &faults.first
    {
        sentence += &format!(" First at {position}, with seed {seed}, {}:", fault.detail);
    }
    sentence
}

/// The same, without anything that the bot has said.
pub fn totals(faults: &BotFaults, unit: &str, counted: Option<u64>) -> String {
    let kinds = faults.counts.iter().filter(|(_, n)| **n > 0);
    let kinds = list(kinds.map(|(kind, &n)| format!("{} {kind}", count(n))), "and");
    let total: u64 = faults.counts.values().sum();
    let verb = if unit == "game" { "forfeited" } else { "forfeits at" };
    let left_out = counted.filter(|&counted| counted < total).map(|counted| {
        format!(
            " The table counts {} of them; the others were against bots that are disqualified.",
            count(counted)
        )
    });
    format!(
        "{} {verb} {} ({kinds}).{}",
        faults.bot,
        plural(total, unit),
        left_out.unwrap_or_default()
    )
}

/// Lines to stand under the sentence.
pub fn evidence(faults: &BotFaults) -> String {
    let lines = |first: &FirstFault| {
        format!("{}reproduce: {}", first.incident.fault.evidence(""), first.reproduce)
    };
    faults.first.as_ref().map(lines).unwrap_or_default()
}
