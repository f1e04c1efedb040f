//! A loaded map that tests can draw from any camera.

use std::sync::Arc;

use formats::LoadedMap;
use pilaster_api::Frame;
use pilaster_api::host::Lens;
use pilaster_api::world::{Decal, DecalShape, DecalSurface, Glow, Light, LineId};
use raster::{Kernels, Simd};
use render::{Extras, Materials, Renderer, Visibility};
use sim::{InterpolatedScene, LightOptions, Sim, SimSetup};
use world::{Angle, BspTree, Camera, Grid, Point, Scene};

pub struct TestScene {
    pub sim: Sim,
    pub milliseconds: u64,
    pub lens: Lens,
    /// The lights, decals and options that are drawn with the map. At first there are none.
    pub extras: Extras,
    materials: Materials,
    pub tree: BspTree,
}

#[derive(Clone, Copy, Debug)]
pub struct How {
    pub size: [usize; 2],
    pub grid: bool,
    pub threads: usize,
    pub kernels: Kernels,
    /// The colour that fills the frame before drawing.
    pub blank: u8,
}

pub fn camera(at: [f64; 2], degrees: f64) -> Camera {
    Camera { at: Point::from_units(at), height: 41.0, angle: Angle::from_degrees(degrees), pitch: 0.0 }
}

impl TestScene {
    pub fn new(LoadedMap { map, rules, art, .. }: LoadedMap) -> Self {
        let materials = Materials::new(&art).prepared_for(&map.sectors);
        let extras = Extras { light_blockers: Some(Arc::new(Grid::new(&map.lines))), ..Extras::default() };
        let tree = bsp::build(&map, |_| {}).unwrap();
        Self {
            sim: Sim::new(map, rules, SimSetup::default()),
            milliseconds: 0,
            lens: Lens::PLAIN,
            extras,
            materials,
            tree,
        }
    }

    /// Turns mipmaps on, and puts random lights, glows and decals within `reach` units of the camera.
    pub fn scatter_effects(&mut self, camera: Camera, reach: f64, random: &mut fastrand::Rng) {
        let map = self.sim.map();
        let [x, y] = camera.at.units();
        let near = |random: &mut fastrand::Rng| {
            [x, y, camera.height].map(|centre| centre + reach * (random.f64() - random.f64()))
        };
        let colour = |random: &mut fastrand::Rng| [(); 3].map(|()| random.f32());
        let extras = &mut self.extras;
        extras.uses_mipmaps = true;
        extras.lights = (0..6).map(|_| Light::new(near(random), colour(random), 2.0 * reach * random.f64())).collect();
        extras.floor_glows =
            map.sectors.iter().map(|_| random.bool().then(|| Glow::new(colour(random), 48.0))).collect();
        extras.decals.clear();
        for _ in 0..20 {
            let [x, y, z] = near(random);
            let Some(sector) = map.sector_at(self.sim.grid(), Point::from_units([x, y])) else { continue };
            let wall =
                DecalSurface::Wall { line: LineId(random.u32(..map.lines.len() as u32)), is_back: random.bool() };
            let surfaces =
                [(DecalSurface::Floor, map[sector].floor), (DecalSurface::Ceiling, map[sector].ceiling), (wall, z)];
            for (surface, z) in surfaces {
                extras.decals.push(Decal::new(
                    surface,
                    [x, y, z],
                    40.0 * random.f64(),
                    DecalShape::Stain,
                    [200, 90, 90],
                ));
            }
        }
    }

    pub fn draw(&self, camera: Camera, how: How) -> Vec<u8> {
        let [width, height] = how.size;
        let mut pixels = vec![how.blank; width * height];
        let mut shown = InterpolatedScene::default();
        shown.update(&self.sim, 1.0, LightOptions::default());
        let InterpolatedScene { sectors, sprites, .. } = &shown;
        let scene = Scene { map: self.sim.map(), sectors, camera, sprites, milliseconds: self.milliseconds };
        let visibility = if how.grid { Visibility::Grid(self.sim.grid()) } else { Visibility::Bsp(&self.tree) };
        let mut frame = Frame::new(&mut pixels, width, height, width);
        Renderer::new(how.kernels, how.threads).unwrap().draw(
            &scene,
            &self.extras,
            &self.materials,
            visibility,
            &mut frame,
            self.lens,
        );
        pixels
    }

    /// Checks that each renderer writes every pixel, the same with any threads and kernels.
    /// Gives the BSP renderer's picture, and the share of it that the ray caster matches.
    pub fn draw_every_way(&self, camera: Camera, size: [usize; 2]) -> (Vec<u8>, f64) {
        let [bsp, grid] = [false, true].map(|grid| {
            let plain = How { size, grid, threads: 1, kernels: Kernels::new(Simd::Scalar).unwrap(), blank: 0 };
            let reference = self.draw(camera, plain);
            let by_kernels =
                Simd::available().map(|simd| How { kernels: Kernels::new(simd).unwrap(), blank: 255, ..plain });
            for how in by_kernels.chain([How { threads: 3, kernels: Kernels::best(), blank: 100, ..plain }]) {
                let differing = self.draw(camera, how).iter().zip(&reference).filter(|(a, b)| a != b).count();
                assert_eq!(differing, 0, "in {} from {camera:?} with {how:?}", self.sim.map().name);
            }
            reference
        });
        let share = bsp.iter().zip(&grid).filter(|(a, b)| a == b).count() as f64 / bsp.len() as f64;
        (bsp, share)
    }
}
