//! Ctrl-C and Ctrl-Break.

use std::io;

/// Calls `handle` on a dedicated thread for each Ctrl-C or Ctrl-Break.
pub fn on_request_to_stop(handle: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handle).map_err(io::Error::other)
}
