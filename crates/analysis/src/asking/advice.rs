//! The failures that a host reports, and the advice on them.
//!
//! A host says only what has happened. The advice is here, once for all languages, and the handout's
//! page gets the same table as data.

use serde::{Deserialize, Serialize};

use super::fault::{CodeLine, Fault, FaultKind};

/// What has failed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Topic {
    /// Loading a file.
    Import,
    /// Running a notebook's cell.
    Cell,
    /// Creating the object whose method plays.
    Constructor,
    /// Any other step of the start.
    Start,
    /// The function has raised an exception.
    Exception,
    /// The function has returned something that is not a move.
    Answer,
    /// The function has returned the position after a move, but not as `leave`.
    Position,
    /// The function has returned, as `leave`, a position that no single move reaches.
    Unreachable,
}

/// A host's report of a start that has failed, or of an answer that is not a move.
#[derive(Deserialize)]
pub struct HostedFault {
    topic: Topic,
    detail: String,
    #[serde(default)]
    stderr: String,
    line: Option<Box<CodeLine>>,
    /// The first note that says that some of the bot's code was not run.
    skipped: Option<String>,
}

/// A row of the table. It applies to a fault on one of its `topics` whose detail contains one of its
/// `signs`, if it has any. A `hint` with `{skipped}` applies only if some code was skipped.
#[derive(Serialize)]
pub struct Advice {
    topics: &'static [Topic],
    signs: &'static [&'static str],
    hint: &'static str,
    /// Another fix, which only whoever runs the referee can apply.
    #[serde(skip)]
    for_teacher: Option<&'static str>,
}

impl Advice {
    const fn on(topics: &'static [Topic], signs: &'static [&str], hint: &'static str) -> Advice {
        Advice { topics, signs, hint, for_teacher: None }
    }

    const fn or_for_teacher(self, advice: &'static str) -> Advice {
        Advice { for_teacher: Some(advice), ..self }
    }

    fn applies_to(&self, fault: &HostedFault) -> bool {
        self.topics.contains(&fault.topic)
            && (self.signs.is_empty() || self.signs.iter().any(|it| fault.detail.contains(it)))
            && (fault.skipped.is_some() || !self.hint.contains(SKIPPED))
    }
}

impl From<HostedFault> for Fault {
    fn from(hosted: HostedFault) -> Fault {
        let advice = ADVICE.iter().find(|advice| advice.applies_to(&hosted));
        let HostedFault { topic, detail, stderr, line, skipped } = hosted;
        let kind = match topic {
            Topic::Import | Topic::Cell | Topic::Constructor | Topic::Start => FaultKind::Crash,
            Topic::Exception => FaultKind::Exception,
            Topic::Answer | Topic::Position | Topic::Unreachable => FaultKind::Illegal,
        };
        let fault = Fault { stderr, line, ..Fault::new(kind, detail) };
        let Some(advice) = advice else { return fault };
        let fault = fault.hint(advice.hint.replace(SKIPPED, &skipped.unwrap_or_default()));
        advice.for_teacher.into_iter().fold(fault, Fault::or_for_teacher)
    }
}

const SKIPPED: &str = "{skipped}";
const IF_SKIPPED: &str =
    "that name may be missing since {skipped}: fix that, or define the name above that line";
const LOADING: &[Topic] = &[Topic::Import, Topic::Cell];
const ANSWER: &[Topic] = &[Topic::Answer];
const EXCEPTION: &[Topic] = &[Topic::Exception];

/// The first row that applies gives the advice.
#[rustfmt::skip]
pub const ADVICE: &[Advice] = &[
    Advice::on(&[Topic::Cell, Topic::Exception], &["NameError", "AttributeError: module "], IF_SKIPPED),
    Advice::on(EXCEPTION, &["ReferenceError"], IF_SKIPPED)
        .or_for_teacher(r#"answer the game in an adapter, as with `globalThis.prompt = () => "1"`"#),
    Advice::on(&[Topic::Import, Topic::Exception], &["before initialization"],
        "declare that variable above its first use"),
    Advice::on(&[Topic::Import, Topic::Exception], &["ReferenceError"],
        "check the spelling of that name; a bot runs in Node, which has no `window`, `document` or \
         `prompt`, and loads another script only if the bot imports it")
        .or_for_teacher("supply it in an adapter: see `referee new adapter`"),
    Advice::on(EXCEPTION, &["'list' object has no attribute", "'int' object has no attribute"],
        "check the name of that attribute; a position comes as a number or a list of numbers, and \
         not as an object of the bot's own class")
        .or_for_teacher("make that object in an adapter: see `referee new adapter`"),
    Advice::on(EXCEPTION, &["EOFError"],
        "nobody types while a bot plays: return the move, and ask for no input"),
    Advice::on(EXCEPTION, &["unhashable type: 'list'"],
        "a list can be no key of a dict or a cache: use `tuple(heaps)`"),
    Advice::on(&[Topic::Import, Topic::Cell, Topic::Exception], &["UnboundLocalError"],
        "give that variable a value first, or declare it `global` if it is outside the function"),

    Advice::on(LOADING, &["UnicodeDecodeError"],
        r#"name the encoding of the file that it reads, as in `open(name, encoding="utf-8")`"#),
    Advice::on(LOADING, &["'unicodeescape' codec"], "write a path with forward slashes"),
    Advice::on(LOADING, &["null bytes", "codec can't decode", "Non-UTF-8"], "save it as UTF-8"),
    Advice::on(LOADING, &["IndentationError", "TabError"],
        "indent the lines of a block alike, with spaces only"),
    Advice::on(LOADING, &["parentheses in call to"],
        "that line is Python 2: write it for Python 3, as in `print(x)`"),
    Advice::on(LOADING, &["SyntaxError"],
        "look for a missing colon, comma, bracket or quote, in that line or the one before it"),
    Advice::on(LOADING, &["No module named", "Cannot find module", "Cannot find package"],
        "that module is neither among the bot's files nor installed here: check its spelling, hand \
         its file in with the bot, or do without it"),
    Advice::on(LOADING, &["ImportError"],
        "check the spelling of what it imports, and that the module defines it"),
    Advice::on(LOADING, &["NameError"],
        "check the spelling of that name, and that it is defined above that line"),
    Advice::on(&[Topic::Import], &["TclError", "pygame.error"],
        "a bot has no screen: open its window only under `if __name__ == \"__main__\":`")
        .or_for_teacher("replace that library in an adapter: see `referee new adapter`"),
    Advice::on(&[Topic::Import], &[],
        "all that is outside a function runs when the file is loaded: fix that line, or keep it from \
         running then, as Python's `if __name__ == \"__main__\":` does"),
    Advice::on(&[Topic::Cell], &[], "fix that line, or move the function to a cell of its own"),

    Advice::on(&[Topic::Constructor], &["NoSuchMethodException"],
        "make the method static, or add a constructor without parameters")
        .or_for_teacher("make the instance in an adapter: see `referee new adapter`"),
    Advice::on(&[Topic::Constructor], &[], "see that it needs no arguments")
        .or_for_teacher("make the instance in an adapter: see `referee new adapter`"),
    Advice::on(&[Topic::Start], &["no one file of its folder is the entry"],
        "name the program's file `bot.py`, `bot.ipynb` or `bot.js`")
        .or_for_teacher("enter the file that moves, in place of its folder"),
    Advice::on(&[Topic::Start], &["is a notebook in "],
        "write it in Python, or as a program that speaks the line protocol"),
    Advice::on(&[Topic::Start], &["is no notebook that can be read"],
        "open it in Jupyter or Colab, and save or download it again as .ipynb"),
    Advice::on(&[Topic::Start], &["which the referee cannot fill"],
        "give it a default, or name it as an option or as one of options, rules, seed"),

    Advice::on(ANSWER, &["a distribution with the key"],
        "each key must be (heap, take); for action indices, use ishitori.from_policy"),
    Advice::on(ANSWER, &["a distribution whose weights are not"], "map each move to its probability"),
    Advice::on(ANSWER, &["a distribution that gives the move"],
        "a probability is from 0 to 1; apply a softmax to logits, and look for a division of 0 by 0"),
    Advice::on(ANSWER, &["a distribution whose weights add up"], "divide each weight by their sum"),
    Advice::on(ANSWER, &["it returned None,", "it returned undefined,", "it returned null,"],
        "see that every path through the function returns a move, also where no move wins"),
    Advice::on(ANSWER, &["(heap, take) was"],
        "return a tuple of two whole numbers, as in `return 0, 1`, with heaps counted from 0")
        .or_for_teacher(Fault::USE_AN_ADAPTER),
    Advice::on(ANSWER, &["[heap, take] was"],
        "return two whole numbers in square brackets, with heaps counted from 0")
        .or_for_teacher(Fault::USE_AN_ADAPTER),
    Advice::on(ANSWER, &["{heap, take} was"],
        "return `new int[] {heap, take}`, with heaps counted from 0")
        .or_for_teacher(Fault::USE_AN_ADAPTER),
    Advice::on(ANSWER, &[], "return a whole number that the position allows").or_for_teacher(Fault::USE_AN_ADAPTER),
    Advice::on(&[Topic::Position], &["{heap, take} was"],
        r#"that is the position after a move: return it as Map.of("leave", heaps)"#),
    Advice::on(&[Topic::Position], &[],
        r#"that is the position after a move: return it as {"leave": heaps}"#),
    Advice::on(&[Topic::Unreachable], &[],
        "leave the same heaps in the same order, with fewer stones in exactly one"),
];
