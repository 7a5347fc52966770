//! Unpacks all submissions, and sets the sandbox or user that isolates their bots.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ishitori_analysis::plan::BotSpec;
use ishitori_runner::context::RunContext;
use ishitori_runner::listing::file_name;
use ishitori_runner::sandbox;
use ishitori_runner::sys::users;

use super::notices;
use super::request::{Protection, Request, Submissions};
use crate::download::{Download, Handouts, Reading};
use crate::ledger::{Identity, merge, owner_of};

/// `known` has the students of the folder that is updated.
pub fn read(
    request: &mut Request,
    mut known: Vec<Identity>,
    scratch: &Path,
    context: &RunContext,
) -> Result<Download> {
    let mut all: Option<Download> = None;
    for (index, submissions) in request.submissions.iter().enumerate() {
        let download =
            read_one(submissions, request, &known, &scratch.join(index.to_string()), context)?;
        let is_new =
            |it: &Identity| !known.iter().any(|old| (&old.name, &old.id) == (&it.name, &it.id));
        known.extend(Vec::from_iter(download.submissions.iter().map(Identity::of).filter(is_new)));
        all = Some(match all {
            Some(earlier) => merge(earlier, download).context("cannot merge the downloads")?,
            None => download,
        });
    }
    let Some(mut download) = all else { return Ok(Download::plain(Vec::new())) };

    let Protection { mut sandbox, fallback_user } = request.protection.clone();
    let mut user = None;
    if let Some(Err(error)) = sandbox.as_ref().map(|_| sandbox::self_test()) {
        // A dry run only parses the submissions.
        if !request.is_dry_run && fallback_user.is_none() {
            bail!(
                "{error}\nhelp: --no-sandbox grades without it, for code that you trust: a \
                 submission can then read, change and delete all that you can, the grades too"
            );
        }
        (sandbox, user) = (None, fallback_user);
    }
    if user.is_some() {
        context
            .observer
            .note("the sandbox cannot be used here, so the bot runs as the user of --bot-user");
        share_with_other_users(request, scratch)?;
    }
    for bot in download.submissions.iter_mut().flat_map(|submission| &mut submission.bot) {
        (bot.sandbox, bot.user) = (sandbox.clone(), user);
    }
    Ok(download)
}

fn read_one(
    submissions: &Submissions,
    request: &Request,
    known: &[Identity],
    scratch: &Path,
    context: &RunContext,
) -> Result<Download> {
    let adapters = request.assignment.parts.iter().filter_map(|part| part.entry.adapter.as_deref());
    let reading = Reading {
        layout: request.layout,
        encoding: request.encoding,
        handouts: Handouts::read(adapters.chain(request.assignment_file).chain(request.sheet)),
        scratch,
        observer: &*context.observer,
    };
    if let Some(path) = submissions.path()
        && let Some(owner) = owner_of(path, known)
    {
        let mut download = reading.one(path)?;
        for work in &mut download.submissions {
            (work.name, work.id) = (owner.name.clone(), owner.id.clone());
        }
        return Ok(download);
    }
    match submissions {
        Submissions::Class(path) => {
            let download = reading.download(path)?;
            if !request.is_dry_run {
                notices::download(&download, reading.observer);
            }
            Ok(download)
        }
        Submissions::One(path) => reading.one(path),
        Submissions::Listed(bots) => {
            let confined = |bot: &_| {
                BotSpec { sandbox: request.protection.sandbox.clone(), ..BotSpec::clone(bot) }
                    .into()
            };
            let mut download = Download::plain(bots.iter().map(confined).collect());
            if !request.is_dry_run {
                reading.copy_listed(&mut download);
            }
            Ok(download)
        }
    }
}

/// Lets the bot's user read the submission and a copy of each adapter, but not the assignment file.
fn share_with_other_users(request: &mut Request, scratch: &Path) -> Result<()> {
    let adapters = request.assignment.parts.iter_mut().flat_map(|part| &mut part.entry.adapter);
    for (index, adapter) in adapters.enumerate() {
        let folder = scratch.join(format!("adapter-{index}"));
        let copy = folder.join(file_name(adapter));
        fs::create_dir(folder)?;
        fs::copy(&adapter, &copy)?;
        *adapter = copy;
    }
    Ok(users::let_all_read(scratch)?)
}
