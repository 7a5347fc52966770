//! The hidden subcommand that loads a library and answers for it.

use std::ffi::{CString, OsString};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use ishitori_analysis::asking::{MOVE_WORDS, SEED_WORDS, Stop};
use ishitori_analysis::variants::with_game;
use ishitori_bot::ffi;
use ishitori_core::{Game, Position};
use serde_json::{Value, json};

use super::greeting::Hello;
use super::mailbox::Mailbox;
use crate::os::files;
use crate::os::library::{Library, StartData};
use crate::os::runtime::{inherited_files, prepare_for_crashes};
use crate::os::shared::Shared;
use crate::players::launch::{Launch, LaunchKind, binary};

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

/// `descriptors` are those of the orders, the replies and the mailbox.
pub fn serve(path: &Path, descriptors: &[OsString]) -> Result<()> {
    let [orders, mut replies, shared] = inherited_files(descriptors)?;
    let mut orders = BufReader::new(orders);
    let shared = Shared::map(&shared)?;
    prepare_for_crashes();

    let mut line = String::new();
    orders.read_line(&mut line)?;
    let hello: Hello = serde_json::from_str(&line)?;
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
    let mailbox = Mailbox::of(&shared);
    let mut order = [0; 4];
    while orders.read_exact(&mut order).is_ok() {
        answer(&library, &data, &layout, &mailbox, u32::from_ne_bytes(order), &mut replies)?;
        replies.write_all(b"{}\n")?;
    }
    Ok(())
}

/// The started library, or the greeting that says why there is none.
fn start(path: &Path, data: &StartData) -> Result<Library, Value> {
    let library = Library::open(path).map_err(|cause| json!({"error": cause}))?;
    if !library.has_heard_of(data) {
        return Err(json!({
            "ready": false,
            "reason": "it was built before this game existed",
            "hint": "teach it these rules, and build it with the files that `referee new` now writes",
        }));
    }
    match library.start(data) {
        (ffi::READY, _) => Ok(library),
        (ffi::DECLINED, reason) => Err(json!({"ready": false, "reason": reason})),
        (status, reason) => {
            Err(json!({"error": reason.unwrap_or(format!("ishitori_start returned {status}"))}))
        }
    }
}

/// How many words of a question are heaps, the whole position, and the last move.
struct Layout {
    heaps: usize,
    numbers: usize,
    last_move: usize,
}

impl Layout {
    fn of(position: &impl Position, wants_last_move: bool) -> Layout {
        Layout {
            heaps: position.heaps().len(),
            numbers: position.numbers().len(),
            last_move: MOVE_WORDS * usize::from(wants_last_move),
        }
    }
}

fn answer(
    library: &Library,
    data: &StartData,
    layout: &Layout,
    mailbox: &Mailbox,
    count: u32,
    replies: &mut impl Write,
) -> std::io::Result<()> {
    let load = |word: &AtomicU32| word.load(Ordering::Relaxed);
    let questions = mailbox.questions.chunks_exact(SEED_WORDS + layout.numbers + layout.last_move);
    for ((question, answer), done) in
        questions.zip(mailbox.answers.chunks_exact(MOVE_WORDS)).zip(1..=count)
    {
        let seed = u64::from(load(&question[0])) | u64::from(load(&question[1])) << 32;
        let (numbers, last_move) = question[SEED_WORDS..].split_at(layout.numbers);
        let (heaps, holdings) = numbers.split_at(layout.heaps);
        let pair =
            |words: &[AtomicU32]| if let [a, b] = words { [load(a), load(b)] } else { [0, 0] };
        let [heap, take] = pair(last_move);
        let mv = library.choose(data, heaps, pair(holdings), seed, ffi::Move { heap, take });
        if (mv.heap, mv.take) == (UNREACHABLE.heap, UNREACHABLE.take) {
            let reply = json!({"at": done - 1, "unreachable": ""});
            replies.write_all(format!("{reply}\n").as_bytes())?;
        }
        answer[0].store(mv.heap, Ordering::Relaxed);
        answer[1].store(mv.take, Ordering::Relaxed);
        mailbox.answered.store(done, Ordering::Release);
    }
    Ok(())
}
