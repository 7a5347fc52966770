//! Grading a class: each bot's score, and the tournament of all against all.

mod computed;
mod example_games;
mod lookalikes;
mod meetings;
mod reranking;
mod result;
mod standings;

pub use computed::{compute_meetings, recorded_bots};
pub use lookalikes::{Lookalikes, group_by_play};
pub use meetings::{LostGame, Meetings};
pub use reranking::Reranking;
pub use result::{BotGrade, Grades, ReferenceRates, Student};
pub use standings::{ClassStanding, ClassTournament};
