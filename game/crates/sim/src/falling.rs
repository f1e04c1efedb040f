//! Moves actors up and down: gravity, bouncing on the floor, and flying.

use world::rules::{ActorFlags, Physics};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};

/// In map units per tick, added in each tick.
pub const GRAVITY: f64 = 1.0;
const LOW_GRAVITY_SHARE: f64 = 0.125;
/// A flying monster keeps its feet this far above its target's feet.
const HOVER_HEIGHT: f64 = 40.0;
/// The speed at which a flying monster rises or sinks.
const CLIMB_SPEED: f64 = 2.0;
/// A monster that floats and bounces but does not fly leaps at a target that is above it, and within this many times that height.
const LEAP_RANGE_PER_HEIGHT: f64 = 3.0;
const LEAP_HEIGHT: f64 = 56.0;

impl Sim {
    pub(crate) fn gravity_of(&self, actor: ActorSlot) -> f64 {
        let data = &self.actors[actor];
        let share = if data.flags.has(ActorFlags::LOW_GRAVITY) { LOW_GRAVITY_SHARE } else { 1.0 };
        GRAVITY * share * self.rules[data.kind].gravity
    }

    #[inline]
    pub(crate) fn rise_or_fall(&mut self, actor: ActorSlot, is_walking: bool) {
        let data = &self.actors[actor];
        let rule = &self.rules[data.kind];
        let is_dead = rule.health > 0 && !data.is_alive() && !data.flags.has(ActorFlags::FLIES_WHEN_DEAD);
        let is_floating = is_walking && data.flags.has(ActorFlags::FLOATS);
        if (data.flies() && !is_dead) || rule.ceiling_offset.is_some() {
            if data.velocity[2] != 0.0 && data.contact_attack.is_none() && rule.ceiling_offset.is_none() {
                self.move_vertically(actor, 0.0);
            }
            if is_floating || (is_walking && self.rules[self.actors[actor].kind].ceiling_offset.is_some()) {
                self.hover(actor);
            }
        } else if data.body.feet > data.headroom.floor || data.velocity[2] > 0.0 {
            self.move_vertically(actor, self.gravity_of(actor));
        } else if is_floating && !is_dead {
            self.leap(actor);
        }
    }

    fn hover(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        let Some(target) = self.actors.find(data.ai.target) else { return };
        let highest = data.headroom.ceiling - self.rules[data.kind].effective_height();
        // A blocked monster flies a little lower, which gets it under the top of a doorway.
        let wanted = self.actors[target].body.feet + if data.ai.is_blocked { 0.0 } else { HOVER_HEIGHT };
        let climbed = data.body.feet + (wanted - data.body.feet).clamp(-CLIMB_SPEED, CLIMB_SPEED);
        self.actors[actor].body.feet = climbed.min(highest).max(data.headroom.floor);
    }

    /// Makes a monster jump towards a target that is above it.
    #[inline(never)]
    fn leap(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        let Some(target) = self.living_target(actor).map(|target| &self.actors[target]) else { return };
        let rise = target.body.feet - data.body.feet;
        if data.flags.has(ActorFlags::BOUNCES) && data.body.at.distance(target.body.at) < LEAP_RANGE_PER_HEIGHT * rise {
            self.actors[actor].velocity[2] = (2.0 * self.gravity_of(actor) * LEAP_HEIGHT).sqrt();
        }
    }

    /// Moves an actor by its vertical speed for one tick. Returns the speed at which it hit the floor, or else 0.
    pub(crate) fn move_vertically(&mut self, actor: ActorSlot, gravity: f64) -> f64 {
        let physics = self.rules.physics;
        let data = &mut self.actors[actor];
        let bounces = data.flags.has(ActorFlags::BOUNCES);
        let speed = -data.velocity[2];
        if physics == Physics::Pilaster {
            data.velocity[2] -= gravity;
        }
        data.body.feet += data.velocity[2];
        if data.body.feet <= data.headroom.floor {
            data.body.feet = data.headroom.floor;
            let impact = -data.velocity[2];
            self.actors[actor].velocity[2] = if bounces { self.rebound_from_floor(actor, impact) } else { 0.0 };
            return speed;
        }
        if physics == Physics::Doom {
            // In Doom, gravity acts after the move, and twice as hard on a body that is neither rising nor falling.
            data.velocity[2] -= match speed == 0.0 {
                true if bounces && gravity > 0.0 => 2.0 * GRAVITY,
                true => 2.0 * gravity,
                false => gravity,
            };
        }
        let highest = data.headroom.ceiling - self.rules[data.kind].effective_height();
        let hits_ceilings = actor == PLAYER || self.revision.things_hit_ceilings();
        if hits_ceilings && data.velocity[2] > 0.0 && data.body.feet > highest {
            data.body.feet = highest.max(data.headroom.floor);
            data.velocity[2] = if bounces { -data.velocity[2] } else { 0.0 };
        }
        0.0
    }
}
