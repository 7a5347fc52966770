//! Choosing the description that tells most about a bot, and counting where it holds.

use ishitori_bot::Rng;
use serde::Serialize;

use super::description::Description;
use super::evidence::{Fit, NEARLY_ALL, Sample};
use super::options::{MoveSet, Options};
use super::wording::Wording;
use crate::policy::{Flaws, Policy};
use crate::positions::Cases;
use crate::variants::Variant;

/// In a larger game, a habit is counted at about so many positions, to keep comparing quick.
const MOST_COUNTED: usize = 100_000;

/// One plain description of a bot's play, which accounts for most of its mistakes.
#[derive(Clone, Serialize)]
pub struct Habit {
    /// A sentence without its full stop: "It always takes one stone from the largest heap".
    pub text: String,
    /// At how many positions all the bot's answers fit.
    pub positions: u64,
    /// How many positions the text speaks of. Those where the bot forfeits are left out.
    pub out_of: u64,
    /// Whether both are counts among drawn positions of a large game.
    #[serde(skip)]
    pub is_of_a_sample: bool,
    /// Whether it holds at every counted position where the bot made a legal move.
    #[serde(skip)]
    pub is_whole_story: bool,
}

pub fn find_habit<G: Variant>(cases: &dyn Cases<G>, bot: &Policy, flaws: &Flaws) -> Option<Habit> {
    let legal_positions = bot.known(cases) - flaws.faults.len();
    if flaws.mistakes.is_empty() || legal_positions < flaws.faults.len() {
        return None;
    }
    let game = cases.game();
    let mut start = Options::default();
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
        is_of_a_sample: bot.known(cases) > MOST_COUNTED,
        is_whole_story: fitting == legal,
    })
}

/// The description that tells the most, if that is more than it takes to name one. Of those that
/// tell as much, the plainest. Random play tells nothing, and is the last resort.
fn best(start: &Options, sample: &Sample) -> Option<(Description, Fit)> {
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

/// How a description fares at every position or, in a large game, at some from all over it.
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
        let mut options = Options::default();
        let mut picked = MoveSet::default();
        let known = bot.known(cases);
        let step = known.div_ceil(MOST_COUNTED);
        let mut rng = Rng::new(0);
        for first in (0..known).step_by(step) {
            let rank = first + rng.below(step.min(known - first) as u32) as usize;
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
