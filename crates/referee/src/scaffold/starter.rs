//! The bot that an assignment's students start from.

use std::path::Path;

use askama::Template;
use ishitori_analysis::calls::{self, FunctionName, ValueType, Values, usual_name};
use ishitori_analysis::course::{self, Assignment};
use ishitori_analysis::sorting::Sort;
use ishitori_runner::languages::c;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Python,
    #[value(alias = "js")]
    Javascript,
    Java,
    C,
}

pub struct Starter {
    pub file: String,
    pub text: String,
    /// The names of the functions that students are to edit.
    pub functions: Vec<String>,
    /// The names of the parts that it plays.
    pub parts: Vec<String>,
}

impl Starter {
    /// A starter for each entry file that the parts use. A part with an adapter has no starter.
    pub fn all(language: Language, assignment: &Assignment) -> Vec<Starter> {
        // A function's body is generated from its first part, so hidden parts go last.
        let mut parts =
            Vec::from_iter(assignment.parts.iter().filter(|part| part.entry.adapter.is_none()));
        parts.order_by_key(|part| part.is_hidden);
        let files = grouped(parts, |part| part.entry.file.clone());
        let starter = |(file, parts): (Option<String>, Vec<_>)| {
            let usual = Starter::new(language, &parts);
            let suits =
                |file: &String| Path::new(file).extension() == Path::new(&usual.file).extension();
            Starter {
                file: file.filter(suits).unwrap_or(usual.file.clone()),
                parts: parts.iter().map(|part| part.name.clone()).collect(),
                ..usual
            }
        };
        files.into_iter().map(starter).collect()
    }

    /// The starter for `parts`. One named function cannot serve both Nim and the parity game, so
    /// the starter then has each game's default function, which grading accepts instead.
    fn new(language: Language, parts: &[&course::Part]) -> Starter {
        let hosted = match language {
            Language::Python => calls::Language::Python,
            Language::Javascript => calls::Language::JavaScript,
            Language::Java => calls::Language::Java,
            Language::C => return Starter::in_c(),
        };
        let is_parity = |part: &course::Part| Part::new(part).values.is_parity;
        let call_of = |part: &&course::Part| {
            let mut sharing =
                parts.iter().filter(|other| other.entry.function == part.entry.function);
            let is_for_one_game = sharing.all(|other| is_parity(other) == is_parity(part));
            (part.entry.function.clone().filter(|_| is_for_one_game), is_parity(part))
        };
        let mut functions = Vec::new();
        let mut names = Vec::new();
        for ((named, _), parts) in grouped(parts.to_vec(), call_of) {
            let named = named.as_deref().and_then(FunctionName::parse);
            let function = Function::new(
                &Vec::from_iter(parts.into_iter().map(Part::new)),
                named.as_ref(),
                hosted,
            );
            let name = named.map_or(function.name.clone(), |named| named.name);
            if !names.contains(&name) {
                names.push(name);
                functions.push(function);
            }
        }
        let functions = &functions;
        let class = names.iter().find_map(|name| Some(name.rsplit_once('.')?.0));

        let in_class = |text: String, opening: String, indent: &str, closing: &str| match class {
            Some(_) => opening + &textwrap::indent(&text, indent) + closing,
            None => text,
        };
        let class_name = class.unwrap_or("Bot");
        let (file, text) = match hosted {
            calls::Language::Python => (
                "bot.py".into(),
                in_class(
                    Python { functions, class }.to_string(),
                    format!("class {class_name}:\n"),
                    "    ",
                    "",
                ),
            ),
            calls::Language::JavaScript => (
                "bot.js".into(),
                in_class(
                    JavaScript { functions, class }.to_string(),
                    format!("class {class_name} {{\n"),
                    "  ",
                    "}\n",
                ),
            ),
            calls::Language::Java => {
                (format!("{class_name}.java"), Java { functions, class }.to_string())
            }
        };
        Starter { file, text, functions: names, parts: Vec::new() }
    }

    fn in_c() -> Starter {
        let text = include_str!("../../templates/starter/bot.c").into();
        Starter {
            file: "bot.c".into(),
            text,
            functions: vec!["ishitori_choose".into()],
            parts: Vec::new(),
        }
    }

    /// Its file, and the header that a bot in C needs beside it.
    pub fn files(&self) -> Vec<(String, String)> {
        let folder = self.file.strip_suffix(".c").map(|stem| stem.trim_end_matches(|c| c != '/'));
        let header = folder.map(|folder| (format!("{folder}ishitori.h"), c::header().into()));
        [(self.file.clone(), self.text.clone())].into_iter().chain(header).collect()
    }
}

/// Groups the items by key, in order of each key's first appearance.
fn grouped<T, K: PartialEq>(items: Vec<T>, key_of: impl Fn(&T) -> K) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key_of(&item);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}

#[derive(Template)]
#[template(path = "starter/python.txt")]
struct Python<'a> {
    functions: &'a [Function],
    class: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "starter/javascript.txt")]
struct JavaScript<'a> {
    functions: &'a [Function],
    class: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "starter/java.txt")]
struct Java<'a> {
    functions: &'a [Function],
    class: Option<&'a str>,
}

struct Part {
    rules: Value,
    values: Values,
}

impl Part {
    fn new(part: &course::Part) -> Part {
        Part {
            rules: json!(part.game.rules),
            values: Values::new(&part.game.rules, &part.entry.options),
        }
    }
}

/// The function for all the parts of one game.
struct Function {
    name: String,
    parameters: Vec<Parameter>,
    returns_heap: bool,
    smallest_take: u64,
}

impl Function {
    fn new(parts: &[Part], named: Option<&FunctionName>, language: calls::Language) -> Function {
        let first = &parts[0];
        let name = named.map_or(usual_name(&first.values, language), |named| {
            named.name.rsplit('.').next().unwrap_or_default()
        });
        let words = named.and_then(|named| named.parameters.clone()).unwrap_or_else(|| {
            let usual: &[&str] = if first.values.is_parity {
                &["stones", "mine", "theirs", "max_take"]
            } else {
                &["heaps", "moves"]
            };
            let differs = |word: &&str| {
                !usual.contains(word)
                    && parts.iter().any(|part| part.rules[word] != first.rules[word])
            };
            let differing =
                ["max_take", "takes", "last_stone", "winner"].into_iter().filter(differs);
            usual.iter().copied().chain(differing).map(String::from).collect()
        });
        let has_heaps = words.iter().any(|word| word == "heaps");
        Function {
            name: name.into(),
            parameters: (0..words.len())
                .map(|index| Parameter::new(&words[..=index], parts))
                .collect(),
            returns_heap: has_heaps || parts.iter().any(|part| part.values.heap_count > 1),
            smallest_take: first.rules["takes"][0].as_u64().unwrap_or(1),
        }
    }

    fn has(&self, word: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name == word)
    }
}

struct Parameter {
    name: String,
    /// The rest of a sentence that begins with its name.
    meaning: &'static str,
    python_type: &'static str,
    java_type: &'static str,
    /// Whether the parameter has a default: true for one written as `_`, which the call omits, and
    /// for all after it.
    is_optional: bool,
}

impl Parameter {
    /// Builds the parameter for the last of `words`. The others are the parameters before it.
    fn new(words: &[String], parts: &[Part]) -> Parameter {
        let word = words[words.len() - 1].clone();
        let first = parts[0].values.type_of(&word);
        let is_option = parts[0].values.is_option(&word);
        let kind = first.filter(|_| parts.iter().all(|part| part.values.type_of(&word) == first));
        let (python_type, java_type) = match (if is_option { "" } else { &word }, kind) {
            ("heaps", _) => ("list[int]", "int[]"),
            ("moves", _) => ("list[tuple[int, int]]", "List<int[]>"),
            ("takes", _) => ("\"list[int] | None\"", "List<Integer>"),
            ("last_move", _) => ("\"tuple[int, int] | None\"", "int[]"),
            ("seed", _) => ("int", "long"),
            ("rng", _) => ("\"random.Random\"", "Random"),
            ("", Some(ValueType::Number)) => ("float", "double"),
            (_, Some(ValueType::Number)) => ("int", "int"),
            (_, Some(ValueType::Text)) => ("str", "String"),
            (_, Some(ValueType::Object)) | ("rest", _) => ("dict", "Map<String, Object>"),
            ("max_take", _) => ("\"int | str | None\"", "Object"),
            _ => ("object", "Object"),
        };
        let meaning = match word.as_str() {
            _ if is_option => "is a setting of the assignment",
            "heaps" => "holds the number of stones in each heap",
            "stones" => "is the number of stones left",
            "mine" => "is how many stones you hold so far",
            "theirs" => "is how many stones the other player holds",
            "moves" => "holds every legal move, as a heap and a take",
            "max_take" if kind == Some(ValueType::Number) => "is the most that a move may take",
            "max_take" => {
                "is the most that a move may take: a number, \"half\", or no value if there is no such limit"
            }
            "takes" => {
                "holds the numbers that a move may take, or has no value if those depend on the heap"
            }
            "last_stone" => "is \"wins\" or \"loses\", for the player who takes the last stone",
            "winner" => "is \"even\" or \"odd\", for the holding that wins",
            "last_move" => {
                "is the other player's last heap and take, or has no value at the first move"
            }
            "rng" => "is a random number generator",
            "seed" => "is a seed for the random numbers of this move",
            "rules" => "holds the rules of the game",
            "turn" => "holds the position and the seed",
            "options" => "holds the settings of the assignment",
            "rest" => "holds all the other values, by their names",
            _ => "keeps the default that you give it",
        };
        let name = if word == "_" { format!("own{}", words.len()) } else { word };
        Parameter {
            name,
            meaning,
            python_type,
            java_type,
            is_optional: words.iter().any(|word| word == "_"),
        }
    }
}
