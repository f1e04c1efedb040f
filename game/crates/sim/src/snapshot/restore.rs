//! Turns a [`Snapshot`] back into a running game.
//!
//! A snapshot comes from a file, so every name, index and number in it is checked: none may make a tick panic or
//! hang. Each function here gives `None` for a value that does not fit the map and the rules.

use std::collections::BTreeMap;

use world::rules::{
    ActionBehaviour, ActionId, ActorFlags, AttackId, EffectId, PowerId, SkillId, StateNames, ThingId, WeaponId,
};
use world::{Angle, Point, Pose, SectorId, Surface, Tag, TextureUse, TriggerId, TypeRef};

use super::{
    Carry, SavedActor, SavedAnimation, SavedCeiling, SavedControlSector, SavedCount, SavedEnding, SavedFloor,
    SavedLighting, SavedMover, SavedPhase, SavedPlayer, Snapshot,
};
use crate::actor::{ActorHandle, ActorSlot, AiState, PLAYER, Presence, SimActor};
use crate::body::{BodyPosition, Headroom};
use crate::floor_style::FloorStyle;
use crate::movers::{Mover, MoverPhase};
use crate::music_changes::MusicState;
use crate::player::HeldPower;
use crate::random::Random;
use crate::scrollers::ControlSector;
use crate::state_cursor::StateCursor;
use crate::triggers::PressedSwitch;
use crate::{Inventory, Outcome, Sim, SimPlayer, SimState, Tally, WeaponState};

/// No height, count or time in a real game comes near this.
const LARGEST_NUMBER: f64 = 1e9;
/// The limit on a saved actor's horizontal speed, in map units per tick.
const MAX_SPEED: f64 = 1024.0;

impl Sim {
    /// Loads a snapshot. Returns `false`, and changes nothing, if the snapshot does not fit this map and these rules.
    #[must_use]
    pub fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let reader = SnapshotReader::new(self, snapshot);
        let (Some(state), Some(actors)) = (reader.state(snapshot), reader.actors(&snapshot.actors)) else {
            return false;
        };
        let Some(ceilings) = reader.ceilings(&snapshot.mechanisms.changed_ceilings) else { return false };
        if !self.restore_gameplay(&snapshot.gameplay, snapshot.ticks) {
            return false;
        }
        let old = std::mem::replace(&mut self.state, state);
        for PressedSwitch { trigger, .. } in old.switches_on {
            self.flip_switch(trigger, false);
        }
        for sector in old.changed_lightings.into_keys() {
            self.set_lighting(sector, self.tables.initial_floors[sector.0 as usize].effect);
        }
        for (sector, _) in old.changed_floors {
            self.apply_floor_style(sector, self.tables.initial_floors[sector.0 as usize]);
        }
        for (sector, floor_style) in self.state.changed_floors.clone() {
            self.apply_floor_style(sector, floor_style);
        }
        for (sector, effect) in self.state.changed_lightings.clone() {
            self.set_lighting(sector, Some(effect));
        }
        for (sector, ceiling) in self.map.sectors.iter_mut().zip(ceilings) {
            sector.ceiling_surface = ceiling;
        }
        for PressedSwitch { trigger, .. } in self.state.switches_on.clone() {
            self.flip_switch(trigger, true);
        }
        for (sector, saved) in self.map.sectors.iter_mut().zip(&snapshot.sectors) {
            sector.floor = saved.floor;
            sector.ceiling = saved.ceiling;
            sector.light = saved.light;
        }
        self.actors.refill(actors);
        self.actors.last_serial = snapshot.last_id;
        self.events.clear();
        self.impacts.clear();
        true
    }
}

/// Looks up what a snapshot refers to.
struct SnapshotReader<'a> {
    sim: &'a Sim,
    slots_by_id: BTreeMap<u32, ActorSlot>,
    flats_by_name: BTreeMap<&'a str, u32>,
    attacks_by_name: BTreeMap<&'a str, AttackId>,
}

impl<'a> SnapshotReader<'a> {
    fn new(sim: &'a Sim, snapshot: &Snapshot) -> Self {
        let flats = (0..).zip(&sim.map.textures).filter(|(_, texture)| texture.used_as == TextureUse::Flat);
        Self {
            sim,
            slots_by_id: snapshot.actors.iter().map(|actor| (actor.id, ActorSlot(actor.slot as usize))).collect(),
            attacks_by_name: sim.rules.names.attacks.iter().map(String::as_str).zip((0..).map(AttackId)).collect(),
            flats_by_name: flats.map(|(index, texture)| (texture.name.as_str(), index)).collect(),
        }
    }

    fn state(&self, saved: &Snapshot) -> Option<SimState> {
        let map = &self.sim.map;
        require(saved.sectors.len() == map.sectors.len())?;
        for sector in &saved.sectors {
            bounded(sector.floor)?;
            bounded(sector.ceiling)?;
        }
        bounded(saved.ticks as f64)?;
        let skill = self.sim.rules.skills.iter().position(|skill| skill.name == saved.skill)?;
        let switches = saved
            .switches_on
            .iter()
            .map(|switch| Some(PressedSwitch { trigger: self.trigger(switch.trigger)?, until: switch.until }));
        let floors = saved.changed_floors.iter();
        Some(SimState {
            ticks: saved.ticks,
            random: Random(saved.random),
            skill: SkillId(skill as u32),
            player: self.player(&saved.player)?,
            movers: saved.movers.iter().map(|mover| self.mover(mover)).collect::<Option<_>>()?,
            sectors_with_noise: flags(&saved.sectors_with_noise, map.sectors.len())?,
            secrets_found: flags(&saved.secrets_found, map.sectors.len())?,
            triggers_spent: flags(&saved.triggers_spent, map.triggers.len())?,
            lines_seen: flags(&saved.lines_seen, map.lines.len())?,
            switches_on: switches.collect::<Option<_>>()?,
            tally: Tally {
                kills: count(saved.kills)?,
                treasures: count(saved.treasures)?,
                secrets: count(saved.secrets)?,
                _more: (),
            },
            music: MusicState {
                playing: saved.music.playing,
                wanted: saved.music.wanted,
                ticks_to_change: saved.music.ticks_to_change,
            },
            outcome: saved.ending.map(|ending| match ending {
                SavedEnding::Finished { .. } => Outcome::Finished,
                SavedEnding::Restart => Outcome::Restart,
            }),
            took_secret_exit: matches!(saved.ending, Some(SavedEnding::Finished { by_secret_exit: true, .. })),
            finished_dead: matches!(saved.ending, Some(SavedEnding::Finished { while_dead: true, .. })),
            changed_floors: floors
                .map(|change| Some((self.sector(change.sector)?, self.floor(&change.floor)?)))
                .collect::<Option<_>>()?,
            changed_lightings: self.lightings(&saved.mechanisms.changed_lightings)?,
            triggers_reversed: flags(&saved.mechanisms.triggers_reversed, map.triggers.len())?,
            control_sectors: self.control_sectors(&saved.mechanisms.control_sectors)?,
        })
    }

    /// Every sector's ceiling texture.
    fn ceilings(&self, saved: &[SavedCeiling]) -> Option<Vec<Surface>> {
        let mut ceilings = self.sim.tables.initial_ceilings.clone();
        for SavedCeiling { sector, texture } in saved {
            let style = self.floor(&SavedFloor { texture: texture.clone(), effect: None })?;
            *ceilings.get_mut(*sector as usize)? = style.surface();
        }
        Some(ceilings)
    }

    fn lightings(&self, saved: &[SavedLighting]) -> Option<BTreeMap<SectorId, EffectId>> {
        let effect = |name: &str| position(&self.sim.rules.names.effects, name).map(EffectId);
        saved.iter().map(|lighting| Some((self.sector(lighting.sector)?, effect(&lighting.effect)?))).collect()
    }

    /// A control sector that the snapshot lacks is as it was when the map began.
    fn control_sectors(&self, saved: &[SavedControlSector]) -> Option<Vec<ControlSector>> {
        let by_sector = BTreeMap::from_iter(saved.iter().map(|control| (control.sector, control)));
        let restored = |&control: &ControlSector| {
            let saved = by_sector.get(&control.sector.0);
            let rise = bounded(saved.map_or(0.0, |saved| saved.rise))?;
            let summed_rise = saved.map_or(0.0, |saved| saved.summed_rise);
            bounded(summed_rise / LARGEST_NUMBER)?;
            Some(ControlSector { rise, last_rise: 0.0, summed_rise, ..control })
        };
        self.sim.state.control_sectors.iter().map(restored).collect()
    }

    fn player(&self, saved: &SavedPlayer) -> Option<SimPlayer> {
        let rules = &self.sim.rules;
        require(saved.weapon.ticks_lowered.max(saved.ticks_dead) < u8::MAX)?;
        let weapon = optional(saved.weapon.name.as_deref(), |name| self.weapon(name))?;
        let states = weapon.map(|weapon| &rules[weapon].states);
        let flash_cursor = optional(saved.weapon.flash.as_ref(), |flash| cursor(flash, states))?;
        let powers = saved.powers.iter();
        Some(SimPlayer {
            inventory: self.inventory(&saved.carry)?,
            weapon_state: WeaponState {
                weapon,
                wanted_weapon: optional(saved.carry.in_hand.as_deref(), |name| self.weapon(name))?,
                ticks_lowered: saved.weapon.ticks_lowered,
                is_firing: saved.weapon.is_firing,
                cursor: cursor(&saved.weapon.animation, states)?,
                flash_cursor: flash_cursor.unwrap_or(StateCursor::at(None)),
                previous_ticks_lowered: saved.weapon.ticks_lowered,
                is_refiring: saved.weapon.is_refiring,
                is_trigger_held: saved.weapon.is_trigger_held,
            },
            pitch: bounded(saved.pitch)?,
            step_lag: bounded(saved.step_lag)?,
            ticks_dead: saved.ticks_dead,
            was_using: saved.was_using,
            was_firing: saved.was_firing,
            ticks_frozen: saved.ticks_frozen,
            powers: powers
                .map(|power| {
                    let id = PowerId(position(&rules.names.powers, &power.name)?);
                    Some(HeldPower { power: id, taken_at: power.taken_at })
                })
                .collect::<Option<_>>()?,
        })
    }

    fn inventory(&self, saved: &Carry) -> Option<Inventory> {
        let rules = &self.sim.rules;
        require((0.0..=1.0).contains(&saved.absorbs))?;
        require((0..=Inventory::MAX_HEALTH).contains(&saved.armour))?;
        let key = |name: &String| Some(rules.keys.binary_search_by(|key| key.name.cmp(name)).ok()? as u32);
        let keys: Vec<u32> = saved.keys.iter().map(key).collect::<Option<_>>()?;
        let weapons: Vec<u32> = saved.weapons.iter().map(|name| Some(self.weapon(name)?.0)).collect::<Option<_>>()?;
        Some(Inventory {
            armour: saved.armour,
            absorbs: saved.absorbs,
            ammo: rules.ammo.iter().map(|ammo| saved.ammo.get(&ammo.name).copied()).collect::<Option<_>>()?,
            weapons: flags(&weapons, rules.weapons.len())?,
            keys: flags(&keys, rules.keys.len())?,
            has_pack: saved.has_pack,
        })
    }

    /// Every slot up to the last one in use, with the free ones marked as gone.
    fn actors(&self, saved: &[SavedActor]) -> Option<Vec<SimActor>> {
        let player = saved.first()?;
        require(ActorSlot(player.slot as usize) == PLAYER && !player.is_waiting)?;
        let max_slots = self.sim.actors.max_slots.max(1 + self.sim.map.things.len());
        let mut actors = Vec::with_capacity(saved.len());
        for saved in saved {
            let slot = saved.slot as usize;
            require((actors.len()..max_slots).contains(&slot))?;
            let actor = self.actor(saved)?;
            actors.resize(slot, SimActor { presence: Presence::Gone, health: 0, ..actor });
            actors.push(actor);
        }
        Some(actors)
    }

    fn actor(&self, saved: &SavedActor) -> Option<SimActor> {
        let rules = &self.sim.rules;
        // The player's body has no table, and a game may give the name "player" to a thing of its own.
        let kind = match ActorSlot(saved.slot as usize) {
            PLAYER => ThingId::PLAYER,
            _ => *rules.thing_kinds.get(&TypeRef::Name(saved.kind.clone()))?,
        };
        require((0..=Inventory::MAX_HEALTH).contains(&saved.health))?;
        require(saved.velocity[..2].iter().all(|speed| speed.abs() < MAX_SPEED))?;
        bounded(saved.velocity[2])?;
        let body = BodyPosition { at: point(saved.at)?, feet: bounded(saved.feet)? };
        let mut flags = rules[kind].flags;
        for name in &saved.changed_flags {
            flags.0 ^= rules.flag_named(name)?.0;
        }
        flags.set(ActorFlags::SOLID, saved.is_solid);
        flags.set(ActorFlags::AMBUSH, saved.ai.is_ambush);
        Some(SimActor {
            kind,
            serial: saved.id,
            angle: Angle(saved.angle),
            health: saved.health,
            sector: self.sector(saved.sector)?,
            tag: saved.tag.map(Tag),
            presence: if saved.is_waiting { Presence::Waiting } else { Presence::Here },
            body,
            previous_body: body,
            glide_ticks: 1,
            headroom: Headroom { floor: bounded(saved.floor)?, ceiling: bounded(saved.ceiling)? },
            velocity: saved.velocity,
            cursor: cursor(&saved.animation, Some(&rules[kind].states))?,
            flags,
            trigger: optional(saved.trigger, |trigger| self.trigger(trigger))?,
            contact_attack: optional(saved.attack.as_deref(), |name| self.attacks_by_name.get(name).copied())?,
            owner: saved.owner.map(|id| self.handle(id)),
            ai: AiState {
                target: saved.ai.target.map(|id| self.handle(id)),
                tracer: saved.ai.tracer.map(|id| self.handle(id)),
                is_blocked: saved.ai.is_blocked,
                next_steer_tick: saved.ai.steers_at,
                next_missile_tick: saved.ai.rested_at,
                next_retarget_tick: saved.ai.forgives_at,
                died_at: saved.ai.died_at,
                overkill: saved.ai.overkill.try_into().ok()?,
                things_sent: saved.ai.things_sent,
            },
            home: optional(saved.start, |start| Some(Pose { at: point(start.at)?, angle: Angle(start.angle) }))?,
        })
    }

    /// The actor may have been removed. Its handle then finds nothing, as it did before the game was saved.
    fn handle(&self, id: u32) -> ActorHandle {
        ActorHandle::new(self.slots_by_id.get(&id).copied().unwrap_or(ActorSlot::MISSING), id)
    }

    fn mover(&self, saved: &SavedMover) -> Option<Mover> {
        let rules = &self.sim.rules;
        let action = ActionId(position(&rules.names.actions, &saved.action)?);
        require(matches!(rules[action].behaviour, ActionBehaviour::Move(_)))?;
        Some(Mover {
            sector: self.sector(saved.sector)?,
            action,
            home: bounded(saved.home)?,
            goal: bounded(saved.goal)?,
            floor_rise: 0.0,
            ceiling_rise: 0.0,
            phase: match saved.phase {
                SavedPhase::Out => MoverPhase::Out,
                SavedPhase::Waiting { ticks_left } => MoverPhase::Waiting(ticks_left),
                SavedPhase::Back => MoverPhase::Back,
                SavedPhase::Resting { ticks_left } => MoverPhase::Resting(ticks_left),
            },
            is_paused: saved.is_paused,
            is_crushing: saved.is_crushing,
            is_reversed: saved.is_reversed,
            lit_tag: saved.lit_tag.map(Tag),
            floor_style: optional(saved.floor_after.as_ref(), |floor| self.floor(floor))?,
        })
    }

    fn floor(&self, saved: &SavedFloor) -> Option<FloorStyle> {
        let effects = &self.sim.rules.names.effects;
        Some(FloorStyle {
            texture: optional(saved.texture.as_deref(), |name| self.flats_by_name.get(name).copied())?,
            effect: optional(saved.effect.as_deref(), |name| position(effects, name).map(EffectId))?,
        })
    }

    fn weapon(&self, name: &str) -> Option<WeaponId> {
        let index = self.sim.rules.weapons.binary_search_by(|weapon| weapon.name.as_str().cmp(name)).ok()?;
        Some(WeaponId(index as u32))
    }

    fn sector(&self, index: u32) -> Option<SectorId> {
        ((index as usize) < self.sim.map.sectors.len()).then_some(SectorId(index))
    }

    fn trigger(&self, index: u32) -> Option<TriggerId> {
        ((index as usize) < self.sim.map.triggers.len()).then_some(TriggerId(index))
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn bounded(number: f64) -> Option<f64> {
    (number.abs() < LARGEST_NUMBER).then_some(number)
}

/// Reads a value that may be absent. The outer `None` means that the value was present and invalid.
fn optional<Saved, Read>(saved: Option<Saved>, read: impl FnOnce(Saved) -> Option<Read>) -> Option<Option<Read>> {
    match saved {
        Some(saved) => read(saved).map(Some),
        None => Some(None),
    }
}

fn position(sorted_names: &[String], name: &str) -> Option<u32> {
    Some(sorted_names.binary_search_by(|known| known.as_str().cmp(name)).ok()? as u32)
}

fn point(units: [f64; 2]) -> Option<Point> {
    units.iter().all(|along| along.abs() <= Point::LIMIT).then(|| Point::from_units(units))
}

fn count(SavedCount { count, total }: SavedCount) -> Option<world::Progress> {
    bounded(count.max(total).into())?;
    Some(world::Progress { count, total })
}

fn flags(set: &[u32], length: usize) -> Option<Vec<bool>> {
    let mut flags = vec![false; length];
    for &index in set {
        *flags.get_mut(index as usize)? = true;
    }
    Some(flags)
}

fn cursor(saved: &SavedAnimation, states: Option<&StateNames>) -> Option<StateCursor> {
    let step = optional(saved.state.as_deref(), |state| states?.step(state, saved.step))?;
    Some(StateCursor { step, has_begun: saved.has_begun, ticks_left: saved.ticks_left })
}
