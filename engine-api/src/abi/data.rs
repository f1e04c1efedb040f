//! Plain values that cross the boundary. The SDK hands most of them to Rust plugins as they are.

use super::Text;

/// Stands for no sector.
pub const PILASTER_NO_SECTOR: u32 = 0xffff_ffff;
/// The depth of the sky. Nothing else is this far.
pub const PILASTER_SKY_DEPTH: u16 = 0xffff;
/// Leaves a sprite's frame or light to the game.
pub const PILASTER_AUTOMATIC: i32 = -1;
/// A sprite flag: its middle goes at the point given.
pub const PILASTER_CENTRED: u32 = 1;

/// A map has begun, or the plugin has been loaded into one. `name` is the map's.
pub const PILASTER_EVENT_MAP_START: u32 = 1;
/// A weapon was fired.
pub const PILASTER_EVENT_SHOT: u32 = 2;
/// A shot struck a surface or an actor.
pub const PILASTER_EVENT_HIT: u32 = 3;
/// Something blew up.
pub const PILASTER_EVENT_EXPLOSION: u32 = 4;
/// The player took something.
pub const PILASTER_EVENT_PICKUP: u32 = 5;
/// An actor or the player died.
pub const PILASTER_EVENT_DEATH: u32 = 6;

pub(crate) const fn own_size<T>() -> u32 {
    size_of::<T>() as u32
}

/// Where and when the frame is seen from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// The size of this struct.
    pub size: u32,
    /// The frame's width, in pixels.
    pub width: u32,
    /// The frame's height, in pixels.
    pub height: u32,
    /// A pixel's height over its width, as shown.
    pub pixel_aspect: f32,
    /// Game time since the map began. It runs smoothly between ticks.
    pub seconds: f64,
    /// Game time since the frame before.
    pub delta_seconds: f32,
    /// East, north and up, in map units.
    pub eye: [f32; 3],
    /// Radians, anticlockwise from east, from 0 to a whole turn.
    pub angle: f32,
    /// The slope of the line of sight. Positive looks up.
    pub pitch: f32,
    /// As `--map` names it.
    pub map_name: Text<'a>,
    /// How many lines the map has.
    pub line_count: u32,
    /// How many actors there are now.
    pub actor_count: u32,
}

/// Where a point of the world falls on the frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The size of this struct.
    pub(crate) size: u32,
    /// Pixels from the left. It may be off the frame.
    pub x: f32,
    /// Pixels from the top. It may be off the frame.
    pub y: f32,
    /// Map units ahead of the eye, to compare with a pixel's depth.
    pub depth: f32,
    /// Pixels for each map unit at that depth, across and up.
    pub scale: [f32; 2],
}

/// A wall, or an opening between two sectors.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The size of this struct.
    pub(crate) size: u32,
    /// East and north, in map units.
    pub start: [f32; 2],
    /// East and north, in map units.
    pub end: [f32; 2],
    /// The sector on its right.
    pub(crate) front: u32,
    /// The sector on its left, or `PILASTER_NO_SECTOR` for a solid wall.
    pub(crate) back: u32,
    /// Nobody walks through, whatever the heights.
    pub blocking: bool,
}

/// An area with one floor, ceiling and light.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The floor's height.
    pub floor: f32,
    /// The ceiling's height.
    pub ceiling: f32,
    /// From 0 (dark) to 255.
    pub light: u8,
    /// Its ceiling is the sky.
    pub sky: bool,
}

/// A thing in the map, other than the player.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// Its own until the map ends.
    pub id: u32,
    /// Its name in the game's rules, in lower case.
    pub(crate) kind: Text<'a>,
    /// Of its foot: east, north and up, in map units.
    pub position: [f32; 3],
    /// Radians, anticlockwise from east.
    pub angle: f32,
    /// How near it lets the player come; 0 if it is no obstacle.
    pub radius: f32,
    /// From its foot to its top.
    pub height: f32,
}

/// Something that happened in the game.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// One of `PILASTER_EVENT_...`.
    pub(crate) kind: u32,
    /// The map's name, or the name in the game's rules of what was fired, hit, taken or killed.
    pub(crate) name: Text<'a>,
    /// East, north and up, in map units.
    pub position: [f32; 3],
}

/// One of the plugin's pictures, in the game's palette.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// The size of this struct.
    pub(crate) size: u32,
    /// What sprites know it by, for as long as the instance lasts.
    pub(crate) id: u32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// More than 1 for an animated GIF.
    pub frames: u32,
}

/// How to show a picture, in the world or on the frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// The size of this struct.
    pub(crate) size: u32,
    /// A picture's `id`.
    pub(crate) picture: u32,
    /// Which frame, wrapping round; or `PILASTER_AUTOMATIC` to play them by the game's time.
    pub(crate) frame: i32,
    /// From 0 to 255; or `PILASTER_AUTOMATIC` for its sector's in the world, and full light on the frame.
    pub(crate) light: i32,
    /// Map units or frame pixels for each of its own, across and down.
    pub(crate) scale: [f32; 2],
    /// From 0 (unseen) to 1 (solid), in 16 steps.
    pub(crate) opacity: f32,
    /// 0 or `PILASTER_CENTRED`.
    pub(crate) flags: u32,
}
