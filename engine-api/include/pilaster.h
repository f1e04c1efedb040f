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
// Game thread, and maybe a trial process too; it may be called more than once.
PILASTER_EXPORT const struct PilasterPlugin *pilaster_plugin(uint32_t host_abi_version);

// Changes only if the ABI breaks. Additions show in the `size` of a struct instead.
#define PILASTER_ABI_VERSION 1

// Draws after the world and before the HUD.
#define PILASTER_UNDER_HUD 0

// Draws after the HUD.
#define PILASTER_OVER_HUD 1

// A plugin flag: two instances cannot live at once, so a reload destroys the old before it creates the
// new. If the new fails, the old code is started again.
#define PILASTER_EXCLUSIVE 1

// Logged as an error. It does not stop the plugin.
#define PILASTER_LOG_ERROR 1

// Logged as a warning.
#define PILASTER_LOG_WARNING 2

// Logged as information.
#define PILASTER_LOG_INFO 3

// Logged only with `RUST_LOG=plugin=debug`.
#define PILASTER_LOG_DEBUG 4

// Stands for no sector.
#define PILASTER_NO_SECTOR 4294967295

// The depth of the sky. Nothing else is this far.
#define PILASTER_SKY_DEPTH 65535

// Leaves a sprite's frame or light to the game.
#define PILASTER_AUTOMATIC -1

// A sprite flag: its middle goes at the point given.
#define PILASTER_CENTRED 1

// A map has begun, or the plugin has been loaded into one. `name` is the map's.
#define PILASTER_EVENT_MAP_START 1

// A weapon was fired.
#define PILASTER_EVENT_SHOT 2

// A shot struck a surface or an actor.
#define PILASTER_EVENT_HIT 3

// Something blew up.
#define PILASTER_EVENT_EXPLOSION 4

// The player took something.
#define PILASTER_EVENT_PICKUP 5

// An actor or the player died.
#define PILASTER_EVENT_DEATH 6

// UTF-8, with no NUL at its end. Make one with `PILASTER_TEXT`.
typedef struct PilasterText {
  // May be null if `length` is 0.
  const char *bytes;
  // In bytes.
  size_t length;
} PilasterText;

// One of the plugin's pictures, in the game's palette.
typedef struct PilasterPicture {
  // The size of this struct.
  uint32_t size;
  // What sprites know it by, for as long as the instance lasts.
  uint32_t id;
  // Pixels across.
  uint32_t width;
  // Pixels down.
  uint32_t height;
  // More than 1 for an animated GIF.
  uint32_t frames;
} PilasterPicture;

// A wall, or an opening between two sectors.
typedef struct PilasterLine {
  // The size of this struct.
  uint32_t size;
  // East and north, in map units.
  float start[2];
  // East and north, in map units.
  float end[2];
  // The sector on its right.
  uint32_t front;
  // The sector on its left, or `PILASTER_NO_SECTOR` for a solid wall.
  uint32_t back;
  // Nobody walks through, whatever the heights.
  bool blocking;
} PilasterLine;

// An area with one floor, ceiling and light.
typedef struct PilasterSector {
  // The size of this struct.
  uint32_t size;
  // The floor's height.
  float floor;
  // The ceiling's height.
  float ceiling;
  // From 0 (dark) to 255.
  uint8_t light;
  // Its ceiling is the sky.
  bool sky;
} PilasterSector;

// A thing in the map, other than the player.
typedef struct PilasterActor {
  // The size of this struct.
  uint32_t size;
  // Its own until the map ends.
  uint32_t id;
  // Its name in the game's rules, in lower case.
  struct PilasterText kind;
  // Of its foot: east, north and up, in map units.
  float position[3];
  // Radians, anticlockwise from east.
  float angle;
  // How near it lets the player come; 0 if it is no obstacle.
  float radius;
  // From its foot to its top.
  float height;
} PilasterActor;

// Where a point of the world falls on the frame.
typedef struct PilasterProjection {
  // The size of this struct.
  uint32_t size;
  // Pixels from the left. It may be off the frame.
  float x;
  // Pixels from the top. It may be off the frame.
  float y;
  // Map units ahead of the eye, to compare with a pixel's depth.
  float depth;
  // Pixels for each map unit at that depth, across and up.
  float scale[2];
} PilasterProjection;

// How to show a picture, in the world or on the frame.
typedef struct PilasterSprite {
  // The size of this struct.
  uint32_t size;
  // A picture's `id`.
  uint32_t picture;
  // Which frame, wrapping round; or `PILASTER_AUTOMATIC` to play them by the game's time.
  int32_t frame;
  // From 0 to 255; or `PILASTER_AUTOMATIC` for its sector's in the world, and full light on the frame.
  int32_t light;
  // Map units or frame pixels for each of its own, across and down.
  float scale[2];
  // From 0 (unseen) to 1 (solid), in 16 steps.
  float opacity;
  // 0 or `PILASTER_CENTRED`.
  uint32_t flags;
} PilasterSprite;

// The game's functions. Give each the `host` that the running callback was given, on its thread.
// Calling one from a callback that it does not belong in disables the plugin.
typedef struct PilasterHost {
  // The size of this struct.
  uint32_t size;
  // The game's 256 colours, as red, green and blue. They do not change while the instance lasts.
  const uint8_t *palette;
  // Any callback. Writes a line to the log, at one of `PILASTER_LOG_...`.
  void (*log)(struct PilasterHost *host, uint32_t level, struct PilasterText text);
  // Any callback. Disables the plugin when the callback returns, and tells the player why.
  void (*fail)(struct PilasterHost *host, struct PilasterText reason);
  // Any callback. The index in the game's palette nearest to `0xRRGGBB`.
  uint8_t (*nearest_colour)(struct PilasterHost *host, uint32_t rgb);
  // In `create`. Declines to start, as for a bad setting or a missing picture, and tells the player why.
  void (*refuse)(struct PilasterHost *host, struct PilasterText reason);
  // In `create`. Each `setting_` function reads a key of `[plugins.NAME]`, or gives `fallback`
  // if it is absent. A bad value gives `fallback` too, and the plugin is then refused.
  bool (*setting_flag)(struct PilasterHost *host, struct PilasterText key, bool fallback);
  // In `create`. A whole number from `least` to `most`.
  int64_t (*setting_integer)(struct PilasterHost *host,
                             struct PilasterText key,
                             int64_t fallback,
                             int64_t least,
                             int64_t most);
  // In `create`. A number from `least` to `most`.
  double (*setting_number)(struct PilasterHost *host,
                           struct PilasterText key,
                           double fallback,
                           double least,
                           double most);
  // In `create`. `"#rrggbb"` or `[red, green, blue]`, as `0xRRGGBB`.
  uint32_t (*setting_colour)(struct PilasterHost *host, struct PilasterText key, uint32_t fallback);
  // In `create`. Which of `names` was chosen, in any letter case; the first if the key is absent.
  size_t (*setting_choice)(struct PilasterHost *host,
                           struct PilasterText key,
                           const struct PilasterText *names,
                           size_t count);
  // In `create`. Text, which lasts until `create` returns.
  struct PilasterText (*setting_text)(struct PilasterHost *host, struct PilasterText key, struct PilasterText fallback);
  // In `create`. A list of texts, or one alone, which lasts until `create` returns. Null if absent.
  const struct PilasterText *(*setting_list)(struct PilasterHost *host, struct PilasterText key, size_t *count);
  // In `create`. Refuses the plugin, pointing at that key's line.
  void (*reject_setting)(struct PilasterHost *host, struct PilasterText key, struct PilasterText reason);
  // In `create`. Adds `NAME.name` to what `[bindings]` can bind, with its default inputs, and numbers it.
  uint32_t (*declare_action)(struct PilasterHost *host,
                             struct PilasterText name,
                             const struct PilasterText *inputs,
                             size_t count);
  // In `create`. Adds an input that players can bind by that name, and numbers it.
  uint32_t (*declare_control)(struct PilasterHost *host, struct PilasterText name);
  // In `create`. Reads a GIF, PNG or PCX file from the plugin's folder. Null if it cannot.
  const struct PilasterPicture *(*load_picture)(struct PilasterHost *host, struct PilasterText path);
  // In `create`. The same from a file's bytes. `name` is for messages.
  const struct PilasterPicture *(*decode_picture)(struct PilasterHost *host,
                                                  struct PilasterText name,
                                                  const uint8_t *bytes,
                                                  size_t length);
  // In `create`. The same from rows of red, green, blue and alpha. Alpha under 128 is a hole.
  const struct PilasterPicture *(*make_picture)(struct PilasterHost *host,
                                                uint32_t width,
                                                uint32_t height,
                                                const uint8_t *rgba);
  // In `create`. Why the last picture was null.
  struct PilasterText (*picture_error)(struct PilasterHost *host);
  // With a view. Null past the last.
  const struct PilasterLine *(*line)(struct PilasterHost *host, uint32_t index);
  // With a view. Null past the last.
  const struct PilasterSector *(*sector)(struct PilasterHost *host, uint32_t index);
  // With a view. Null past the last. Its `kind` lasts until the callback returns.
  const struct PilasterActor *(*actor)(struct PilasterHost *host, uint32_t index);
  // With a view. The index of the sector at a point, or `PILASTER_NO_SECTOR` outside the map.
  uint32_t (*sector_at)(struct PilasterHost *host, float x, float y);
  // With a view. Null for a point less than one unit ahead of the eye.
  const struct PilasterProjection *(*project)(struct PilasterHost *host, float x, float y, float z);
  // With a view. How far an action is held, from 0 to 1.
  float (*action_level)(struct PilasterHost *host, uint32_t action);
  // With a view. How often it was pressed in this frame.
  uint32_t (*action_presses)(struct PilasterHost *host, uint32_t action);
  // With a view. How many counts a mouse bound to it moved in this frame.
  float (*action_motion)(struct PilasterHost *host, uint32_t action);
  // In `input`. Sets a control, from 0 (at rest) to 1. It stays there until it is set again.
  void (*set_control)(struct PilasterHost *host, uint32_t control, float level);
  // In `input`. Moves a control by some mouse counts.
  void (*move_control)(struct PilasterHost *host, uint32_t control, float counts);
  // In `update`. Stands a sprite on a point of the world, for this frame. At most 65,536 count.
  void (*add_sprite)(struct PilasterHost *host, const struct PilasterSprite *sprite, float x, float y, float z);
  // In `update`. Asks for this frame's depth, which takes time to make.
  void (*request_depth)(struct PilasterHost *host);
  // In `draw`. Draws a sprite from its top left corner. All drawing is clipped to the frame.
  void (*draw_sprite)(struct PilasterHost *host, const struct PilasterSprite *sprite, float x, float y);
  // In `draw`. Fills a rectangle.
  void (*fill_rect)(struct PilasterHost *host, int32_t x, int32_t y, uint32_t width, uint32_t height, uint8_t colour);
  // In `draw`. Draws a line, with both its ends.
  void (*draw_line)(struct PilasterHost *host,
                    int32_t x0,
                    int32_t y0,
                    int32_t x1,
                    int32_t y1,
                    uint32_t thickness,
                    uint8_t colour);
  // In `draw`. Writes from a top left corner. A character takes 6 by 10 pixels, times `scale`.
  void (*draw_text)(struct PilasterHost *host,
                    int32_t x,
                    int32_t y,
                    struct PilasterText text,
                    uint32_t scale,
                    uint8_t colour);
  // In `draw`. Puts each pixel of a rectangle through a table of 256 indices.
  void (*recolour)(struct PilasterHost *host,
                   int32_t x,
                   int32_t y,
                   uint32_t width,
                   uint32_t height,
                   const uint8_t *table);
  // In `draw`, with depth. Puts each pixel through one of up to 256 such tables, which are spread
  // evenly from the eye to `reach` map units, at least a unit each. The last also takes all beyond.
  void (*recolour_by_depth)(struct PilasterHost *host, const uint8_t *tables, size_t count, float reach);
  // In `save`. Copies the bytes for `restore`.
  void (*keep_state)(struct PilasterHost *host, const uint8_t *state, size_t length);
} PilasterHost;

// Where and when the frame is seen from.
typedef struct PilasterView {
  // The size of this struct.
  uint32_t size;
  // The frame's width, in pixels.
  uint32_t width;
  // The frame's height, in pixels.
  uint32_t height;
  // A pixel's height over its width, as shown.
  float pixel_aspect;
  // Game time since the map began. It runs smoothly between ticks.
  double seconds;
  // Game time since the frame before.
  float delta_seconds;
  // East, north and up, in map units.
  float eye[3];
  // Radians, anticlockwise from east, from 0 to a whole turn.
  float angle;
  // The slope of the line of sight. Positive looks up.
  float pitch;
  // As `--map` names it.
  struct PilasterText map_name;
  // How many lines the map has.
  uint32_t line_count;
  // How many actors there are now.
  uint32_t actor_count;
} PilasterView;

// Something that happened in the game.
typedef struct PilasterEvent {
  // The size of this struct.
  uint32_t size;
  // One of `PILASTER_EVENT_...`.
  uint32_t kind;
  // The map's name, or the name in the game's rules of what was fired, hit, taken or killed.
  struct PilasterText name;
  // East, north and up, in map units.
  float position[3];
} PilasterEvent;

// The frame being drawn.
typedef struct PilasterCanvas {
  // The size of this struct.
  uint32_t size;
  // From 1 to 7680.
  uint32_t width;
  // From 1 to 4320.
  uint32_t height;
  // Bytes from one row of `pixels` to the next. Those past `width` are not yours.
  uint32_t stride;
  // Palette indices, from the top left.
  uint8_t *pixels;
  // For each pixel, map units ahead of the eye, in rows of `width`. Null unless this plugin asked.
  const uint16_t *depth;
  // The 256 colours that this one frame is shown in, as red, green and blue. Change them freely.
  uint8_t *palette;
} PilasterCanvas;

// What a library says of itself. It and its text must last as long as the process.
// Any callback may be null. In each frame come `input`, any `event`s, `update` and `draw`.
typedef struct PilasterPlugin {
  // The size of this struct.
  uint32_t size;
  // `PILASTER_ABI_VERSION`.
  uint32_t abi_version;
  // The NAME of `[plugins.NAME]`: letters, digits, `-` and `_`. A leading `pilaster-` is dropped.
  struct PilasterText name;
  // One line for `pilaster plugin list`.
  struct PilasterText description;
  // `PILASTER_UNDER_HUD` or `PILASTER_OVER_HUD`, unless the player says otherwise.
  uint32_t layer;
  // Lower is drawn first, unless the player says otherwise.
  int32_t order;
  // 0 or `PILASTER_EXCLUSIVE`.
  uint32_t flags;
  // A game whose `PilasterHost` is smaller than this refuses the plugin. Give `sizeof(PilasterHost)`.
  uint32_t least_host_size;
  // Makes an instance, and returns the handle that the other callbacks get. Null will do.
  // Game thread; `host` lasts until it returns.
  void *(*create)(struct PilasterHost *host);
  // The last call to an instance, even one that has failed; skipped if `create` failed and returned null.
  // Game thread; `host` lasts until it returns.
  void (*destroy)(void *instance, struct PilasterHost *host);
  // Something happened. Ignore kinds that you do not know.
  // Game thread; `host`, `view` and `event` last until it returns.
  void (*event)(void *instance,
                struct PilasterHost *host,
                const struct PilasterView *view,
                const struct PilasterEvent *event);
  // Reports the plugin's controls, before the frame's ticks.
  // Game thread; `host` and `view` last until it returns.
  void (*input)(void *instance, struct PilasterHost *host, const struct PilasterView *view);
  // Adds sprites and asks for depth, before the world is drawn.
  // Game thread; `host` and `view` last until it returns.
  void (*update)(void *instance, struct PilasterHost *host, const struct PilasterView *view);
  // Draws, after the world and before the flip.
  // Game thread; `host`, `view`, `canvas` and all that it points to last until it returns.
  void (*draw)(void *instance,
               struct PilasterHost *host,
               const struct PilasterView *view,
               const struct PilasterCanvas *canvas);
  // Calls `keep_state`, before a reload. The instance runs on if the new library is refused.
  // Game thread; `host` lasts until it returns.
  void (*save)(void *instance, struct PilasterHost *host);
  // Takes what an earlier build saved, if anything, after `create` and the map's start.
  // Game thread; `host` and `state` last until it returns.
  void (*restore)(void *instance, struct PilasterHost *host, const uint8_t *state, size_t length);
} PilasterPlugin;

#endif  /* PILASTER_H */
