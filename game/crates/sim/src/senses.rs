//! What monsters see and hear, and what the player has seen.

use world::{Angle, Edge, Point};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::event::WorldPosition;
use crate::trace::FaceCrossing;

/// The height of an actor's eyes, as a fraction of its own height.
const EYE_LEVEL: f64 = 0.75;
/// The automap discovers walls with this many rays in each tick. Over several ticks, the rays cover the whole view.
const MAP_RAYS: u64 = 6;
const MAP_RAY_LENGTH: f64 = 2048.0;
const SECTORS_PER_UNIT_OF_WORK: usize = 8;
const VIEW_DEGREES: f64 = 110.0;

impl Sim {
    pub(crate) fn centre_of(&self, actor: ActorSlot) -> WorldPosition {
        self.actors[actor].position(self.rules[self.actors[actor].kind].effective_height() / 2.0)
    }

    pub(crate) fn sees_from(&self, eye: Point, eye_height: f64, target: ActorSlot) -> Option<[f64; 2]> {
        let target = &self.actors[target];
        self.visible_slopes(
            eye,
            eye_height,
            target.body.at,
            [0.0, self.rules[target.kind].effective_height()].map(|up| target.body.feet + up),
        )
    }

    pub(crate) fn sees(&self, viewer: ActorSlot, target: ActorSlot) -> bool {
        let actor = &self.actors[viewer];
        self.sees_from(actor.body.at, actor.body.feet + EYE_LEVEL * self.rules[actor.kind].effective_height(), target)
            .is_some()
    }

    /// Spreads a noise from sector to sector. The noise passes through every opening within `reach` of the actor that
    /// makes it, and through at most one line that muffles sound.
    pub(crate) fn make_noise(&mut self, source: ActorSlot, reach: f64) {
        if !self.spend_work(1) {
            return;
        }
        let at = self.actors[source].body.at;
        let mut done = 0;
        self.muffled.push(self.actors[source].sector);
        // The second pass continues from the sectors behind the muffling lines that the first pass found.
        for is_faint in [false, true] {
            for sector in self.muffled.drain(..) {
                if !self.flooded[sector.0 as usize] {
                    self.flooded[sector.0 as usize] = true;
                    self.flood.push(sector);
                }
            }
            while let Some(&sector) = self.flood.get(done) {
                done += 1;
                for &face in &self.tables.faces[sector.0 as usize] {
                    let Some((_, Some(behind))) = self.map.sides(face) else { continue };
                    let is_open = || self.is_line_open(face.line());
                    let is_near = || at.distance(Point::from_units(self.map.edge(face).nearest(at))) < reach;
                    if self.flooded[behind.sector.0 as usize] || !is_open() || !is_near() {
                        continue;
                    }
                    if !self.map[face.line()].flags.blocks_sound {
                        self.flooded[behind.sector.0 as usize] = true;
                        self.flood.push(behind.sector);
                    } else if !is_faint {
                        self.muffled.push(behind.sector);
                    }
                }
            }
        }
        self.spend_work(self.flood.len() / SECTORS_PER_UNIT_OF_WORK);
        for sector in self.flood.drain(..) {
            self.state.sectors_with_noise[sector.0 as usize] = true;
            self.flooded[sector.0 as usize] = false;
        }
    }

    pub(crate) fn reveal_automap_lines(&mut self) {
        let at = self.actors[PLAYER].body.at;
        let angle = self.actors[PLAYER].angle;
        for ray in 0..MAP_RAYS {
            // Steps of the golden ratio cover a range evenly, however few steps have been taken.
            let share = Angle(((self.state.ticks * MAP_RAYS + ray) as u32).wrapping_mul(0x9e37_79b9)).turns();
            let direction = (angle + Angle::from_degrees((share - 0.5) * VIEW_DEGREES)).direction();
            self.find_unsorted_crossings(Edge { start: at, end: at.moved(direction, MAP_RAY_LENGTH) });
            let mut first_wall: Option<&FaceCrossing> = None;
            for crossing in &self.crossings {
                if !crossing.is_behind(first_wall) && !self.is_line_open(crossing.face.line()) {
                    first_wall = Some(crossing);
                }
            }
            for crossing in self.crossings.iter().filter(|crossing| !crossing.is_behind(first_wall)) {
                self.state.lines_seen[crossing.face.line().0 as usize] = true;
            }
        }
    }
}
