//! The names ("words") of the values that the referee can pass to a bot's function, and the call
//! notation `pick(max_take, stones)`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::plan::BotSpec;
use crate::text::{quoted, suggest};
use crate::variants::Rules;

/// The placeholder argument that lets a parameter keep its default value.
pub const DEFAULT: &str = "_";
/// The object or `Map` that holds all the other values, in JavaScript and Java.
pub const REST: &str = "rest";
pub const USUAL: &str = "choose";
pub const FOR_PARITY: [&str; 2] = ["choose_parity", "chooseParity"];
/// How a declared call passes a constant.
pub const PASS_OWN_VALUE: &str =
    "to pass a value of your own, declare NAME and add --option NAME=VALUE";

/// The names of all values that the referee can pass. Not every game has all of them.
pub const WORDS: [&str; 15] = [
    "heaps",
    "stones",
    "mine",
    "theirs",
    "max_take",
    "last_stone",
    "winner",
    "takes",
    "moves",
    "rng",
    "seed",
    "options",
    "last_move",
    "rules",
    "turn",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ValueType {
    Null,
    Number,
    Text,
    List,
    Object,
    Rng,
    Truth,
    Other,
}

impl ValueType {
    fn of(value: &Value) -> ValueType {
        match value {
            Value::Null => ValueType::Null,
            Value::Number(_) => ValueType::Number,
            Value::String(_) => ValueType::Text,
            Value::Array(_) => ValueType::List,
            Value::Object(_) => ValueType::Object,
            Value::Bool(_) => ValueType::Truth,
        }
    }
}

/// The type of each value that is available under the given rules, and of each of a bot's options.
#[derive(Clone, Serialize)]
pub struct Values {
    pub types: BTreeMap<String, ValueType>,
    pub options: Vec<String>,
    pub heap_count: usize,
    pub is_parity: bool,
}

impl Values {
    pub fn new(rules: &Rules, options: &Map<String, Value>) -> Values {
        use ValueType::{List, Null, Number, Object, Rng};
        let rules = json!(rules);
        let heap_count = rules["heaps"].as_array().map_or(1, Vec::len);
        let is_parity = rules.get("heaps").is_none();
        let has_takes = rules["max_take"].is_number() || rules["takes"].is_array();

        let mut types = vec![
            ("takes", if has_takes { List } else { Null }),
            ("moves", List),
            ("last_move", List),
            ("seed", Number),
            ("rng", Rng),
        ];
        types.extend(["options", "rules", "turn"].map(|word| (word, Object)));
        types.extend((heap_count == 1).then_some(("stones", Number)));
        types.extend(if is_parity {
            &[("mine", Number), ("theirs", Number)][..]
        } else {
            &[("heaps", List)]
        });
        for word in ["max_take", "last_stone", "winner"] {
            types.extend(rules.get(word).map(|value| (word, ValueType::of(value))));
        }
        types.extend(options.iter().map(|(name, value)| (name.as_str(), ValueType::of(value))));
        let types = types.into_iter().map(|(word, kind)| (word.into(), kind)).collect();
        Values { types, options: options.keys().cloned().collect(), heap_count, is_parity }
    }

    pub fn type_of(&self, word: &str) -> Option<ValueType> {
        self.types.get(word).copied()
    }

    pub fn is_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option == name)
    }
}

/// A function's name, optionally with a parameter list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FunctionName {
    /// Such as `pick` or `Agent.best`.
    pub name: String,
    pub parameters: Option<Vec<String>>,
}

impl FunctionName {
    /// Parses `pick` or `pick(max_take, stones)`. `None` if the text has neither form.
    pub fn parse(text: &str) -> Option<FunctionName> {
        let is_identifier = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
        };
        let (name, parameters) = match text.split_once('(') {
            None => (text, None),
            Some((name, rest)) => {
                let list = rest.trim_end().strip_suffix(')')?.trim();
                let words = list.split_terminator(',').map(|word| word.trim().to_owned());
                (name.trim_end(), Some(Vec::from_iter(words)))
            }
        };
        let mut identifiers =
            name.split('.').chain(parameters.iter().flatten().map(String::as_str));
        identifiers.all(is_identifier).then(|| FunctionName { name: name.into(), parameters })
    }

    /// Like `parse`, but each parameter must also name a value that the referee can pass, or one of
    /// the `options`.
    pub fn checked(text: &str, options: &Map<String, Value>) -> Result<FunctionName, BadFunction> {
        let named = FunctionName::parse(text).ok_or_else(|| BadFunction {
            problem: format!("{} is not the name of a function", quoted(text)),
            help: "write it like computer_move, Player.move or pick(max_take, stones)".into(),
        })?;
        if named.parameters.as_ref().is_some_and(Vec::is_empty) {
            return Err(BadFunction {
                problem: format!("{} would pass the function nothing", quoted(text)),
                help: format!(
                    "leave out the parentheses, or write what it gets, as in {}(heaps)",
                    named.name
                ),
            });
        }
        let known = || WORDS.into_iter().chain([REST]).chain(options.keys().map(String::as_str));
        let is_unknown = |word: &&String| *word != DEFAULT && known().all(|known| known != *word);
        match named.parameters.iter().flatten().find(is_unknown) {
            None => Ok(named),
            Some(word) => Err(BadFunction {
                problem: format!(
                    "{} in {} is no value that the referee can pass",
                    quoted(word),
                    quoted(text)
                ),
                help: format!(
                    "{PASS_OWN_VALUE}; otherwise write what each parameter gets, and not its name in \
                     the code: {}",
                    suggest(word, known())
                ),
            }),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{problem}\nhelp: {help}")]
pub struct BadFunction {
    pub problem: String,
    pub help: String,
}

/// A call as results show it, without the defaults at its end.
pub fn notation(function: &str, arguments: &[String]) -> String {
    let shown = arguments.iter().rposition(|word| word != DEFAULT).map_or(0, |last| last + 1);
    format!("{function}({})", arguments[..shown].join(", "))
}

/// Which functions of a script are accepted as the bot.
#[derive(Clone, Serialize)]
pub struct Wanted {
    pub named: Option<FunctionName>,
    /// Whether `choose` or `choose_parity` will do.
    pub may_be_usual: bool,
}

impl Wanted {
    /// Fails if `function` is not in the call notation, or has a parameter that names no known
    /// value.
    pub fn new(
        function: Option<&str>,
        is_optional: bool,
        options: &Map<String, Value>,
    ) -> anyhow::Result<Wanted> {
        let parse = |text| FunctionName::checked(text, options);
        Ok(Wanted {
            named: function.map(parse).transpose()?,
            may_be_usual: function.is_none() || is_optional,
        })
    }

    /// For a function that is passed in directly, rather than looked up by name in a script.
    pub fn only(name: &str, parameters: Option<Vec<String>>) -> Wanted {
        let may_be_usual = parameters.is_none() && (name == USUAL || FOR_PARITY.contains(&name));
        Wanted {
            named: (!may_be_usual).then(|| FunctionName { name: name.into(), parameters }),
            may_be_usual,
        }
    }

    pub fn of(bot: &BotSpec) -> anyhow::Result<Wanted> {
        // An adapter defines the standard function, whichever function was requested of the program
        // that it wraps.
        let function =
            bot.function.as_deref().filter(|_| bot.adapter.is_none() || !bot.function_is_optional);
        Wanted::new(function, bot.function_is_optional, &bot.options)
    }

    /// The names that a host is to look up.
    pub fn names(&self) -> Vec<String> {
        let named = self.named.as_ref().map(|named| named.name.as_str());
        let usual = [USUAL]
            .into_iter()
            .chain(FOR_PARITY)
            .filter(|&name| self.may_be_usual && Some(name) != named);
        named.into_iter().chain(usual).map(String::from).collect()
    }
}
