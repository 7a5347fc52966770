//! What a check is asked to do.

use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::variants::PositionData;
use ishitori_core::Move;

pub struct CheckSettings {
    pub games: Vec<GameSettings>,
    /// The one position to ask about, if not all. It is unfinished in every game.
    pub position: Option<PositionData>,
    /// The one seed to send, if not several.
    pub seed: Option<u64>,
    /// The last move that goes with `position`, for a bot that wants one.
    pub last_move: Option<Move>,
}
