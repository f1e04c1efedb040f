//! A gameplay plugin's callbacks, and the functions that the game offers to them.

use std::ffi::c_void;

use super::{
    BehaviourCall, GameActor, GameActorId, GameHit, GameKind, GameMap, GamePlayer, GameSector, GameSpot, GameWeapon,
    Parameter, Text, Vector,
};

/// The part of a plugin that changes the game. Each map in play has an instance of its own, and several may exist at
/// once. An instance's callbacks never overlap, but may come on any thread. They must depend only on the instance's
/// saved state and on what the game's functions return. Any callback may be null. Each pointer is valid until the
/// callback returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GameplayCallbacks {
    /// The size of this struct.
    pub size: u32,
    /// A game whose `PilasterGame` is smaller than this size refuses the plugin. Set it to `sizeof(PilasterGame)`.
    pub least_game_size: u32,
    /// Lists the plugin's behaviours and files.
    pub describe: Option<unsafe extern "C" fn(host: *mut GameplayHost)>,
    /// Creates an instance in its first state, and returns the handle that the other callbacks receive.
    pub create: Option<unsafe extern "C" fn(host: *mut GameplayHost) -> *mut c_void>,
    /// Destroys an instance, even one that has failed. This is skipped if `create` failed.
    pub destroy: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut GameplayHost)>,
    /// Runs a behaviour. Behaviours are numbered from 0, in the order in which `describe` added them.
    pub run: Option<
        unsafe extern "C" fn(instance: *mut c_void, game: *mut GameTable, behaviour: u32, call: *mut BehaviourCall),
    >,
    /// Gives all of the instance's state to `keep_state`. This follows every tick in which a behaviour has run. The
    /// bytes are hashed, so they must not include padding or pointers.
    pub save: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut GameplayHost)>,
    /// Gives a new instance the bytes that `save` once gave, or calls `fail`. With `is_from_last_map`, they are from the
    /// end of the map before, and the instance keeps only what should pass between maps.
    pub load: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            host: *mut GameplayHost,
            state: *const u8,
            length: usize,
            is_from_last_map: bool,
        ),
    >,
}

/// The functions for a gameplay plugin's callbacks outside a tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GameplayHost {
    /// The size of this struct.
    pub size: u32,
    /// Makes the callback fail, and shows the reason to the player.
    pub fail: unsafe extern "C" fn(host: *mut GameplayHost, reason: Text<'_>),
    /// Adds a behaviour, which rules name as `PLUGIN.name`. Call from `describe`.
    pub add_behaviour: unsafe extern "C" fn(host: *mut GameplayHost, name: Text<'_>),
    /// Gives the last behaviour a parameter. `kind` is one of `PILASTER_PARAMETER_...`. Call from `describe`.
    pub add_parameter: unsafe extern "C" fn(host: *mut GameplayHost, name: Text<'_>, kind: u32),
    /// Adds a file by its path in a game folder: `game.toml`, or a file in `sprites/` or `sounds/`. Call from `describe`.
    pub add_file: unsafe extern "C" fn(host: *mut GameplayHost, path: Text<'_>, bytes: *const u8, length: usize),
    /// Adds the files of a folder on disk, which is found as `load_picture` finds a file. Call from `describe`.
    pub add_folder: unsafe extern "C" fn(host: *mut GameplayHost, path: Text<'_>),
    /// Copies the instance's state, of up to 1 MiB. Call from `save`.
    pub keep_state: unsafe extern "C" fn(host: *mut GameplayHost, state: *const u8, length: usize),
}

/// The functions with which a behaviour reads and changes the game. A function that is given an actor that is gone, a
/// name that the rules lack or a number that is not finite does nothing, and returns null, 0 or false. Strings that
/// the game returns are valid until the behaviour returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GameTable {
    /// The size of this struct.
    pub size: u32,
    /// Stops the plugin when the behaviour returns, and shows the reason to the player.
    pub fail: unsafe extern "C" fn(game: *mut GameTable, reason: Text<'_>),
    /// Returns the value that the rules give to one of this behaviour's parameters.
    pub parameter: unsafe extern "C" fn(game: *mut GameTable, name: Text<'_>) -> *const Parameter<'static>,
    /// Returns the game's next random number, which is at least 0 and less than 1.
    pub random: unsafe extern "C" fn(game: *mut GameTable) -> f64,

    /// Returns the map in play.
    pub map: unsafe extern "C" fn(game: *mut GameTable) -> *const GameMap<'static>,
    /// Returns the player.
    pub player: unsafe extern "C" fn(game: *mut GameTable) -> *const GamePlayer<'static>,
    /// Returns an actor, which may be the player's.
    pub actor: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId) -> *const GameActor<'static>,
    /// Returns the lowest id of any actor that is above `after`, or 0 if there is none.
    pub next_actor: unsafe extern "C" fn(game: *mut GameTable, after: GameActorId) -> GameActorId,
    /// Returns a kind of thing in the rules, or null after the last.
    pub kind: unsafe extern "C" fn(game: *mut GameTable, index: u32) -> *const GameKind<'static>,
    /// Returns a kind of thing by its name.
    pub find_kind: unsafe extern "C" fn(game: *mut GameTable, name: Text<'_>) -> *const GameKind<'static>,
    /// Returns a weapon in the rules, or null after the last.
    pub weapon: unsafe extern "C" fn(game: *mut GameTable, index: u32) -> *const GameWeapon<'static>,
    /// Returns a place at which the map has a thing, or null after the last.
    pub spot: unsafe extern "C" fn(game: *mut GameTable, index: u32) -> *const GameSpot<'static>,
    /// Returns the sector at a point, or null outside the map.
    pub sector_at: unsafe extern "C" fn(game: *mut GameTable, point: Vector) -> *const GameSector,
    /// Returns whether one actor can see another.
    pub can_see: unsafe extern "C" fn(game: *mut GameTable, viewer: GameActorId, target: GameActorId) -> bool,
    /// Returns what a ray hits within `range`. Unless `shooter` is 0, living actors other than it stop the ray too.
    pub trace: unsafe extern "C" fn(
        game: *mut GameTable,
        from: Vector,
        direction: Vector,
        range: f64,
        shooter: GameActorId,
    ) -> *const GameHit,
    /// Returns whether a kind of thing has room at a place, clear of walls and solid actors.
    pub fits: unsafe extern "C" fn(game: *mut GameTable, kind: Text<'_>, position: Vector) -> bool,
    /// Returns whether a kind of thing could walk straight from one point to another, if no actor were in the way.
    pub can_walk: unsafe extern "C" fn(game: *mut GameTable, kind: Text<'_>, from: Vector, to: Vector) -> bool,
    /// Returns whether an actor has a named flag.
    pub has_flag: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, flag: Text<'_>) -> bool,
    /// Returns how much of an item the player has. `item` is one of `PILASTER_ITEM_...`.
    pub count: unsafe extern "C" fn(game: *mut GameTable, item: u32, name: Text<'_>) -> i32,
    /// Returns how much of an item the player can have.
    pub capacity: unsafe extern "C" fn(game: *mut GameTable, item: u32, name: Text<'_>) -> i32,

    /// Spawns a thing, whether or not it fits. Returns 0 outside the map, or past the limit on actors.
    pub spawn: unsafe extern "C" fn(game: *mut GameTable, kind: Text<'_>, position: Vector, angle: f64) -> GameActorId,
    /// Removes an actor without killing it. It refuses the player, and an actor that `is_needed`.
    pub remove: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId) -> bool,
    /// Puts an actor anywhere in the map, whether or not it fits.
    pub set_position: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, position: Vector) -> bool,
    /// Sets an actor's momentum, up to 256 along each axis.
    pub set_velocity: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, velocity: Vector) -> bool,
    /// Turns an actor to face this way.
    pub set_angle: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, angle: f64) -> bool,
    /// Sets an actor's target, and wakes a monster that had none. A `target` of 0 clears it.
    pub set_target: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, target: GameActorId) -> bool,
    /// Puts an actor, or the player's weapon, at the first step of a named state.
    pub set_state: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, state: Text<'_>) -> bool,
    /// Sets or clears a named flag of an actor.
    pub set_flag: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, flag: Text<'_>, is_set: bool) -> bool,
    /// Damages a living actor. `attacker` may be 0.
    pub hurt:
        unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, damage: i32, attacker: GameActorId) -> bool,
    /// Adds to a living actor's health, up to `limit`.
    pub heal: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, amount: i32, limit: i32) -> bool,
    /// Makes an actor carry out one of the rules' attacks, in the direction that it faces.
    pub attack: unsafe extern "C" fn(game: *mut GameTable, actor: GameActorId, attack: Text<'_>) -> bool,
    /// Gives the player an amount of an item, or takes it if the amount is negative. Returns the change.
    pub give: unsafe extern "C" fn(game: *mut GameTable, item: u32, name: Text<'_>, amount: i32) -> i32,
    /// Makes the player raise a weapon that they have.
    pub select_weapon: unsafe extern "C" fn(game: *mut GameTable, weapon: Text<'_>) -> bool,
    /// Plays one of the plugin's sounds, or one that the rules name. With a null `position`, it is heard everywhere.
    pub play_sound: unsafe extern "C" fn(game: *mut GameTable, sound: Text<'_>, position: *const Vector) -> bool,
    /// Shows the player a message.
    pub show_message: unsafe extern "C" fn(game: *mut GameTable, text: Text<'_>),
    /// Sets off an action, by its name or its number in digits, on a tag. Returns whether it did anything.
    pub run_action:
        unsafe extern "C" fn(game: *mut GameTable, action: Text<'_>, tag: u32, activator: GameActorId) -> bool,
}
