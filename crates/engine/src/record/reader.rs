//! Reading a record as a stream, checking every game by playing it again.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::difference::Written;
use super::line_reader::{LineReader, Tail};
use super::lines::{
    FINISHED, FORMAT, FaultLine, GameLine, HEADER_START, Header, TimingLine, WrittenLine,
};
use super::merge::GameKey;
use crate::context::{Observer, Progress};
use crate::plan::{Event, OpeningBook, Plan, Seating, Shard};
use crate::stats::Clock;
use crate::text::{self, quoted};
use crate::tournament::{GameLog, Incident, Score};
use crate::variants::{Variant, with_game};

/// Room for the longest game that the limits allow.
const LONGEST_LINE: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 1 << 26;

/// What a record tells, with its names turned into indices.
pub enum Entry {
    Game(RecordedGame),
    /// An event, a bot and its time.
    Timing(usize, usize, Clock),
}

pub struct RecordedGame {
    pub event: usize,
    pub seating: Seating,
    pub log: GameLog,
    pub incident: Option<Box<Incident>>,
}

impl RecordedGame {
    pub fn key(&self) -> GameKey {
        (self.event, self.seating, self.log.number)
    }

    /// Tells two copies of a game apart.
    pub fn digest(&self) -> u64 {
        Score::mix(self.log.score.hash, self.log.score.forfeit.map_or(0, |kind| 1 + kind as u64))
    }
}

/// Plays a game's line again.
type Replayer = Box<dyn Fn(GameLine) -> Result<GameLog>>;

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
    /// By event.
    replayers: Vec<OnceCell<Replayer>>,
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
            replayers: header.plan.events.iter().map(|_| OnceCell::new()).collect(),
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
                let line = game_line?;
                let (index, event, seating) =
                    self.locate(&line.event, [&line.first, &line.second], line.number)?;
                let make =
                    || with_game!(&event.rules, |game| replayer(game, event, self.plan.seed));
                let log = self.replayers[index].get_or_init(make)(line)?;
                let fault = self.fault.take().filter(|(key, _)| {
                    *key == (index, seating, log.number) && log.score.forfeit.is_some()
                });
                Entry::Game(RecordedGame {
                    event: index,
                    seating,
                    log,
                    incident: fault.map(|(_, incident)| incident),
                })
            }
            "fault" => {
                let FaultLine { event, first, second, incident, .. } = serde_json::from_str(text)?;
                let (index, _, seating) =
                    self.locate(&event, [&first, &second], incident.number)?;
                self.fault = Some(((index, seating, incident.number), incident.into()));
                return Ok(None);
            }
            "timing" => {
                let TimingLine { event, bot, clock } = serde_json::from_str(text)?;
                let (index, event) = self.event(&event)?;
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

    fn event(&self, name: &str) -> Result<(usize, &Event)> {
        let found = self.plan.events.iter().enumerate().find(|(_, event)| event.name == name);
        found.ok_or_else(|| anyhow!("the plan has no event {}", quoted(name)))
    }

    fn locate(
        &self,
        event: &str,
        [first, second]: [&str; 2],
        number: u64,
    ) -> Result<(usize, &Event, Seating)> {
        let (index, event) = self.event(event)?;
        let seating =
            Seating { first: bot_index(event, first)?, second: bot_index(event, second)? };
        let planned =
            event.plays(seating) && number < event.games && seating.number(number / 2) == number;
        ensure!(planned, "the plan has no game {number} with these players");
        Ok((index, event, seating))
    }
}

/// Where a header begins in the middle of a line.
fn seam(line: &str) -> Option<usize> {
    line.rfind(HEADER_START)
        .filter(|&at| at > 0 && serde_json::from_str::<IgnoredAny>(line).is_err())
}

fn bot_index(event: &Event, bot: &str) -> Result<usize> {
    event.index_of(bot).ok_or_else(|| anyhow!("{} has no bot {}", event.label(), quoted(bot)))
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

fn replayer<G: Variant>(game: &G, event: &Event, seed: u64) -> Replayer {
    let (game, openings) = (game.clone(), OpeningBook::new(game, event, seed));
    Box::new(move |line| {
        replay(
            &game,
            openings.as_ref().map_err(|error| anyhow!("the plan's openings: {error}"))?,
            line,
        )
    })
}

fn replay<G: Variant>(game: &G, openings: &OpeningBook<G>, line: GameLine) -> Result<GameLog> {
    let mut position = game.start();
    openings.set_up(line.number / 2, &mut position);
    ensure!(
        line.opening.is(&position),
        "its opening is {}, where the plan has {position}",
        line.opening
    );
    let mut score = Score::default();
    for &mv in &line.moves {
        score
            .play(game, &mut position, mv)
            .map_err(|why| anyhow!("move {} is illegal: {why}", score.plies + 1))?;
        score.hash_move(mv);
    }
    score.forfeit = (line.end != FINISHED).then(|| line.end.parse().ok()).flatten();
    ensure!(
        score.forfeit.is_some() || line.end == FINISHED,
        "{} is no end of a game",
        quoted(&line.end)
    );
    ensure!(
        score.forfeit.is_none() || !game.is_over(&position),
        "the game was over before its forfeit"
    );
    let winner = score.winner(game, &position).context("the moves stop before the game is over")?;
    ensure!(
        [line.first, line.second][winner.index()] == line.winner,
        "the moves give another winner"
    );
    Ok(GameLog { number: line.number, opening: line.opening, moves: line.moves, score, winner })
}
