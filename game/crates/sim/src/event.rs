//! The events that a tick reports to the sound, the HUD and the plugins. The simulation never reads them back.

use world::rules::{ActionId, AttackId, Plane, SoundId, ThingId, WeaponId};
use world::{FaceId, Point, SectorId};

use crate::Sim;
use crate::actor::ActorSlot;

/// A position in map units: east, north and up.
pub type WorldPosition = [f64; 3];

/// An actor that takes part in an event. The actor may be gone by the time that the event is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActorRef {
    pub serial: u32,
    pub kind: ThingId,
}

/// Who did what to whom, for the events of a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CombatReport {
    /// The actor that is responsible.
    pub source: Option<ActorRef>,
    pub target: Option<ActorRef>,
    /// Where the attacker or the blast was.
    pub origin: Option<WorldPosition>,
    pub position: WorldPosition,
    /// The way that the attack travelled. The vector may have any length.
    pub direction: Option<[f64; 3]>,
    pub damage: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapSurface {
    Wall(FaceId),
    Plane(SectorId, Plane),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SimEvent {
    /// A sound with no position is the player's own.
    Sound(SoundId, Option<WorldPosition>),
    Shot(WeaponId, CombatReport),
    /// An actor other than the player made an attack.
    Attack(AttackId, CombatReport),
    /// An attack hit a thing other than the player.
    HitThing(CombatReport),
    HitSurface(MapSurface, CombatReport),
    Damage(CombatReport),
    Explosion(ThingId, CombatReport),
    Pickup(ActorRef, WorldPosition),
    Death(CombatReport),
    /// The player took this much damage, before armour. The point shows the direction that it came from, if any.
    Hurt(i32, Option<Point>),
    /// The player landed at this position, at this speed in map units per tick.
    Landed(WorldPosition, f64),
    /// An actor or the player was teleported.
    Teleported {
        actor: ActorRef,
        from: WorldPosition,
        to: WorldPosition,
        /// The map means the teleport to go unnoticed.
        is_seamless: bool,
    },
    /// The player lacks the keys for an action.
    Locked(ActionId),
    Secret,
    /// The player activated an action that has a message.
    Done(ActionId),
}

impl SimEvent {
    pub fn is_player_teleport(&self) -> bool {
        matches!(self, Self::Teleported { actor, .. } if actor.kind == ThingId::PLAYER)
    }
}

impl Sim {
    pub(crate) fn play_sound(&mut self, sound: Option<SoundId>, place: Option<WorldPosition>) {
        if let Some(sound) = sound {
            self.events.push(SimEvent::Sound(sound, place));
        }
    }

    pub(crate) fn actor_ref(&self, actor: ActorSlot) -> ActorRef {
        ActorRef { serial: self.actors[actor].serial, kind: self.actors[actor].kind }
    }

    /// The start of a report of something that `source` did, with its effect at `position`.
    pub(crate) fn report_by(&self, source: ActorSlot, position: WorldPosition) -> CombatReport {
        let origin = Some(self.centre_of(source));
        CombatReport { source: Some(self.actor_ref(source)), origin, position, ..CombatReport::default() }
    }

    /// A report of an attack that `attacker` aims straight ahead, at a slope.
    pub(crate) fn report_aim(&self, attacker: ActorSlot, slope: f64) -> CombatReport {
        let [east, north] = self.actors[attacker].angle.direction();
        let centre @ [x, y, _] = self.centre_of(attacker);
        let origin = Some([x, y, self.muzzle_height(attacker)]);
        CombatReport { direction: Some([east, north, slope]), origin, ..self.report_by(attacker, centre) }
    }
}
