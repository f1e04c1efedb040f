//! Turns a level's events into the public ones.

use std::time::Duration;

use pilaster_api::world::{ActorId, Event, EventActor, EventKind, SoundId};
use sim::{ActorRef, CombatReport, MapSurface, Sim, SimEvent};
use world::rules::{ActionId, Plane, WeaponId};
use world::{Point, SectorId};

use crate::effects::MapQuery;

/// A floor or a ceiling on the move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlaneMove {
    pub sector: SectorId,
    pub is_ceiling: bool,
    pub is_rising: bool,
    pub action: ActionId,
}

pub enum LevelEvent {
    Sim(SimEvent),
    /// An event that has nothing to tell but its kind and the map's name.
    Plain(EventKind),
    Footstep {
        feet: [f64; 3],
        speed: f64,
    },
    MoveStart(PlaneMove),
    MoveStop(PlaneMove),
    Secret([f64; 3]),
    WeaponChange(WeaponId),
    /// A message that comes from outside the simulation, such as a hint about the controls.
    Message {
        text: String,
        lasts: Duration,
    },
}

impl LevelEvent {
    pub fn to_public<'a>(&'a self, sim: &'a Sim) -> Event<'a> {
        match *self {
            Self::Sim(event) => from_sim(event, sim),
            Self::Plain(kind) => Event { name: &sim.map().name, ..Event::new(kind) },
            Self::Footstep { feet, speed } => on_foot(EventKind::Footstep, feet, speed, sim),
            Self::MoveStart(movement) => plane_move(EventKind::MoveStart, movement, sim),
            Self::MoveStop(movement) => plane_move(EventKind::MoveStop, movement, sim),
            Self::Secret(position) => Event { position: Some(position), ..by_player(EventKind::Secret, sim) },
            Self::WeaponChange(weapon) => {
                Event { name: &sim.rules()[weapon].name, ..by_player(EventKind::WeaponChange, sim) }
            }
            Self::Message { ref text, lasts } => message(text, lasts),
        }
    }
}

fn from_sim(event: SimEvent, sim: &Sim) -> Event<'_> {
    let rules = sim.rules();
    match event {
        SimEvent::Sound(sound, position) => {
            let name = rules[sound].first().map_or("", String::as_str);
            Event { name, sound: Some(SoundId(sound.0)), position, ..Event::new(EventKind::Sound) }
        }
        SimEvent::Shot(weapon, report) => Event { name: &rules[weapon].name, ..combat(EventKind::Shot, report, sim) },
        SimEvent::Attack(attack, report) => {
            Event { name: &rules.names.attacks[attack.0 as usize], ..combat(EventKind::Attack, report, sim) }
        }
        SimEvent::HitThing(report) => combat(EventKind::Hit, report, sim),
        SimEvent::HitSurface(surface, report) => {
            let surface = MapQuery::at_last_tick(sim).describe(surface, report.position[2]);
            Event { surface, ..combat(EventKind::Hit, report, sim) }
        }
        SimEvent::Damage(report) => combat(EventKind::Damage, report, sim),
        SimEvent::Death(report) => combat(EventKind::Death, report, sim),
        SimEvent::Explosion(kind, report) => {
            Event { name: &rules[kind].name, ..combat(EventKind::Explosion, report, sim) }
        }
        SimEvent::Pickup(item, position) => {
            let gift = rules[item.kind].pickup.as_ref();
            Event {
                source: Some(player(sim)),
                message: gift.map_or("", |gift| &gift.message),
                is_weapon: gift.is_some_and(|gift| gift.weapon.is_some()),
                ..done_to(EventKind::Pickup, item, position, sim)
            }
        }
        SimEvent::Hurt(damage, from) => {
            let position = from.map(|from| from.units()).map(|[x, y]| [x, y, sim.player_actor().feet()]);
            Event { amount: damage.into(), position, ..Event::new(EventKind::PlayerHurt) }
        }
        SimEvent::Landed(feet, speed) => on_foot(EventKind::Landing, feet, speed, sim),
        SimEvent::Teleported { actor, from, to, .. } => {
            Event { origin: Some(from), ..done_to(EventKind::Teleport, actor, to, sim) }
        }
        SimEvent::Locked(action) => {
            message(rules[action].lock.as_ref().map_or("", |lock| &lock.message), Event::USUAL_MESSAGE_TIME)
        }
        SimEvent::Secret => message("You have found a secret", Event::USUAL_MESSAGE_TIME),
        SimEvent::Done(action) => message(&rules[action].message, Event::USUAL_MESSAGE_TIME),
    }
}

fn message(text: &str, lasts: Duration) -> Event<'_> {
    Event { message: text, amount: lasts.as_secs_f64(), ..Event::new(EventKind::Message) }
}

fn event_actor(actor: ActorRef, sim: &Sim) -> EventActor<'_> {
    EventActor { id: ActorId(actor.serial), kind: &sim.rules()[actor.kind].name }
}

fn player(sim: &Sim) -> EventActor<'_> {
    let body = sim.player_actor();
    event_actor(ActorRef { serial: body.serial, kind: body.kind }, sim)
}

fn by_player(kind: EventKind, sim: &Sim) -> Event<'_> {
    Event { source: Some(player(sim)), ..Event::new(kind) }
}

fn done_to(kind: EventKind, target: ActorRef, position: [f64; 3], sim: &Sim) -> Event<'_> {
    let target = event_actor(target, sim);
    Event { name: target.kind, target: Some(target), position: Some(position), ..Event::new(kind) }
}

fn combat(kind: EventKind, report: CombatReport, sim: &Sim) -> Event<'_> {
    let target = report.target.map(|target| event_actor(target, sim));
    Event {
        name: target.map_or("", |target| target.kind),
        position: Some(report.position),
        source: report.source.map(|source| event_actor(source, sim)),
        target,
        origin: report.origin,
        direction: report.direction.and_then(normalised),
        amount: report.damage.into(),
        ..Event::new(kind)
    }
}

fn normalised(vector: [f64; 3]) -> Option<[f64; 3]> {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    (length > 0.0).then(|| vector.map(|part| part / length))
}

fn on_foot(kind: EventKind, feet: [f64; 3], speed: f64, sim: &Sim) -> Event<'_> {
    let query = MapQuery::at_last_tick(sim);
    let radius = sim.rules()[sim.player_actor().kind].radius;
    let sector = query.sector_underfoot(Point::from_units([feet[0], feet[1]]), feet[2], radius);
    let surface = sector.and_then(|sector| query.describe(MapSurface::Plane(sector, Plane::Floor), feet[2]));
    Event { position: Some(feet), surface, amount: speed, ..by_player(kind, sim) }
}

fn plane_move(kind: EventKind, movement: PlaneMove, sim: &Sim) -> Event<'_> {
    let sector = &sim.map()[movement.sector];
    let plane = if movement.is_ceiling { Plane::Ceiling } else { Plane::Floor };
    let height = if movement.is_ceiling { sector.ceiling } else { sector.floor };
    let bounds = sim.sector_bounds(movement.sector);
    let [x, y] = [0, 1].map(|axis| bounds.min.units()[axis].midpoint(bounds.max.units()[axis]));
    Event {
        name: &sim.rules().names.actions[movement.action.0 as usize],
        position: Some([x, y, height]),
        direction: Some([0.0, 0.0, if movement.is_rising { 1.0 } else { -1.0 }]),
        surface: Some(MapQuery::at_last_tick(sim).describe_plane(movement.sector, plane)),
        ..Event::new(kind)
    }
}
