//! Which function of a script is called, and with which values.
//!
//! A host reports the signatures that it has found, and makes the call that this module chooses.
//! `checker/calls.js` reimplements `readings.rs` and `trial.rs` for the handout's web page.

mod advice;
mod readings;
mod signature;
mod trial;
mod words;

pub use advice::{choose_readings, usual_name};
pub use readings::{CallOrder, Readings};
pub use signature::{Functions, Language};
pub use trial::{best_reading, trial_questions};
pub use words::{BadFunction, FunctionName, REST, ValueType, Values, Wanted, notation};
