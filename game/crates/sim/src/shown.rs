//! The game as it is to be drawn: between two ticks, and with its lights blinking.

use world::rules::{Lighting, ThingId};
use world::{Pose, Sector, Sprite};

use crate::Sim;

/// How the player wants lights to be shown. Neither changes the game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lights {
    pub are_calm: bool,
    /// Added to every sector's, as by a muzzle's flash or a power.
    pub glare: u8,
}

#[derive(Default)]
pub struct Shown {
    pub sectors: Vec<Sector>,
    pub sprites: Vec<Sprite>,
    /// For each sprite, its actor's serial and kind, and whether it is in the way.
    pub owners: Vec<(u32, ThingId, bool)>,
    /// What `sectors` were last copied for.
    copied: Option<(u64, Lights)>,
}

impl Shown {
    /// `fraction` is how far through the last tick. Give it the same game each time.
    pub fn update(&mut self, sim: &Sim, fraction: f64, lights: Lights) {
        if self.copied.is_none() {
            self.sectors.clone_from(&sim.map.sectors);
            self.sprites.reserve(sim.actors.capacity());
            self.owners.reserve(sim.actors.capacity());
        }
        if self.copied.replace((sim.ticks(), lights)) != self.copied {
            for (shown, real) in self.sectors.iter_mut().zip(&sim.map.sectors) {
                (shown.floor, shown.ceiling, shown.floor_surface) = (real.floor, real.ceiling, real.floor_surface);
                shown.light = real.light.saturating_add(lights.glare);
            }
            for (sector, effect) in sim.effects() {
                let (own, dimmest) = (sim.map[sector].light, sim.layout.dimmest[sector.0 as usize]);
                // With no dimmer neighbour, a blink goes right out.
                let alone = if effect.lighting == Some(Lighting::Blink) { own } else { 0 };
                let depth = effect.dims.unwrap_or(if dimmest < own { own - dimmest } else { alone });
                let dimming = effect.dimming(sim.ticks(), sim.layout.bounds[sector.0 as usize].min, lights.are_calm)
                    * f64::from(depth);
                self.sectors[sector.0 as usize].light = own.saturating_sub(dimming as u8).saturating_add(lights.glare);
            }
        }
        for mover in sim.movers() {
            let (shown, real) = (&mut self.sectors[mover.sector.0 as usize], &sim.map[mover.sector]);
            (shown.floor, shown.ceiling) =
                (real.floor - mover.rise[0] * (1.0 - fraction), real.ceiling - mover.rise[1] * (1.0 - fraction));
        }
        self.sprites.clear();
        self.owners.clear();
        for actor in sim.actors() {
            let Some(step) = actor.step().map(|step| &sim.rules[step]) else { continue };
            let Some(frame) = step.frame else { continue };
            let ((at, height), light) = (actor.place_between(fraction), self.sectors[actor.sector.0 as usize].light);
            self.sprites.push(Sprite {
                pose: Pose { at, angle: actor.angle },
                height,
                light: if step.is_bright { 255 } else { light },
                frame,
                is_shadow: sim.rules[actor.kind].is_shadow,
            });
            self.owners.push((actor.serial, actor.kind, actor.is_solid));
        }
    }
}
