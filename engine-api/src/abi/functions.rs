//! The table of functions that the game offers to a plugin.

use super::{
    Actor, Ammo, Camera, Decal, Hit, Key, Light, Line, Picture, Pixels, Player, Power, Projection, SceneSprite, Sector,
    SectorLook, Side, Sound, Sprite, Surface, Tally, Text, Weapon,
};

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
    /// Loads a GIF, JPEG, PNG or PCX file from the plugin's folder. Returns null on failure. Call from `create`.
    pub load_picture: unsafe extern "C" fn(host: *mut Host, path: Text<'_>) -> *const Picture,
    /// Like `load_picture`, but decodes a file that is in memory. `name` is used in messages. Call from `create`.
    pub decode_picture:
        unsafe extern "C" fn(host: *mut Host, name: Text<'_>, bytes: *const u8, length: usize) -> *const Picture,
    /// Like `load_picture`, but takes rows of red, green, blue and alpha bytes. A pixel with alpha under 128 is
    /// transparent. Call from `create`.
    pub make_picture: unsafe extern "C" fn(host: *mut Host, width: u32, height: u32, rgba: *const u8) -> *const Picture,
    /// Returns the reason why the last function for a picture, a sound or a file returned null. Call from `create`.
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

    /// Copies the plugin's state, which the game later passes to `restore`. Call from `save`, or from
    /// `save_to_game`, whose data goes to `load_from_game`.
    pub keep_state: unsafe extern "C" fn(host: *mut Host, state: *const u8, length: usize),

    /// Gives a setting its label and its hint in the Plugins menu. The menu lists every setting that the plugin reads,
    /// under its key if it has no label. Call from `create`.
    pub describe_setting: unsafe extern "C" fn(host: *mut Host, key: Text<'_>, label: Text<'_>, hint: Text<'_>),
    /// Returns a number for one of the game's own actions, such as `forward`, to use with the `action_` functions. Call
    /// from `create`.
    pub game_action: unsafe extern "C" fn(host: *mut Host, name: Text<'_>) -> u32,
    /// Returns the sorted paths of the files in a folder, which is found as `load_picture` finds a file. The result is
    /// valid until `create` returns, and is null on failure. Call from `create`.
    pub list_files: unsafe extern "C" fn(host: *mut Host, folder: Text<'_>, count: *mut usize) -> *const Text<'static>,
    /// Returns the bytes of a file, which is found as `load_picture` finds one. The result is valid until `create`
    /// returns, and is null on failure. Call from `create`.
    pub read_file: unsafe extern "C" fn(host: *mut Host, path: Text<'_>, length: *mut usize) -> *const u8,
    /// Makes a picture from a rectangle of another, such as one cell of a sprite sheet. Left and right can be swapped.
    /// Returns null on failure. Call from `create`.
    pub copy_picture: unsafe extern "C" fn(
        host: *mut Host,
        picture: u32,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
        is_mirrored: bool,
    ) -> *const Picture,
    /// Makes an animation that shows each of some pictures for `milliseconds`. Returns null on failure. Call from
    /// `create`.
    pub make_animation:
        unsafe extern "C" fn(host: *mut Host, pictures: *const u32, count: usize, milliseconds: u32) -> *const Picture,
    /// Makes a picture that looks different from each side. The first of `pictures` is the front, and the others go
    /// anticlockwise round it in equal steps, like the game's own eight. Returns null on failure. Call from `create`.
    pub make_rotations: unsafe extern "C" fn(host: *mut Host, pictures: *const u32, count: usize) -> *const Picture,
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file, which is found as `load_picture` finds a file. Returns null on failure.
    /// Call from `create`.
    pub load_sound: unsafe extern "C" fn(host: *mut Host, path: Text<'_>) -> *const Sound,
    /// Like `load_sound`, but decodes a file that is in memory. `name` is used in messages. Call from `create`.
    pub decode_sound:
        unsafe extern "C" fn(host: *mut Host, name: Text<'_>, bytes: *const u8, length: usize) -> *const Sound,
    /// Like `load_sound`, but takes mono samples from -1 to 1, and their rate in hertz. Call from `create`.
    pub make_sound: unsafe extern "C" fn(host: *mut Host, rate: u32, samples: *const f32, count: usize) -> *const Sound,

    /// Returns the player. The strings in this and the following structs are valid until the callback returns. Call
    /// from any callback that has a `view`.
    pub player: unsafe extern "C" fn(host: *mut Host) -> *const Player<'static>,
    /// Returns a kind of ammunition in the game's rules, or null after the last. Call from any callback that has a
    /// `view`.
    pub ammo: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Ammo<'static>,
    /// Returns a weapon in the game's rules, or null after the last. Call from any callback that has a `view`.
    pub weapon: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Weapon<'static>,
    /// Returns a key in the game's rules, or null after the last. Call from any callback that has a `view`.
    pub key: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Key<'static>,
    /// Returns a power-up that the player has, or null after the last. Call from any callback that has a `view`.
    pub power: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Power<'static>,
    /// Returns the score in the present map. Call from any callback that has a `view`.
    pub tally: unsafe extern "C" fn(host: *mut Host) -> *const Tally,
    /// Returns the actor that has an id, or null if it has left the map. Call from any callback that has a `view`.
    pub find_actor: unsafe extern "C" fn(host: *mut Host, id: u32) -> *const Actor<'static>,

    /// Returns the textures on one side of a line, or null if there is no such side. Call from any callback that has a
    /// `view`.
    pub side: unsafe extern "C" fn(host: *mut Host, line: u32, is_back: bool) -> *const Side,
    /// Returns true if the automap shows a line. Mostly, that is whether the player has seen it. Call from any callback
    /// that has a `view`.
    pub line_is_seen: unsafe extern "C" fn(host: *mut Host, line: u32) -> bool,
    /// Returns one of `PILASTER_LINE_...`. For a locked line, sets `key_colour` to `0xRRGGBB` if it is not null. Call
    /// from any callback that has a `view`.
    pub line_action: unsafe extern "C" fn(host: *mut Host, line: u32, key_colour: *mut u32) -> u32,
    /// Returns the first thing between two points of three floats each, or null if the way is clear. Walls, floors,
    /// ceilings and the sky stop the ray. With `hits_actors`, so do actors that are solid or can be hurt. Call from any
    /// callback that has a `view`.
    pub trace: unsafe extern "C" fn(host: *mut Host, from: *const f32, to: *const f32, hits_actors: bool) -> *const Hit,
    /// Returns the floor at a point, or null outside the map. Call from any callback that has a `view`.
    pub floor_at: unsafe extern "C" fn(host: *mut Host, x: f32, y: f32) -> *const Surface,
    /// Sets three floats to the red, green and blue that coloured lights add at a point of three floats. Call from any
    /// callback that has a `view`.
    pub light_at: unsafe extern "C" fn(host: *mut Host, position: *const f32, colour: *mut f32),
    /// Returns one of the world's lights, or null after the last. Plugins' lights are included after `update`. Call
    /// from any callback that has a `view`.
    pub light: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Light,
    /// Returns one of the world's decals and shadows, or null after the last. Call from any callback that has a `view`.
    pub decal: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const Decal,
    /// Returns one of the sprites that a renderer should draw, or null after the last. Call from `render_world` or
    /// `draw`.
    pub scene_sprite: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const SceneSprite<'static>,

    /// Returns a picture, or null if there is none with that id. Call from any callback that has a `view`.
    pub picture: unsafe extern "C" fn(host: *mut Host, id: u32) -> *const Picture,
    /// Returns the lower-case name of one of the game's textures or sprites, or else an empty string. Call from any
    /// callback that has a `view`.
    pub picture_name: unsafe extern "C" fn(host: *mut Host, id: u32) -> Text<'static>,
    /// Returns the picture id of a frame of one of the game's sprites, or 0 if this map has not loaded it. Call from
    /// any callback that has a `view`.
    pub find_sprite: unsafe extern "C" fn(host: *mut Host, name: Text<'_>, letter: u8) -> u32,
    /// Returns the picture id of one of the map's textures, or 0 after the last. Call from any callback that has a
    /// `view`.
    pub texture: unsafe extern "C" fn(host: *mut Host, index: u32) -> u32,
    /// Returns a picture's pixels, or null if there is no such picture. `frame` may be `PILASTER_AUTOMATIC`. The pixels
    /// are valid until the callback returns. Call from any callback that has a `view`.
    pub pixels:
        unsafe extern "C" fn(host: *mut Host, picture: u32, rotation: u32, frame: i32) -> *const Pixels<'static>,
    /// Returns the game's 32 tables of 256 palette indices, from full light to nearly black. They stay the same for the
    /// life of the plugin instance. Call from any callback.
    pub light_tables: unsafe extern "C" fn(host: *mut Host) -> *const u8,

    /// Plays a sound once. Call from any callback that has a `view`.
    pub play_sound: unsafe extern "C" fn(host: *mut Host, sound: *const Sound),
    /// Adds a decal to the game's own marks. It moves with doors and lifts, is saved with the game, and stays until
    /// newer marks replace it. Call from any callback that has a `view`.
    pub leave_decal: unsafe extern "C" fn(host: *mut Host, decal: *const Decal),

    /// Takes over the camera for this frame. If several plugins do, the last one wins. Call from `control_camera`.
    pub set_camera: unsafe extern "C" fn(host: *mut Host, camera: *const Camera),
    /// Moves the camera for this frame by three floats: forward, left and up. Also adds to its angle and its pitch, and
    /// multiplies its zoom. The offsets of all plugins add up, and walls stop them. Call from `control_camera`.
    pub offset_camera: unsafe extern "C" fn(host: *mut Host, offset: *const f32, turn: f32, pitch: f32, zoom: f32),
    /// Shakes the camera in this frame by up to `strength` map units, unless the player has turned shake off. Call
    /// from `control_camera`.
    pub shake_camera: unsafe extern "C" fn(host: *mut Host, strength: f32),
    /// Stops the game's ticks until a frame in which no plugin calls this. Actions still reach plugins. Call from
    /// `control_camera`.
    pub pause_game: unsafe extern "C" fn(host: *mut Host),

    /// Changes how an actor is drawn in this frame. A `picture` of 0 keeps the actor's own, and an opacity of 0 hides
    /// the actor. Scales and opacities multiply those of earlier calls and plugins, and `angle` adds to the actor's.
    /// Call from `update`.
    pub set_actor_look: unsafe extern "C" fn(host: *mut Host, actor: u32, look: *const Sprite),
    /// Adds a sprite at an offset from the feet of an actor or the player, for this frame only. The sprite turns with
    /// the actor, and has its light. Call from `update`.
    pub attach_sprite:
        unsafe extern "C" fn(host: *mut Host, actor: u32, sprite: *const Sprite, forward: f32, left: f32, up: f32),
    /// Adds a light, for this frame only. Call from `update`.
    pub add_light: unsafe extern "C" fn(host: *mut Host, light: *const Light),
    /// Adds a decal, for this frame only. Call from `update`.
    pub add_decal: unsafe extern "C" fn(host: *mut Host, decal: *const Decal),
    /// Plays a sound in a loop, for as long as every frame calls this with the same sound and `key`. Call from
    /// `update`.
    pub loop_sound: unsafe extern "C" fn(host: *mut Host, key: u32, sound: *const Sound),
    /// Hides parts of the HUD in this frame. `parts` is a sum of `PILASTER_HUD_...`. Call from `update`.
    pub hide_hud: unsafe extern "C" fn(host: *mut Host, parts: u32),
    /// Has the world drawn from another camera into one of the plugin's own pictures, which takes the new size. That
    /// happens after every `update`, and before the main view is drawn. Call from `update`.
    pub draw_view: unsafe extern "C" fn(
        host: *mut Host,
        picture: u32,
        camera: *const Camera,
        width: u32,
        height: u32,
    ) -> *const Picture,

    /// Like `draw_sprite`, for a rectangle of the picture. `part` is four numbers: x, y, width and height. Call from
    /// `draw`.
    pub draw_sprite_part:
        unsafe extern "C" fn(host: *mut Host, sprite: *const Sprite, part: *const u32, x: f32, y: f32),
    /// Draws one line in one of `PILASTER_FONT_...`, with capitals `height` pixels high. If the game has no such font,
    /// `draw_text`'s is used, in `colour`. Call from `draw`.
    pub draw_game_text:
        unsafe extern "C" fn(host: *mut Host, x: f32, y: f32, text: Text<'_>, font: u32, height: f32, colour: u8),
    /// Returns the width in pixels that `draw_game_text` would cover. Call from any callback that has a `view`.
    pub game_text_width: unsafe extern "C" fn(host: *mut Host, text: Text<'_>, font: u32, height: f32) -> f32,

    /// Returns how to draw a sector that has water, scrolling planes, or its own sky or plane lights. Returns null for
    /// any other sector. Call from any callback that has a `view`.
    pub sector_look: unsafe extern "C" fn(host: *mut Host, index: u32) -> *const SectorLook,
    /// Returns 256 tables of 256 palette indices for a translucent line, or null for any other line. The index in front
    /// picks the table. The tables are valid until the callback returns. Call from any callback that has a `view`.
    pub line_blend_table: unsafe extern "C" fn(host: *mut Host, line: u32) -> *const u8,
    /// Like `light_tables`, with the tint of the camera's place, such as under water. The tables are valid until the
    /// callback returns. Call from any callback that has a `view`.
    pub view_light_tables: unsafe extern "C" fn(host: *mut Host) -> *const u8,

    /// Returns the bytes that this library's gameplay part saved after the last tick. Returns null if that part is not
    /// running in this game. The bytes are valid until the callback returns. Call from any callback that has a `view`.
    pub gameplay_state: unsafe extern "C" fn(host: *mut Host, length: *mut usize) -> *const u8,
}
