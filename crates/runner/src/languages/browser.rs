//! The Python and JavaScript hosts, packaged to run in a web page.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{javascript, python};

/// The source of the page's worker.
pub const WORKER: &str = concat!(
    include_str!("../../hosts/browser/node.js"),
    include_str!("../../hosts/browser/javascript.js"),
    include_str!("../../hosts/browser/python.js"),
    include_str!("../../hosts/browser/worker.js"),
);

/// What the worker needs to host one language.
#[derive(Serialize)]
pub struct Runtime {
    /// A JSON object with the text of each module.
    modules: String,
    boot: Option<&'static str>,
}

/// The runtimes, keyed by language name.
pub fn runtimes() -> BTreeMap<&'static str, Runtime> {
    let python = Runtime { modules: python::modules_for_browser(), boot: Some(python::BOOT) };
    let javascript = Runtime { modules: javascript::MODULES.clone(), boot: None };
    BTreeMap::from([("python", python), ("javascript", javascript)])
}
