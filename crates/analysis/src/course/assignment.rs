//! An assignment as the teacher defined it: its parts, points and measures.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::hints::Hints;
use crate::compare::{CompareSettings, Measure};
use crate::plan::{BotSource, BotSpec, GameSettings, ScriptKind};
use crate::policy::Sampling;

#[derive(Clone)]
pub struct Assignment {
    pub title: Option<String>,
    pub hints: Hints,
    /// The fraction of a part's points deducted, once, for forfeiting at lost positions. Accuracy
    /// misses these forfeits because it covers only won positions.
    pub fault_penalty: f64,
    /// Never empty.
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Part {
    /// The name of the part's event.
    pub name: String,
    pub points: f64,
    pub game: GameSettings,
    pub measure: Measure,
    /// The opponent or reference bot that the measure uses, if not the default.
    pub against: Option<BotSpec>,
    /// The value of the measure that earns all points.
    pub full_at: f64,
    /// Whether the handout omits this part's rules.
    pub is_hidden: bool,
    pub entry: SharedEntry,
    /// How many games two bots of the class play, if their result cannot be computed.
    pub class_games: u64,
}

impl Assignment {
    pub const DEFAULT_FAULT_PENALTY: f64 = 0.1;
    /// The points of an assignment's only part, if the assignment specifies none.
    pub const DEFAULT_POINTS: f64 = 100.0;
    pub const DEFAULT_CLASS_GAMES: u64 = 200;
}

impl Part {
    /// The comparison that the part's points come from, without lists, a map or extra opponents.
    pub fn compare_settings(&self, sampling: Sampling) -> CompareSettings {
        CompareSettings {
            games: vec![self.game.clone()],
            sampling,
            measure: self.measure,
            positions: None,
            against: Vec::from_iter(self.other_bot()),
            baseline: None,
            most_listed: 0,
            with_map: false,
            with_play: false,
        }
    }

    /// The bot that the measure compares a submission with, if the measure uses one.
    pub fn other_bot(&self) -> Option<BotSpec> {
        let name = self.measure.default_other_bot()?.name();
        let default = BotSpec::new(name, BotSource::Builtin(name.into()), "".as_ref());
        // A reference solution is called like a submission, but is loaded from its own path.
        let entry = SharedEntry { file: None, ..self.entry.clone() };
        Some(self.against.as_ref().map_or(default, |bot| entry.applied_to(bot)))
    }

    /// The measure in words, such as "win rate against `random`".
    pub fn measure_in_words(&self) -> String {
        self.measure.with_other_bot(self.other_bot().map(|bot| bot.name).as_deref())
    }
}

/// The settings for loading and calling a bot that all submissions share in one part.
#[derive(Clone, Default, PartialEq)]
pub struct SharedEntry {
    pub function: Option<String>,
    pub adapter: Option<PathBuf>,
    pub options: Map<String, Value>,
    /// The path of the bot's file within a submission.
    pub file: Option<String>,
    pub kind: Option<ScriptKind>,
}

impl SharedEntry {
    /// A copy of `bot` with these settings filled in wherever it has none of its own.
    pub fn applied_to(&self, bot: &BotSpec) -> BotSpec {
        let mut bot = bot.clone();
        if matches!(bot.source, BotSource::Source(_)) {
            if bot.function.is_none() && bot.adapter.is_none() {
                bot.function.clone_from(&self.function);
                bot.function_is_optional = true;
                bot.adapter.clone_from(&self.adapter);
            }
            bot.entry = bot.entry.or(self.file.clone());
            bot.kind = bot.kind.or(self.kind);
        }
        if !matches!(bot.source, BotSource::Builtin(_)) {
            for (key, value) in &self.options {
                bot.options.entry(key).or_insert_with(|| value.clone());
            }
        }
        bot
    }
}
