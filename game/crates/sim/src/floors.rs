//! Floor and ceiling textures and sector effects: changing them, applying the effects, and running their timers.

use world::rules::{EffectChange, EffectId, ExitKind, FloorTextureChange, Physics, Plane, SectorEffect};
use world::{SectorId, TriggerTarget};

use crate::actor::{ActorSlot, PLAYER};
use crate::cause::Cause;
use crate::damage::DamageInfo;
use crate::floor_style::FloorStyle;
use crate::map_tables::SectorTimer;
use crate::{Inventory, Sim, SimEvent};

impl Sim {
    pub(crate) fn effect_in(&self, sector: SectorId) -> Option<&SectorEffect> {
        self.tables.effects[sector.0 as usize].map(|effect| &self.rules[effect])
    }

    pub(crate) fn floor_style(&self, sector: SectorId) -> FloorStyle {
        FloorStyle::new(self.map[sector].floor_surface, self.tables.effects[sector.0 as usize])
    }

    /// The texture and the effect that `sector` gets when it copies the sector `model`.
    pub(crate) fn copied_style(&self, sector: SectorId, model: SectorId, change: FloorTextureChange) -> FloorStyle {
        let effect = match change.effect {
            EffectChange::Keep => self.floor_style(sector).effect,
            EffectChange::Clear => None,
            EffectChange::Copy => self.floor_style(model).effect,
        };
        let surface = match change.plane {
            Plane::Floor => self.map[model].floor_surface,
            Plane::Ceiling => self.map[model].ceiling_surface,
        };
        FloorStyle::new(surface, effect)
    }

    /// Gives a sector the style's effect, and one of its planes the style's texture. Returns whether anything changed.
    pub(crate) fn change_plane(&mut self, sector: SectorId, plane: Plane, style: FloorStyle) -> bool {
        if plane == Plane::Floor {
            return self.change_floor(sector, style);
        }
        let ceiling = &mut self.map.sectors[sector.0 as usize].ceiling_surface;
        let is_new = std::mem::replace(ceiling, style.surface()) != style.surface();
        self.change_floor(sector, FloorStyle { effect: style.effect, ..self.floor_style(sector) }) || is_new
    }

    /// Animates a sector's light as an effect says. Returns whether the light was not already animated in that way.
    pub(crate) fn change_lighting(&mut self, sector: SectorId, effect: EffectId) -> bool {
        self.state.changed_lightings.insert(sector, effect);
        self.tables.lightings.insert(sector, effect) != Some(effect)
    }

    /// Changes a sector's floor style and records the change for saves. Returns whether the new style differs from the
    /// old.
    pub(crate) fn change_floor(&mut self, sector: SectorId, floor_style: FloorStyle) -> bool {
        let is_new = self.floor_style(sector) != floor_style;
        self.state.changed_floors.retain(|&(other, _)| other != sector);
        self.state.changed_floors.push((sector, floor_style));
        if self.rules.physics == Physics::Pilaster {
            self.state.changed_lightings.remove(&sector);
        }
        self.apply_floor_style(sector, floor_style);
        is_new
    }

    /// Sets a sector's floor style without recording the change.
    pub(crate) fn apply_floor_style(&mut self, sector: SectorId, style: FloorStyle) {
        self.map.sectors[sector.0 as usize].floor_surface = style.surface();
        self.tables.effects[sector.0 as usize] = style.effect;
        // In Doom, a sector's light goes on as it was when the sector's effect changes.
        if self.rules.physics == Physics::Pilaster {
            self.set_lighting(sector, style.effect);
        }
    }

    /// Sets the effect that animates a sector's light, without recording the change.
    pub(crate) fn set_lighting(&mut self, sector: SectorId, effect: Option<EffectId>) {
        match effect.filter(|&effect| self.rules[effect].lighting.is_some()) {
            Some(effect) => self.tables.lightings.insert(sector, effect),
            None => self.tables.lightings.remove(&sector),
        };
    }

    pub(crate) fn apply_floor_effects(&mut self) {
        let id = self.actors[PLAYER].sector;
        let feet = self.actors[PLAYER].body.feet;
        if feet > self.map[id].floor {
            return;
        }
        if self.tables.is_secret[id.0 as usize] && !self.state.secrets_found[id.0 as usize] {
            self.state.secrets_found[id.0 as usize] = true;
            self.state.tally.secrets.count += 1;
            self.events.push(SimEvent::Secret);
            self.play_sound(self.rules.player.secret_sound, None);
        }
        let Some(effect) = self.effect_in(id).cloned() else { return };
        if effect.damage > 0 && self.state.ticks.is_multiple_of(effect.damage_interval.into()) {
            let is_insulated = self.powers().any(|(power, _)| power.blocks_floor_damage);
            if !is_insulated || self.state.random.chance(effect.leak_chance) {
                self.play_sound(effect.sound, None);
                self.apply_damage(PLAYER, DamageInfo { damage: effect.damage, ..DamageInfo::default() });
            }
        }
        if effect.exit_health.is_some_and(|health| self.actors[PLAYER].health <= health) {
            self.finish_map(ExitKind::Normal, false);
        }
        if let Some(exit) = effect.exit {
            self.finish_map(exit, true);
        }
    }

    /// Kills the monsters that stand on a floor whose effect kills them.
    pub(crate) fn kill_grounded_monsters(&mut self) {
        if !self.tables.has_monster_killers {
            return;
        }
        for actor in self.actors.slots() {
            if self.is_on_killing_floor(actor) {
                self.apply_damage(actor, DamageInfo { damage: Inventory::MAX_HEALTH, ..DamageInfo::default() });
            }
        }
    }

    fn is_on_killing_floor(&self, actor: ActorSlot) -> bool {
        let data = &self.actors[actor];
        data.is_here()
            && data.is_alive()
            && self.effect_in(data.sector).is_some_and(|effect| effect.kills_monsters)
            && data.is_on_ground()
            && !data.flies()
            && !self.counts_as_player(actor)
    }

    /// Whether the player is in a sector whose effect ends the map. Such a sector must not let the player die first.
    pub fn is_in_exit_sector(&self) -> bool {
        self.effect_in(self.actors[PLAYER].sector).is_some_and(|effect| effect.exit_health.is_some())
    }

    pub(crate) fn run_timers(&mut self) {
        for position in 0..self.tables.timers.len() {
            let SectorTimer { sector, action, tick } = self.tables.timers[position];
            if self.state.ticks == u64::from(tick) {
                self.run_action_chain(action, TriggerTarget::Sector(sector), Cause::by(PLAYER));
            }
        }
    }
}
