//! The map being edited is a [`MapModel`]: the entries of its TOML file, as data. Everything that the editor shows or
//! checks comes from the text that a save would write, read back by the game's own map reader.
//!
//! ```text
//!   edits -> MapModel -> TomlSource::render -> text -> formats -> BuiltMap -> Preview, and the map check
//! ```

mod action_needs;
mod array_editor;
mod background_checker;
mod browsing;
mod built_map;
mod clipboard;
mod curves;
mod disk;
mod document;
mod draft;
mod drawing;
mod edit_check;
mod elements;
mod families;
mod file_browser;
mod find;
mod flat_alignment;
mod geometry;
mod gradient;
mod history;
mod host;
mod line_direction;
mod line_walls;
mod live_view;
mod loops;
mod model;
mod pick;
mod preview;
mod property_table;
mod reshaping;
mod rule_descriptions;
mod styles;
mod thing_shapes;
mod toml_source;
mod toml_styles;
mod toml_table;
mod transform;
mod wall_alignment;
mod wall_faces;

pub use action_needs::{ActionNeed, TargetKind, action_needs, fix_fronts, target_kinds, works_without_thing};
pub(crate) use background_checker::{BackgroundChecker, CheckerUpdate, MapProblem};
pub use browsing::{BrowserItem, Search, texture_items, thing_items, used_textures, used_things};
pub use built_map::BuiltMap;
pub use clipboard::{copy, paste};
pub use curves::{Curve, curve_lines, lines_to_curve};
pub use disk::{Disk, Lock};
pub use document::{Document, SaveError};
pub use drawing::{circle, draw, rectangle, stairs};
pub use edit_check::new_error;
pub use elements::{DragResult, DragSet, MapElement};
pub use families::{Family, FamilyField, FieldChoice, read_families};
pub use file_browser::{BrowserMode, FileBrowser};
pub use find::{FindKind, FindQuery, Found, find, query_for_same, replace};
pub use flat_alignment::{Flat, align_flats, nudge_flat, set_flat_offset};
pub use formats::{Import, import};
pub(crate) use geometry::{ahead_and_right, centre, right_normal};
pub use gradient::{Gradient, GradientOrder, gradient};
pub use host::{Bookmark, EditorHost, ExportJob, Folders, ListedFile, MapLocation, MapResources, OpenedMap};
pub use line_direction::{describe_line, flip_lines, line_on};
pub use line_walls::LineWalls;
pub use model::{EntryId, EntryRole, MapEntry, MapModel, Properties};
pub(crate) use model::{as_number, number_value};
pub use pick::{PickHit, PickTarget, pick};
pub use preview::{Preview, ViewOptions};
pub use property_table::{NameList, Property, PropertyGroup, PropertyKind, property_groups};
pub use reshaping::{delete, merge, split};
pub use rule_descriptions::{
    describe_action, describe_effect, describe_texture, describe_thing, describe_trigger, find_kind, wad_numbers,
};
pub(crate) use transform::rotate;
pub use transform::{Transform, TransformSet};
pub use wall_alignment::{
    AlignAxes, AlignedCount, TextureFit, TextureSizes, WallChoice, align_walls, fit_walls, nearest_fit, reset_walls,
};
pub use wall_faces::{WallFaces, WallPart, WallSurface};
