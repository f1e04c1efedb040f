//! Cuts a frame into strips, and shares them out among the drawing threads.

use std::time::Instant;

use pilaster_api::Frame;
use pilaster_api::host::Lens;
use raster::{FrameStrip, Kernels, ThreadPool};
use world::Scene;

use crate::context::{DrawContext, StripTarget};
use crate::extras::Extras;
use crate::materials::Materials;
use crate::strip_borders::StripBorders;
use crate::strip_renderer::StripRenderer;
use crate::view::CameraView;
use crate::visibility::Visibility;
use crate::visible_effects::VisibleEffects;

#[derive(Clone, Copy, PartialEq)]
struct FrameLayout {
    width: usize,
    height: usize,
    lens: Lens,
}

/// One thread's part of a frame.
struct StripJob<'a> {
    renderer: &'a mut StripRenderer,
    target: StripTarget<'a>,
    /// Receives the time that the strip took.
    seconds: &'a mut f64,
}

/// The drawing threads and their buffers. The buffers grow only when the frame size changes, or when a view is more
/// complex than any earlier view.
pub struct Renderer {
    kernels: Kernels,
    thread_pool: ThreadPool,
    /// The width, height and lens that `strip_renderers` were created for.
    layout: FrameLayout,
    effects: VisibleEffects,
    borders: StripBorders,
    strip_renderers: Vec<StripRenderer>,
    /// The depth buffer. Empty unless the last frame asked for depths.
    depths: Vec<u16>,
}

impl Renderer {
    pub fn new(kernels: Kernels, threads: usize) -> std::io::Result<Self> {
        Ok(Self {
            kernels,
            thread_pool: ThreadPool::new(threads)?,
            layout: FrameLayout { width: 0, height: 0, lens: Lens::PLAIN },
            effects: VisibleEffects::default(),
            borders: StripBorders::new(0, threads),
            strip_renderers: Vec::new(),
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
        let width = frame.width();
        let height = frame.height();
        let view = CameraView::new(&scene.camera, width, height, lens);
        let layout = FrameLayout { width, height, lens };
        if layout != self.layout {
            self.layout = layout;
            self.borders = StripBorders::new(width, self.thread_pool.threads());
            self.strip_renderers = (0..self.borders.count()).map(|_| StripRenderer::new(self.kernels, &view)).collect();
        }
        self.effects.update(&view, extras);
        let context = DrawContext { scene, materials, extras, effects: &self.effects, view, kernels: self.kernels };

        self.depths.resize(if extras.wants_depth { width * height } else { 0 }, 0);
        let mut depths = extras.wants_depth.then(|| FrameStrip::of_rows(&mut self.depths, width, width));
        let mut pixels = FrameStrip::of_frame(frame);
        let jobs = self.strip_renderers.iter_mut().zip(self.borders.strips()).map(|(renderer, (border, seconds))| {
            let depths = depths.as_mut().map(|depths| depths.split_off_left(border));
            StripJob { renderer, target: StripTarget { strip: pixels.split_off_left(border), depths }, seconds }
        });
        self.thread_pool.for_each(jobs, |mut job| {
            let start = Instant::now();
            job.renderer.draw(&context, visibility, &mut job.target);
            *job.seconds = start.elapsed().as_secs_f64();
        });
        self.borders.rebalance();
    }

    /// Returns the depth of each pixel of the last frame, in map units ahead of the eye. Returns `None` unless
    /// [`Extras::wants_depth`] was set for that frame.
    pub fn depths(&self) -> Option<&[u16]> {
        if self.depths.is_empty() { None } else { Some(&self.depths) }
    }
}
