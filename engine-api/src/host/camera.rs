//! Puts together what plugins have asked of the camera.

use super::from_abi;
use crate::World;
use crate::world::Camera;

/// An offset keeps the camera this far from the surface that stops it, in map units.
const WALL_CLEARANCE: f64 = 4.0;
/// How far a shake turns the camera for each unit that it moves it, in radians. Only a turn shakes distant things.
const SHAKE_TURN: f64 = 0.004;
/// A shake is a sum of two waves along each of its axes. These are their speeds, in radians a second.
const SHAKE_SPEEDS: [[f64; 2]; 2] = [[61.0, 97.0], [71.0, 113.0]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraRequest {
    /// The camera that takes the place of the player's.
    pub takeover: Option<Camera>,
    /// Forward, left and up, in map units.
    pub(super) offset: [f64; 3],
    pub(super) turn: f64,
    pub(super) pitch: f64,
    pub(super) zoom_factor: f64,
    pub shake: f64,
    pub pauses_game: bool,
}

impl Default for CameraRequest {
    fn default() -> Self {
        Self {
            takeover: None,
            offset: [0.0; 3],
            turn: 0.0,
            pitch: 0.0,
            zoom_factor: 1.0,
            shake: 0.0,
            pauses_game: false,
        }
    }
}

impl CameraRequest {
    /// Adds a later request to this one.
    pub fn add(&mut self, later: &Self) {
        self.takeover = later.takeover.or(self.takeover);
        self.offset = [0, 1, 2].map(|axis| self.offset[axis] + later.offset[axis]);
        self.turn += later.turn;
        self.pitch += later.pitch;
        self.zoom_factor = (self.zoom_factor * later.zoom_factor).min(f32::MAX.into());
        self.shake += later.shake;
        self.pauses_game |= later.pauses_game;
    }

    /// The camera to draw from, in a world that is still seen from the player's. Gives `None` if nothing is to change.
    pub fn camera(&self, world: World<'_>) -> Option<Camera> {
        if *self == (Self { pauses_game: self.pauses_game, ..Self::default() }) {
            return None;
        }
        let base = self.takeover.unwrap_or_else(|| world.camera());
        let wave = |speed: f64| (speed * world.seconds()).sin() / 2.0;
        let [shake_left, shake_up] = SHAKE_SPEEDS.map(|[slow, fast]| self.shake * (wave(slow) + wave(fast)));
        let [forward, left, up] = self.offset;
        let offset = turned([forward, left + shake_left, up + shake_up], base.angle);
        Some(from_abi::within_limits(Camera {
            position: moved_until_stopped(world, base.position, offset),
            angle: base.angle + self.turn + shake_left * SHAKE_TURN,
            pitch: base.pitch + self.pitch + shake_up * SHAKE_TURN,
            zoom: base.zoom * self.zoom_factor,
            ..base
        }))
    }
}

/// Turns an offset that is forward, left and up into one that is east, north and up.
pub fn turned([forward, left, up]: [f64; 3], angle: f64) -> [f64; 3] {
    let (sine, cosine) = angle.sin_cos();
    [forward * cosine - left * sine, forward * sine + left * cosine, up]
}

fn moved_until_stopped(world: World<'_>, from: [f64; 3], offset: [f64; 3]) -> [f64; 3] {
    let length_of = |vector: [f64; 3]| vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    let length = length_of(offset);
    if length == 0.0 {
        return from;
    }
    let at_distance = |distance: f64| [0, 1, 2].map(|axis| from[axis] + offset[axis] / length * distance);
    let Some(hit) = world.trace(from, at_distance(length + WALL_CLEARANCE)) else { return at_distance(length) };
    let room = length_of([0, 1, 2].map(|axis| hit.position[axis] - from[axis]));
    at_distance((room - WALL_CLEARANCE).max(0.0))
}
