//! A record's header line, and the diagnosis of files that are not valid records.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ishitori_analysis::plan::{BotSpec, Plan, Shard};
use ishitori_analysis::text;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::lines::{kind_of, write_line};

/// The version of the format.
const FORMAT: u64 = 1;

/// How every header that we write begins.
pub const START: &str = r#"{"type":"header","#;

/// A bot as a record stores it: its spec, and the hashes of its files.
#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedBot {
    #[serde(flatten)]
    pub spec: BotSpec,
    /// The SHA-256 of the bot's entry file and adapter, or of the files that its command names.
    pub fingerprint: Option<String>,
    /// The SHA-256 of each other file that the bot may read, by path relative to `folder`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The indices of the command's words that name a file hashed in `files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hashed_words: Option<Vec<usize>>,
    /// The base folder of the paths in `files`. `None` for a bot that was read from a record.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct HeaderLine {
    format: u64,
    #[serde(default)]
    referee: String,
    shard: Option<Shard>,
    #[serde(flatten)]
    plan: Plan<RecordedBot>,
}

pub struct Header {
    /// The release that wrote the record.
    pub referee: String,
    pub shard: Option<Shard>,
    pub plan: Plan,
    /// The plan's bots that play in at least one event.
    pub bots: Vec<RecordedBot>,
}

impl Header {
    pub fn write(out: &mut Vec<u8>, plan: &Plan, bots: &[RecordedBot], shard: Option<Shard>) {
        let (referee, plan) =
            (env!("CARGO_PKG_VERSION").into(), plan.clone().with_bots(bots.into()));
        write_line(out, "header", HeaderLine { format: FORMAT, referee, shard, plan });
    }

    pub fn read(line: &str) -> Result<Header> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let Versioned { format } = serde_json::from_str(line).context("the header is damaged")?;
        ensure!(
            format == FORMAT,
            "the record has format {format}, and this referee reads format {FORMAT}\n\
             help: upgrade the referee"
        );
        let HeaderLine { referee, shard, mut plan, .. } =
            serde_json::from_str(line).context("the header is damaged")?;
        let mut bots = std::mem::take(&mut plan.bots);
        let mut plan = plan.with_bots(bots.iter().map(|bot| bot.spec.clone()).collect());
        plan.seed_bots();
        plan.validate().map_err(|flaw| anyhow!("the header is damaged: {flaw}"))?;
        bots.retain(|bot| plan.is_playing(&bot.spec.name));
        Ok(Header { referee, shard, plan, bots })
    }

    /// Reads the first line of any file. `None` if it is a record that ends within its header.
    pub fn read_first(line: &str, is_whole: bool) -> Result<Option<Header>> {
        let starts_like_header = line.starts_with(START) || START.starts_with(line);
        // Resuming overwrites a file with a truncated header, so make sure that it holds nothing
        // else.
        let is_unfinished_json =
            serde_json::from_str::<IgnoredAny>(line).is_err_and(|error| error.is_eof());
        if !is_whole && starts_like_header && is_unfinished_json {
            return Ok(None);
        } else if line.contains("\"\0") {
            bail!(text::NOT_UTF8);
        } else if ["{", "["].contains(&line) || line.starts_with("[{") {
            bail!(
                "it is pretty-printed, or one JSON list, and a record has one object a line\n\
                 help: `jq -c .` makes lines of it, or `jq -c '.[]'` of a list"
            );
        } else if line.contains("}\r{") {
            bail!("its lines end in CR alone\nhelp: convert them to LF");
        } else if !starts_like_header && !kind_of(line).is_ok_and(|kind| kind == "header") {
            bail!(
                "this is no record, since it does not begin with a header line\n\
                 help: `referee run --record FILE` writes one"
            );
        }
        Header::read(&line[find_seam(line).unwrap_or(0)..]).map(Some)
    }
}

/// The offset of a header that begins in the middle of a line. This happens when another record is
/// appended to a truncated one.
pub fn find_seam(line: &str) -> Option<usize> {
    line.rfind(START).filter(|&at| at > 0 && serde_json::from_str::<IgnoredAny>(line).is_err())
}
