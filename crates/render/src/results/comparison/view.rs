//! Who reads a comparison, and so what it may say.

use ishitori_analysis::asking::Fault;
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::BotSpec;

use crate::document::Body;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub hints: Hints,
    /// A student's limits and flags are set by the teacher, so advice on those is left out.
    pub is_for_student: bool,
    /// The bot, if the reader has run `compare` on it in a terminal and can run more commands.
    pub bot: Option<&'a BotSpec>,
}

impl<'a> View<'a> {
    /// For the feedback on a submission.
    pub fn of_student(hints: Hints) -> View<'a> {
        View { hints, is_for_student: true, bot: None }
    }

    /// For whoever has run `compare`. A web page may be passed on, and a command in it would show
    /// the paths on this machine.
    pub fn of_command(body: &Body, bot: Option<&'a BotSpec>, hints: Hints) -> View<'a> {
        View { hints, is_for_student: false, bot: bot.filter(|_| !body.is_web_page()) }
    }

    pub fn fault(self, fault: Fault) -> Fault {
        if self.is_for_student { fault.for_student() } else { fault }
    }
}
