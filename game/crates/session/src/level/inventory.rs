//! Shows the player, and all that they carry, in the public types.

use pilaster_api::world::{ActorId, Ammo, HeldWeapon, Inventory, Key, Player, Power, SpriteId, Weapon};
use sim::Sim;
use world::rules::{self, FrameId, ThingId};

use super::ActiveLevel;
use super::position;

/// A power blinks for its last this many ticks.
const WARNING_TICKS: u64 = 128;
const BLINK_TICKS: u64 = 32;

/// The player's powers whose look is drawn in this frame.
pub fn showing_powers(sim: &Sim) -> impl Iterator<Item = &rules::PowerRule> {
    sim.powers().filter(|&(power, age)| is_showing(power, age)).map(|(power, _)| power)
}

fn is_showing(power: &rules::PowerRule, age: u64) -> bool {
    let ticks_left = power.duration.map_or(u64::MAX, |lasts| u64::from(lasts) - age);
    let is_blinked_on = ticks_left > WARNING_TICKS || ticks_left % BLINK_TICKS >= BLINK_TICKS / 2;
    power.visible_ticks.is_none_or(|shows| age < shows.into()) && is_blinked_on
}

fn sprite_id(frame: Option<FrameId>) -> Option<SpriteId> {
    frame.map(|frame| SpriteId(frame.0))
}

impl ActiveLevel {
    pub(super) fn public_player(&self) -> Player<'_> {
        let body = self.sim.player_actor();
        let feet_at = |fraction: f64| {
            let (at, height) = body.interpolated_position(fraction);
            position(at, height)
        };
        let camera = self.viewpoint.player_camera;
        Player {
            id: ActorId(body.serial),
            position: feet_at(self.viewpoint.fraction),
            eye: position(camera.at, camera.height),
            angle: camera.angle.radians(),
            pitch: camera.pitch,
            velocity: [0, 1, 2].map(|axis| feet_at(1.0)[axis] - feet_at(0.0)[axis]),
            is_on_ground: body.is_on_ground(),
            speed: self.player_speed(),
            sector: body.sector,
            health: body.health.max(0),
            full_health: self.sim.rules()[ThingId::PLAYER].health,
            armour: self.sim.player().inventory.armour,
            held_weapon: self.held_weapon(),
            inventory: self,
        }
    }

    fn held_weapon(&self) -> Option<HeldWeapon<'_>> {
        let rules = self.sim.rules();
        let body = self.sim.player_actor();
        let state = self.sim.player().weapon_state;
        let weapon = &rules[state.weapon?];
        let step = state.step().map(|step| &rules[step]);
        let is_bright = step.is_some_and(|step| step.is_bright);

        let flash_step = state.flash_step().map(|step| &rules[step]);
        let shift = step.map_or([0; 2], |step| step.shift);
        let light = self.sprite_light(body.sector).unwrap_or(self.drawn_sectors()[body.sector.0 as usize].light);
        Some(HeldWeapon {
            name: &weapon.name,
            ammo: weapon.ammo.and_then(|ammo| self.ammo(ammo.0)),
            is_firing: state.is_firing,
            sprite: sprite_id(step.and_then(|step| step.frame)),
            flash: sprite_id(flash_step.and_then(|step| step.frame).or(step.and_then(|step| step.flash))),
            light: if is_bright { u8::MAX } else { light },
            is_bright,
            scale: weapon.scale,
            origin: [0, 1].map(|axis| weapon.origin[axis] + f64::from(shift[axis])),
            lowered: self.sim.weapon_lowered(self.viewpoint.fraction),
            _more: (),
        })
    }
}

impl Inventory for ActiveLevel {
    fn ammo(&self, index: u32) -> Option<Ammo<'_>> {
        let rule = self.sim.rules().ammo.get(index as usize)?;
        let inventory = &self.sim.player().inventory;
        Some(Ammo {
            name: &rule.name,
            count: inventory.ammo[index as usize],
            limit: inventory.max_ammo(rules::AmmoId(index), self.sim.rules()),
            icon: sprite_id(rule.icon),
            _more: (),
        })
    }

    fn key(&self, index: u32) -> Option<Key<'_>> {
        let rule = self.sim.rules().keys.get(index as usize)?;
        let is_owned = self.sim.player().inventory.keys[index as usize];
        Some(Key { name: &rule.name, is_owned, colour: rule.colour, icon: sprite_id(rule.icon), _more: () })
    }

    fn weapon(&self, index: u32) -> Option<Weapon<'_>> {
        let rule = self.sim.rules().weapons.get(index as usize)?;
        let is_owned = self.sim.player().inventory.weapons[index as usize];
        let ammo = rule.ammo.map(|ammo| self.sim.rules()[ammo].name.as_str());
        Some(Weapon { name: &rule.name, slot: rule.slot, ammo, is_owned, _more: () })
    }

    fn power(&self, index: u32) -> Option<Power<'_>> {
        let (rule, age) = self.sim.powers().nth(index as usize)?;
        let rules = self.sim.rules();
        let id = rules.powers.element_offset(rule)?;
        Some(Power {
            name: &rules.names.powers[id],
            ticks_left: rule.duration.map(|lasts| u64::from(lasts) - age),
            is_invulnerability: rule.makes_invulnerable,
            is_invisibility: rule.monster_aim_error > 0.0,
            is_showing: is_showing(rule, age),
            colour_table: rule.colormap.and_then(|table| self.art.colormaps.get(usize::from(table))),
            _more: (),
        })
    }
}
