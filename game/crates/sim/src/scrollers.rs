//! Scrolling walls, floors and ceilings, and conveyors.
//!
//! Only conveyors affect the game. The textures' offsets are worked out for drawing, from the same control sectors.

use std::collections::BTreeMap;

use world::rules::{ActionBehaviour, ScrollDrive, ScrollRule, ScrollSpeed};
use world::{Edge, FaceId, LineId, Map, Rules, ScrolledSurface, SectorId, TriggerTarget, dot};

use crate::Sim;
use crate::actor::ActorSlot;
use crate::map_tables::MapTables;
use crate::motion::FRICTION;

/// The fraction of a conveyor's speed that a thing gains in each tick. Usual friction then brings it to the full speed.
const CARRY_FACTOR: f64 = 1.0 - FRICTION;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ScrolledPart {
    Side(FaceId),
    /// The lines that have the target's tag, except the one with the action.
    Walls {
        except: Option<LineId>,
        /// The velocity is east and north, and each wall takes the parts along it and across it.
        is_projected: bool,
    },
    Floor,
    Ceiling,
    Things,
}

struct Scroller {
    velocity: [f64; 2],
    drive: ScrollDrive,
    /// An index into the simulation's control sectors. A steady scroller does not use it.
    control: usize,
}

/// All the scrollers that move one part of one target. Their effects add up.
struct ScrollerGroup {
    target: TriggerTarget,
    part: ScrolledPart,
    scrollers: Vec<Scroller>,
}

#[derive(Default)]
pub struct Scrollers {
    textures: Vec<ScrollerGroup>,
    conveyors: Vec<ScrollerGroup>,
    /// For each sector, whether it has a conveyor. Empty if the map has none.
    has_conveyor: Vec<bool>,
}

/// A sector whose heights drive scrollers.
#[derive(Clone, Copy, Debug)]
pub struct ControlSector {
    pub sector: SectorId,
    /// The sum of the floor's and the ceiling's heights when the map began.
    pub start: f64,
    /// How much that sum had grown when the scrollers last ran.
    pub rise: f64,
    /// The part of `rise` that came in the last tick.
    pub last_rise: f64,
    /// The sum of `rise` over all ticks.
    pub summed_rise: f64,
}

impl Scrollers {
    /// Finds a map's scrollers, and the sectors that control them.
    pub fn new(map: &Map, rules: &Rules, tables: &MapTables) -> (Self, Vec<ControlSector>) {
        let mut groups = BTreeMap::<(TriggerTarget, ScrolledPart), Vec<Scroller>>::new();
        let mut controls = Vec::new();
        let mut control_indices = BTreeMap::new();
        for standing in tables.standing_actions(map, rules) {
            let ActionBehaviour::Scroll(ScrollRule { parts, speed, drive }) = standing.action.behaviour else {
                continue;
            };
            let side = standing.face.and_then(|face| map.sides(face)).map(|(side, _)| side);
            let mut control = 0;
            if drive != ScrollDrive::Steady {
                let Some(sector) = side.map(|side| side.sector) else { continue };
                control = *control_indices.entry(sector).or_insert(controls.len());
                if control == controls.len() {
                    let start = map[sector].floor + map[sector].ceiling;
                    controls.push(ControlSector { sector, start, rise: 0.0, last_rise: 0.0, summed_rise: 0.0 });
                }
            }
            let velocity = match speed {
                ScrollSpeed::Fixed(velocity) => velocity,
                ScrollSpeed::Line(scale) => standing.line_vector(map).map(|part| part * scale),
                ScrollSpeed::Offsets(scale) => {
                    side.map_or([0.0; 2], |side| [-side.offset[0] * scale, side.offset[1] * scale])
                }
            };
            let mut add = |target: TriggerTarget, part: ScrolledPart| {
                groups.entry((target, part)).or_default().push(Scroller { velocity, drive, control });
            };
            if parts.own_wall {
                for face in tables.faces_with(map, standing.trigger) {
                    if Some(face) == standing.face || !standing.action.is_front_only {
                        add(TriggerTarget::Nothing, ScrolledPart::Side(face));
                    }
                }
            }
            let is_projected = matches!(speed, ScrollSpeed::Line(_));
            let others = [
                (parts.walls, ScrolledPart::Walls { except: standing.face.map(FaceId::line), is_projected }),
                (parts.floor, ScrolledPart::Floor),
                (parts.ceiling, ScrolledPart::Ceiling),
                (parts.things, ScrolledPart::Things),
            ];
            for (_, part) in others.into_iter().filter(|&(is_moved, _)| is_moved) {
                add(standing.target, part);
            }
        }
        let groups = groups.into_iter().map(|((target, part), scrollers)| ScrollerGroup { target, part, scrollers });
        let (conveyors, textures): (Vec<_>, _) = groups.partition(|group| group.part == ScrolledPart::Things);
        let mut has_conveyor = vec![false; if conveyors.is_empty() { 0 } else { map.sectors.len() }];
        for sector in conveyors.iter().flat_map(|group| tables.sectors(&group.target)) {
            has_conveyor[sector.0 as usize] = true;
        }
        (Self { textures, conveyors, has_conveyor }, controls)
    }
}

impl ScrollerGroup {
    /// Adds up the scrollers' velocities, each times its own factor.
    fn sum(&self, factor: impl Fn(&Scroller) -> f64) -> [f64; 2] {
        let mut sum = [0.0; 2];
        for scroller in &self.scrollers {
            let factor = factor(scroller);
            sum = [0, 1].map(|axis| sum[axis] + scroller.velocity[axis] * factor);
        }
        sum
    }
}

impl Sim {
    /// How far each scrolling surface has moved at `fraction` of the last tick, in texels: east and north for a floor
    /// or ceiling, and left and up for a side. A surface may come several times, and its offsets add up.
    pub fn scroll_offsets(&self, fraction: f64) -> impl Iterator<Item = (ScrolledSurface, [f64; 2])> {
        self.scrollers.textures.iter().flat_map(move |group| {
            let travel =
                |scroller: &Scroller| self.scroll_travel(scroller) - self.scroll_rate(scroller) * (1.0 - fraction);
            self.scrolled_surfaces(group, group.sum(travel))
        })
    }

    fn scrolled_surfaces<'a>(
        &'a self,
        group: &'a ScrollerGroup,
        offset: [f64; 2],
    ) -> impl Iterator<Item = (ScrolledSurface, [f64; 2])> {
        let count = match group.part {
            ScrolledPart::Side(_) => 1,
            ScrolledPart::Walls { .. } => self.tables.lines(group.target).len(),
            _ => self.tables.sectors(&group.target).len(),
        };
        (0..count).filter_map(move |index| match group.part {
            ScrolledPart::Side(face) => Some((ScrolledSurface::Side(face), offset)),
            ScrolledPart::Walls { except, is_projected } => {
                let line = self.tables.lines(group.target)[index];
                let offset = if is_projected { project_on_wall(offset, self.map[line].edge) } else { offset };
                (Some(line) != except).then_some((ScrolledSurface::Side(FaceId::new(line, false)), offset))
            }
            ScrolledPart::Floor => Some((ScrolledSurface::Floor(self.tables.sectors(&group.target)[index]), offset)),
            ScrolledPart::Ceiling => {
                Some((ScrolledSurface::Ceiling(self.tables.sectors(&group.target)[index]), offset))
            }
            ScrolledPart::Things => None,
        })
    }

    /// The factor of its velocity at which a scroller ran in the last tick.
    fn scroll_rate(&self, scroller: &Scroller) -> f64 {
        match scroller.drive {
            ScrollDrive::Steady => 1.0,
            ScrollDrive::Displacement => self.state.control_sectors[scroller.control].last_rise,
            ScrollDrive::Acceleration => self.state.control_sectors[scroller.control].rise,
        }
    }

    /// The sum of a scroller's rates over all ticks.
    fn scroll_travel(&self, scroller: &Scroller) -> f64 {
        match scroller.drive {
            ScrollDrive::Steady => self.state.ticks as f64,
            ScrollDrive::Displacement => self.state.control_sectors[scroller.control].rise,
            ScrollDrive::Acceleration => self.state.control_sectors[scroller.control].summed_rise,
        }
    }

    pub(crate) fn run_scrollers(&mut self) {
        for control in &mut self.state.control_sectors {
            let sector = &self.map[control.sector];
            let rise = sector.floor + sector.ceiling - control.start;
            control.last_rise = rise - control.rise;
            control.rise = rise;
            control.summed_rise += rise;
        }
        for index in 0..self.scrollers.conveyors.len() {
            let group = &self.scrollers.conveyors[index];
            let target = group.target;
            let push = group.sum(|scroller| self.scroll_rate(scroller) * CARRY_FACTOR);
            if push == [0.0; 2] {
                continue;
            }
            for place in 0..self.tables.sectors(&target).len() {
                let sector = self.tables.sectors(&target)[place];
                self.push_actors_in(sector, |sim, actor| sim.rests_on(actor, sector).then_some(push));
            }
        }
    }

    pub(crate) fn is_on_conveyor(&self, actor: ActorSlot) -> bool {
        let has_conveyor = &self.scrollers.has_conveyor;
        let carries = |sector: SectorId| has_conveyor[sector.0 as usize] && self.rests_on(actor, sector);
        !has_conveyor.is_empty() && self.touched_sectors(actor).any(carries)
    }
}

/// Turns a movement east and north into a wall's offset, left and up. A movement into the wall's front goes up.
fn project_on_wall(movement: [f64; 2], wall: Edge) -> [f64; 2] {
    let [east, north] = wall.vector().map(|part| part / wall.length());
    [-dot(movement, [east, north]), dot(movement, [-north, east])]
}
