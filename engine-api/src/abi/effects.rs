//! Lights, decals, sounds, and the parts of the HUD.

use super::map::Surface;

/// A bullet hole with a chipped edge.
pub const PILASTER_DECAL_HOLE: u32 = 0;
/// A burn that fades towards its edge.
pub const PILASTER_DECAL_SCORCH: u32 = 1;
/// A splash of liquid.
pub const PILASTER_DECAL_STAIN: u32 = 2;
/// A soft, round spot.
pub const PILASTER_DECAL_SHADOW: u32 = 3;

/// The health gauge or number.
pub const PILASTER_HUD_HEALTH: u32 = 1;
/// The armour gauge or number.
pub const PILASTER_HUD_ARMOUR: u32 = 2;
/// The ammunition gauge or numbers.
pub const PILASTER_HUD_AMMO: u32 = 4;
/// The player's keys.
pub const PILASTER_HUD_KEYS: u32 = 8;
/// The face on a status bar.
pub const PILASTER_HUD_FACE: u32 = 16;
/// The rest of a status bar: its background and its list of weapons. Without it, the view fills the frame.
pub const PILASTER_HUD_STATUS_BAR: u32 = 32;
/// The crosshair.
pub const PILASTER_HUD_CROSSHAIR: u32 = 64;
/// The messages about pickups, locked doors and secrets.
pub const PILASTER_HUD_MESSAGES: u32 = 128;
/// The arc that points at an attacker.
pub const PILASTER_HUD_DAMAGE_DIRECTION: u32 = 256;
/// Every part of the HUD, including those of later releases. The weapon and other plugins are not among them.
pub const PILASTER_HUD_ALL: u32 = 0xffff;
/// The weapon in the player's hands.
pub const PILASTER_HUD_WEAPON: u32 = 0x1_0000;
/// All that other plugins draw over the HUD, such as a minimap.
pub const PILASTER_HUD_OTHER_PLUGINS: u32 = 0x2_0000;

/// A point that shines on the walls, floors, ceilings and sprites round it. Walls and shut doors stop its light.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The light's position: east, north and up, in map units.
    pub position: [f32; 3],
    /// The strength of red, green and blue. At 1, the light adds a texture's full colour.
    pub colour: [f32; 3],
    /// The distance at which the light has faded to nothing, up to 1024 map units.
    pub radius: f32,
}

/// A mark that lies on a wall, a floor or a ceiling, and is lit like that surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// The size of this struct.
    pub(crate) size: u32,
    /// What the decal lies on, from a trace or an event. A floor or a ceiling needs only its `kind`.
    pub surface: Surface,
    /// A point on or near the surface. The decal is centred on the surface's nearest point.
    pub position: [f32; 3],
    /// The distance from the centre to the edge, up to 128 map units.
    pub radius: f32,
    /// One of `PILASTER_DECAL_...`.
    pub(crate) shape: u32,
    /// The opacity, from 0 (invisible) to 1.
    pub opacity: f32,
    /// Any number. It chooses one of the shape's variants.
    pub seed: u32,
    /// The red, green and blue that the surface is blended towards.
    pub colour: [u8; 3],
}

/// One of the plugin's sounds, with options for playing it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The id of the recording. The id is valid for the life of the plugin instance.
    pub(crate) id: u32,
    /// The volume, from 0 to 4. At 1, the sound is as loud as it was recorded.
    pub(crate) volume: f32,
    /// The speed, from 0.25 to 4. At 2, the sound is an octave higher and half as long.
    pub(crate) pitch: f32,
    /// Where the sound comes from, if `is_placed` is true.
    pub(crate) position: [f32; 3],
    /// False for a sound on the player, which is equally loud in both ears wherever the player goes.
    pub(crate) is_placed: bool,
}
