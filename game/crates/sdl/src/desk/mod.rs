//! A window for egui: its frames, its input and its clipboard.

mod input;
mod painter;

use std::time::{Duration, Instant};

use egui::{Context, RawInput, Ui, ViewportId};
use input::translate;
use painter::Painter;
use pilaster_api::BackendError;
use sdl2::event::Event;
use sdl2::render::WindowCanvas;
use sdl2::{EventPump, VideoSubsystem};

const OPENING_SIZE: [u32; 2] = [1440, 860];
const LEAST_SIZE: [u32; 2] = [900, 560];
/// With or without vsync, there are at most 120 frames a second.
const SHORTEST_FRAME: Duration = Duration::from_micros(8333);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Desk {
    video: VideoSubsystem,
    canvas: WindowCanvas,
}

/// The desk in use, with the textures that it has been given.
pub struct Sitting<'a> {
    desk: &'a mut Desk,
    painter: Painter<'a>,
    /// There can be only one, so it is given up while another window runs.
    pump: Option<EventPump>,
    /// A click or key that came after the pointer moved or text was typed. It waits until a frame has taken that in.
    deferred: Option<Event>,
    context: Context,
    /// As of the last event that was taken, which SDL may be ahead of.
    modifiers: egui::Modifiers,
    began: Instant,
    last_frame: Instant,
    wait: Duration,
}

impl Desk {
    pub fn open(title: &str) -> Result<Self, BackendError> {
        let video = crate::video()?;
        let desktop = video.display_usable_bounds(0)?;
        let mut window =
            video.window(title, OPENING_SIZE[0].min(desktop.width()), OPENING_SIZE[1].min(desktop.height()));
        let mut window = window.position_centered().resizable().allow_highdpi().build()?;
        window.set_minimum_size(LEAST_SIZE[0], LEAST_SIZE[1])?;
        Ok(Self { canvas: window.into_canvas().build()?, video })
    }

    pub fn sit<Made>(&mut self, work: impl FnOnce(&mut Sitting<'_>) -> Made) -> Made {
        let (creator, context, now) = (self.canvas.texture_creator(), Context::default(), Instant::now());
        let is_software = self.canvas.info().name == "software";
        context.set_theme(egui::Theme::Dark);
        context.tessellation_options_mut(|options| {
            (options.feathering, options.prerasterized_discs) = (!is_software, false)
        });
        work(&mut Sitting {
            desk: self,
            painter: Painter::new(&creator, is_software),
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

impl Sitting<'_> {
    /// Hides the window while another has the input.
    pub fn step_away<Made>(&mut self, work: impl FnOnce() -> Made) -> Made {
        self.pump = None;
        self.desk.canvas.window_mut().hide();
        let made = work();
        self.desk.video.sdl().mouse().set_relative_mouse_mode(false);
        self.desk.canvas.window_mut().show();
        self.desk.canvas.window_mut().raise();
        self.wait = Duration::ZERO;
        made
    }

    /// Waits for input or until egui wants a frame, and makes one. `show` is told if the window has been asked to close.
    pub fn frame(&mut self, title: &str, mut show: impl FnMut(&mut Ui, bool)) -> Result<(), BackendError> {
        if self.desk.canvas.window().title() != title {
            self.desk.canvas.window_mut().set_title(title)?;
        }
        let (input, mut is_closing) = self.gather()?;
        let mut output = self.context.run_ui(input, |ui| show(ui, std::mem::take(&mut is_closing)));
        self.wait = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(LONGEST_WAIT, |root| root.repaint_delay.min(LONGEST_WAIT));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.desk.video.clipboard().set_clipboard_text(text)?;
            }
        }
        // On macOS, a key that is held to fly would open the accent picker.
        let typing = self.desk.video.text_input();
        match (output.platform_output.ime.is_some() || !cfg!(target_os = "macos"), typing.is_active()) {
            (true, false) => typing.start(),
            (false, true) => typing.stop(),
            _ => {}
        }
        let shapes = self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let painted =
            self.painter.paint(&mut self.desk.canvas, shapes, &output.textures_delta, output.pixels_per_point);
        output.textures_delta.clear();
        painted
    }

    fn gather(&mut self) -> Result<(RawInput, bool), BackendError> {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        let mut input = RawInput::default();
        let mut pump = match self.pump.take() {
            Some(pump) => pump,
            None => {
                // Keys that were down as the other window opened have been let go there.
                self.modifiers = egui::Modifiers::NONE;
                input.events.extend([
                    egui::Event::WindowFocused(false),
                    egui::Event::WindowFocused(true),
                    egui::Event::ModifiersChanged(self.modifiers),
                ]);
                self.desk.video.sdl().event_pump()?
            }
        };
        let (Desk { video, canvas }, mut is_closing) = (&*self.desk, false);
        let mut next = self.deferred.take().or_else(|| pump.wait_event_timeout(self.wait.as_millis() as u32));
        let (units, pixels) = (canvas.window().size(), canvas.output_size()?);
        let (density, zoom) = (pixels.0 as f32 / units.0.max(1) as f32, self.context.zoom_factor());
        // Only on macOS and Wayland do the window's units follow the screen's density.
        let dots = || video.display_dpi(canvas.window().display_index().ok()?).ok().map(|(dots, ..)| dots);
        let scale = if density > 1.0 {
            density
        } else {
            dots().map_or(1.0, |dots| ((dots / 96.0 * 2.0).floor() / 2.0).clamp(1.0, 4.0))
        };
        while let Some(event) = next {
            // egui sees one state a frame, so each click and key has a frame of its own.
            let is_decisive = matches!(
                event,
                Event::MouseButtonDown { .. }
                    | Event::MouseButtonUp { .. }
                    | Event::KeyDown { .. }
                    | Event::MouseWheel { .. }
            );
            if is_decisive && matches!(input.events.last(), Some(egui::Event::PointerMoved(_) | egui::Event::Text(_))) {
                self.deferred = Some(event);
                break;
            }
            is_closing |= matches!(event, Event::Quit { .. });
            input.events.extend(translate(&event, density / (scale * zoom), &mut self.modifiers, video));
            next = if is_decisive { None } else { pump.poll_event() };
        }
        (self.pump, self.last_frame) = (Some(pump), Instant::now());
        input.screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(pixels.0 as f32, pixels.1 as f32) / (scale * zoom),
        ));
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        input.time = Some(self.began.elapsed().as_secs_f64());
        Ok((input, is_closing))
    }
}
