//! The screens between periods of play, which are called cards. Each is drawn over a backdrop.

mod cast;
mod journey;
mod page;
mod pan;
mod prompt;
mod roll;
mod tally;
mod title;

pub use cast::CastMemberCard;
pub use journey::{JourneyCard, JourneyMap, MapTitle};
pub use page::PageCard;
pub use pan::{PanningBackdrop, Stamps};
pub use prompt::Prompt;
pub use roll::RollCard;
pub use tally::{TallyCard, TallyTime};
pub use title::TitleCard;
