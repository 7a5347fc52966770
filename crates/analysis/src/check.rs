//! The step-by-step result of `referee check`. The fields are serialised as its JSON output.

use std::time::Duration;

use serde::Serialize;

use crate::asking::{Fault, Refusal, Startup};
use crate::plan::{BotSpec, Entry, GameSettings};
use crate::text::seconds;
use crate::variants::{self, PositionData};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    Starts,
    Games,
    Legal,
    Time,
    Ahead,
    Repeatable,
}

/// The outcome of a step, in increasing order of severity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Skipped,
    Ok,
    Warning,
    Failed,
}

#[derive(Serialize)]
pub struct CheckStep {
    pub step: Topic,
    /// The game that the step ran in, or `None` if the step applies to all games.
    pub game: Option<&'static str>,
    /// The game's rules as text, which distinguish two events of the same game.
    pub rules: Option<String>,
    pub status: Status,
    pub detail: String,
    pub fault: Option<Fault>,
    pub position: Option<PositionData>,
    pub seed: Option<u64>,
    pub reproduce: Option<String>,
    /// The text shown to students instead of a `detail` that mentions the referee's flags.
    #[serde(skip)]
    pub student_detail: Option<String>,
}

impl CheckStep {
    pub fn new(step: Topic, status: Status, detail: impl Into<String>) -> CheckStep {
        CheckStep {
            step,
            game: None,
            rules: None,
            status,
            detail: detail.into(),
            fault: None,
            position: None,
            seed: None,
            reproduce: None,
            student_detail: None,
        }
    }
}

/// The check results for one game, for a bot that started successfully.
pub struct GameCheck {
    pub start_time: Duration,
    pub steps: Vec<CheckStep>,
}

#[derive(Serialize)]
pub struct CheckReport {
    pub bot: String,
    pub entry: Entry,
    pub passed: bool,
    /// The games that the bot plays.
    pub games: Vec<&'static str>,
    pub steps: Vec<CheckStep>,
    /// Whether the check only replayed one query, as the command that reproduces a fault does.
    #[serde(skip)]
    pub is_replay: bool,
}

impl CheckReport {
    pub fn new<'a>(
        bot: &BotSpec,
        entry: Entry,
        checks: impl Iterator<Item = (&'a GameSettings, Startup<GameCheck>)>,
    ) -> CheckReport {
        let mut games = Vec::new();
        let mut claims = Vec::new();
        let mut game_steps = Vec::new();
        let mut slowest = Duration::ZERO;
        let mut first_failure = None;
        let mut with_hint = None;
        for (GameSettings { rules, .. }, startup) in checks {
            let game = variants::info(rules).name;
            match startup {
                Startup::Ready(checked) => {
                    games.push(game);
                    claims.push(format!("plays {rules}"));
                    slowest = slowest.max(checked.start_time);
                    game_steps.extend(checked.steps.into_iter().map(|step| CheckStep {
                        game: Some(game),
                        rules: Some(rules.to_string()),
                        ..step
                    }));
                }
                Startup::Declined(refusal) => {
                    claims.push(format!("declines {game} ({})", refusal.reason));
                    with_hint = with_hint.or(refusal.hint.is_some().then_some(refusal));
                }
                Startup::Failed(fault) => first_failure = first_failure.or(Some((game, fault))),
            }
        }

        let mut steps = vec![match first_failure {
            Some((game, fault)) => failed_start_step(game, fault),
            None => start_step((!games.is_empty()).then_some(slowest)),
        }];
        if !claims.is_empty() {
            steps.push(games_step(&claims, !games.is_empty(), with_hint));
        }
        steps.extend(game_steps);
        let passed = steps.iter().all(|step| step.status != Status::Failed);
        CheckReport { bot: bot.name.clone(), entry, passed, games, steps, is_replay: false }
    }

    /// Fails the check if the bot plays fewer than `count` games, the number an assignment
    /// requires.
    pub fn require_games(&mut self, count: usize) {
        let games_step = self.steps.iter_mut().find(|step| step.step == Topic::Games);
        if let Some(step) = games_step.filter(|_| self.games.len() < count) {
            step.status = Status::Failed;
            self.passed = false;
        }
    }

    /// Removes advice that mentions the referee's flags, since the assignment sets them for
    /// students.
    pub fn address_to_student(&mut self) {
        for step in &mut self.steps {
            step.fault = step.fault.take().map(Fault::for_student);
            if let Some(detail) = step.student_detail.take() {
                step.detail = detail;
            }
        }
    }

    /// The worst status of a topic in any game.
    pub fn status(&self, topic: Topic) -> Status {
        let statuses = self.steps.iter().filter(|step| step.step == topic).map(|step| step.status);
        statuses.max().unwrap_or(Status::Skipped)
    }

    /// The first failure or, without one, the first warning.
    pub fn first_problem(&self) -> Option<&CheckStep> {
        let first = |status| self.steps.iter().find(|step| step.status == status);
        first(Status::Failed).or_else(|| first(Status::Warning))
    }
}

/// `slowest` is the longest time that a start took, or `None` if the bot declined every game.
fn start_step(slowest: Option<Duration>) -> CheckStep {
    let detail = match slowest {
        Some(time) => format!("it starts, in {}", seconds(time.as_secs_f64())),
        None => "it starts".into(),
    };
    CheckStep::new(Topic::Starts, Status::Ok, detail)
}

fn failed_start_step(game: &str, fault: Fault) -> CheckStep {
    let detail = format!("it does not start for {game}: {}", fault.detail);
    CheckStep { fault: Some(fault), ..CheckStep::new(Topic::Starts, Status::Failed, detail) }
}

/// Each of the `claims` says that the bot plays or declines a game. `refusal` is the first refusal
/// that carries its own hint.
fn games_step(claims: &[String], plays_any: bool, refusal: Option<Refusal>) -> CheckStep {
    let detail = format!("it {}", claims.join("; it "));
    if plays_any {
        return CheckStep::new(Topic::Games, Status::Ok, detail);
    }
    let usual = "choose rules that it plays with --game, --heaps and the like, or make its start accept these";
    let advice = refusal.clone().and_then(|refusal| refusal.hint).unwrap_or(usual.into());
    let for_student = refusal.and_then(|refusal| refusal.for_student().hint);
    CheckStep {
        student_detail: Some(
            for_student.map_or(detail.clone(), |hint| format!("{detail}; {hint}")),
        ),
        ..CheckStep::new(Topic::Games, Status::Failed, format!("{detail}; {advice}"))
    }
}
