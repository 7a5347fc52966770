//! Bots' options from the command line: `--option NAME.KEY=VALUE`.

use ishitori_analysis::plan::BotSpec;
use ishitori_analysis::text::{list_some, quoted, suggest};
use serde_json::{Map, Value};

use crate::config::input::problem::Problem;
use crate::config::input::settings::Setting;
use crate::config::input::values;

/// Sets each option on the bot that it names.
pub fn apply(bots: &mut [BotSpec], options: &[String]) -> Result<(), Problem> {
    for text in options {
        let (index, key, value) = Setting::flag("--option", text).parse(|text| {
            let (index, key, value) = split(bots, text)?;
            Ok((index, key.to_owned(), read_value(value)))
        })?;
        bots[index].options.insert(key, value);
    }
    Ok(())
}

/// The options that `--option KEY=VALUE` gives every bot of a class.
pub fn for_all(texts: &[String]) -> Result<Map<String, Value>, Problem> {
    let read = |text: &str| match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim().into(), read_value(value))),
        _ => Err(Problem::new(format!("{} sets nothing", quoted(text)))
            .help("write KEY=VALUE, as in depth=3")),
    };
    texts.iter().map(|text| Setting::flag("--option", text).parse(read)).collect()
}

/// Parses an option's value as JSON, or else takes it as a string.
pub fn read_value(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// Splits `[NAME.]KEY=VALUE` into the bot's index, the key and the value's text.
pub fn split<'a>(bots: &[BotSpec], text: &'a str) -> Result<(usize, &'a str, &'a str), Problem> {
    let names: Vec<&str> = bots.iter().map(|bot| bot.name.as_str()).collect();
    // A name may hold dots, and even an equals sign.
    let named = text.rmatch_indices('.').find_map(|(dot, _)| {
        let name = values::choice("bot", &text[..dot], &names).ok()?;
        Some((names.iter().position(|other| *other == name)?, &text[dot + 1..]))
    });
    let rest = named.map_or(text, |(_, rest)| rest);
    let Some((key, value)) = rest.split_once('=').filter(|(key, _)| !key.trim().is_empty()) else {
        return Err(Problem::new(format!("{} sets nothing", quoted(text)))
            .help("write NAME.KEY=VALUE, as in deep.depth=3"));
    };
    let takers: Vec<usize> = (0..bots.len()).filter(|&at| bots[at].has_process()).collect();
    let index = match (named, key.rsplit_once('.'), &takers[..]) {
        (Some((index, _)), ..) if takers.contains(&index) => index,
        (None, Some((name, _)), _) => {
            return Err(Problem::new(format!("there is no bot named {}", quoted(name)))
                .help(suggest(name, names)));
        }
        (Some(_), ..) | (.., []) => {
            return Err(Problem::new("a built-in has no options").help("remove it"));
        }
        (.., [only]) => *only,
        _ => {
            let names = list_some(takers.iter().map(|&at| quoted(names[at])), 5, "and");
            return Err(Problem::new(format!("{names} each take options"))
                .help(format!("put a name in front, as in {}.{text}", bots[takers[0]].name)));
        }
    };
    Ok((index, key.trim(), value))
}
