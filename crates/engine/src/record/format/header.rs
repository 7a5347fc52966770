//! A record's first line, and what other files look like in its place.

use anyhow::{Context, Result, anyhow, bail, ensure};
use ishitori_analysis::plan::{Plan, Shard};
use ishitori_analysis::text;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::lines::{kind_of, write_line};

/// The version of the format.
const FORMAT: u64 = 1;

/// The release whose records know of no source bots, and of no `files`.
pub const FIRST_RELEASE: &str = "0.1.0";

/// The release whose records have a source's modules in its fingerprint, and not in its `files`.
pub const SECOND_RELEASE: &str = "0.1.1";

/// How every header that we write begins.
const START: &str = r#"{"type":"header","#;

#[derive(Serialize, Deserialize)]
pub struct Header {
    format: u64,
    /// The release that wrote the record.
    #[serde(default)]
    pub referee: String,
    pub shard: Option<Shard>,
    #[serde(flatten)]
    pub plan: Plan,
}

impl Header {
    pub fn write(out: &mut Vec<u8>, plan: &Plan, shard: Option<Shard>) {
        let referee = env!("CARGO_PKG_VERSION").into();
        write_line(out, "header", Header { format: FORMAT, referee, shard, plan: plan.clone() });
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
        let mut header: Header = serde_json::from_str(line).context("the header is damaged")?;
        header.plan.seed_bots();
        header.plan.validate().map_err(|flaw| anyhow!("the header is damaged: {flaw}"))?;
        Ok(header)
    }

    /// Reads the first line of any file. `None` if it is a record that ends within its header.
    pub fn read_first(line: &str, is_whole: bool) -> Result<Option<Header>> {
        let starts_like_header = line.starts_with(START) || START.starts_with(line);
        // Resuming starts such a file afresh, so it must hold nothing else.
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

/// The offset of a header that begins in the middle of a line. Such a seam arises when a record
/// that was cut short is joined to the next.
pub fn find_seam(line: &str) -> Option<usize> {
    line.rfind(START).filter(|&at| at > 0 && serde_json::from_str::<IgnoredAny>(line).is_err())
}
