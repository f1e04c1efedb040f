//! The main loop.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use pilaster_api::host::Target;
use pilaster_api::plugin::Layer;
use pilaster_api::{GraphicsBackend, InputDevice, Overlay, OverlayContext, Palette};
use plugin_host::Plugins;
use raster::Kernels;
use render::{Extras, Renderer};
use ui::{FrameCounter, Notices};
use world::{Camera, Point, Pose, TICKS_PER_SECOND};

use crate::Error;
use crate::bindings::{Action, Inputs};
use crate::clock::{LONGEST_FRAME, Pacer, Ticker};
use crate::config::Config;
use crate::controls::Controls;
use crate::level::Level;
use crate::plugin_view::Moment;
use crate::plugins::{self, Choice};

/// What to open. The default is the built-in game with the default settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    files: Vec<PathBuf>,
    map: Option<String>,
    config: Option<PathBuf>,
    plugins: Vec<PathBuf>,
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

    /// Reads settings and bindings from this file, and loads the plugins that it enables.
    #[must_use]
    pub fn with_config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }

    /// Adds a plugin, as `--plugin` does. It is native code, and runs with all of this program's rights.
    #[must_use]
    pub fn with_plugin(mut self, library: impl Into<PathBuf>) -> Self {
        self.plugins.push(library.into());
        self
    }
}

/// A game in progress.
pub struct Game {
    pub(crate) level: Level,
    pub(crate) config: Config,
    pub(crate) plugins: Plugins,
    extras: Extras,
    renderer: Renderer,
    inputs: Inputs,
    controls: Controls,
    ticker: Ticker,
    /// The camera one tick ago. Frames are drawn between it and the present one.
    previous: Camera,
    overlays: Vec<Box<dyn Overlay>>,
    frame_counter: FrameCounter,
    notices: Notices,
    /// As the back end has it.
    shown_palette: Option<Palette>,
}

impl Game {
    /// Loads the files and builds the map. Warnings go to the `log` crate.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let open = || {
            let config = Config::read(options.config.as_deref())?;
            let choice = Choice { named: options.plugins.clone(), ..Choice::default() };
            Self::new(Level::load(&options.files, options.map.as_deref())?, config, Kernels::best(), &choice)
        };
        open().map_err(|error| format!("{error:#}").into())
    }

    pub(crate) fn new(level: Level, mut config: Config, kernels: Kernels, choice: &Choice) -> anyhow::Result<Self> {
        Ok(Self {
            plugins: plugins::start(choice, &config, &level, kernels)?,
            extras: Extras::default(),
            renderer: Renderer::new(kernels, config.threads.count())?,
            inputs: Inputs::new(std::mem::take(&mut config.bindings)),
            controls: Controls::new(config.sensitivity),
            ticker: Ticker::default(),
            previous: level.sim.player().camera(),
            overlays: Vec::new(),
            frame_counter: FrameCounter::default(),
            notices: Notices::default(),
            shown_palette: None,
            level,
            config,
        })
    }

    /// Adds a source of input, whose controls act as the bindings say.
    pub fn add_device(&mut self, device: impl InputDevice + 'static) {
        self.inputs.add(Box::new(device));
    }

    /// Adds an overlay to the HUD, over those added before.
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
        self.shown_palette = None;
        let (mut pacer, mut elapsed) = (Pacer::new(self.config.frame_cap), Duration::ZERO);
        while self.step(backend, elapsed)?.is_continue() {
            elapsed = pacer.wait();
        }
        Ok(())
    }

    /// One frame, `elapsed` after the last: input, the ticks that are due, drawing and the flip.
    /// It breaks when the player quits or the back end closes. Give it the same back end each time.
    pub fn step(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<ControlFlow<()>, Error> {
        let played = elapsed.min(LONGEST_FRAME);
        self.poll_plugins(backend, played);
        let input = self.inputs.poll(&mut self.plugins);
        for (action, activity) in self.plugins.actions_mut().zip(input.of_plugins()) {
            (action.level, action.presses, action.counts) = (activity.level, activity.presses, activity.counts);
        }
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

        self.controls.take_in(input, played, self.level.sim.player().camera().pitch);
        for _ in 0..self.ticker.advance(played) {
            self.previous = self.level.sim.player().camera();
            self.level.sim.tick(&self.controls.next_command());
        }
        self.frame(backend, elapsed)?;
        Ok(ControlFlow::Continue(()))
    }

    /// Reloads those that have been rebuilt, and binds whatever has changed.
    fn poll_plugins(&mut self, backend: &mut dyn GraphicsBackend, played: Duration) {
        let stage = self.level.stage(self.moment(played), backend);
        self.plugins.watch(&stage, played);
        self.plugins.gather_input(&stage);
        if self.plugins.take_change() {
            self.inputs.set_plugins(&self.plugins, plugins::bindings(&self.plugins, &self.config.plugin_bindings));
            for warning in plugins::unknown_actions(&self.plugins, &self.config) {
                self.inputs.warn_once(warning);
            }
        }
    }

    /// The world, plugins under and over the HUD, notices, the flip.
    pub(crate) fn frame(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<(), Error> {
        let palette = self.draw(backend, self.moment(elapsed.min(LONGEST_FRAME)), elapsed);
        if self.shown_palette.as_ref() != Some(&palette) {
            backend.set_palette(self.shown_palette.insert(palette))?;
        }
        backend.flip()
    }

    /// Gives the colours to show it in.
    pub(crate) fn draw(&mut self, backend: &mut dyn GraphicsBackend, moment: Moment, elapsed: Duration) -> Palette {
        let (level, plugins, pixel_aspect) = (&self.level, &mut self.plugins, backend.pixel_aspect());
        let (stage, mut colours) = (level.stage(moment, backend), *level.palette().colours());
        let mut frame = backend.back_buffer();

        plugins.update(&stage, &mut self.extras);
        let (scene, visibility) = (level.scene(moment.camera), level.visibility(self.config.renderer));
        self.renderer.draw(&scene, &self.extras, &level.materials, visibility, &mut frame, pixel_aspect);

        let target = &mut Target { frame: &mut frame, depth: self.renderer.depths(), colours: &mut colours };
        let context =
            OverlayContext::new(level.palette()).with_frame_time(elapsed).with_renderer(self.config.renderer.name());
        plugins.draw(Layer::UnderHud, &stage, target);
        for overlay in &mut self.overlays {
            overlay.draw(target.frame, &context);
        }
        plugins.set_timing(self.config.frame_counter);
        if self.config.frame_counter {
            self.frame_counter.add_plugin_times(plugins.take_times());
            self.frame_counter.draw(target.frame, &context);
        }
        plugins.draw(Layer::OverHud, &stage, target);
        for notice in plugins.take_notices() {
            self.notices.add(notice.plugin, notice.text, notice.is_fault);
        }
        self.notices.draw(&mut frame, &context);
        Palette::new(colours)
    }

    pub(crate) fn moment(&self, played: Duration) -> Moment {
        let seconds = (self.level.sim.ticks() as f64 + self.ticker.fraction()) / f64::from(TICKS_PER_SECOND);
        Moment { camera: self.camera(), seconds, played }
    }

    fn camera(&self) -> Camera {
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
