//! Scene in, frame out. It changes nothing, and never sees the simulation.
//!
//! The BSP walk and the ray caster only decide which faces each column meets, nearest first. All
//! that follows is shared, and every pixel depends on its own place alone, never on where a run of
//! columns began. So both renderers, and any number of threads, draw the same bytes.

mod billboard;
mod bsp_walk;
mod clip;
mod depth;
mod extras;
mod lighting;
mod materials;
mod painter;
mod planes;
mod ray_caster;
mod rounding;
mod sky;
mod sprites;
mod view;
mod wall;

use pilaster_api::Frame;
use pilaster_api::host::Lens;
use raster::{Crew, Kernels, Strip};
use world::{Grid, Scene, Tree};

pub use extras::{ExtraImages, ExtraSprite, Extras};
pub use lighting::shimmer;
pub use materials::Materials;
use painter::{Painter, Sheet, Stage};
use view::View;

/// Strips differ in cost, so each thread has a few to even them out.
const STRIPS_PER_THREAD: usize = 3;

/// How to find the walls that each column meets.
#[derive(Clone, Copy)]
pub enum Visibility<'a> {
    Bsp(&'a Tree),
    Grid(&'a Grid),
}

/// Threads and their buffers. These grow only for a new size, or a view busier than any before.
pub struct Renderer {
    kernels: Kernels,
    crew: Crew,
    /// Width, height and lens, as the painters were made for.
    shape: (usize, usize, Lens),
    painters: Vec<Painter>,
    /// Empty unless the last frame wanted it.
    depths: Vec<u16>,
}

impl Renderer {
    pub fn new(kernels: Kernels, threads: usize) -> std::io::Result<Self> {
        Ok(Self {
            kernels,
            crew: Crew::new(threads)?,
            shape: (0, 0, Lens::PLAIN),
            painters: Vec::new(),
            depths: Vec::new(),
        })
    }

    /// Writes every pixel of the frame.
    pub fn draw(
        &mut self,
        scene: &Scene<'_>,
        extras: &Extras,
        materials: &Materials,
        visibility: Visibility<'_>,
        frame: &mut Frame<'_>,
        lens: Lens,
    ) {
        let shape = (frame.width(), frame.height(), lens);
        let stage = Stage { scene, materials, extras, view: View::new(&scene.camera, shape.0, shape.1, lens) };
        let threads = self.crew.threads();
        let strips = if threads == 1 { 1 } else { threads * STRIPS_PER_THREAD };
        if shape != self.shape {
            self.shape = shape;
            let painter = |strip: Strip<'_>| Painter::new(self.kernels, &stage.view, strip.columns());
            self.painters = Strip::split(frame, strips).map(painter).collect();
        }
        self.depths.resize(if extras.wants_depth { shape.0 * shape.1 } else { 0 }, 0);
        let mut depths = Strip::split_rows(&mut self.depths, shape.0, shape.0, strips).filter(|_| extras.wants_depth);
        let sheets = Strip::split(frame, strips).map(|strip| Sheet { strip, depths: depths.next() });
        let work = self.painters.iter_mut().zip(sheets);
        self.crew.for_each(work, |(painter, mut sheet)| painter.paint(&stage, visibility, &mut sheet));
    }

    /// For each pixel of the last frame, map units ahead of the eye; if its extras wanted that.
    pub fn depths(&self) -> Option<&[u16]> {
        Some(self.depths.as_slice()).filter(|depths| !depths.is_empty())
    }
}
