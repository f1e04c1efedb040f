//! The small squares of a map that the player's centre can get to, by walking, climbing and running off ledges.

use std::collections::VecDeque;
use std::f64::consts::SQRT_2;

use sim::{GRAVITY, HIGHEST_STEP};
use world::rules::{Plane, ThingRule};
use world::{Bounds, Grid, Map, Point, SectorId};

use super::heights::Heights;

/// A square is 4 units a side, and a tile 16 squares.
const SQUARE_SHIFT: u32 = 10;
const TILE_SHIFT: u32 = 4;
const TILE_SIDE: i32 = 1 << TILE_SHIFT;
/// A square's diagonal. Any real path has a path of squares within half of this.
pub const LONGEST_STEP: f64 = 5.66;
/// Units a tick: more than any player makes, running and sidestepping at once.
const TOP_SPEED: f64 = 24.0;
/// A flight that comes in less than this higher than the best so far is not followed.
const WORTHWHILE_GAIN: f32 = 1.0;
/// Enough for a floor 16,000 units square.
const MOST_STEPS: usize = 1 << 24;

type Square = [i32; 2];

/// The highest that the feet have been in a square, and how fast they were falling.
#[derive(Clone, Copy)]
struct Foothold {
    feet: f32,
    fall: f32,
}

const UNREACHED: Foothold = Foothold { feet: f32::NEG_INFINITY, fall: 0.0 };

pub struct Walk<'a> {
    map: &'a Map,
    grid: &'a Grid,
    /// The player's radius, less what squares can miss a path by.
    clearance: f64,
    height: f64,
    /// The south-west tile, the count of tiles each way, and by row those that have been reached.
    corner: [i32; 2],
    size: [i32; 2],
    tiles: Vec<Option<Box<[Foothold; (TILE_SIDE * TILE_SIDE) as usize]>>>,
    steps_left: usize,
    /// Each with its sector, if it is known and no line is near.
    waiting: VecDeque<(Square, Option<SectorId>)>,
    /// By sector: the squares from which a step into it was tried, and whether one succeeded.
    doorsteps: Vec<Vec<Square>>,
    entered: Vec<bool>,
    touched: Vec<SectorId>,
}

fn middle(square: Square) -> Point {
    let [x, y] = square.map(|along| (along << SQUARE_SHIFT) + (1 << (SQUARE_SHIFT - 1)));
    Point { x, y }
}

fn tile_at(Point { x, y }: Point) -> [i32; 2] {
    [x, y].map(|steps| steps >> (SQUARE_SHIFT + TILE_SHIFT))
}

fn place_in_tile([x, y]: Square) -> ([i32; 2], usize) {
    ([x >> TILE_SHIFT, y >> TILE_SHIFT], ((y & (TILE_SIDE - 1)) * TILE_SIDE + (x & (TILE_SIDE - 1))) as usize)
}

impl<'a> Walk<'a> {
    pub fn new(map: &'a Map, grid: &'a Grid, player: &ThingRule) -> Self {
        let Bounds { min, max } = map.bounds();
        let [corner, last] = [min, max].map(tile_at);
        let size = [0, 1].map(|axis| last[axis] - corner[axis] + 1);
        Self {
            map,
            grid,
            clearance: player.radius - LONGEST_STEP / 2.0,
            height: player.stature(),
            corner,
            size,
            tiles: vec![None; (size[0] * size[1]) as usize],
            steps_left: MOST_STEPS,
            waiting: VecDeque::new(),
            doorsteps: vec![Vec::new(); map.sectors.len()],
            entered: vec![false; map.sectors.len()],
            touched: Vec::new(),
        }
    }

    pub fn sectors(&self) -> &[bool] {
        &self.entered
    }

    /// One who arrives too near a wall can step away from it.
    pub fn set_down(&mut self, at: Point, heights: &Heights) {
        let Some(sector) = self.map.sector_at(self.grid, at) else { return };
        let reach = (self.clearance / LONGEST_STEP) as i32 + 2;
        let [column, row] = [at.x, at.y].map(|steps| steps >> SQUARE_SHIFT);
        let foothold = Foothold { feet: heights.span(sector, Plane::Floor)[1] as f32, fall: 0.0 };
        for square in (-reach..=reach).flat_map(|north| (-reach..=reach).map(move |east| [column + east, row + north]))
        {
            let path = world::Edge { start: at, end: middle(square) };
            if self.grid.lines_along(path).all(|line| path.crossing(line.edge).is_none()) {
                self.step(square, None, square, foothold, heights);
            }
        }
    }

    /// After a sector's heights have changed. A floor that rises takes the player with it.
    pub fn look_again(&mut self, sector: SectorId, heights: &Heights) {
        let mut doorsteps = std::mem::take(&mut self.doorsteps[sector.0 as usize]);
        doorsteps.sort_unstable();
        doorsteps.dedup();
        for &square in &doorsteps {
            if self.foothold(square).feet.is_finite() {
                self.step(square, None, square, self.foothold(square), heights);
                self.waiting.push_back((square, None));
            }
        }
        self.doorsteps[sector.0 as usize] = doorsteps;
    }

    /// Whether it came to an end, and did not give up.
    pub fn flood(&mut self, heights: &Heights) -> bool {
        while let Some((from, sector)) = self.waiting.pop_front() {
            let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
            self.steps_left = steps_left;
            let Foothold { feet, fall } = self.foothold(from);
            for [east, north] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] {
                let to = [from[0] + east, from[1] + north];
                let ticks = (LONGEST_STEP / if east * north == 0 { SQRT_2 } else { 1.0 } / TOP_SPEED) as f32;
                let flying = Foothold { feet: feet - fall * ticks, fall: fall + GRAVITY as f32 * ticks };
                if flying.feet > self.foothold(to).feet + WORTHWHILE_GAIN {
                    self.step(from, sector, to, flying, heights);
                }
            }
        }
        true
    }

    /// Whether any square that was reached, within that distance of a box, is wanted. Each comes with the highest
    /// that the feet have been there.
    pub fn comes_near(&self, bounds: Bounds, distance: f64, is_wanted: impl Fn(Point, f64) -> bool) -> bool {
        let Bounds { min, max } = bounds.grown((distance * f64::from(Point::STEPS_PER_UNIT)) as i32);
        let [[west, south], [east, north]] = [min, max].map(tile_at);
        let mut places = (south..=north).flat_map(|row| (west..=east).map(move |column| [column, row]));
        places.any(|place @ [column, row]| {
            let footholds = (0..).zip(
                self.tile(place).and_then(|tile| self.tiles[tile].as_ref()).into_iter().flat_map(|tile| tile.iter()),
            );
            let mut reached = footholds.filter(|(_, foothold)| foothold.feet.is_finite());
            reached.any(|(index, foothold)| {
                is_wanted(
                    middle([column * TILE_SIDE + index % TILE_SIDE, row * TILE_SIDE + index / TILE_SIDE]),
                    foothold.feet.into(),
                )
            })
        })
    }

    fn foothold(&self, square: Square) -> Foothold {
        let (tile, index) = place_in_tile(square);
        self.tile(tile).and_then(|tile| self.tiles[tile].as_ref()).map_or(UNREACHED, |tile| tile[index])
    }

    fn tile(&self, place: [i32; 2]) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| place[axis] - self.corner[axis]);
        ((0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row))
            .then(|| (row * self.size[0] + column) as usize)
    }

    /// `sector` is that of `from`, if no line is near it.
    fn step(&mut self, from: Square, sector: Option<SectorId>, to: Square, flying: Foothold, heights: &Heights) {
        let (map, at) = (self.map, middle(to));
        self.touched.clear();
        let near =
            self.grid.lines_near(Bounds::around(at).grown((self.clearance * f64::from(Point::STEPS_PER_UNIT)) as i32));
        for line in near.filter(|line| line.edge.distance(at) < self.clearance).map(|line| &map[line.line]) {
            let Some(back) = line.back.as_ref().filter(|_| !line.blocking) else { return };
            self.touched.extend([line.front.sector, back.sector]);
        }
        let own = self.touched.is_empty().then(|| sector.or_else(|| map.sector_at(self.grid, at))).flatten();
        self.touched.extend(own);
        let (mut floor, mut ceiling) = ([f64::NEG_INFINITY; 2], f64::INFINITY);
        for &touched in &self.touched {
            floor = [0, 1].map(|end| floor[end].max(heights.span(touched, Plane::Floor)[end]));
            ceiling = ceiling.min(heights.span(touched, Plane::Ceiling)[1]);
            let doorsteps = &mut self.doorsteps[touched.0 as usize];
            if own.and(sector).is_none() && doorsteps.last() != Some(&from) {
                doorsteps.push(from);
            }
        }
        if self.touched.is_empty()
            || floor[0] - f64::from(flying.feet) > HIGHEST_STEP
            || ceiling - floor[0] < self.height
        {
            return;
        }
        self.touched.iter().for_each(|touched| self.entered[touched.0 as usize] = true);
        let ground = floor[1] as f32;
        let foothold = if flying.feet > ground { flying } else { Foothold { feet: ground, fall: 0.0 } };
        let (tile, index) = place_in_tile(to);
        let Some(tile) = self.tile(tile) else { return };
        let best = &mut self.tiles[tile].get_or_insert_with(|| Box::new([UNREACHED; _]))[index];
        if foothold.feet > best.feet {
            *best = foothold;
            self.waiting.push_back((to, own));
        }
    }
}
