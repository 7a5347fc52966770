//! The hosts of Python and JavaScript, as a web page runs them.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::{javascript, python};

/// The source of the page's worker.
pub const WORKER: &str = concat!(
    include_str!("../../../hosts/browser/node.js"),
    include_str!("../../../hosts/browser/javascript.js"),
    include_str!("../../../hosts/browser/python.js"),
    include_str!("../../../hosts/browser/worker.js"),
);

/// What the worker needs to host one language.
#[derive(Serialize)]
pub struct Runtime {
    /// A JSON object with the text of each module.
    modules: String,
    boot: Option<&'static str>,
}

/// Each runtime by its language, or only the one that an adapter is written for.
pub fn runtimes(adapter: Option<&Path>) -> BTreeMap<&'static str, Runtime> {
    let python = Runtime { modules: python::modules_for_browser(), boot: Some(python::BOOT) };
    let javascript = Runtime { modules: javascript::HOST.clone(), boot: None };
    [("python", &python::LANGUAGE, python), ("javascript", &javascript::LANGUAGE, javascript)]
        .into_iter()
        .filter(|(_, language, _)| adapter.is_none_or(|adapter| language.can_enter(adapter)))
        .map(|(name, _, runtime)| (name, runtime))
        .collect()
}
