//! Reading a record as a stream, checking every game by playing it again.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::difference::Written;
use super::line_reader::{LineReader, Tail};
use super::lines::{FORMAT, FaultLine, GameLine, HEADER_START, Header, TimingLine, WrittenLine};
use super::merge::GameKey;
use super::recorded_game::{RecordedGame, Replayers, bot_index, find_event, locate};
use crate::context::{Observer, Progress};
use crate::plan::{Plan, Shard};
use crate::stats::Clock;
use crate::text::{self};
use crate::tournament::Incident;

/// Room for the longest game that the limits allow.
const LONGEST_LINE: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 1 << 26;

/// What a record tells, with its names turned into indices.
pub enum Entry {
    Game(RecordedGame),
    /// An event, a bot and its time.
    Timing(usize, usize, Clock),
}

pub struct Reader<R> {
    lines: LineReader<R>,
    pub plan: Plan,
    /// Of its header, and of any that follow because files were joined.
    pub shards: Vec<Shard>,
    /// The release that wrote it.
    pub release: String,
    /// As far as it has been read.
    pub written: Written,
    /// Where a record that was cut short runs into the next, in files that were joined.
    seams: Vec<String>,
    /// A fault's line comes just before its game's.
    fault: Option<(GameKey, Box<Incident>)>,
    replayers: Replayers,
    /// Whether every game's line so far was laid out as we write it.
    is_plain: bool,
}

/// A file whose reading is shown as progress.
pub struct Tracked {
    file: File,
    progress: Progress,
}

impl Tracked {
    pub fn new(file: File, observer: Option<&dyn Observer>) -> Tracked {
        let length = file.metadata().map_or(0, |found| found.len());
        Tracked {
            file,
            progress: observer
                .map_or_else(Progress::hidden, |observer| observer.begin("reading", length)),
        }
    }
}

impl Read for Tracked {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.file.read(buffer).inspect(|&read| self.progress.advance(read as u64))
    }
}

impl Reader<Tracked> {
    pub fn open(path: &Path, observer: Option<&dyn Observer>) -> Result<Reader<Tracked>> {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read the record {name}"))?;
        Reader::begin(&name, Tracked::new(file, observer))?.ok_or_else(|| {
            anyhow!(
                "{name} has no whole header, so no games\n\
                 help: run its command again, with --resume"
            )
        })
    }
}

impl<R: Read> Reader<R> {
    /// Reads the header. `None` if the record ends before its header does.
    pub fn begin(name: &str, input: R) -> Result<Option<Reader<R>>> {
        let mut lines = LineReader::new(name, input);
        let whole = lines.advance(LONGEST_HEADER).with_context(|| lines.place())?;
        let ours = lines.text.starts_with(HEADER_START) || HEADER_START.starts_with(&lines.text);
        // Resuming starts such a file afresh, so it must hold nothing else.
        let begun =
            serde_json::from_str::<IgnoredAny>(&lines.text).is_err_and(|error| error.is_eof());
        if !whole && ours && begun {
            return Ok(None);
        } else if lines.text.contains("\"\0") {
            bail!("{}: {}", lines.place(), text::NOT_UTF8);
        } else if ["{", "["].contains(&lines.text.as_str()) || lines.text.starts_with("[{") {
            bail!(
                "{}: it is pretty-printed, or one JSON list, and a record has one object a line\nhelp: `jq -c .` makes lines of it, or `jq -c '.[]'` of a list",
                lines.place()
            );
        } else if lines.text.contains("}\r{") {
            bail!("{}: its lines end in CR alone\nhelp: convert them to LF", lines.place());
        } else if !ours && !kind_of(&lines.text).is_ok_and(|kind| kind == "header") {
            bail!(
                "{}: this is no record, since it does not begin with a header line\n\
                 help: `referee run --record FILE` writes one",
                lines.place()
            );
        }
        let header = read_header(&lines.text[seam(&lines.text).unwrap_or(0)..])
            .with_context(|| lines.place())?;
        Ok(Some(Reader {
            lines,
            release: header.referee,
            written: Written::new(),
            seams: Vec::new(),
            fault: None,
            replayers: Replayers::new(&header.plan),
            is_plain: true,
            plan: header.plan,
            shards: header.shard.into_iter().collect(),
        }))
    }

    pub fn name(&self) -> &str {
        &self.lines.name
    }

    pub fn place(&self) -> String {
        self.lines.place()
    }

    pub fn warn_of_cuts(&self, observer: &dyn Observer) {
        for place in &self.seams {
            observer.warn(&format!("{place}: a record that was cut short is joined to the next here; its last line is left out"));
        }
        if self.tail().cut {
            observer
                .warn(&format!("{} ends in the middle of a line, which is left out", self.name()));
        }
    }

    pub fn tail(&self) -> Tail {
        self.lines.tail
    }

    /// The games that come next and have already arrived, checked on all cores.
    /// Any line that needs more care is left to [`Reader::next_entry`].
    pub fn waiting_games(&mut self) -> Result<Vec<RecordedGame>> {
        if !self.is_plain || self.fault.is_some() {
            return Ok(Vec::new());
        }
        let lines = self.lines.waiting(r#"{"type":"game""#)?;
        let (plan, replayers) = (&self.plan, &self.replayers);
        let check = |line: &&[u8]| {
            replayers.check(plan, super::plain_line::read(str::from_utf8(line).ok()?)?).ok()
        };
        let checked: Vec<_> = lines.par_iter().with_min_len(256).map(check).collect();
        let games: Vec<_> = checked.into_iter().map_while(|game| game).collect();
        self.is_plain = games.len() == lines.len();
        let bytes = lines[..games.len()].iter().map(|line| line.len() + 1).sum();
        self.lines.skip(games.len(), bytes);
        Ok(games)
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        while self.lines.advance(LONGEST_LINE).with_context(|| self.lines.place())? {
            let entry = self.interpret().or_else(|error| self.interpret_seam().unwrap_or(Err(error))).map_err(|error| {
                anyhow!(
                    "{} is damaged: {error:#}\nhelp: delete that line, and --resume plays what is then missing",
                    self.lines.place()
                )
            })?;
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }

    /// For a line that has the header of another record behind it.
    fn interpret_seam(&mut self) -> Option<Result<Option<Entry>>> {
        let at = seam(&self.lines.text)?;
        let header = self.lines.text.split_off(at);
        let before = self.interpret();
        self.seams.extend(before.is_err().then(|| self.place()));
        self.lines.text = header;
        Some(self.interpret().map(|_| before.ok().flatten()))
    }

    fn interpret(&mut self) -> Result<Option<Entry>> {
        let text = &self.lines.text;
        let game_line = super::plain_line::read(text)
            .map_or_else(|| serde_json::from_str::<GameLine>(text), Ok);
        let kind = match &game_line {
            Ok(line) if line.kind == "game" => None,
            _ => Some(kind_of(text)?),
        };
        Ok(Some(match kind.as_deref().unwrap_or("game") {
            "game" => {
                let mut game = self.replayers.check(&self.plan, game_line?)?;
                let fault = self
                    .fault
                    .take()
                    .filter(|(key, _)| *key == game.key() && game.log.score.forfeit.is_some());
                game.incident = fault.map(|(_, incident)| incident);
                Entry::Game(game)
            }
            "fault" => {
                let FaultLine { event, first, second, incident, .. } = serde_json::from_str(text)?;
                let (index, _, seating) =
                    locate(&self.plan, &event, [&first, &second], incident.number)?;
                self.fault = Some(((index, seating, incident.number), incident.into()));
                return Ok(None);
            }
            "timing" => {
                let TimingLine { event, bot, clock } = serde_json::from_str(text)?;
                let (index, event) = find_event(&self.plan, &event)?;
                ensure!((0.0..1e15).contains(&clock.seconds), "the time makes no sense");
                Entry::Timing(index, bot_index(event, &bot)?, clock)
            }
            "written" => {
                let WrittenLine { bot, file } = serde_json::from_str(text)?;
                self.written.insert((bot, file));
                return Ok(None);
            }
            "header" => {
                let header = read_header(text)?;
                super::require_same_plan(
                    &self.plan,
                    &header.plan,
                    "it is the header of another plan",
                )?;
                self.shards.extend(header.shard);
                return Ok(None);
            }
            _ => return Ok(None),
        }))
    }
}

/// Where a header begins in the middle of a line.
fn seam(line: &str) -> Option<usize> {
    line.rfind(HEADER_START)
        .filter(|&at| at > 0 && serde_json::from_str::<IgnoredAny>(line).is_err())
}

fn kind_of(line: &str) -> Result<String> {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    let typed: Typed =
        serde_json::from_str(line).map_err(|_| anyhow!("it is no JSON object with a type"))?;
    Ok(typed.r#type)
}

fn read_header(line: &str) -> Result<Header> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    let Versioned { format } = serde_json::from_str(line).context("the header is damaged")?;
    ensure!(
        format == FORMAT,
        "the record has format {format}, and this referee reads format {FORMAT}\nhelp: upgrade the referee"
    );
    let header: Header = serde_json::from_str(line).context("the header is damaged")?;
    header.plan.validate().map_err(|flaw| anyhow!("the header is damaged: {flaw}"))?;
    Ok(header)
}
