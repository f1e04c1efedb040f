//! The lights that actors and the player's weapon give.

use pilaster_api::world::Light;
use sim::{EYE_HEIGHT, Sim, SimActor};
use world::rules::{Fade, LightRule, StepId, StepLight};
use world::{Art, Sector, SectorId};

use super::flicker;
use super::map_query::MapQuery;
use super::motion::{FrameState, Motion};

/// A light is kept this far from walls, floors and ceilings, where there is room.
const SURFACE_MARGIN: f64 = 6.0;
/// The usual height of a weapon's light above the player's feet.
const MUZZLE_HEIGHT: f64 = EYE_HEIGHT - 6.0;

/// Something that gives light during the last tick.
struct LightSource {
    rule: LightRule,
    actor_serial: u32,
    sector: SectorId,
    motion: Motion,
    /// The share of its strength that a fading light has at the start of the tick, and how much of that the tick takes.
    strength: f64,
    strength_lost: f64,
    is_muzzle_flash: bool,
}

impl LightSource {
    fn new(sim: &Sim, actor: &SimActor, light: StepLight, ticks_left: Option<u16>, usual_height: f64) -> Self {
        let rule = sim.rules()[light.rule];
        let query = MapQuery::at_last_tick(sim);
        let motion = Motion::of_feet(actor).map(|[x, y, feet]| {
            let height = inside_sector(feet + rule.height.unwrap_or(usual_height), query.sector(actor.sector));
            let [x, y, _] = query.away_from_walls([x, y, height], SURFACE_MARGIN);
            // A frame limits the height again, since the floor and the ceiling may be moving.
            [x, y, feet + rule.height.unwrap_or(usual_height)]
        });
        let mut source = Self {
            rule,
            actor_serial: actor.serial,
            sector: actor.sector,
            motion,
            strength: 1.0,
            strength_lost: 0.0,
            is_muzzle_flash: false,
        };
        if let Some(Fade { total_ticks, ticks_after_step }) = light.fade
            && let Some(ticks_left) = ticks_left
        {
            // The fade is one tick longer than its steps, so that the last of them still gives some light.
            source.strength_lost = 1.0 / (f64::from(total_ticks) + 1.0);
            let ticks_to_dark = f64::from(ticks_after_step) + f64::from(ticks_left) + 2.0;
            source.strength = (ticks_to_dark * source.strength_lost).min(1.0);
        }
        source
    }
}

/// The nearest height to `height` that keeps the margin from a sector's floor and ceiling.
fn inside_sector(height: f64, sector: &Sector) -> f64 {
    let margin = SURFACE_MARGIN.min((sector.ceiling - sector.floor) / 2.0);
    height.min(sector.ceiling - margin).max(sector.floor + margin)
}

pub struct Lights {
    sources: Vec<LightSource>,
    shown: Vec<Light>,
}

impl Lights {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { sources: Vec::with_capacity(capacity), shown: Vec::with_capacity(capacity) }
    }

    pub fn clear(&mut self) {
        self.sources.clear();
        self.shown.clear();
    }

    pub fn shown(&self) -> &[Light] {
        &self.shown
    }

    /// Adds lights until the next `update`.
    pub fn add_to_frame(&mut self, lights: &[Light]) {
        self.shown.extend(lights);
    }

    pub fn add_weapon(&mut self, sim: &Sim) {
        let weapon = sim.player().weapon_state;
        // A dead player's weapon stays in the step that it had reached.
        if !sim.player_actor().is_alive() {
            return;
        }
        let light_of = |step: Option<StepId>, ticks_left: Option<u16>| Some((sim.rules()[step?].light?, ticks_left));
        let flash_light = light_of(weapon.flash_step(), weapon.ticks_left_in_flash_step());
        let Some((light, ticks_left)) = flash_light.or(light_of(weapon.step(), weapon.ticks_left_in_step())) else {
            return;
        };
        let source = LightSource::new(sim, sim.player_actor(), light, ticks_left, MUZZLE_HEIGHT);
        let ready_light = weapon.weapon.and_then(|weapon| sim.rules()[sim.rules()[weapon].ready].light);
        let is_always_on = ready_light.is_some_and(|ready| ready.rule == light.rule);
        self.sources.push(LightSource { is_muzzle_flash: weapon.is_firing && !is_always_on, ..source });
    }

    pub fn add_actor(&mut self, sim: &Sim, art: &Art, actor: &SimActor) {
        let Some(step) = actor.step().map(|step| &sim.rules()[step]) else { return };
        let Some(light) = step.light else { return };
        let middle = match step.frame.and_then(|frame| art.front_sprite(frame)).map(|sprite| sprite.at(0)) {
            Some(picture) => picture.anchor_in_units()[1] - picture.size_in_units()[1] / 2.0,
            None => sim.rules()[actor.kind].effective_height() / 2.0,
        };
        self.sources.push(LightSource::new(sim, actor, light, actor.ticks_left_in_step(), middle));
    }

    pub fn update(&mut self, frame: &FrameState<'_>, flickers: bool, muzzle_flash_strength: f64) {
        self.shown.clear();
        for source in &self.sources {
            let mut strength = source.strength - source.strength_lost * frame.fraction;
            if source.rule.flicker > 0.0 {
                let dimming = if flickers { flicker::dimming(source.actor_serial, frame.seconds) } else { 0.5 };
                strength *= 1.0 - source.rule.flicker * dimming;
            }
            if source.is_muzzle_flash {
                strength *= muzzle_flash_strength;
            }
            let colour = source.rule.colour.map(|channel| channel * strength as f32);
            let sector = &frame.sectors[source.sector.0 as usize];
            if colour.iter().all(|&channel| channel <= 0.0) || sector.ceiling <= sector.floor {
                continue;
            }
            let [x, y, height] = source.motion.at(frame.fraction);
            self.shown.push(Light::new([x, y, inside_sector(height, sector)], colour, source.rule.radius));
        }
    }

    /// The sum of the lights that reach a position.
    pub fn sum_at(&self, query: MapQuery<'_>, position: [f64; 3]) -> [f32; 3] {
        let mut sum = [0.0; 3];
        for light in &self.shown {
            let falloff = light.falloff(position);
            if falloff > 0.0 && query.first_wall(light.position, position).is_none() {
                sum = [0, 1, 2].map(|channel| sum[channel] + light.colour[channel] * falloff);
            }
        }
        if sum == [0.0; 3] || query.is_in_open_space(position) { sum } else { [0.0; 3] }
    }
}
