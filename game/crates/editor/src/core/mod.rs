//! A map being edited is a [`Plan`]: its TOML entries, as data. Whatever is shown or checked is read back from
//! the text that a save would write, by the game's own reader.
//!
//! ```text
//!   edits -> Plan -> Source::render -> text -> formats -> Survey -> Preview, and check
//! ```

mod disk;
mod document;
mod draft;
mod drawing;
mod geometry;
mod history;
mod import;
mod left_out;
mod loops;
mod parts;
mod pick;
mod plan;
mod preview;
mod reshaping;
mod rows;
mod source;
mod survey;
mod workshop;

pub use disk::{Disk, Lock};
pub use document::{Document, SaveFault};
pub use drawing::{circle, draw, rectangle, stairs};
pub(crate) use geometry::{ahead_and_right, centre, rightward};
pub use import::{Import, import};
pub use parts::{Grip, Part};
pub use pick::{Hit, Spot, pick};
pub use plan::{Item, ItemId, Keys, Plan, Role};
pub(crate) use plan::{SKILLS, number};
pub use preview::Preview;
pub use reshaping::{delete, merge, paste, split};
pub use survey::Survey;
pub(crate) use workshop::{News, Problem, Workshop};
