//! A chase view, screen shake and a photo mode. This plugin shows how to move the camera, how to pause the game, how to
//! read the game's own actions, and how to attach a sprite that has rotations and an animation.

mod hero;
mod photo;

use hero::Hero;
use photo::PhotoMode;
use pilaster_api::plugin::{
    Action, Camera, CameraControl, Canvas, Event, EventKind, HudPart, Layer, Phase, Plugin, Result, Scene, Setup, World,
};

/// The chase camera looks over the right shoulder: this far to the right and up, for each unit that it is behind.
const SHOULDER: [f32; 2] = [0.2, 0.16];
/// The camera stays this far from whatever is behind it, in map units.
const CLEARANCE: f32 = 10.0;
/// How quickly the camera backs out again when there is room, in shares of the way for each second.
const RETURN_SPEED: f32 = 5.0;
/// The hero fades away between these distances from the camera, so that he does not fill the view.
const FADE_DISTANCES: [f32; 2] = [24.0, 48.0];
/// The hardest shake, in map units, and how many seconds it takes to die away.
const MAX_SHAKE: f32 = 5.0;
const SHAKE_SECONDS: f32 = 0.7;
/// An explosion farther away than this is not felt.
const BLAST_RANGE: f32 = 700.0;

struct ChaseCamera {
    toggle_chase: Action,
    toggle_photo: Action,
    distance: f32,
    shake_strength: f32,
    hero: Hero,
    photo: PhotoMode,
    is_chasing: bool,
    /// The share of `distance` that there is room for behind the player.
    reach: f32,
    /// From 0 to 1. The shake is its square, so small knocks stay subtle.
    trauma: f32,
}

impl Plugin for ChaseCamera {
    const LAYER: Layer = Layer::OverHud;
    const ORDER: i32 = -20;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label("view", "Starting view", "The view that a game begins in.");
        setup.label("distance", "Chase distance", "How far behind you the camera is, in map units.");
        setup.label("shake", "Shake", "How hard blasts, hits and landings shake the view.");
        Ok(Self {
            toggle_chase: setup.action("chase", &["C"]),
            toggle_photo: setup.action("photo", &["P"]),
            is_chasing: setup.choice("view", &[("chase", true), ("first person", false)]),
            distance: setup.number("distance", 110.0, 50.0..=300.0),
            shake_strength: setup.number("shake", 1.0, 0.0..=2.0),
            hero: Hero::new(setup)?,
            photo: PhotoMode::new(setup),
            reach: 1.0,
            trauma: 0.0,
        })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        let player = world.player();
        let knock = match event.kind() {
            EventKind::MapStart => {
                self.photo.close();
                -1.0
            }
            EventKind::Explosion => (1.0 - distance(event.position, player.eye) / BLAST_RANGE).max(0.0),
            EventKind::Damage if event.target() == Some(player.id) => 0.25 + event.amount / 80.0,
            EventKind::Landing => (event.amount / 600.0 - 0.3).max(0.0),
            _ => return,
        };
        self.trauma = (self.trauma + knock).clamp(0.0, 1.0);
    }

    fn control_camera(&mut self, world: &World<'_>, control: &mut CameraControl<'_>) {
        let is_playing = world.phase() == Phase::Playing;
        self.is_chasing ^= is_playing && world.was_pressed(self.toggle_chase);
        let usual = if self.is_chasing { self.chase(world) } else { world.camera() };
        if is_playing && world.was_pressed(self.toggle_photo) {
            self.photo.toggle(usual);
        }
        if let Some(free_camera) = self.photo.fly(world) {
            control.set(free_camera);
            control.pause_game();
            return;
        }
        if self.is_chasing {
            control.set(usual);
        }
        control.shake(MAX_SHAKE * self.shake_strength * self.trauma * self.trauma);
        self.trauma = (self.trauma - world.delta_seconds() / SHAKE_SECONDS).max(0.0);
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        if self.photo.is_open() {
            scene.hide_hud();
            scene.hide(HudPart::OtherPlugins);
        } else if !self.is_chasing {
            return;
        }
        scene.hide(HudPart::Weapon);
        scene.hide(HudPart::Crosshair);
        let player = world.player();
        let [hidden, solid] = FADE_DISTANCES;
        let opacity = (distance(world.camera().position, player.eye) - hidden) / (solid - hidden);
        scene.attach_sprite(player.id, self.hero.sprite(world).opacity(opacity), [0.0; 3]);
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        if self.photo.is_open() {
            self.photo.draw_hint(world, canvas);
        } else if self.is_chasing && !world.is_automap_open() && world.player().health > 0 {
            draw_aim(world, canvas);
        }
    }
}

impl ChaseCamera {
    /// The camera behind the player. A ray from the player's eye finds how much room there is for it.
    fn chase(&mut self, world: &World<'_>) -> Camera {
        let own = world.camera();
        let [right, up] = SHOULDER;
        let behind = |distance: f32| own.point([-distance, -right * distance, up * distance]);
        let farthest = behind(self.distance + CLEARANCE);
        let room = match world.trace(own.position, farthest) {
            Some(hit) => hit.distance / distance(own.position, farthest) * (self.distance + CLEARANCE) - CLEARANCE,
            None => self.distance,
        };
        let wanted_reach = (room / self.distance).clamp(0.0, 1.0);
        // The camera comes in at once, so that it is never inside a wall. It goes out again smoothly.
        self.reach = self.reach.min(wanted_reach);
        self.reach += (wanted_reach - self.reach) * (RETURN_SPEED * world.delta_seconds()).min(1.0);
        let mut camera = own;
        camera.position = behind(self.distance * self.reach);
        camera
    }
}

/// Marks where the player's shots will land. From behind, that is not the middle of the frame.
fn draw_aim(world: &World<'_>, canvas: &mut Canvas<'_>) {
    let aim = world.player().camera();
    let far_point = aim.point([2000.0, 0.0, 0.0]);
    let target = world.trace_with_actors(aim.position, far_point).map_or(far_point, |hit| hit.position);
    let Some(seen) = world.project(target) else { return };
    let dot = (canvas.height() as i32 / 360).max(1);
    for (radius, colour) in [(2 * dot, [0, 0, 0]), (dot, [255, 200, 70])] {
        let side = 2 * radius as u32;
        canvas.fill_rect(seen.x as i32 - radius, seen.y as i32 - radius, side, side, world.palette().nearest(colour));
    }
}

fn distance(from: [f32; 3], to: [f32; 3]) -> f32 {
    (0..3).map(|axis| (to[axis] - from[axis]).powi(2)).sum::<f32>().sqrt()
}

pilaster_api::export_plugin!(ChaseCamera);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::{Harness, TestFiles, Value};

    use super::*;

    fn start(settings: &[(&str, Value)]) -> Harness<ChaseCamera> {
        Harness::with_files(settings, TestFiles::default().with_picture_size(512, 448)).unwrap()
    }

    #[test]
    fn the_chase_camera_is_behind_the_player_and_stays_out_of_the_wall() {
        let mut harness = start(&[]);
        harness.frame(320, 200, 0.1);
        assert_eq!(harness.shown_camera().position[0], -110.0);
        assert!(harness.is_hidden(HudPart::Weapon) && harness.sprites().len() == 1);
        for x in [-420.0, -470.0, -496.0] {
            harness.camera_mut().position[0] = x;
            harness.frame(320, 200, 0.1);
            assert!((-503.0..-501.0).contains(&harness.shown_camera().position[0]), "{x}");
        }
    }

    #[test]
    fn the_aiming_dot_is_hidden_by_the_automap_and_the_keys_work_only_in_play() {
        let mut harness = start(&[]);
        harness.frame(320, 200, 0.1);
        let with_dot = harness.pixels().to_vec();
        harness.set_automap_open(true);
        harness.set_phase(Phase::Tally);
        harness.press("photo");
        harness.frame(320, 200, 0.1);
        assert!(harness.pixels() != with_dot && !harness.is_paused());
    }

    #[test]
    fn a_blast_shakes_the_view_for_under_a_second() {
        let mut harness = start(&[("view", "first person".into())]);
        harness.send(Event::new(EventKind::Explosion, "keg", [100.0, 0.0, 20.0]));
        let mut is_shaken = |seconds: f32| {
            harness.frame(8, 8, seconds);
            harness.shown_camera().position != [0.0, 0.0, 41.0]
        };
        assert_eq!([0.1, 0.9, 0.1].map(&mut is_shaken), [true, true, false]);
    }

    #[test]
    fn the_photo_mode_pauses_the_game_and_flies_until_a_wall_stops_it() {
        let mut harness = start(&[("view", "first person".into())]);
        harness.press("photo");
        for _ in 0..50 {
            harness.press("forward");
            harness.frame(8, 8, 0.1);
        }
        assert!(harness.is_paused() && harness.is_hidden(HudPart::Health));
        assert!((490.0..512.0).contains(&harness.shown_camera().position[0]));
        harness.press("photo");
        harness.frame(8, 8, 0.1);
        assert!(!harness.is_paused() && harness.shown_camera().position[0] == 0.0);
    }
}
