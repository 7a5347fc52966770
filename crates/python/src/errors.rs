//! From the referee's errors to Python's.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pub fn value_error(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// An exception that has passed through the analysis, such as Ctrl-C, comes out as it went in.
pub fn to_python(error: anyhow::Error) -> PyErr {
    error.downcast().unwrap_or_else(|other| value_error(format!("{other:#}")))
}
