//! A window for egui, with its frame loop, input and clipboard.

mod input;
mod painter;

use std::time::{Duration, Instant};

use egui::{CentralPanel, Context, Frame, RawInput, Ui, ViewportId};
use input::translate;
use painter::EguiPainter;
use pilaster_api::BackendError;
use sdl2::event::Event;
use sdl2::render::WindowCanvas;
use sdl2::{EventPump, VideoSubsystem};

const INITIAL_SIZE: [u32; 2] = [1440, 860];
const MIN_SIZE: [u32; 2] = [900, 560];
/// Limits the frame rate to 120 frames per second, with or without vsync.
const SHORTEST_FRAME: Duration = Duration::from_micros(8333);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct EguiWindow {
    video: VideoSubsystem,
    canvas: WindowCanvas,
}

/// An [`EguiWindow`] that is in use, with its egui context and the textures that egui has uploaded.
pub struct EguiSession<'a> {
    window: &'a mut EguiWindow,
    painter: EguiPainter<'a>,
    /// SDL allows only one event pump, so this one is released while another window runs.
    pump: Option<EventPump>,
    /// A click or key press that followed pointer movement or typed text. The event waits until egui has processed that
    /// earlier input in a frame.
    deferred: Option<Event>,
    context: Context,
    /// The modifier keys as of the last processed event. SDL's own state may be newer.
    modifiers: egui::Modifiers,
    began: Instant,
    last_frame: Instant,
    /// The longest time to wait for input before the next frame.
    wait: Duration,
}

impl EguiWindow {
    pub fn open(title: &str) -> Result<Self, BackendError> {
        let video = crate::video()?;
        let desktop = video.display_usable_bounds(0)?;
        let mut window =
            video.window(title, INITIAL_SIZE[0].min(desktop.width()), INITIAL_SIZE[1].min(desktop.height()));
        let mut window = window.position_centered().resizable().allow_highdpi().build()?;
        window.set_minimum_size(MIN_SIZE[0], MIN_SIZE[1])?;
        Ok(Self { canvas: window.into_canvas().build()?, video })
    }

    pub fn with_session<Made>(&mut self, work: impl FnOnce(&mut EguiSession<'_>) -> Made) -> Made {
        let creator = self.canvas.texture_creator();
        let context = Context::default();
        let now = Instant::now();
        let is_software = self.canvas.info().name == "software";
        context.set_theme(egui::Theme::Dark);
        context.tessellation_options_mut(|options| {
            (options.feathering, options.prerasterized_discs) = (!is_software, false)
        });
        work(&mut EguiSession {
            window: self,
            painter: EguiPainter::new(&creator, is_software),
            pump: None,
            deferred: None,
            modifiers: egui::Modifiers::NONE,
            context,
            began: now,
            last_frame: now,
            wait: Duration::ZERO,
        })
    }
}

impl EguiSession<'_> {
    /// Hides this window and releases the input while `work` runs, so that another window can use the input.
    pub fn while_hidden<Made>(&mut self, work: impl FnOnce() -> Made) -> Made {
        self.pump = None;
        self.window.canvas.window_mut().hide();
        let result = work();
        self.window.video.sdl().mouse().set_relative_mouse_mode(false);
        self.window.canvas.window_mut().show();
        self.window.canvas.window_mut().raise();
        self.wait = Duration::ZERO;
        result
    }

    /// Waits for input or until egui requests a repaint, and then runs and draws one frame. The second argument of
    /// `show` is true if the user asked to close the window.
    pub fn frame(&mut self, title: &str, mut show: impl FnMut(&mut Ui, bool)) -> Result<(), BackendError> {
        if self.window.canvas.window().title() != title {
            self.window.canvas.window_mut().set_title(title)?;
        }
        let (input, mut is_closing) = self.gather_input()?;
        let output = self.context.run(input, |context| {
            let whole_window = CentralPanel::default().frame(Frame::NONE);
            whole_window.show(context, |ui| show(ui, std::mem::take(&mut is_closing)));
        });
        self.wait = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(LONGEST_WAIT, |root| root.repaint_delay.min(LONGEST_WAIT));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.window.video.clipboard().set_clipboard_text(text)?;
            }
        }
        // Text input is on only while typing on macOS, because holding a movement key would open the accent picker.
        let typing = self.window.video.text_input();
        match (output.platform_output.ime.is_some() || !cfg!(target_os = "macos"), typing.is_active()) {
            (true, false) => typing.start(),
            (false, true) => typing.stop(),
            _ => {}
        }
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint(&mut self.window.canvas, shapes, &output.textures_delta, output.pixels_per_point)
    }

    /// Waits for and collects one frame's input. Also returns whether the user asked to close the window.
    fn gather_input(&mut self) -> Result<(RawInput, bool), BackendError> {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        let mut input = RawInput::default();
        let mut pump = match self.pump.take() {
            Some(pump) => pump,
            None => {
                // Keys that were down when the other window opened were released there, so reset egui's key state.
                self.modifiers = egui::Modifiers::NONE;
                input.events.extend([egui::Event::WindowFocused(false), egui::Event::WindowFocused(true)]);
                self.window.video.sdl().event_pump()?
            }
        };
        let EguiWindow { video, canvas } = &*self.window;
        let mut is_closing = false;
        let mut next = self.deferred.take().or_else(|| pump.wait_event_timeout(self.wait.as_millis() as u32));
        let units = canvas.window().size();
        let pixels = canvas.output_size()?;
        let density = pixels.0 as f32 / units.0.max(1) as f32;
        let zoom = self.context.zoom_factor();
        // Window units follow the screen's pixel density only on macOS and Wayland. Elsewhere, use the display's DPI.
        let dpi = || video.display_dpi(canvas.window().display_index().ok()?).ok().map(|(dpi, ..)| dpi);
        let scale = if density > 1.0 {
            density
        } else {
            dpi().map_or(1.0, |dpi| ((dpi / 96.0 * 2.0).floor() / 2.0).clamp(1.0, 4.0))
        };
        while let Some(event) = next {
            // egui sees only one input state per frame, so each click and key press gets a frame of its own.
            let needs_own_frame = matches!(
                event,
                Event::MouseButtonDown { .. }
                    | Event::MouseButtonUp { .. }
                    | Event::KeyDown { .. }
                    | Event::MouseWheel { .. }
            );
            let has_moved = matches!(input.events.last(), Some(egui::Event::PointerMoved(_)));
            let has_typed = input.events.iter().any(|event| matches!(event, egui::Event::Text(_)));
            if needs_own_frame && (has_moved || has_typed) {
                self.deferred = Some(event);
                break;
            }
            is_closing |= matches!(event, Event::Quit { .. });
            input.events.extend(translate(&event, density / (scale * zoom), &mut self.modifiers, video));
            next = if needs_own_frame { None } else { pump.poll_event() };
        }
        (self.pump, self.last_frame) = (Some(pump), Instant::now());
        input.screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(pixels.0 as f32, pixels.1 as f32) / (scale * zoom),
        ));
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        input.modifiers = self.modifiers;
        input.time = Some(self.began.elapsed().as_secs_f64());
        Ok((input, is_closing))
    }
}
