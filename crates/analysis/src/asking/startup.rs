//! How starting a bot went.

use anyhow::Result;

use super::fault::Fault;

#[derive(Clone)]
pub enum Startup<T> {
    Ready(T),
    /// It does not play the rules, for this reason.
    Declined(String),
    Failed(Fault),
}

impl<T> Startup<T> {
    pub fn try_map<U>(self, convert: impl FnOnce(T) -> Result<U>) -> Result<Startup<U>> {
        Ok(match self {
            Startup::Ready(ready) => Startup::Ready(convert(ready)?),
            Startup::Declined(reason) => Startup::Declined(reason),
            Startup::Failed(fault) => Startup::Failed(fault),
        })
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Startup<U> {
        match self {
            Startup::Ready(ready) => Startup::Ready(convert(ready)),
            Startup::Declined(reason) => Startup::Declined(reason),
            Startup::Failed(fault) => Startup::Failed(fault),
        }
    }
}
