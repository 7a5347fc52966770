//! The hidden subcommand that loads a library and answers for it.
//!
//! It is started with a socket as its standard input and the shared mapping as
//! its standard output. Both are moved aside before the library is loaded, so
//! nothing that the library reads or prints can reach them.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use ishitori_bot::ffi;
use ishitori_core::{Game, Position};
use serde_json::{Value, json};

use super::library::{Mailbox, SEED_WORDS};
use super::protocol::Hello;
use crate::os::library::{Library, StartData};
use crate::os::runtime::prepare_for_crashes;
use crate::os::shared::Shared;
use crate::variants::{Variant, with_game};

pub const SUBCOMMAND: &str = "host-library";

pub fn serve(path: &Path) -> Result<()> {
    let mut socket = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let shared = Shared::map(&rustix::stdio::stdout().try_clone_to_owned()?.into())?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(rustix::stdio::stderr())?;
    prepare_for_crashes();

    let mut line = String::new();
    socket.read_line(&mut line)?;
    let hello: Hello = serde_json::from_str(&line)?;
    let started = start(path, &hello);
    let greeting = started.as_ref().map_or_else(Value::clone, |_| json!({"ready": true}));
    socket.get_mut().write_all(format!("{greeting}\n").as_bytes())?;
    let Ok(library) = started else { return Ok(()) };

    let layout = with_game!(&hello.rules, |game| Layout::of(&game.start()));
    let (mailbox, mut order) = (Mailbox::of(&shared), [0; 4]);
    while socket.read_exact(&mut order).is_ok() {
        answer(&library, &layout, &mailbox, u32::from_ne_bytes(order));
        socket.get_mut().write_all(&[0])?;
    }
    Ok(())
}

/// The started library, or the greeting that says why there is none.
fn start(path: &Path, hello: &Hello) -> Result<Library, Value> {
    let library = Library::open(path).map_err(|cause| json!({"error": cause}))?;
    let options = Value::from(hello.options.clone()).to_string();
    let options = CString::new(options).expect("JSON escapes zero bytes");
    let started = with_game!(&hello.rules, |rules| {
        let ([game, goal], start) = (rules.c_codes(), rules.start());
        library.start(&StartData {
            game,
            goal,
            heaps: start.heaps(),
            max_take: rules.max_take(),
            move_time_ms: hello.move_time_ms,
            options: &options,
        })
    });
    match started {
        (ffi::READY, _) => Ok(library),
        (ffi::DECLINED, reason) => Err(json!({"ready": false, "reason": reason})),
        (status, reason) => {
            Err(json!({"error": reason.unwrap_or(format!("ishitori_start returned {status}"))}))
        }
    }
}

/// How a position's numbers divide into heaps and holdings.
struct Layout {
    heaps: usize,
    numbers: usize,
}

impl Layout {
    fn of(position: &impl Position) -> Layout {
        Layout { heaps: position.heaps().len(), numbers: position.numbers().len() }
    }
}

fn answer(library: &Library, layout: &Layout, mailbox: &Mailbox, count: u32) {
    let load = |word: &AtomicU32| word.load(Ordering::Relaxed);
    let questions = mailbox.questions.chunks_exact(SEED_WORDS + layout.numbers);
    for ((question, answer), done) in questions.zip(mailbox.answers.chunks_exact(2)).zip(1..=count)
    {
        let seed = u64::from(load(&question[0])) | u64::from(load(&question[1])) << 32;
        let (heaps, holdings) = question[SEED_WORDS..].split_at(layout.heaps);
        let holdings = match holdings {
            [mine, theirs] => [load(mine), load(theirs)],
            _ => [0, 0],
        };
        let mv = library.choose(heaps, holdings, seed);
        answer[0].store(mv.heap, Ordering::Relaxed);
        answer[1].store(mv.take, Ordering::Relaxed);
        mailbox.answered.store(done, Ordering::Release);
    }
}
