//! One thing in play: scenery, a pickup, a monster, a projectile, or the player's body.

use world::rules::{ActorFlags, AttackId, StepId, ThingId};
use world::{Angle, Point, Pose, SectorId, Tag, TriggerId};

use crate::body::{BodyPosition, Headroom};
use crate::state_cursor::StateCursor;

/// A place in the list of actors. Actors take their turns in the order of their slots.
///
/// A slot is reused after its actor is removed, so keep an [`ActorHandle`] to remember an actor between ticks. A slot
/// is not the `ActorId` that plugins see, which is [`SimActor::serial`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActorSlot(pub usize);

/// The player's body is always in the first slot.
pub const PLAYER: ActorSlot = ActorSlot(0);

impl ActorSlot {
    /// A slot that is beyond the end of every list.
    pub const MISSING: Self = Self(usize::MAX);

    #[inline]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Refers to one actor. A handle finds nothing after its actor is removed, even if the slot has been reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActorHandle {
    /// Narrower than an [`ActorSlot`], because every actor holds three handles.
    slot: u32,
    pub serial: u32,
}

impl ActorHandle {
    #[inline]
    pub fn new(slot: ActorSlot, serial: u32) -> Self {
        Self { slot: slot.0 as u32, serial }
    }

    #[inline]
    pub fn slot(self) -> ActorSlot {
        ActorSlot(self.slot as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// The actor is not in the map until an action summons it.
    Waiting,
    /// The actor has been removed, and its slot is free.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub struct SimActor {
    pub kind: ThingId,
    /// A number that no other actor gets until the map ends.
    pub serial: u32,
    pub angle: Angle,
    pub health: i32,
    /// The sector that contains the actor's centre, or that last contained it.
    pub sector: SectorId,
    pub tag: Option<Tag>,
    pub(crate) presence: Presence,
    pub(crate) body: BodyPosition,
    /// The position at the start of the tick, for interpolation.
    pub(crate) previous_body: BodyPosition,
    /// The actor is drawn taking this many ticks to get from `previous_body` to `body`. It is 1 except after a stride.
    pub(crate) glide_ticks: u8,
    pub(crate) headroom: Headroom,
    /// Map units per tick: east, north and up. A monster's walking speed is not included.
    pub(crate) velocity: [f64; 3],
    pub(crate) cursor: StateCursor,
    /// Change these with `Sim::change_flags`, or else keep the grid and the tally in step with them.
    pub(crate) flags: ActorFlags,
    pub(crate) trigger: Option<TriggerId>,
    /// The attack that a projectile or a charging monster delivers when it hits something.
    pub(crate) contact_attack: Option<AttackId>,
    /// The actor that is responsible for this actor's damage. `None` means this actor itself.
    pub(crate) owner: Option<ActorHandle>,
    pub(crate) ai: AiState,
    /// Where the map placed the actor. A spawned actor has none.
    pub(crate) home: Option<Pose>,
}

/// The state that monsters and homing projectiles use to decide what to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct AiState {
    pub target: Option<ActorHandle>,
    /// The actor that a `seek` action steers towards.
    pub tracer: Option<ActorHandle>,
    /// The monster's last step ran into an obstacle.
    pub is_blocked: bool,
    /// The tick at which the monster may next choose a direction.
    pub next_steer_tick: u64,
    /// The tick at which the monster may next begin a missile attack. For the player, the tick at which the hurt sound
    /// may next play.
    pub next_missile_tick: u64,
    /// The tick from which damage can make the monster change its target again.
    pub next_retarget_tick: u64,
    pub died_at: u64,
    /// The damage that the last death had beyond what was needed.
    pub overkill: i32,
    /// How many things the actor has sent with `send` attacks.
    pub things_sent: u32,
}

impl SimActor {
    pub fn at(&self) -> Point {
        self.body.at
    }

    pub fn feet(&self) -> f64 {
        self.body.feet
    }

    /// The height of the highest floor under any part of the body.
    pub fn highest_floor(&self) -> f64 {
        self.headroom.floor
    }

    pub fn is_on_ground(&self) -> bool {
        self.body.feet <= self.headroom.floor
    }

    /// The position and the height of the feet, interpolated at `fraction` of the last tick.
    pub fn interpolated_position(&self, fraction: f64) -> (Point, f64) {
        if self.previous_body == self.body {
            return (self.body.at, self.body.feet);
        }
        let fraction = fraction / f64::from(self.glide_ticks);
        let between = |before: f64, now: f64| before + (now - before) * fraction;
        let from = self.previous_body.at.units();
        let to = self.body.at.units();
        let at = Point::from_units([between(from[0], to[0]), between(from[1], to[1])]);
        (at, between(self.previous_body.feet, self.body.feet))
    }

    /// Remembers where the actor was drawn at the end of the last tick.
    #[inline]
    pub(crate) fn begin_tick(&mut self) {
        if self.glide_ticks > 1 {
            let (at, feet) = self.interpolated_position(1.0);
            self.previous_body = BodyPosition { at, feet };
            self.glide_ticks -= 1;
        } else {
            self.previous_body = self.body;
        }
    }

    pub fn velocity(&self) -> [f64; 3] {
        self.velocity
    }

    pub fn step(&self) -> Option<StepId> {
        self.cursor.step
    }

    /// The ticks until the step ends. `None` if the step has not begun, or lasts for ever.
    pub fn ticks_left_in_step(&self) -> Option<u16> {
        self.cursor.ticks_left_in_step()
    }

    pub fn flags(&self) -> ActorFlags {
        self.flags
    }

    #[inline]
    pub fn is_solid(&self) -> bool {
        self.flags.has(ActorFlags::SOLID)
    }

    #[inline]
    pub fn flies(&self) -> bool {
        self.flags.has(ActorFlags::FLIES)
    }

    /// Whether the actor is the player, or on the player's side.
    #[inline]
    pub fn is_friendly(&self) -> bool {
        self.flags.has(ActorFlags::FRIENDLY)
    }

    /// Whether shots can hit the actor.
    #[inline]
    pub fn is_shootable(&self) -> bool {
        self.is_alive() && self.flags.has(ActorFlags::SHOOTABLE)
    }

    /// Whether damage can hurt the actor. A blast sets off a grenade that shots pass through.
    pub(crate) fn is_vulnerable(&self) -> bool {
        self.is_alive() && self.flags.has_any(ActorFlags::SHOOTABLE | ActorFlags::BOUNCES)
    }

    pub(crate) fn counts_as_kill(&self) -> bool {
        self.flags.has(ActorFlags::COUNTS) && !self.is_friendly()
    }

    /// Whether killing or picking up this actor counts towards activating a trigger.
    pub fn has_trigger(&self) -> bool {
        self.trigger.is_some()
    }

    /// Whether the actor has a target to attack.
    pub fn is_awake(&self) -> bool {
        self.ai.target.is_some()
    }

    #[inline]
    pub(crate) fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    /// Whether the actor has health.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether the actor is a corpse whose death animation has finished.
    pub fn is_resting_corpse(&self) -> bool {
        self.is_here() && !self.is_alive() && self.cursor.ticks_left.is_none()
    }

    pub(crate) fn position(&self, above_feet: f64) -> [f64; 3] {
        let [x, y] = self.body.at.units();
        [x, y, self.body.feet + above_feet]
    }
}
