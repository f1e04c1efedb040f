//! The round shadows under monsters and items.

use pilaster_api::world::{ActorId, Decal, DecalShape, DecalSurface};
use sim::{Sim, SimActor};
use world::rules::ActorFlags;
use world::{Art, Point, SectorId, Surface};

use super::map_query::MapQuery;
use super::motion::{FrameState, Motion};

const OPACITY: f64 = 0.5;
/// Shadows are listed up to this far from the camera, and fade out over the last `FADE_DISTANCE` of it.
const RANGE: f64 = 1024.0;
const FADE_DISTANCE: f64 = 256.0;
/// An actor this far above the floor has no shadow.
const MAX_HEIGHT: f64 = 192.0;
/// A monster's shadow is this much wider than its body, since the shadow's edge is soft.
const MONSTER_SCALE: f64 = 1.2;
/// An item's shadow has a radius of this share of its picture's width.
const ITEM_SCALE: f64 = 0.65;

/// An actor that has a shadow during the last tick.
struct ShadowCaster {
    actor: ActorId,
    feet: Motion,
    at: Point,
    sector: SectorId,
    highest_floor: f64,
    radius: f64,
    /// Whether `sector` and `radius` allow for the lines nearby. That is worked out only for casters in range.
    is_fitted: bool,
}

impl ShadowCaster {
    /// Moves the shadow to the ledge that the actor stands on, if it does, and keeps it out of the next room.
    fn fit(&mut self, query: MapQuery<'_>) {
        self.is_fitted = true;
        if query.sector(self.sector).floor != self.highest_floor {
            let sides = query.faces_near(self.at, self.radius).filter_map(|face| query.map.sides(face));
            let mut sectors = sides.map(|(own, _)| own.sector);
            let ledge = sectors.find(|&sector| query.sector(sector).floor == self.highest_floor);
            self.sector = ledge.unwrap_or(self.sector);
        }
        self.radius = query.radius_within_room(self.at, query.sector(self.sector).floor, self.radius);
    }
}

pub struct Shadows {
    casters: Vec<ShadowCaster>,
    shown: Vec<Decal>,
    /// The actor of each shadow that `update` has put in `shown`.
    owners: Vec<ActorId>,
}

impl Shadows {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            casters: Vec::with_capacity(capacity),
            shown: Vec::with_capacity(capacity),
            owners: Vec::with_capacity(capacity),
        }
    }

    pub fn clear(&mut self) {
        self.casters.clear();
        self.shown.clear();
    }

    pub fn shown(&self) -> &[Decal] {
        &self.shown
    }

    /// Takes away some actors' shadows until the next `update`.
    pub fn remove_from_frame(&mut self, sorted_ids: &[ActorId]) {
        let mut owners = self.owners.iter();
        self.shown.retain(|_| owners.next().is_none_or(|owner| sorted_ids.binary_search(owner).is_err()));
    }

    pub fn add_actor(&mut self, sim: &Sim, art: &Art, actor: &SimActor) {
        let Some(radius) = shadow_radius(sim, art, actor) else { return };
        self.casters.push(ShadowCaster {
            actor: ActorId(actor.serial),
            feet: Motion::of_feet(actor),
            at: actor.at(),
            sector: actor.sector,
            highest_floor: actor.highest_floor(),
            radius: radius.min(Decal::MAX_RADIUS),
            is_fitted: false,
        });
    }

    pub fn update(&mut self, sim: &Sim, frame: &FrameState<'_>) {
        self.shown.clear();
        self.owners.clear();
        let [camera_x, camera_y] = frame.camera.units();
        for caster in &mut self.casters {
            let [x, y, feet] = caster.feet.at(frame.fraction);
            let squared_distance = (x - camera_x).powi(2) + (y - camera_y).powi(2);
            if squared_distance >= RANGE * RANGE {
                continue;
            }
            if !caster.is_fitted {
                caster.fit(MapQuery::at_last_tick(sim));
            }
            let sector = &frame.sectors[caster.sector.0 as usize];
            let closeness_to_floor = (1.0 - (feet - sector.floor) / MAX_HEIGHT).min(1.0);
            if closeness_to_floor <= 0.0 || caster.radius < 1.0 || sector.floor_surface == Surface::Sky {
                continue;
            }
            let closeness_to_camera = ((RANGE - squared_distance.sqrt()) / FADE_DISTANCE).min(1.0);
            let radius = caster.radius * (1.0 + closeness_to_floor) / 2.0;
            let mut shadow = Decal::new(DecalSurface::Floor, [x, y, sector.floor], radius, DecalShape::Shadow, [0; 3]);
            shadow.opacity = (OPACITY * closeness_to_floor * closeness_to_camera) as f32;
            self.owners.push(caster.actor);
            self.shown.push(shadow);
        }
    }
}

/// Gives `None` for an actor that has no shadow.
///
/// The idle step decides whether a thing shines, so that a monster keeps its shadow while it fires. A monster that
/// is only drawn bright, so that it is easy to see, does not shine.
fn shadow_radius(sim: &Sim, art: &Art, actor: &SimActor) -> Option<f64> {
    let rules = sim.rules();
    let rule = &rules[actor.kind];
    if actor.flags().has_any(ActorFlags::SHADOW | ActorFlags::INVISIBLE)
        || !(rule.is_monster() || rule.pickup.is_some())
    {
        return None;
    }
    let idle = &rules[rule.idle?];
    if idle.light.is_some() || rules[actor.step()?].frame.is_none() {
        return None;
    }
    if rule.is_monster() {
        return (!actor.is_resting_corpse()).then_some(rule.radius * MONSTER_SCALE);
    }
    if idle.is_bright {
        return None;
    }
    Some(art.front_sprite(idle.frame?)?.at(0).size_in_units()[0] * ITEM_SCALE)
}
