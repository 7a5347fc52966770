//! Converts the referee's errors to Python exceptions.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pub fn value_error(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// A Python exception that has propagated through the analysis, such as `KeyboardInterrupt`, is
/// returned unchanged. Any other error becomes a `ValueError`.
pub fn to_python(error: anyhow::Error) -> PyErr {
    error.downcast().unwrap_or_else(|other| value_error(format!("{other:#}")))
}
