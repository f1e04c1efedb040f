//! The table of functions that the game offers to a plugin.

use super::{Actor, Line, Picture, Projection, Sector, Sprite, Text};

/// The game's functions. Pass each one the `host` pointer that the current callback received, on the same thread. Each
/// function's comment says which callbacks may call it. A call from any other callback disables the plugin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Host {
    /// The size of this struct.
    pub size: u32,
    /// The game's 256 colours, as red, green and blue bytes. They stay the same for the life of the plugin instance.
    pub palette: *const u8,

    /// Writes a line to the log. `level` is one of `PILASTER_LOG_...`. Call from any callback.
    pub log: unsafe extern "C" fn(host: *mut Host, level: u32, text: Text<'_>),
    /// Disables the plugin when the callback returns, and shows the reason to the player. Call from any callback.
    pub fail: unsafe extern "C" fn(host: *mut Host, reason: Text<'_>),
    /// Returns the index of the palette colour nearest to `0xRRGGBB`. Call from any callback.
    pub nearest_colour: unsafe extern "C" fn(host: *mut Host, rgb: u32) -> u8,

    /// Refuses to start the plugin, for example because of a bad setting or a missing picture, and shows the reason to
    /// the player. Call from `create`.
    pub refuse: unsafe extern "C" fn(host: *mut Host, reason: Text<'_>),
    /// Reads a setting that is true or false. Each `setting_` function reads a key of `[plugins.NAME]`, and returns
    /// `fallback` if the key is absent. A bad value also returns `fallback`, and the game then refuses the plugin. Call
    /// from `create`.
    pub setting_flag: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: bool) -> bool,
    /// Reads a setting that is an integer from `least` to `most`. Call from `create`.
    pub setting_integer:
        unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: i64, least: i64, most: i64) -> i64,
    /// Reads a setting that is a number from `least` to `most`. Call from `create`.
    pub setting_number:
        unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: f64, least: f64, most: f64) -> f64,
    /// Reads a setting that is `"#rrggbb"` or `[red, green, blue]`, and returns it as `0xRRGGBB`. Call from `create`.
    pub setting_colour: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: u32) -> u32,
    /// Reads a setting that is one of `names`, in any letter case, and returns its index. Returns 0 if the key is
    /// absent. Call from `create`.
    pub setting_choice:
        unsafe extern "C" fn(host: *mut Host, key: Text<'_>, names: *const Text<'_>, count: usize) -> usize,
    /// Reads a setting that is a string. The result is valid until `create` returns. Call from `create`.
    pub setting_text: for<'a> unsafe extern "C" fn(host: *mut Host, key: Text<'_>, fallback: Text<'a>) -> Text<'a>,
    /// Reads a setting that is a list of strings, or a single string. The result is valid until `create` returns, and
    /// is null if the key is absent. Call from `create`.
    pub setting_list: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, count: *mut usize) -> *const Text<'static>,
    /// Refuses to start the plugin, with a message that points to the line of `key`. Call from `create`.
    pub reject_setting: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, reason: Text<'_>),
    /// Declares the action `NAME.name`, which `[bindings]` can bind, with its default inputs. Returns the action's
    /// number. Call from `create`.
    pub declare_action:
        unsafe extern "C" fn(host: *mut Host, name: Text<'_>, inputs: *const Text<'_>, count: usize) -> u32,
    /// Declares a control: an input that players can bind by `name`. Returns the control's number. Call from `create`.
    pub declare_control: unsafe extern "C" fn(host: *mut Host, name: Text<'_>) -> u32,
    /// Loads a GIF, PNG or PCX file from the plugin's folder. Returns null on failure. Call from `create`.
    pub load_picture: unsafe extern "C" fn(host: *mut Host, path: Text<'_>) -> *const Picture,
    /// Like `load_picture`, but decodes a file that is in memory. `name` is used in messages. Call from `create`.
    pub decode_picture:
        unsafe extern "C" fn(host: *mut Host, name: Text<'_>, bytes: *const u8, length: usize) -> *const Picture,
    /// Like `load_picture`, but takes rows of red, green, blue and alpha bytes. A pixel with alpha under 128 is
    /// transparent. Call from `create`.
    pub make_picture: unsafe extern "C" fn(host: *mut Host, width: u32, height: u32, rgba: *const u8) -> *const Picture,
    /// Returns the reason why the last picture function returned null. Call from `create`.
    pub picture_error: unsafe extern "C" fn(host: *mut Host) -> Text<'static>,

    /// Returns a line, or null if `index` is out of range. Call from any callback that has a `view`.
    pub line: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Line,
    /// Returns a sector, or null if `index` is out of range. Call from any callback that has a `view`.
    pub sector: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Sector,
    /// Returns an actor, or null if `index` is out of range. The actor's `kind` is valid until the callback returns.
    /// Call from any callback that has a `view`.
    pub actor: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Actor<'static>,
    /// Returns the index of the sector at a point, or `PILASTER_NO_SECTOR` outside the map. Call from any callback that
    /// has a `view`.
    pub sector_at: unsafe extern "C" fn(host: *mut Host, x: f32, y: f32) -> u32,
    /// Projects a point onto the frame. Returns null if the point is less than one unit in front of the camera. Call
    /// from any callback that has a `view`.
    pub project: unsafe extern "C" fn(host: *mut Host, x: f32, y: f32, z: f32) -> *const Projection,
    /// Returns how far an action is pressed, from 0 to 1. Call from any callback that has a `view`.
    pub action_level: unsafe extern "C" fn(host: *mut Host, action: u32) -> f32,
    /// Returns how many times an action was pressed in this frame. Call from any callback that has a `view`.
    pub action_presses: unsafe extern "C" fn(host: *mut Host, action: u32) -> u32,
    /// Returns how far a mouse that is bound to an action moved in this frame, in mouse counts. Call from any callback
    /// that has a `view`.
    pub action_motion: unsafe extern "C" fn(host: *mut Host, action: u32) -> f32,

    /// Sets a control's level, from 0 (at rest) to 1. The control keeps the level until it is set again. Call from
    /// `input`.
    pub set_control: unsafe extern "C" fn(host: *mut Host, control: u32, level: f32),
    /// Moves a control by a number of mouse counts. Call from `input`.
    pub move_control: unsafe extern "C" fn(host: *mut Host, control: u32, counts: f32),

    /// Adds a sprite that stands on a point in the world, for this frame only. Sprites after the first 65,536 are
    /// ignored. Call from `update`.
    pub add_sprite: unsafe extern "C" fn(host: *mut Host, sprite: *const Sprite, x: f32, y: f32, z: f32),
    /// Requests this frame's depth buffer, which takes extra time to make. Call from `update`.
    pub request_depth: unsafe extern "C" fn(host: *mut Host),

    /// Draws a sprite with its top left corner at `x`, `y`. All drawing is clipped to the frame. Call from `draw`.
    pub draw_sprite: unsafe extern "C" fn(host: *mut Host, sprite: *const Sprite, x: f32, y: f32),
    /// Fills a rectangle. Call from `draw`.
    pub fill_rect: unsafe extern "C" fn(host: *mut Host, x: i32, y: i32, width: u32, height: u32, colour: u8),
    /// Draws a line, including both end points. Call from `draw`.
    pub draw_line:
        unsafe extern "C" fn(host: *mut Host, x0: i32, y0: i32, x1: i32, y1: i32, thickness: u32, colour: u8),
    /// Draws text with its top left corner at `x`, `y`. A character takes 6 by 10 pixels, times `scale`. Call from
    /// `draw`.
    pub draw_text: unsafe extern "C" fn(host: *mut Host, x: i32, y: i32, text: Text<'_>, scale: u32, colour: u8),
    /// Remaps each pixel of a rectangle through a lookup table of 256 palette indices. Call from `draw`.
    pub recolour: unsafe extern "C" fn(host: *mut Host, x: i32, y: i32, width: u32, height: u32, table: *const u8),
    /// Remaps each pixel through one of up to 256 lookup tables, chosen by the pixel's depth. The tables divide the
    /// distance from the camera to `reach` map units evenly, and each covers at least one unit. The last table also
    /// covers everything farther away. Call from `draw`, after `request_depth`.
    pub recolour_by_depth: unsafe extern "C" fn(host: *mut Host, tables: *const u8, count: usize, reach: f32),

    /// Copies the plugin's state, which the game later passes to `restore`. Call from `save`.
    pub keep_state: unsafe extern "C" fn(host: *mut Host, state: *const u8, length: usize),
}
