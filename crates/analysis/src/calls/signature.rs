//! What a host reports about a script's functions.

use serde::Deserialize;

use super::words::{FOR_PARITY, ValueType};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Functions {
    pub language: Language,
    /// The name of the file that was searched.
    pub file: String,
    /// The signatures found for the requested names. In Java, a name may have several overloads.
    pub signatures: Vec<Signature>,
    /// All the functions that the file defines, and its methods as `Class.method`.
    pub defined: Vec<String>,
    /// The nested functions, as pairs of the inner and the enclosing function's name.
    pub nested: Vec<(String, String)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Python,
    JavaScript,
    Java,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Signature {
    /// The name by which the function was looked up.
    pub name: String,
    /// The function's own name if it differs from `name`, as for JavaScript's default export.
    pub shown_as: Option<String>,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Parameter {
    pub name: String,
    /// The only type that the parameter accepts, if its declaration specifies a type.
    pub accepts: Option<ValueType>,
    /// The type of its default, if it has one.
    pub default: Option<ValueType>,
    pub is_keyword_only: bool,
    /// Whether the compiled code shows that the function never reads it.
    pub is_unused: bool,
}

impl Signature {
    pub fn shown_name(&self) -> &str {
        self.shown_as.as_ref().unwrap_or(&self.name)
    }

    pub fn has_parity_name(&self) -> bool {
        FOR_PARITY.contains(&self.name.as_str())
    }

    pub fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| parameter.default.is_none()).count()
    }

    /// The signature as its author wrote it, without types and defaults.
    pub fn as_written(&self) -> String {
        let names = Vec::from_iter(self.parameters.iter().map(|parameter| parameter.name.as_str()));
        format!("{}({})", self.shown_name(), names.join(", "))
    }
}

impl Parameter {
    /// The parameter's name in snake case, like the referee's value names: `maxTake` is `max_take`.
    pub fn word(&self) -> String {
        let letter = |c: char| {
            if c.is_ascii_uppercase() { format!("_{}", c.to_ascii_lowercase()) } else { c.into() }
        };
        self.name.chars().map(letter).collect()
    }

    pub fn can_take(&self, kind: ValueType) -> bool {
        self.accepts
            .is_none_or(|own| own == kind || kind == ValueType::Null && own != ValueType::Number)
    }
}
