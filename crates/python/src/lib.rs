//! The compiled part of the Python module `ishitori`, which the package beside it wraps.
//!
//! It turns Python's values into those of the analysis and render crates, and has no game logic of
//! its own. `ishitori/_core.pyi` declares what it offers.

mod bot;
mod comparison;
mod errors;
mod function;
mod game;
mod output;
mod rates;
mod work;

#[pyo3::pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use crate::bot::Player;
    #[pymodule_export]
    use crate::comparison::Examination;
    #[pymodule_export]
    use crate::game::Rules;
    #[pymodule_export]
    use crate::rates::{KnownPolicy, tournament};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_SEED: u64 = ishitori_analysis::plan::MAX_SEED;
    #[pymodule_export]
    const MAX_STONES: u32 = ishitori_core::MAX_STONES;
    #[pymodule_export]
    const MOVE_TIME_MS: u32 = ishitori_analysis::plan::DEFAULT_MOVE_TIME_MS;
}
