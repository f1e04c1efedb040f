//! What monsters see and hear, and what the player has seen.

use world::{Angle, Edge, Point};

use crate::Sim;
use crate::actors::PLAYER;
use crate::event::Place;

/// Of an actor's height.
const EYE_LEVEL: f64 = 0.75;
/// The automap learns the walls from a few rays a tick, which sweep the view between them.
const MAP_RAYS: u64 = 6;
const MAP_RAY_LENGTH: f64 = 2048.0;
const VIEW_DEGREES: f64 = 110.0;

impl Sim {
    pub(crate) fn middle(&self, index: usize) -> Place {
        self.actors[index].place(self.rules[self.actors[index].kind].stature() / 2.0)
    }

    pub(crate) fn sees_from(&self, eye: Point, eye_height: f64, other: usize) -> Option<[f64; 2]> {
        let other = &self.actors[other];
        self.sight(
            eye,
            eye_height,
            other.body.at,
            [0.0, self.rules[other.kind].stature()].map(|up| other.body.feet + up),
        )
    }

    pub(crate) fn sees(&self, index: usize, other: usize) -> bool {
        let actor = &self.actors[index];
        self.sees_from(actor.body.at, actor.body.feet + EYE_LEVEL * self.rules[actor.kind].stature(), other).is_some()
    }

    /// The sound goes from sector to sector, through every gap that is within `reach` of the player, and through
    /// one line that muffles it.
    pub(crate) fn make_noise(&mut self, reach: f64) {
        let (at, mut done) = (self.actors[PLAYER].body.at, 0);
        self.muffled.push(self.actors[PLAYER].sector);
        for is_faint in [false, true] {
            for sector in self.muffled.drain(..) {
                self.flood.extend((!std::mem::replace(&mut self.flooded[sector.0 as usize], true)).then_some(sector));
            }
            while let Some(&sector) = self.flood.get(done) {
                done += 1;
                for &face in &self.layout.faces[sector.0 as usize] {
                    let Some((_, Some(behind))) = self.map.sides(face) else { continue };
                    let is_open = || self.is_clear(face.line());
                    let is_near = || at.distance(Point::from_units(self.map.edge(face).nearest(at))) < reach;
                    if self.flooded[behind.sector.0 as usize] || !is_open() || !is_near() {
                        continue;
                    }
                    if !self.map[face.line()].marks.muffles {
                        self.flooded[behind.sector.0 as usize] = true;
                        self.flood.push(behind.sector);
                    } else if !is_faint {
                        self.muffled.push(behind.sector);
                    }
                }
            }
        }
        for sector in self.flood.drain(..) {
            (self.state.heard[sector.0 as usize], self.flooded[sector.0 as usize]) = (true, false);
        }
    }

    pub(crate) fn survey(&mut self) {
        let (at, angle) = (self.actors[PLAYER].body.at, self.actors[PLAYER].angle);
        for ray in 0..MAP_RAYS {
            // Steps of the golden ratio fill a range evenly, however few have been taken.
            let share = Angle(((self.state.ticks * MAP_RAYS + ray) as u32).wrapping_mul(0x9e37_79b9)).turns();
            let direction = (angle + Angle::from_degrees((share - 0.5) * VIEW_DEGREES)).direction();
            self.find_crossings(Edge { start: at, end: at.moved(direction, MAP_RAY_LENGTH) });
            for &(_, face) in &self.crossings {
                self.state.seen[face.line().0 as usize] = true;
                if !self.is_clear(face.line()) {
                    break;
                }
            }
        }
    }
}
