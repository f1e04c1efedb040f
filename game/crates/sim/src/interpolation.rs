//! The game's state as it is drawn: interpolated between two ticks, and with lighting effects applied.

use world::rules::{ActorFlags, LightEffect, StepId, ThingId};
use world::{Pose, Sector, SectorId, Sprite};

use crate::{Sim, SimActor};

/// Options for drawing lights. Neither option affects the simulation.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LightOptions {
    /// Lights that would blink, flicker or glow stay at a steady level.
    pub are_calm: bool,
    /// Light that is added to every sector, for example by a muzzle flash or a power-up.
    pub extra_light: u8,
}

/// The actor behind one sprite.
#[derive(Clone, Copy)]
pub struct SpriteOwner {
    pub serial: u32,
    pub kind: ThingId,
    pub health: i32,
    pub step: StepId,
    pub sector: SectorId,
    pub is_solid: bool,
    pub is_awake: bool,
}

/// The sectors and sprites to draw in one frame.
#[derive(Default)]
pub struct InterpolatedScene {
    pub sectors: Vec<Sector>,
    pub sprites: Vec<Sprite>,
    /// The actor that each sprite shows.
    pub owners: Vec<SpriteOwner>,
    /// The tick and the options for which `sectors` was last brought up to date.
    last_update: Option<(u64, LightOptions)>,
}

impl InterpolatedScene {
    /// Interpolates at `fraction` of the last tick, from 0 to 1. Pass the same [`Sim`] on every call.
    pub fn update(&mut self, sim: &Sim, fraction: f64, lights: LightOptions) {
        if self.last_update.is_none() {
            self.sectors.clone_from(&sim.map.sectors);
            self.sprites.reserve(sim.actors.capacity());
            self.owners.reserve(sim.actors.capacity());
        }
        if self.last_update != Some((sim.ticks(), lights)) {
            self.last_update = Some((sim.ticks(), lights));
            for (shown, real) in self.sectors.iter_mut().zip(&sim.map.sectors) {
                shown.floor = real.floor;
                shown.ceiling = real.ceiling;
                shown.floor_surface = real.floor_surface;
                shown.ceiling_surface = real.ceiling_surface;
                shown.light = real.light.saturating_add(lights.extra_light);
            }
            for (sector, effect) in sim.lightings() {
                let own = sim.map[sector].light;
                let dimmest_neighbour = sim.tables.dimmest_neighbour[sector.0 as usize];
                // If no neighbour is dimmer, a blinking light goes completely dark.
                let default_depth = if effect.lighting == Some(LightEffect::Blink) { own } else { 0 };
                let depth = effect.dim_amount.unwrap_or(if dimmest_neighbour < own {
                    own - dimmest_neighbour
                } else {
                    default_depth
                });
                let corner = sim.tables.bounds[sector.0 as usize].min;
                let dimming = effect.dimming(sim.ticks(), corner, lights.are_calm) * f64::from(depth);
                self.sectors[sector.0 as usize].light =
                    own.saturating_sub(dimming as u8).saturating_add(lights.extra_light);
            }
        }
        for mover in sim.movers() {
            let shown = &mut self.sectors[mover.sector.0 as usize];
            let real = &sim.map[mover.sector];
            // A sector's floor and ceiling may each have a mover.
            if mover.floor_rise != 0.0 {
                shown.floor = real.floor - mover.floor_rise * (1.0 - fraction);
            }
            if mover.ceiling_rise != 0.0 {
                shown.ceiling = real.ceiling - mover.ceiling_rise * (1.0 - fraction);
            }
        }
        self.sprites.clear();
        self.owners.clear();
        for actor in sim.actors() {
            let Some(step_id) = actor.step() else { continue };
            let step = &sim.rules[step_id];
            let Some(frame) = step.frame.filter(|_| !actor.flags.has(ActorFlags::INVISIBLE)) else { continue };
            let (at, height) = actor.interpolated_position(fraction);
            let light = self.sectors[actor.sector.0 as usize].light;
            self.sprites.push(Sprite {
                pose: Pose { at, angle: actor.angle },
                height,
                light: if step.is_bright { 255 } else { light },
                frame,
                is_shadow: actor.flags.has(ActorFlags::SHADOW),
                is_translucent: actor.flags.has(ActorFlags::TRANSLUCENT),
            });
            let SimActor { serial, kind, health, sector, .. } = *actor;
            let is_solid = actor.is_solid();
            let is_awake = actor.is_awake();
            self.owners.push(SpriteOwner { serial, kind, health, step: step_id, sector, is_solid, is_awake });
        }
    }
}
