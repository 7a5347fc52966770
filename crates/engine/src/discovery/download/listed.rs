//! Bots that a tournament file lists, which may write beside their code as submissions may.

use std::path::Path;

use ishitori_analysis::plan::{Bot, BotSource};

use super::archive::{Kind, Listing, NameEncoding};
use super::layouts::Handin;
use super::unpack::Unpacker;
use crate::players::languages::cargo;
use crate::players::launch::BotPaths;

/// The bot with its files copied into `dir`. It is `None` for one that may need the place where it
/// is: for what it may read outside its own files, for its links or for its Python environment.
pub fn copy(bot: &Bot, dir: &Path, mut unpacker: Unpacker) -> Option<Bot> {
    let BotSource::Source(path) = &bot.source else { return None };
    let given = bot.path(path);
    let is_isolated = bot.sandbox.as_ref().is_some_and(Vec::is_empty);
    if !is_isolated || given.ends_with(cargo::MANIFEST) || given.with_file_name(".venv").exists() {
        return None;
    }
    let mut listing = match given.is_dir() {
        true => Listing::open(&given, NameEncoding::Unknown, 0).ok()?,
        false => Listing::of_one_file(&given).ok()?,
    };
    if listing.entries.iter().any(|entry| entry.kind == Kind::Other || entry.is_of_environment()) {
        return None;
    }
    unpacker.unpack(&mut listing.archive, &Handin::unowned(&listing.entries)).ok()?;
    let source = BotSource::Source(".".into());
    Some(Bot { source, dir: dir.into(), runs_in_copy: true, ..bot.clone() })
}
