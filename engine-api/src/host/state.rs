//! The data that the host keeps for a plugin instance, and the services that the instance can use.

use std::ops::Range;

use super::{PictureSource, PluginImage, PluginSettings, ResolvedSprite};
use crate::plugin_types::Level;
use crate::{Frame, InputEvent};

/// The operations that the game and the test harness implement differently.
pub trait Services {
    fn log(&mut self, level: Level, text: &str);
    /// Loads a picture. The result has at least one frame, and all frames have the same size.
    fn picture(&mut self, source: PictureSource<'_>) -> Result<Vec<PluginImage>, String>;
    fn recolour(&mut self, rows: &mut dyn Iterator<Item = &mut [u8]>, table: &[u8; 256]);
    /// Remaps each pixel through table number `depth * scale >> 16`, or through the last table if that number is too
    /// large. There are from 1 to 256 tables.
    fn recolour_by_depth(&mut self, frame: &mut Frame<'_>, depth: &[u16], tables: &[[u8; 256]], scale: u16);
}

/// An action that a plugin declared, with its input in the current frame.
#[derive(Clone, Debug, Default)]
pub struct ActionState {
    pub name: String,
    pub default_inputs: Vec<String>,
    pub level: f32,
    pub presses: u32,
    pub counts: f32,
}

/// The data that the host keeps for one plugin instance: its settings, and all that it has declared or submitted.
#[derive(Default)]
pub struct PluginState {
    /// True if `create` failed because of the plugin's input, such as a bad setting, and not because of a bug.
    pub refused: bool,
    pub settings: PluginSettings,
    pub actions: Vec<ActionState>,
    pub controls: Vec<String>,
    /// The last level that was set for each of `controls`.
    pub levels: Vec<f32>,
    pub images: Vec<PluginImage>,
    /// Each picture's frames, as a range of `images`.
    pub(super) pictures: Vec<Range<usize>>,
    /// The events that the last `input` callback reported.
    pub input: Vec<InputEvent>,
    /// The sprites that the last `update` callback added, each with its position in the world.
    pub sprites: Vec<(ResolvedSprite, [f32; 3])>,
    pub wants_depth: bool,
    /// The bytes that the plugin passed to `keep_state`.
    pub(super) state: Vec<u8>,
}
