//! What a document is made of. These types are independent of any result and any output format.

mod block;
mod board;
mod body;
mod charts;
mod content;
mod game;
mod position_map;
mod sheet;
mod table;

pub use block::{Block, Checker, EventOutcome, Evidence, Group, Level, ListItem, Tone};
pub use board::{Board, BoardLine, BoardPosition};
pub use body::{Body, OutputFormat};
pub use charts::{Heat, HeatMap, Plot, PlotLine, PlotPoint, Standings, StandingsRow};
pub use content::Document;
pub use game::{DrawnRow, Frame, FrameKind, ShownGame};
pub use position_map::{MapButton, MapGrid, MapRow, ShownMap};
pub use sheet::{Sheet, SheetCell};
pub use table::{Table, or_dash};
