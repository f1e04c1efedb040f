//! Finds the spaces that walls hide from a light.
//!
//! A wall's *shadow volume* is the space that is on the inner side of four planes. One is the wall itself. The other
//! three pass through the light: two through the wall's ends, and one through its top or bottom edge.
//!
//! ```text
//!                  . ' start plane
//!             |'
//!   light *   | wall      shadow
//!             |.
//!                  ' . end plane
//! ```
//!
//! Floors and ceilings need no volumes. A ray that passes under a floor also passes under one of that floor's edges.

use std::ops::Range;

use pilaster_api::world::Light;
use raster::{BLOCK_WIDTH, Lanes};
use world::{Bounds, Edge, FaceId, Grid, Point, Scene, Surface};

use crate::rounding::at_least;

/// A height that is beyond every map. Unlike infinity, it can be multiplied by zero.
const ENDLESS: f64 = 1e9;

/// Up to [`BLOCK_WIDTH`] shadow volumes. Every vector is a unit normal that points into the shadow, and all positions
/// are relative to the light.
#[derive(Clone, Copy, Default)]
pub struct VolumeBlock {
    pub wall_normal: [Lanes<f32>; 2],
    /// The distance from the light to the wall's plane.
    pub wall_distance: Lanes<f32>,
    /// Where the shadow starts, in units of the surface's bias. See [`bias_share`].
    pub bias_share: Lanes<f32>,
    pub start_normal: [Lanes<f32>; 2],
    pub end_normal: [Lanes<f32>; 2],
    /// How far the start and end planes are moved outwards, in units of the surface's bias. See [`inner_corners`].
    pub overhangs: [Lanes<f32>; 2],
    /// The plane through the top or bottom edge. The first part is along `wall_normal`, and the second is upwards.
    pub edge_normal: [Lanes<f32>; 2],
    /// The two ends of the wall on the map, and the heights of its bottom and top.
    ends: [[Lanes<f32>; 2]; 2],
    heights: [Lanes<f32>; 2],
    /// The square of the distance on the map from the light to the nearest of these walls, or less. A light's blocks are sorted
    /// by it.
    pub squared_distance: f32,
    /// One bit for each lane that holds a volume.
    pub used_lanes: u16,
}

/// The part of a face that stops light.
#[derive(Clone, Copy)]
enum Barrier {
    Whole,
    Below(f64),
    Above(f64),
}

const WHOLE: [Option<Barrier>; 2] = [Some(Barrier::Whole), None];

#[derive(Clone, Copy)]
struct NearbyBarrier {
    /// From the light to the face's bounding box, in map units and rounded down.
    squared_distance: u32,
    edge: Edge,
    barrier: Barrier,
    bias_share: f32,
    /// Whether the shadow reaches a little past the wall's start, and past its end.
    overhangs: [bool; 2],
}

/// The shadow volumes of the lights that one strip has needed so far in this frame.
pub struct ShadowVolumes {
    blocks: Vec<VolumeBlock>,
    /// For each visible light, its range of `blocks`, once they have been found.
    ranges: Vec<Option<Range<usize>>>,
    /// Scratch buffer: the barriers round one light.
    barriers: Vec<NearbyBarrier>,
    /// For each line of the map, the number of the last search that met it. Several cells of the grid may list a line.
    last_searches: Vec<u64>,
    search_number: u64,
}

impl ShadowVolumes {
    pub fn new() -> Self {
        Self {
            blocks: Vec::with_capacity(1024),
            ranges: Vec::with_capacity(1024),
            barriers: Vec::with_capacity(4096),
            last_searches: Vec::new(),
            search_number: 0,
        }
    }

    pub fn start_frame(&mut self, light_count: usize, line_count: usize) {
        self.last_searches.resize(line_count, 0);
        self.blocks.clear();
        self.ranges.clear();
        self.ranges.resize(light_count, None);
    }

    #[inline(always)]
    pub fn blocks(&self, range: &Range<usize>) -> &[VolumeBlock] {
        &self.blocks[range.clone()]
    }

    /// Returns the range of blocks for the visible light with this index.
    #[inline]
    pub fn of_light(&mut self, index: usize, light: &Light, scene: &Scene<'_>, grid: &Grid) -> Range<usize> {
        if let Some(range) = &self.ranges[index] {
            return range.clone();
        }
        let range = self.find(light, scene, grid);
        self.ranges[index] = Some(range.clone());
        range
    }

    fn find(&mut self, light: &Light, scene: &Scene<'_>, grid: &Grid) -> Range<usize> {
        let [x, y, height] = light.position;
        let centre = Point::from_units([x, y]);
        let reach = ((light.radius + 1.0) * f64::from(Point::STEPS_PER_UNIT)) as i32;
        self.barriers.clear();
        self.search_number += 1;
        grid.lines_near(Bounds::around(centre).grown(reach)).for_each(|line| {
            let Bounds { min, max } = line.edge.bounds();
            let gap = Point { x: centre.x.max(min.x).min(max.x), y: centre.y.max(min.y).min(max.y) } - centre;
            let is_back = line.edge.side(centre) < 0;
            let is_seen = (line.two_sided | !is_back) & (gap.dot(gap) < i64::from(reach).pow(2));
            let last_search = std::mem::replace(&mut self.last_searches[line.line.0 as usize], self.search_number);
            if is_seen & (last_search != self.search_number) {
                let squared_distance = (gap.dot(gap) / i64::from(Point::STEPS_PER_UNIT).pow(2)) as u32;
                let edge = if is_back { line.edge.reversed() } else { line.edge };
                let parts = if line.two_sided {
                    opening_barriers(scene, FaceId::new(line.line, is_back), height)
                } else {
                    WHOLE
                };
                for barrier in parts.into_iter().flatten() {
                    let is_thin = line.two_sided && scene.map[line.line].opaque;
                    let bias_share = bias_share(barrier, edge.side(scene.camera.at) < 0, is_thin);
                    // A shadow that starts in front of its wall may be nearer to the light than the wall is.
                    let squared_distance = if bias_share < 0.0 { 0 } else { squared_distance };
                    let overhangs = if bias_share > 0.0 { [false; 2] } else { inner_corners(grid, edge) };
                    self.barriers.push(NearbyBarrier { squared_distance, edge, barrier, bias_share, overhangs });
                }
            }
        });
        self.barriers.sort_unstable_by_key(|nearby| nearby.squared_distance);

        let first = self.blocks.len();
        for barriers in self.barriers.chunks(BLOCK_WIDTH) {
            let mut block =
                VolumeBlock { squared_distance: barriers[0].squared_distance as f32, ..VolumeBlock::default() };
            for (lane, nearby) in barriers.iter().enumerate() {
                block.set(lane, nearby, centre, height);
            }
            self.blocks.push(block);
        }
        first..self.blocks.len()
    }
}

/// Returns the parts of a two-sided face that cast a shadow from a light at `height` in front of it.
fn opening_barriers(scene: &Scene<'_>, face: FaceId, height: f64) -> [Option<Barrier>; 2] {
    let Some((near, Some(far))) = scene.map.sides(face) else { return WHOLE };
    let near = &scene.sectors[near.sector.0 as usize];
    let far = &scene.sectors[far.sector.0 as usize];
    let floor = near.floor.max(far.floor);
    let ceiling = near.ceiling.min(far.ceiling);
    let is_under_sky = near.ceiling_surface == Surface::Sky && far.ceiling_surface == Surface::Sky;
    if scene.map[face.line()].opaque || floor >= ceiling {
        return WHOLE;
    }
    // A raised floor's shadow starts at its near edge if the light is below it, and otherwise at its far edge.
    let has_lower = if height < floor { far.floor > near.floor } else { far.floor < near.floor };
    let has_upper = if height > ceiling { far.ceiling < near.ceiling } else { far.ceiling > near.ceiling };
    [has_lower.then_some(Barrier::Below(floor)), (has_upper && !is_under_sky).then_some(Barrier::Above(ceiling))]
}

/// Decides whether the texels that a wall cuts through are lit. They should match the side that the eye sees.
///
/// At 1, the shadow starts behind those texels, so they are lit. At -1, it starts in front of them. A wall with some
/// thickness hides them from behind, and gets 0 so that it does not darken the next wall round a corner.
fn bias_share(barrier: Barrier, is_eye_behind: bool, is_thin: bool) -> f32 {
    match barrier {
        Barrier::Whole if is_eye_behind && is_thin => -1.0,
        Barrier::Whole if is_eye_behind => 0.0,
        _ => 1.0,
    }
}

/// Returns whether a wall meets a one-sided wall in an inner corner at its start, and at its end.
///
/// The other wall's shadow starts a little behind that wall, which leaves a gap at the corner. Light would pass through
/// the gap into the next room, so a wall that the eye is behind closes it with a wider shadow.
fn inner_corners(grid: &Grid, wall: Edge) -> [bool; 2] {
    let one_sided_near = |corner: Point| grid.lines_in(grid.cell_at(corner)).iter().filter(|line| !line.two_sided);
    [
        one_sided_near(wall.start).any(|other| other.edge.end == wall.start && wall.side(other.edge.start) > 0),
        one_sided_near(wall.end).any(|other| other.edge.start == wall.end && wall.side(other.edge.end) > 0),
    ]
}

/// Scales a vector to a length of 1. A vector of length 0 stays as it is.
fn normalised([x, y]: [f64; 2]) -> [f64; 2] {
    let scale = 1.0 / (x * x + y * y).sqrt().max(f64::EPSILON);
    [x * scale, y * scale]
}

impl VolumeBlock {
    /// Returns how far one volume's wall reaches from the light in a direction.
    #[inline(always)]
    pub fn reach_towards(&self, lane: usize, [x, y, z]: [f32; 3]) -> f32 {
        let on_map = |[east, north]: &[Lanes<f32>; 2]| x * east[lane] + y * north[lane];
        let upwards = at_least(z * self.heights[0][lane], z * self.heights[1][lane]);
        at_least(on_map(&self.ends[0]), on_map(&self.ends[1])) + upwards
    }

    /// Stores the volume behind one barrier. The edge must face the light, which is at `centre` and `height`.
    fn set(&mut self, lane: usize, nearby: &NearbyBarrier, centre: Point, height: f64) {
        let NearbyBarrier { edge, barrier, bias_share, overhangs, .. } = *nearby;
        let from_light = |point: Point| [0, 1].map(|axis| point.units()[axis] - centre.units()[axis]);
        let start = from_light(edge.start);
        let end = from_light(edge.end);
        let wall_normal = normalised([start[1] - end[1], end[0] - start[0]]);
        let wall_distance = wall_normal[0] * start[0] + wall_normal[1] * start[1];
        let edge_normal = match barrier {
            Barrier::Whole => [1.0, 0.0],
            Barrier::Below(top) => normalised([top - height, -wall_distance]),
            Barrier::Above(bottom) => normalised([height - bottom, wall_distance]),
        };
        let start_normal = normalised([start[1], -start[0]]);
        let end_normal = normalised([-end[1], end[0]]);
        for axis in 0..2 {
            self.wall_normal[axis][lane] = wall_normal[axis] as f32;
            self.start_normal[axis][lane] = start_normal[axis] as f32;
            self.end_normal[axis][lane] = end_normal[axis] as f32;
            self.edge_normal[axis][lane] = edge_normal[axis] as f32;
            self.ends[0][axis][lane] = start[axis] as f32;
            self.ends[1][axis][lane] = end[axis] as f32;
        }
        let heights = match barrier {
            Barrier::Whole => [-ENDLESS, ENDLESS],
            Barrier::Below(top) => [-ENDLESS, top - height],
            Barrier::Above(bottom) => [bottom - height, ENDLESS],
        };
        self.heights[0][lane] = heights[0] as f32;
        self.heights[1][lane] = heights[1] as f32;
        self.wall_distance[lane] = wall_distance as f32;
        self.bias_share[lane] = bias_share;
        self.overhangs[0][lane] = f32::from(overhangs[0]);
        self.overhangs[1][lane] = f32::from(overhangs[1]);
        self.used_lanes |= 1 << lane;
    }
}
