//! A flood fill over small squares of the map. The fill finds where the player's centre can get to by walking, climbing
//! steps and running off ledges.

use std::collections::VecDeque;
use std::f64::consts::SQRT_2;

use sim::{GRAVITY, MAX_STEP_HEIGHT};
use world::rules::{Plane, ThingRule};
use world::{Bounds, Edge, Grid, Map, Point, SectorId};

use super::heights::HeightRanges;

/// A square is 4 map units wide, which is `1 << 10` lattice steps.
const SQUARE_SHIFT: u32 = 10;
/// Squares are stored in tiles that are 16 squares wide.
const TILE_SHIFT: u32 = 4;
const TILE_SIDE: i32 = 1 << TILE_SHIFT;
/// The length of a square's diagonal. Every real path is within half this distance of some path of squares.
pub const LONGEST_STEP: f64 = 5.66;
/// A speed, in map units per tick, that is higher than a player reaches by running and strafing at once.
const TOP_SPEED: f64 = 24.0;
/// The speed that is assumed in a map with conveyors, ice or wind.
const BOOSTED_SPEED: f64 = 48.0;
/// A square is visited again only if the player arrives more than this much higher than before.
const MIN_HEIGHT_GAIN: f32 = 1.0;
/// The limit on the squares visited. The limit is enough for a floor of 16,000 by 16,000 map units.
const MAX_STEPS: usize = 1 << 24;

type FillSquare = [i32; 2];

/// The greatest height that the player's feet have had in a square, and their falling speed at that time.
#[derive(Clone, Copy)]
struct Foothold {
    feet: f32,
    fall_speed: f32,
}

const UNREACHED: Foothold = Foothold { feet: f32::NEG_INFINITY, fall_speed: 0.0 };

pub struct FloodFill<'a> {
    map: &'a Map,
    grid: &'a Grid,
    /// The player's radius, minus the distance by which a path of squares can differ from a real path.
    clearance: f64,
    height: f64,
    top_speed: f64,
    /// The south-west tile.
    corner: [i32; 2],
    /// The number of tiles along x and along y.
    size: [i32; 2],
    /// The tiles, row by row. A tile is `None` until the player reaches it.
    tiles: Vec<Option<Box<[Foothold; (TILE_SIDE * TILE_SIDE) as usize]>>>,
    steps_left: usize,
    /// The squares to spread from. Each has its sector, if that is known and no line is near the square.
    queue: VecDeque<(FillSquare, Option<SectorId>)>,
    /// For each sector, the squares from which a step into the sector was tried.
    entry_squares: Vec<Vec<FillSquare>>,
    /// For each sector, whether a step into the sector succeeded.
    entered: Vec<bool>,
    /// The sectors that the player touches in the current step. The list is a field only to reuse its memory.
    touched: Vec<SectorId>,
}

fn centre(square: FillSquare) -> Point {
    let [x, y] = square.map(|along| (along << SQUARE_SHIFT) + (1 << (SQUARE_SHIFT - 1)));
    Point { x, y }
}

fn tile_at(Point { x, y }: Point) -> [i32; 2] {
    [x, y].map(|steps| steps >> (SQUARE_SHIFT + TILE_SHIFT))
}

fn tile_and_index([x, y]: FillSquare) -> ([i32; 2], usize) {
    ([x >> TILE_SHIFT, y >> TILE_SHIFT], ((y & (TILE_SIDE - 1)) * TILE_SIDE + (x & (TILE_SIDE - 1))) as usize)
}

impl<'a> FloodFill<'a> {
    pub fn new(map: &'a Map, grid: &'a Grid, player: &ThingRule, is_boosted: bool) -> Self {
        let Bounds { min, max } = map.bounds();
        let [corner, last] = [min, max].map(tile_at);
        let size = [0, 1].map(|axis| last[axis] - corner[axis] + 1);
        Self {
            map,
            grid,
            clearance: player.radius - LONGEST_STEP / 2.0,
            height: player.effective_height(),
            top_speed: if is_boosted { BOOSTED_SPEED } else { TOP_SPEED },
            corner,
            size,
            tiles: vec![None; (size[0] * size[1]) as usize],
            steps_left: MAX_STEPS,
            queue: VecDeque::new(),
            entry_squares: vec![Vec::new(); map.sectors.len()],
            entered: vec![false; map.sectors.len()],
            touched: Vec::new(),
        }
    }

    pub fn sectors(&self) -> &[bool] {
        &self.entered
    }

    /// Starts the fill from a point. Nearby squares are included, because a player who arrives too near a wall can step
    /// away from it.
    pub fn start_at(&mut self, at: Point, heights: &HeightRanges) {
        let Some(sector) = self.map.sector_at(self.grid, at) else { return };
        let reach = (self.clearance / LONGEST_STEP) as i32 + 2;
        let [column, row] = [at.x, at.y].map(|steps| steps >> SQUARE_SHIFT);
        let foothold = Foothold { feet: heights.range(sector, Plane::Floor)[1] as f32, fall_speed: 0.0 };
        for square in (-reach..=reach).flat_map(|north| (-reach..=reach).map(move |east| [column + east, row + north]))
        {
            let path = Edge { start: at, end: centre(square) };
            if self.grid.lines_along(path).all(|line| path.crossing(line.edge).is_none()) {
                self.step(square, None, square, foothold, heights);
            }
        }
    }

    /// Starts the fill from all along a line.
    pub fn start_along(&mut self, edge: Edge, heights: &HeightRanges) {
        let count = (edge.length() / self.clearance.max(LONGEST_STEP)).ceil() as u32;
        for place in 0..count {
            let on_line = Point::from_units(edge.at((f64::from(place) + 0.5) / f64::from(count)));
            // The floors on the two sides may differ, and a point on the line is on only one of them.
            for [x, y] in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
                self.start_at(Point { x: on_line.x + 2 * x, y: on_line.y + 2 * y }, heights);
            }
        }
    }

    /// Retries the steps into a sector after its heights have changed. A rising floor lifts the player.
    pub fn retry_sector(&mut self, sector: SectorId, heights: &HeightRanges) {
        let mut entry_squares = std::mem::take(&mut self.entry_squares[sector.0 as usize]);
        entry_squares.sort_unstable();
        entry_squares.dedup();
        for &square in &entry_squares {
            if self.foothold(square).feet.is_finite() {
                self.step(square, None, square, self.foothold(square), heights);
                self.queue.push_back((square, None));
            }
        }
        self.entry_squares[sector.0 as usize] = entry_squares;
    }

    /// Spreads until no new square can be reached. Returns `false` if the fill gave up at `MAX_STEPS`.
    pub fn flood(&mut self, heights: &HeightRanges) -> bool {
        while let Some((from, sector)) = self.queue.pop_front() {
            let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
            self.steps_left = steps_left;
            let Foothold { feet, fall_speed } = self.foothold(from);
            for [east, north] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] {
                let to = [from[0] + east, from[1] + north];
                let ticks = (LONGEST_STEP / if east * north == 0 { SQRT_2 } else { 1.0 } / self.top_speed) as f32;
                let arrival =
                    Foothold { feet: feet - fall_speed * ticks, fall_speed: fall_speed + GRAVITY as f32 * ticks };
                if arrival.feet > self.foothold(to).feet + MIN_HEIGHT_GAIN {
                    self.step(from, sector, to, arrival, heights);
                }
            }
        }
        true
    }

    /// Whether `is_wanted` accepts any reached square within `distance` of a box. `is_wanted` is given the square's
    /// centre, and the greatest height that the player's feet have had there.
    pub fn any_reached_near(&self, bounds: Bounds, distance: f64, is_wanted: impl Fn(Point, f64) -> bool) -> bool {
        let Bounds { min, max } = bounds.grown((distance * f64::from(Point::STEPS_PER_UNIT)) as i32);
        let [[west, south], [east, north]] = [min, max].map(tile_at);
        for row in south..=north {
            for column in west..=east {
                let Some(tile) = self.tile([column, row]).and_then(|tile| self.tiles[tile].as_ref()) else { continue };
                for (index, foothold) in (0..).zip(tile.iter()) {
                    let square = [column * TILE_SIDE + index % TILE_SIDE, row * TILE_SIDE + index / TILE_SIDE];
                    if foothold.feet.is_finite() && is_wanted(centre(square), foothold.feet.into()) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn foothold(&self, square: FillSquare) -> Foothold {
        let (tile, index) = tile_and_index(square);
        self.tile(tile).and_then(|tile| self.tiles[tile].as_ref()).map_or(UNREACHED, |tile| tile[index])
    }

    fn tile(&self, place: [i32; 2]) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| place[axis] - self.corner[axis]);
        ((0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row))
            .then(|| (row * self.size[0] + column) as usize)
    }

    /// Tries to move the player from one square to another. `sector` is the sector of `from`, if no line is near
    /// `from`.
    fn step(
        &mut self,
        from: FillSquare,
        sector: Option<SectorId>,
        to: FillSquare,
        arrival: Foothold,
        heights: &HeightRanges,
    ) {
        let map = self.map;
        let at = centre(to);
        self.touched.clear();
        let near =
            self.grid.lines_near(Bounds::around(at).grown((self.clearance * f64::from(Point::STEPS_PER_UNIT)) as i32));
        for line in near.filter(|line| line.edge.distance(at) < self.clearance).map(|line| &map[line.line]) {
            let Some(back) = line.back.as_ref().filter(|_| !line.blocking && !line.flags.blocks_players) else {
                return;
            };
            self.touched.extend([line.front.sector, back.sector]);
        }
        let own = if self.touched.is_empty() { sector.or_else(|| map.sector_at(self.grid, at)) } else { None };
        self.touched.extend(own);
        let mut floor = [f64::NEG_INFINITY; 2];
        let mut ceiling = f64::INFINITY;
        for &touched in &self.touched {
            floor = [0, 1].map(|end| floor[end].max(heights.range(touched, Plane::Floor)[end]));
            ceiling = ceiling.min(heights.range(touched, Plane::Ceiling)[1]);
            let entry_squares = &mut self.entry_squares[touched.0 as usize];
            if own.and(sector).is_none() && entry_squares.last() != Some(&from) {
                entry_squares.push(from);
            }
        }
        if self.touched.is_empty()
            || floor[0] - f64::from(arrival.feet) > MAX_STEP_HEIGHT
            || ceiling - floor[0] < self.height
        {
            return;
        }
        for touched in &self.touched {
            self.entered[touched.0 as usize] = true;
        }
        let ground = floor[1] as f32;
        let foothold = if arrival.feet > ground { arrival } else { Foothold { feet: ground, fall_speed: 0.0 } };
        let (tile, index) = tile_and_index(to);
        let Some(tile) = self.tile(tile) else { return };
        let best = &mut self.tiles[tile].get_or_insert_with(|| Box::new([UNREACHED; _]))[index];
        if foothold.feet > best.feet {
            *best = foothold;
            self.queue.push_back((to, own));
        }
    }
}
