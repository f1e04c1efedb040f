//! What a plugin may ask of the game.

use super::{Actor, Line, Picture, Projection, Sector, Sprite, Text};

/// The game's functions. Give each the `host` that the running callback was given, on its thread.
/// Calling one from a callback that it does not belong in disables the plugin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Host {
    /// The size of this struct.
    pub size: u32,
    /// The game's 256 colours, as red, green and blue. They do not change while the instance lasts.
    pub palette: *const u8,

    /// Any callback. Writes a line to the log, at one of `PILASTER_LOG_...`.
    pub log: unsafe extern "C" fn(host: *mut Host, level: u32, text: Text<'_>),
    /// Any callback. Disables the plugin when the callback returns, and tells the player why.
    pub fail: unsafe extern "C" fn(host: *mut Host, reason: Text<'_>),
    /// Any callback. The index in the game's palette nearest to `0xRRGGBB`.
    pub nearest_colour: unsafe extern "C" fn(host: *mut Host, rgb: u32) -> u8,

    /// In `create`. Declines to start, as for a bad setting or a missing picture, and tells the player why.
    pub refuse: unsafe extern "C" fn(host: *mut Host, reason: Text<'_>),
    /// In `create`. Each `setting_` function reads a key of `[plugins.NAME]`, or gives `fallback`
    /// if it is absent. A bad value gives `fallback` too, and the plugin is then refused.
    pub setting_flag: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: bool) -> bool,
    /// In `create`. A whole number from `least` to `most`.
    pub setting_integer:
        unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: i64, least: i64, most: i64) -> i64,
    /// In `create`. A number from `least` to `most`.
    pub setting_number:
        unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: f64, least: f64, most: f64) -> f64,
    /// In `create`. `"#rrggbb"` or `[red, green, blue]`, as `0xRRGGBB`.
    pub setting_colour: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: u32) -> u32,
    /// In `create`. Which of `names` was chosen, in any letter case; the first if the key is absent.
    pub setting_choice:
        unsafe extern "C" fn(host: *mut Host, key: Text<'_>, names: *const Text<'_>, count: usize) -> usize,
    /// In `create`. Text, which lasts until `create` returns.
    pub setting_text: for<'a> unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: Text<'a>) -> Text<'a>,
    /// In `create`. A list of texts, or one alone, which lasts until `create` returns. Null if absent.
    pub setting_list: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, count: *mut usize) -> *const Text<'static>,
    /// In `create`. Refuses the plugin, pointing at that key's line.
    pub reject_setting: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, reason: Text<'_>),
    /// In `create`. Adds `NAME.name` to what `[bindings]` can bind, with its default inputs, and numbers it.
    pub declare_action:
        unsafe extern "C" fn(host: *mut Host, name: Text<'_>, inputs: *const Text<'_>, count: usize) -> u32,
    /// In `create`. Adds an input that players can bind by that name, and numbers it.
    pub declare_control: unsafe extern "C" fn(host: *mut Host, name: Text<'_>) -> u32,
    /// In `create`. Reads a GIF, PNG or PCX file from the plugin's folder. Null if it cannot.
    pub load_picture: unsafe extern "C" fn(host: *mut Host, path: Text<'_>) -> *const Picture,
    /// In `create`. The same from a file's bytes. `name` is for messages.
    pub decode_picture:
        unsafe extern "C" fn(host: *mut Host, name: Text<'_>, bytes: *const u8, length: usize) -> *const Picture,
    /// In `create`. The same from rows of red, green, blue and alpha. Alpha under 128 is a hole.
    pub make_picture: unsafe extern "C" fn(host: *mut Host, width: u32, height: u32, rgba: *const u8) -> *const Picture,
    /// In `create`. Why the last picture was null.
    pub picture_error: unsafe extern "C" fn(host: *mut Host) -> Text<'static>,

    /// With a view. Null past the last.
    pub line: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Line,
    /// With a view. Null past the last.
    pub sector: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Sector,
    /// With a view. Null past the last. Its `kind` lasts until the callback returns.
    pub actor: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Actor<'static>,
    /// With a view. The index of the sector at a point, or `PILASTER_NO_SECTOR` outside the map.
    pub sector_at: unsafe extern "C" fn(host: *mut Host, x: f32, y: f32) -> u32,
    /// With a view. Null for a point less than one unit ahead of the eye.
    pub project: unsafe extern "C" fn(host: *mut Host, x: f32, y: f32, z: f32) -> *const Projection,
    /// With a view. How far an action is held, from 0 to 1.
    pub action_level: unsafe extern "C" fn(host: *mut Host, action: u32) -> f32,
    /// With a view. How often it was pressed in this frame.
    pub action_presses: unsafe extern "C" fn(host: *mut Host, action: u32) -> u32,
    /// With a view. How many counts a mouse bound to it moved in this frame.
    pub action_motion: unsafe extern "C" fn(host: *mut Host, action: u32) -> f32,

    /// In `input`. Sets a control, from 0 (at rest) to 1. It stays there until it is set again.
    pub set_control: unsafe extern "C" fn(host: *mut Host, control: u32, level: f32),
    /// In `input`. Moves a control by some mouse counts.
    pub move_control: unsafe extern "C" fn(host: *mut Host, control: u32, counts: f32),

    /// In `update`. Stands a sprite on a point of the world, for this frame. At most 65,536 count.
    pub add_sprite: unsafe extern "C" fn(host: *mut Host, sprite: *const Sprite, x: f32, y: f32, z: f32),
    /// In `update`. Asks for this frame's depth, which takes time to make.
    pub request_depth: unsafe extern "C" fn(host: *mut Host),

    /// In `draw`. Draws a sprite from its top left corner. All drawing is clipped to the frame.
    pub draw_sprite: unsafe extern "C" fn(host: *mut Host, sprite: *const Sprite, x: f32, y: f32),
    /// In `draw`. Fills a rectangle.
    pub fill_rect: unsafe extern "C" fn(host: *mut Host, x: i32, y: i32, width: u32, height: u32, colour: u8),
    /// In `draw`. Draws a line, with both its ends.
    pub draw_line:
        unsafe extern "C" fn(host: *mut Host, x0: i32, y0: i32, x1: i32, y1: i32, thickness: u32, colour: u8),
    /// In `draw`. Writes from a top left corner. A character takes 6 by 10 pixels, times `scale`.
    pub draw_text: unsafe extern "C" fn(host: *mut Host, x: i32, y: i32, text: Text<'_>, scale: u32, colour: u8),
    /// In `draw`. Puts each pixel of a rectangle through a table of 256 indices.
    pub recolour: unsafe extern "C" fn(host: *mut Host, x: i32, y: i32, width: u32, height: u32, table: *const u8),
    /// In `draw`, with depth. Puts each pixel through one of up to 256 such tables, which are spread
    /// evenly from the eye to `reach` map units, at least a unit each. The last also takes all beyond.
    pub recolour_by_depth: unsafe extern "C" fn(host: *mut Host, tables: *const u8, count: usize, reach: f32),

    /// In `save`. Copies the bytes for `restore`.
    pub keep_state: unsafe extern "C" fn(host: *mut Host, state: *const u8, length: usize),
}
