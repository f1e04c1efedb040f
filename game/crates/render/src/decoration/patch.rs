//! Finds the lights, shadows and decals that reach one rectangle of a surface's texels.

use std::ops::{Range, RangeInclusive};

use raster::{BLOCK_WIDTH, Lanes, lanes_where, set_lanes};

use super::circles::{Rectangle, TOLERANCE};
use super::glow::SurfaceGlow;
use super::shadow_volumes::VolumeBlock;
use super::surface::{DecoratedSurface, EFFECT_CAPACITY, SurfaceLight, TexelGrid};
use crate::context::DrawContext;
use crate::rounding::{at_least, at_most};

/// The width of a shadow's soft edge, for each map unit behind the wall. The soft edge lies outside the shadow volume,
/// so no light leaks between two volumes that touch.
pub const PENUMBRA: f32 = 0.15;
/// A wall that stands out of a surface by no more than this counts as flush with it.
const FLUSH_TOLERANCE: f32 = 1.0 / 16.0;

/// The distance to a plane, as a function of the offset from a light's centre on the surface.
#[derive(Clone, Copy, Default)]
pub struct PlaneDistance {
    per_s: f32,
    per_t: f32,
    at_centre: f32,
}

impl PlaneDistance {
    #[inline(always)]
    pub fn at(self, s: f32, t: f32) -> f32 {
        self.per_s * s + self.per_t * t + self.at_centre
    }
}

/// A shadow volume as it crosses one surface. All four distances are positive in the shadow.
#[derive(Clone, Copy)]
pub struct SurfaceShadow {
    pub behind_wall: PlaneDistance,
    pub inside: [PlaneDistance; 3],
}

/// Converts shadow volumes to shadows on one surface.
#[derive(Clone, Copy)]
struct ShadowProjector {
    across: [f32; 3],
    down: [f32; 3],
    normal: [f32; 3],
    /// A wall can cut through a texel whose centre is this far from it. So a shadow may start this far from its wall.
    bias: f32,
}

impl ShadowProjector {
    #[inline(always)]
    fn new(grid: &TexelGrid) -> Self {
        let narrow = |[x, y, z]: [f64; 3]| [x as f32, y as f32, z as f32];
        let bias = 0.75 * at_least(grid.texel_size[0], grid.texel_size[1]);
        Self { across: narrow(grid.across), down: narrow(grid.down), normal: narrow(grid.normal), bias }
    }

    /// Projects a plane through a light, given the plane's normal.
    #[inline(always)]
    fn plane(&self, light: &SurfaceLight, [x, y, z]: [f32; 3]) -> PlaneDistance {
        let along = |axis: [f32; 3]| x * axis[0] + y * axis[1] + z * axis[2];
        PlaneDistance {
            per_s: along(self.across),
            per_t: along(self.down),
            at_centre: -along(self.normal) * light.distance,
        }
    }

    #[inline(always)]
    fn shadow(&self, light: &SurfaceLight, volumes: &VolumeBlock, lane: usize) -> SurfaceShadow {
        let upright = |normal: &[Lanes<f32>; 2]| self.plane(light, [normal[0][lane], normal[1][lane], 0.0]);
        let mut behind_wall = upright(&volumes.wall_normal);
        behind_wall.at_centre -= volumes.wall_distance[lane] + self.bias * volumes.bias_share[lane];
        let [x, y] = [0, 1].map(|axis| volumes.wall_normal[axis][lane] * volumes.edge_normal[0][lane]);
        let edge = self.plane(light, [x, y, volumes.edge_normal[1][lane]]);
        let mut start = upright(&volumes.start_normal);
        let mut end = upright(&volumes.end_normal);
        start.at_centre += self.bias * volumes.overhangs[0][lane];
        end.at_centre += self.bias * volumes.overhangs[1][lane];
        SurfaceShadow { behind_wall, inside: [start, end, edge] }
    }
}

/// The size of a patch in the world. A patch is either level or upright.
#[derive(Clone, Copy)]
struct PatchExtent {
    /// From the centre to the middles of two sides, on the map.
    half_sides: [[f32; 2]; 2],
    /// From the centre to the farthest corner, on the map.
    radius: f32,
    half_height: f32,
}

/// One bit for each volume of a block.
struct ShadowOverlap {
    may_touch: u16,
    covers: u16,
}

impl PatchExtent {
    #[inline(always)]
    fn new(projector: &ShadowProjector, [half_s, half_t]: [f32; 2]) -> Self {
        let ShadowProjector { across, down, .. } = projector;
        let half_sides = [[across[0] * half_s, across[1] * half_s], [down[0] * half_t, down[1] * half_t]];
        let radius = half_sides.as_flattened().iter().map(|length| length * length).sum::<f32>().sqrt();
        Self { half_sides, radius: radius + TOLERANCE, half_height: down[2].abs() * half_t + TOLERANCE }
    }

    /// Tests a block of volumes against a patch whose centre is at `[x, y, z]` from the light.
    #[inline(always)]
    fn overlap(&self, volumes: &VolumeBlock, [x, y, z]: [f32; 3], bias: f32) -> ShadowOverlap {
        let mut touches = Lanes::default();
        let mut covers = Lanes::default();
        for lane in 0..BLOCK_WIDTH {
            let dot = |normal: &[Lanes<f32>; 2], [x, y]: [f32; 2]| normal[0][lane] * x + normal[1][lane] * y;
            let towards_wall = dot(&volumes.wall_normal, [x, y]);
            let [first_side, second_side] = self.half_sides;
            let wall_spread =
                dot(&volumes.wall_normal, first_side).abs() + dot(&volumes.wall_normal, second_side).abs() + TOLERANCE;
            let behind = towards_wall - volumes.wall_distance[lane] - bias * volumes.bias_share[lane];
            let past_start = dot(&volumes.start_normal, [x, y]) + bias * volumes.overhangs[0][lane];
            let past_end = dot(&volumes.end_normal, [x, y]) + bias * volumes.overhangs[1][lane];
            let between_ends = at_most(past_start, past_end);
            let [outwards, upwards] = [volumes.edge_normal[0][lane], volumes.edge_normal[1][lane]];
            let past_edge = outwards * towards_wall + upwards * z;
            let edge_spread = outwards.abs() * wall_spread + upwards.abs() * self.half_height;

            let most_behind = behind + wall_spread;
            let most_inside = at_most(between_ends + self.radius, past_edge + edge_spread);
            touches[lane] = at_most(most_behind, most_inside + PENUMBRA * most_behind);
            covers[lane] = at_most(behind - wall_spread, at_most(between_ends - self.radius, past_edge - edge_spread));
        }
        ShadowOverlap {
            may_touch: lanes_where(|lane| touches[lane] > 0.0) & volumes.used_lanes,
            covers: lanes_where(|lane| covers[lane] > 0.0) & volumes.used_lanes,
        }
    }
}

pub struct PatchLight {
    /// An index into the surface's lights.
    pub index: usize,
    /// A range of the patch's shadows.
    pub shadows: Range<usize>,
}

pub struct TexelPatch {
    pub lights: Vec<PatchLight>,
    pub shadows: Vec<SurfaceShadow>,
    pub glow: Option<SurfaceGlow>,
    /// Indices into the surface's decals.
    pub decals: Vec<usize>,
}

impl TexelPatch {
    pub fn new() -> Self {
        Self {
            lights: Vec::with_capacity(EFFECT_CAPACITY),
            shadows: Vec::with_capacity(4 * EFFECT_CAPACITY),
            glow: None,
            decals: Vec::with_capacity(EFFECT_CAPACITY),
        }
    }

    /// Moves the patch to the texels from `first` to `last`, which are two opposite corners. Returns whether anything
    /// reaches them.
    #[inline(never)]
    pub fn select(
        &mut self,
        context: &DrawContext<'_>,
        surface: &DecoratedSurface,
        first: [i32; 2],
        last: [i32; 2],
    ) -> bool {
        let size = surface.grid.texel_size;
        let middle = |axis: usize| (first[axis] as f32 + last[axis] as f32) * 0.5 * size[axis];
        let half = |axis: usize| (first[axis] as f32 - last[axis] as f32).abs() * 0.5 * size[axis];
        let rectangle = Rectangle { centre: [middle(0), middle(1)], half_size: [half(0), half(1)] };
        self.lights.clear();
        self.shadows.clear();
        self.decals.clear();
        let projector = ShadowProjector::new(&surface.grid);
        let extent = PatchExtent::new(&projector, rectangle.half_size);
        context.kernels.run(
            #[inline(always)]
            || {
                surface.light_circles.for_each_touching(
                    rectangle,
                    #[inline(always)]
                    |index| self.add_light(surface, index, &projector, rectangle.centre, &extent),
                );
                surface.decal_circles.for_each_touching(rectangle, |index| self.decals.push(index));
            },
        );
        self.glow = surface.glow.filter(|glow| glow.top < middle(1) + half(1) + TOLERANCE);
        !self.lights.is_empty() || !self.decals.is_empty() || self.glow.is_some()
    }

    /// Adds a light with its shadows, unless one shadow covers the whole rectangle.
    #[inline(always)]
    fn add_light(
        &mut self,
        surface: &DecoratedSurface,
        index: usize,
        projector: &ShadowProjector,
        centre: [f32; 2],
        extent: &PatchExtent,
    ) {
        let light = &surface.lights[index];
        let [s, t] = [centre[0] - light.centre[0], centre[1] - light.centre[1]];
        let ShadowProjector { across, down, normal, bias } = *projector;
        let along = |axis: usize| s * across[axis] + t * down[axis] - light.distance * normal[axis];
        let [x, y, z] = [along(0), along(1), along(2)];
        // A wall that is farther away on the map than all of the patch cannot shade it.
        let squared_reach = (x.abs() + extent.radius).powi(2) + (y.abs() + extent.radius).powi(2);
        let first_shadow = self.shadows.len();
        for volumes in surface.shadow_volumes.blocks(&light.volumes) {
            if volumes.squared_distance > squared_reach {
                break;
            }
            let overlap = extent.overlap(volumes, [x, y, z], bias);
            if overlap.covers != 0 {
                return self.shadows.truncate(first_shadow);
            }
            for lane in set_lanes(overlap.may_touch) {
                // A wall that does not stand out of the surface cannot shade it, but its soft edge would. An example
                // is the side of an alcove, for the wall that the alcove is in.
                if surface.grid.is_point() || light.distance + volumes.reach_towards(lane, normal) > FLUSH_TOLERANCE {
                    self.shadows.push(projector.shadow(light, volumes, lane));
                }
            }
        }
        self.lights.push(PatchLight { index, shadows: first_shadow..self.shadows.len() });
    }

    /// Returns the texel rows outside which the patch changes nothing.
    #[inline]
    pub fn reached_rows(&self, surface: &DecoratedSurface) -> RangeInclusive<i32> {
        let lights = self.lights.iter().map(|light| &surface.lights[light.index]);
        let decals = self.decals.iter().map(|&index| &surface.decals[index]);
        let circles = lights
            .map(|light| [light.centre[1], light.radius])
            .chain(decals.map(|decal| [decal.centre[1], decal.radius]));
        let [mut top, mut bottom] = self.glow.map_or([f32::MAX, f32::MIN], |glow| [glow.top, f32::MAX]);
        for [centre, radius] in circles {
            top = top.min(centre - radius);
            bottom = bottom.max(centre + radius);
        }
        let height = surface.grid.texel_size[1];
        (top / height - 2.0) as i32..=(bottom / height + 2.0) as i32
    }
}
