//! One flat surface, and the lights, glow and decals that reach it.
//!
//! A point on a surface is `[s, t]`, in map units across and down its texture. The centre of texel `[0, 0]` is at zero.

use std::ops::Range;

use pilaster_api::world::{Decal, Glow};
use world::FaceId;

use super::circles::Circles;
use super::decal_shapes::{self, ShapePicture};
use super::glow::{self, SurfaceGlow};
use super::shadow_volumes::ShadowVolumes;
use crate::context::DrawContext;

/// A light that is nearer than this to a surface's plane is dimmed. So a moving light does not switch a surface off at
/// once as it passes behind.
const GRAZING_DISTANCE: f64 = 6.0;
/// Room is made for this many lights and decals, so that a steady frame allocates nothing.
pub const EFFECT_CAPACITY: usize = 1024;

/// Where the texels of a surface are in the world. The three directions are unit vectors.
#[derive(Clone, Copy, Default)]
pub struct TexelGrid {
    /// The centre of texel `[0, 0]`.
    pub origin: [f64; 3],
    pub across: [f64; 3],
    pub down: [f64; 3],
    /// Points out of the side that is seen.
    pub normal: [f64; 3],
    /// The width and height of a texel. Both are zero for a sprite, which is lit as a single point.
    pub texel_size: [f32; 2],
}

impl TexelGrid {
    #[inline]
    pub fn is_point(&self) -> bool {
        self.texel_size == [0.0; 2]
    }

    /// Returns a position's `s` and `t`, and its distance in front of the surface.
    #[inline]
    fn project(&self, position: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = [0, 1, 2].map(|axis| position[axis] - self.origin[axis]);
        [self.across, self.down, self.normal].map(|axis| x * axis[0] + y * axis[1] + z * axis[2])
    }
}

#[derive(Clone)]
pub struct SurfaceLight {
    /// The point of the surface that is nearest to the light.
    pub centre: [f32; 2],
    /// The distance from `centre` to the light.
    pub distance: f32,
    /// The radius of the circle that is lit on the surface.
    pub radius: f32,
    /// The square root of the light's falloff at `centre`.
    pub peak: f32,
    /// One divided by the square of the light's own radius.
    pub decay: f32,
    pub colour: [f32; 3],
    /// A range of blocks in [`ShadowVolumes`].
    pub volumes: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct SurfaceDecal {
    pub centre: [f32; 2],
    pub radius: f32,
    pub colour: [f32; 3],
    pub opacity: f32,
    pub picture: &'static ShapePicture,
}

pub struct DecoratedSurface {
    pub grid: TexelGrid,
    pub lights: Vec<SurfaceLight>,
    /// The circle of each of `lights`.
    pub light_circles: Circles,
    pub glow: Option<SurfaceGlow>,
    pub decals: Vec<SurfaceDecal>,
    /// The circle of each of `decals`.
    pub decal_circles: Circles,
    pub shadow_volumes: ShadowVolumes,
}

impl DecoratedSurface {
    pub fn new() -> Self {
        decal_shapes::prepare();
        Self {
            grid: TexelGrid::default(),
            lights: Vec::with_capacity(EFFECT_CAPACITY),
            light_circles: Circles::with_capacity(EFFECT_CAPACITY),
            glow: None,
            decals: Vec::with_capacity(EFFECT_CAPACITY),
            decal_circles: Circles::with_capacity(EFFECT_CAPACITY),
            shadow_volumes: ShadowVolumes::new(),
        }
    }

    /// Moves on to another surface, which has nothing on it yet.
    pub fn reset(&mut self, grid: TexelGrid) {
        self.grid = grid;
        self.lights.clear();
        self.light_circles.clear();
        self.glow = None;
        self.decals.clear();
        self.decal_circles.clear();
    }

    /// Adds the visible light with this index, if it reaches the surface's plane. Lights must be added in order.
    pub fn add_light(&mut self, context: &DrawContext<'_>, index: usize) {
        let light = &context.effects.lights[index].light;
        let [s, t, distance] = self.grid.project(light.position);
        let facing = if self.grid.is_point() { 1.0 } else { (distance / GRAZING_DISTANCE).min(1.0) };
        let Some(grid) = &context.extras.light_blockers else { return };
        if facing <= 0.0 || distance.abs() >= light.radius {
            return;
        }
        let squared_radius = light.radius * light.radius;
        let light = SurfaceLight {
            centre: [s as f32, t as f32],
            distance: distance as f32,
            radius: (squared_radius - distance * distance).sqrt() as f32,
            peak: (1.0 - distance * distance / squared_radius) as f32,
            decay: (1.0 / squared_radius) as f32,
            colour: light.colour.map(|strength| strength * facing as f32),
            volumes: self.shadow_volumes.of_light(index, light, context.scene, grid),
        };
        self.light_circles.push(light.centre, light.radius);
        self.lights.push(light);
    }

    /// Lights a wall from the glowing floor in front of it.
    pub fn set_glow(&mut self, context: &DrawContext<'_>, face: FaceId, glow: &Glow, floor: f64) {
        let edge = context.scene.map.edge(face);
        let ends = [edge.start, edge.end].map(|end| self.grid.project([end.units()[0], end.units()[1], floor]));
        let [[left, foot, _], [right, ..]] = ends;
        let fading_ends = glow::fading_ends(context, face, floor + glow.height);
        self.glow = Some(SurfaceGlow::new(glow, foot, [left, right], fading_ends));
    }

    /// Adds a decal over the earlier ones.
    pub fn add_decal(&mut self, decal: &Decal) {
        let [s, t, _] = self.grid.project(decal.position);
        let decal = SurfaceDecal {
            centre: [s as f32, t as f32],
            radius: decal.radius as f32,
            colour: decal.colour.map(f32::from),
            opacity: decal.opacity,
            picture: decal_shapes::picture(decal.shape, decal.seed),
        };
        self.decal_circles.push(decal.centre, decal.radius);
        self.decals.push(decal);
    }
}
