//! The player: momentum, gravity, steps, and where the eye is.

use world::{Angle, Camera, Grid, Map, Point, Pose};

use crate::Command;
use crate::collision::{Body, Headroom, Space};

const EYE_HEIGHT: f64 = 41.0;
/// The eye keeps this far from floor and ceiling.
const EYE_MARGIN: f64 = 4.0;
/// Speeds are in units a tick. With this friction a run levels off at about 16.7.
const RUN_ACCELERATION: f64 = 1.5625;
const FRICTION: f64 = 0.90625;
const STANDSTILL: f64 = 0.0625;
const GRAVITY: f64 = 1.0;
/// How much of the eye's lag behind a step up is left after each tick.
const STEP_LAG_KEPT: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    body: Body,
    velocity: [f64; 2],
    fall_speed: f64,
    impact: f64,
    headroom: Headroom,
    step_lag: f64,
    angle: Angle,
    pitch: f64,
}

impl Player {
    pub(crate) fn standing_at(pose: Pose, map: &Map, grid: &Grid) -> Self {
        let outside = Headroom { floor: 0.0, ceiling: f64::INFINITY };
        let headroom = map.sector_at(grid, pose.at).map_or(outside, |sector| Headroom::of(&map[sector]));
        let body = Body { at: pose.at, feet: headroom.floor };
        Self {
            body,
            velocity: [0.0; 2],
            fall_speed: 0.0,
            impact: 0.0,
            headroom,
            step_lag: 0.0,
            angle: pose.angle,
            pitch: 0.0,
        }
    }

    pub fn at(&self) -> Point {
        self.body.at
    }

    /// The height of the feet.
    pub fn feet(&self) -> f64 {
        self.body.feet
    }

    /// How fast the player met the floor in the last tick, in units a tick.
    pub fn impact(&self) -> f64 {
        self.impact
    }

    /// Everything that later ticks depend on.
    pub(crate) fn state(&self) -> [u64; 11] {
        let ([x, y], Headroom { floor, ceiling }) = (self.body.at.units(), self.headroom);
        let [east, north] = self.velocity;
        [
            x,
            y,
            self.body.feet,
            east,
            north,
            self.fall_speed,
            floor,
            ceiling,
            self.step_lag,
            self.angle.turns(),
            self.pitch,
        ]
        .map(f64::to_bits)
    }

    pub fn camera(&self) -> Camera {
        let eye = (self.body.feet + EYE_HEIGHT - self.step_lag).min(self.headroom.ceiling - EYE_MARGIN);
        Camera { at: self.body.at, height: eye.max(self.body.feet + EYE_MARGIN), angle: self.angle, pitch: self.pitch }
    }

    pub(crate) fn tick(&mut self, command: &Command, space: &Space<'_>) {
        self.angle = self.angle + command.turn;
        self.pitch =
            (self.pitch + f64::from(command.look) * Command::PITCH_STEP).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH);
        let on_ground = self.body.feet <= self.headroom.floor;
        if on_ground {
            self.accelerate(command);
        }
        let feet_before = self.body.feet;
        if command.no_clip {
            let at = self.body.at.units();
            self.body.at = Point::from_units([at[0] + self.velocity[0], at[1] + self.velocity[1]]);
        } else {
            space.slide(&mut self.body, &mut self.velocity);
        }
        self.headroom = space.headroom(self.body, command.no_clip).unwrap_or(self.headroom);
        self.fall();
        self.step_lag = (self.step_lag + (self.body.feet - feet_before).max(0.0)).min(EYE_HEIGHT) * STEP_LAG_KEPT;
        if on_ground {
            self.velocity = self.velocity.map(|speed| speed * FRICTION);
            if command.forward == 0 && command.right == 0 && self.velocity.iter().all(|speed| speed.abs() < STANDSTILL)
            {
                self.velocity = [0.0; 2];
            }
        }
    }

    fn accelerate(&mut self, command: &Command) {
        let [cosine, sine] = self.angle.direction();
        let [forward, right] = [command.forward, command.right].map(|push| f64::from(push) / 127.0 * RUN_ACCELERATION);
        self.velocity[0] += forward * cosine + right * sine;
        self.velocity[1] += forward * sine - right * cosine;
    }

    fn fall(&mut self) {
        self.fall_speed += GRAVITY;
        self.body.feet -= self.fall_speed;
        self.impact = 0.0;
        if self.body.feet <= self.headroom.floor {
            (self.body.feet, self.impact, self.fall_speed) = (self.headroom.floor, self.fall_speed - GRAVITY, 0.0);
        }
    }
}
