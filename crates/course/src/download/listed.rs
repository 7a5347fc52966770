//! Copies the bots that a tournament file lists, so that they can write beside their code as
//! submissions can.

use std::path::Path;

use ishitori_analysis::plan::{BotSource, BotSpec};
use ishitori_runner::languages::cargo;
use ishitori_runner::spec::BotPaths;

use super::archive::{Kind, Listing, NameEncoding};
use super::layouts::RawSubmission;
use super::unpack::Unpacker;

/// Copies the bot's files into `dir`. Returns `None` if the bot may depend on its location: it may
/// read outside its own files, or it has links or a Python virtual environment.
pub fn copy(bot: &BotSpec, dir: &Path, mut unpacker: Unpacker) -> Option<BotSpec> {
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
    unpacker.unpack(&mut listing.archive, &RawSubmission::unowned(&listing.entries)).ok()?;
    let source = BotSource::Source(".".into());
    Some(BotSpec { source, dir: dir.into(), runs_in_copy: true, ..bot.clone() })
}
