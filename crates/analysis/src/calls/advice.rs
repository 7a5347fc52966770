//! Explains why no function of a script can be called under the rules, and how to fix that.

use super::readings::{Readings, SignatureMatcher, in_order};
use super::signature::{Functions, Language, Parameter};
use super::words::{
    DEFAULT, FOR_PARITY, PASS_OWN_VALUE, REST, USUAL, ValueType, Values, WORDS, Wanted, notation,
};
use crate::asking::{FailureCause, Fault, Refusal, Startup};
use crate::text::{list, list_some, nearest, plural, quoted};

const IN_AN_ADAPTER: &str = "call the function from an adapter, which `referee new adapter` writes";

/// The function to call and its possible argument lists, or the reason why none can be called.
pub fn choose_readings(
    functions: &Functions,
    wanted: &Wanted,
    values: &Values,
) -> Startup<Readings> {
    if let Some(readings) = Readings::of_first(functions, wanted, values) {
        return Startup::Ready(readings);
    }
    let advisor = Advisor { functions, wanted, values };
    let Some(&preferred) = in_order(functions, wanted, values).first() else {
        return Startup::Failed(
            advisor.missing_function().caused_by(FailureCause::MissingFunction),
        );
    };
    let reader =
        SignatureMatcher::new(&functions.signatures[preferred], functions.language, wanted, values);
    match reader.declared {
        Some(words) => advisor.on_declared(&reader, words),
        None => Startup::Declined(advisor.on_undeclared(&reader)),
    }
}

impl Wanted {
    /// The signature that a bot's author should write for the rules, such as `choose(heaps)`.
    pub fn to_write(&self, values: &Values, language: Language) -> String {
        let name = self.named.as_ref().map_or(usual_name(values, language), |named| &named.name);
        self.written(name, values, language)
    }

    fn written(&self, name: &str, values: &Values, language: Language) -> String {
        let named = self.named.as_ref().filter(|named| named.name == name);
        let parameters = match (named.and_then(|named| named.parameters.as_ref()), language) {
            (Some(declared), _) => declared.join(", "),
            (None, Language::Java) if values.is_parity => "int stones, int mine, int theirs".into(),
            (None, _) if values.is_parity => "stones, mine, theirs".into(),
            (None, Language::Java) => "int[] heaps".into(),
            (None, _) => "heaps".into(),
        };
        format!("{name}({parameters})")
    }
}

/// The standard function name for the rules, such as `choose`.
pub fn usual_name(values: &Values, language: Language) -> &'static str {
    match (values.is_parity, language) {
        (false, _) => USUAL,
        (true, Language::Python) => FOR_PARITY[0],
        (true, _) => FOR_PARITY[1],
    }
}

struct Advisor<'a> {
    functions: &'a Functions,
    wanted: &'a Wanted,
    values: &'a Values,
}

impl Advisor<'_> {
    fn usual_name(&self) -> &'static str {
        usual_name(self.values, self.functions.language)
    }

    fn to_write(&self, name: &str) -> String {
        format!("`{}`", self.wanted.written(name, self.values, self.functions.language))
    }

    /// A function in the file whose name is similar to `name`.
    fn near_miss(&self, name: &str) -> Option<&str> {
        let is_found = |defined: &&String| {
            self.functions.signatures.iter().any(|it| it.name == last_part(defined))
        };
        let others = self.functions.defined.iter().filter(|defined| !is_found(defined));
        nearest(last_part(name), others.map(|defined| last_part(defined)))
    }

    fn missing_function(&self) -> Fault {
        let Functions { file, defined, nested, language, .. } = self.functions;
        let name = self.wanted.named.as_ref().map_or(self.usual_name(), |named| &named.name);
        let detail = format!("{file} has no function `{name}`");
        let simple = last_part(name);
        let is_wanted =
            |other: &str| other == simple || self.wanted.may_be_usual && other == self.usual_name();

        let method =
            defined.iter().filter_map(|it| it.rsplit_once('.')).find(|(_, it)| is_wanted(it));
        if let Some((class, method)) = method {
            let way = match language {
                _ if name.contains('.') => format!("rename that class as in `{name}`"),
                Language::Python if class.starts_with(char::is_lowercase) => {
                    format!("add the line `{method} = {class}.{method}`")
                }
                Language::Python => format!("add the line `{method} = {class}().{method}`"),
                Language::JavaScript => format!("add a function `{method}` that calls it"),
                Language::Java => format!("add a method `{method}` to {file} that calls it"),
            };
            let detail = format!("{detail}, but `{method}` is a method of `{class}`");
            return Fault::failure(detail, way)
                .or_for_teacher(&format!("enter it as {file}:{class}.{method}"));
        } else if let Some((inner, outer)) = nested.iter().find(|(inner, _)| is_wanted(inner)) {
            let detail = format!("{detail} at its top level, but one within `{outer}`");
            return Fault::failure(detail, format!("move `{inner}` out of `{outer}`"));
        }

        let returns = if self.values.heap_count == 1 {
            "the number of stones to take"
        } else {
            "the heap and the take"
        };
        let write = format!("write {}, which returns {returns}", self.to_write(name));
        let near = self.near_miss(name);
        let hint = match near {
            Some(near) => format!("if `{near}` is meant, rename it to `{simple}`; or {write}"),
            None if defined.is_empty() => return Fault::failure(detail, write),
            None => format!(
                "{write}; or give that name to one that it has ({})",
                list_some(defined.iter(), 20, "or")
            ),
        };
        let example = defined.iter().find(|it| near.is_none_or(|near| last_part(it) == near));
        Fault::failure(detail, hint).or_for_teacher(&format!(
            "name the function, as in {file}:{}",
            example.unwrap_or(&defined[0])
        ))
    }

    fn on_declared(&self, reader: &SignatureMatcher, words: &[String]) -> Startup<Readings> {
        let signature = reader.signature;
        let call = notation(&signature.name, words);
        let failure = |detail: String| {
            let fault =
                Fault::failure(detail, format!("give the function the parameters of `{call}`"));
            let declare = format!("declare one word for each of its parameters; {PASS_OWN_VALUE}");
            let fault = fault.or_for_teacher(&declare);
            Startup::Failed(fault.caused_by(FailureCause::MissingFunction))
        };
        if !reader.takes_declared_count(words.len()) {
            let (has, given) = (signature.parameters.len() as u64, words.len() as u64);
            let written = signature.as_written();
            return failure(format!(
                "`{written}` has {}, but is to be called as `{call}`, with {given}",
                plural(has, "parameter")
            ));
        }
        let mut unfit =
            words.iter().enumerate().filter(|(index, word)| !reader.can_pass(*index, word));
        let (index, word) = unfit.next().expect("a declared call that fits has a reading");
        let name = signature.parameters.get(index).map_or("...", |parameter| &parameter.name);
        match (word.as_str(), self.values.type_of(word)) {
            (DEFAULT, _) => failure(format!("`{call}` leaves out `{name}`, which has no default")),
            (REST, _) => failure(format!("`{name}` of `{}` cannot take `rest`", signature.name)),
            (_, None) => Startup::Declined(self.for_other_rules(&call, word)),
            (_, Some(ValueType::Null)) => Startup::Declined(Refusal::new(format!(
                "`{call}` needs `{word}`, which these rules do not set"
            ))),
            _ => failure(format!(
                "the type of `{name}` in `{}` cannot hold `{word}`",
                signature.name
            )),
        }
    }

    fn on_undeclared(&self, reader: &SignatureMatcher) -> Refusal {
        let signature = reader.signature;
        let written = signature.as_written();
        let parameters = &signature.parameters;
        let is_too_long =
            !self.values.is_parity && reader.is_for_parity() && !reader.names_parity();
        if reader.is_for_other_game() && !is_too_long
            || self.values.is_parity && !reader.is_for_parity() && !reader.is_named
        {
            return self.for_other_rules(&written, "");
        }
        // If every parameter has a candidate value, the unknown names must outnumber the values.
        let index = (0..parameters.len()).find(|&index| reader.candidates(index).is_empty());
        let last_unknown =
            parameters.iter().rposition(|it| it.default.is_none() && !reader.is_known(it));
        let is_unknown = |it: &&Parameter| it.default.is_none() && !reader.is_known(it);
        let unknown =
            Vec::from_iter(parameters.iter().filter(is_unknown).map(|it| quoted(&it.name)));
        let parameter = &parameters[index.or(last_unknown).unwrap_or(0)];
        let (name, word) = (&parameter.name, parameter.word());
        let is_for_one_heap = self.functions.language == Language::Java
            && index == Some(0)
            && parameter.accepts == Some(ValueType::Number);
        if is_for_one_heap
            || WORDS.contains(&word.as_str()) && self.values.type_of(&word).is_none()
            || self.values.is_parity && !reader.is_for_parity()
        {
            return self.for_other_rules(&written, if is_for_one_heap { "stones" } else { &word });
        }

        let offered = Vec::from_iter(self.values.types.keys().map(String::as_str)).join(", ");
        let for_student = format!("give it a default, or name it as one of {offered}");
        let cap = match self.values.type_of("max_take") {
            Some(ValueType::Number | ValueType::Text) => "",
            _ if self.values.type_of("takes") == Some(ValueType::List) => {
                "if it is what a move may take, name it `takes` or `moves`; or "
            }
            _ => "if it is the most that a move may take, set --max-take; or ",
        };
        let position = if self.values.heap_count == 1 { "stones" } else { "heaps" };
        let second = if self.values.type_of("max_take") == Some(ValueType::Number) {
            "max_take"
        } else {
            "moves"
        };
        let others = parameters.iter().skip(2).take_while(|it| it.default.is_none());
        let arguments = [position, second].into_iter().chain(others.map(|it| it.name.as_str()));
        let example = Vec::from_iter(arguments).join(", ");
        let doubt = match unknown.len() {
            _ if index.is_some() => String::new(),
            0 | 1 => String::new(),
            _ => format!(": it has too few values for {}", list(&unknown, "and")),
        };
        Refusal {
            reason: format!(
                "`{}` needs `{name}`, which the referee cannot fill{doubt}",
                signature.shown_name()
            ),
            hint: Some(format!(
                "{cap}give it a value with --option {name}=VALUE, or a default; or declare the call \
                 as in `{}:{}({example})`, with the names of options and words from {offered}; or \
                 {IN_AN_ADAPTER}",
                self.functions.file, signature.name
            )),
            student_hint: Some(for_student),
        }
    }

    /// The refusal for a call that only suits other rules. `word` may name a value that the call
    /// needs and these rules lack.
    fn for_other_rules(&self, call: &str, word: &str) -> Refusal {
        let named = self.wanted.named.as_ref().filter(|_| !self.wanted.may_be_usual);
        let needed = match named {
            Some(named) if named.parameters.is_some() => String::new(),
            Some(named) => format!("; write {} for these rules", self.to_write(&named.name)),
            None => format!("; write {} for these rules", self.to_write(self.usual_name())),
        };
        let near = self.near_miss(self.usual_name()).filter(|_| named.is_none());
        let near =
            near.map(|near| format!(", or rename `{near}` if that is meant")).unwrap_or_default();
        let problem = match self.values.heap_count {
            _ if self.values.is_parity => "does not play the parity game".into(),
            count if count > 1 && word == "stones" => {
                format!("takes one heap, but this game has {count}")
            }
            _ => "plays only the parity game".into(),
        };
        Refusal::new(format!("`{call}` {problem}{needed}{near}"))
    }
}

/// The name of a method without its class.
fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
