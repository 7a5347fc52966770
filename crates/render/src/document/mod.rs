//! What a document is made of. Nothing here knows a particular result, or how a format looks.

mod block;
mod board;
mod body;
mod charts;
mod checker;
mod content;
mod game;
mod output_format;
mod position_map;
mod sheet;
mod table;

pub use block::{Block, Entry, EventOutcome, Evidence, Group, Level, Tone};
pub use board::{Board, BoardLine, BoardPosition};
pub use body::Body;
pub use charts::{Heat, HeatMap, Plot, PlotLine, PlotPoint, Standings, StandingsRow};
pub use checker::Checker;
pub use content::Document;
pub use game::{DrawnRow, Frame, FrameKind, ShownGame};
pub use output_format::OutputFormat;
pub use position_map::{MapButton, MapGrid, MapRow, ShownMap};
pub use sheet::{Sheet, SheetCell};
pub use table::{Table, or_dash};
