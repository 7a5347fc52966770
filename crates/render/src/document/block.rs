//! The kinds of block. All text in them is plain: each format escapes it in its own way.
//! A sentence may have code between backticks.

use ishitori_analysis::asking::Fault;
use ishitori_analysis::text::printable;
use serde::Serialize;

use super::board::Board;
use super::charts::{HeatMap, Plot, Standings};
use super::game::ShownGame;
use super::position_map::ShownMap;
use super::table::Table;

pub enum Block {
    /// The name of the whole document.
    Title(String),
    Heading(Level, String),
    Paragraph(Tone, String),
    /// Sentences that a web page shows as a bulleted list, and other formats as paragraphs.
    Points(Tone, Vec<String>),
    ListItem(ListItem),
    Table(Table),
    /// Lines that are neither wrapped nor cut.
    Verbatim(String),
    /// One verbatim line of a long listing. A terminal puts no blank line around it.
    Line(String),
    /// A blank line on a terminal, where there would be none otherwise.
    BlankLine,
    Evidence(Evidence),
    /// A fault's detail, with its evidence.
    Fault(Fault),
    /// How each event of a tournament came out.
    Overview(Vec<EventOutcome>),
    /// Formats without bars show the standings as a table.
    Standings(Standings),
    /// Formats without colour show a heat map as a table.
    HeatMap(HeatMap),
    /// The last paragraph, about the whole document.
    Footer(String),
    /// The start of a group, which only a web page shows.
    Open(Group),
    Close(Group),

    // Only a web page shows the blocks below.
    /// Bot names that later sentences must show literally, without treating backticks as code
    /// marks.
    Names(Vec<String>),
    /// A search box at the top of the page, which filters the rows and views by bot name.
    BotSearch,
    Plot(Plot),
    Game(ShownGame),
    PositionMap(ShownMap),
    Board(Board),
    Checker(Checker),
    /// A complete HTML page, embedded in a frame.
    Frame {
        title: String,
        page: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Major,
    Normal,
    Minor,
}

/// How much emphasis a web page gives to some text.
#[derive(Clone, Copy)]
pub enum Tone {
    Quiet,
    Plain,
    Prominent,
}

/// Blocks that a web page keeps together.
#[derive(Clone)]
pub enum Group {
    /// A part of the page below a horizontal rule. Links can target its `id`.
    Section {
        id: Option<String>,
    },
    /// Blocks or columns that stand side by side where there is room.
    SideBySide,
    Column,
    /// A collapsible view of one bot, which shows only its name and `summary` when closed.
    Bot {
        id: String,
        name: String,
        summary: String,
        is_open: bool,
    },
}

pub struct EventOutcome {
    pub event: String,
    /// The id of the group about the event.
    pub target: String,
    pub text: String,
}

impl EventOutcome {
    /// For formats that have no links.
    pub fn to_entry(&self) -> ListItem {
        ListItem::new(format!("Event {}. {}", self.event, self.text))
    }
}

/// One item of a list, such as a mistake or a step of a check.
#[derive(Default)]
pub struct ListItem {
    /// A word before the text. A terminal keeps its padding, so that a list's texts line up.
    pub label: Option<String>,
    pub text: String,
    pub explanation: Option<String>,
    pub evidence: Evidence,
}

impl ListItem {
    pub fn new(text: impl Into<String>) -> ListItem {
        ListItem { text: text.into(), ..ListItem::default() }
    }
}

/// What helps a bot's author to fix a fault.
#[derive(Default)]
pub struct Evidence {
    /// Only the fault's hint and standard error are shown. Its detail belongs in the sentence
    /// before.
    pub fault: Option<Fault>,
    /// A command that reproduces the fault.
    pub reproduce: Option<String>,
}

impl Evidence {
    /// The hint, the standard error and the command, as labelled lines.
    pub fn lines(&self, indent: &str) -> String {
        let mut lines = self.fault.as_ref().map(|fault| fault.evidence(indent)).unwrap_or_default();
        if let Some(command) = &self.reproduce {
            lines += &format!("{indent}reproduce: {}\n", printable(command));
        }
        lines
    }

    /// The same labelled lines for a verbatim block, which keeps a command's line breaks.
    pub fn verbatim(&self) -> String {
        let mut lines = self.fault.as_ref().map(|fault| fault.evidence("")).unwrap_or_default();
        if let Some(command) = &self.reproduce {
            lines += &format!("reproduce: {command}");
        }
        lines
    }
}

pub struct Checker {
    /// The data for the page's script, as JSON with `<` escaped so that it cannot close its
    /// element.
    pub json: String,
}

impl Checker {
    pub fn new(data: &impl Serialize) -> Checker {
        let json = serde_json::to_string(data).expect("it is plain data");
        Checker { json: json.replace('<', "\\u003c") }
    }
}
