//! The readings of a signature. A reading is one possible assignment of values to the parameters.

use serde::Serialize;

use super::signature::{Functions, Language, Parameter, Signature};
use super::words::{DEFAULT, REST, USUAL, ValueType, Values, WORDS, Wanted, notation};
use crate::sorting::Sort;

/// The values from which a function can work out the position.
const POSITION: [&str; 4] = ["heaps", "stones", "moves", "turn"];
/// A function that gets any of these values may vary its move at one position without using the
/// RNG.
const VARYING: [&str; 3] = ["seed", "turn", "last_move"];
/// The positional order of the parameters of a function for the parity game.
const PARITY_ORDER: [&str; 3] = ["stones", "mine", "theirs"];

/// The function chosen for the rules, and its readings that have not been ruled out.
#[derive(Clone)]
pub struct Readings {
    /// The function's index among the signatures that the host reported.
    function: usize,
    signature: Signature,
    is_declared: bool,
    /// The readings, the likeliest first. Never empty.
    all: Vec<Vec<String>>,
}

/// What a host is told to call.
#[derive(Serialize)]
pub struct CallOrder {
    pub function: usize,
    pub readings: Vec<Vec<String>>,
    pub has_last_move: bool,
    pub has_take_limits: bool,
}

impl Readings {
    /// The readings of the most preferred function that has any.
    pub(super) fn of_first(
        functions: &Functions,
        wanted: &Wanted,
        values: &Values,
    ) -> Option<Readings> {
        in_order(functions, wanted, values).into_iter().find_map(|function| {
            let signature = &functions.signatures[function];
            let reader = SignatureMatcher::new(signature, functions.language, wanted, values);
            let all = reader.readings();
            let is_declared = reader.declared.is_some();
            (!all.is_empty()).then(|| Readings {
                function,
                signature: signature.clone(),
                is_declared,
                all,
            })
        })
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Keeps only the reading at `index`, or the first reading if `index` is out of range.
    pub fn only(mut self, index: usize) -> Readings {
        self.all = vec![self.all.swap_remove(if index < self.all.len() { index } else { 0 })];
        self
    }

    pub fn order(&self) -> CallOrder {
        CallOrder {
            function: self.function,
            readings: self.all.clone(),
            has_last_move: self.uses_any(&["last_move", REST]),
            has_take_limits: self.uses_any(&["moves", REST]),
        }
    }

    /// Whether the host can report, for each move, if it depended on more than the position. A host
    /// can observe reads of the fields of [`REST`], but not reads of a plain argument.
    pub fn reports_randomness(&self) -> bool {
        !self.uses_any(&VARYING)
    }

    /// Whether the host reports when the function first reads the last move.
    pub fn reports_last_move(&self) -> bool {
        !self.uses_any(&["last_move"])
    }

    fn uses_any(&self, words: &[&str]) -> bool {
        let is_unused =
            |at: usize| self.signature.parameters.get(at).is_some_and(|it| it.is_unused);
        let mut arguments = self.all.iter().flat_map(|reading| reading.iter().enumerate());
        arguments.any(|(at, word)| words.contains(&word.as_str()) && !is_unused(at))
    }

    pub fn function(&self) -> &str {
        self.signature.shown_name()
    }

    /// The first reading, as in `pick(max_take, stones)`.
    pub fn call(&self) -> String {
        notation(self.function(), &self.all[0])
    }

    /// Notes on anything in the first reading that may surprise the function's author.
    pub fn notes(&self, values: &Values) -> Vec<String> {
        let mut notes = Vec::new();
        for (parameter, word) in
            self.signature.parameters.iter().zip(&self.all[0]).filter(|_| !self.is_declared)
        {
            let name = &parameter.name;
            if word == "max_take" && parameter.word() != *word {
                notes.push(format!("its parameter `{name}` is taken to be max_take"));
            } else if word == DEFAULT
                && values.type_of(&parameter.word()).is_some_and(|it| it != ValueType::Null)
            {
                notes.push(format!("its parameter `{name}` keeps its default, and does not get the referee's value of that name"));
            }
        }
        if !has_position(&self.all[0]) && !self.uses_any(&[REST]) {
            notes.push(format!(
                "`{}` has no parameter for the position, so it moves without seeing it; an adapter \
                 can put the position where it looks",
                self.function()
            ));
        }
        notes
    }
}

/// The indices of the candidate functions, in order of preference.
pub(super) fn in_order(functions: &Functions, wanted: &Wanted, values: &Values) -> Vec<usize> {
    let rank = |signature: &Signature| {
        let reader = SignatureMatcher::new(signature, functions.language, wanted, values);
        match (reader.is_named, reader.is_for_parity() == values.is_parity) {
            (true, true) => 0,
            (false, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
        }
    };
    let mut order = Vec::from_iter(0..functions.signatures.len());
    order.order_by_key(|&index| rank(&functions.signatures[index]));
    order
}

fn has_position(reading: &[String]) -> bool {
    reading.iter().any(|word| POSITION.contains(&word.as_str()))
}

/// Works out the readings of one signature under the given rules.
pub(super) struct SignatureMatcher<'a> {
    pub signature: &'a Signature,
    pub declared: Option<&'a [String]>,
    pub is_named: bool,
    language: Language,
    values: &'a Values,
}

impl<'a> SignatureMatcher<'a> {
    pub fn new(
        signature: &'a Signature,
        language: Language,
        wanted: &'a Wanted,
        values: &'a Values,
    ) -> Self {
        let named = wanted.named.as_ref().filter(|named| named.name == signature.name);
        let declared = named.and_then(|named| named.parameters.as_deref());
        SignatureMatcher { signature, declared, is_named: named.is_some(), language, values }
    }

    /// Whether the name of the function or of a parameter shows that it is for the parity game.
    pub fn names_parity(&self) -> bool {
        let is_holding = |word: &str| PARITY_ORDER[1..].contains(&word);
        let mut required = self.signature.parameters.iter().filter(|it| it.default.is_none());
        match self.declared {
            Some(words) => words.iter().any(|word| is_holding(word)),
            None => self.signature.has_parity_name() || required.any(|it| is_holding(&it.name)),
        }
    }

    /// Like `names_parity`, but three numeric parameters with unknown names can also indicate the
    /// parity game.
    pub fn is_for_parity(&self) -> bool {
        let is_unknown = |it: &&Parameter| {
            it.default.is_none() && !self.is_known(it) && it.can_take(ValueType::Number)
        };
        let may_guess =
            self.declared.is_none() && (self.is_named || self.language == Language::Java);
        self.names_parity()
            || may_guess && self.signature.parameters.iter().filter(is_unknown).count() >= 3
    }

    /// Whether the function is for the parity game and the rules are not, or the reverse,
    /// regardless of whether its parameters could be filled.
    pub fn is_for_other_game(&self) -> bool {
        match (self.declared, self.values.is_parity) {
            (Some(_), _) => false,
            (None, false) => {
                self.is_for_parity() && !(self.is_named && self.signature.has_parity_name())
            }
            // Only in Python can the parameter names be trusted.
            (None, true) => self.language != Language::Python && !self.is_for_parity(),
        }
    }

    pub fn takes_declared_count(&self, count: usize) -> bool {
        let Signature { parameters, is_variadic, .. } = self.signature;
        *is_variadic || (self.signature.required()..=parameters.len()).contains(&count)
    }

    /// Whether the parameter at `index` can take the value named `word` under these rules.
    pub fn can_pass(&self, index: usize, word: &str) -> bool {
        let parameter = self.signature.parameters.get(index);
        let kind = match word {
            DEFAULT => return parameter.is_some_and(|it| it.default.is_some()),
            REST if self.language != Language::Python => Some(ValueType::Object),
            _ => self.values.type_of(word),
        };
        kind.is_some_and(|kind| parameter.is_none_or(|it| it.can_take(kind)))
    }

    fn readings(&self) -> Vec<Vec<String>> {
        if let Some(words) = self.declared {
            let fits = self.takes_declared_count(words.len())
                && words.iter().enumerate().all(|(index, word)| self.can_pass(index, word));
            return Vec::from_iter(fits.then(|| words.to_vec()));
        } else if self.is_for_other_game() {
            return Vec::new();
        }
        let parameters = &self.signature.parameters;
        let mut all = vec![Vec::new()];
        for index in 0..parameters.len() {
            let words = self.candidates(index);
            let longer = |start: &Vec<String>| {
                Vec::from_iter(
                    words.iter().map(|word| [start.clone(), vec![word.clone()]].concat()),
                )
            };
            all = all
                .iter()
                .flat_map(longer)
                .filter(|reading| !self.repeats_a_value(reading))
                .collect();
        }
        // Guess `max_take` only in a reading that also passes the position, and always pass the
        // position if some reading can.
        let guesses_cap = |reading: &[String]| {
            parameters
                .iter()
                .zip(reading)
                .any(|(it, word)| word == "max_take" && it.word() != *word)
        };
        let can_have_position = all.iter().any(|reading| has_position(reading));
        all.retain(|reading| has_position(reading) || !can_have_position && !guesses_cap(reading));
        all
    }

    /// Whether a reading gives its last parameter a value that another has too, unless both ask
    /// for it by name.
    fn repeats_a_value(&self, reading: &[String]) -> bool {
        let value =
            |at: usize| if reading[at] == "stones" { "heaps" } else { reading[at].as_str() };
        let is_asked_for = |at: usize| self.signature.parameters[at].word() == reading[at];
        let last = reading.len() - 1;
        value(last) != DEFAULT
            && (0..last)
                .any(|at| value(at) == value(last) && !(is_asked_for(at) && is_asked_for(last)))
    }

    pub fn is_known(&self, parameter: &Parameter) -> bool {
        self.values.is_option(&parameter.name) || WORDS.contains(&parameter.word().as_str())
    }

    /// The values that the parameter at `index` could receive, the likeliest first.
    pub fn candidates(&self, index: usize) -> Vec<String> {
        let parameter = &self.signature.parameters[index];
        let word = parameter.word();
        let is_python = self.language == Language::Python;
        let keeps_default =
            |kind| parameter.default.is_some_and(|own| own != ValueType::Null && own != kind);
        let mut words: Vec<&str> = match self.values.type_of(&word) {
            _ if self.values.is_option(&parameter.name) => vec![&parameter.name],
            Some(kind) if keeps_default(kind) => vec![DEFAULT],
            // In JavaScript and Java, either name may mean the single heap as a number or as a
            // list.
            _ if !is_python && ["heaps", "stones"].contains(&word.as_str()) => {
                vec![&word, if word == "heaps" { "stones" } else { "heaps" }]
            }
            // `rest` holds all that `turn` does.
            Some(_) if !is_python && index > 0 && word == "turn" => vec![REST],
            Some(ValueType::Object) if !is_python && index > 0 => vec![REST, &word],
            Some(kind) if parameter.can_take(kind) => vec![&word],
            None if self.is_known(parameter) => vec![DEFAULT],
            _ => self.guesses(index),
        };
        words.retain(|word| self.can_pass(index, word));
        // JavaScript lets a call omit an argument for which no value fits.
        if self.language == Language::JavaScript
            && self.signature.name == USUAL
            && index > 1
            && !self.is_known(parameter)
            && parameter.default.is_none()
        {
            words.push(DEFAULT);
        }
        words.into_iter().map(String::from).collect()
    }

    /// The values that a parameter with an unknown name could receive.
    fn guesses(&self, index: usize) -> Vec<&'static str> {
        let parameter = &self.signature.parameters[index];
        let position = match self.language {
            _ if self.values.is_parity => {
                Vec::from_iter(PARITY_ORDER.get(index).copied().filter(|_| self.is_for_parity()))
            }
            // JavaScript silently coerces a one-element list to a number, and mostly gets the right
            // result.
            Language::JavaScript => vec!["stones", "heaps"],
            _ => vec!["heaps", "stones"],
        };
        let rest = Vec::from_iter((index > 0).then_some(REST));
        let has_cap = self.values.type_of("max_take") == Some(ValueType::Number);
        let cap = Vec::from_iter(has_cap.then_some("max_take"));
        match parameter.default {
            _ if parameter.is_keyword_only => vec![DEFAULT],
            None if self.values.is_parity => [position, rest, cap].concat(),
            None => [rest, position, cap].concat(),
            Some(ValueType::Object) if index > 0 && self.language != Language::Python => vec![REST],
            Some(_) if index == 0 => [position, vec![DEFAULT]].concat(),
            Some(_) => vec![DEFAULT],
        }
    }
}
