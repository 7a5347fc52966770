//! What the words of a result mean, for a reader who meets them for the first time.

use ishitori_analysis::text::moves::heap_name;
use ishitori_analysis::variants::{AnyRules, PositionData, Variant, with_game};
use ishitori_core::{Game, Position};

use crate::document::Body;

pub const WON_POSITION: &str =
    "A won position is one where the player to move can win, whatever the other does.";
pub const SCORE: &str = "The score is how often the bot makes a winning move at such positions.";
pub const FAULT: &str = "A fault is an answer that is no legal move, a crash, or no answer in \
                         time; it forfeits the game, which is then lost at once.";
pub const HEAP_NUMBERS: &str = "In code, A is heap 0, B is heap 1, and so on.";
pub const SEED: &str = "A seed is a number that fixes a bot's random choices, so that they repeat.";

/// The rules, and how heaps are named.
pub fn rules(rules: &AnyRules) -> String {
    let how_to_play = with_game!(rules, |game| game.how_to_play());
    let names = heap_names(rules).map(|names| format!(" {names}"));
    format!("The rules: Two players take turns. {how_to_play}{}", names.unwrap_or_default())
}

/// `None` if moves name no heap.
fn heap_names(rules: &AnyRules) -> Option<String> {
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
pub fn theory(body: &mut Body, rules: &AnyRules, example: &PositionData) {
    body.paragraph(with_game!(rules, |game| {
        let example = game.position(&example.numbers()).unwrap_or_else(|_| game.start());
        let terms = game.terms(&example).map(|terms| format!(" {terms}"));
        game.theory() + &terms.unwrap_or_default()
    }));
}
