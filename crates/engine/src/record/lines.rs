//! The kinds of line in a record, and writing them.

use std::borrow::Cow;

use ishitori_core::{Move, Position, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::plan::{Event, Plan, Seating, Shard};
use crate::players::FaultKind;
use crate::stats::Clock;
use crate::tournament::Incident;
use crate::variants::PositionData;
use crate::variants::json::{write_number, write_position};

/// The version of the format.
pub const FORMAT: u64 = 1;

/// How every header that we write begins.
pub const HEADER_START: &str = r#"{"type":"header","#;

/// The `end` of a game that was played out. Otherwise it is the kind of fault.
pub const FINISHED: &str = "finished";

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: u64,
    /// The release that wrote it.
    #[serde(default)]
    pub referee: String,
    pub shard: Option<Shard>,
    #[serde(flatten)]
    pub plan: Plan,
}

/// Written by [`LineWriter::game`], for speed.
#[derive(PartialEq, Deserialize)]
pub struct GameLine<'a> {
    #[serde(borrow, rename = "type")]
    pub kind: Cow<'a, str>,
    #[serde(borrow)]
    pub event: Cow<'a, str>,
    #[serde(borrow)]
    pub first: Cow<'a, str>,
    #[serde(borrow)]
    pub second: Cow<'a, str>,
    pub number: u64,
    pub opening: PositionData,
    #[serde(deserialize_with = "heaps_and_takes")]
    pub moves: Vec<Move>,
    #[serde(borrow)]
    pub winner: Cow<'a, str>,
    #[serde(borrow)]
    pub end: Cow<'a, str>,
}

fn heaps_and_takes<'de, D: serde::Deserializer<'de>>(pairs: D) -> Result<Vec<Move>, D::Error> {
    Ok(Vec::<[u32; 2]>::deserialize(pairs)?
        .into_iter()
        .map(|[heap, take]| Move { heap, take })
        .collect())
}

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

/// A bot has changed one of its `files`.
#[derive(Serialize, Deserialize)]
pub struct WrittenLine {
    pub bot: String,
    pub file: String,
}

pub fn write_written(out: &mut Vec<u8>, bot: String, file: String) {
    write_line(out, "written", WrittenLine { bot, file });
}

fn write_line(out: &mut Vec<u8>, kind: &str, body: impl Serialize) {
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

pub fn write_header(out: &mut Vec<u8>, plan: &Plan, shard: Option<Shard>) {
    let referee = env!("CARGO_PKG_VERSION").into();
    write_line(out, "header", Header { format: FORMAT, referee, shard, plan: plan.clone() });
}

pub fn write_timing(out: &mut Vec<u8>, event: &Event, bot: &str, clock: Clock) {
    write_line(out, "timing", TimingLine { event: event.name.clone(), bot: bot.into(), clock });
}

/// Writes the lines of one seating, with its names escaped once for all of them.
pub struct LineWriter<'a> {
    event: &'a Event,
    seating: Seating,
    start: String,
    /// For each seat, what follows the moves if it has won.
    won_by: [String; 2],
}

impl<'a> LineWriter<'a> {
    pub fn new(event: &'a Event, seating: Seating) -> LineWriter<'a> {
        let (name, [first, second]) =
            (Value::from(&*event.name), event.names(seating).map(Value::from));
        LineWriter {
            event,
            seating,
            start: format!(
                r#"{{"type":"game","event":{name},"first":{first},"second":{second},"number":"#
            ),
            won_by: [first, second].map(|winner| format!(r#"],"winner":{winner},"end":""#)),
        }
    }

    #[inline]
    pub fn game(
        &self,
        out: &mut Vec<u8>,
        number: u64,
        opening: &impl Position,
        moves: &[Move],
        winner: Seat,
        forfeit: Option<FaultKind>,
    ) {
        out.extend_from_slice(self.start.as_bytes());
        write_number(out, number);
        out.extend_from_slice(b",\"opening\":{");
        write_position(out, opening);
        out.extend_from_slice(b"},\"moves\":[");
        for &Move { heap, take } in moves {
            if heap < 10 && take < 10 {
                out.extend_from_slice(&[
                    b'[',
                    b'0' + heap as u8,
                    b',',
                    b'0' + take as u8,
                    b']',
                    b',',
                ]);
                continue;
            }
            out.push(b'[');
            write_number(out, heap);
            out.push(b',');
            write_number(out, take);
            out.extend_from_slice(b"],");
        }
        out.truncate(out.len() - usize::from(!moves.is_empty()));
        out.extend_from_slice(self.won_by[winner.index()].as_bytes());
        out.extend_from_slice(forfeit.map_or(FINISHED, Into::into).as_bytes());
        out.extend_from_slice(b"\"}\n");
    }

    pub fn fault(&self, out: &mut Vec<u8>, incident: &Incident) {
        let names = self.event.names(self.seating);
        let bot = names[Seat::to_move(incident.ply.into()).index()].into();
        let ([first, second], event) = (names.map(String::from), self.event.name.clone());
        write_line(
            out,
            "fault",
            FaultLine { event, first, second, bot, incident: incident.clone() },
        );
    }
}
