//! The data that the host keeps for a plugin instance, and the services that the instance can use.

use std::sync::Arc;

use super::camera::CameraRequest;
use super::pictures::PictureStore;
use super::{DeclaredSetting, PluginSettings};
use crate::abi::Sprite;
use crate::plugin_types::{Level, PlayedSound, SoundSamples};
use crate::world::hud::HudPart;
use crate::world::{ActorId, Animation, Camera, Decal, Light, Picture};
use crate::{Frame, InputEvent};

/// The location of a picture or sound file.
#[derive(Clone, Copy)]
pub enum FileSource<'a> {
    Folder { path: &'a str },
    Memory { name: &'a str, bytes: &'a [u8] },
}

/// The operations that the game and the test harness implement differently.
pub trait Services {
    fn log(&mut self, level: Level, text: &str);
    fn picture(&mut self, source: FileSource<'_>) -> Result<Animation, String>;
    fn sound(&mut self, source: FileSource<'_>) -> Result<SoundSamples, String>;
    fn read_file(&mut self, path: &str) -> Result<Vec<u8>, String>;
    /// The sorted names of the files in one of the plugin's folders.
    fn list_files(&mut self, folder: &str) -> Result<Vec<String>, String>;
    /// Fails if the game has no action of this name.
    fn check_game_action(&self, name: &str) -> Result<(), String>;
    fn recolour(&mut self, rows: &mut dyn Iterator<Item = &mut [u8]>, table: &[u8; 256]);
    /// Remaps each pixel through table number `depth * scale >> 16`, or through the last table if that number is too
    /// large. There are from 1 to 256 tables.
    fn recolour_by_depth(&mut self, frame: &mut Frame<'_>, depth: &[u16], tables: &[[u8; 256]], scale: u16);
}

/// An action that a plugin reads, with its input in the current frame.
#[derive(Clone, Debug, Default)]
pub struct ActionState {
    pub name: String,
    pub default_inputs: Vec<String>,
    pub level: f32,
    pub presses: u32,
    pub counts: f32,
}

pub(super) struct LoadedSound {
    pub name: Arc<str>,
    pub samples: Arc<SoundSamples>,
}

pub(super) struct AttachedSprite {
    pub actor: ActorId,
    pub sprite: Sprite,
    /// Forward, left and up from the actor's feet.
    pub offset: [f32; 3],
}

/// A second view that a plugin wants drawn into one of its pictures.
#[derive(Clone, Copy)]
pub struct ViewRequest {
    pub picture: u32,
    pub camera: Camera,
    pub size: [usize; 2],
}

/// What one `update` callback has asked for. Each request lasts for one frame.
#[derive(Default)]
pub(super) struct FrameRequests {
    pub sprites: Vec<(Sprite, [f32; 3])>,
    pub attached_sprites: Vec<AttachedSprite>,
    pub actor_looks: Vec<(ActorId, Sprite)>,
    pub lights: Vec<Light>,
    pub decals: Vec<Decal>,
    pub loops: Vec<PlayedSound>,
    pub views: Vec<ViewRequest>,
    pub hidden_hud_parts: u32,
    pub wants_depth: bool,
}

impl FrameRequests {
    pub fn clear(&mut self) {
        self.sprites.clear();
        self.attached_sprites.clear();
        self.actor_looks.clear();
        self.lights.clear();
        self.decals.clear();
        self.loops.clear();
        self.views.clear();
        self.hidden_hud_parts = 0;
        self.wants_depth = false;
    }
}

/// The data that the host keeps for one plugin instance: its settings, and all that it has declared or submitted.
#[derive(Default)]
pub struct PluginState {
    /// The name that the library gives itself.
    pub own_name: String,
    /// True if `create` failed because of the plugin's input, such as a bad setting, and not because of a bug.
    pub refused: bool,
    pub settings: PluginSettings,
    /// The settings that the plugin has read, in that order.
    pub declared_settings: Vec<DeclaredSetting>,
    pub actions: Vec<ActionState>,
    /// The game's own actions that the plugin reads.
    pub game_actions: Vec<ActionState>,
    pub controls: Vec<String>,
    /// The last level that was set for each of `controls`.
    pub levels: Vec<f32>,
    /// The events that the last `input` callback reported.
    pub input: Vec<InputEvent>,
    /// What the last `control_camera` callback asked for.
    pub camera: CameraRequest,
    pub(super) pictures: PictureStore,
    pub(super) sounds: Vec<LoadedSound>,
    pub(super) requests: FrameRequests,
    /// The sounds that have been started since the last scene was built.
    pub(super) started_sounds: Vec<PlayedSound>,
    /// The lasting decals that have been left since the last scene was built.
    pub(super) left_decals: Vec<Decal>,
    /// The bytes that the plugin passed to `keep_state`.
    pub(super) state: Vec<u8>,
}

impl PluginState {
    pub fn wants_depth(&self) -> bool {
        self.requests.wants_depth
    }

    /// Whether this plugin itself has hidden a part of the HUD in this frame.
    pub fn hides(&self, part: HudPart) -> bool {
        self.requests.hidden_hud_parts & part as u32 != 0
    }

    pub fn view_requests(&self) -> &[ViewRequest] {
        &self.requests.views
    }

    /// Puts a view that has been drawn into the picture that the plugin chose for it.
    pub fn store_view(&mut self, request: &ViewRequest, view: Picture) {
        self.pictures.replace(request.picture, view);
    }
}
