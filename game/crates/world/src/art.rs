//! Pictures, already converted to the game's palette, and sounds.

use std::sync::Arc;

use pilaster_api::Palette;
use pilaster_api::world::{Animation, BlendTable};

pub const LIGHT_ROWS: usize = pilaster_api::host::LIGHT_LEVELS;

/// The row of [`Art::sky`] that lies on the horizon.
pub const SKY_HORIZON_ROW: usize = 256;

pub const SKY_COLUMNS_PER_TURN: usize = 1024;

/// One colormap for each level of darkness, from full light to nearly black. A colormap gives the palette index to draw
/// in place of each palette index.
pub type LightTables = [[u8; 256]; LIGHT_ROWS];

/// The sprites for one animation frame of a thing, as indices into [`Art::sprites`]. There is either one sprite, or
/// eight rotations that go anticlockwise round the thing from its front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThingFrame(pub Vec<usize>);

/// One MIDI channel message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MidiMessage {
    /// The time at which the message is sent, from the start of the song.
    pub seconds: f64,
    /// The status byte and the two data bytes.
    pub bytes: [u8; 3],
}

/// MIDI music, for a synthesiser to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MidiSong {
    /// The MIDI channel messages in the order of their times.
    pub messages: Vec<MidiMessage>,
    pub seconds: f64,
}

/// All the pictures and colours that are needed to draw one map.
#[derive(Clone, Debug)]
pub struct Art {
    pub palette: Palette,
    pub light: Box<LightTables>,
    /// All the palettes of a WAD, for screen flashes and powers. The list is empty if `palette` is not from a WAD.
    pub palettes: Vec<Palette>,
    /// The rows of a WAD's `COLORMAP`.
    pub colormaps: Vec<[u8; 256]>,
    /// The textures, indexed by [`TextureId`](crate::TextureId). Several names may share one picture.
    pub textures: Vec<Arc<Animation>>,
    pub sky: Arc<Animation>,
    /// The sectors' own skies, indexed by [`SkyId`](crate::appearance::SkyId).
    pub skies: Vec<Arc<Animation>>,
    /// The light tables that replace `light` in some places, indexed by [`ColormapId`](crate::appearance::ColormapId).
    pub other_lights: Vec<Arc<LightTables>>,
    /// Indexed by [`BlendTableId`](crate::appearance::BlendTableId).
    pub blend_tables: Vec<Arc<BlendTable>>,
    pub sprites: Vec<Arc<Animation>>,
    /// The frames, indexed by [`FrameId`](crate::rules::FrameId). A frame is `None` if nothing in the map can show it.
    pub frames: Vec<Option<ThingFrame>>,
    pub logo: Option<Arc<Animation>>,
}

impl Art {
    /// The sprite that shows a frame from the front.
    pub fn front_sprite(&self, frame: crate::rules::FrameId) -> Option<&Arc<Animation>> {
        let ThingFrame(rotations) = self.frames[frame.0 as usize].as_ref()?;
        Some(&self.sprites[rotations[0]])
    }
}
