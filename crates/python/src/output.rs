//! The output formats of a result that are available from Python.

use anyhow::Result;
use ishitori_render::{Document, OutputFormat, formats};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::value_error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    VerboseText,
    Html,
    Json,
    /// JSON whose lists are not cut short.
    WholeJson,
}

impl Form {
    pub fn named(name: &str) -> PyResult<Form> {
        match name {
            "text" => Ok(Form::Text),
            "verbose text" => Ok(Form::VerboseText),
            "html" => Ok(Form::Html),
            "json" => Ok(Form::Json),
            "whole json" => Ok(Form::WholeJson),
            _ => Err(value_error(format!("there is no form {name:?}"))),
        }
    }

    /// A result in this form, given its fields and its document.
    pub fn write(self, fields: &impl Serialize, document: Document) -> Result<String> {
        Ok(match self {
            Form::Text => formats::to_string(document.brief(), OutputFormat::Text)?,
            Form::VerboseText => formats::to_string(document, OutputFormat::Text)?,
            Form::Html => formats::to_string(document, OutputFormat::Html)?,
            Form::Json | Form::WholeJson => {
                serde_json::to_string(&formats::json::versioned(fields))?
            }
        })
    }
}
