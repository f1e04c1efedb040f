// Pilaster's plugin ABI. MIT OR Apache-2.0. Generated from engine-api/src/abi by `cargo run -p pilaster-header`.
//
// A plugin is a shared library that exports `pilaster_plugin`. plugins/compass is an example.
//
// - Threads. Every callback is on the game's thread, one at a time. Threads of your own must not use the host.
// - Lifetimes. Pointers that a callback is given last until it returns. A struct that a host function points to
//   lasts until then too, or until 16 more have been returned. The host keeps no pointer of yours but the
//   descriptor and the handle.
// - Growth. A struct that opens with `size` may gain fields at its end. Set `size` in those that you make, and the
//   game takes the rest as zero. In those that it makes, check `size` before using a field newer than version 1.
// - Faults. Let no exception, panic or longjmp leave a callback: call `fail`. A crash ends the game.
// - Reloads. Each build is a fresh copy of the library, with its own globals, and none is ever unloaded. The new
//   instance is created before the old is destroyed, unless either is PILASTER_EXCLUSIVE.
// - Points are east, north and up, in map units. Pixels count from the top left.

#ifndef PILASTER_H
#define PILASTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define PILASTER_VISIBLE __declspec(dllexport)
#else
#define PILASTER_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define PILASTER_EXPORT extern "C" PILASTER_VISIBLE
#else
#define PILASTER_EXPORT PILASTER_VISIBLE
#endif

// Initialises a PilasterText from a string literal. As an argument, write (PilasterText)PILASTER_TEXT("...").
#define PILASTER_TEXT(literal) {"" literal, sizeof(literal) - 1}

// Initialises a PilasterSprite that shows a picture as it is.
#define PILASTER_SPRITE(id) {sizeof(PilasterSprite), (id), PILASTER_AUTOMATIC, PILASTER_AUTOMATIC, {1, 1}, 1, 0}

struct PilasterPlugin;

// The one symbol that the game looks for. Return null if you cannot work with that version.
// Game thread, and maybe a test process too; it may be called more than once.
PILASTER_EXPORT const struct PilasterPlugin *pilaster_plugin(uint32_t host_abi_version);

// The ABI's version, which changes only if compatibility breaks. Additions increase a struct's `size` instead.
#define PILASTER_ABI_VERSION 1

// The layer that is drawn after the world and before the HUD.
#define PILASTER_UNDER_HUD 0

// The layer that is drawn after the HUD.
#define PILASTER_OVER_HUD 1

// A plugin flag that means that two instances cannot exist at once. A reload then destroys the old instance before it
// creates the new one. If the new one fails, the old code is started again.
#define PILASTER_EXCLUSIVE 1

// The log level for errors. Logging an error does not stop the plugin.
#define PILASTER_LOG_ERROR 1

// The log level for warnings.
#define PILASTER_LOG_WARNING 2

// The log level for information.
#define PILASTER_LOG_INFO 3

// The log level for debug messages, which are shown only with `RUST_LOG=plugin=debug`.
#define PILASTER_LOG_DEBUG 4

// The sector index that means "no sector".
#define PILASTER_NO_SECTOR 4294967295

// The depth value of sky pixels. No other pixel has this value.
#define PILASTER_SKY_DEPTH 65535

// A value for a sprite's `frame` or `light` that lets the game choose.
#define PILASTER_AUTOMATIC -1

// A sprite flag that puts the sprite's centre at the given point.
#define PILASTER_CENTRED 1

// A map has started, or the plugin was loaded while a map was running. `name` is the map's name.
#define PILASTER_EVENT_MAP_START 1

// A weapon was fired.
#define PILASTER_EVENT_SHOT 2

// A shot hit a surface or an actor.
#define PILASTER_EVENT_HIT 3

// Something exploded.
#define PILASTER_EVENT_EXPLOSION 4

// The player picked up an item.
#define PILASTER_EVENT_PICKUP 5

// An actor or the player died.
#define PILASTER_EVENT_DEATH 6

// A UTF-8 string with no NUL terminator. Make one with `PILASTER_TEXT`.
typedef struct PilasterText {
  // The string's bytes. The pointer may be null if `length` is 0.
  const char *bytes;
  // The length in bytes.
  size_t length;
} PilasterText;

// One of the plugin's pictures, converted to the game's palette.
typedef struct PilasterPicture {
  // The size of this struct.
  uint32_t size;
  // The id that sprites use to refer to this picture. The id is valid for the life of the plugin instance.
  uint32_t id;
  // The width in pixels.
  uint32_t width;
  // The height in pixels.
  uint32_t height;
  // The number of animation frames, which is more than 1 for an animated GIF.
  uint32_t frames;
} PilasterPicture;

// A wall, or an opening between two sectors.
typedef struct PilasterLine {
  // The size of this struct.
  uint32_t size;
  // The line's start: east and north, in map units.
  float start[2];
  // The line's end: east and north, in map units.
  float end[2];
  // The index of the sector on the line's right.
  uint32_t front;
  // The index of the sector on the line's left, or `PILASTER_NO_SECTOR` for a solid wall.
  uint32_t back;
  // True if nothing can walk through the line, whatever the floor and ceiling heights are.
  bool blocking;
} PilasterLine;

// An area of the map with one floor, one ceiling and one light level.
typedef struct PilasterSector {
  // The size of this struct.
  uint32_t size;
  // The floor's height.
  float floor;
  // The ceiling's height.
  float ceiling;
  // The light level, from 0 (dark) to 255.
  uint8_t light;
  // True if the sector's ceiling is the sky.
  bool sky;
} PilasterSector;

// A thing in the map, other than the player.
typedef struct PilasterActor {
  // The size of this struct.
  uint32_t size;
  // An id that belongs to this actor alone until the map ends.
  uint32_t id;
  // The name of the actor's kind in the game's rules, in lower case.
  struct PilasterText kind;
  // The position of the actor's feet: east, north and up, in map units.
  float position[3];
  // The direction that the actor faces, in radians anticlockwise from east.
  float angle;
  // The actor's collision radius, or 0 if the actor does not block the player.
  float radius;
  // The actor's height, from its feet to its top.
  float height;
} PilasterActor;

// A point in the world, projected onto the frame.
typedef struct PilasterProjection {
  // The size of this struct.
  uint32_t size;
  // The distance from the frame's left edge, in pixels. The point may be outside the frame.
  float x;
  // The distance from the frame's top edge, in pixels. The point may be outside the frame.
  float y;
  // The distance in front of the camera, in map units. Compare it with a pixel's depth.
  float depth;
  // The horizontal and vertical scale at that depth, in pixels per map unit.
  float scale[2];
} PilasterProjection;

// A picture with options for drawing it, either in the world or directly on the frame.
typedef struct PilasterSprite {
  // The size of this struct.
  uint32_t size;
  // A picture's `id`.
  uint32_t picture;
  // The animation frame to show, which wraps round after the last. `PILASTER_AUTOMATIC` plays the animation in game
  // time.
  int32_t frame;
  // The light level, from 0 to 255. `PILASTER_AUTOMATIC` uses the sector's light for a sprite in the world, and full
  // light for a sprite drawn on the frame.
  int32_t light;
  // The width and height of one pixel of the picture: in map units in the world, or in pixels on the frame.
  float scale[2];
  // The opacity, from 0 (invisible) to 1 (opaque), in 16 steps.
  float opacity;
  // 0 or `PILASTER_CENTRED`.
  uint32_t flags;
} PilasterSprite;

// The game's functions. Pass each one the `host` pointer that the current callback received, on the same thread. Each
// function's comment says which callbacks may call it. A call from any other callback disables the plugin.
typedef struct PilasterHost {
  // The size of this struct.
  uint32_t size;
  // The game's 256 colours, as red, green and blue bytes. They stay the same for the life of the plugin instance.
  const uint8_t *palette;
  // Writes a line to the log. `level` is one of `PILASTER_LOG_...`. Call from any callback.
  void (*log)(struct PilasterHost *host, uint32_t level, struct PilasterText text);
  // Disables the plugin when the callback returns, and shows the reason to the player. Call from any callback.
  void (*fail)(struct PilasterHost *host, struct PilasterText reason);
  // Returns the index of the palette colour nearest to `0xRRGGBB`. Call from any callback.
  uint8_t (*nearest_colour)(struct PilasterHost *host, uint32_t rgb);
  // Refuses to start the plugin, for example because of a bad setting or a missing picture, and shows the reason to
  // the player. Call from `create`.
  void (*refuse)(struct PilasterHost *host, struct PilasterText reason);
  // Reads a setting that is true or false. Each `setting_` function reads a key of `[plugins.NAME]`, and returns
  // `fallback` if the key is absent. A bad value also returns `fallback`, and the game then refuses the plugin. Call
  // from `create`.
  bool (*setting_flag)(struct PilasterHost *host, struct PilasterText key, bool fallback);
  // Reads a setting that is an integer from `least` to `most`. Call from `create`.
  int64_t (*setting_integer)(struct PilasterHost *host,
                             struct PilasterText key,
                             int64_t fallback,
                             int64_t least,
                             int64_t most);
  // Reads a setting that is a number from `least` to `most`. Call from `create`.
  double (*setting_number)(struct PilasterHost *host,
                           struct PilasterText key,
                           double fallback,
                           double least,
                           double most);
  // Reads a setting that is `"#rrggbb"` or `[red, green, blue]`, and returns it as `0xRRGGBB`. Call from `create`.
  uint32_t (*setting_colour)(struct PilasterHost *host, struct PilasterText key, uint32_t fallback);
  // Reads a setting that is one of `names`, in any letter case, and returns its index. Returns 0 if the key is
  // absent. Call from `create`.
  size_t (*setting_choice)(struct PilasterHost *host,
                           struct PilasterText key,
                           const struct PilasterText *names,
                           size_t count);
  // Reads a setting that is a string. The result is valid until `create` returns. Call from `create`.
  struct PilasterText (*setting_text)(struct PilasterHost *host, struct PilasterText key, struct PilasterText fallback);
  // Reads a setting that is a list of strings, or a single string. The result is valid until `create` returns, and
  // is null if the key is absent. Call from `create`.
  const struct PilasterText *(*setting_list)(struct PilasterHost *host, struct PilasterText key, size_t *count);
  // Refuses to start the plugin, with a message that points to the line of `key`. Call from `create`.
  void (*reject_setting)(struct PilasterHost *host, struct PilasterText key, struct PilasterText reason);
  // Declares the action `NAME.name`, which `[bindings]` can bind, with its default inputs. Returns the action's
  // number. Call from `create`.
  uint32_t (*declare_action)(struct PilasterHost *host,
                             struct PilasterText name,
                             const struct PilasterText *inputs,
                             size_t count);
  // Declares a control: an input that players can bind by `name`. Returns the control's number. Call from `create`.
  uint32_t (*declare_control)(struct PilasterHost *host, struct PilasterText name);
  // Loads a GIF, PNG or PCX file from the plugin's folder. Returns null on failure. Call from `create`.
  const struct PilasterPicture *(*load_picture)(struct PilasterHost *host, struct PilasterText path);
  // Like `load_picture`, but decodes a file that is in memory. `name` is used in messages. Call from `create`.
  const struct PilasterPicture *(*decode_picture)(struct PilasterHost *host,
                                                  struct PilasterText name,
                                                  const uint8_t *bytes,
                                                  size_t length);
  // Like `load_picture`, but takes rows of red, green, blue and alpha bytes. A pixel with alpha under 128 is
  // transparent. Call from `create`.
  const struct PilasterPicture *(*make_picture)(struct PilasterHost *host,
                                                uint32_t width,
                                                uint32_t height,
                                                const uint8_t *rgba);
  // Returns the reason why the last picture function returned null. Call from `create`.
  struct PilasterText (*picture_error)(struct PilasterHost *host);
  // Returns a line, or null if `index` is out of range. Call from any callback that has a `view`.
  const struct PilasterLine *(*line)(struct PilasterHost *host, uint32_t index);
  // Returns a sector, or null if `index` is out of range. Call from any callback that has a `view`.
  const struct PilasterSector *(*sector)(struct PilasterHost *host, uint32_t index);
  // Returns an actor, or null if `index` is out of range. The actor's `kind` is valid until the callback returns.
  // Call from any callback that has a `view`.
  const struct PilasterActor *(*actor)(struct PilasterHost *host, uint32_t index);
  // Returns the index of the sector at a point, or `PILASTER_NO_SECTOR` outside the map. Call from any callback that
  // has a `view`.
  uint32_t (*sector_at)(struct PilasterHost *host, float x, float y);
  // Projects a point onto the frame. Returns null if the point is less than one unit in front of the camera. Call
  // from any callback that has a `view`.
  const struct PilasterProjection *(*project)(struct PilasterHost *host, float x, float y, float z);
  // Returns how far an action is pressed, from 0 to 1. Call from any callback that has a `view`.
  float (*action_level)(struct PilasterHost *host, uint32_t action);
  // Returns how many times an action was pressed in this frame. Call from any callback that has a `view`.
  uint32_t (*action_presses)(struct PilasterHost *host, uint32_t action);
  // Returns how far a mouse that is bound to an action moved in this frame, in mouse counts. Call from any callback
  // that has a `view`.
  float (*action_motion)(struct PilasterHost *host, uint32_t action);
  // Sets a control's level, from 0 (at rest) to 1. The control keeps the level until it is set again. Call from
  // `input`.
  void (*set_control)(struct PilasterHost *host, uint32_t control, float level);
  // Moves a control by a number of mouse counts. Call from `input`.
  void (*move_control)(struct PilasterHost *host, uint32_t control, float counts);
  // Adds a sprite that stands on a point in the world, for this frame only. Sprites after the first 65,536 are
  // ignored. Call from `update`.
  void (*add_sprite)(struct PilasterHost *host, const struct PilasterSprite *sprite, float x, float y, float z);
  // Requests this frame's depth buffer, which takes extra time to make. Call from `update`.
  void (*request_depth)(struct PilasterHost *host);
  // Draws a sprite with its top left corner at `x`, `y`. All drawing is clipped to the frame. Call from `draw`.
  void (*draw_sprite)(struct PilasterHost *host, const struct PilasterSprite *sprite, float x, float y);
  // Fills a rectangle. Call from `draw`.
  void (*fill_rect)(struct PilasterHost *host, int32_t x, int32_t y, uint32_t width, uint32_t height, uint8_t colour);
  // Draws a line, including both end points. Call from `draw`.
  void (*draw_line)(struct PilasterHost *host,
                    int32_t x0,
                    int32_t y0,
                    int32_t x1,
                    int32_t y1,
                    uint32_t thickness,
                    uint8_t colour);
  // Draws text with its top left corner at `x`, `y`. A character takes 6 by 10 pixels, times `scale`. Call from
  // `draw`.
  void (*draw_text)(struct PilasterHost *host,
                    int32_t x,
                    int32_t y,
                    struct PilasterText text,
                    uint32_t scale,
                    uint8_t colour);
  // Remaps each pixel of a rectangle through a lookup table of 256 palette indices. Call from `draw`.
  void (*recolour)(struct PilasterHost *host,
                   int32_t x,
                   int32_t y,
                   uint32_t width,
                   uint32_t height,
                   const uint8_t *table);
  // Remaps each pixel through one of up to 256 lookup tables, chosen by the pixel's depth. The tables divide the
  // distance from the camera to `reach` map units evenly, and each covers at least one unit. The last table also
  // covers everything farther away. Call from `draw`, after `request_depth`.
  void (*recolour_by_depth)(struct PilasterHost *host, const uint8_t *tables, size_t count, float reach);
  // Copies the plugin's state, which the game later passes to `restore`. Call from `save`.
  void (*keep_state)(struct PilasterHost *host, const uint8_t *state, size_t length);
} PilasterHost;

// The camera, frame size and game time of the current frame.
typedef struct PilasterView {
  // The size of this struct.
  uint32_t size;
  // The frame's width, in pixels.
  uint32_t width;
  // The frame's height, in pixels.
  uint32_t height;
  // A pixel's height divided by its width, as displayed.
  float pixel_aspect;
  // Seconds of game time since the map started. The value is interpolated between ticks.
  double seconds;
  // Seconds of game time since the previous frame.
  float delta_seconds;
  // The camera's position: east, north and up, in map units.
  float eye[3];
  // The camera's direction in radians, anticlockwise from east, from 0 to 2 pi.
  float angle;
  // The slope of the line of sight. Positive looks up.
  float pitch;
  // The map's name, as the `--map` option takes it.
  struct PilasterText map_name;
  // The number of lines in the map.
  uint32_t line_count;
  // The current number of actors.
  uint32_t actor_count;
} PilasterView;

// Something that happened in the game.
typedef struct PilasterEvent {
  // The size of this struct.
  uint32_t size;
  // One of `PILASTER_EVENT_...`.
  uint32_t kind;
  // The map's name, or the name that the game's rules give to the thing that was fired, hit, picked up or killed.
  struct PilasterText name;
  // The event's position: east, north and up, in map units.
  float position[3];
} PilasterEvent;

// The frame being drawn.
typedef struct PilasterCanvas {
  // The size of this struct.
  uint32_t size;
  // The width in pixels, from 1 to 7680.
  uint32_t width;
  // The height in pixels, from 1 to 4320.
  uint32_t height;
  // The number of bytes from one row of `pixels` to the next. Do not use the bytes after the first `width` of a row.
  uint32_t stride;
  // The pixels as palette indices, row by row from the top left.
  uint8_t *pixels;
  // The depth buffer: each pixel's distance in front of the camera in map units, in rows of `width`. Null unless
  // this plugin called `request_depth`.
  const uint16_t *depth;
  // The 256 colours used to show this frame only, as red, green and blue bytes. A plugin may change them.
  uint8_t *palette;
} PilasterCanvas;

// A plugin's name, options and callbacks. This struct and its strings must stay valid until the process ends. Any
// callback may be null. Each frame calls `input`, then `event` for each event, then `update` and `draw`.
typedef struct PilasterPlugin {
  // The size of this struct.
  uint32_t size;
  // `PILASTER_ABI_VERSION`.
  uint32_t abi_version;
  // The NAME in `[plugins.NAME]`, made of letters, digits, `-` and `_`. A leading `pilaster-` is removed.
  struct PilasterText name;
  // A one-line description, which `pilaster plugin list` shows.
  struct PilasterText description;
  // `PILASTER_UNDER_HUD` or `PILASTER_OVER_HUD`. The player can override the layer.
  uint32_t layer;
  // Plugins with a lower order are drawn first. The player can override the order.
  int32_t order;
  // 0 or `PILASTER_EXCLUSIVE`.
  uint32_t flags;
  // A game whose `PilasterHost` is smaller than this size refuses the plugin. Set it to `sizeof(PilasterHost)`.
  uint32_t least_host_size;
  // Creates an instance, and returns the handle that the other callbacks receive. The handle may be null. Runs on
  // the game thread. `host` is valid until the callback returns.
  void *(*create)(struct PilasterHost *host);
  // Destroys an instance, even one that has failed. This is the last call to the instance, and is skipped if
  // `create` failed and returned null. Runs on the game thread. `host` is valid until the callback returns.
  void (*destroy)(void *instance, struct PilasterHost *host);
  // Receives an event from the game. Ignore kinds of event that you do not know. Runs on the game thread. `host`,
  // `view` and `event` are valid until the callback returns.
  void (*event)(void *instance,
                struct PilasterHost *host,
                const struct PilasterView *view,
                const struct PilasterEvent *event);
  // Reports the state of the plugin's controls, before the frame's ticks run. Runs on the game thread. `host` and
  // `view` are valid until the callback returns.
  void (*input)(void *instance, struct PilasterHost *host, const struct PilasterView *view);
  // Adds sprites and requests the depth buffer, before the world is drawn. Runs on the game thread. `host` and
  // `view` are valid until the callback returns.
  void (*update)(void *instance, struct PilasterHost *host, const struct PilasterView *view);
  // Draws on the frame, after the world is drawn and before the frame is shown. Runs on the game thread. `host`,
  // `view`, `canvas` and the canvas's buffers are valid until the callback returns.
  void (*draw)(void *instance,
               struct PilasterHost *host,
               const struct PilasterView *view,
               const struct PilasterCanvas *canvas);
  // Saves the instance's state before a reload, by calling `keep_state`. The instance keeps running if the new
  // library is refused. Runs on the game thread. `host` is valid until the callback returns.
  void (*save)(void *instance, struct PilasterHost *host);
  // Receives the state that an earlier build saved, if there is any, after `create` and the map start event. Runs on
  // the game thread. `host` and `state` are valid until the callback returns.
  void (*restore)(void *instance, struct PilasterHost *host, const uint8_t *state, size_t length);
} PilasterPlugin;

#endif  /* PILASTER_H */
