//! A bot's play as text, so that a later run can rank it without its code.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ishitori_core::Move;
use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::moves::Policy;
use super::play::{Play, PlayDigest};
use super::samples::Samples;
use crate::positions::StateSpace;
use crate::variants::{Rules, with_game};

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredPlay {
    pub digest: String,
    /// Either a built-in's name, or the answers by rank, with spaces between positions and commas
    /// within a position: `0-2*15,crash*1` is heap 0, take 2 fifteen times, and one crash.
    answers: Option<String>,
}

impl StoredPlay {
    pub fn new(play: &Play) -> StoredPlay {
        let answers = play.computable().map(|policy| match &**policy {
            Policy::Builtin(builtin) => builtin.name().into(),
            Policy::Sampled(samples) => write_samples(samples),
        });
        StoredPlay { digest: play.digest.to_string(), answers }
    }

    /// Rebuilds the `Play`. Fails if the answers do not match the digest under these rules.
    pub fn restore(&self, rules: &Rules) -> Result<Play> {
        let digest = PlayDigest(u128::from_str_radix(&self.digest, 16)?);
        let Some(answers) = &self.answers else { return Ok(Play { digest, policy: None }) };
        let policy =
            Arc::new(match Builtin::named(answers).filter(|&builtin| builtin.plays(rules)) {
                Some(builtin) => Policy::Builtin(builtin),
                None => Policy::Sampled(read_samples(answers)?.into()),
            });
        let play = with_game!(rules, |game| {
            let states = StateSpace::new(game)?;
            ensure!(
                matches!(&*policy, Policy::Builtin(_))
                    || answers.split(' ').count() as u64 == states.count(),
                "answers are missing"
            );
            Play::of(&states, &policy, true)
        });
        play.filter(|play| play.digest == digest).context("answers have been changed")
    }
}

fn write_samples(samples: &Samples) -> String {
    let counted = |same: &[Answer]| match (same[0], same[0].as_move()) {
        (Answer::Fault(kind), _) => format!("{kind}*{}", same.len()),
        (_, mv) => {
            mv.map(|mv| format!("{}-{}*{}", mv.heap, mv.take, same.len())).unwrap_or_default()
        }
    };
    let position = |rank| {
        let answers: Vec<Answer> = samples.each_at(rank).collect();
        Vec::from_iter(answers.chunk_by(Answer::eq).map(counted)).join(",")
    };
    Vec::from_iter(samples.ranks().map(position)).join(" ")
}

fn read_samples(text: &str) -> Result<Samples> {
    let mut samples = Samples::new(text.split(' ').count());
    for (rank, position) in text.split(' ').enumerate() {
        for counted in position.split(',') {
            let (answer, times) = counted.split_once('*').context("an answer has no count")?;
            let answer = match answer.split_once('-') {
                Some((heap, take)) => {
                    Answer::legal(Move { heap: heap.parse()?, take: take.parse()? })
                }
                None => Answer::Fault(answer.parse()?),
            };
            (0..times.parse::<u16>()?).for_each(|_| samples.add(rank, answer));
        }
    }
    Ok(samples)
}
