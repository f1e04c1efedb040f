//! The map as small squares, each of which is a place where the player might stand.

use std::collections::HashMap;

use sim::{HIGHEST_STEP, Sim};
use world::{Bounds, LineId, Point, SectorId};

pub const SIDE: f64 = 8.0;
const RADIUS: f64 = 16.0;
/// Within this of a wall or a ledge, a square is to be kept off.
const MARGIN: f64 = 26.0;
/// A line is used from no further off.
pub const REACH: f64 = 56.0;
const NONE: u32 = u32::MAX;

/// Squares that touch the same sectors share one.
pub type Zone = u32;

pub struct Square {
    cell: u32,
    pub zone: Zone,
    pub is_by_wall: bool,
    /// Nearby lines that set something off.
    pub triggers: Box<[LineId]>,
}

pub struct Ground {
    origin: [f64; 2],
    size: [i32; 2],
    /// By cell, its square.
    lattice: Vec<u32>,
    pub squares: Vec<Square>,
    /// The sectors that a player touches. The first is the one that their centre is in.
    zones: Vec<Vec<SectorId>>,
}

impl Ground {
    pub fn new(sim: &Sim) -> Self {
        let bounds = sim.map().bounds().grown(2 * SIDE as i32 * Point::STEPS_PER_UNIT);
        // Maps are mostly drawn on a grid, and a line through a square's middle would be in neither sector.
        let origin = [0, 1].map(|axis| (bounds.min.units()[axis] / SIDE).floor() * SIDE + [0.113, 0.309][axis]);
        let size = [0, 1].map(|axis| ((bounds.max.units()[axis] - origin[axis]) / SIDE) as i32 + 1);
        let lattice = vec![NONE; (size[0] * size[1]) as usize];
        let mut ground = Self { origin, size, lattice, squares: Vec::new(), zones: Vec::new() };
        let (mut known, mut open_sector) = (HashMap::new(), None);
        for cell in 0..ground.lattice.len() as u32 {
            let Some((sectors, square)) = survey(sim, cell, ground.cell_middle(cell), &mut open_sector) else {
                continue;
            };
            let zone = *known.entry(sectors).or_insert_with_key(|sectors| {
                ground.zones.push(sectors.clone());
                ground.zones.len() as Zone - 1
            });
            ground.lattice[cell as usize] = ground.squares.len() as u32;
            ground.squares.push(Square { zone, ..square });
        }
        for actor in sim.actors().filter(|actor| actor.is_solid() && !actor.is_alive()) {
            for square in Vec::from_iter(ground.within(actor.at(), sim.rules()[actor.kind].radius + RADIUS)) {
                ground.lattice[ground.squares[square].cell as usize] = NONE;
            }
        }
        ground
    }

    pub fn sectors(&self, square: usize) -> &[SectorId] {
        &self.zones[self.squares[square].zone as usize]
    }

    pub fn middle(&self, square: usize) -> Point {
        self.cell_middle(self.squares[square].cell)
    }

    fn cell_middle(&self, cell: u32) -> Point {
        let place = [cell as i32 % self.size[0], cell as i32 / self.size[0]];
        Point::from_units([0, 1].map(|axis| self.origin[axis] + (f64::from(place[axis]) + 0.5) * SIDE))
    }

    /// So many squares east and north.
    #[inline]
    pub fn beside(&self, square: usize, [east, north]: [i32; 2]) -> Option<usize> {
        let cell = self.squares[square].cell as i32 + north * self.size[0] + east;
        self.lattice.get(cell as usize).filter(|&&square| square != NONE).map(|&square| square as usize)
    }

    /// Whether it is one of a sparser lattice, so many squares apart.
    pub fn is_sample(&self, square: usize, spacing: i32) -> bool {
        let cell = self.squares[square].cell as i32;
        cell % self.size[0] % spacing == 0 && cell / self.size[0] % spacing == 0
    }

    /// The square that a point is in, if one can stand there.
    pub fn at(&self, point: Point) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| ((point.units()[axis] - self.origin[axis]) / SIDE).floor() as i32);
        let is_inside = (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row);
        is_inside
            .then(|| self.lattice[(row * self.size[0] + column) as usize])
            .filter(|&square| square != NONE)
            .map(|square| square as usize)
    }

    pub fn within(&self, centre: Point, reach: f64) -> impl Iterator<Item = usize> {
        let steps = (reach / SIDE) as i32 + 1;
        let offsets =
            (-steps..=steps).flat_map(move |north| (-steps..=steps).map(move |east| [east, north].map(f64::from)));
        offsets
            .filter_map(move |offset| self.at(centre.moved(offset, SIDE)))
            .filter(move |&square| self.middle(square).distance(centre) <= reach)
    }
}

/// `open_sector` is that of the cell before, while no line is near enough to part them.
fn survey(
    sim: &Sim,
    cell: u32,
    at: Point,
    open_sector: &mut Option<Option<SectorId>>,
) -> Option<(Vec<SectorId>, Square)> {
    let (map, grid) = (sim.map(), sim.grid());
    let (mut sectors, mut triggers, mut is_by_wall, mut is_in_wall) = (Vec::new(), Vec::new(), false, false);
    for near in grid.lines_near(Bounds::around(at).grown(REACH as i32 * Point::STEPS_PER_UNIT)) {
        let (line, distance) = (&map[near.line], near.edge.distance(at));
        let back = line.back.as_ref().filter(|_| !line.blocking);
        let is_ledge =
            back.is_none_or(|back| (map[back.sector].floor - map[line.front.sector].floor).abs() > HIGHEST_STEP);
        is_by_wall |= is_ledge && distance < MARGIN;
        if distance < RADIUS {
            sectors.extend([line.front.sector].into_iter().chain(back.map(|back| back.sector)));
            is_in_wall |= back.is_none();
        }
        let has_trigger = line.front.trigger.is_some() || line.back.as_ref().is_some_and(|back| back.trigger.is_some());
        triggers.extend((distance < REACH && has_trigger && !triggers.contains(&near.line)).then_some(near.line));
    }
    let known = open_sector.take().filter(|_| sectors.is_empty());
    let own = (!is_in_wall).then(|| known.unwrap_or_else(|| map.sector_at(grid, at)))?;
    *open_sector = sectors.is_empty().then_some(own);
    // The title screen plays these demos, and must give no secret away.
    let own = own.filter(|&sector| !map[sector].is_secret)?;
    sectors.retain(|&sector| sector != own);
    sectors.sort_unstable();
    sectors.dedup();
    sectors.insert(0, own);
    Some((sectors, Square { cell, zone: 0, is_by_wall, triggers: triggers.into() }))
}
