//! Filling the page with blocks.

use std::io::{self, Write};

use askama::Template;
use ishitori_analysis::text::printable_lines;

use super::block::BlockTemplate;
use super::prose::Prose;
use crate::document::{Block, Document, Level, OutputFormat};

#[derive(Default, Template)]
#[template(path = "page.html")]
struct Page {
    title: String,
    /// The markup of all blocks that have no dedicated slot in the page template.
    main: String,
    footer: Option<String>,
    /// A page has the styles and scripts of only the blocks that are in it.
    has_search: bool,
    has_game: bool,
    has_map: bool,
    has_board: bool,
    has_checker: bool,
    prose: Prose,
    /// The levels of the headings that the next block stands under, the outermost first.
    outline: Vec<Level>,
}

pub fn write(document: Document, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::default();
    document.write_blocks(OutputFormat::Html, |block| page.add(block).map_err(io::Error::other))?;
    let markup = page.render().map_err(io::Error::other)?;
    // The templates escape markup, but leave control codes as they are.
    writeln!(out, "{}", printable_lines(&markup))
}

impl Page {
    fn add(&mut self, block: Block) -> askama::Result<()> {
        if let Block::Game(game) = &block {
            self.has_game = true;
            self.prose.keep_as_typed(&game.names);
        }
        self.has_map |= matches!(block, Block::PositionMap(_));
        self.has_board |= matches!(block, Block::Board(_));
        self.has_checker |= matches!(block, Block::Checker(_));
        match block {
            Block::Title(title) => self.title = title,
            Block::BotSearch => self.has_search = true,
            Block::Names(names) => self.prose.keep_as_typed(&names),
            Block::Footer(text) => self.footer = Some(text),
            other => {
                let depth = heading_level(&other).map_or(0, |level| self.enter(level));
                BlockTemplate { item: &other, prose: &self.prose, depth }
                    .render_into(&mut self.main)?;
            }
        }
        Ok(())
    }

    /// Adds a heading to the outline and returns its depth. The title has depth 1, and no depth is
    /// skipped.
    fn enter(&mut self, level: Level) -> usize {
        self.outline.retain(|outer| *outer < level);
        self.outline.push(level);
        1 + self.outline.len()
    }
}

fn heading_level(block: &Block) -> Option<Level> {
    match block {
        Block::Heading(level, _) => Some(*level),
        Block::PositionMap(_) | Block::Board(_) | Block::Checker(_) => Some(Level::Normal),
        Block::Game(_) => Some(Level::Minor),
        _ => None,
    }
}
