//! Asking the languages' own tools about files that may be bots.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use ishitori_analysis::plan::{DEFAULT_MOVE_TIME_MS, GameSettings, Limits};
use ishitori_analysis::progress::Unobserved;
use ishitori_analysis::variants::AnyRules;
use ishitori_core::Nim;

use super::candidate::Candidate;
use crate::os::sandbox;
use crate::players::languages::{self, Outline, Source};
use crate::players::launch::Spawner;
use crate::players::process::Owner;
use crate::players::{Rehearsal, rehearse};

/// Looks into one folder, with no more rights than its bots will have.
pub struct Inspector {
    spawner: Spawner,
    may_run: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("only building or running its files can tell which is the entry")]
pub(super) struct NeedsRunning;

impl Inspector {
    /// `sandbox` is as in a bot: if it is confined, what it may read beside its own files.
    pub fn new(folder: &Path, sandbox: Option<&[PathBuf]>) -> Result<Inspector> {
        if sandbox.is_some() {
            sandbox::prove()?;
        }
        let owner = Owner::new(folder.display().to_string(), Arc::new(Unobserved), None);
        let sandbox = sandbox.map(|allowed| [allowed, &[folder.into()]].concat());
        Ok(Inspector {
            spawner: Spawner { owner, sandbox, watch: None, copied_folder: None },
            may_run: true,
        })
    }

    /// One that builds and runs no file. Where it would have to, it fails with [`NeedsRunning`].
    pub(super) fn reading_only(self) -> Inspector {
        Inspector { may_run: false, ..self }
    }

    /// Outlines those of some files that are source, with one call for each language.
    pub(super) fn candidates(&self, files: Vec<PathBuf>) -> Result<Vec<Candidate>> {
        let unread = |file: PathBuf| Candidate {
            language: languages::of(&file),
            outline: Outline::default(),
            file,
        };
        let mut candidates: Vec<Candidate> = files.into_iter().map(unread).collect();
        let mut done = Vec::new();
        for language in candidates.iter().filter_map(|each| each.language).collect::<Vec<_>>() {
            if done.contains(&language) {
                continue;
            }
            ensure!(self.may_run || languages::is_only_parsed(language), NeedsRunning);
            done.push(language);
            let own: Vec<&mut Candidate> =
                candidates.iter_mut().filter(|each| each.language == Some(language)).collect();
            let files: Vec<PathBuf> = own.iter().map(|each| each.file.clone()).collect();
            for (candidate, outline) in
                own.into_iter().zip(language.outlines(&files, &self.spawner)?)
            {
                candidate.outline = outline;
            }
        }
        Ok(candidates)
    }

    /// Rehearses a file that may be a program, and corrects its outline if it is none. `root` is
    /// its own folder, if it has one.
    pub(super) fn confirm_program(
        &self,
        candidate: &mut Candidate,
        root: Option<&Path>,
    ) -> Result<()> {
        if !candidate.outline.may_be_program {
            return Ok(());
        }
        ensure!(self.may_run, NeedsRunning);
        let source = Source { root: root.map(Path::to_owned), ..Source::loose(&candidate.file) };
        // A file that cannot be built will say so when it is started.
        let ways = match languages::ways(&source, &self.spawner) {
            Ok(ways) => ways,
            Err(stop) => return stop.into_fault().map(drop),
        };
        let settings = GameSettings {
            rules: AnyRules::Nim(Nim::default()),
            move_time_ms: DEFAULT_MOVE_TIME_MS,
            limits: Limits::DEFAULT,
        };
        let rehearsal = rehearse(&ways.programs, &self.spawner, &settings, &Default::default())?;
        candidate.outline.may_be_program = !matches!(rehearsal, Rehearsal::DoesNotAnswer(_));
        Ok(())
    }
}
