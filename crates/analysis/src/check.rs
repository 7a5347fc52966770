//! What a check found, step by step. The fields are its JSON.

use std::time::Duration;

use serde::Serialize;

use crate::asking::{Fault, Startup};
use crate::plan::{Bot, GameSettings};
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

/// In rising order of concern.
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
    /// `None` for the steps that concern all games.
    pub game: Option<&'static str>,
    pub status: Status,
    pub detail: String,
    pub fault: Option<Fault>,
    pub position: Option<PositionData>,
    pub seed: Option<u64>,
    pub reproduce: Option<String>,
}

impl CheckStep {
    pub fn new(step: Topic, status: Status, detail: impl Into<String>) -> CheckStep {
        let (game, fault, position, seed, reproduce) = Default::default();
        CheckStep { step, game, status, detail: detail.into(), fault, position, seed, reproduce }
    }
}

/// How a bot that started did in one game.
pub struct GameCheck {
    pub start_time: Duration,
    pub steps: Vec<CheckStep>,
}

#[derive(Serialize)]
pub struct CheckReport {
    pub bot: String,
    pub passed: bool,
    /// Those that it plays.
    pub games: Vec<&'static str>,
    pub steps: Vec<CheckStep>,
}

impl CheckReport {
    pub fn new<'a>(
        bot: &Bot,
        checks: impl Iterator<Item = (&'a GameSettings, Startup<GameCheck>)>,
    ) -> CheckReport {
        let (mut games, mut claims, mut later) = (Vec::new(), Vec::new(), Vec::new());
        let (mut slowest, mut failure) = (Duration::ZERO, None);
        for (GameSettings { rules, .. }, startup) in checks {
            let game = variants::info(rules).name;
            match startup {
                Startup::Ready(checked) => {
                    games.push(game);
                    claims.push(format!("plays {rules}"));
                    slowest = slowest.max(checked.start_time);
                    later.extend(
                        checked
                            .steps
                            .into_iter()
                            .map(|step| CheckStep { game: Some(game), ..step }),
                    );
                }
                Startup::Declined(reason) => claims.push(format!("declines {game} ({reason})")),
                Startup::Failed(fault) => failure = failure.or(Some((game, fault))),
            }
        }

        let mut steps = vec![match failure {
            None if games.is_empty() => CheckStep::new(Topic::Starts, Status::Ok, "it starts"),
            None => CheckStep::new(
                Topic::Starts,
                Status::Ok,
                format!("it starts, in {}", seconds(slowest.as_secs_f64())),
            ),
            Some((game, fault)) => {
                let detail = format!("it does not start for {game}: {}", fault.detail);
                CheckStep {
                    fault: Some(fault),
                    ..CheckStep::new(Topic::Starts, Status::Failed, detail)
                }
            }
        }];
        if !claims.is_empty() {
            let detail = format!("it {}", claims.join("; it "));
            steps.push(match games.is_empty() {
                true => CheckStep::new(
                    Topic::Games,
                    Status::Failed,
                    detail
                        + "; accept one, or give the rules \
                        that it plays with --game, --heaps and the like",
                ),
                false => CheckStep::new(Topic::Games, Status::Ok, detail),
            });
        }
        steps.extend(later);
        let passed = steps.iter().all(|step| step.status != Status::Failed);
        CheckReport { bot: bot.name.clone(), passed, games, steps }
    }

    /// The worst status of a topic in any game.
    pub fn status(&self, topic: Topic) -> Status {
        let statuses = self.steps.iter().filter(|step| step.step == topic).map(|step| step.status);
        statuses.max().unwrap_or(Status::Skipped)
    }

    /// Its first failure or, without one, its first warning.
    pub fn first_problem(&self) -> Option<&CheckStep> {
        let first = |status| self.steps.iter().find(|step| step.status == status);
        first(Status::Failed).or_else(|| first(Status::Warning))
    }
}
