//! The round-robin tournament between the bots of a class.

mod computed;
mod example_games;
mod lookalikes;
mod meetings;
mod standings;

pub use computed::{compute_meetings, recorded_bots};
pub use lookalikes::{Lookalikes, group_by_key, group_by_play};
pub use meetings::{LostGame, Meetings, PlayedMeetings};
pub use standings::{ClassStanding, ClassTally, ClassTournament, PartGames};
