//! Values as the user wrote them, each with its origin.

use ishitori_analysis::text::{quoted, suggest};
use serde_json::Value;

use super::problem::{Origin, Problem};

#[derive(Clone, Debug)]
pub struct Setting {
    pub written: Written,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Written {
    /// The value's text, so that flags and keys are parsed alike, and its typed form.
    Scalar(String, Value),
    List(Vec<Setting>),
    Table(Settings),
}

/// A table of settings. Keys match in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Settings(pub Vec<KeyValue>);

#[derive(Clone, Debug)]
pub struct KeyValue {
    pub key: String,
    pub key_origin: Origin,
    pub setting: Setting,
}

impl Setting {
    /// The value of a flag, such as `--games`.
    pub fn flag(flag: &str, text: &str) -> Setting {
        Setting {
            written: Written::Scalar(text.into(), text.into()),
            origin: Origin::Flag(flag.into()),
        }
    }

    pub fn problem(&self, message: impl ToString) -> Problem {
        Problem::new(message).at(&self.origin)
    }

    pub fn text(&self) -> Result<&str, Problem> {
        match &self.written {
            Written::Scalar(text, _) => Ok(text),
            _ => Err(self.problem("expected a single value").help("leave out the brackets")),
        }
    }

    pub fn parse<T>(&self, read: impl Fn(&str) -> Result<T, Problem>) -> Result<T, Problem> {
        read(self.text()?.trim()).map_err(|problem| problem.at(&self.origin))
    }

    pub fn list(&self) -> Option<&[Setting]> {
        match &self.written {
            Written::List(items) => Some(items),
            _ => None,
        }
    }

    /// The items of a list; anything else is a list of one.
    pub fn items(&self) -> &[Setting] {
        self.list().unwrap_or(std::slice::from_ref(self))
    }

    pub fn table(&self) -> Option<&Settings> {
        match &self.written {
            Written::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn json(&self) -> Value {
        match &self.written {
            Written::Scalar(_, value) => value.clone(),
            Written::List(items) => items.iter().map(Setting::json).collect(),
            Written::Table(table) => {
                table.0.iter().map(|entry| (entry.key.clone(), entry.setting.json())).collect()
            }
        }
    }
}

impl Settings {
    /// Adds the flags that were given, each under the key that it stands for.
    pub fn with_flags<const N: usize>(mut self, flags: [(&str, &Option<String>); N]) -> Settings {
        for (key, text) in flags {
            if let Some(text) = text {
                self.set(key, Setting::flag(&format!("--{}", key.replace('_', "-")), text));
            }
        }
        self
    }

    /// Adds a flag that may be repeated, as a list.
    pub fn with_list(mut self, key: &str, flag: &str, texts: &[String]) -> Settings {
        if !texts.is_empty() {
            let items = texts.iter().map(|text| Setting::flag(flag, text)).collect();
            self.set(
                key,
                Setting { written: Written::List(items), origin: Origin::Flag(flag.into()) },
            );
        }
        self
    }

    /// These settings, with each of the `keys` overridden if `stronger` sets it.
    pub fn overlaid(mut self, stronger: &Settings, keys: &[&str]) -> Settings {
        for key in keys {
            if let Some(setting) = stronger.get(key) {
                self.set(key, setting.clone());
            }
        }
        self
    }

    fn set(&mut self, key: &str, setting: Setting) {
        self.0.retain(|entry| !entry.key.eq_ignore_ascii_case(key));
        self.0.push(KeyValue { key: key.into(), key_origin: setting.origin.clone(), setting });
    }

    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.0.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).map(|entry| &entry.setting)
    }

    pub fn first_of(&self, keys: &[&str]) -> Option<&Setting> {
        keys.iter().find_map(|key| self.get(key))
    }

    pub fn parse<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.get(key).map(|setting| setting.parse(read)).transpose()
    }

    /// Rejects unknown and duplicate keys. `home` may tell where an unknown key belongs.
    pub fn check_keys(
        &self,
        known: &[&str],
        home: impl Fn(&str) -> Option<&'static str>,
    ) -> Result<(), Problem> {
        for (at, KeyValue { key, key_origin, .. }) in self.0.iter().enumerate() {
            let lower = key.to_ascii_lowercase();
            let problem = if !known.contains(&lower.as_str()) {
                let help =
                    home(&lower).map_or_else(|| suggest(key, known.iter().copied()), Into::into);
                Problem::new(format!("unknown key {}", quoted(key))).help(help)
            } else if self.0[..at].iter().any(|other| other.key.eq_ignore_ascii_case(key)) {
                Problem::new(format!("{} is set twice", quoted(key))).help("keep one of the two")
            } else {
                continue;
            };
            return Err(problem.at(key_origin));
        }
        Ok(())
    }
}
