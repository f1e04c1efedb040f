// Pilaster's plugin ABI. MIT OR Apache-2.0. Generated from engine-api/src/abi by `cargo run -p pilaster-header`.
//
// A plugin is a shared library that exports `pilaster_plugin`. plugins/compass is an example.
//
// - Threads. Every callback is on the game's thread, one at a time, except those of PilasterGameplay. Threads of
//   your own must not use the host.
// - Lifetimes. Pointers that a callback is given last until it returns. A struct that a host function points to
//   lasts until then too, or until 16 more have been returned. The host keeps no pointer of yours but the
//   descriptor and the handle.
// - Growth. A struct that opens with `size` may gain fields at its end. Set `size` in those that you make, and the
//   game takes the rest as zero. In those that it makes, check `size` before using a field newer than version 1.
// - Faults. Let no exception, panic or longjmp leave a callback: call `fail`. A crash ends the game.
// - Reloads. Each build is a fresh copy of the library, with its own globals, and none is ever unloaded. The new
//   instance is created before the old is destroyed, unless either is PILASTER_EXCLUSIVE.
// - Pictures. A picture's id is never 0. Your own ids last as long as your instance. The ids of the game's textures
//   and sprites last until the next map start event.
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
#define PILASTER_SPRITE(id) {sizeof(PilasterSprite), (id), PILASTER_AUTOMATIC, PILASTER_AUTOMATIC, {1, 1}, 1, 0, 0, 0, 0}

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

// The actor id that means "no actor".
#define PILASTER_NO_ACTOR 4294967295

// A bullet hole with a chipped edge.
#define PILASTER_DECAL_HOLE 0

// A burn that fades towards its edge.
#define PILASTER_DECAL_SCORCH 1

// A splash of liquid.
#define PILASTER_DECAL_STAIN 2

// A soft, round spot.
#define PILASTER_DECAL_SHADOW 3

// The health gauge or number.
#define PILASTER_HUD_HEALTH 1

// The armour gauge or number.
#define PILASTER_HUD_ARMOUR 2

// The ammunition gauge or numbers.
#define PILASTER_HUD_AMMO 4

// The player's keys.
#define PILASTER_HUD_KEYS 8

// The face on a status bar.
#define PILASTER_HUD_FACE 16

// The rest of a status bar: its background and its list of weapons. Without it, the view fills the frame.
#define PILASTER_HUD_STATUS_BAR 32

// The crosshair.
#define PILASTER_HUD_CROSSHAIR 64

// The messages about pickups, locked doors and secrets.
#define PILASTER_HUD_MESSAGES 128

// The arc that points at an attacker.
#define PILASTER_HUD_DAMAGE_DIRECTION 256

// Every part of the HUD, including those of later releases. The weapon and other plugins are not among them.
#define PILASTER_HUD_ALL 65535

// The weapon in the player's hands.
#define PILASTER_HUD_WEAPON 65536

// All that other plugins draw over the HUD, such as a minimap.
#define PILASTER_HUD_OTHER_PLUGINS 131072

// A map has started, or the plugin was loaded while a map was running. `name` is the map's name.
#define PILASTER_EVENT_MAP_START 1

// The player, who is the `source`, fired the weapon `name` in `direction`.
#define PILASTER_EVENT_SHOT 2

// An attack by `source` travelled in `direction` and hit something. Either it did `amount` damage to `target`, whose
// kind is `name`, or it hit `surface`. A hit on the player is reported only as damage.
#define PILASTER_EVENT_HIT 3

// An actor of the kind `name` exploded. `source` fired it or set it off.
#define PILASTER_EVENT_EXPLOSION 4

// The player picked up `target`, whose kind is `name`. There may be a `message`.
#define PILASTER_EVENT_PICKUP 5

// `target`, an actor or the player, died. `name` is its kind, and the other fields are those of the last damage.
#define PILASTER_EVENT_DEATH 6

// `target`, an actor or the player, took `amount` damage, before armour. `name` is its kind. Damage from an attack or
// a blast has a `source`, an `origin` and a `direction`. Damage from a floor or a crusher has none.
#define PILASTER_EVENT_DAMAGE 7

// The monster `source` made the attack `name` in `direction`. It may have a `target`.
#define PILASTER_EVENT_ATTACK 8

// The player stepped on `surface`, at a speed of `amount` map units a second.
#define PILASTER_EVENT_FOOTSTEP 9

// The player landed on `surface`, at a speed of `amount` map units a second.
#define PILASTER_EVENT_LANDING 10

// The action `name` began to move `surface` up or down, as `direction` says. A door is a ceiling that moves, and a
// lift is a floor. `position` is the middle of the surface.
#define PILASTER_EVENT_MOVE_START 11

// A door, a lift or another surface stopped moving. The fields are those of its start.
#define PILASTER_EVENT_MOVE_STOP 12

// The player found a secret.
#define PILASTER_EVENT_SECRET 13

// The player began to raise the weapon `name`.
#define PILASTER_EVENT_WEAPON_CHANGE 14

// `target`, an actor or the player, was teleported from `origin` to `position`. `name` is its kind.
#define PILASTER_EVENT_TELEPORT 15

// The HUD was asked to show `message` for about `amount` seconds.
#define PILASTER_EVENT_MESSAGE 16

// The game played its sound `name`. The player's own sounds are at the player's eye.
#define PILASTER_EVENT_SOUND 17

// A menu or a plugin paused the game.
#define PILASTER_EVENT_PAUSE 18

// The game went on after a pause.
#define PILASTER_EVENT_RESUME 19

// The game was saved.
#define PILASTER_EVENT_SAVE 20

// A saved game was loaded. This comes after the map start event and `load_from_game`.
#define PILASTER_EVENT_LOAD 21

// The player reached an exit of the map `name`.
#define PILASTER_EVENT_MAP_END 22

// The cause of a call: a step of a thing or a weapon has begun.
#define PILASTER_CAUSE_STEP 0

// The cause of a call: a map's action has been set off.
#define PILASTER_CAUSE_ACTION 1

// The cause of a call: `on_start`.
#define PILASTER_CAUSE_START 2

// The cause of a call: `on_tick`.
#define PILASTER_CAUSE_TICK 3

// The cause of a call: `on_damage`.
#define PILASTER_CAUSE_DAMAGE 4

// The cause of a call: `on_death`.
#define PILASTER_CAUSE_DEATH 5

// The cause of a call: `on_pickup`.
#define PILASTER_CAUSE_PICKUP 6

// The cause of a call: `on_spawn`.
#define PILASTER_CAUSE_SPAWN 7

// A parameter that is a number.
#define PILASTER_PARAMETER_NUMBER 0

// A parameter that is a string.
#define PILASTER_PARAMETER_TEXT 1

// A parameter that is true or false.
#define PILASTER_PARAMETER_FLAG 2

// The player's health, as an item. It has no name.
#define PILASTER_ITEM_HEALTH 0

// The player's armour, as an item. It has no name.
#define PILASTER_ITEM_ARMOUR 1

// A named kind of ammunition.
#define PILASTER_ITEM_AMMO 2

// A named weapon.
#define PILASTER_ITEM_WEAPON 3

// A named key.
#define PILASTER_ITEM_KEY 4

// A named power-up.
#define PILASTER_ITEM_POWER 5

// A ray has hit a wall.
#define PILASTER_HIT_WALL 0

// A ray has hit a floor.
#define PILASTER_HIT_FLOOR 1

// A ray has hit a ceiling.
#define PILASTER_HIT_CEILING 2

// A ray has hit the sky.
#define PILASTER_HIT_SKY 3

// A ray has hit an actor.
#define PILASTER_HIT_ACTOR 4

// Stands for no tag. A WAD's tags are its own numbers, and a TOML map's are numbered from 0 in alphabetical order.
#define PILASTER_NO_TAG 4294967295

// The sector index that means "no sector".
#define PILASTER_NO_SECTOR 4294967295

// The kind of a surface that is absent.
#define PILASTER_SURFACE_NONE 0

// A sector's floor.
#define PILASTER_SURFACE_FLOOR 1

// A sector's ceiling.
#define PILASTER_SURFACE_CEILING 2

// One face of a line: a solid wall, a step, or the wall over an opening.
#define PILASTER_SURFACE_WALL 3

// The sky.
#define PILASTER_SURFACE_SKY 4

// A line has no action, or its action is used up.
#define PILASTER_LINE_NO_ACTION 0

// A line's action needs a key.
#define PILASTER_LINE_LOCKED 1

// A line's action ends the map.
#define PILASTER_LINE_EXIT 2

// A line's action teleports the player.
#define PILASTER_LINE_TELEPORTER 3

// A line has any other action, such as a door or a lift.
#define PILASTER_LINE_OTHER_ACTION 4

// A value for a sprite's `frame` or `light` that lets the game choose.
#define PILASTER_AUTOMATIC -1

// A sprite flag that puts the sprite's centre at the given point.
#define PILASTER_CENTRED 1

// A sprite flag that puts the picture's own anchor at the given point.
#define PILASTER_ANCHORED 2

// The picture id of the map's sky. It repeats every 1,024 columns, which is one turn. Its row 256 is the horizon.
#define PILASTER_PICTURE_SKY 536870912

// The picture id of the plate behind each of the HUD's gauges. Not every game has one.
#define PILASTER_PICTURE_HUD_PLATE 536870913

// The picture id of the HUD's health icon. Not every game has one.
#define PILASTER_PICTURE_HEALTH_ICON 536870914

// The picture id of the HUD's armour icon. Not every game has one.
#define PILASTER_PICTURE_ARMOUR_ICON 536870915

// The font of the game's messages.
#define PILASTER_FONT_TEXT 0

// The large digits of the game's HUD. Other characters are drawn in the font of its messages.
#define PILASTER_FONT_DIGITS 1

// The depth value of sky pixels. No other pixel has this value.
#define PILASTER_SKY_DEPTH 65535

// A map is being played.
#define PILASTER_PHASE_PLAYING 0

// The title screen is showing, perhaps with a demo behind it.
#define PILASTER_PHASE_TITLE 1

// The score of a finished map is showing.
#define PILASTER_PHASE_TALLY 2

// Text between two maps is showing.
#define PILASTER_PHASE_STORY 3

// The game's ending is showing.
#define PILASTER_PHASE_ENDING 4

// A UTF-8 string with no NUL terminator. Make one with `PILASTER_TEXT`.
typedef struct PilasterText {
  // The string's bytes. The pointer may be null if `length` is 0.
  const char *bytes;
  // The length in bytes.
  size_t length;
} PilasterText;

// A picture of the plugin's or of the game's, in the game's palette. The figures are those of its first rotation.
typedef struct PilasterPicture {
  // The size of this struct.
  uint32_t size;
  // The id that sprites use to refer to this picture.
  uint32_t id;
  // The width in pixels.
  uint32_t width;
  // The height in pixels.
  uint32_t height;
  // The number of animation frames, which is more than 1 for an animated GIF.
  uint32_t frames;
  // The number of rotations, which is 1 for a picture that looks the same from every side.
  uint32_t rotations;
  // The point that goes on an actor's feet, in pixels from the top left. A PNG's `grAb` chunk can set it.
  int32_t anchor[2];
  // The lower-case letter of a frame of one of the game's sprites, or else 0.
  uint8_t letter;
  // The width and height of one pixel, in map units. Both are 1 unless the game gives the picture a scale.
  float scale[2];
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
  // The line's index in the map.
  uint32_t index;
  // True if nothing can see or shoot through the line, whatever the floor and ceiling heights are.
  bool blocks_sight;
  // True if a map for the player should show the line as a plain wall, because it hides a secret.
  bool is_secret;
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
  // The sector's index in the map.
  uint32_t index;
  // The picture id of the floor's texture, or 0 for the sky.
  uint32_t floor_texture;
  // The picture id of the ceiling's texture, or 0 for the sky.
  uint32_t ceiling_texture;
  // How many map units a second the floor's texture moves east and north.
  float floor_scroll[2];
  // The light level as it is drawn in this frame, with any blinking or muzzle flash.
  uint8_t drawn_light;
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
  // The name of the actor's state in the game's rules, such as `idle`, `chase`, `pain` or `death`.
  struct PilasterText state;
  // The picture id of the sprite that the game's rules give the actor now.
  uint32_t picture;
  // The health that is left. A dead monster has 0 or less.
  int32_t health;
  // The health with which the actor's kind begins. This is 0 for a kind that cannot be hurt.
  int32_t full_health;
  // The index of the sector that contains the actor's centre.
  uint32_t sector;
  // True if the actor's kind is a monster.
  bool is_monster;
  // True if the player can pick the actor up.
  bool is_pickup;
  // True if the actor has a target to attack.
  bool is_awake;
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
  // In the world, this is multiplied by the picture's own `scale`.
  float scale[2];
  // The opacity, from 0 (invisible) to 1 (opaque), in 16 steps.
  float opacity;
  // 0, `PILASTER_CENTRED` or `PILASTER_ANCHORED`.
  uint32_t flags;
  // The direction that the sprite faces, in radians anticlockwise from east. This chooses among a picture's
  // rotations. On the frame, the viewer is to the sprite's east.
  float angle;
  // The colour that the sprite is blended towards, as `0xRRGGBB`.
  uint32_t tint;
  // How far the sprite is blended towards `tint`, from 0 to 1, in 16 steps.
  float tint_strength;
} PilasterSprite;

// One of the plugin's sounds, with options for playing it.
typedef struct PilasterSound {
  // The size of this struct.
  uint32_t size;
  // The id of the recording. The id is valid for the life of the plugin instance.
  uint32_t id;
  // The volume, from 0 to 4. At 1, the sound is as loud as it was recorded.
  float volume;
  // The speed, from 0.25 to 4. At 2, the sound is an octave higher and half as long.
  float pitch;
  // Where the sound comes from, if `is_placed` is true.
  float position[3];
  // False for a sound on the player, which is equally loud in both ears wherever the player goes.
  bool is_placed;
} PilasterSound;

// The player.
typedef struct PilasterPlayer {
  // The size of this struct.
  uint32_t size;
  // The id that stands for the player in events. No actor has this id.
  uint32_t id;
  // The position of the player's feet: east, north and up, in map units.
  float position[3];
  // The position of the player's eye. The camera is here too, unless a plugin has moved it.
  float eye[3];
  // The direction that the player faces, in radians anticlockwise from east.
  float angle;
  // The slope along which the player aims. Positive is up.
  float pitch;
  // The player's velocity: east, north and up, in map units a second.
  float velocity[3];
  // The player's speed over the ground, in map units a second. A run is about 580.
  float speed;
  // The index of the sector that the player is in.
  uint32_t sector;
  // The health that is left. A dead player has 0.
  int32_t health;
  // The health with which the player begins.
  int32_t full_health;
  // The armour that is left.
  int32_t armour;
  // The name of the weapon in the player's hands, or an empty string.
  struct PilasterText weapon;
  // The name of the ammunition that this weapon uses, or an empty string.
  struct PilasterText ammo;
  // The picture id of the weapon as it looks now, or 0.
  uint32_t weapon_picture;
  // The picture id of the weapon's muzzle flash, or 0.
  uint32_t flash_picture;
  // How far the weapon has been lowered, from 0 to 1, which is out of sight.
  float weapon_lowered;
  // The light level on the weapon, from 0 to 255.
  uint8_t weapon_light;
  // True if the weapon is in the middle of an attack.
  bool is_firing;
  // True if the player stands on a floor, and is not falling.
  bool is_on_ground;
} PilasterPlayer;

// One kind of ammunition.
typedef struct PilasterAmmo {
  // The size of this struct.
  uint32_t size;
  // The picture id of a small icon, or 0.
  uint32_t icon;
  // The ammunition's name in the game's rules.
  struct PilasterText name;
  // How much the player has.
  uint32_t count;
  // The most that the player can carry.
  uint32_t limit;
} PilasterAmmo;

// One of the game's weapons.
typedef struct PilasterWeapon {
  // The size of this struct.
  uint32_t size;
  // The number key that selects the weapon, from 1 to 9.
  uint32_t slot;
  // The weapon's name in the game's rules.
  struct PilasterText name;
  // The name of the ammunition that the weapon uses, or an empty string.
  struct PilasterText ammo;
  // True if the player has the weapon.
  bool is_owned;
} PilasterWeapon;

// One of the game's door keys.
typedef struct PilasterKey {
  // The size of this struct.
  uint32_t size;
  // The picture id of a small icon, or 0.
  uint32_t icon;
  // The key's name in the game's rules.
  struct PilasterText name;
  // The key's red, green and blue.
  uint8_t colour[3];
  // True if the player has the key.
  bool is_owned;
} PilasterKey;

// A power-up that the player has.
typedef struct PilasterPower {
  // The size of this struct.
  uint32_t size;
  // Seconds until the power runs out. The value is infinite for a power that lasts until the map ends.
  float seconds_left;
  // The power's name in the game's rules.
  struct PilasterText name;
} PilasterPower;

// The score in the present map.
typedef struct PilasterTally {
  // The size of this struct.
  uint32_t size;
  // How many monsters have been killed.
  uint32_t kills;
  // How many monsters the map has.
  uint32_t total_kills;
  // How many treasures have been taken. Doom calls them items.
  uint32_t treasures;
  // How many treasures the map has.
  uint32_t total_treasures;
  // How many secrets have been found.
  uint32_t secrets;
  // How many secrets the map has.
  uint32_t total_secrets;
} PilasterTally;

// The textures on one side of a line. Doom calls this a sidedef.
//
// An upper texture stands on its opening, a lower one hangs from its opening, and a middle one hangs from the ceiling,
// unless a flag here says otherwise.
typedef struct PilasterSide {
  // The size of this struct.
  uint32_t size;
  // The picture ids of the upper, middle and lower textures. An absent texture is 0.
  uint32_t textures[3];
  // How many map units the upper, middle and lower textures are slid left in this frame.
  float offset_x[3];
  // How many map units the upper, middle and lower textures are slid up in this frame.
  float offset_y[3];
  // True if every texture repeats from height zero, whatever the floors and ceilings do.
  bool is_fixed_to_world;
  // True if the upper texture hangs from the ceiling.
  bool upper_unpegged;
  // True if the middle texture stands on the floor, and the lower one is aligned as if it hung from the ceiling.
  bool lower_unpegged;
  // True if a middle texture fills its opening. Otherwise it is drawn once, like a fence.
  bool is_middle_tiled;
  // How many times the textures repeat, across and down, in the space of one normal repeat. The offsets are
  // measured in the texture, so they shrink with it.
  float scale[2];
} PilasterSide;

// One floor, one ceiling, or one face of a wall. Other structs contain this one, so it never grows.
typedef struct PilasterSurface {
  // One of `PILASTER_SURFACE_...`.
  uint32_t kind;
  // The index of the sector from which the surface is seen.
  uint32_t sector;
  // The index of a wall's line.
  uint32_t line;
  // The picture id of the surface's texture, or 0 if it has none.
  uint32_t texture;
  // The unit vector that points out of the surface, into the open.
  float normal[3];
  // True if a wall is on its line's left side.
  bool is_back;
} PilasterSurface;

// The first thing that a ray meets.
typedef struct PilasterHit {
  // The size of this struct.
  uint32_t size;
  // Where the ray stops. The point is just clear of a surface, so another ray can start from it.
  float position[3];
  // The distance from the start of the ray, in map units.
  float distance;
  // The unit vector that points out of what was hit.
  float normal[3];
  // The id of the actor that was hit, or `PILASTER_NO_ACTOR`.
  uint32_t actor;
  // The surface that was hit. Its kind is `PILASTER_SURFACE_NONE` if an actor was hit.
  struct PilasterSurface surface;
} PilasterHit;

// A point that shines on the walls, floors, ceilings and sprites round it. Walls and shut doors stop its light.
typedef struct PilasterLight {
  // The size of this struct.
  uint32_t size;
  // The light's position: east, north and up, in map units.
  float position[3];
  // The strength of red, green and blue. At 1, the light adds a texture's full colour.
  float colour[3];
  // The distance at which the light has faded to nothing, up to 1024 map units.
  float radius;
} PilasterLight;

// A mark that lies on a wall, a floor or a ceiling, and is lit like that surface.
typedef struct PilasterDecal {
  // The size of this struct.
  uint32_t size;
  // What the decal lies on, from a trace or an event. A floor or a ceiling needs only its `kind`.
  struct PilasterSurface surface;
  // A point on or near the surface. The decal is centred on the surface's nearest point.
  float position[3];
  // The distance from the centre to the edge, up to 128 map units.
  float radius;
  // One of `PILASTER_DECAL_...`.
  uint32_t shape;
  // The opacity, from 0 (invisible) to 1.
  float opacity;
  // Any number. It chooses one of the shape's variants.
  uint32_t seed;
  // The red, green and blue that the surface is blended towards.
  uint8_t colour[3];
} PilasterDecal;

// The pixels of one frame of a picture. Other structs contain this one, so it never grows.
typedef struct PilasterPixels {
  // The width in pixels.
  uint32_t width;
  // The height in pixels.
  uint32_t height;
  // Each pixel's palette index, row by row from the top left.
  const uint8_t *indices;
  // For each pixel, true if it is drawn and false if it is transparent.
  const bool *opaque;
} PilasterPixels;

// A sprite that a renderer should draw: an actor's, or one that a plugin has added.
typedef struct PilasterSceneSprite {
  // The size of this struct.
  uint32_t size;
  // The id of the actor that the sprite shows, or `PILASTER_NO_ACTOR`.
  uint32_t actor;
  // The frame and rotation that face the camera now, with any tint. A missing picture has a width of 0.
  struct PilasterPixels pixels;
  // The point in the world on which the anchor goes.
  float position[3];
  // The point of the picture that goes on `position`, in pixels from its top left.
  float anchor[2];
  // The width and height of one pixel of the picture, in map units.
  float scale[2];
  // The opacity, from 0 (invisible) to 1 (opaque).
  float opacity;
  // The light level, from 0 to 255.
  uint8_t light;
  // True if the sprite only darkens what is behind it, like Doom's spectre.
  bool is_shadow;
} PilasterSceneSprite;

// A position and a direction from which the world is seen.
typedef struct PilasterCamera {
  // The size of this struct.
  uint32_t size;
  // The camera's position: east, north and up, in map units.
  float position[3];
  // The camera's direction in radians, anticlockwise from east.
  float angle;
  // The slope of the line of sight, from -1 to 1. Positive looks up.
  float pitch;
  // From 0.25 to 8. At 1, a 4:3 frame sees 90 degrees across. At 0, the player's own setting is used.
  float zoom;
} PilasterCamera;

// How to draw a sector in this frame, where that differs from its `Sector`. Each pair is for the floor and the ceiling.
typedef struct SectorLook {
  // The size of this struct.
  uint32_t size;
  // The heights at which the planes are drawn.
  float heights[2];
  // The picture ids of the planes' textures, or 0 for the sky.
  uint32_t textures[2];
  // How many map units the planes' textures have moved east.
  float offset_x[2];
  // How many map units the planes' textures have moved north.
  float offset_y[2];
  // The lowest and the highest height at which the sector's sprites show. Either may be infinite.
  float sprite_heights[2];
  // The picture id of the sector's own sky, or 0 if it has the map's.
  uint32_t sky;
  // How many of that sky's columns to add to the direction of view. A full turn has 1,024.
  float sky_turn;
  // The row of that sky that lies on the horizon.
  float sky_horizon_row;
  // True if that sky's columns run from right to left, as those of the map's sky do.
  bool is_sky_mirrored;
  // The planes' light levels.
  uint8_t lights[2];
  // The walls' light level.
  uint8_t wall_light;
} SectorLook;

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
  // Loads a GIF, JPEG, PNG or PCX file from the plugin's folder. Returns null on failure. Call from `create`.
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
  // Returns the reason why the last function for a picture, a sound or a file returned null. Call from `create`.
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
  // Copies the plugin's state, which the game later passes to `restore`. Call from `save`, or from
  // `save_to_game`, whose data goes to `load_from_game`.
  void (*keep_state)(struct PilasterHost *host, const uint8_t *state, size_t length);
  // Gives a setting its label and its hint in the Plugins menu. The menu lists every setting that the plugin reads,
  // under its key if it has no label. Call from `create`.
  void (*describe_setting)(struct PilasterHost *host,
                           struct PilasterText key,
                           struct PilasterText label,
                           struct PilasterText hint);
  // Returns a number for one of the game's own actions, such as `forward`, to use with the `action_` functions. Call
  // from `create`.
  uint32_t (*game_action)(struct PilasterHost *host, struct PilasterText name);
  // Returns the sorted paths of the files in a folder, which is found as `load_picture` finds a file. The result is
  // valid until `create` returns, and is null on failure. Call from `create`.
  const struct PilasterText *(*list_files)(struct PilasterHost *host, struct PilasterText folder, size_t *count);
  // Returns the bytes of a file, which is found as `load_picture` finds one. The result is valid until `create`
  // returns, and is null on failure. Call from `create`.
  const uint8_t *(*read_file)(struct PilasterHost *host, struct PilasterText path, size_t *length);
  // Makes a picture from a rectangle of another, such as one cell of a sprite sheet. Left and right can be swapped.
  // Returns null on failure. Call from `create`.
  const struct PilasterPicture *(*copy_picture)(struct PilasterHost *host,
                                                uint32_t picture,
                                                uint32_t x,
                                                uint32_t y,
                                                uint32_t width,
                                                uint32_t height,
                                                bool is_mirrored);
  // Makes an animation that shows each of some pictures for `milliseconds`. Returns null on failure. Call from
  // `create`.
  const struct PilasterPicture *(*make_animation)(struct PilasterHost *host,
                                                  const uint32_t *pictures,
                                                  size_t count,
                                                  uint32_t milliseconds);
  // Makes a picture that looks different from each side. The first of `pictures` is the front, and the others go
  // anticlockwise round it in equal steps, like the game's own eight. Returns null on failure. Call from `create`.
  const struct PilasterPicture *(*make_rotations)(struct PilasterHost *host, const uint32_t *pictures, size_t count);
  // Loads a WAV, Ogg Vorbis, MP3 or FLAC file, which is found as `load_picture` finds a file. Returns null on failure.
  // Call from `create`.
  const struct PilasterSound *(*load_sound)(struct PilasterHost *host, struct PilasterText path);
  // Like `load_sound`, but decodes a file that is in memory. `name` is used in messages. Call from `create`.
  const struct PilasterSound *(*decode_sound)(struct PilasterHost *host,
                                              struct PilasterText name,
                                              const uint8_t *bytes,
                                              size_t length);
  // Like `load_sound`, but takes mono samples from -1 to 1, and their rate in hertz. Call from `create`.
  const struct PilasterSound *(*make_sound)(struct PilasterHost *host, uint32_t rate, const float *samples, size_t count);
  // Returns the player. The strings in this and the following structs are valid until the callback returns. Call
  // from any callback that has a `view`.
  const struct PilasterPlayer *(*player)(struct PilasterHost *host);
  // Returns a kind of ammunition in the game's rules, or null after the last. Call from any callback that has a
  // `view`.
  const struct PilasterAmmo *(*ammo)(struct PilasterHost *host, uint32_t index);
  // Returns a weapon in the game's rules, or null after the last. Call from any callback that has a `view`.
  const struct PilasterWeapon *(*weapon)(struct PilasterHost *host, uint32_t index);
  // Returns a key in the game's rules, or null after the last. Call from any callback that has a `view`.
  const struct PilasterKey *(*key)(struct PilasterHost *host, uint32_t index);
  // Returns a power-up that the player has, or null after the last. Call from any callback that has a `view`.
  const struct PilasterPower *(*power)(struct PilasterHost *host, uint32_t index);
  // Returns the score in the present map. Call from any callback that has a `view`.
  const struct PilasterTally *(*tally)(struct PilasterHost *host);
  // Returns the actor that has an id, or null if it has left the map. Call from any callback that has a `view`.
  const struct PilasterActor *(*find_actor)(struct PilasterHost *host, uint32_t id);
  // Returns the textures on one side of a line, or null if there is no such side. Call from any callback that has a
  // `view`.
  const struct PilasterSide *(*side)(struct PilasterHost *host, uint32_t line, bool is_back);
  // Returns true if the automap shows a line. Mostly, that is whether the player has seen it. Call from any callback
  // that has a `view`.
  bool (*line_is_seen)(struct PilasterHost *host, uint32_t line);
  // Returns one of `PILASTER_LINE_...`. For a locked line, sets `key_colour` to `0xRRGGBB` if it is not null. Call
  // from any callback that has a `view`.
  uint32_t (*line_action)(struct PilasterHost *host, uint32_t line, uint32_t *key_colour);
  // Returns the first thing between two points of three floats each, or null if the way is clear. Walls, floors,
  // ceilings and the sky stop the ray. With `hits_actors`, so do actors that are solid or can be hurt. Call from any
  // callback that has a `view`.
  const struct PilasterHit *(*trace)(struct PilasterHost *host, const float *from, const float *to, bool hits_actors);
  // Returns the floor at a point, or null outside the map. Call from any callback that has a `view`.
  const struct PilasterSurface *(*floor_at)(struct PilasterHost *host, float x, float y);
  // Sets three floats to the red, green and blue that coloured lights add at a point of three floats. Call from any
  // callback that has a `view`.
  void (*light_at)(struct PilasterHost *host, const float *position, float *colour);
  // Returns one of the world's lights, or null after the last. Plugins' lights are included after `update`. Call
  // from any callback that has a `view`.
  const struct PilasterLight *(*light)(struct PilasterHost *host, uint32_t index);
  // Returns one of the world's decals and shadows, or null after the last. Call from any callback that has a `view`.
  const struct PilasterDecal *(*decal)(struct PilasterHost *host, uint32_t index);
  // Returns one of the sprites that a renderer should draw, or null after the last. Call from `render_world` or
  // `draw`.
  const struct PilasterSceneSprite *(*scene_sprite)(struct PilasterHost *host, uint32_t index);
  // Returns a picture, or null if there is none with that id. Call from any callback that has a `view`.
  const struct PilasterPicture *(*picture)(struct PilasterHost *host, uint32_t id);
  // Returns the lower-case name of one of the game's textures or sprites, or else an empty string. Call from any
  // callback that has a `view`.
  struct PilasterText (*picture_name)(struct PilasterHost *host, uint32_t id);
  // Returns the picture id of a frame of one of the game's sprites, or 0 if this map has not loaded it. Call from
  // any callback that has a `view`.
  uint32_t (*find_sprite)(struct PilasterHost *host, struct PilasterText name, uint8_t letter);
  // Returns the picture id of one of the map's textures, or 0 after the last. Call from any callback that has a
  // `view`.
  uint32_t (*texture)(struct PilasterHost *host, uint32_t index);
  // Returns a picture's pixels, or null if there is no such picture. `frame` may be `PILASTER_AUTOMATIC`. The pixels
  // are valid until the callback returns. Call from any callback that has a `view`.
  const struct PilasterPixels *(*pixels)(struct PilasterHost *host, uint32_t picture, uint32_t rotation, int32_t frame);
  // Returns the game's 32 tables of 256 palette indices, from full light to nearly black. They stay the same for the
  // life of the plugin instance. Call from any callback.
  const uint8_t *(*light_tables)(struct PilasterHost *host);
  // Plays a sound once. Call from any callback that has a `view`.
  void (*play_sound)(struct PilasterHost *host, const struct PilasterSound *sound);
  // Adds a decal to the game's own marks. It moves with doors and lifts, is saved with the game, and stays until
  // newer marks replace it. Call from any callback that has a `view`.
  void (*leave_decal)(struct PilasterHost *host, const struct PilasterDecal *decal);
  // Takes over the camera for this frame. If several plugins do, the last one wins. Call from `control_camera`.
  void (*set_camera)(struct PilasterHost *host, const struct PilasterCamera *camera);
  // Moves the camera for this frame by three floats: forward, left and up. Also adds to its angle and its pitch, and
  // multiplies its zoom. The offsets of all plugins add up, and walls stop them. Call from `control_camera`.
  void (*offset_camera)(struct PilasterHost *host, const float *offset, float turn, float pitch, float zoom);
  // Shakes the camera in this frame by up to `strength` map units, unless the player has turned shake off. Call
  // from `control_camera`.
  void (*shake_camera)(struct PilasterHost *host, float strength);
  // Stops the game's ticks until a frame in which no plugin calls this. Actions still reach plugins. Call from
  // `control_camera`.
  void (*pause_game)(struct PilasterHost *host);
  // Changes how an actor is drawn in this frame. A `picture` of 0 keeps the actor's own, and an opacity of 0 hides
  // the actor. Scales and opacities multiply those of earlier calls and plugins, and `angle` adds to the actor's.
  // Call from `update`.
  void (*set_actor_look)(struct PilasterHost *host, uint32_t actor, const struct PilasterSprite *look);
  // Adds a sprite at an offset from the feet of an actor or the player, for this frame only. The sprite turns with
  // the actor, and has its light. Call from `update`.
  void (*attach_sprite)(struct PilasterHost *host,
                        uint32_t actor,
                        const struct PilasterSprite *sprite,
                        float forward,
                        float left,
                        float up);
  // Adds a light, for this frame only. Call from `update`.
  void (*add_light)(struct PilasterHost *host, const struct PilasterLight *light);
  // Adds a decal, for this frame only. Call from `update`.
  void (*add_decal)(struct PilasterHost *host, const struct PilasterDecal *decal);
  // Plays a sound in a loop, for as long as every frame calls this with the same sound and `key`. Call from
  // `update`.
  void (*loop_sound)(struct PilasterHost *host, uint32_t key, const struct PilasterSound *sound);
  // Hides parts of the HUD in this frame. `parts` is a sum of `PILASTER_HUD_...`. Call from `update`.
  void (*hide_hud)(struct PilasterHost *host, uint32_t parts);
  // Has the world drawn from another camera into one of the plugin's own pictures, which takes the new size. That
  // happens after every `update`, and before the main view is drawn. Call from `update`.
  const struct PilasterPicture *(*draw_view)(struct PilasterHost *host,
                                             uint32_t picture,
                                             const struct PilasterCamera *camera,
                                             uint32_t width,
                                             uint32_t height);
  // Like `draw_sprite`, for a rectangle of the picture. `part` is four numbers: x, y, width and height. Call from
  // `draw`.
  void (*draw_sprite_part)(struct PilasterHost *host,
                           const struct PilasterSprite *sprite,
                           const uint32_t *part,
                           float x,
                           float y);
  // Draws one line in one of `PILASTER_FONT_...`, with capitals `height` pixels high. If the game has no such font,
  // `draw_text`'s is used, in `colour`. Call from `draw`.
  void (*draw_game_text)(struct PilasterHost *host,
                         float x,
                         float y,
                         struct PilasterText text,
                         uint32_t font,
                         float height,
                         uint8_t colour);
  // Returns the width in pixels that `draw_game_text` would cover. Call from any callback that has a `view`.
  float (*game_text_width)(struct PilasterHost *host, struct PilasterText text, uint32_t font, float height);
  // Returns how to draw a sector that has water, scrolling planes, or its own sky or plane lights. Returns null for
  // any other sector. Call from any callback that has a `view`.
  const struct SectorLook *(*sector_look)(struct PilasterHost *host, uint32_t index);
  // Returns 256 tables of 256 palette indices for a translucent line, or null for any other line. The index in front
  // picks the table. The tables are valid until the callback returns. Call from any callback that has a `view`.
  const uint8_t *(*line_blend_table)(struct PilasterHost *host, uint32_t line);
  // Like `light_tables`, with the tint of the camera's place, such as under water. The tables are valid until the
  // callback returns. Call from any callback that has a `view`.
  const uint8_t *(*view_light_tables)(struct PilasterHost *host);
  // Returns the bytes that this library's gameplay part saved after the last tick. Returns null if that part is not
  // running in this game. The bytes are valid until the callback returns. Call from any callback that has a `view`.
  const uint8_t *(*gameplay_state)(struct PilasterHost *host, size_t *length);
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
  // The map's name as the player sees it.
  struct PilasterText map_title;
  // The number of sectors in the map.
  uint32_t sector_count;
  // One of `PILASTER_PHASE_...`.
  uint32_t phase;
  // The camera's zoom. At 1, a 4:3 frame sees 90 degrees across.
  float zoom;
  // Seconds of real time since the previous frame. Unlike `delta_seconds`, this goes on during a pause.
  float real_delta_seconds;
  // How far the player's controls ask to turn left and to look up in this frame, in radians.
  float look_input[2];
  // The player's setting for how strongly the picture may flash, from 0 to 1.
  float flash_strength;
  // True while a menu or a plugin has paused the game.
  bool is_paused;
  // True while the automap covers the view.
  bool is_automap_open;
} PilasterView;

// Something that happened in the game. The kind of event says which details it has.
typedef struct PilasterEvent {
  // The size of this struct.
  uint32_t size;
  // One of `PILASTER_EVENT_...`.
  uint32_t kind;
  // The name of a map, a weapon, an action, a sound or a kind of actor.
  struct PilasterText name;
  // The event's position: east, north and up, in map units. An event with no place of its own is at the player's
  // eye.
  float position[3];
  // Text for the player, or an empty string.
  struct PilasterText message;
  // The name of the source's kind, or an empty string.
  struct PilasterText source_kind;
  // The id of the actor or player that did it, or `PILASTER_NO_ACTOR`. That actor may have left the map.
  uint32_t source;
  // The id of the actor or player that it was done to, or `PILASTER_NO_ACTOR`. That actor may have left the map.
  uint32_t target;
  // A damage, a speed or a time, or else 0.
  float amount;
  // The unit vector along which an attack or a surface moved, or else all zeros.
  float direction[3];
  // Where an attacker, a blast or a teleported actor was. Without one of those, this equals `position`.
  float origin[3];
  // The wall, floor or ceiling that it happened to. Its kind may be `PILASTER_SURFACE_NONE`.
  struct PilasterSurface surface;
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
  // The depth buffer for `render_world` to fill, in rows of `width`. It starts as zeros. Null in other callbacks,
  // and when no plugin has requested depth.
  uint16_t *depth_to_write;
} PilasterCanvas;

// The functions for a gameplay plugin's callbacks outside a tick.
typedef struct PilasterGameplayHost {
  // The size of this struct.
  uint32_t size;
  // Makes the callback fail, and shows the reason to the player.
  void (*fail)(struct PilasterGameplayHost *host, struct PilasterText reason);
  // Adds a behaviour, which rules name as `PLUGIN.name`. Call from `describe`.
  void (*add_behaviour)(struct PilasterGameplayHost *host, struct PilasterText name);
  // Gives the last behaviour a parameter. `kind` is one of `PILASTER_PARAMETER_...`. Call from `describe`.
  void (*add_parameter)(struct PilasterGameplayHost *host, struct PilasterText name, uint32_t kind);
  // Adds a file by its path in a game folder: `game.toml`, or a file in `sprites/` or `sounds/`. Call from `describe`.
  void (*add_file)(struct PilasterGameplayHost *host, struct PilasterText path, const uint8_t *bytes, size_t length);
  // Adds the files of a folder on disk, which is found as `load_picture` finds a file. Call from `describe`.
  void (*add_folder)(struct PilasterGameplayHost *host, struct PilasterText path);
  // Copies the instance's state, of up to 1 MiB. Call from `save`.
  void (*keep_state)(struct PilasterGameplayHost *host, const uint8_t *state, size_t length);
} PilasterGameplayHost;

// The value that the rules give to a parameter.
typedef struct PilasterParameter {
  // The size of this struct.
  uint32_t size;
  // A number, or 1 for true and 0 for false.
  double number;
  // A string.
  struct PilasterText text;
} PilasterParameter;

// A point, a direction or a velocity. Lengths are map units, and speeds are map units a tick.
typedef struct PilasterVector {
  // East.
  double x;
  // North.
  double y;
  // Up.
  double z;
} PilasterVector;

// The map in play.
typedef struct PilasterGameMap {
  // The size of this struct.
  uint32_t size;
  // The skill's place in the game's list, from 0 for the easiest.
  uint32_t skill;
  // The map's name.
  struct PilasterText name;
  // The ticks since the map began. There are 35 in a second.
  uint64_t ticks;
  // Where the player starts.
  struct PilasterVector start;
} PilasterGameMap;

// Names one actor until its map ends, across saves too. It is the same number that effects see. 0 is no actor.
typedef uint32_t PilasterGameActorId;

// What the player has, besides what every actor has.
typedef struct PilasterGamePlayer {
  // The size of this struct.
  uint32_t size;
  // The player's actor.
  PilasterGameActorId id;
  // The name of the weapon in hand, or an empty string.
  struct PilasterText weapon;
  // Where the player's eye is.
  struct PilasterVector eye;
  // The direction in which the player aims. Its length is 1.
  struct PilasterVector aim;
  // Whether the fire button is held.
  bool is_firing;
  // Whether the use button is held.
  bool is_using;
} PilasterGamePlayer;

// An actor as it is now.
typedef struct PilasterGameActor {
  // The size of this struct.
  uint32_t size;
  // The actor's id.
  PilasterGameActorId id;
  // The name of the actor's kind.
  struct PilasterText kind;
  // The name of the actor's state.
  struct PilasterText state;
  // The middle of the actor's feet.
  struct PilasterVector position;
  // The actor's momentum. A monster's walking is not included.
  struct PilasterVector velocity;
  // The way that the actor faces, in radians anticlockwise from east.
  double angle;
  // The body's radius.
  double radius;
  // The body's height.
  double height;
  // 0 for the dead, and for things that cannot be hurt.
  int32_t health;
  // The actor that this one is after, or 0.
  PilasterGameActorId target;
  // The actor that fired this projectile or killed this corpse, or 0.
  PilasterGameActorId owner;
  // The tag that the map gave the actor, or `PILASTER_NO_TAG`.
  uint32_t tag;
  // Whether the actor's kind has health and chases. This stays true after its death.
  bool is_monster;
  // Whether the actor stands on the floor.
  bool is_on_ground;
  // Whether the map has given the actor an action, which its death or its collection sets off.
  bool has_trigger;
  // Whether the map may be impossible to finish without the actor, so that `remove` refuses it. It has a trigger,
  // or is a key that the player lacks, or is one of the map's own bosses or carriers of keys.
  bool is_needed;
} PilasterGameActor;

// A kind of thing in the rules.
typedef struct PilasterGameKind {
  // The size of this struct.
  uint32_t size;
  // The number by which WADs place the thing, or 0.
  uint32_t number;
  // The kind's name.
  struct PilasterText name;
  // The first kind of ammunition that the pickup gives, or an empty string.
  struct PilasterText gives_ammo;
  // The weapon that the pickup gives, or an empty string.
  struct PilasterText gives_weapon;
  // The body's radius.
  double radius;
  // The body's height.
  double height;
  // The walking speed.
  double speed;
  // The health that the thing starts with.
  int32_t health;
  // The health that the pickup gives.
  int32_t gives_health;
  // The armour that the pickup gives.
  int32_t gives_armour;
  // How much of its first kind of ammunition the pickup gives.
  uint32_t ammo_amount;
  // Whether the pickup gives a key.
  bool gives_key;
  // Whether the pickup gives a power-up.
  bool gives_power;
  // Whether the player can pick the thing up.
  bool is_pickup;
  // Whether the thing has health and chases.
  bool is_monster;
  // Whether the thing is included in the map's kill count.
  bool counts_as_kill;
  // Whether the thing flies.
  bool flies;
  // Whether the thing has a `melee` state.
  bool has_melee;
  // Whether the thing has a `missile` state.
  bool has_missile;
  // Whether the thing's death or its steps can set off an action in this map, or those of a thing that it spawns can.
  bool is_boss;
  // Whether the thing drops or spawns a key, or a thing that does.
  bool drops_key;
  // Whether one of the thing's attacks spawns monsters.
  bool spawns_monsters;
  // Whether one of the game's teleporters shows the thing as its flash.
  bool is_teleport_flash;
  // Whether the rules give the thing a sprite, and the game's WADs do not lack it. Doom's first game lacks the
  // second's monsters. Picture files do not count, because a demo must play without them.
  bool has_picture;
} PilasterGameKind;

// A weapon in the rules.
typedef struct PilasterGameWeapon {
  // The size of this struct.
  uint32_t size;
  // The slot that selects the weapon.
  uint32_t slot;
  // The weapon's name.
  struct PilasterText name;
  // The name of the weapon's ammunition, or an empty string.
  struct PilasterText ammo;
} PilasterGameWeapon;

// A place at which the map has a thing, on any skill.
typedef struct PilasterGameSpot {
  // The size of this struct.
  uint32_t size;
  // The name of the thing's kind.
  struct PilasterText kind;
  // The place, on the floor.
  struct PilasterVector position;
  // The way that the thing faces, in radians.
  double angle;
} PilasterGameSpot;

// The sector at a point.
typedef struct PilasterGameSector {
  // The size of this struct.
  uint32_t size;
  // The sector's tag, or `PILASTER_NO_TAG`.
  uint32_t tag;
  // The floor's height.
  double floor;
  // The ceiling's height.
  double ceiling;
  // Whether the floor hurts the player or kills monsters.
  bool is_harmful;
} PilasterGameSector;

// Where a ray ends.
typedef struct PilasterGameHit {
  // The size of this struct.
  uint32_t size;
  // One of `PILASTER_HIT_...`.
  uint32_t what;
  // The point that was hit.
  struct PilasterVector position;
  // The direction straight out of the surface. Its length is 1.
  struct PilasterVector normal;
  // The actor that was hit, or 0.
  PilasterGameActorId actor;
} PilasterGameHit;

// The functions with which a behaviour reads and changes the game. A function that is given an actor that is gone, a
// name that the rules lack or a number that is not finite does nothing, and returns null, 0 or false. Strings that
// the game returns are valid until the behaviour returns.
typedef struct PilasterGame {
  // The size of this struct.
  uint32_t size;
  // Stops the plugin when the behaviour returns, and shows the reason to the player.
  void (*fail)(struct PilasterGame *game, struct PilasterText reason);
  // Returns the value that the rules give to one of this behaviour's parameters.
  const struct PilasterParameter *(*parameter)(struct PilasterGame *game, struct PilasterText name);
  // Returns the game's next random number, which is at least 0 and less than 1.
  double (*random)(struct PilasterGame *game);
  // Returns the map in play.
  const struct PilasterGameMap *(*map)(struct PilasterGame *game);
  // Returns the player.
  const struct PilasterGamePlayer *(*player)(struct PilasterGame *game);
  // Returns an actor, which may be the player's.
  const struct PilasterGameActor *(*actor)(struct PilasterGame *game, PilasterGameActorId actor);
  // Returns the lowest id of any actor that is above `after`, or 0 if there is none.
  PilasterGameActorId (*next_actor)(struct PilasterGame *game, PilasterGameActorId after);
  // Returns a kind of thing in the rules, or null after the last.
  const struct PilasterGameKind *(*kind)(struct PilasterGame *game, uint32_t index);
  // Returns a kind of thing by its name.
  const struct PilasterGameKind *(*find_kind)(struct PilasterGame *game, struct PilasterText name);
  // Returns a weapon in the rules, or null after the last.
  const struct PilasterGameWeapon *(*weapon)(struct PilasterGame *game, uint32_t index);
  // Returns a place at which the map has a thing, or null after the last.
  const struct PilasterGameSpot *(*spot)(struct PilasterGame *game, uint32_t index);
  // Returns the sector at a point, or null outside the map.
  const struct PilasterGameSector *(*sector_at)(struct PilasterGame *game, struct PilasterVector point);
  // Returns whether one actor can see another.
  bool (*can_see)(struct PilasterGame *game, PilasterGameActorId viewer, PilasterGameActorId target);
  // Returns what a ray hits within `range`. Unless `shooter` is 0, living actors other than it stop the ray too.
  const struct PilasterGameHit *(*trace)(struct PilasterGame *game,
                                         struct PilasterVector from,
                                         struct PilasterVector direction,
                                         double range,
                                         PilasterGameActorId shooter);
  // Returns whether a kind of thing has room at a place, clear of walls and solid actors.
  bool (*fits)(struct PilasterGame *game, struct PilasterText kind, struct PilasterVector position);
  // Returns whether a kind of thing could walk straight from one point to another, if no actor were in the way.
  bool (*can_walk)(struct PilasterGame *game,
                   struct PilasterText kind,
                   struct PilasterVector from,
                   struct PilasterVector to);
  // Returns whether an actor has a named flag.
  bool (*has_flag)(struct PilasterGame *game, PilasterGameActorId actor, struct PilasterText flag);
  // Returns how much of an item the player has. `item` is one of `PILASTER_ITEM_...`.
  int32_t (*count)(struct PilasterGame *game, uint32_t item, struct PilasterText name);
  // Returns how much of an item the player can have.
  int32_t (*capacity)(struct PilasterGame *game, uint32_t item, struct PilasterText name);
  // Spawns a thing, whether or not it fits. Returns 0 outside the map, or past the limit on actors.
  PilasterGameActorId (*spawn)(struct PilasterGame *game,
                               struct PilasterText kind,
                               struct PilasterVector position,
                               double angle);
  // Removes an actor without killing it. It refuses the player, and an actor that `is_needed`.
  bool (*remove)(struct PilasterGame *game, PilasterGameActorId actor);
  // Puts an actor anywhere in the map, whether or not it fits.
  bool (*set_position)(struct PilasterGame *game, PilasterGameActorId actor, struct PilasterVector position);
  // Sets an actor's momentum, up to 256 along each axis.
  bool (*set_velocity)(struct PilasterGame *game, PilasterGameActorId actor, struct PilasterVector velocity);
  // Turns an actor to face this way.
  bool (*set_angle)(struct PilasterGame *game, PilasterGameActorId actor, double angle);
  // Sets an actor's target, and wakes a monster that had none. A `target` of 0 clears it.
  bool (*set_target)(struct PilasterGame *game, PilasterGameActorId actor, PilasterGameActorId target);
  // Puts an actor, or the player's weapon, at the first step of a named state.
  bool (*set_state)(struct PilasterGame *game, PilasterGameActorId actor, struct PilasterText state);
  // Sets or clears a named flag of an actor.
  bool (*set_flag)(struct PilasterGame *game, PilasterGameActorId actor, struct PilasterText flag, bool is_set);
  // Damages a living actor. `attacker` may be 0.
  bool (*hurt)(struct PilasterGame *game, PilasterGameActorId actor, int32_t damage, PilasterGameActorId attacker);
  // Adds to a living actor's health, up to `limit`.
  bool (*heal)(struct PilasterGame *game, PilasterGameActorId actor, int32_t amount, int32_t limit);
  // Makes an actor carry out one of the rules' attacks, in the direction that it faces.
  bool (*attack)(struct PilasterGame *game, PilasterGameActorId actor, struct PilasterText attack);
  // Gives the player an amount of an item, or takes it if the amount is negative. Returns the change.
  int32_t (*give)(struct PilasterGame *game, uint32_t item, struct PilasterText name, int32_t amount);
  // Makes the player raise a weapon that they have.
  bool (*select_weapon)(struct PilasterGame *game, struct PilasterText weapon);
  // Plays one of the plugin's sounds, or one that the rules name. With a null `position`, it is heard everywhere.
  bool (*play_sound)(struct PilasterGame *game, struct PilasterText sound, const struct PilasterVector *position);
  // Shows the player a message.
  void (*show_message)(struct PilasterGame *game, struct PilasterText text);
  // Sets off an action, by its name or its number in digits, on a tag. Returns whether it did anything.
  bool (*run_action)(struct PilasterGame *game, struct PilasterText action, uint32_t tag, PilasterGameActorId activator);
} PilasterGame;

// Why a behaviour is running, and on whom. The behaviour may change `damage` and `is_refused`.
typedef struct PilasterBehaviourCall {
  // The size of this struct.
  uint32_t size;
  // One of `PILASTER_CAUSE_...`.
  uint32_t cause;
  // The thing whose step or hook this is, or the activator of an action. It is the player for a weapon's step, and
  // for the whole game's `on_start` and `on_tick`.
  PilasterGameActorId actor;
  // The attacker in `on_damage` and `on_death`, if there is one, and the collector in `on_pickup`.
  PilasterGameActorId other;
  // The tag that an action is aimed at, or `PILASTER_NO_TAG`.
  uint32_t tag;
  // In `on_damage`, the damage before the skill and armour change it.
  int32_t damage;
  // Set this to leave a pickup where it is, or to say that an action has done nothing.
  bool is_refused;
} PilasterBehaviourCall;

// The part of a plugin that changes the game. Each map in play has an instance of its own, and several may exist at
// once. An instance's callbacks never overlap, but may come on any thread. They must depend only on the instance's
// saved state and on what the game's functions return. Any callback may be null. Each pointer is valid until the
// callback returns.
typedef struct PilasterGameplay {
  // The size of this struct.
  uint32_t size;
  // A game whose `PilasterGame` is smaller than this size refuses the plugin. Set it to `sizeof(PilasterGame)`.
  uint32_t least_game_size;
  // Lists the plugin's behaviours and files.
  void (*describe)(struct PilasterGameplayHost *host);
  // Creates an instance in its first state, and returns the handle that the other callbacks receive.
  void *(*create)(struct PilasterGameplayHost *host);
  // Destroys an instance, even one that has failed. This is skipped if `create` failed.
  void (*destroy)(void *instance, struct PilasterGameplayHost *host);
  // Runs a behaviour. Behaviours are numbered from 0, in the order in which `describe` added them.
  void (*run)(void *instance, struct PilasterGame *game, uint32_t behaviour, struct PilasterBehaviourCall *call);
  // Gives all of the instance's state to `keep_state`. This follows every tick in which a behaviour has run. The
  // bytes are hashed, so they must not include padding or pointers.
  void (*save)(void *instance, struct PilasterGameplayHost *host);
  // Gives a new instance the bytes that `save` once gave, or calls `fail`. With `is_from_last_map`, they are from the
  // end of the map before, and the instance keeps only what should pass between maps.
  void (*load)(void *instance,
               struct PilasterGameplayHost *host,
               const uint8_t *state,
               size_t length,
               bool is_from_last_map);
} PilasterGameplay;

// A plugin's name, options and callbacks. This struct and its strings must stay valid until the process ends. Any
// callback may be null. Each frame calls `input`, then `event` for each event, then `control_camera`, `update`,
// `render_world` and `draw`.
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
  // Adds to the scene and changes it, before the world is drawn. Runs on the game thread. `host` and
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
  // Moves the camera or pauses the game. The view's camera is the player's own here and in `input` and `event`. Runs
  // on the game thread. `host` and `view` are valid until the callback returns.
  void (*control_camera)(void *instance, struct PilasterHost *host, const struct PilasterView *view);
  // Draws the world in place of the game's renderers, and must write every pixel. A plugin that has this callback is
  // a renderer, which the player chooses by the plugin's name. The callback may call all that `draw` may. Runs on
  // the game thread. `host`, `view`, `canvas` and the canvas's buffers are valid until the callback returns.
  void (*render_world)(void *instance,
                       struct PilasterHost *host,
                       const struct PilasterView *view,
                       const struct PilasterCanvas *canvas);
  // Gives the data to keep in a saved game, by calling `keep_state` with up to 16 MiB. Runs on the game thread.
  // `host` is valid until the callback returns.
  void (*save_to_game)(void *instance, struct PilasterHost *host);
  // Receives the data from a saved game, after the map start event. `data` is null when a new game begins, or when
  // the save has nothing from this plugin. Runs on the game thread. `host` and `data` are valid until the callback
  // returns.
  void (*load_from_game)(void *instance, struct PilasterHost *host, const uint8_t *data, size_t length);
  // The part of the plugin that changes the game, or null.
  const struct PilasterGameplay *gameplay;
} PilasterPlugin;

#endif  /* PILASTER_H */
