//! The map as small squares, each of which is a place where the player might stand.

use sim::{HIGHEST_STEP, Sim};
use world::{Bounds, LineId, Point, SectorId};

pub const SIDE: f64 = 16.0;
/// The player's radius, and a little more so as not to scrape along.
const CLEARANCE: f64 = 17.0;

pub struct Square {
    /// Those that a player here touches. The first is the one that their centre is in.
    pub sectors: Vec<SectorId>,
    /// Nearby lines that set something off.
    pub triggers: Vec<LineId>,
    pub is_by_wall: bool,
}

pub struct Ground {
    origin: [f64; 2],
    size: [i32; 2],
    squares: Vec<Option<Square>>,
}

impl Ground {
    pub fn new(sim: &Sim) -> Self {
        let bounds = sim.map().bounds();
        // Maps are mostly drawn on a grid, and a line through a square's middle would be in neither sector.
        let origin = bounds.min.units().map(|along| (along / SIDE).floor() * SIDE + 0.25);
        let size = [0, 1].map(|axis| ((bounds.max.units()[axis] - origin[axis]) / SIDE) as i32 + 1);
        let mut ground = Self { origin, size, squares: Vec::new() };
        ground.squares = (0..(size[0] * size[1]) as usize).map(|index| square(sim, ground.middle(index))).collect();
        for actor in sim.actors().filter(|actor| actor.is_solid() && !actor.is_alive()) {
            for index in Vec::from_iter(ground.within(actor.at(), sim.rules()[actor.kind].radius + CLEARANCE)) {
                ground.squares[index] = None;
            }
        }
        ground
    }

    pub fn count(&self) -> usize {
        self.squares.len()
    }

    pub fn square(&self, index: usize) -> Option<&Square> {
        self.squares[index].as_ref()
    }

    pub fn middle(&self, index: usize) -> Point {
        let place = [index as i32 % self.size[0], index as i32 / self.size[0]];
        Point::from_units([0, 1].map(|axis| self.origin[axis] + (f64::from(place[axis]) + 0.5) * SIDE))
    }

    /// The square that a point is in, if one can stand there.
    pub fn at(&self, point: Point) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| ((point.units()[axis] - self.origin[axis]) / SIDE).floor() as i32);
        let index = ((0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row))
            .then(|| (row * self.size[0] + column) as usize);
        index.filter(|&index| self.squares[index].is_some())
    }

    pub fn within(&self, centre: Point, reach: f64) -> impl Iterator<Item = usize> {
        let steps = (reach / SIDE) as i32 + 1;
        let offsets =
            (-steps..=steps).flat_map(move |north| (-steps..=steps).map(move |east| [east, north].map(f64::from)));
        offsets
            .filter_map(move |offset| self.at(centre.moved(offset, SIDE)))
            .filter(move |&index| self.middle(index).distance(centre) <= reach)
    }
}

fn square(sim: &Sim, at: Point) -> Option<Square> {
    let (map, grid) = (sim.map(), sim.grid());
    // The title screen plays these demos, and must give no secret away.
    let sector = map.sector_at(grid, at).filter(|&sector| !map[sector].is_secret)?;
    let mut square = Square { sectors: vec![sector], triggers: Vec::new(), is_by_wall: false };
    for near in grid.lines_near(Bounds::around(at).grown(2 * SIDE as i32 * Point::STEPS_PER_UNIT)) {
        let (line, distance) = (&map[near.line], at.distance(Point::from_units(near.edge.nearest(at))));
        let back = line.back.as_ref().filter(|_| !line.blocking);
        let is_ledge =
            back.is_none_or(|back| (map[back.sector].floor - map[line.front.sector].floor).abs() > HIGHEST_STEP);
        square.is_by_wall |= is_ledge && distance < 2.0 * SIDE;
        if distance < CLEARANCE {
            square.sectors.extend([line.front.sector, back?.sector]);
        }
        if distance < 2.0 * SIDE && back.is_some_and(|back| back.trigger.or(line.front.trigger).is_some()) {
            square.triggers.push(near.line);
        }
    }
    Some(square)
}
