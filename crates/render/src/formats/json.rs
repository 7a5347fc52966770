//! A result as JSON, which is its own fields and not its document.

use serde::Serialize;

/// The version of every JSON document.
const FORMAT: u32 = 1;

/// The fields of `body`, after the version of the format.
pub fn versioned(body: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    Versioned { format: FORMAT, body }
}
