//! The window: an 8-bit surface to draw on, which each flip expands into a streaming texture.

use std::cell::RefCell;
use std::rc::Rc;

use pilaster_api::{BackendError, Frame, GraphicsBackend, Palette};
use raster::Kernels;
use sdl2::VideoSubsystem;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{Texture, WindowCanvas};
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;

use crate::events::Events;

/// The window's first size, unless a resolution gives it another.
const OPENING_SIZE: [f64; 2] = [1280.0, 720.0];
/// The most of the desktop that a new window takes, each way.
const DESKTOP_SHARE: f64 = 0.9;

/// A fixed frame size. The picture is scaled to the window, keeping its shape.
#[derive(Clone, Copy, Debug)]
pub struct Resolution {
    pub width: u32,
    pub height: u32,
    pub pixel_aspect: f64,
}

impl Resolution {
    fn shown(self) -> [f64; 2] {
        [self.width.into(), f64::from(self.height) * self.pixel_aspect]
    }
}

struct Buffers {
    back: Surface<'static>,
    /// Really bound to the canvas: see `Buffers::new`.
    front: Texture<'static>,
}

impl Buffers {
    fn new(canvas: &WindowCanvas, (width, height): (u32, u32)) -> Result<Self, BackendError> {
        let creator = canvas.texture_creator();
        let front = creator.create_texture_streaming(PixelFormatEnum::RGB888, width, height)?;
        // SAFETY: the borrow only stands for the renderer, which the canvas keeps alive too. Buffers
        // are kept in `Window` alone, whose fields drop them before the canvas.
        let front = unsafe { std::mem::transmute::<Texture<'_>, Texture<'static>>(front) };
        Ok(Self { back: Surface::new(width, height, PixelFormatEnum::Index8)?, front })
    }
}

fn frame<'a>(surface: &'a mut Surface<'static>) -> Frame<'a> {
    let [width, height, pitch] = [surface.width(), surface.height(), surface.pitch()].map(|size| size as usize);
    Frame::new(surface.without_lock_mut().expect("only RLE surfaces need a lock"), width, height, pitch)
}

pub struct Window {
    // Before the canvas, so that it is dropped first.
    buffers: Buffers,
    canvas: WindowCanvas,
    resolution: Option<Resolution>,
    palette: Palette,
    kernels: Kernels,
    events: Rc<RefCell<Events>>,
}

impl Window {
    pub(crate) fn new(
        video: &VideoSubsystem,
        title: &str,
        resolution: Option<Resolution>,
        kernels: Kernels,
        events: Rc<RefCell<Events>>,
    ) -> Result<Self, BackendError> {
        let shown = resolution.map_or(OPENING_SIZE, Resolution::shown);
        let desktop = video.display_usable_bounds(0)?;
        let room = [desktop.width(), desktop.height()].map(|side| f64::from(side) * DESKTOP_SHARE);
        let scale = fit(shown, OPENING_SIZE).floor().max(1.0).min(fit(shown, room));
        let [width, height] = scaled(shown, scale);
        let window = video.window(title, width, height).position_centered().resizable().allow_highdpi().build()?;
        let canvas = window.into_canvas().build()?;
        log::info!("presenting with: {}", canvas.info().name);
        let buffers = Buffers::new(&canvas, frame_size(&canvas, resolution)?)?;
        Ok(Self { buffers, canvas, resolution, palette: Palette::new([[0; 3]; 256]), kernels, events })
    }

    /// The largest place in the window that has the picture's shape.
    fn picture_rect(&self) -> Result<Option<Rect>, BackendError> {
        let Some(shown) = self.resolution.map(Resolution::shown) else { return Ok(None) };
        let (across, down) = self.canvas.output_size()?;
        let [width, height] = scaled(shown, fit(shown, [across, down].map(f64::from)));
        Ok(Some(Rect::new(
            (across.saturating_sub(width) / 2) as i32,
            (down.saturating_sub(height) / 2) as i32,
            width,
            height,
        )))
    }
}

fn fit(size: [f64; 2], room: [f64; 2]) -> f64 {
    (room[0] / size[0]).min(room[1] / size[1])
}

fn scaled(size: [f64; 2], scale: f64) -> [u32; 2] {
    size.map(|side| (side * scale).round().max(1.0) as u32)
}

/// With no fixed resolution, the window's own pixels, as far as the limit on frames allows.
fn frame_size(canvas: &WindowCanvas, resolution: Option<Resolution>) -> Result<(u32, u32), BackendError> {
    if let Some(Resolution { width, height, .. }) = resolution {
        return Ok((width, height));
    }
    let size = <[u32; 2]>::from(canvas.output_size()?).map(f64::from);
    Ok(scaled(size, fit(size, [Frame::MAX_WIDTH as f64, Frame::MAX_HEIGHT as f64]).min(1.0)).into())
}

impl GraphicsBackend for Window {
    fn back_buffer(&mut self) -> Frame<'_> {
        frame(&mut self.buffers.back)
    }

    fn set_palette(&mut self, palette: &Palette) -> Result<(), BackendError> {
        self.palette.clone_from(palette);
        let colours = palette.colours().map(|[red, green, blue]| Color::RGB(red, green, blue));
        Ok(self.buffers.back.set_palette(&sdl2::pixels::Palette::with_colors(&colours)?)?)
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        let place = self.picture_rect()?;
        let (Buffers { back, front }, colours) = (&mut self.buffers, raster::packed_colours(&self.palette));
        front.with_lock(None, |pixels, pitch| self.kernels.expand(&frame(back), &colours, pixels, pitch))?;
        self.canvas.clear();
        self.canvas.copy(front, None, place)?;
        self.canvas.present();

        let size = frame_size(&self.canvas, self.resolution)?;
        if size != back.size() {
            self.buffers = Buffers::new(&self.canvas, size)?;
            self.set_palette(&self.palette.clone())?;
        }
        Ok(())
    }

    fn set_vsync(&mut self, enabled: bool) -> Result<(), BackendError> {
        // SAFETY: the canvas owns this renderer, and we are on the thread that made it.
        let status = unsafe { sdl2::sys::SDL_RenderSetVSync(self.canvas.raw(), enabled.into()) };
        if status == 0 { Ok(()) } else { Err(sdl2::get_error().into()) }
    }

    fn set_fullscreen(&mut self, enabled: bool) -> Result<(), BackendError> {
        Ok(self.canvas.window_mut().set_fullscreen(if enabled {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        })?)
    }

    fn pixel_aspect(&self) -> f64 {
        self.resolution.map_or(1.0, |resolution| resolution.pixel_aspect)
    }

    fn is_open(&self) -> bool {
        !self.events.borrow().closed
    }
}
