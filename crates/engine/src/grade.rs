//! Grading a class: each bot against perfect play, and then all against each other.

use anyhow::Result;
use ishitori_analysis::asking::Startup;
use ishitori_analysis::compare::{ClassEntry, ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::grades::{BotGrade, Grades};
use ishitori_analysis::plan::{Bot, BotSource, Event, GameSettings, Openings, Plan};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::report::Report;

use crate::compare::compare_class;
use crate::context::RunContext;
use crate::players::{Code, Entrant};
use crate::tournament::{self, RunOptions, Shortfall};

/// How many mistakes and faults are kept for a bot's feedback.
const LISTED: usize = 10;
const REFERENCES: [&str; 2] = ["perfect", "random"];

pub struct GradeSettings {
    pub game: GameSettings,
    pub sampling: Sampling,
    /// For each two bots of the class tournament.
    pub games: u64,
}

pub fn grade(bots: &[Bot], settings: &GradeSettings, context: &RunContext) -> Result<Grades> {
    let (games, sampling) = (vec![settings.game.clone()], settings.sampling);
    let comparing = CompareSettings {
        games,
        sampling,
        positions: None,
        against: Vec::new(),
        baseline: None,
        most_listed: LISTED,
        with_map: true,
    };
    let mut grades = compare_class(bots, &comparing, context, grade_one)?;
    let plays = |grade: &BotGrade| {
        matches!(
            grade.entry.status,
            ClassStatus::Clean | ClassStatus::Mistakes | ClassStatus::Faults
        )
    };
    let entrant = |(bot, grade): (&Bot, &BotGrade)| Bot {
        recorded: grade.comparison.as_ref().and_then(|found| found.recorded.clone()),
        ..bot.clone()
    };
    let field = |is_wanted: &dyn Fn(&BotGrade) -> bool| {
        bots.iter()
            .zip(&grades)
            .filter(|(_, grade)| is_wanted(grade))
            .map(entrant)
            .collect::<Vec<Bot>>()
    };

    // A spot check gives no rates, so those bots play for theirs.
    let (class, mut unrated) =
        (field(&plays), field(&|grade| plays(grade) && grade.rates[0].is_none()));
    let references = REFERENCES.map(|name| {
        Bot::new(format!("builtin:{name}"), BotSource::Builtin(name.into()), "".as_ref())
    });
    let runners = Vec::from(references.each_ref().map(|bot| bot.name.clone()));
    unrated.extend(references);
    let gauntlet = Event {
        gauntlet: Some("built-ins".into()),
        runners: runners.clone(),
        games: 1000,
        ..event(&unrated, Openings::Start, settings)
    };
    for report in
        play(unrated, gauntlet, settings, context)?.iter().flat_map(|report| &report.events)
    {
        let table = &report.pairings;
        for (bot, grade) in bots
            .iter()
            .zip(&mut grades)
            .filter_map(|(bot, grade)| Some((table.event.index_of(&bot.name)?, grade)))
        {
            grade.rates = [0, 1]
                .map(|at| table.head_to_head(bot, table.event.index_of(&runners[at])?)?.rate());
        }
    }
    let round_robin = event(&class, Openings::Random, settings);
    Ok(Grades { tournament: play(class, round_robin, settings, context)?, grades })
}

fn grade_one(entrant: &Entrant, startup: Startup<Comparison>) -> BotGrade {
    let mut comparison = None;
    let mut entry = ClassEntry::new(
        &entrant.bot,
        entrant.entry(),
        startup.map(|found| comparison.insert(found.described()).summary.clone()),
    );
    if let Code::Missing(_) = entrant.code {
        entry.status = ClassStatus::Missing;
    }
    let summary = entry.summary.as_ref();
    let score = summary.and_then(|summary| {
        Some(summary.accuracy? * (summary.positions as f64 / summary.all_positions as f64))
    });
    let rate = |at: usize| {
        summary?.against.get(at).map(|against| (against.chance.first + against.chance.second) / 2.0)
    };
    BotGrade { score: score.unwrap_or(0.0), rates: [0, 1].map(rate), entry, comparison }
}

fn event(bots: &[Bot], openings: Openings, settings: &GradeSettings) -> Event {
    let mut bots: Vec<String> = bots.iter().map(|bot| bot.name.clone()).collect();
    bots.sort();
    Event {
        name: "Class tournament".into(),
        rules: settings.game.rules.clone(),
        openings,
        games: settings.games.next_multiple_of(2),
        move_time_ms: settings.game.move_time_ms,
        bots,
        gauntlet: None,
        runners: Vec::new(),
        skipped: Vec::new(),
    }
}

fn play(
    bots: Vec<Bot>,
    event: Event,
    settings: &GradeSettings,
    context: &RunContext,
) -> Result<Option<Report>> {
    let plan = Plan {
        seed: settings.sampling.seed,
        limits: settings.game.limits,
        bots,
        events: vec![event],
        failures: Default::default(),
    };
    let options = RunOptions {
        seeded: true,
        max_processes: 64,
        keep_going: true,
        record: None,
        resume: false,
        reuse: Vec::new(),
        shard: None,
        keep_samples: true,
    };
    match tournament::run(plan, &options, context) {
        Ok(outcome) if outcome.interrupted => Err(crate::os::signals::Interrupted.into()),
        Ok(outcome) => Ok(Some(outcome.report)),
        Err(error) if error.is::<Shortfall>() => Ok(None),
        Err(error) => Err(error),
    }
}
