//! A loaded map that tests can draw from any camera.

use formats::LoadedMap;
use pilaster_api::Frame;
use raster::{Kernels, Simd};
use render::{Extras, Materials, Renderer, Visibility};
use sim::{InterpolatedScene, LightOptions, Sim, SimSetup};
use world::{Angle, BspTree, Camera, Point, Scene};

pub struct TestScene {
    pub sim: Sim,
    pub milliseconds: u64,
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
        Self {
            tree: bsp::build(&map, |_| {}).unwrap(),
            materials: Materials::new(&art),
            sim: Sim::new(map, rules, SimSetup::default()),
            milliseconds: 0,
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
            &Extras::default(),
            &self.materials,
            visibility,
            &mut frame,
            pilaster_api::host::Lens::PLAIN,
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
