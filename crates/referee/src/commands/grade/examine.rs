//! From the submissions of a download to the gradebook of the whole class.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ishitori_analysis::grades::{Reranking, Student};
use ishitori_analysis::plan::{Bot, BotSource, ScriptKind};
use ishitori_analysis::policy::{Play, StoredPlay};
use ishitori_engine::context::RunContext;
use ishitori_engine::discovery::download::{Download, Submission};
use ishitori_engine::grade::{self, GradeSettings};
use ishitori_engine::ledger::{Identity, LEDGER, Roster};
use ishitori_engine::os::{sandbox, threads};
use ishitori_render::gradebook::{GradeRow, Gradebook};

use super::args::Args;
use crate::commands::flags;
use crate::config::bots::{options, spec};
use crate::config::{GameChoice, Task, values};

/// Everything that the flags and the assignment's file decide.
pub struct Examination {
    pub task: Task,
    pub settings: GradeSettings,
    kind: Option<ScriptKind>,
    is_anonymous: bool,
}

/// The gradebook, with the play of each submission that was graded now.
pub struct Graded {
    pub book: Gradebook,
    pub plays: Vec<Option<StoredPlay>>,
    /// Whether the standings of an earlier run stay, since they cannot be computed again.
    pub keeps_standings: bool,
}

impl Examination {
    pub fn new(args: &Args, choice: &GameChoice, file: Option<&Path>) -> Result<Examination> {
        let mut task = Task::load(file, choice, &args.assignment_flags())?;
        task.entry.options.extend(options::for_all(&args.option)?);
        let seed = flags::parse("--seed", &args.seed, values::seed)?.or(task.seed).unwrap_or(0);
        let game = task.assignment.parts[0].game.clone();
        let mut sampling = flags::for_grading(flags::sampling(&args.samples, seed)?, choice, &game);
        if let Some(budget) =
            flags::parse("--time-budget", &args.time_budget, values::time_or_none)?
        {
            sampling.time_budget = budget;
        }
        let games = flags::parse("--games", &args.games, values::games)?.unwrap_or(200);
        Ok(Examination {
            task,
            settings: GradeSettings { game, sampling, games },
            kind: flags::parse("--kind", &args.kind, spec::kind)?,
            is_anonymous: args.anonymous,
        })
    }

    /// Says how each submission's bot is called, and whether it is confined.
    pub fn enter(
        &self,
        download: &mut Download,
        args: &Args,
        choice: &GameChoice,
        file: Option<&Path>,
    ) -> Result<()> {
        let mut sandbox = if args.no_sandbox { None } else { choice.sandbox_anyway(file)? };
        if let Some(Err(error)) = sandbox.as_ref().map(|_| sandbox::prove()) {
            ensure!(
                args.dry_run,
                "{error}\nhelp: --no-sandbox grades without it, for code that you trust"
            );
            // A dry run only parses the submissions.
            sandbox = None;
        }
        for bot in download.submissions.iter_mut().flat_map(|submission| &mut submission.bot) {
            self.task.entry.apply(bot);
            bot.sandbox.clone_from(&sandbox);
            if matches!(bot.source, BotSource::Source(_)) {
                bot.kind = self.kind.or(bot.kind);
            }
        }
        Ok(())
    }

    /// Grades the submissions, which were unpacked in `scratch`, and adds the students who are kept.
    pub fn grade(
        &self,
        submissions: &[Submission],
        roster: &Roster,
        scratch: &Path,
        context: &RunContext,
    ) -> Result<Graded> {
        let assignment = &self.task.assignment;
        let kept = Kept::read(roster, &self.settings).with_context(|| {
            format!("{LEDGER} is damaged\nhelp: grade the whole class again, without --update")
        })?;
        let named = || submissions.iter().zip(&roster.graded);
        let bots: Vec<Bot> = named().filter_map(|(work, who)| self.bot(work, who)).collect();
        let mut grades = grade::grade(&bots, &self.settings, context)?;
        let sampling = self.settings.sampling;
        grade::examine_later_parts(
            &bots,
            &mut grades.grades,
            assignment,
            sampling,
            grade::LISTED,
            context,
        )?;

        let mut plays = std::mem::take(&mut grades.plays);
        let mut of_bots = plays.iter().map(|play| play.as_ref().map(StoredPlay::new));
        let stored = |work: &Submission| work.bot.as_ref().ok().and_then(|_| of_bots.next()?);
        let stored = submissions.iter().map(stored).collect();
        let students = named().map(|(work, who)| self.student(work, who)).collect();
        let mut book = Gradebook::new(students, grades, assignment, scratch);
        let mut keeps_standings = false;
        if !kept.rows.is_empty() {
            plays.extend(kept.plays);
            let rules = &self.settings.game.rules;
            let reranking = threads::within(context.jobs, || {
                Reranking::new(rules, plays, sampling.seed, &*context.observer)
            })??;
            keeps_standings = !reranking.is_computed;
            book.join(kept.rows, reranking);
        }
        Ok(Graded { book, plays: stored, keeps_standings })
    }

    /// A submission's bot, under the name that classmates will see.
    fn bot(&self, submission: &Submission, identity: &Identity) -> Option<Bot> {
        let name = if self.is_anonymous { &identity.alias } else { &identity.bot };
        Some(Bot { name: name.clone(), ..submission.bot.clone().ok()? })
    }

    fn student(&self, submission: &Submission, identity: &Identity) -> Student {
        Student {
            name: identity.bot.clone(),
            id: identity.id.clone(),
            alias: self.is_anonymous.then(|| identity.alias.clone()),
            page: identity.page(),
            late: submission.late,
            failure: submission.bot.clone().err(),
            remark: submission.remark(),
        }
    }
}

/// The students of an earlier run who are not graded again.
#[derive(Default)]
struct Kept {
    rows: Vec<GradeRow>,
    plays: Vec<Option<Play>>,
}

impl Kept {
    fn read(roster: &Roster, settings: &GradeSettings) -> Result<Kept> {
        let mut kept = Kept::default();
        for record in &roster.kept {
            kept.rows.push(serde_json::from_value(record.row.clone())?);
            let play = record.play.as_ref().map(|play| play.restore(&settings.game.rules));
            kept.plays.push(play.transpose()?);
        }
        Ok(kept)
    }
}
