//! The frame that is being made: its camera, its size and its time.

use super::Text;

/// The depth value of sky pixels. No other pixel has this value.
pub const PILASTER_SKY_DEPTH: u16 = 0xffff;

/// A map is being played.
pub const PILASTER_PHASE_PLAYING: u32 = 0;
/// The title screen is showing, perhaps with a demo behind it.
pub const PILASTER_PHASE_TITLE: u32 = 1;
/// The score of a finished map is showing.
pub const PILASTER_PHASE_TALLY: u32 = 2;
/// Text between two maps is showing.
pub const PILASTER_PHASE_STORY: u32 = 3;
/// The game's ending is showing.
pub const PILASTER_PHASE_ENDING: u32 = 4;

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
    /// The map's name as the player sees it.
    pub map_title: Text<'a>,
    /// The number of sectors in the map.
    pub sector_count: u32,
    /// One of `PILASTER_PHASE_...`.
    pub phase: u32,
    /// The camera's zoom. At 1, a 4:3 frame sees 90 degrees across.
    pub zoom: f32,
    /// Seconds of real time since the previous frame. Unlike `delta_seconds`, this goes on during a pause.
    pub real_delta_seconds: f32,
    /// How far the player's controls ask to turn left and to look up in this frame, in radians.
    pub look_input: [f32; 2],
    /// The player's setting for how strongly the picture may flash, from 0 to 1.
    pub flash_strength: f32,
    /// True while a menu or a plugin has paused the game.
    pub is_paused: bool,
    /// True while the automap covers the view.
    pub is_automap_open: bool,
}

/// A position and a direction from which the world is seen.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The camera's position: east, north and up, in map units.
    pub position: [f32; 3],
    /// The camera's direction in radians, anticlockwise from east.
    pub angle: f32,
    /// The slope of the line of sight, from -1 to 1. Positive looks up.
    pub pitch: f32,
    /// From 0.25 to 8. At 1, a 4:3 frame sees 90 degrees across. At 0, the player's own setting is used.
    pub zoom: f32,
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

/// The frame being drawn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Canvas {
    /// The size of this struct.
    pub size: u32,
    /// The width in pixels, from 1 to 7680.
    pub width: u32,
    /// The height in pixels, from 1 to 4320.
    pub height: u32,
    /// The number of bytes from one row of `pixels` to the next. Do not use the bytes after the first `width` of a row.
    pub stride: u32,
    /// The pixels as palette indices, row by row from the top left.
    pub pixels: *mut u8,
    /// The depth buffer: each pixel's distance in front of the camera in map units, in rows of `width`. Null unless
    /// this plugin called `request_depth`.
    pub depth: *const u16,
    /// The 256 colours used to show this frame only, as red, green and blue bytes. A plugin may change them.
    pub palette: *mut u8,
    /// The depth buffer for `render_world` to fill, in rows of `width`. It starts as zeros. Null in other callbacks,
    /// and when no plugin has requested depth.
    pub depth_to_write: *mut u16,
}
