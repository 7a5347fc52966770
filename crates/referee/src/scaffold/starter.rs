//! The bot that an assignment's students start from.

use ishitori_analysis::course::Assignment;
use ishitori_analysis::variants;
use ishitori_engine::players::languages::c;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Python,
    #[value(alias = "js")]
    Javascript,
    Java,
    C,
}

pub struct Starter {
    /// Names and texts. The first file is the one to edit.
    pub files: Vec<(String, String)>,
    /// The functions to improve.
    pub functions: Vec<String>,
}

/// A template has the function for Nim, two blank lines, and the function for the parity game.
const GAP: &str = "\n\n\n";

impl Starter {
    /// With parts of both Nim and the parity game, one named function cannot serve, and the starter
    /// has the usual two. Those are accepted in its place.
    pub fn new(language: Language, assignment: &Assignment, function: Option<&str>) -> Starter {
        let (file, template, usual) = match language {
            Language::Python => (
                "bot.py",
                include_str!("../../templates/starter/bot.py"),
                ["choose", "choose_parity"],
            ),
            Language::Javascript => (
                "bot.js",
                include_str!("../../templates/starter/bot.js"),
                ["choose", "chooseParity"],
            ),
            Language::Java => (
                "Bot.java",
                include_str!("../../templates/starter/Bot.java"),
                ["choose", "chooseParity"],
            ),
            Language::C => return Starter::in_c(),
        };
        let has_heaps = |part: &_| variants::info(part).names_heaps;
        let mut games = assignment.parts.iter().map(|part| has_heaps(&part.game.rules));
        let is_nim = games.next().expect("an assignment has a part");
        if games.any(|other| other != is_nim) {
            let functions = usual.map(String::from).into();
            return Starter { files: vec![(file.into(), template.into())], functions };
        }
        let usual = usual[usize::from(!is_nim)];
        let function = function.unwrap_or(usual);
        let (class, name) =
            function.rsplit_once('.').map_or((None, function), |(class, name)| (Some(class), name));
        let text = one_function(language, template, is_nim)
            .replace(&format!(" {usual}("), &format!(" {name}("));
        let file = match (language, class) {
            (Language::Java, Some(class)) => {
                (format!("{class}.java"), text.replace("class Bot", &format!("class {class}")))
            }
            (_, Some(class)) => (file.into(), as_method(language, &text, class, name)),
            (_, None) => (file.into(), text),
        };
        Starter { files: vec![file], functions: vec![function.into()] }
    }

    fn in_c() -> Starter {
        let files =
            [("bot.c", include_str!("../../templates/starter/bot.c")), ("ishitori.h", c::header())];
        Starter {
            files: files.map(|(name, text)| (name.into(), text.into())).into(),
            functions: vec!["ishitori_choose".into()],
        }
    }
}

/// A template without the function for the other game.
fn one_function(language: Language, template: &str, is_nim: bool) -> String {
    let (for_nim, for_parity) = template.split_once(GAP).expect("it has both functions");
    match (language, is_nim) {
        (Language::Java, true) => format!("{for_nim}\n}}\n"),
        (Language::Java, false) => {
            let (class_line, _) = for_nim.split_once("{\n").expect("it has a class");
            format!("{class_line}{{\n{for_parity}")
        }
        (_, true) => format!("{for_nim}\n"),
        (_, false) => for_parity.into(),
    }
}

/// A function of Python or of JavaScript, as the one method of a class.
fn as_method(language: Language, function: &str, class: &str, name: &str) -> String {
    if language == Language::Python {
        let method = function.replace(&format!("def {name}("), &format!("def {name}(self, "));
        return format!("class {class}:\n{}", textwrap::indent(&method, "    "));
    }
    let method = function.replace(&format!("function {name}("), &format!("{name}("));
    format!("class {class} {{\n{}}}\n", textwrap::indent(&method, "  "))
}
