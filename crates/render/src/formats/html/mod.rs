//! A document as one self-contained web page. The markup is in `templates`.

mod block;
mod board;
mod game;
mod plot;
mod prose;
mod writer;

pub use writer::write;
