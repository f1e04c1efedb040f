//! What a floor looks like and does: changing it, standing on it, and the timers of effects.

use world::rules::{EffectId, Exit, NewEffect};
use world::{SectorId, Surface, Target, TextureId};

use crate::actors::PLAYER;
use crate::damage::Blow;
use crate::{Event, Sim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flooring {
    /// With none, the sky.
    pub texture: Option<u32>,
    pub effect: Option<EffectId>,
}

impl Flooring {
    pub fn new(surface: Surface, effect: Option<EffectId>) -> Self {
        Self { texture: surface.texture().map(|texture| texture.0), effect }
    }
}

impl Sim {
    pub(crate) fn flooring(&self, sector: SectorId) -> Flooring {
        Flooring::new(self.map[sector].floor_surface, self.layout.effects.get(&sector).copied())
    }

    /// What a sector's becomes, after a model's.
    pub(crate) fn flooring_like(&self, sector: SectorId, model: SectorId, effect: NewEffect) -> Flooring {
        let effect = match effect {
            NewEffect::Keep => self.flooring(sector).effect,
            NewEffect::Clear => None,
            NewEffect::Copy => self.flooring(model).effect,
        };
        Flooring { effect, ..self.flooring(model) }
    }

    /// Whether it changed.
    pub(crate) fn refloor(&mut self, sector: SectorId, flooring: Flooring) -> bool {
        let is_new = self.flooring(sector) != flooring;
        self.state.floorings.retain(|&(other, _)| other != sector);
        self.state.floorings.push((sector, flooring));
        self.lay(sector, flooring);
        is_new
    }

    pub(crate) fn lay(&mut self, sector: SectorId, Flooring { texture, effect }: Flooring) {
        self.map.sectors[sector.0 as usize].floor_surface =
            texture.map_or(Surface::Sky, |texture| Surface::Texture(TextureId(texture)));
        match effect {
            Some(effect) => self.layout.effects.insert(sector, effect),
            None => self.layout.effects.remove(&sector),
        };
    }

    pub(crate) fn feel_floor(&mut self) {
        let (id, feet) = (self.actors[PLAYER].sector, self.actors[PLAYER].body.feet);
        if feet > self.map[id].floor {
            return;
        }
        if self.layout.is_secret[id.0 as usize] && !std::mem::replace(&mut self.state.found[id.0 as usize], true) {
            self.state.tally.secrets[0] += 1;
            self.events.push(Event::Secret);
            self.play_sound(self.rules.player.secret_sound, None);
        }
        let Some(effect) = self.layout.effects.get(&id).map(|&effect| self.rules[effect].clone()) else { return };
        if effect.damage > 0 && self.state.ticks.is_multiple_of(effect.every.into()) {
            let is_insulated = self.powers().any(|(power, _)| power.insulates);
            if !is_insulated || self.state.random.chance(effect.leaks) {
                self.play_sound(effect.sound, None);
                self.hurt(PLAYER, Blow { damage: effect.damage, ..Blow::default() });
            }
        }
        if effect.exits_at.is_some_and(|health| self.actors[PLAYER].health <= health) {
            self.finish(Exit::Usual, false);
        }
    }

    /// A floor that ends the map must not let the player die first.
    pub(crate) fn is_on_an_exit(&self) -> bool {
        let effect = self.layout.effects.get(&self.actors[PLAYER].sector);
        effect.is_some_and(|&effect| self.rules[effect].exits_at.is_some())
    }

    pub(crate) fn run_timers(&mut self) {
        for place in 0..self.layout.timers.len() {
            let (sector, action, tick) = self.layout.timers[place];
            if self.state.ticks == u64::from(tick) {
                self.respond_in_turn(action, Target::Sector(sector), PLAYER, None);
            }
        }
    }
}
