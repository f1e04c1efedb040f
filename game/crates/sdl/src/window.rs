//! The game's window. The game draws on an 8-bit surface, and each flip expands that surface into a streaming texture.

use std::cell::RefCell;
use std::rc::Rc;

use pilaster_api::{BackendError, Frame, GraphicsBackend, Palette, Presentation};
use raster::{Expansion, Kernels};
use sdl2::VideoSubsystem;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{Texture, WindowCanvas};
use sdl2::surface::Surface;
use sdl2::sys::SDL_WindowFlags;
use sdl2::video::{FullscreenType, WindowPos};

use crate::events::EventQueues;

/// The window's initial size, unless a fixed frame size determines another.
const INITIAL_SIZE: [f64; 2] = [1280.0, 720.0];
/// The largest fraction of the desktop's width and height that a new window takes.
const DESKTOP_SHARE: f64 = 0.9;

/// The displayed size of a fixed-size frame, in square pixels. Returns `None` if the frame size is not fixed.
fn displayed_size(presentation: &Presentation) -> Option<[f64; 2]> {
    presentation.size.map(|[width, height]| [width as f64, height as f64 * presentation.pixel_aspect()])
}

struct Buffers {
    back: Surface<'static>,
    /// The texture really lives only as long as the canvas, despite `'static`. See `Buffers::new`.
    front: Texture<'static>,
}

impl Buffers {
    fn new(canvas: &WindowCanvas, (width, height): (u32, u32)) -> Result<Self, BackendError> {
        let creator = canvas.texture_creator();
        let front = creator.create_texture_streaming(PixelFormatEnum::RGB888, width, height)?;
        // SAFETY: the borrow only represents the renderer, which the canvas also keeps alive. Only `Window` stores
        // `Buffers`, and its field order drops them before the canvas.
        let front = unsafe { std::mem::transmute::<Texture<'_>, Texture<'static>>(front) };
        Ok(Self { back: Surface::new(width, height, PixelFormatEnum::Index8)?, front })
    }
}

fn frame<'a>(surface: &'a mut Surface<'static>) -> Frame<'a> {
    let [width, height, pitch] = [surface.width(), surface.height(), surface.pitch()].map(|size| size as usize);
    Frame::new(surface.without_lock_mut().expect("only RLE surfaces need a lock"), width, height, pitch)
}

pub struct Window {
    // This field is before `canvas`, so that it is dropped first.
    buffers: Buffers,
    canvas: WindowCanvas,
    presentation: Presentation,
    /// The pixel aspect of the current buffers. The buffers follow a change of presentation one flip later.
    pixel_aspect: f64,
    palette: Palette,
    expansion: Expansion,
    kernels: Kernels,
    events: Rc<RefCell<EventQueues>>,
}

impl Window {
    pub(crate) fn new(
        video: &VideoSubsystem,
        title: &str,
        mut presentation: Presentation,
        kernels: Kernels,
        events: Rc<RefCell<EventQueues>>,
    ) -> Result<Self, BackendError> {
        let shown = displayed_size(&presentation).unwrap_or(INITIAL_SIZE);
        // Fall back to the first monitor. A missing monitor is reported later, when the game sets the presentation.
        let display =
            if (presentation.display as i32) < video.num_video_displays()? { presentation.display } else { 0 };
        let desktop = video.display_usable_bounds(display as i32)?;
        let room = [desktop.width(), desktop.height()].map(|side| f64::from(side) * DESKTOP_SHARE);
        let scale = scale_to_fit(shown, INITIAL_SIZE).floor().max(1.0).min(scale_to_fit(shown, room));
        let [width, height] = scaled(shown, scale);
        let place = Rect::from_center(desktop.center(), width, height);
        let window =
            video.window(title, width, height).position(place.x(), place.y()).resizable().allow_highdpi().build()?;
        let canvas = window.into_canvas().build()?;
        log::info!("presenting with: {}", canvas.info().name);
        let buffers = Buffers::new(&canvas, frame_size(&canvas, &presentation)?)?;
        let palette = Palette::new([[0; 3]; 256]);
        presentation.display = display;
        let pixel_aspect = presentation.pixel_aspect();
        let expansion = Expansion::new(&palette);
        Ok(Self { buffers, canvas, presentation, pixel_aspect, palette, expansion, kernels, events })
    }

    /// Sets the icon for the title bar and the task bar. Each pixel is four bytes: red, green, blue and alpha.
    pub fn set_icon(&mut self, pixels: &mut [u8], width: u32, height: u32) {
        match Surface::from_data(pixels, width, height, width * 4, PixelFormatEnum::RGBA32) {
            Ok(icon) => self.canvas.window_mut().set_icon(icon),
            Err(error) => log::warn!("the window has no icon: {error}"),
        }
    }

    /// The largest rectangle in the window that has the picture's aspect ratio.
    fn picture_rect(&self) -> Result<Rect, BackendError> {
        let (across, down) = self.canvas.output_size()?;
        let room = [across, down].map(f64::from);
        let shown = displayed_size(&self.presentation).unwrap_or(room);
        let scale = scale_to_fit(shown, room);
        let [width, height] = match self.presentation.size {
            // With tall pixels, use the whole vertical scale that best matches the whole horizontal scale.
            Some(size) if self.presentation.whole_scaling && scale >= 1.0 => {
                let down =
                    (scale.floor() * self.presentation.pixel_aspect()).round().min((room[1] / size[1] as f64).floor());
                [size[0] as u32 * scale as u32, size[1] as u32 * down as u32]
            }
            _ => scaled(shown, scale),
        };
        Ok(Rect::new(
            (across.saturating_sub(width) / 2) as i32,
            (down.saturating_sub(height) / 2) as i32,
            width,
            height,
        ))
    }

    /// Updates the mapping from mouse coordinates to frame pixels. On a HiDPI screen, a mouse unit is larger than a
    /// pixel.
    fn update_pointer_mapping(&self, picture: Rect) -> Result<(), BackendError> {
        let units = self.canvas.window().size();
        let pixels = self.canvas.output_size()?;
        let frame = self.buffers.back.size();
        let axes = [
            (picture.x(), picture.width(), units.0, pixels.0, frame.0),
            (picture.y(), picture.height(), units.1, pixels.1, frame.1),
        ];
        self.events.borrow_mut().window_to_frame = axes.map(|(start, length, units, pixels, frame)| {
            let density = f64::from(pixels) / f64::from(units);
            [f64::from(start) / density, f64::from(frame) * density / f64::from(length)]
        });
        Ok(())
    }

    fn move_to_display(&mut self, display: usize) -> Result<(), BackendError> {
        let window = self.canvas.window_mut();
        let count = window.subsystem().num_video_displays()?;
        if display as i32 >= count {
            return Err(format!("there is no display {}; this computer has {count}", display + 1).into());
        }
        let desktop = window.subsystem().display_usable_bounds(display as i32)?;
        let fullscreen = window.fullscreen_state();
        window.set_fullscreen(FullscreenType::Off)?;
        let place = Rect::from_center(desktop.center(), window.size().0, window.size().1);
        window.set_position(WindowPos::Positioned(place.x()), WindowPos::Positioned(place.y()));
        self.presentation.display = display;
        Ok(window.set_fullscreen(fullscreen)?)
    }
}

fn scale_to_fit(size: [f64; 2], room: [f64; 2]) -> f64 {
    (room[0] / size[0]).min(room[1] / size[1])
}

fn scaled(size: [f64; 2], scale: f64) -> [u32; 2] {
    size.map(|side| (side * scale).round().max(1.0) as u32)
}

/// The size of frame to draw. Without a fixed size, this is the window's size in pixels, scaled down if it exceeds the
/// largest allowed frame.
fn frame_size(canvas: &WindowCanvas, presentation: &Presentation) -> Result<(u32, u32), BackendError> {
    if let Some([width, height]) = presentation.size {
        return Ok((width as u32, height as u32));
    }
    let size = <[u32; 2]>::from(canvas.output_size()?).map(f64::from);
    Ok(scaled(size, scale_to_fit(size, [Frame::MAX_WIDTH as f64, Frame::MAX_HEIGHT as f64]).min(1.0)).into())
}

impl GraphicsBackend for Window {
    fn back_buffer(&mut self) -> Frame<'_> {
        frame(&mut self.buffers.back)
    }

    fn set_palette(&mut self, palette: &Palette) -> Result<(), BackendError> {
        self.palette.clone_from(palette);
        self.expansion.set(palette);
        let colours = palette.colours().map(|[red, green, blue]| Color::RGB(red, green, blue));
        Ok(self.buffers.back.set_palette(&sdl2::pixels::Palette::with_colors(&colours)?)?)
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        let place = self.picture_rect()?;
        let Buffers { back, front } = &mut self.buffers;
        front.with_lock(None, |pixels, pitch| self.kernels.expand(&frame(back), &self.expansion, pixels, pitch))?;
        self.canvas.clear();
        self.canvas.copy(front, None, place)?;
        self.canvas.present();

        let size = frame_size(&self.canvas, &self.presentation)?;
        let is_resized = size != back.size();
        self.events.borrow_mut().needs_redraw = is_resized;
        if is_resized {
            self.pixel_aspect = self.presentation.pixel_aspect();
            self.buffers = Buffers::new(&self.canvas, size)?;
            self.set_palette(&self.palette.clone())?;
        }
        self.update_pointer_mapping(place)
    }

    fn set_presentation(&mut self, presentation: &Presentation) -> Result<(), BackendError> {
        (self.presentation.size, self.presentation.whole_scaling) = (presentation.size, presentation.whole_scaling);
        if presentation.display == self.presentation.display {
            Ok(())
        } else {
            self.move_to_display(presentation.display)
        }
    }

    fn capture_pointer(&mut self, captured: bool) {
        let mouse = self.canvas.window().subsystem().sdl().mouse();
        // This call does not return its error, so read the mode back to check it.
        mouse.set_relative_mouse_mode(captured);
        if captured && !mouse.relative_mouse_mode() {
            log::warn!("this display cannot capture the mouse, so turning stops at the window's edge");
        }
    }

    fn take_dropped_file(&mut self) -> Option<std::path::PathBuf> {
        self.events.borrow_mut().dropped_files.pop_front()
    }

    fn is_minimised(&self) -> bool {
        let unseen = SDL_WindowFlags::SDL_WINDOW_MINIMIZED as u32 | SDL_WindowFlags::SDL_WINDOW_HIDDEN as u32;
        self.canvas.window().window_flags() & unseen != 0
    }

    fn needs_redraw(&self) -> bool {
        self.events.borrow().needs_redraw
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
        self.pixel_aspect
    }

    fn is_open(&self) -> bool {
        !self.events.borrow().closed
    }
}
