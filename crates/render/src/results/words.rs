//! Definitions of the terms in results, for a reader who meets them for the first time.

use ishitori_analysis::text::moves::heap_name;
use ishitori_analysis::variants::{PositionData, Rules, Variant, with_game};
use ishitori_core::{Game, Position};

use crate::document::Body;

pub const WON_POSITION: &str =
    "A won position is one where the player to move can win, whatever the other does.";
pub const ACCURACY: &str = "Accuracy is how often the bot makes a winning move at such positions.";
pub const SCORE: &str = "The score is the mean of two halves. One is how often the bot beats a \
                         perfect player, when it has the seat that wins with best play. The other \
                         is how far its accuracy has come from that of random play to 100%.";
pub const WIN_RATE: &str = "The win rate is the share of games from the start that the bot wins, \
                            when it moves first in half of them.";
pub const AGREEMENT: &str = "Agreement is the share of all positions at which the bot makes a move \
                             that the other bot makes.";
pub const INTERVAL: &str = "A range in brackets is the 95% interval of a sampled figure.";
pub const FAULT: &str = "A fault is an answer that is no legal move, a crash, or no answer in \
                         time; it forfeits the game, which is then lost at once.";
pub const HEAP_NUMBERS: &str = "In code, A is heap 0, B is heap 1, and so on.";
pub const SEED: &str = "A seed is a number that fixes a bot's random choices, so that they repeat.";

/// The rules, and how heaps are named.
pub fn rules(rules: &Rules) -> Vec<String> {
    let how_to_play = with_game!(rules, |game| game.how_to_play());
    [format!("The rules: Two players take turns. {how_to_play}")]
        .into_iter()
        .chain(heap_names(rules))
        .collect()
}

/// `None` if moves name no heap.
fn heap_names(rules: &Rules) -> Option<String> {
    let start = with_game!(rules, |game| PositionData::of(&game.start()));
    let last = with_game!(rules, |game| game.start().heaps().len() as u32 - 1);
    start.names_heaps().then(|| match last {
        0 => "The heap is called A; in code it is heap 0.".into(),
        _ => format!(
            "A position such as {start} lists the heaps from A to {}. {HEAP_NUMBERS}",
            heap_name(last)
        ),
    })
}

/// The game's solution, with its terms worked out at an `example` of its positions.
pub fn theory(body: &mut Body, rules: &Rules, example: &PositionData) {
    body.paragraph(with_game!(rules, |game| {
        let example = game.position(&example.numbers()).unwrap_or_else(|_| game.start());
        let terms = game.terms(&example).map(|terms| format!(" {terms}"));
        game.theory() + &terms.unwrap_or_default()
    }));
}
