//! A document as one self-contained web page. The markup is in `templates`.

mod game;
mod plot;
mod writer;

pub use writer::write;
