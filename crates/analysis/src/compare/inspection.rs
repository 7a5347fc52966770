//! Asking a bot about one position, to see why it does what it does there.

use anyhow::Result;
use ishitori_core::{Grade, Move};
use serde::Serialize;

use crate::asking::{Answers, BotHandle, Fault, Question, Subject};
use crate::plan::Entry;
use crate::policy::Sampling;
use crate::positions::StateSpace;
use crate::sorting::Sort;
use crate::variants::{MoveData, PositionData, Rules, Variant};

/// What a bot does at one position. The fields are its JSON.
#[derive(Serialize)]
pub struct Inspection {
    pub bot: String,
    /// Filled in by the caller that started the bot.
    pub entry: Entry,
    pub rules: Rules,
    pub position: PositionData,
    /// The winning moves. `None` if the hint setting hides them. Empty at a lost position.
    pub winning: Option<Vec<WinningMove>>,
    /// How often the bot was asked.
    pub samples: u16,
    /// The bot's distinct answers: faults and blunders first, and otherwise in order of arrival.
    pub answers: Vec<InspectedAnswer>,
}

#[derive(Serialize)]
pub struct WinningMove {
    #[serde(flatten)]
    pub mv: MoveData,
    /// The position after the move, with the reason why it is won or lost.
    pub leaves: String,
}

#[derive(Serialize)]
pub struct InspectedAnswer {
    /// `None` for a fault.
    #[serde(rename = "move")]
    pub mv: Option<MoveData>,
    /// `None` for a fault, or if the hint setting hides the grade.
    pub grade: Option<Grade>,
    /// The position after the move and why it is won or lost, unless the hint setting hides that.
    pub leaves: Option<String>,
    pub fault: Option<Fault>,
    pub times: u16,
    /// The first seed that had this answer.
    pub seed: u64,
    /// The last move that came with that seed, if the bot has read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<Move>,
    /// What the bot printed while it answered with that seed.
    pub printed: String,
}

impl Inspection {
    /// Asks the bot with the same seeds and last moves that a full comparison uses at the position.
    pub fn new<G: Variant>(
        game: &G,
        position: &G::Position,
        bot: Subject<G>,
        sampling: Sampling,
    ) -> Result<Inspection> {
        let states = StateSpace::new(game).ok();
        let reaching = states.filter(|states| states.space.slot(position).is_some());
        let rank = reaching.map_or(0, |states| states.rank(position));
        let last_moves = game.last_moves(position);
        // Discard the bot's start-up output, which has nothing to do with this position.
        bot.handle.take_printed()?;
        let mut answers: Vec<InspectedAnswer> = Vec::new();
        for sample in 0..sampling.samples {
            let seed = sampling.seed(rank, sample);
            let last_move = sampling.last_move(rank, sample, &last_moves);
            let answer = ask(game, bot.handle, Question { position, seed, last_move })?;
            let costs_restart = answer.fault.as_ref().is_some_and(|fault| fault.kind.restarts());
            match answers.iter_mut().find(|known| known.is_like(&answer)) {
                Some(known) => known.times += 1,
                None => answers.push(answer),
            }
            if costs_restart {
                break;
            }
        }
        answers.order_by_key(|answer| !answer.is_flawed());
        let winning_move = |mv| WinningMove {
            mv: MoveData::of(position, mv),
            leaves: game.explain_after(position, mv),
        };
        Ok(Inspection {
            bot: bot.name.into(),
            entry: Entry::default(),
            rules: game.rules(),
            position: PositionData::of(position),
            winning: Some(game.winning_moves(position).map(winning_move).collect()),
            samples: answers.iter().map(|answer| answer.times).sum(),
            answers,
        })
    }

    pub fn is_flawless(&self) -> bool {
        !self.answers.iter().any(InspectedAnswer::is_flawed)
    }
}

impl InspectedAnswer {
    fn is_flawed(&self) -> bool {
        self.fault.is_some() || self.grade == Some(Grade::Blunder)
    }

    fn is_like(&self, other: &InspectedAnswer) -> bool {
        let detail = |answer: &Self| answer.fault.as_ref().map(|fault| fault.detail.clone());
        self.mv == other.mv && detail(self) == detail(other)
    }
}

fn ask<G: Variant>(
    game: &G,
    bot: &mut dyn BotHandle<G>,
    question: Question<G::Position>,
) -> Result<InspectedAnswer> {
    let position = question.position;
    let mut answers = Answers::default();
    let answer = match bot.answer(&[question], &mut answers) {
        Ok(()) => answers.check(game, position, 0),
        Err(stop) => Err(stop.into_fault()?),
    };
    let printed = bot.take_printed()?;
    // A host may print the traceback that the fault holds too.
    let traceback = answer.as_ref().err().map_or("", |fault| &fault.stderr);
    let printed = printed.strip_suffix(traceback).unwrap_or(&printed).trim_end().into();
    let mv = answer.as_ref().ok().copied();
    Ok(InspectedAnswer {
        mv: mv.map(|mv| MoveData::of(position, mv)),
        grade: mv.map(|mv| grade(game, position, mv)),
        leaves: mv.map(|mv| game.explain_after(position, mv)),
        fault: answer.err(),
        times: 1,
        seed: question.seed,
        last_move: question.last_move.filter(|_| bot.has_read_last_move()),
        printed,
    })
}

fn grade<G: Variant>(game: &G, position: &G::Position, mv: Move) -> Grade {
    Grade::of(game.value(position), game.value(&game.after(position, mv)))
}
