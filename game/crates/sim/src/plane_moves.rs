//! Moves a sector's floor or ceiling by one step, with the actors that it carries, blocks on or crushes.

use world::rules::Physics;
use world::{CellLine, SectorId, Side};

use crate::Sim;
use crate::actor::{ActorSlot, SimActor};
use crate::body::Headroom;
use crate::damage::DamageInfo;

/// A crusher hurts once in this many ticks.
const CRUSH_PERIOD: u64 = 4;
const CORPSE_HEIGHT: f64 = 14.0;

/// What a plane does to an actor that is in its way.
#[derive(Clone, Copy)]
pub struct Crush {
    pub damage: i32,
    /// The plane moves although the actor does not fit.
    pub goes_on: bool,
}

impl Sim {
    /// Gives a sector new heights, and moves the actors that rest on it. Returns whether an actor is being crushed.
    /// Returns `None`, and moves nothing, if an actor would not fit and the crush does not go on.
    pub(crate) fn move_planes(&mut self, id: SectorId, after: Headroom, crush: Crush) -> Option<bool> {
        let before = Headroom::of(&self.map[id]);
        let mut nearby = std::mem::take(&mut self.nearby);
        let bounds = self.tables.bounds[id.0 as usize];
        self.actors.list_around_sector(bounds, |actor| self.stands_in(actor, id), &mut nearby);
        // In Doom, a plane that is exactly at its goal takes one more step of no length, and that crushes too.
        let is_last_step = self.rules.physics == Physics::Doom && after == before;
        let is_closing = is_last_step || after.ceiling - after.floor < before.ceiling - before.floor;
        let is_elevator = after.floor != before.floor && after.ceiling != before.ceiling;
        let is_squeezed = |sim: &Self, actor: ActorSlot| {
            let data = &sim.actors[actor];
            let headroom = if is_elevator { sim.headroom_with(actor, id, after) } else { data.headroom.within(after) };
            (is_closing || is_elevator)
                && data.is_vulnerable()
                && headroom.ceiling - headroom.floor < sim.rules[data.kind].effective_height()
        };
        let squeezes = nearby.iter().any(|&actor| is_squeezed(self, actor));
        let moves = crush.goes_on || !squeezes;
        if moves {
            let sector = &mut self.map.sectors[id.0 as usize];
            sector.floor = after.floor;
            sector.ceiling = after.ceiling;
            for &actor in &nearby {
                self.update_headroom(actor);
                if self.state.ticks.is_multiple_of(CRUSH_PERIOD) && is_squeezed(self, actor) {
                    self.apply_damage(actor, DamageInfo { damage: crush.damage, ..DamageInfo::default() });
                } else if is_closing && after.ceiling - after.floor < CORPSE_HEIGHT {
                    self.crush_corpse(actor);
                }
            }
        }
        if !moves && crush.damage > 0 && self.state.ticks.is_multiple_of(CRUSH_PERIOD) {
            for &actor in &nearby {
                // As in dsda-doom, the step hurts once, and taking it back hurts an actor that still does not fit.
                let SimActor { kind, headroom, .. } = self.actors[actor];
                let stays_squeezed = headroom.ceiling - headroom.floor < self.rules[kind].effective_height();
                if is_squeezed(self, actor) {
                    let damage = if stays_squeezed { 2 * crush.damage } else { crush.damage };
                    self.apply_damage(actor, DamageInfo { damage, ..DamageInfo::default() });
                }
            }
        }
        if self.rules.physics == Physics::Doom {
            // A doll that stands on a pickup collects it when its sector moves.
            nearby.retain(|&actor| self.counts_as_player(actor));
            for &doll in &nearby {
                self.pick_up_at(doll, self.actors[doll].body.at);
            }
        }
        nearby.clear();
        self.nearby = nearby;
        moves.then_some(squeezes)
    }

    fn crush_corpse(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        if let Some(crushed) = self.rules[data.kind].crushed
            && data.is_resting_corpse()
        {
            self.enter_state(actor, crushed);
        }
    }

    fn stands_in(&self, actor: ActorSlot, sector: SectorId) -> bool {
        let data = &self.actors[actor];
        if self.rules.physics == Physics::Doom && self.rules[data.kind].radius > 0.0 {
            return self.touches_sector(actor, sector);
        }
        let collider = self.collider(actor);
        let is_touched_border = |near: &CellLine| {
            let line = &self.map[near.line];
            let borders = |back: &Side| line.front.sector == sector || back.sector == sector;
            line.back.as_ref().is_some_and(borders) && !line.blocking && collider.touches(data.body.at, near.edge)
        };
        data.sector == sector || (data.is_solid() && collider.lines_near(data.body.at).any(is_touched_border))
    }

    /// The headroom that an actor would have if a sector had other heights.
    fn headroom_with(&self, actor: ActorSlot, sector: SectorId, heights: Headroom) -> Headroom {
        let others = self.touched_sectors(actor).filter(|&other| other != sector);
        others.map(|other| Headroom::of(&self.map[other])).fold(heights, Headroom::within)
    }

    /// Updates an actor's headroom and height after the floor or ceiling around it has moved.
    fn update_headroom(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        let rule = &self.rules[self.actors[actor].kind];
        let own = Headroom::of(&self.map[data.sector]);
        let headroom = match self.rules.physics {
            Physics::Doom if rule.radius > 0.0 => self.collider(actor).tightest_headroom(data.body.at, own),
            _ if data.is_solid() => self.collider(actor).headroom(data.body, own),
            _ => own,
        };
        let feet = match rule.ceiling_offset {
            Some(drop) => own.ceiling - drop,
            None if data.contact_attack.is_some() && !data.is_solid() => data.body.feet,
            None if data.body.feet <= data.headroom.floor => headroom.floor,
            None => data.body.feet.min(headroom.ceiling - rule.effective_height()).max(headroom.floor),
        };
        self.actors[actor].headroom = headroom;
        self.actors[actor].body.feet = feet;
    }
}
