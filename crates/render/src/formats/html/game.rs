//! Drawing the stones of a game.

use askama::Template;

use super::prose::Prose;
use crate::document::{DrawnRow, FrameKind, ShownGame};

/// With more stones in a row than this, all rows are drawn as bars.
const MOST_DRAWN: u32 = 40;

#[derive(Template)]
#[template(path = "blocks/game.html")]
pub struct GameTemplate<'a> {
    game: &'a ShownGame,
    prose: &'a Prose,
    /// The title's heading level (2 for `h2`).
    depth: usize,
    /// The most stones in any row.
    largest: u32,
}

impl<'a> GameTemplate<'a> {
    pub fn new(game: &'a ShownGame, prose: &'a Prose, depth: usize) -> GameTemplate<'a> {
        let rows = game.frames.iter().flat_map(|frame| &frame.rows);
        let largest = rows.map(|row| row.stones + row.taken).max().unwrap_or(0);
        GameTemplate { game, prose, depth, largest }
    }

    fn stones(&self, row: &DrawnRow) -> String {
        if self.largest > MOST_DRAWN {
            return self.bar("", row.stones) + &self.bar("taken", row.taken);
        }
        "<i></i>".repeat(row.stones as usize)
            + &r#"<i class="taken"></i>"#.repeat(row.taken as usize)
    }

    fn bar(&self, class: &str, stones: u32) -> String {
        if stones == 0 {
            return String::new();
        }
        let width = 98.0 * f64::from(stones) / f64::from(self.largest);
        format!(r#"<i class="long {class}" style="width:{width:.2}%"></i>"#)
    }
}
