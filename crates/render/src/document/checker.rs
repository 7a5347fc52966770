//! The form in which a student checks a bot.

use serde::Serialize;

pub struct Checker {
    /// The languages to choose from, each as its key in the data and its name. The first is chosen.
    pub languages: Vec<(&'static str, &'static str)>,
    /// All that the page's script reads, as JSON that cannot end the element which holds it.
    pub json: String,
}

impl Checker {
    pub fn new(languages: Vec<(&'static str, &'static str)>, data: &impl Serialize) -> Checker {
        let json = serde_json::to_string(data).expect("it is plain data");
        Checker { languages, json: json.replace('<', "\\u003c") }
    }
}
