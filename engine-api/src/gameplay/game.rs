//! What a behaviour can read and change.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::data::Item;
use crate::abi::{
    GameActor as Actor, GameActorId as ActorId, GameHit as Hit, GameKind as Kind, GameMap as Map, GamePlayer as Player,
    GameSector as Sector, GameSpot as Spot, GameTable, GameWeapon as Weapon, PILASTER_NO_TAG, Text, Vector,
};

/// The game, in the middle of a tick. Every change takes effect at once.
///
/// A method that is given an actor that is gone, a name that the rules lack or a number that is not finite does
/// nothing, and gives `None`, 0 or `false`. Angles are radians, anticlockwise from east.
pub struct Game<'a> {
    pub(super) table: *mut GameTable,
    pub(super) behaviour: PhantomData<&'a ()>,
}

/// Random numbers, which are the same whenever a demo is replayed.
impl Game<'_> {
    /// A number that is at least 0 and less than 1.
    pub fn random(&mut self) -> f64 {
        call!(self.table, random())
    }

    /// Gives true with this likelihood, from 0 to 1.
    pub fn chance(&mut self, likelihood: f64) -> bool {
        self.random() < likelihood
    }

    /// A whole number that is less than `count`, or else 0.
    pub fn random_below(&mut self, count: u32) -> u32 {
        (self.random() * f64::from(count)) as u32
    }

    /// A number from `least` up to `most`.
    pub fn random_between(&mut self, least: f64, most: f64) -> f64 {
        least + self.random() * (most - least)
    }

    /// One of some items.
    pub fn choose<'items, T>(&mut self, items: &'items [T]) -> Option<&'items T> {
        items.get(self.random_below(items.len() as u32) as usize)
    }
}

/// Reading.
impl<'a> Game<'a> {
    /// The map in play.
    pub fn map(&self) -> Map<'a> {
        fetch!(self.table, map()).unwrap_or_default()
    }

    /// The ticks since the map began.
    pub fn ticks(&self) -> u64 {
        self.map().ticks
    }

    /// The player's aim, weapon and buttons.
    pub fn player(&self) -> Player<'a> {
        fetch!(self.table, player()).unwrap_or_default()
    }

    /// The player's body.
    pub fn player_actor(&self) -> Actor<'a> {
        self.actor(self.player().id).unwrap_or_default()
    }

    /// An actor, or `None` if it has left the map. A corpse is still an actor.
    pub fn actor(&self, id: ActorId) -> Option<Actor<'a>> {
        fetch!(self.table, actor(id))
    }

    /// Every actor, from the oldest to the newest. The first is the player.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'a>> {
        let next = |id: ActorId| self.actor(call!(self.table, next_actor(id)));
        std::iter::successors(next(ActorId::default()), move |actor| next(actor.id))
    }

    /// Drops the entries of actors that have left the map.
    pub fn forget_gone<T>(&self, values: &mut BTreeMap<ActorId, T>) {
        values.retain(|&id, _| self.actor(id).is_some());
    }

    /// Every kind of thing in the rules, by name. A WAD's game has the built-in game's kinds too.
    pub fn kinds(&self) -> impl Iterator<Item = Kind<'a>> {
        (0..).map_while(|index| fetch!(self.table, kind(index)))
    }

    /// A kind of thing, by its name.
    pub fn kind(&self, name: &str) -> Option<Kind<'a>> {
        fetch!(self.table, find_kind(Text::new(name)))
    }

    /// Every weapon in the rules, by name.
    pub fn weapons(&self) -> impl Iterator<Item = Weapon<'a>> {
        (0..).map_while(|index| fetch!(self.table, weapon(index)))
    }

    /// Every place at which the map has a thing, on any skill, whether or not the thing is still there.
    pub fn spots(&self) -> impl Iterator<Item = Spot<'a>> {
        (0..).map_while(|index| fetch!(self.table, spot(index)))
    }

    /// The sector at a point, or `None` outside the map.
    pub fn sector_at(&self, point: Vector) -> Option<Sector> {
        fetch!(self.table, sector_at(point))
    }

    /// Whether one actor can see another, whichever way it faces.
    pub fn can_see(&self, viewer: ActorId, target: ActorId) -> bool {
        call!(self.table, can_see(viewer, target))
    }

    /// The first wall, floor, ceiling or sky along a ray, within a `range` of up to 16,384.
    pub fn trace(&self, from: Vector, direction: Vector, range: f64) -> Option<Hit> {
        self.trace_with_actors(from, direction, range, ActorId::default())
    }

    /// Like [`trace`](Self::trace), but living actors other than `shooter` stop the ray too.
    pub fn trace_with_actors(&self, from: Vector, direction: Vector, range: f64, shooter: ActorId) -> Option<Hit> {
        fetch!(self.table, trace(from, direction, range, shooter))
    }

    /// Whether a kind of thing has room with its feet at a place, clear of walls and solid actors. A place below the
    /// floor stands for the floor.
    pub fn fits(&self, kind: &str, position: Vector) -> bool {
        call!(self.table, fits(Text::new(kind), position))
    }

    /// Whether a kind of thing could walk in a straight line from the floor at one point to another, up to 1,024 away.
    /// Walls, shut doors and high steps stop it, and so do ledges unless it flies or is the `player`. Actors do not.
    pub fn can_walk(&self, kind: &str, from: Vector, to: Vector) -> bool {
        call!(self.table, can_walk(Text::new(kind), from, to))
    }

    /// Whether an actor has one of the flags that rules name, such as `solid` or `friendly`.
    pub fn has_flag(&self, actor: ActorId, flag: &str) -> bool {
        call!(self.table, has_flag(actor, Text::new(flag)))
    }

    /// How much of an item the player has.
    pub fn count(&self, item: Item<'_>) -> i32 {
        let (item, name) = item.number_and_name();
        call!(self.table, count(item, Text::new(name)))
    }

    /// How much of an item the player can have. It is a million for health and armour.
    pub fn capacity(&self, item: Item<'_>) -> i32 {
        let (item, name) = item.number_and_name();
        call!(self.table, capacity(item, Text::new(name)))
    }
}

/// Changing actors. Each method that gives a `bool` says whether it did anything.
impl Game<'_> {
    /// Spawns a thing with its feet at `position`, or on the floor if that is higher, whether or not it
    /// [fits](Self::fits). Gives `None` outside the map, and past the limit of 1,024 living spawned things.
    pub fn spawn(&mut self, kind: &str, position: Vector, angle: f64) -> Option<ActorId> {
        call!(self.table, spawn(Text::new(kind), position, angle)).if_any()
    }

    /// Removes an actor without killing it. A living monster leaves the map's kill count.
    ///
    /// Returns `false` for the player, and for an actor that `is_needed` to finish the map. Kill such a monster instead.
    pub fn remove(&mut self, actor: ActorId) -> bool {
        call!(self.table, remove(actor))
    }

    /// Puts an actor anywhere in the map, between the floor and the ceiling, whether or not it fits.
    pub fn set_position(&mut self, actor: ActorId, position: Vector) -> bool {
        call!(self.table, set_position(actor, position))
    }

    /// Sets an actor's momentum, up to 256 along each axis. Walls, friction and gravity act on it as usual.
    pub fn set_velocity(&mut self, actor: ActorId, velocity: Vector) -> bool {
        call!(self.table, set_velocity(actor, velocity))
    }

    /// Adds to an actor's momentum.
    pub fn push(&mut self, actor: ActorId, by: Vector) -> bool {
        self.actor(actor).is_some_and(|now| self.set_velocity(actor, now.velocity + by))
    }

    /// Turns an actor to face this way.
    pub fn set_angle(&mut self, actor: ActorId, angle: f64) -> bool {
        call!(self.table, set_angle(actor, angle))
    }

    /// Sets or clears an actor's target. A living monster that had none wakes, and begins to chase.
    pub fn set_target(&mut self, actor: ActorId, target: Option<ActorId>) -> bool {
        call!(self.table, set_target(actor, target.unwrap_or_default()))
    }

    /// Puts an actor at the first step of one of its states. For the player, this sets the state of the weapon.
    pub fn set_state(&mut self, actor: ActorId, state: &str) -> bool {
        call!(self.table, set_state(actor, Text::new(state)))
    }

    /// Sets or clears one of an actor's [flags](Self::has_flag).
    pub fn set_flag(&mut self, actor: ActorId, flag: &str, is_set: bool) -> bool {
        call!(self.table, set_flag(actor, Text::new(flag), is_set))
    }

    /// Damages a living actor as an attack would, with armour, pain and death, but with no knockback.
    pub fn hurt(&mut self, actor: ActorId, damage: i32, attacker: Option<ActorId>) -> bool {
        call!(self.table, hurt(actor, damage, attacker.unwrap_or_default()))
    }

    /// Adds to a living actor's health, up to `limit`.
    pub fn heal(&mut self, actor: ActorId, amount: i32, limit: i32) -> bool {
        call!(self.table, heal(actor, amount, limit))
    }

    /// Makes an actor carry out one of the rules' `[attacks]` in the direction that it faces. It uses no ammunition.
    pub fn attack(&mut self, actor: ActorId, attack: &str) -> bool {
        call!(self.table, attack(actor, Text::new(attack)))
    }
}

/// Changing the player's items and the map.
impl Game<'_> {
    /// Gives the player an item, and returns how much of it there was room for.
    pub fn give(&mut self, item: Item<'_>, amount: i32) -> i32 {
        let (item, name) = item.number_and_name();
        call!(self.table, give(item, Text::new(name), amount))
    }

    /// Takes an item from the player, and returns how much was taken.
    pub fn take(&mut self, item: Item<'_>, amount: i32) -> i32 {
        -self.give(item, amount.saturating_neg())
    }

    /// Makes the player raise a weapon that they have.
    pub fn select_weapon(&mut self, weapon: &str) -> bool {
        call!(self.table, select_weapon(Text::new(weapon)))
    }

    /// Plays one of the plugin's own sounds, or any that the rules name. With no position, it is heard everywhere.
    pub fn play_sound(&mut self, sound: &str, position: Option<Vector>) -> bool {
        let position = position.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
        call!(self.table, play_sound(Text::new(sound), position))
    }

    /// Shows the player a message. A tick shows at most 16, of 500 characters each.
    pub fn show_message(&mut self, text: &str) {
        call!(self.table, show_message(Text::new(text)));
    }

    /// Sets off one of the rules' `[actions]` on a tag, with no regard for its lock. `action` is its name, or its
    /// number in digits. `activator` is the actor that a teleporter moves.
    ///
    /// A member of a family of numbers, such as Boom's generalised actions, exists only in a map that uses it.
    ///
    /// A WAD's tags are its own numbers. A TOML map's are numbered from 0 in alphabetical order, so take one from the
    /// [call](super::Call::tag), an actor or a sector.
    pub fn run_action(&mut self, action: &str, tag: Option<u32>, activator: ActorId) -> bool {
        call!(self.table, run_action(Text::new(action), tag.unwrap_or(PILASTER_NO_TAG), activator))
    }
}
