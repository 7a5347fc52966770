//! A bot whose moves are looked up in the referee's own process.

use std::any::Any;
use std::sync::Arc;

use ishitori_core::Move;

use super::fault::Fault;
use crate::variants::Variant;

pub trait TableBot<G: Variant>: Send + Sync {
    fn answer(&self, position: &G::Position, seed: u64) -> Result<Move, Fault>;
}

/// One of any game.
#[derive(Clone)]
pub struct AnyTableBot(Arc<dyn Any + Send + Sync>);

impl AnyTableBot {
    pub fn new<G: Variant>(bot: impl TableBot<G> + 'static) -> AnyTableBot {
        AnyTableBot(Arc::new(Arc::new(bot) as Arc<dyn TableBot<G>>))
    }

    pub fn for_game<G: Variant>(&self) -> Arc<dyn TableBot<G>> {
        self.0.downcast_ref::<Arc<dyn TableBot<G>>>().expect("it was made for these rules").clone()
    }
}
