//! Reading a record as a stream of verified games.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ishitori_analysis::games::{GameLog, Incident};
use ishitori_analysis::plan::{Event, Plan, Seating, Shard};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::quoted;

use super::entry::{GameKey, RecordEntry, RecordedGame, Timing};
use super::line_reader::{LineReader, RecordEnd, Tracked};
use super::verifier::{self, Verifier};
use crate::record::difference::{Written, require_same_bots, require_same_plan};
use crate::record::format::{
    FaultLine, GameLayout, GameLine, Header, ReadLine, RecordedBot, TimingLine, WrittenLine,
    find_seam, kind_of,
};

/// Room for the longest game that the limits allow.
const LONGEST_LINE: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 1 << 26;

const ANOTHER_PLAN: &str = "it is the header of another plan";

pub struct Reader<R> {
    lines: LineReader<R>,
    pub plan: Plan,
    pub bots: Vec<RecordedBot>,
    /// The shard of the record's header, and those of any that follow because files were joined.
    pub shards: Vec<Shard>,
    /// The release that wrote the record.
    pub release: String,
    /// The files that bots have changed, according to the lines read so far.
    pub written: Written,
    /// The locations in concatenated files where a truncated record runs into the next header.
    seams: Vec<String>,
    later_headers: Vec<LaterHeader>,
    pending_fault: Option<PendingFault>,
    latest: Option<LatestGame>,
    /// Each event's verifier, made when the first of its games comes.
    verifiers: Vec<Option<Verifier>>,
}

/// A later header in concatenated records, whose bots' files differ from the first header's. Only
/// files that the bots write may differ, and these are known only at the end of the record.
struct LaterHeader {
    place: String,
    bots: Vec<RecordedBot>,
}

/// A fault whose game is still to be read: a fault's line comes just before its game's.
struct PendingFault {
    game: GameKey,
    incident: Box<Incident>,
}

/// The game that was read last. The next most likely has the same seating, and is then read into
/// the same memory.
struct LatestGame {
    game: RecordedGame,
    layout: GameLayout,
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
        let header = lines
            .advance(LONGEST_HEADER)
            .and_then(|is_whole| Header::read_first(&lines.text, is_whole))
            .with_context(|| lines.place())?;
        Ok(header.map(|header| Reader {
            lines,
            release: header.referee,
            written: Written::new(),
            seams: Vec::new(),
            later_headers: Vec::new(),
            pending_fault: None,
            latest: None,
            verifiers: header.plan.events.iter().map(|_| None).collect(),
            plan: header.plan,
            bots: header.bots,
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
            observer.warn(&format!(
                "{place}: a record that was cut short is joined to the next here; its last line \
                 is left out"
            ));
        }
        if self.end().cut {
            observer
                .warn(&format!("{} ends in the middle of a line, which is left out", self.name()));
        }
    }

    pub fn end(&self) -> RecordEnd {
        self.lines.end
    }

    pub fn next_entry(&mut self) -> Result<Option<RecordEntry<&RecordedGame>>> {
        let entry = if self.try_fast_path() { Some(RecordEntry::Game(())) } else { self.parse()? };
        Ok(entry.map(|entry| match entry {
            RecordEntry::Game(()) => {
                RecordEntry::Game(&self.latest.as_ref().expect("a game has come").game)
            }
            RecordEntry::Timing(timing) => RecordEntry::Timing(timing),
        }))
    }

    /// The fast path: reads the next line if it is a valid game in the referee's own layout, with
    /// the same seating as the previous game.
    #[inline]
    fn try_fast_path(&mut self) -> bool {
        let Some(LatestGame { game, layout }) = &mut self.latest else { return false };
        let Some(verify) = &mut self.verifiers[game.event] else { return false };
        let event = &self.plan.events[game.event];
        game.incident = None;
        self.lines.skip_if(|text| {
            let length = layout.read(text, &mut game.log)?;
            let is_sound =
                event.has_game(game.seating, game.log.number) && verify(&mut game.log).is_ok();
            is_sound.then_some(length)
        })
    }

    /// Reads lines of any layout, up to the next entry. A game is left in `latest`.
    fn parse(&mut self) -> Result<Option<RecordEntry<()>>> {
        while self.lines.advance(LONGEST_LINE).with_context(|| self.lines.place())? {
            let entry =
                self.interpret().or_else(|error| self.interpret_seam().unwrap_or(Err(error)));
            let entry = entry.map_err(|error| {
                anyhow!(
                    "{} is damaged: {error:#}\n\
                     help: delete that line, and --resume plays what is then missing",
                    self.lines.place()
                )
            })?;
            if entry.is_some() {
                return Ok(entry);
            }
        }
        for LaterHeader { place, bots } in self.later_headers.drain(..) {
            let complaint = format!("{place}: {ANOTHER_PLAN}");
            require_same_bots(&self.bots, &bots, &self.written, &complaint)?;
        }
        Ok(None)
    }

    /// Interprets a line that runs into the header of another record. `None` if it does not.
    fn interpret_seam(&mut self) -> Option<Result<Option<RecordEntry<()>>>> {
        let at = find_seam(&self.lines.text)?;
        let header = self.lines.text.split_off(at);
        let before = self.interpret();
        self.seams.extend(before.is_err().then(|| self.place()));
        self.lines.text = header;
        Some(self.interpret().map(|_| before.ok().flatten()))
    }

    fn interpret(&mut self) -> Result<Option<RecordEntry<()>>> {
        let text = &self.lines.text;
        let game_line = serde_json::from_str::<GameLine>(text);
        let kind = match &game_line {
            Ok(line) if line.kind == "game" => None,
            _ => Some(kind_of(text)?),
        };
        match kind.as_deref().unwrap_or("game") {
            "game" => {
                let line = game_line?;
                let key = self.locate(&line.event, [&line.first, &line.second], line.number)?;
                self.accept(key, line.into_log()?)?;
                return Ok(Some(RecordEntry::Game(())));
            }
            "timing" => {
                let TimingLine { event, bot, clock } = serde_json::from_str(text)?;
                let (index, event) = self.event(&event)?;
                ensure!(
                    (0.0..1e15).contains(&clock.seconds) && clock.squares >= 0.0,
                    "the time makes no sense"
                );
                let timing = Timing { event: index, bot: bot_index(event, &bot)?, clock };
                return Ok(Some(RecordEntry::Timing(timing)));
            }
            "fault" => {
                let FaultLine { event, first, second, incident, .. } = serde_json::from_str(text)?;
                let key = self.locate(&event, [&first, &second], incident.number)?;
                self.pending_fault = Some(PendingFault { game: key, incident: incident.into() });
            }
            "read" => self.add_file(serde_json::from_str(text)?),
            "written" => {
                let WrittenLine { bot, file } = serde_json::from_str(text)?;
                self.written.insert((bot, file));
            }
            "header" => {
                let header = Header::read(text)?;
                require_same_plan(&self.plan, &header.plan, ANOTHER_PLAN)?;
                if require_same_bots(&self.bots, &header.bots, &self.written, "").is_err() {
                    self.later_headers.push(LaterHeader { place: self.place(), bots: header.bots });
                }
                self.shards.extend(header.shard);
                self.plan.scoring = header.plan.scoring;
            }
            _ => {}
        }
        Ok(None)
    }

    /// Adds a file hash to a bot. In concatenated records, the bot may already have a different
    /// hash for the file.
    fn add_file(&mut self, ReadLine { bot, file, hash }: ReadLine) {
        let Some(known) = self.bots.iter_mut().find(|known| known.spec.name == bot) else { return };
        if *known.files.entry(file.clone()).or_insert(hash.clone()) != hash {
            let mut other = known.clone();
            other.files.insert(file, hash);
            self.later_headers.push(LaterHeader { place: self.place(), bots: vec![other] });
        }
    }

    /// Verifies a game, and makes it the latest.
    fn accept(&mut self, key: GameKey, mut log: GameLog) -> Result<()> {
        let GameKey { event: index, seating, .. } = key;
        let event = &self.plan.events[index];
        let verify =
            self.verifiers[index].get_or_insert_with(|| verifier::for_event(event, self.plan.seed));
        verify(&mut log)?;
        let incident = self
            .pending_fault
            .take()
            .filter(|fault| fault.game == key && log.score.forfeit.is_some())
            .map(|fault| fault.incident);
        let layout = match self.latest.take() {
            Some(old) if old.game.event == index && old.game.seating == seating => old.layout,
            _ => GameLayout::new(event, seating),
        };
        let game = RecordedGame { event: index, seating, log, incident };
        self.latest = Some(LatestGame { game, layout });
        Ok(())
    }

    fn event(&self, name: &str) -> Result<(usize, &Event)> {
        let found = self.plan.events.iter().enumerate().find(|(_, event)| event.name == name);
        found.ok_or_else(|| anyhow!("the plan has no event {}", quoted(name)))
    }

    fn locate(&self, event: &str, [first, second]: [&str; 2], number: u64) -> Result<GameKey> {
        let (index, event) = self.event(event)?;
        let seating =
            Seating { first: bot_index(event, first)?, second: bot_index(event, second)? };
        let is_planned = event.plays(seating) && event.has_game(seating, number);
        ensure!(is_planned, "the plan has no game {number} with these players");
        Ok(GameKey { event: index, seating, number })
    }
}

fn bot_index(event: &Event, bot: &str) -> Result<usize> {
    event.index_of(bot).ok_or_else(|| anyhow!("{} has no bot {}", event.label(), quoted(bot)))
}
