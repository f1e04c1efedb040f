//! The simulation as behaviours see it. Each method looks up the names and ids that it is given, and then acts.

use pilaster_api::abi::{
    self, GameActor, GameActorId, GameHit, GameKind, GameMap, GamePlayer, GameSector, GameSpot, GameWeapon, Text,
    Vector,
};
use pilaster_api::host::gameplay::Simulation;
use world::rules::{AttackId, SoundId, ThingId};
use world::{Tag, TriggerTarget, TypeRef};

use super::changes::angle_from_radians;
use super::items::{PlayerItem, index_of};
use super::reading::tag_number;
use crate::actor::PLAYER;
use crate::cause::Cause;
use crate::damage::DamageInfo;
use crate::{Inventory, Sim};

const MAX_MESSAGES_PER_TICK: usize = 16;
const MAX_MESSAGE_CHARS: usize = 500;

impl Simulation for Sim {
    fn random(&mut self) -> f64 {
        self.state.random.fraction()
    }

    fn map(&self) -> GameMap<'_> {
        GameMap {
            skill: self.state.skill.0,
            name: Text::new(&self.map.name),
            ticks: self.state.ticks,
            start: self.on_floor(self.map.start.at),
            ..GameMap::default()
        }
    }

    fn player(&self) -> GamePlayer<'_> {
        self.describe_player()
    }

    fn actor(&self, actor: GameActorId) -> Option<GameActor<'_>> {
        Some(self.describe_actor(self.slot_of(actor)?))
    }

    fn next_actor(&self, after: GameActorId) -> Option<GameActorId> {
        let index = &self.behaviours.slots_by_serial;
        let later = &index[index.partition_point(|&(serial, _)| serial <= after.0)..];
        later.iter().map(|&(serial, _)| GameActorId(serial)).find(|&id| self.slot_of(id).is_some())
    }

    fn kind(&self, index: u32) -> Option<GameKind<'_>> {
        // The first kind is the player's, which is left out.
        let id = index.checked_add(1).filter(|&id| (id as usize) < self.rules.things.len())?;
        Some(self.describe_kind(ThingId(id)))
    }

    fn find_kind(&self, name: &str) -> Option<GameKind<'_>> {
        Some(self.describe_kind(self.kind_or_player(name)?))
    }

    fn weapon(&self, index: u32) -> Option<GameWeapon<'_>> {
        let weapon = self.rules.weapons.get(index as usize)?;
        let ammo = Text::new(weapon.ammo.map_or("", |ammo| &self.rules[ammo].name));
        Some(GameWeapon { slot: weapon.slot.into(), name: Text::new(&weapon.name), ammo, ..GameWeapon::default() })
    }

    fn spot(&self, index: u32) -> Option<GameSpot<'_>> {
        Some(self.describe_spot(self.map.things.get(index as usize)?))
    }

    fn sector_at(&self, point: Vector) -> Option<GameSector> {
        let id = self.sector_under(point)?;
        let sector = &self.map[id];
        Some(GameSector {
            tag: tag_number(sector.tag),
            floor: sector.floor,
            ceiling: sector.ceiling,
            is_harmful: self.effect_in(id).is_some_and(|effect| effect.damage > 0 || effect.kills_monsters),
            ..GameSector::default()
        })
    }

    fn can_see(&self, viewer: GameActorId, target: GameActorId) -> bool {
        self.slot_of(viewer).zip(self.slot_of(target)).is_some_and(|(viewer, target)| self.sees(viewer, target))
    }

    fn trace(&mut self, from: Vector, direction: Vector, range: f64, shooter: GameActorId) -> Option<GameHit> {
        let shooter = if shooter.0 == 0 { None } else { Some(self.slot_of(shooter)?) };
        self.trace_ray(from, direction, range, shooter)
    }

    fn fits(&mut self, kind: &str, position: Vector) -> bool {
        self.or_warn(self.kind_or_player(kind), "thing", kind).is_some_and(|kind| self.has_room_for(kind, position))
    }

    fn can_walk(&mut self, kind: &str, from: Vector, to: Vector) -> bool {
        self.or_warn(self.kind_or_player(kind), "thing", kind).is_some_and(|kind| self.has_way_for(kind, from, to))
    }

    fn has_flag(&self, actor: GameActorId, flag: &str) -> bool {
        self.slot_of(actor)
            .zip(self.rules.flag_named(flag))
            .is_some_and(|(actor, flag)| self.actors[actor].flags.has(flag))
    }

    fn count(&self, item: u32, name: &str) -> i32 {
        self.find_item(item, name).map_or(0, |item| self.item_count(item))
    }

    fn capacity(&self, item: u32, name: &str) -> i32 {
        self.find_item(item, name).map_or(0, |item| self.item_capacity(item))
    }

    fn spawn(&mut self, kind: &str, position: Vector, angle: f64) -> Option<GameActorId> {
        let kind = self.or_warn(self.spawnable_kind(kind), "thing", kind)?;
        let actor = self.spawn_below_ceiling(kind, position, angle_from_radians(angle))?;
        Some(self.id_of(actor))
    }

    fn remove(&mut self, actor: GameActorId) -> bool {
        let Some(actor) = self.slot_of(actor).filter(|&actor| actor != PLAYER && !self.is_needed(actor)) else {
            return false;
        };
        self.retire(actor);
        true
    }

    fn set_position(&mut self, actor: GameActorId, position: Vector) -> bool {
        self.slot_of(actor).is_some_and(|actor| self.move_to(actor, position))
    }

    fn set_velocity(&mut self, actor: GameActorId, velocity: Vector) -> bool {
        let Some(actor) = self.slot_of(actor) else { return false };
        self.actors[actor].velocity = velocity.into();
        true
    }

    fn set_angle(&mut self, actor: GameActorId, angle: f64) -> bool {
        let Some(actor) = self.slot_of(actor) else { return false };
        self.actors[actor].angle = angle_from_radians(angle);
        true
    }

    fn set_target(&mut self, actor: GameActorId, target: GameActorId) -> bool {
        let found = self.slot_of(target);
        let Some(actor) = self.slot_of(actor).filter(|_| found.is_some() || target.0 == 0) else { return false };
        self.retarget(actor, found);
        true
    }

    fn set_state(&mut self, actor: GameActorId, state: &str) -> bool {
        self.slot_of(actor).is_some_and(|actor| self.enter_named_state(actor, state))
    }

    fn set_flag(&mut self, actor: GameActorId, flag: &str, is_set: bool) -> bool {
        let flag = self.or_warn(self.rules.flag_named(flag), "flag", flag);
        let Some((actor, flag)) = self.slot_of(actor).zip(flag) else { return false };
        self.set_flags(actor, flag, is_set);
        true
    }

    fn hurt(&mut self, actor: GameActorId, damage: i32, attacker: GameActorId) -> bool {
        let Some(victim) = self.slot_of(actor).filter(|&actor| self.actors[actor].is_vulnerable()) else {
            return false;
        };
        let attacker = self.slot_of(attacker);
        let origin = attacker.map(|attacker| self.centre_of(attacker));
        let damage = damage.min(Inventory::MAX_HEALTH);
        self.apply_damage(victim, DamageInfo { damage, attacker, origin, ..DamageInfo::default() });
        true
    }

    fn heal(&mut self, actor: GameActorId, amount: i32, limit: i32) -> bool {
        let Some(actor) = self.slot_of(actor).filter(|&actor| self.actors[actor].is_alive()) else { return false };
        let before = self.actors[actor].health;
        self.actors[actor].health = before.saturating_add(amount).min(limit).min(Inventory::MAX_HEALTH).max(before);
        self.actors[actor].health > before
    }

    fn attack(&mut self, actor: GameActorId, attack: &str) -> bool {
        let attack = self.or_warn(index_of(&self.rules.names.attacks, attack), "attack", attack).map(AttackId);
        let Some((actor, attack)) = self.slot_of(actor).zip(attack) else { return false };
        let slope = if actor == PLAYER { self.state.player.pitch } else { self.slope_to_target(actor) };
        Sim::attack(self, actor, attack, slope);
        true
    }

    fn set_count(&mut self, item: u32, name: &str, count: i32) {
        if let Some(item) = self.or_warn(self.find_item(item, name), "item", name) {
            self.set_item_count(item, count);
        }
    }

    fn select_weapon(&mut self, weapon: &str) -> bool {
        let item = self.or_warn(self.find_item(abi::PILASTER_ITEM_WEAPON, weapon), "item", weapon);
        let held = item.filter(|&item| self.item_count(item) > 0);
        let Some(PlayerItem::Weapon(weapon)) = held else { return false };
        self.state.player.weapon_state.wanted_weapon = Some(weapon);
        true
    }

    fn play_sound(&mut self, sound: &str, position: Option<Vector>) -> bool {
        // An entry may be a choice among several sounds, so the shortest that has this one is best.
        let entries = (0..).map(SoundId).zip(&self.rules.sounds).filter(|(_, names)| index_of(*names, sound).is_some());
        let found = entries.min_by_key(|(_, names)| names.len()).map(|(id, _)| id);
        Sim::play_sound(self, found, position.map(Into::into));
        self.or_warn(found, "sound", sound).is_some()
    }

    fn show_message(&mut self, text: &str) {
        if self.behaviours.messages.len() < MAX_MESSAGES_PER_TICK {
            self.behaviours.messages.push(text.chars().take(MAX_MESSAGE_CHARS).collect());
        }
    }

    fn run_action(&mut self, action: &str, tag: u32, activator: GameActorId) -> bool {
        let kind = action.parse().map_or_else(|_| TypeRef::Name(action.to_owned()), TypeRef::Number);
        let action = self.or_warn(self.rules.action_kinds.get(&kind).copied(), "action", action);
        let Some((action, activator)) = action.zip(self.slot_of(activator)) else {
            return false;
        };
        let target = if tag == abi::PILASTER_NO_TAG { TriggerTarget::Nothing } else { TriggerTarget::Tagged(Tag(tag)) };
        self.run_action_chain(action, target, Cause::by(activator))
    }
}
