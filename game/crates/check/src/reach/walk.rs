//! The small squares of a map that the player's centre can get to, by walking, climbing and running off ledges.

use std::collections::{HashMap, VecDeque};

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
/// About 16,000 units square.
const MOST_TILES: usize = 1 << 16;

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
    tiles: HashMap<[i32; 2], Box<[Foothold; (TILE_SIDE * TILE_SIDE) as usize]>>,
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

fn place_in_tile([x, y]: Square) -> ([i32; 2], usize) {
    ([x >> TILE_SHIFT, y >> TILE_SHIFT], ((y & (TILE_SIDE - 1)) * TILE_SIDE + (x & (TILE_SIDE - 1))) as usize)
}

impl<'a> Walk<'a> {
    pub fn new(map: &'a Map, grid: &'a Grid, player: &ThingRule) -> Self {
        Self {
            map,
            grid,
            clearance: player.radius - LONGEST_STEP / 2.0,
            height: player.stature(),
            tiles: HashMap::new(),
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

    /// After a sector's heights have changed.
    pub fn look_again(&mut self, sector: SectorId) {
        let mut doorsteps = std::mem::take(&mut self.doorsteps[sector.0 as usize]);
        doorsteps.sort_unstable();
        doorsteps.dedup();
        self.waiting.extend(doorsteps.iter().map(|&square| (square, None)));
        self.doorsteps[sector.0 as usize] = doorsteps;
    }

    /// Whether it came to an end, and did not give up.
    pub fn flood(&mut self, heights: &Heights) -> bool {
        while let Some((from, sector)) = self.waiting.pop_front() {
            if self.tiles.len() > MOST_TILES {
                return false;
            }
            // The floor under it may have risen.
            self.step(from, sector, from, self.foothold(from), heights);
            let Foothold { feet, fall } = self.foothold(from);
            for [east, north] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] {
                let to = [from[0] + east, from[1] + north];
                let ticks = (middle(from).distance(middle(to)) / TOP_SPEED) as f32;
                let flying = Foothold { feet: feet - fall * ticks, fall: fall + GRAVITY as f32 * ticks };
                if flying.feet > self.foothold(to).feet + WORTHWHILE_GAIN {
                    self.step(from, sector, to, flying, heights);
                }
            }
        }
        true
    }

    /// Whether any square that was reached, within that distance of a box, is wanted.
    pub fn comes_near(&self, bounds: Bounds, distance: f64, is_wanted: impl Fn(Point) -> bool) -> bool {
        let Bounds { min, max } = bounds.grown((distance * f64::from(Point::STEPS_PER_UNIT)) as i32);
        let [west, south, east, north] = [min.x, min.y, max.x, max.y].map(|steps| steps >> (SQUARE_SHIFT + TILE_SHIFT));
        let mut places = (south..=north).flat_map(|row| (west..=east).map(move |column| [column, row]));
        places.any(|place @ [column, row]| {
            let footholds = (0..).zip(self.tiles.get(&place).into_iter().flat_map(|tile| tile.iter()));
            let mut reached = footholds.filter(|(_, foothold)| foothold.feet.is_finite());
            reached.any(|(index, _)| {
                is_wanted(middle([column * TILE_SIDE + index % TILE_SIDE, row * TILE_SIDE + index / TILE_SIDE]))
            })
        })
    }

    fn foothold(&self, square: Square) -> Foothold {
        let (tile, index) = place_in_tile(square);
        self.tiles.get(&tile).map_or(UNREACHED, |tile| tile[index])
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
        let best = &mut self.tiles.entry(tile).or_insert_with(|| Box::new([UNREACHED; _]))[index];
        if foothold.feet > best.feet {
            *best = foothold;
            self.waiting.push_back((to, own));
        }
    }
}
