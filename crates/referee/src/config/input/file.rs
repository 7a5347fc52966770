//! Reading a tournament file into settings.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::NOT_UTF8;
use ishitori_runner::languages;
use ishitori_runner::spec::is_library_file;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{Origin, Problem, SourceFile};
use super::settings::{KeyValue, Setting, Settings, Written};
use crate::terminal::output;

const LARGEST: u64 = 4 << 20;

const SAVE_HELP: &str = "save the file as UTF-8; UTF-16 needs its byte-order mark";
pub const BACKSLASH_HELP: &str =
    r#"this looks like a Windows path: write "/" for each backslash, as in "bots/mine.py""#;

pub fn read(path: &Path) -> Result<Settings, Problem> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    if path.is_dir() || languages::of(path).is_some() || is_library_file(path) {
        return Err(Problem::new(format!("{name} is no tournament file"))
            .help("to enter a bot, write --bot before it"));
    }
    File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)).map_err(
        |error| {
            Problem::new(format!("cannot read the tournament file {name}: {error}"))
                .help("correct the path; or, to enter a bot, write --bot before it")
        },
    )?;
    if bytes.len() as u64 > LARGEST {
        return Err(Problem::new(format!(
            "{name} is past the limit of 4 MiB for a tournament file"
        )));
    }
    parse(&name, &bytes)
}

pub fn parse(name: &str, bytes: &[u8]) -> Result<Settings, Problem> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let file = Arc::new(SourceFile { name: name.into(), text });
    let table = DeTable::parse(&file.text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let before = file.text.as_bytes()[..span.start.min(file.text.len())].iter();
        let line = file.text.split('\n').nth(before.filter(|&&byte| byte == b'\n').count());
        syntax_problem(error.message(), line.unwrap_or("")).at(&Origin::File(file.clone(), span))
    })?;
    let settings = convert_table(&file, table.get_ref())?;
    if file.text.contains(char::REPLACEMENT_CHARACTER) {
        output::warn(&format!("{name}, in a comment: {NOT_UTF8}"));
    }
    Ok(settings)
}

/// Names the likely cause of a syntax error, from the line that has it.
fn syntax_problem(message: &str, line: &str) -> Problem {
    if line.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Problem::new("the text is not UTF-8").help(SAVE_HELP);
    }
    let code = line.split('#').next().unwrap_or("").trim();
    let value = code.split_once('=').map(|(_, value)| value.trim());
    let header = code.trim_matches(['[', ']']).trim().to_lowercase();
    let help = if code.starts_with("```") || code.starts_with("~~~") {
        "this line is a Markdown fence, pasted with the text; remove it, and the one at the end"
            .into()
    } else if code.contains(['“', '”', '‘', '’', '„']) {
        r#"these are curly quotes, as word processors make them; type straight ones (")"#.into()
    } else if code.contains(['\u{a0}', '\u{3000}', '\u{200b}', '\u{feff}', '＝', '＂']) {
        "this line has a no-break, invisible or full-width character; retype it in plain ASCII"
            .into()
    } else if code.contains('\\') {
        BACKSLASH_HELP.into()
    } else if code.starts_with('[') && ["bot", "event"].contains(&header.as_str()) {
        format!("write [[{header}]], with double brackets, above each {header}")
    } else if message.contains("duplicate") {
        "set each key once; begin each bot with [[bot]] and each event with [[event]]".into()
    } else if let Some(value) =
        value.filter(|v| !v.is_empty() && !v.contains(['"', '\'', '[', '{']))
    {
        format!("put text in quotes: \"{value}\"")
    } else {
        r#"a line is `key = "text"`, `key = 12`, `key = [1, 2]`, [[event]] or [[bot]]"#.into()
    };
    Problem::new(message).help(help)
}

fn convert_table(file: &Arc<SourceFile>, table: &DeTable) -> Result<Settings, Problem> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.order_by_key(|(key, _)| key.span().start);
    let entry = |(key, value): (&Spanned<_>, _)| {
        Ok(KeyValue {
            key: ToString::to_string(key.get_ref()),
            key_origin: Origin::File(file.clone(), key.span()),
            setting: convert(file, value)?,
        })
    };
    entries.into_iter().map(entry).collect::<Result<_, _>>().map(Settings)
}

fn convert(file: &Arc<SourceFile>, value: &Spanned<DeValue>) -> Result<Setting, Problem> {
    let origin = Origin::File(file.clone(), value.span());
    // A value that JSON cannot represent as a number is kept as a string.
    let number = |text: &str, number: Option<serde_json::Number>| {
        Written::Scalar(text.into(), number.map_or_else(|| text.into(), Value::Number))
    };
    let written = match value.get_ref() {
        DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            let problem = Problem::new("the text is not UTF-8");
            return Err(problem.help(SAVE_HELP).at(&origin));
        }
        DeValue::String(text) => Written::Scalar(text.to_string(), text.as_ref().into()),
        DeValue::Integer(integer) => match i64::from_str_radix(integer.as_str(), integer.radix()) {
            Ok(value) => number(&value.to_string(), Some(value.into())),
            Err(_) => number(&integer.to_string(), None),
        },
        DeValue::Float(float) => number(
            float.as_str(),
            float.as_str().parse().ok().and_then(serde_json::Number::from_f64),
        ),
        DeValue::Boolean(truth) => Written::Scalar(truth.to_string(), (*truth).into()),
        DeValue::Datetime(time) => number(&time.to_string(), None),
        DeValue::Array(items) => {
            Written::List(items.iter().map(|item| convert(file, item)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => Written::Table(convert_table(file, table)?),
    };
    Ok(Setting { written, origin })
}
