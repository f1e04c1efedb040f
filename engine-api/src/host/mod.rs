//! The game's side of the plugin ABI. This module is in the SDK so that [`Harness`](crate::plugin::Harness) runs a
//! plugin with the same code as the game. The module is not part of the public API, and may change.

mod call;
mod calls_to_draw;
mod calls_to_play;
mod calls_to_set_up;
mod code;
mod colours;
mod context;
mod function_table;
mod image;
mod instance;
mod settings;
mod state;
mod world_view;

pub use code::{PluginCode, is_valid_name};
pub use colours::{ColourTables, FULL_OPACITY};
pub use context::{PluginContext, PluginMap};
pub(crate) use context::{actor, line, sector};
pub(crate) use image::check_picture_size;
pub use image::{PictureSource, PluginImage, ResolvedSprite};
pub use instance::{DrawTarget, Instance};
pub use settings::{PluginSetting, PluginSettings};
pub use state::{ActionState, PluginState, Services};

pub use crate::lens::Lens;
pub use crate::palette::LIGHT_LEVELS;
pub use crate::plugin_types::{EVENT_KINDS, Value};
