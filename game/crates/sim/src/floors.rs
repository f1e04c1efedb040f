//! Floor textures and sector effects: changing them, applying them to the player, and running their timers.

use world::rules::{EffectChange, ExitKind};
use world::{SectorId, Surface, TextureId, TriggerTarget};

use crate::actor::PLAYER;
use crate::damage::DamageInfo;
use crate::floor_style::FloorStyle;
use crate::map_tables::SectorTimer;
use crate::{Sim, SimEvent};

impl Sim {
    pub(crate) fn floor_style(&self, sector: SectorId) -> FloorStyle {
        FloorStyle::new(self.map[sector].floor_surface, self.tables.effects.get(&sector).copied())
    }

    /// The floor style that `sector` gets when it copies the sector `model`.
    pub(crate) fn copied_floor_style(&self, sector: SectorId, model: SectorId, effect: EffectChange) -> FloorStyle {
        let effect = match effect {
            EffectChange::Keep => self.floor_style(sector).effect,
            EffectChange::Clear => None,
            EffectChange::Copy => self.floor_style(model).effect,
        };
        FloorStyle { effect, ..self.floor_style(model) }
    }

    /// Changes a sector's floor style and records the change for saves. Returns whether the new style differs from the
    /// old.
    pub(crate) fn change_floor(&mut self, sector: SectorId, floor_style: FloorStyle) -> bool {
        let is_new = self.floor_style(sector) != floor_style;
        self.state.changed_floors.retain(|&(other, _)| other != sector);
        self.state.changed_floors.push((sector, floor_style));
        self.apply_floor_style(sector, floor_style);
        is_new
    }

    /// Sets a sector's floor style without recording the change.
    pub(crate) fn apply_floor_style(&mut self, sector: SectorId, FloorStyle { texture, effect }: FloorStyle) {
        self.map.sectors[sector.0 as usize].floor_surface =
            texture.map_or(Surface::Sky, |texture| Surface::Texture(TextureId(texture)));
        match effect {
            Some(effect) => self.tables.effects.insert(sector, effect),
            None => self.tables.effects.remove(&sector),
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
        let Some(effect) = self.tables.effects.get(&id).map(|&effect| self.rules[effect].clone()) else { return };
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
    }

    /// Whether the player is in a sector whose effect ends the map. Such a sector must not let the player die first.
    pub fn is_in_exit_sector(&self) -> bool {
        let effect = self.tables.effects.get(&self.actors[PLAYER].sector);
        effect.is_some_and(|&effect| self.rules[effect].exit_health.is_some())
    }

    pub(crate) fn run_timers(&mut self) {
        for position in 0..self.tables.timers.len() {
            let SectorTimer { sector, action, tick } = self.tables.timers[position];
            if self.state.ticks == u64::from(tick) {
                self.run_action_chain(action, TriggerTarget::Sector(sector), PLAYER, None);
            }
        }
    }
}
