//! The hidden subcommand that loads a library bot and answers the referee's questions with it.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Relaxed, Release};

use anyhow::{Context, Result};
use ishitori_analysis::asking::{MOVE_WORDS, Stop};
use ishitori_analysis::variants::with_game;
use ishitori_bot::ffi;
use ishitori_core::{Game, Position};
use serde_json::{Value, json};

use super::handshake::Hello;
use super::shared_file::{COUNT, MOVES, QUESTIONS};
use crate::launch::{Launch, LaunchKind, binary};
use crate::sys::files;
use crate::sys::library::{self, Library, StartData};
use crate::sys::mapping::Mapping;

pub const SUBCOMMAND: &str = "host-library";

/// ISHITORI_UNREACHABLE of ishitori.h.
const UNREACHABLE: ffi::Move = ffi::Move { heap: 0x8000_0000, take: 0 };

/// The launch of the host of a library.
pub fn launch(library: &Path, dir: &Path) -> Result<Launch, Stop> {
    binary::refuse_foreign(library)?;
    let referee = files::own_program()?;
    let launch = Launch::new(LaunchKind::LibraryHost, &referee, dir);
    Ok(launch.arg(SUBCOMMAND).arg(library).reading([referee]))
}

pub fn serve(path: &Path) -> Result<()> {
    let mut replies = &library::take_standard_input()?;
    let mut batches = BufReader::new(replies);
    library::prepare_for_crashes();

    let mut line = String::new();
    batches.read_line(&mut line)?;
    let hello: Hello = serde_json::from_str(&line)?;
    let job = hello.host.context("only the referee can start this command")?;
    let mapping = Mapping::new(&File::options().read(true).write(true).open(job.shared_file)?)?;
    let shared = mapping.words();
    let options = Value::from(hello.options).to_string();
    let options = CString::new(options).expect("JSON escapes zero bytes");
    let data = with_game!(&hello.rules, |game| StartData::new(game, hello.move_time_ms, options));
    let started = start(path, &data);
    let wants_last_move = started.as_ref().is_ok_and(Library::wants_last_move);
    let wants = Vec::from_iter(wants_last_move.then_some("last_move"));
    let greeting =
        started.as_ref().map_or_else(Value::clone, |_| json!({"ready": true, "wants": wants}));
    replies.write_all(format!("{greeting}\n").as_bytes())?;
    let Ok(library) = started else { return Ok(()) };

    let layout = with_game!(&hello.rules, |game| Layout::of(&game.start(), wants_last_move));
    let mut header = [0_u32; 3];
    while library::wait_for_input(replies)
        .and_then(|()| batches.read_exact(bytemuck::cast_slice_mut(&mut header)))
        .is_ok()
    {
        answer(&library, &data, layout, header[0] as usize, shared, &mut replies)?;
        shared[COUNT].store(0, Release);
        replies.write_all(b"{}\n")?;
    }
    Ok(())
}

/// Loads and starts the library. On failure, returns the handshake reply that says why.
fn start(path: &Path, data: &StartData) -> Result<Library, Value> {
    let library = Library::open(path).map_err(|cause| json!({"error": cause}))?;
    match library.start(data) {
        (ffi::READY, _) => Ok(library),
        (ffi::DECLINED, reason) => Err(json!({"ready": false, "reason": reason})),
        (status, reason) => {
            Err(json!({"error": reason.unwrap_or(format!("ishitori_start returned {status}"))}))
        }
    }
}

/// What follows the seed in a question.
#[derive(Clone, Copy)]
struct Layout {
    heaps: usize,
    has_holdings: bool,
    has_last_move: bool,
}

impl Layout {
    fn of(position: &impl Position, has_last_move: bool) -> Layout {
        let has_holdings = position.holdings().is_some();
        Layout { heaps: position.heaps().len(), has_holdings, has_last_move }
    }
}

#[inline(never)]
fn answer(
    library: &Library,
    data: &StartData,
    layout: Layout,
    count: usize,
    shared: &[AtomicU32],
    replies: &mut impl Write,
) -> io::Result<()> {
    let mut turn = ffi::Turn::default();
    let mut questions = &shared[QUESTIONS..];
    let (answered, moves) = (&shared[COUNT], shared[MOVES..].as_chunks::<MOVE_WORDS>().0);
    for (at, [heap, take]) in moves[..count].iter().enumerate() {
        let [low, high, rest @ ..] = questions else { break };
        turn.seed = u64::from(low.load(Relaxed)) | u64::from(high.load(Relaxed)) << 32;
        let heaps = &rest[..layout.heaps];
        questions = &rest[layout.heaps..];
        if layout.has_holdings
            && let [mine, theirs, rest @ ..] = questions
        {
            (turn.mine, turn.theirs, questions) = (mine.load(Relaxed), theirs.load(Relaxed), rest);
        }
        if layout.has_last_move
            && let [heap, take, rest @ ..] = questions
        {
            turn.last_move = ffi::Move { heap: heap.load(Relaxed), take: take.load(Relaxed) };
            questions = rest;
        }
        let mv = library.choose(data, heaps, &mut turn);
        heap.store(mv.heap, Relaxed);
        take.store(mv.take, Relaxed);
        if mv.take == UNREACHABLE.take && mv.heap == UNREACHABLE.heap {
            report_unreachable(at, replies)?;
        }
        answered.store(at as u32 + 1, Release);
    }
    Ok(())
}

#[cold]
fn report_unreachable(at: usize, replies: &mut impl Write) -> io::Result<()> {
    let detail = "it would leave a position that no one move reaches";
    let fault = json!({"at": at, "topic": "unreachable", "detail": detail});
    replies.write_all(format!("{fault}\n").as_bytes())
}
