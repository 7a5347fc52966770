//! One game between a person and a bot.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Fault, Question};
use ishitori_analysis::games::Step;
use ishitori_analysis::plan::seeds;
use ishitori_analysis::text::moves::Named;
use ishitori_analysis::text::{list, printable, printable_lines};
use ishitori_analysis::variants::{MoveData, PositionData, StoneRow, Variant};
use ishitori_core::{Grade, Move, Seat};
use ishitori_render::heading;
use ishitori_runner::player::Player;

use super::console::say;
use super::output;
use super::prompt::{self, Reply};

/// A row shows at most this many stones.
const MOST_DRAWN: u32 = 30;

struct HumanGame<'a, G: Variant> {
    game: &'a G,
    start: G::Position,
    bot: &'a str,
    person: Seat,
    steps: Vec<Step<G::Position>>,
}

pub fn play<G: Variant>(
    game: &G,
    start: G::Position,
    bot: &str,
    mut player: Player<G>,
    seed: u64,
) -> Result<()> {
    let mut current = HumanGame { game, start, bot, person: Seat::First, steps: Vec::new() };
    output::print(&heading(&format!("You against {bot}: {}", game.rules())))?;
    say(&format!("{} At your turn you may also type hint, undo or quit.", game.how_to_play()))?;
    current.draw()?;
    let Some(person) = prompt::seat()? else { return say("Goodbye.") };
    current.person = person;

    while !game.is_over(&current.position()) {
        if current.to_move() == person {
            match prompt::turn(game, &current.position())? {
                Reply::Move(mv) => current.make_move(mv)?,
                Reply::Undo => current.undo()?,
                Reply::Quit => return say("Goodbye."),
            }
        } else {
            match current.ask_bot(&mut player, seed)? {
                Ok(mv) => current.make_move(mv)?,
                Err(fault) => return current.forfeit(&fault),
            }
        }
    }
    current.conclude()
}

impl<G: Variant> HumanGame<'_, G> {
    fn position(&self) -> G::Position {
        self.steps.last().map_or_else(|| self.start.clone(), |step| step.after.clone())
    }

    fn to_move(&self) -> Seat {
        Seat::to_move(self.steps.len() as u64)
    }

    /// The bot's move, or the fault that it forfeits by.
    fn ask_bot(&self, player: &mut Player<G>, game_seed: u64) -> Result<Result<Move, Fault>> {
        let position = self.position();
        let question = Question {
            position: &position,
            seed: seeds::for_move(game_seed, self.steps.len() as u64),
            last_move: self.steps.last().map(|step| step.mv),
        };
        // A game against a person has no clock, so each move starts with no time spent.
        let mut spent = Duration::ZERO;
        player.ask_one(self.game, question, &mut spent)
    }

    fn make_move(&mut self, mv: Move) -> Result<()> {
        let position = self.position();
        let seat = self.to_move();
        say(&format!("{} {}.", self.says(seat, "You take", "takes"), MoveData::of(&position, mv)))?;
        self.steps.push(Step::new(self.game, seat, position, mv));
        self.draw()
    }

    fn forfeit(&self, fault: &Fault) -> Result<()> {
        let evidence = printable_lines(&fault.to_string());
        output::print(&format!("{} forfeits: {evidence}\n", printable(self.bot)))?;
        say("You win!")
    }

    /// A phrase about the player in `seat`: `yours` for the person, or the bot's name plus `its`.
    fn says(&self, seat: Seat, yours: &str, its: &str) -> String {
        if seat == self.person { yours.into() } else { format!("{} {its}", self.bot) }
    }

    fn draw(&self) -> Result<()> {
        let position = self.position();
        let rows = G::heap_rows(&position);
        let digits = rows.iter().map(|row| row.stones.to_string().len()).max().unwrap_or(1);
        let mut lines = String::new();
        for StoneRow { name, stones } in rows {
            let drawn = vec!["●"; stones.min(MOST_DRAWN) as usize].join(" ");
            let more = if stones > MOST_DRAWN { " …" } else { "" };
            lines += format!("  {name:2} {stones:digits$}  {drawn}{more}").trim_end();
            lines += "\n";
        }
        if let Some(held) = G::held(&position, self.to_move()) {
            lines += &format!(
                "  you hold {}; {} holds {}\n",
                held[self.person.index()],
                printable(self.bot),
                held[self.person.other().index()]
            );
        }
        output::print(&format!("\n{lines}\n"))
    }

    /// Takes back the person's last move, and the bot's reply.
    fn undo(&mut self) -> Result<()> {
        let Some(last) = self.steps.iter().rposition(|step| step.seat == self.person) else {
            return say("You have no move to undo.");
        };
        self.steps.truncate(last);
        say("Your last move is taken back.")?;
        self.draw()
    }

    fn conclude(&self) -> Result<()> {
        let winner = self.game.value(&self.position()).winner(self.to_move());
        say(&self.says(winner, "You win!", "wins."))?;
        // After the last blunder, the win never changed hands again.
        let Some(turn) = self.steps.iter().rposition(|step| step.grade == Grade::Blunder) else {
            return say(&format!(
                "The game never turned: whoever moves {} can force a win, and no move let it slip.",
                winner.name()
            ));
        };
        let Step { seat, before, mv, .. } = &self.steps[turn];
        say(&format!(
            "The game turned at move {}: at {}, {} {}, where {} would have won.",
            turn + 1,
            PositionData::of(before).in_words(),
            self.says(*seat, "you took", "took"),
            MoveData::of(before, *mv),
            list(MoveData::winning(self.game, before), "or")
        ))
    }
}
