//! The main loop.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use pilaster_api::{GraphicsBackend, InputDevice, Overlay, OverlayContext};
use raster::Kernels;
use render::Renderer;
use ui::FrameCounter;
use world::{Camera, Point, Pose, Scene, TICKS_PER_SECOND};

use crate::Error;
use crate::bindings::{Action, Inputs};
use crate::clock::{LONGEST_FRAME, Pacer, Ticker};
use crate::config::Config;
use crate::controls::Controls;
use crate::level::Level;

/// What to open. The default is the built-in game with the default settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    files: Vec<PathBuf>,
    map: Option<String>,
    config: Option<PathBuf>,
}

impl Options {
    /// Adds a game folder, a TOML map or a WAD, which overrides those before it.
    #[must_use]
    pub fn with_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.files.push(path.into());
        self
    }

    /// Goes straight into this map.
    #[must_use]
    pub fn with_map(self, name: impl Into<String>) -> Self {
        Self { map: Some(name.into()), ..self }
    }

    /// Reads settings and bindings from this file.
    #[must_use]
    pub fn with_config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }
}

/// A game in progress.
pub struct Game {
    pub(crate) level: Level,
    pub(crate) config: Config,
    renderer: Renderer,
    inputs: Inputs,
    controls: Controls,
    ticker: Ticker,
    /// The camera one tick ago. Frames are drawn between it and the present one.
    previous: Camera,
    overlays: Vec<Box<dyn Overlay>>,
    frame_counter: FrameCounter,
    palette_is_set: bool,
}

impl Game {
    /// Loads the files and builds the map. Warnings go to the `log` crate.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let open = || {
            let config = Config::read(options.config.as_deref())?;
            Self::new(Level::load(&options.files, options.map.as_deref())?, config, Kernels::best())
        };
        open().map_err(|error| format!("{error:#}").into())
    }

    pub(crate) fn new(level: Level, mut config: Config, kernels: Kernels) -> anyhow::Result<Self> {
        Ok(Self {
            renderer: Renderer::new(kernels, config.threads.count())?,
            inputs: Inputs::new(std::mem::take(&mut config.bindings)),
            controls: Controls::new(config.sensitivity),
            ticker: Ticker::default(),
            previous: level.sim.player().camera(),
            overlays: Vec::new(),
            frame_counter: FrameCounter::default(),
            palette_is_set: false,
            level,
            config,
        })
    }

    /// Adds a source of input, whose controls act as the bindings say.
    pub fn add_device(&mut self, device: impl InputDevice + 'static) {
        self.inputs.add(Box::new(device));
    }

    /// Adds an overlay, over those added before.
    pub fn add_overlay(&mut self, overlay: impl Overlay + 'static) {
        self.overlays.push(Box::new(overlay));
    }

    /// Plays in real time, until the player quits or the back end closes.
    pub fn run(&mut self, backend: &mut dyn GraphicsBackend) -> Result<(), Error> {
        if let Err(error) = backend.set_vsync(self.config.vsync) {
            log::warn!("vsync cannot be set: {error}");
        }
        if self.config.fullscreen {
            set_fullscreen(backend, true);
        }
        self.palette_is_set = false;
        let (mut pacer, mut elapsed) = (Pacer::new(self.config.frame_cap), Duration::ZERO);
        while self.step(backend, elapsed)?.is_continue() {
            elapsed = pacer.wait();
        }
        Ok(())
    }

    /// One frame, `elapsed` after the last: input, the ticks that are due, drawing and the flip.
    /// It breaks when the player quits or the back end closes. Give it the same back end each time.
    pub fn step(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<ControlFlow<()>, Error> {
        let input = self.inputs.poll();
        if input[Action::Quit].presses > 0 || !backend.is_open() {
            return Ok(ControlFlow::Break(()));
        }
        let toggled = |action: Action| input[action].presses % 2 == 1;
        if toggled(Action::SwitchRenderer) {
            self.config.renderer = self.config.renderer.other();
            log::info!("renderer: {}", self.config.renderer.name());
        }
        if toggled(Action::Fullscreen) {
            self.config.fullscreen ^= true;
            set_fullscreen(backend, self.config.fullscreen);
        }
        self.config.frame_counter ^= toggled(Action::FrameCounter);

        let played = elapsed.min(LONGEST_FRAME);
        self.controls.take_in(&input, played, self.level.sim.player().camera().pitch);
        for _ in 0..self.ticker.advance(played) {
            self.previous = self.level.sim.player().camera();
            self.level.sim.tick(&self.controls.next_command());
        }
        self.frame(backend, elapsed)?;
        Ok(ControlFlow::Continue(()))
    }

    /// The world, the overlays, the flip.
    pub(crate) fn frame(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<(), Error> {
        if !std::mem::replace(&mut self.palette_is_set, true) {
            backend.set_palette(&self.level.palette)?;
        }
        self.draw_world(backend, self.camera());
        let context = OverlayContext::new(&self.level.palette)
            .with_frame_time(elapsed)
            .with_renderer(self.config.renderer.name());
        let counter = self.config.frame_counter.then_some(&mut self.frame_counter as &mut dyn Overlay);
        for overlay in self.overlays.iter_mut().map(Box::as_mut).chain(counter) {
            overlay.draw(&mut backend.back_buffer(), &context);
        }
        backend.flip()
    }

    pub(crate) fn draw_world(&mut self, backend: &mut dyn GraphicsBackend, camera: Camera) {
        let Level { sim, materials, .. } = &self.level;
        let milliseconds = sim.ticks() * 1000 / u64::from(TICKS_PER_SECOND);
        let scene = Scene { map: sim.map(), camera, sprites: sim.sprites(), milliseconds };
        let (visibility, pixel_aspect) = (self.level.visibility(self.config.renderer), backend.pixel_aspect());
        self.renderer.draw(&scene, materials, visibility, &mut backend.back_buffer(), pixel_aspect);
    }

    pub(crate) fn camera(&self) -> Camera {
        let (before, now) = (self.previous, self.level.sim.player().camera());
        let between = |before: f64, now: f64| before + (now - before) * self.ticker.fraction();
        let at = Point::from_units([0, 1].map(|axis| between(before.at.units()[axis], now.at.units()[axis])));
        self.controls.aim(Camera { at, height: between(before.height, now.height), ..now })
    }

    pub(crate) fn place_player(&mut self, pose: Pose) {
        self.level.sim.place_player(pose);
        self.previous = self.level.sim.player().camera();
    }
}

fn set_fullscreen(backend: &mut dyn GraphicsBackend, enabled: bool) {
    if let Err(error) = backend.set_fullscreen(enabled) {
        log::warn!("fullscreen cannot be set: {error}");
    }
}
