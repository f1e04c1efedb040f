//! The navigation grid: the map divided into small squares, each a place where the player might stand.

use std::collections::HashMap;

use sim::{MAX_STEP_HEIGHT, Sim};
use world::{Bounds, LineId, Point, SectorId};

pub const SQUARE_SIZE: f64 = 8.0;
const PLAYER_RADIUS: f64 = 16.0;
/// Routes avoid squares that are nearer than this to a wall or a ledge.
const WALL_MARGIN: f64 = 26.0;
/// The greatest distance from which the bot uses a line.
pub const USE_RANGE: f64 = 56.0;
const NONE: u32 = u32::MAX;

/// Identifies a list of sectors. Squares that touch the same sectors have the same zone.
pub type Zone = u32;

/// An index into [`NavGrid::squares`].
pub type SquareId = usize;

pub struct NavSquare {
    cell: u32,
    pub zone: Zone,
    pub is_near_wall: bool,
    /// The nearby lines that have a trigger.
    pub triggers: Box<[LineId]>,
}

pub struct NavGrid {
    origin: [f64; 2],
    size: [i32; 2],
    /// The index in `squares` for each cell, or `NONE` where the player cannot stand.
    cells: Vec<u32>,
    pub squares: Vec<NavSquare>,
    /// For each zone, the sectors that a player there touches. The first sector contains the player's centre.
    zones: Vec<Vec<SectorId>>,
}

impl NavGrid {
    pub fn new(sim: &Sim) -> Self {
        let bounds = sim.map().bounds().grown(2 * SQUARE_SIZE as i32 * Point::STEPS_PER_UNIT);
        // Offset the grid slightly. Most maps are drawn on a grid too, and a square's centre that lay exactly on a line
        // would be in neither sector.
        let origin =
            [0, 1].map(|axis| (bounds.min.units()[axis] / SQUARE_SIZE).floor() * SQUARE_SIZE + [0.113, 0.309][axis]);
        let size = [0, 1].map(|axis| ((bounds.max.units()[axis] - origin[axis]) / SQUARE_SIZE) as i32 + 1);
        let cells = vec![NONE; (size[0] * size[1]) as usize];
        let mut nav_grid = Self { origin, size, cells, squares: Vec::new(), zones: Vec::new() };
        let mut known = HashMap::new();
        let mut open_sector = None;
        for cell in 0..nav_grid.cells.len() as u32 {
            let Some((sectors, square)) = classify_cell(sim, cell, nav_grid.cell_centre(cell), &mut open_sector) else {
                continue;
            };
            let zone = *known.entry(sectors).or_insert_with_key(|sectors| {
                nav_grid.zones.push(sectors.clone());
                nav_grid.zones.len() as Zone - 1
            });
            nav_grid.cells[cell as usize] = nav_grid.squares.len() as u32;
            nav_grid.squares.push(NavSquare { zone, ..square });
        }
        for actor in sim.actors().filter(|actor| actor.is_solid() && !actor.is_alive()) {
            for square in Vec::from_iter(nav_grid.within(actor.at(), sim.rules()[actor.kind].radius + PLAYER_RADIUS)) {
                nav_grid.cells[nav_grid.squares[square].cell as usize] = NONE;
            }
        }
        nav_grid
    }

    pub fn sectors(&self, square: SquareId) -> &[SectorId] {
        &self.zones[self.squares[square].zone as usize]
    }

    pub fn centre(&self, square: SquareId) -> Point {
        self.cell_centre(self.squares[square].cell)
    }

    fn cell_centre(&self, cell: u32) -> Point {
        let place = [cell as i32 % self.size[0], cell as i32 / self.size[0]];
        Point::from_units([0, 1].map(|axis| self.origin[axis] + (f64::from(place[axis]) + 0.5) * SQUARE_SIZE))
    }

    /// The square at an offset, in squares east and north, if the player can stand there.
    #[inline]
    pub fn neighbour(&self, square: SquareId, [east, north]: [i32; 2]) -> Option<SquareId> {
        let cell = self.squares[square].cell as i32 + north * self.size[0] + east;
        self.cells.get(cell as usize).filter(|&&square| square != NONE).map(|&square| square as usize)
    }

    /// Whether a square lies on a coarser grid, whose points are `spacing` squares apart.
    pub fn is_sample(&self, square: SquareId, spacing: i32) -> bool {
        let cell = self.squares[square].cell as i32;
        cell % self.size[0] % spacing == 0 && cell / self.size[0] % spacing == 0
    }

    /// The square that contains a point, if the player can stand there.
    pub fn at(&self, point: Point) -> Option<SquareId> {
        let [column, row] = [0, 1].map(|axis| ((point.units()[axis] - self.origin[axis]) / SQUARE_SIZE).floor() as i32);
        let is_inside = (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row);
        is_inside
            .then(|| self.cells[(row * self.size[0] + column) as usize])
            .filter(|&square| square != NONE)
            .map(|square| square as usize)
    }

    pub fn within(&self, centre: Point, reach: f64) -> impl Iterator<Item = SquareId> {
        let steps = (reach / SQUARE_SIZE) as i32 + 1;
        let offsets =
            (-steps..=steps).flat_map(move |north| (-steps..=steps).map(move |east| [east, north].map(f64::from)));
        offsets
            .filter_map(move |offset| self.at(centre.moved(offset, SQUARE_SIZE)))
            .filter(move |&square| self.centre(square).distance(centre) <= reach)
    }
}

/// Returns the sectors that a player at `at` touches, and the cell's square, if the player may stand there.
/// `open_sector` caches the previous cell's sector, for as long as no line is near enough to separate the cells.
fn classify_cell(
    sim: &Sim,
    cell: u32,
    at: Point,
    open_sector: &mut Option<Option<SectorId>>,
) -> Option<(Vec<SectorId>, NavSquare)> {
    let map = sim.map();
    let grid = sim.grid();
    let mut sectors = Vec::new();
    let mut triggers = Vec::new();
    let mut is_near_wall = false;
    let mut is_in_wall = false;
    for near in grid.lines_near(Bounds::around(at).grown(USE_RANGE as i32 * Point::STEPS_PER_UNIT)) {
        let line = &map[near.line];
        let distance = near.edge.distance(at);
        let back = line.back.as_ref().filter(|_| !line.blocking && !line.flags.blocks_players);
        let is_ledge =
            back.is_none_or(|back| (map[back.sector].floor - map[line.front.sector].floor).abs() > MAX_STEP_HEIGHT);
        is_near_wall |= is_ledge && distance < WALL_MARGIN;
        if distance < PLAYER_RADIUS {
            sectors.extend([line.front.sector].into_iter().chain(back.map(|back| back.sector)));
            is_in_wall |= back.is_none();
        }
        let has_trigger = line.front.trigger.is_some() || line.back.as_ref().is_some_and(|back| back.trigger.is_some());
        if distance < USE_RANGE && has_trigger && !triggers.contains(&near.line) {
            triggers.push(near.line);
        }
    }
    let known = open_sector.take().filter(|_| sectors.is_empty());
    if is_in_wall {
        return None;
    }
    let own = known.unwrap_or_else(|| map.sector_at(grid, at));
    *open_sector = sectors.is_empty().then_some(own);
    // Avoid secret sectors: the title screen plays these demos, and must not reveal secrets.
    let own = own.filter(|&sector| !map[sector].is_secret)?;
    sectors.retain(|&sector| sector != own);
    sectors.sort_unstable();
    sectors.dedup();
    sectors.insert(0, own);
    Some((sectors, NavSquare { cell, zone: 0, is_near_wall, triggers: triggers.into() }))
}
