//! The map being edited is a [`MapModel`]: the entries of its TOML file, as data. Everything that the editor shows or
//! checks comes from the text that a save would write, read back by the game's own map reader.
//!
//! ```text
//!   edits -> MapModel -> TomlSource::render -> text -> formats -> BuiltMap -> Preview, and the map check
//! ```

mod array_editor;
mod background_checker;
mod built_map;
mod control_lines;
mod disk;
mod document;
mod draft;
mod drawing;
mod elements;
mod file_browser;
mod geometry;
mod history;
mod host;
mod import;
mod left_out;
mod loops;
mod model;
mod pick;
mod preview;
mod reshaping;
mod toml_source;

pub(crate) use background_checker::{BackgroundChecker, CheckerUpdate, MapProblem};
pub use built_map::BuiltMap;
pub use disk::{Disk, Lock};
pub use document::{Document, SaveError};
pub use drawing::{circle, draw, rectangle, stairs};
pub use elements::{DragResult, DragSet, MapElement};
pub use file_browser::{BrowserMode, FileBrowser};
pub(crate) use geometry::{ahead_and_right, centre, right_normal};
pub use host::{Bookmark, EditorHost, ExportJob, Folders, ListedFile, MapLocation, MapResources, OpenedMap};
pub use import::{Import, import};
pub use model::{EntryId, EntryRole, MapEntry, MapModel, Properties};
pub(crate) use model::{SKILLS, number_value};
pub use pick::{PickHit, PickTarget, pick};
pub use preview::Preview;
pub use reshaping::{delete, merge, paste, split};
