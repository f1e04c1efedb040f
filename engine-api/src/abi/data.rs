//! Plain data types that pass between the game and a plugin. The SDK gives most of them to Rust plugins unchanged.

use super::Text;

/// The sector index that means "no sector".
pub const PILASTER_NO_SECTOR: u32 = 0xffff_ffff;
/// The depth value of sky pixels. No other pixel has this value.
pub const PILASTER_SKY_DEPTH: u16 = 0xffff;
/// A value for a sprite's `frame` or `light` that lets the game choose.
pub const PILASTER_AUTOMATIC: i32 = -1;
/// A sprite flag that puts the sprite's centre at the given point.
pub const PILASTER_CENTRED: u32 = 1;

/// A map has started, or the plugin was loaded while a map was running. `name` is the map's name.
pub const PILASTER_EVENT_MAP_START: u32 = 1;
/// A weapon was fired.
pub const PILASTER_EVENT_SHOT: u32 = 2;
/// A shot hit a surface or an actor.
pub const PILASTER_EVENT_HIT: u32 = 3;
/// Something exploded.
pub const PILASTER_EVENT_EXPLOSION: u32 = 4;
/// The player picked up an item.
pub const PILASTER_EVENT_PICKUP: u32 = 5;
/// An actor or the player died.
pub const PILASTER_EVENT_DEATH: u32 = 6;

pub(crate) const fn own_size<T>() -> u32 {
    size_of::<T>() as u32
}

/// The camera, frame size and game time of the current frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// The size of this struct.
    pub size: u32,
    /// The frame's width, in pixels.
    pub width: u32,
    /// The frame's height, in pixels.
    pub height: u32,
    /// A pixel's height divided by its width, as displayed.
    pub pixel_aspect: f32,
    /// Seconds of game time since the map started. The value is interpolated between ticks.
    pub seconds: f64,
    /// Seconds of game time since the previous frame.
    pub delta_seconds: f32,
    /// The camera's position: east, north and up, in map units.
    pub eye: [f32; 3],
    /// The camera's direction in radians, anticlockwise from east, from 0 to 2 pi.
    pub angle: f32,
    /// The slope of the line of sight. Positive looks up.
    pub pitch: f32,
    /// The map's name, as the `--map` option takes it.
    pub map_name: Text<'a>,
    /// The number of lines in the map.
    pub line_count: u32,
    /// The current number of actors.
    pub actor_count: u32,
}

/// A point in the world, projected onto the frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The distance from the frame's left edge, in pixels. The point may be outside the frame.
    pub x: f32,
    /// The distance from the frame's top edge, in pixels. The point may be outside the frame.
    pub y: f32,
    /// The distance in front of the camera, in map units. Compare it with a pixel's depth.
    pub depth: f32,
    /// The horizontal and vertical scale at that depth, in pixels per map unit.
    pub scale: [f32; 2],
}

/// A wall, or an opening between two sectors.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The line's start: east and north, in map units.
    pub start: [f32; 2],
    /// The line's end: east and north, in map units.
    pub end: [f32; 2],
    /// The index of the sector on the line's right.
    pub(crate) front: u32,
    /// The index of the sector on the line's left, or `PILASTER_NO_SECTOR` for a solid wall.
    pub(crate) back: u32,
    /// True if nothing can walk through the line, whatever the floor and ceiling heights are.
    pub blocking: bool,
}

/// An area of the map with one floor, one ceiling and one light level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The floor's height.
    pub floor: f32,
    /// The ceiling's height.
    pub ceiling: f32,
    /// The light level, from 0 (dark) to 255.
    pub light: u8,
    /// True if the sector's ceiling is the sky.
    pub sky: bool,
}

/// A thing in the map, other than the player.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// An id that belongs to this actor alone until the map ends.
    pub id: u32,
    /// The name of the actor's kind in the game's rules, in lower case.
    pub(crate) kind: Text<'a>,
    /// The position of the actor's feet: east, north and up, in map units.
    pub position: [f32; 3],
    /// The direction that the actor faces, in radians anticlockwise from east.
    pub angle: f32,
    /// The actor's collision radius, or 0 if the actor does not block the player.
    pub radius: f32,
    /// The actor's height, from its feet to its top.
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
    /// The map's name, or the name that the game's rules give to the thing that was fired, hit, picked up or killed.
    pub(crate) name: Text<'a>,
    /// The event's position: east, north and up, in map units.
    pub position: [f32; 3],
}

/// One of the plugin's pictures, converted to the game's palette.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The id that sprites use to refer to this picture. The id is valid for the life of the plugin instance.
    pub(crate) id: u32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The number of animation frames, which is more than 1 for an animated GIF.
    pub frames: u32,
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
    pub(crate) scale: [f32; 2],
    /// The opacity, from 0 (invisible) to 1 (opaque), in 16 steps.
    pub(crate) opacity: f32,
    /// 0 or `PILASTER_CENTRED`.
    pub(crate) flags: u32,
}
