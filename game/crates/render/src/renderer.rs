//! Cuts a frame into strips, and shares them out among the drawing threads.

use pilaster_api::Frame;
use pilaster_api::host::Lens;
use raster::{FrameStrip, Kernels, ThreadPool};
use world::Scene;

use crate::context::{DrawContext, StripTarget};
use crate::extras::Extras;
use crate::materials::Materials;
use crate::strip_renderer::StripRenderer;
use crate::view::CameraView;
use crate::visibility::Visibility;

/// Some strips take longer to draw than others. Several strips per thread balance the load.
const STRIPS_PER_THREAD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
struct FrameLayout {
    width: usize,
    height: usize,
    lens: Lens,
}

/// The drawing threads and their buffers. The buffers grow only when the frame size changes, or when a view is more
/// complex than any earlier view.
pub struct Renderer {
    kernels: Kernels,
    thread_pool: ThreadPool,
    /// The width, height and lens that `strip_renderers` were created for.
    layout: FrameLayout,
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
        let context =
            DrawContext { scene, materials, extras, view: CameraView::new(&scene.camera, width, height, lens) };
        let threads = self.thread_pool.threads();
        let strips = if threads == 1 { 1 } else { threads * STRIPS_PER_THREAD };
        let layout = FrameLayout { width, height, lens };
        if layout != self.layout {
            self.layout = layout;
            let new_renderer = |strip: FrameStrip<'_>| StripRenderer::new(self.kernels, &context.view, strip.columns());
            self.strip_renderers = FrameStrip::split(frame, strips).map(new_renderer).collect();
        }
        self.depths.resize(if extras.wants_depth { width * height } else { 0 }, 0);
        let mut depths = FrameStrip::split_rows(&mut self.depths, width, width, strips).filter(|_| extras.wants_depth);
        let targets = FrameStrip::split(frame, strips).map(|strip| StripTarget { strip, depths: depths.next() });
        let work = self.strip_renderers.iter_mut().zip(targets);
        self.thread_pool.for_each(work, |(renderer, mut target)| renderer.draw(&context, visibility, &mut target));
    }

    /// Returns the depth of each pixel of the last frame, in map units ahead of the eye. Returns `None` unless
    /// [`Extras::wants_depth`] was set for that frame.
    pub fn depths(&self) -> Option<&[u16]> {
        if self.depths.is_empty() { None } else { Some(&self.depths) }
    }
}
