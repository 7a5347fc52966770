//! How a game's rules are specified in flags and configuration files.

use ishitori_core::{Rules, RulesError};

pub struct GameInfo {
    pub name: &'static str,
    /// An alternative name for the game.
    pub alias: Option<&'static str>,
    /// The key that gives the stones at the start.
    pub start_key: &'static str,
    /// Whether there may be several heaps, so that a move names one.
    pub names_heaps: bool,
    /// The key that says how the game is won, and its values, the default first.
    pub goal_key: &'static str,
    pub goals: [&'static str; 2],
    /// The configuration keys that are specific to this game.
    pub other_keys: &'static [&'static str],
    /// The keys of a position, in the order of its numbers.
    pub position_keys: &'static [&'static str],
    /// How to write a position.
    pub position_help: &'static str,
    /// Parses the game's shorthand notation for a position, if it has one.
    pub shorthand: fn(&str) -> Option<Shorthand>,
    pub build: fn(RuleChoices) -> Result<Rules, BadRules>,
}

/// A position given only by the features that determine its value, such as `8,even`.
pub struct Shorthand {
    pub words: String,
    pub json: serde_json::Value,
    /// Builds a matching position's numbers, given the game's total stones. With `None`, it uses
    /// the smallest possible total.
    pub numbers: Box<dyn Fn(Option<u32>) -> Vec<u32>>,
}

/// What the user chose. `None` leaves the game's default.
#[derive(Default)]
pub struct RuleChoices {
    pub start: Option<Vec<u32>>,
    /// A position that must be reachable in the game. Ignored if `start` is given.
    pub reaching: Option<Vec<u32>>,
    /// One of [`GameInfo::goals`].
    pub goal: Option<&'static str>,
    pub max_take: Option<MaxTake>,
    pub takes: Option<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MaxTake {
    NoLimit,
    Stones(u32),
    Half,
}

/// Why the chosen rules are invalid.
#[derive(Debug)]
pub struct BadRules {
    /// The key to change, or `None` if the problem is the start position.
    pub key: Option<&'static str>,
    pub cause: String,
    pub fix: Option<String>,
}

impl BadRules {
    pub(super) fn at(key: &'static str, cause: impl ToString, fix: &str) -> BadRules {
        BadRules { key: Some(key), cause: cause.to_string(), fix: Some(fix.into()) }
    }
}

impl From<RulesError> for BadRules {
    fn from(error: RulesError) -> BadRules {
        let at_takes = |fix| BadRules::at("takes", &error, fix);
        let at_start = |fix| BadRules { key: None, cause: error.to_string(), fix };
        match error {
            RulesError::TakeCount(0) => BadRules::at(
                "takes",
                "the set of takes is empty",
                "list the numbers that a move may take, such as 1,3,4; or leave the setting out",
            ),
            RulesError::TakeCount(_) => at_takes("list fewer numbers"),
            RulesError::TakeSize(0) => at_takes("remove the 0: a move takes at least one stone"),
            RulesError::TakeSize(_) => at_takes("remove it: no heap is so large"),
            RulesError::NoTakeOfOne => {
                at_takes("add 1 to the takes, or set the last stone to `wins`")
            }
            RulesError::NoFirstMove { .. } => {
                at_start(Some("start from a larger heap, or allow a smaller take".into()))
            }
            RulesError::TooLargeToSearch => at_start(Some(
                "start from fewer or smaller heaps; or set the last stone to `wins`, which is \
                 solved at any size"
                    .into(),
            )),
            RulesError::EvenTotal(total) => {
                at_start(Some(format!("make the total odd, such as {}", total.max(2) - 1)))
            }
            _ => at_start(None),
        }
    }
}
