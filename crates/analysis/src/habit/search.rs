//! Choosing the most informative description of a bot's play, and counting where it holds.

use ishitori_bot::Rng;
use serde::{Deserialize, Serialize};

use super::description::Description;
use super::evidence::{Fit, NEARLY_ALL, Sample};
use super::options::{MoveSet, PositionMoves};
use super::wording::Wording;
use crate::policy::{Flaws, Policy};
use crate::positions::Cases;
use crate::stored;
use crate::variants::Variant;

/// In a game with more positions, a habit is checked at a sample of about this size, for speed.
const MOST_COUNTED: usize = 100_000;

/// One plain description of a bot's play, which accounts for most of its mistakes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Habit {
    /// A sentence without its full stop: "It always takes one stone from the largest heap".
    pub text: String,
    /// At how many positions all the bot's answers fit.
    pub positions: u64,
    /// How many positions the text applies to. Positions where the bot forfeits are left out.
    pub out_of: u64,
    /// Whether `positions` and `out_of` were counted in a random sample of a large game's
    /// positions.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub is_of_a_sample: bool,
    /// Whether the habit holds at every counted position where the bot made a legal move.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub is_whole_story: bool,
    /// Whether the habit describes the positions that the bot's moves leave, rather than the takes.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub is_an_aim: bool,
}

pub fn find_habit<G: Variant>(cases: &dyn Cases<G>, bot: &Policy, flaws: &Flaws) -> Option<Habit> {
    let legal_positions = bot.known(cases).count() - flaws.faults.len();
    if flaws.mistakes.is_empty() || legal_positions < flaws.faults.len() {
        return None;
    }
    let game = cases.game();
    let mut start = PositionMoves::default();
    start.load(game, &game.start());
    let (description, Fit { is_random, .. }) = best(&start, &Sample::draw(cases, bot, flaws))?;
    let Counts { fitting, described, legal } = Counts::of(description, cases, bot);
    let wording = Wording {
        description,
        is_random,
        has_exceptions: fitting < described,
        may_take_one: start.legal.iter().any(|takes| takes.min == 1),
    };
    (fitting as f64 >= NEARLY_ALL * described as f64).then(|| Habit {
        text: wording.sentence(),
        positions: fitting,
        out_of: described,
        is_of_a_sample: bot.known(cases).count() > MOST_COUNTED,
        is_whole_story: fitting == legal,
        is_an_aim: description.is_an_aim(),
    })
}

/// The description with the highest information gain, if that exceeds the bits needed to name a
/// description. Ties go to the simplest. Random play has no gain, and is the fallback.
fn best(start: &PositionMoves, sample: &Sample) -> Option<(Description, Fit)> {
    let descriptions = Description::all(start, &sample.favoured_takes());
    let mut bits_to_beat = (descriptions.len() as f64).log2();
    let mut best = None;
    for description in descriptions {
        if let Some(fit) = sample.fit(description).filter(|fit| fit.bits > bits_to_beat) {
            bits_to_beat = fit.bits;
            best = Some((description, fit));
        }
    }
    best.or_else(|| Some((Description::ANY_MOVE, sample.fit(Description::ANY_MOVE)?)))
}

/// How well a description fits, counted at every position or, in a large game, a stratified sample.
struct Counts {
    fitting: u64,
    described: u64,
    /// The positions at which the bot made only legal moves.
    legal: u64,
}

impl Counts {
    fn of<G: Variant>(description: Description, cases: &dyn Cases<G>, bot: &Policy) -> Counts {
        let game = cases.game();
        let mut counts = Counts { fitting: 0, described: 0, legal: 0 };
        let mut chooser = bot.chooser(game);
        let mut position = game.start();
        let mut options = PositionMoves::default();
        let mut picked = MoveSet::default();
        let known = bot.known(cases);
        let step = known.count().div_ceil(MOST_COUNTED);
        let mut rng = Rng::new(0);
        for first in (0..known.count()).step_by(step) {
            let rank =
                known.nth(first + rng.below(step.min(known.count() - first) as u32) as usize);
            cases.load(rank, &mut position);
            options.load(game, &position);
            if description.needs_winning_moves() {
                options.load_winning(game, &position);
            }
            description.pick(&options, &mut picked);
            let choice = chooser.at(rank, &position);
            counts.legal += u64::from(choice.forfeits.is_none());
            if choice.forfeits.is_some() || picked.is_empty() {
                continue;
            }
            let has_one_move = matches!(&choice.ranges[..], [only] if only.takes.count() == 1);
            // Every move fits random play, so only a move that never changes speaks against it.
            let is_too_steady =
                description == Description::ANY_MOVE && has_one_move && picked.count() > 1;
            let keeps_to_it = choice.ranges.iter().all(|range| picked.includes(range.takes));
            counts.described += 1;
            counts.fitting += u64::from(keeps_to_it && !is_too_steady);
        }
        counts
    }
}
