//! One thing in play: scenery, a pickup, a monster, a projectile, or the player's body.

use world::rules::{AttackId, StepId, ThingId};
use world::{Angle, Point, SectorId, Tag, TriggerId};

use crate::collision::{Body, Headroom};
use crate::steps::Cursor;

/// Names an actor for as long as it lasts, though its slot may be given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    pub index: usize,
    pub serial: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// To be summoned.
    Waiting,
    /// Its slot is free.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub kind: ThingId,
    /// Its own until the map ends.
    pub serial: u32,
    pub angle: Angle,
    pub health: i32,
    /// That its centre is in, or was last in.
    pub sector: SectorId,
    pub tag: Option<Tag>,
    pub(crate) presence: Presence,
    pub(crate) body: Body,
    /// As the tick began.
    pub(crate) before: Body,
    pub(crate) room: Headroom,
    /// In units a tick: east, north and up. A monster's walk comes on top.
    pub(crate) velocity: [f64; 3],
    pub(crate) cursor: Cursor,
    pub(crate) is_solid: bool,
    pub(crate) trigger: Option<TriggerId>,
    /// The attack that it delivers on running into something.
    pub(crate) payload: Option<AttackId>,
    /// Who is to blame for the harm that it does, if it is not itself.
    pub(crate) owner: Option<Handle>,
    pub(crate) mind: Mind,
    /// Where the map put it, and the way that it faced.
    pub(crate) home: Option<(Point, Angle)>,
}

/// What only a monster, or a projectile that homes, makes use of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mind {
    pub target: Option<Handle>,
    pub ambush: bool,
    /// Its last step ran into something.
    pub is_blocked: bool,
    /// The ticks at which it may next choose a way, throw something, and take a new target.
    pub steers_at: u64,
    pub rested_at: u64,
    pub forgives_at: u64,
    pub died_at: u64,
    /// How many things it has sent.
    pub sent: u32,
}

impl Actor {
    pub fn at(&self) -> Point {
        self.body.at
    }

    pub fn feet(&self) -> f64 {
        self.body.feet
    }

    /// Where its feet are, so far through the last tick.
    pub(crate) fn place_between(&self, fraction: f64) -> (Point, f64) {
        if self.before == self.body {
            return (self.body.at, self.body.feet);
        }
        let between = |before: f64, now: f64| before + (now - before) * fraction;
        let (from, to) = (self.before.at.units(), self.body.at.units());
        (Point::from_units([0, 1].map(|axis| between(from[axis], to[axis]))), between(self.before.feet, self.body.feet))
    }

    pub fn velocity(&self) -> [f64; 3] {
        self.velocity
    }

    pub fn step(&self) -> Option<StepId> {
        self.cursor.step
    }

    pub fn is_solid(&self) -> bool {
        self.is_solid
    }

    /// Whether its death, or taking it, helps to set something off.
    pub fn has_trigger(&self) -> bool {
        self.trigger.is_some()
    }

    /// Whether it has somebody to attack.
    pub fn is_awake(&self) -> bool {
        self.mind.target.is_some()
    }

    #[inline]
    pub(crate) fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    /// Whether it can be hurt.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// A corpse whose death is over.
    pub(crate) fn is_at_rest_and_dead(&self) -> bool {
        self.is_here() && !self.is_alive() && self.cursor.left.is_none()
    }

    pub(crate) fn place(&self, above_feet: f64) -> [f64; 3] {
        let [x, y] = self.body.at.units();
        [x, y, self.body.feet + above_feet]
    }
}
