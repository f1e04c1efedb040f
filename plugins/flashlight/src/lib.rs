//! A light that shines where the player aims. This plugin shows how to trace a ray, add lights, make a sound, and keep
//! data in a saved game.
//!
//! The game has only point lights, so the beam is a row of them that grow wider towards the spot where the ray ends.

use std::f32::consts::TAU;

use pilaster_api::plugin::{Action, Light, Plugin, Result, Scene, Setup, Sound, World};

/// For each light of the beam: how far along the beam it is, and its brightness.
const BEAM: [(f32, f32); 3] = [(0.3, 0.3), (0.62, 0.55), (1.0, 1.6)];
/// The radius of a light at the lamp, and how much it grows for each map unit along the beam.
const NARROWEST_RADIUS: f32 = 44.0;
const SPREAD: f32 = 0.4;
/// The last light stops short of the surface by this share of its radius, so that the surface faces it.
const STANDOFF: f32 = 0.3;
/// How quickly the spot moves out to a farther surface, in shares of the way for each second.
const FOLLOW_SPEED: f32 = 14.0;
/// Under a sky with at least this much light, the beam has only this share of its strength, so as not to bleach the walls.
const DAYLIGHT_LEVEL: u8 = 192;
const DAYLIGHT_STRENGTH: f32 = 0.2;
const SAMPLE_RATE: u32 = 22_050;

struct Flashlight {
    toggle: Action,
    click: Sound,
    colour: [u8; 3],
    brightness: f32,
    range: f32,
    is_on: bool,
    /// The beam's present length. It follows the distance to the surface smoothly, so that the spot does not jump.
    length: f32,
}

impl Plugin for Flashlight {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label("range", "Range", "How far the beam reaches, in map units.");
        Ok(Self {
            toggle: setup.action("toggle", &["F"]),
            click: setup.make_sound(SAMPLE_RATE, &click_samples())?,
            colour: setup.colour("colour", [255, 240, 205]),
            brightness: setup.number("brightness", 1.0, 0.2..=3.0),
            range: setup.number("range", 1000.0, 200.0..=2000.0),
            is_on: true,
            length: f32::INFINITY,
        })
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        if world.was_pressed(self.toggle) {
            self.is_on = !self.is_on;
            world.play_sound(self.click.pitch(if self.is_on { 1.0 } else { 0.8 }));
        }
        let player = world.player();
        if !self.is_on || player.health == 0 {
            return;
        }
        let aim = player.camera();
        let hit = world.trace_with_actors(aim.position, aim.point([self.range, 0.0, 0.0]));
        let distance = hit.map_or(self.range, |hit| hit.distance);
        // A nearer surface shortens the beam at once. Otherwise the light would be behind that surface.
        self.length = self.length.min(distance);
        self.length += (distance - self.length) * (FOLLOW_SPEED * world.delta_seconds()).min(1.0);

        for (share, strength) in BEAM {
            let along = self.length * share;
            let radius = NARROWEST_RADIUS + SPREAD * along;
            let position = aim.point([(along - STANDOFF * radius).max(0.0), 0.0, 0.0]);
            let fading = 1.0 - 0.6 * along / self.range;
            let dimming = if is_in_daylight(world, position) { DAYLIGHT_STRENGTH } else { 1.0 };
            let brightness = self.brightness * strength * fading * dimming;
            scene.add_light(Light::new(position, self.colour, radius).brightness(brightness));
        }
    }

    fn save_to_game(&self) -> Vec<u8> {
        vec![self.is_on.into()]
    }

    fn load_from_game(&mut self, data: Option<&[u8]>) {
        self.is_on = data != Some(&[0]);
    }
}

fn is_in_daylight(world: &World<'_>, [x, y, _]: [f32; 3]) -> bool {
    world.sector_at([x, y]).is_some_and(|sector| sector.sky && sector.light >= DAYLIGHT_LEVEL)
}

/// A switch's click: a high tone that dies away in a few milliseconds.
fn click_samples() -> Vec<f32> {
    let sample = |seconds: f32| 0.3 * (TAU * 2400.0 * seconds).sin() * (-220.0 * seconds).exp();
    (0..SAMPLE_RATE / 25).map(|index| sample(index as f32 / SAMPLE_RATE as f32)).collect()
}

pilaster_api::export_plugin!(Flashlight);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    fn farthest_light(harness: &mut Harness<Flashlight>) -> Option<f32> {
        harness.frame(320, 200, 0.1);
        harness.lights().last().map(|light| light.position[0])
    }

    #[test]
    fn the_beam_ends_in_front_of_a_wall_or_of_a_monster() {
        let mut harness = Harness::<Flashlight>::new(&[]).unwrap();
        assert!((400.0..512.0).contains(&farthest_light(&mut harness).unwrap()));
        harness.add_actor("owl", [200.0, 0.0, 0.0]);
        assert!((100.0..184.0).contains(&farthest_light(&mut harness).unwrap()));
    }

    #[test]
    fn the_beam_is_fainter_in_daylight() {
        let mut harness = Harness::<Flashlight>::new(&[]).unwrap();
        harness.sector_mut().sky = true;
        let [at_night, by_day] = [100, 240].map(|light| {
            harness.sector_mut().light = light;
            harness.frame(320, 200, 0.1);
            harness.lights().last().unwrap().colour[0]
        });
        assert!(by_day > 0.0 && by_day < at_night / 3.0, "{by_day} and {at_night}");
    }

    #[test]
    fn it_is_off_in_a_game_that_was_saved_while_it_was_off() {
        let mut harness = Harness::<Flashlight>::new(&[]).unwrap();
        harness.press("toggle");
        assert_eq!(farthest_light(&mut harness), None);
        assert_eq!(harness.sounds().len(), 1);
        let saved = harness.save_game();
        harness.load_game(None);
        assert!(farthest_light(&mut harness).is_some());
        harness.load_game(Some(&saved));
        assert_eq!(farthest_light(&mut harness), None);
    }
}
