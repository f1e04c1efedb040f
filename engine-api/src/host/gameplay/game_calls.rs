//! The functions that a behaviour calls. They trust its pointers, and keep numbers that are not finite from the game.

#![expect(unsafe_op_in_unsafe_fn, reason = "each function here has the contract of `GameCall::of`, and passes it on")]

use std::borrow::Cow;
use std::mem::MaybeUninit;

use super::simulation::Simulation;
use crate::abi::{
    GameActor, GameActorId, GameHit, GameKind, GameMap, GamePlayer, GameSector, GameSpot, GameTable, GameWeapon,
    Parameter, Text, Vector, own_size,
};
use crate::plugin_types::Value;

/// No map reaches further from its origin.
const MAX_COORDINATE: f64 = 32_768.0;
const MAX_TRACE_RANGE: f64 = 16_384.0;
const MAX_SPEED: f64 = 256.0;

/// Storage for a struct that a function returns by pointer.
type ResultSlot = MaybeUninit<[u64; 24]>;

/// The structs that were most recently returned. The C header promises that there are 16.
struct Results {
    slots: [ResultSlot; 16],
    count: usize,
}

impl Results {
    /// Stores one of the ABI's structs, which begin with their size, and fills in that size. `None` gives null.
    fn keep<T: Copy>(&mut self, value: Option<T>) -> *const u8 {
        const { assert!(size_of::<T>() <= size_of::<ResultSlot>() && align_of::<T>() <= align_of::<ResultSlot>()) };
        let Some(value) = value else { return std::ptr::null() };
        self.count += 1;
        let place = self.slots[self.count % self.slots.len()].as_mut_ptr();
        // SAFETY: the assertion above shows that a `T` fits in the slot.
        unsafe {
            place.cast::<T>().write(value);
            place.cast::<u32>().write(own_size::<T>());
        }
        place.cast()
    }
}

/// What the `game` pointer points to while one behaviour runs.
#[repr(C)]
pub struct GameCall<'a> {
    /// This field must be first, so that a pointer to the table is also a pointer to the whole struct.
    table: GameTable,
    game: &'a mut dyn Simulation,
    parameters: &'a [(String, Value)],
    results: Results,
    pub failure: Option<String>,
}

impl<'a> GameCall<'a> {
    pub fn new(game: &'a mut dyn Simulation, parameters: &'a [(String, Value)]) -> Self {
        let results = Results { slots: [ResultSlot::uninit(); _], count: 0 };
        Self { table: TABLE, game, parameters, results, failure: None }
    }

    /// # Safety
    ///
    /// `game` must be the pointer that the running behaviour was given, and the result must not outlive this callback.
    unsafe fn of(game: *mut GameTable) -> &'a mut Self {
        // SAFETY: the pointer was made from a whole `GameCall`.
        unsafe { &mut *game.cast() }
    }
}

/// # Safety
///
/// `game` must be the pointer that the running behaviour was given, and the result must not outlive this callback.
unsafe fn simulation<'a>(game: *mut GameTable) -> &'a mut dyn Simulation {
    GameCall::of(game).game
}

fn is_usable(point: Vector) -> bool {
    <[f64; 3]>::from(point).iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE)
}

/// The rules keep their names in lower case.
fn folded(name: Text<'_>) -> Cow<'_, str> {
    let name = name.lossy();
    if name.chars().any(char::is_uppercase) { name.to_lowercase().into() } else { name }
}

const TABLE: GameTable = GameTable {
    size: own_size::<GameTable>(),
    fail,
    parameter,
    random,
    map,
    player,
    actor,
    next_actor,
    kind,
    find_kind,
    weapon,
    spot,
    sector_at,
    can_see,
    trace,
    fits,
    can_walk,
    has_flag,
    count,
    capacity,
    spawn,
    remove,
    set_position,
    set_velocity,
    set_angle,
    set_target,
    set_state,
    set_flag,
    hurt,
    heal,
    attack,
    give,
    select_weapon,
    play_sound,
    show_message,
    run_action,
};

unsafe extern "C" fn fail(game: *mut GameTable, reason: Text<'_>) {
    GameCall::of(game).failure.get_or_insert_with(|| reason.lossy().into_owned());
}

unsafe extern "C" fn parameter(game: *mut GameTable, name: Text<'_>) -> *const Parameter<'static> {
    let call = GameCall::of(game);
    let name = name.lossy();
    let found = call.parameters.iter().find(|(own, _)| *own == name).map(|(_, value)| match value {
        Value::Number(number) => Parameter { number: *number, ..Parameter::default() },
        Value::Flag(flag) => Parameter { number: f64::from(*flag), ..Parameter::default() },
        other => Parameter { text: Text::new(other.as_text().unwrap_or_default()), ..Parameter::default() },
    });
    call.results.keep(found).cast()
}

unsafe extern "C" fn random(game: *mut GameTable) -> f64 {
    simulation(game).random()
}

unsafe extern "C" fn map(game: *mut GameTable) -> *const GameMap<'static> {
    let call = GameCall::of(game);
    call.results.keep(Some(call.game.map())).cast()
}

unsafe extern "C" fn player(game: *mut GameTable) -> *const GamePlayer<'static> {
    let call = GameCall::of(game);
    call.results.keep(Some(call.game.player())).cast()
}

unsafe extern "C" fn actor(game: *mut GameTable, actor: GameActorId) -> *const GameActor<'static> {
    let call = GameCall::of(game);
    call.results.keep(call.game.actor(actor)).cast()
}

unsafe extern "C" fn next_actor(game: *mut GameTable, after: GameActorId) -> GameActorId {
    simulation(game).next_actor(after).unwrap_or_default()
}

unsafe extern "C" fn kind(game: *mut GameTable, index: u32) -> *const GameKind<'static> {
    let call = GameCall::of(game);
    call.results.keep(call.game.kind(index)).cast()
}

unsafe extern "C" fn find_kind(game: *mut GameTable, name: Text<'_>) -> *const GameKind<'static> {
    let call = GameCall::of(game);
    call.results.keep(call.game.find_kind(&folded(name))).cast()
}

unsafe extern "C" fn weapon(game: *mut GameTable, index: u32) -> *const GameWeapon<'static> {
    let call = GameCall::of(game);
    call.results.keep(call.game.weapon(index)).cast()
}

unsafe extern "C" fn spot(game: *mut GameTable, index: u32) -> *const GameSpot<'static> {
    let call = GameCall::of(game);
    call.results.keep(call.game.spot(index)).cast()
}

unsafe extern "C" fn sector_at(game: *mut GameTable, point: Vector) -> *const GameSector {
    let call = GameCall::of(game);
    call.results.keep(if is_usable(point) { call.game.sector_at(point) } else { None }).cast()
}

unsafe extern "C" fn can_see(game: *mut GameTable, viewer: GameActorId, target: GameActorId) -> bool {
    simulation(game).can_see(viewer, target)
}

unsafe extern "C" fn trace(
    game: *mut GameTable,
    from: Vector,
    direction: Vector,
    range: f64,
    shooter: GameActorId,
) -> *const GameHit {
    let call = GameCall::of(game);
    let direction = direction.with_length(1.0);
    if !is_usable(from) || !is_usable(direction) || direction == Vector::default() || range.is_nan() || range <= 0.0 {
        return std::ptr::null();
    }
    call.results.keep(call.game.trace(from, direction, range.min(MAX_TRACE_RANGE), shooter)).cast()
}

unsafe extern "C" fn fits(game: *mut GameTable, kind: Text<'_>, position: Vector) -> bool {
    is_usable(position) && simulation(game).fits(&folded(kind), position)
}

unsafe extern "C" fn can_walk(game: *mut GameTable, kind: Text<'_>, from: Vector, to: Vector) -> bool {
    is_usable(from) && is_usable(to) && simulation(game).can_walk(&folded(kind), from, to)
}

unsafe extern "C" fn has_flag(game: *mut GameTable, actor: GameActorId, flag: Text<'_>) -> bool {
    simulation(game).has_flag(actor, &folded(flag))
}

unsafe extern "C" fn count(game: *mut GameTable, item: u32, name: Text<'_>) -> i32 {
    simulation(game).count(item, &folded(name))
}

unsafe extern "C" fn capacity(game: *mut GameTable, item: u32, name: Text<'_>) -> i32 {
    simulation(game).capacity(item, &folded(name))
}

unsafe extern "C" fn spawn(game: *mut GameTable, kind: Text<'_>, position: Vector, angle: f64) -> GameActorId {
    if !is_usable(position) || !angle.is_finite() {
        return GameActorId::default();
    }
    simulation(game).spawn(&folded(kind), position, angle).unwrap_or_default()
}

unsafe extern "C" fn remove(game: *mut GameTable, actor: GameActorId) -> bool {
    simulation(game).remove(actor)
}

unsafe extern "C" fn set_position(game: *mut GameTable, actor: GameActorId, position: Vector) -> bool {
    is_usable(position) && simulation(game).set_position(actor, position)
}

unsafe extern "C" fn set_velocity(game: *mut GameTable, actor: GameActorId, velocity: Vector) -> bool {
    let speeds = <[f64; 3]>::from(velocity);
    let limited = speeds.map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
    speeds.iter().all(|speed| speed.is_finite()) && simulation(game).set_velocity(actor, limited.into())
}

unsafe extern "C" fn set_angle(game: *mut GameTable, actor: GameActorId, angle: f64) -> bool {
    angle.is_finite() && simulation(game).set_angle(actor, angle)
}

unsafe extern "C" fn set_target(game: *mut GameTable, actor: GameActorId, target: GameActorId) -> bool {
    simulation(game).set_target(actor, target)
}

unsafe extern "C" fn set_state(game: *mut GameTable, actor: GameActorId, state: Text<'_>) -> bool {
    simulation(game).set_state(actor, &folded(state))
}

unsafe extern "C" fn set_flag(game: *mut GameTable, actor: GameActorId, flag: Text<'_>, is_set: bool) -> bool {
    simulation(game).set_flag(actor, &folded(flag), is_set)
}

unsafe extern "C" fn hurt(game: *mut GameTable, actor: GameActorId, damage: i32, attacker: GameActorId) -> bool {
    damage > 0 && simulation(game).hurt(actor, damage, attacker)
}

unsafe extern "C" fn heal(game: *mut GameTable, actor: GameActorId, amount: i32, limit: i32) -> bool {
    amount > 0 && simulation(game).heal(actor, amount, limit)
}

unsafe extern "C" fn attack(game: *mut GameTable, actor: GameActorId, attack: Text<'_>) -> bool {
    simulation(game).attack(actor, &folded(attack))
}

unsafe extern "C" fn give(game: *mut GameTable, item: u32, name: Text<'_>, amount: i32) -> i32 {
    let game = simulation(game);
    let name = folded(name);
    let before = game.count(item, &name);
    if amount != 0 {
        game.set_count(item, &name, before.saturating_add(amount).min(game.capacity(item, &name)).max(0));
    }
    game.count(item, &name) - before
}

unsafe extern "C" fn select_weapon(game: *mut GameTable, weapon: Text<'_>) -> bool {
    simulation(game).select_weapon(&folded(weapon))
}

unsafe extern "C" fn play_sound(game: *mut GameTable, sound: Text<'_>, position: *const Vector) -> bool {
    // SAFETY: the plugin guarantees that the pointer is null or valid.
    let position = unsafe { position.as_ref() }.copied();
    position.is_none_or(is_usable) && simulation(game).play_sound(&folded(sound), position)
}

unsafe extern "C" fn show_message(game: *mut GameTable, text: Text<'_>) {
    simulation(game).show_message(&text.lossy());
}

unsafe extern "C" fn run_action(game: *mut GameTable, action: Text<'_>, tag: u32, activator: GameActorId) -> bool {
    simulation(game).run_action(&folded(action), tag, activator)
}
