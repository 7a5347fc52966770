//! One game between a person and a bot.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::Question;
use ishitori_analysis::games::Step;
use ishitori_analysis::plan::seeds;
use ishitori_analysis::text::moves::Named;
use ishitori_analysis::text::{list, printable, printable_lines};
use ishitori_analysis::variants::{MoveData, PositionData, StoneRow, Variant};
use ishitori_core::{Grade, Seat};
use ishitori_engine::players::Player;
use ishitori_render::heading;

use super::console::say;
use super::prompt::{self, Reply};
use crate::terminal::output;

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
        let (position, seat) = (current.position(), current.to_move());
        let mv = if seat == person {
            match prompt::turn(game, &position)? {
                Reply::Move(mv) => mv,
                Reply::Quit => return say("Goodbye."),
                Reply::Undo => {
                    current.undo()?;
                    continue;
                }
            }
        } else {
            let (seed, mut spent) =
                (seeds::for_move(seed, current.steps.len() as u64), Duration::ZERO);
            let last_move = current.steps.last().map(|step| step.mv);
            match player.ask_one(
                game,
                Question { position: &position, seed, last_move },
                &mut spent,
            )? {
                Ok(mv) => mv,
                Err(fault) => {
                    output::print(&format!(
                        "{} forfeits: {}\n",
                        printable(bot),
                        printable_lines(&fault.to_string())
                    ))?;
                    return say("You win!");
                }
            }
        };
        say(&format!(
            "{} {}.",
            current.says(seat, "You take", "takes"),
            MoveData::of(&position, mv)
        ))?;
        current.steps.push(Step::new(game, seat, position, mv));
        current.draw()?;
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

    /// `yours`, or the bot's name and `its`.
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
            let yours = self.person.index();
            lines += &format!(
                "  you hold {}; {} holds {}\n",
                held[yours],
                printable(self.bot),
                held[1 - yours]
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
