//! What a class is graded by.

use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::policy::Sampling;

pub struct GradeSettings {
    pub game: GameSettings,
    pub sampling: Sampling,
    /// For each two bots of the class tournament whose result cannot be computed.
    pub games: u64,
}
