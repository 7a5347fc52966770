//! The record lines other than headers and games.

use anyhow::{Result, anyhow};
use ishitori_analysis::games::Incident;
use ishitori_analysis::plan::{Event, Seating};
use ishitori_analysis::report::Clock;
use ishitori_core::Seat;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct FaultLine {
    pub event: String,
    pub first: String,
    pub second: String,
    pub bot: String,
    #[serde(flatten)]
    pub incident: Incident,
}

#[derive(Serialize, Deserialize)]
pub struct TimingLine {
    pub event: String,
    pub bot: String,
    #[serde(flatten)]
    pub clock: Clock,
}

/// Adds an entry to a bot's `files`. Found only in records written by release 0.2.0.
#[derive(Deserialize)]
pub struct ReadLine {
    pub bot: String,
    pub file: String,
    pub hash: String,
}

/// A bot has changed one of its `files`.
#[derive(Serialize, Deserialize)]
pub struct WrittenLine {
    pub bot: String,
    pub file: String,
}

pub fn write_written(out: &mut Vec<u8>, bot: String, file: String) {
    write_line(out, "written", WrittenLine { bot, file });
}

pub fn write_line(out: &mut Vec<u8>, kind: &str, body: impl Serialize) {
    #[derive(Serialize)]
    struct Line<'a, T> {
        #[serde(rename = "type")]
        kind: &'a str,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_writer(&mut *out, &Line { kind, body }).expect("lines are plain data");
    out.push(b'\n');
}

pub fn write_timing(out: &mut Vec<u8>, event: &Event, bot: &str, clock: Clock) {
    write_line(out, "timing", TimingLine { event: event.name.clone(), bot: bot.into(), clock });
}

pub fn write_fault(out: &mut Vec<u8>, event: &Event, seating: Seating, incident: &Incident) {
    let names = event.names(seating);
    let bot = names[Seat::to_move(incident.ply.into()).index()].into();
    let [first, second] = names.map(String::from);
    let event = event.name.clone();
    write_line(out, "fault", FaultLine { event, first, second, bot, incident: incident.clone() });
}

/// A line's `type`.
pub fn kind_of(line: &str) -> Result<String> {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    let typed: Typed =
        serde_json::from_str(line).map_err(|_| anyhow!("it is no JSON object with a type"))?;
    Ok(typed.r#type)
}
