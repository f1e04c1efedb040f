//! Pictures, and the ways to draw them.
//!
//! Every picture has an id, which is never 0. The id of a plugin's own picture is valid for the life of the plugin
//! instance. The id of one of the game's textures or sprites is valid until the next map start event.

use std::marker::PhantomData;

/// A value for a sprite's `frame` or `light` that lets the game choose.
pub const PILASTER_AUTOMATIC: i32 = -1;
/// A sprite flag that puts the sprite's centre at the given point.
pub const PILASTER_CENTRED: u32 = 1;
/// A sprite flag that puts the picture's own anchor at the given point.
pub const PILASTER_ANCHORED: u32 = 2;

/// The picture id of the map's sky. It repeats every 1,024 columns, which is one turn. Its row 256 is the horizon.
pub const PILASTER_PICTURE_SKY: u32 = 0x2000_0000;
/// The picture id of the plate behind each of the HUD's gauges. Not every game has one.
pub const PILASTER_PICTURE_HUD_PLATE: u32 = 0x2000_0001;
/// The picture id of the HUD's health icon. Not every game has one.
pub const PILASTER_PICTURE_HEALTH_ICON: u32 = 0x2000_0002;
/// The picture id of the HUD's armour icon. Not every game has one.
pub const PILASTER_PICTURE_ARMOUR_ICON: u32 = 0x2000_0003;

/// The font of the game's messages.
pub const PILASTER_FONT_TEXT: u32 = 0;
/// The large digits of the game's HUD. Other characters are drawn in the font of its messages.
pub const PILASTER_FONT_DIGITS: u32 = 1;

/// A picture of the plugin's or of the game's, in the game's palette. The figures are those of its first rotation.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The id that sprites use to refer to this picture.
    pub(crate) id: u32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The number of animation frames, which is more than 1 for an animated GIF.
    pub frames: u32,
    /// The number of rotations, which is 1 for a picture that looks the same from every side.
    pub rotations: u32,
    /// The point that goes on an actor's feet, in pixels from the top left. A PNG's `grAb` chunk can set it.
    pub anchor: [i32; 2],
    /// The lower-case letter of a frame of one of the game's sprites, or else 0.
    pub(crate) letter: u8,
    /// The width and height of one pixel, in map units. Both are 1 unless the game gives the picture a scale.
    pub scale: [f32; 2],
}

/// A picture with options for drawing it, either in the world or directly on the frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// The size of this struct.
    pub(crate) size: u32,
    /// A picture's `id`.
    pub(crate) picture: u32,
    /// The animation frame to show, which wraps round after the last. `PILASTER_AUTOMATIC` plays the animation in game
    /// time.
    pub(crate) frame: i32,
    /// The light level, from 0 to 255. `PILASTER_AUTOMATIC` uses the sector's light for a sprite in the world, and full
    /// light for a sprite drawn on the frame.
    pub(crate) light: i32,
    /// The width and height of one pixel of the picture: in map units in the world, or in pixels on the frame.
    /// In the world, this is multiplied by the picture's own `scale`.
    pub(crate) scale: [f32; 2],
    /// The opacity, from 0 (invisible) to 1 (opaque), in 16 steps.
    pub(crate) opacity: f32,
    /// 0, `PILASTER_CENTRED` or `PILASTER_ANCHORED`.
    pub(crate) flags: u32,
    /// The direction that the sprite faces, in radians anticlockwise from east. This chooses among a picture's
    /// rotations. On the frame, the viewer is to the sprite's east.
    pub(crate) angle: f32,
    /// The colour that the sprite is blended towards, as `0xRRGGBB`.
    pub(crate) tint: u32,
    /// How far the sprite is blended towards `tint`, from 0 to 1, in 16 steps.
    pub(crate) tint_strength: f32,
}

/// The pixels of one frame of a picture. Other structs contain this one, so it never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    /// The width in pixels.
    pub(crate) width: u32,
    /// The height in pixels.
    pub(crate) height: u32,
    /// Each pixel's palette index, row by row from the top left.
    pub(crate) indices: *const u8,
    /// For each pixel, true if it is drawn and false if it is transparent.
    pub(crate) opaque: *const bool,
    pub(crate) borrow: PhantomData<&'a [u8]>,
}

/// A sprite that a renderer should draw: an actor's, or one that a plugin has added.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SceneSprite<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The id of the actor that the sprite shows, or `PILASTER_NO_ACTOR`.
    pub(crate) actor: u32,
    /// The frame and rotation that face the camera now, with any tint. A missing picture has a width of 0.
    pub pixels: Pixels<'a>,
    /// The point in the world on which the anchor goes.
    pub position: [f32; 3],
    /// The point of the picture that goes on `position`, in pixels from its top left.
    pub anchor: [f32; 2],
    /// The width and height of one pixel of the picture, in map units.
    pub scale: [f32; 2],
    /// The opacity, from 0 (invisible) to 1 (opaque).
    pub opacity: f32,
    /// The light level, from 0 to 255.
    pub light: u8,
    /// True if the sprite only darkens what is behind it, like Doom's spectre.
    pub is_shadow: bool,
}
