//! A whole document: its blocks and, for some results, a sheet.

use std::io;

use super::block::Block;
use super::body::{Body, OutputFormat};
use super::sheet::Sheet;

/// A result, ready to be written once in any format.
///
/// It holds no blocks, only the function that makes them. Each block goes to the writer as soon as
/// it is made, so a list of millions of entries takes no memory.
pub struct Document<'a> {
    lay_out: Box<dyn FnOnce(&mut Body) + 'a>,
    make_sheet: Option<Box<dyn FnOnce(OutputFormat) -> Sheet + 'a>>,
    is_brief: bool,
}

impl<'a> Document<'a> {
    pub(crate) fn new(lay_out: impl FnOnce(&mut Body) + 'a) -> Document<'a> {
        Document { lay_out: Box::new(lay_out), make_sheet: None, is_brief: false }
    }

    /// Makes the text format leave out definitions, theory and further tables. Other formats keep
    /// them.
    pub fn brief(self) -> Document<'a> {
        Document { is_brief: true, ..self }
    }

    /// Adds the sheet that CSV and XLSX output use instead of the blocks.
    pub(crate) fn with_sheet(self, make: impl FnOnce(OutputFormat) -> Sheet + 'a) -> Document<'a> {
        Document { make_sheet: Some(Box::new(make)), ..self }
    }

    /// Lays the document out for `format` and passes each block to `write`, until the first error.
    pub(crate) fn write_blocks(
        self,
        format: OutputFormat,
        mut write: impl FnMut(Block) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_brief = self.is_brief && format == OutputFormat::Text;
        let mut body = Body::new(format, is_brief, &mut write);
        (self.lay_out)(&mut body);
        body.finish()
    }

    pub fn into_sheet(self, format: OutputFormat) -> io::Result<Sheet> {
        let make = self.make_sheet.ok_or_else(|| io::Error::other("this result has no sheet"))?;
        Ok(make(format))
    }
}
