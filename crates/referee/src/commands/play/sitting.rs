//! One game between a person and a bot.

use std::time::Duration;

use anyhow::Result;
use ishitori_core::{Game, Grade, LastStone, Position, Rules, Seat};

use super::console::say;
use super::prompt::{self, Reply};
use crate::bots::Player;
use crate::notation::{MoveData, seat_name};
use crate::output;
use crate::plan::seeds;
use crate::score::Step;
use crate::text::{heading, list, printable, printable_lines, stones};

struct Sitting<'a, G: Game> {
    game: &'a G,
    bot: &'a str,
    person: Seat,
    steps: Vec<Step<G::Position>>,
}

pub fn play<G: Game>(game: &G, bot: &str, mut player: Player<G>, seed: u64) -> Result<()> {
    let mut sitting = Sitting { game, bot, person: Seat::First, steps: Vec::new() };
    output::print(&heading(&format!("You against {bot}: {}", game.rules())))?;
    say(&format!("{} At your turn you may also type hint, undo or quit.", how_to_play(game)))?;
    sitting.draw()?;
    let Some(person) = prompt::seat()? else { return say("Goodbye.") };
    sitting.person = person;

    while !game.is_over(&sitting.position()) {
        let (position, seat) = (sitting.position(), sitting.to_move());
        let mv = if seat == person {
            match prompt::turn(game, &position)? {
                Reply::Move(mv) => mv,
                Reply::Quit => return say("Goodbye."),
                Reply::Undo => {
                    sitting.undo()?;
                    continue;
                }
            }
        } else {
            let (seed, mut spent) =
                (seeds::for_move(seed, sitting.steps.len() as u64), Duration::ZERO);
            match player.ask_one(game, &position, seed, &mut spent)? {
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
            sitting.says(seat, "You take", "takes"),
            stones::one_move(&position, mv)
        ))?;
        sitting.steps.push(Step::new(game, seat, position, mv));
        sitting.draw()?;
    }
    sitting.conclude()
}

fn how_to_play<G: Game>(game: &G) -> String {
    let amount =
        game.max_take().map_or("any number of".into(), |most| stones::takes(None, 1, most));
    match game.rules() {
        Rules::Nim(nim) if nim.last_stone() == LastStone::Loses => {
            format!("Take {amount} stones from one heap. Whoever leaves exactly one stone wins.")
        }
        Rules::Nim(_) => {
            format!("Take {amount} stones from one heap. Whoever takes the last stone wins.")
        }
        Rules::Parity(parity) => {
            format!(
                "Take {amount} stones and keep them. At the end, whoever holds an {} number wins.",
                parity.winner()
            )
        }
    }
}

impl<G: Game> Sitting<'_, G> {
    fn position(&self) -> G::Position {
        self.steps.last().map_or_else(|| self.game.start(), |step| step.after.clone())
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
        let heaps = position.heaps();
        let digits = heaps.iter().max().map_or(1, |largest| largest.to_string().len());
        let mut lines = String::new();
        for (heap, &held) in (0..).zip(heaps) {
            let name =
                if position.holdings().is_some() { "left".into() } else { stones::heap_name(heap) };
            lines += format!("  {name:2} {held:digits$}  {}", stones::draw(held)).trim_end();
            lines += "\n";
        }
        if let Some(held) = position.holdings() {
            let yours = usize::from(self.to_move() != self.person);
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
                seat_name(winner)
            ));
        };
        let Step { seat, before, mv, .. } = &self.steps[turn];
        say(&format!(
            "The game turned at move {}: at {}, {} {}, where {} would have won.",
            turn + 1,
            stones::position(before),
            self.says(*seat, "you took", "took"),
            stones::one_move(before, *mv),
            list(MoveData::winning(self.game, before), "or")
        ))
    }
}
