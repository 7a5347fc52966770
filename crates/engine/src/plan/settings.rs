//! What a bot is started for.

use ishitori_core::Rules;

use super::{Event, Limits};

#[derive(Clone)]
pub struct GameSettings {
    pub rules: Rules,
    pub move_time_ms: u32,
    pub limits: Limits,
}

impl GameSettings {
    pub fn of(event: &Event, limits: Limits) -> GameSettings {
        GameSettings { rules: event.rules.clone(), move_time_ms: event.move_time_ms, limits }
    }
}
