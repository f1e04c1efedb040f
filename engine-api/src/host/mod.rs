//! The game's side of the plugin ABI. This module is in the SDK so that [`Harness`](crate::plugin::Harness) runs a
//! plugin with the same code as the game. The module is not part of the public API, and may change.
//!
//! A plugin reads the game's [`World`](crate::World) through the host functions in the `calls_` files. What it asks for
//! is kept in its [`PluginState`]. Once a frame, a [`SceneBuilder`] puts together the requests of all plugins.

mod blit;
mod call;
mod calls_for_camera;
mod calls_for_input;
mod calls_for_scene;
mod calls_to_draw;
mod calls_to_load;
mod calls_to_read;
mod calls_to_set_up;
mod camera;
mod code;
mod colours;
mod context;
mod from_abi;
mod function_table;
mod game_text;
pub mod gameplay;
mod instance;
mod pictures;
mod scene;
mod settings;
mod state;
mod tints;
pub(crate) mod to_abi;

pub(crate) use blit::Blit;
pub use camera::CameraRequest;
pub use code::{PluginCode, is_valid_name};
pub use colours::{ColourTables, FULL_OPACITY};
pub use context::{FrameInfo, PluginContext};
pub use instance::{DrawTarget, Instance, MAX_SAVED_BYTES, SavedPluginData};
pub(crate) use pictures::check_picture_size;
pub use scene::{SceneBuilder, SceneChanges};
pub use settings::{DeclaredSetting, PluginSetting, PluginSettings, SettingType};
pub use state::{ActionState, FileSource, PluginState, Services, ViewRequest};

pub use crate::lens::Lens;
pub use crate::palette::LIGHT_LEVELS;
pub use crate::plugin_types::{EVENT_KINDS, PlayedSound, SoundSamples, Value};
