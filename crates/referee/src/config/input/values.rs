//! Reading single values, the same from a flag as from a file.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use bytesize::ByteSize;
use ishitori_analysis::plan::{MAX_GAMES, MAX_SEED};
use ishitori_analysis::text::{count, quoted, suggest};
use ishitori_analysis::variants::MaxTake;
use unicode_normalization::UnicodeNormalization;

use super::problem::Problem;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// A whole number within limits: `10000`, `10_000` or `1e4`.
pub fn whole(text: &str, limits: RangeInclusive<u64>) -> Result<u64, Problem> {
    let digits = text.replace('_', "");
    // `1.000` is a thousand to some people and one to others.
    let ambiguous = digits.split_once('.').is_some_and(|(_, fraction)| fraction == "000");
    let float = || digits.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && !ambiguous);
    match digits.parse::<i128>().ok().or_else(|| float().map(|n| n as i128)).map(u64::try_from) {
        Some(Ok(number)) if limits.contains(&number) => Ok(number),
        Some(_) => Err(Problem::new(format!(
            "{} is outside the limit of {} to {}",
            quoted(text),
            count(*limits.start()),
            count(*limits.end())
        ))),
        None => Err(Problem::new(format!("{} is not a whole number", quoted(text)))
            .help("write it like 10000, 10_000 or 1e4")),
    }
}

pub fn games(text: &str) -> Result<u64, Problem> {
    whole(text, 1..=MAX_GAMES)
}

pub fn seed(text: &str) -> Result<u64, Problem> {
    whole(text, 0..=MAX_SEED)
}

pub fn stones(text: &str) -> Result<u32, Problem> {
    whole(text, 0..=ishitori_core::MAX_STONES.into()).map(|stones| stones as u32)
}

pub fn max_take(text: &str) -> Result<MaxTake, Problem> {
    if text.eq_ignore_ascii_case("half") {
        return Ok(MaxTake::Half);
    }
    let most = or_none(text, |text| whole(text, 1..=ishitori_core::MAX_STONES.into()));
    most.map(|most| most.map_or(MaxTake::NoLimit, |most| MaxTake::Stones(most as u32))).map_err(
        |problem| problem.help("give a number, `half` or `none`; several numbers are `takes`"),
    )
}

/// Move sizes, separated by commas or spaces. A hyphen is no separator: `1-3` looks like a range.
pub fn takes(text: &str) -> Result<Vec<u32>, Problem> {
    let words = text.trim_matches(['[', ']', '{', '}']).split([',', ' ', '\t']);
    let takes: Result<_, _> = words.filter(|word| !word.is_empty()).map(stones).collect();
    takes.map_err(|problem: Problem| {
        problem.help("list each number that a move may take, like 1,3,4")
    })
}

pub fn max_faults(text: &str) -> Result<Option<u64>, Problem> {
    or_none(text, |text| whole(text, 0..=MAX_GAMES))
}

/// A number, as `0.95` or `95%`.
pub fn fraction(text: &str) -> Option<f64> {
    match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        None => text.parse().ok(),
    }
}

pub fn points(text: &str) -> Result<f64, Problem> {
    const MOST: f64 = 1e6;
    text.parse().ok().filter(|points| 0.0 < *points && *points <= MOST).ok_or_else(|| {
        Problem::new(format!("{} is not a number of points above 0", quoted(text)))
            .help("write it like 60 or 12.5")
    })
}

pub fn switch(text: &str) -> Result<bool, Problem> {
    keyword(text, &[("true", true), ("false", false)])
}

/// A fraction, as `0.95` or `95%`, strictly between the bounds of `limits`.
pub fn share(text: &str, limits: Range<f64>) -> Result<f64, Problem> {
    fraction(text).filter(|&share| limits.start < share && share < limits.end).ok_or_else(|| {
        Problem::new(format!(
            "{} is not a share between {} and {}",
            quoted(text),
            limits.start,
            limits.end
        ))
        .help("write it like 0.95 or 95%")
    })
}

/// Numbers of stones, separated by commas, hyphens or spaces.
pub fn numbers(text: &str) -> Result<Vec<u32>, Problem> {
    let mut numbers = Vec::new();
    for word in text.trim_matches(['[', ']']).split([',', ' ', '\t']) {
        // A hyphen with no number before it is a minus sign, not a separator.
        let parts: Vec<&str> = match word {
            "" | "-" => continue,
            _ if word.split('-').any(str::is_empty) => vec![word],
            _ => word.split('-').collect(),
        };
        for part in parts {
            numbers.push(stones(part).map_err(|problem| problem.help("write it like 3,5,7"))?);
        }
    }
    Ok(numbers)
}

/// A time with its unit, in whole milliseconds.
pub fn millis(text: &str) -> Result<u32, Problem> {
    needs_unit(text, "ms", "s")?;
    match humantime::parse_duration(&text.to_lowercase()) {
        Ok(time) if (Duration::from_millis(1)..=DAY).contains(&time) => Ok(time.as_millis() as u32),
        Ok(_) => {
            Err(Problem::new(format!("{} is outside the limit of 1ms to 1 day", quoted(text))))
        }
        Err(_) => Err(Problem::new(format!("{} is not a time", quoted(text)))
            .help(r#"write it like "500ms", "1.5s" or "2m""#)),
    }
}

/// A time with its unit, or `none`.
pub fn time_or_none(text: &str) -> Result<Option<Duration>, Problem> {
    or_none(text, |text| Ok(Duration::from_millis(millis(text)?.into())))
}

/// A size with its unit, or `none`.
pub fn memory(text: &str) -> Result<Option<u64>, Problem> {
    or_none(text, |text| {
        needs_unit(text, "MiB", "GiB")?;
        match text.parse::<ByteSize>() {
            Ok(size) if (ByteSize::mib(1)..=ByteSize::pib(1)).contains(&size) => Ok(size.as_u64()),
            _ => Err(Problem::new(format!("{} is not a size from 1MiB to 1PiB", quoted(text)))
                .help(r#"write it like "512MiB", "2GiB" or "none""#)),
        }
    })
}

/// One of some keywords, in any letter case.
pub fn keyword<T: Clone>(text: &str, known: &[(&'static str, T)]) -> Result<T, Problem> {
    let found = known.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    found.map(|(_, value)| value.clone()).ok_or_else(|| {
        Problem::new(format!("unknown value {}", quoted(text)))
            .help(suggest(text, known.iter().map(|(word, _)| *word)))
    })
}

/// The name of a bot or an event.
pub fn name(text: &str) -> Result<String, Problem> {
    match text.chars().count() {
        1..=255 => Ok(text.into()),
        length => Err(Problem::new(format!("a name has 1 to 255 characters, not {length}"))),
    }
}

/// Finds `text` in `names`: an exact match, or else the only one that differs just in letter case
/// or Unicode normalisation.
pub fn choice<'a>(what: &str, text: &str, names: &[&'a str]) -> Result<&'a str, Problem> {
    let typed: String = text.nfc().collect();
    let mut alike =
        names.iter().filter(|name| name.nfc().collect::<String>().eq_ignore_ascii_case(&typed));
    let only = alike.next().filter(|_| alike.next().is_none());
    names.iter().find(|name| **name == text).or(only).copied().ok_or_else(|| {
        Problem::new(format!("there is no {what} named {}", quoted(text)))
            .help(suggest(text, names.iter().copied()))
    })
}

fn or_none<T>(text: &str, read: impl Fn(&str) -> Result<T, Problem>) -> Result<Option<T>, Problem> {
    (!text.eq_ignore_ascii_case("none")).then(|| read(text)).transpose()
}

fn needs_unit(text: &str, small: &str, large: &str) -> Result<(), Problem> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => {
            Err(Problem::new(format!("{} has no unit", quoted(text)))
                .help(format!(r#"write "{text}{small}" or "{text}{large}""#)))
        }
        _ => Ok(()),
    }
}

/// A seed for a run that was given none. It is short, so that it is easy to retype.
pub fn fresh_seed() -> u64 {
    getrandom::u32().expect("the system has a source of random numbers").into()
}
