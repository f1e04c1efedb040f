//! The main loop.

mod cards;
mod drawing;
mod events;
mod flow;
mod opening;
mod options;
mod overlays;
mod reloading;
mod saving;
mod settings;
mod sound;
mod status;
mod switching;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use flow::Phase;
pub use opening::Opening;
pub use options::Options;
use pilaster_api::{GraphicsBackend, InputDevice, Overlay, Palette};
use plugin_host::Plugins;
use raster::Kernels;
use render::{Extras, Renderer};
use saving::SaveState;
use settings::Shown;
use ui::{FrameCounter, Notices};
use world::{Camera, Pose};

use crate::Error;
use crate::actions::Action;
use crate::clock::{LONGEST_FRAME, Pacer, Ticker};
use crate::config::{Config, Store};
use crate::controls::Controls;
use crate::course::{Course, Terms};
use crate::demo::{Playback, Recorder};
use crate::display::Display;
use crate::inputs::Inputs;
use crate::level::Level;
use crate::menus::{Facts, Menus, Wish};
use crate::plugins::{self, Choice};
use crate::sources::Sources;
use crate::speaker::Speaker;

/// How often a game with nothing to draw looks for input.
const DOZING_RATE: u32 = 100;

/// A game in progress.
pub struct Game {
    pub(crate) level: Level,
    pub(crate) store: Store,
    pub(crate) config: Config,
    pub(crate) plugins: Plugins,
    pub(crate) inputs: Inputs,
    pub(crate) notices: Notices,
    pub(crate) recorder: Option<Recorder>,
    /// Takes the place of the player's controls.
    playback: Option<Playback>,
    pub(crate) speaker: Option<Speaker>,
    pub(crate) losses: Option<sdl::Losses>,
    pub(crate) has_hud: bool,
    sources: Sources,
    course: Course,
    /// As the command line said, for each new game.
    no_monsters: bool,
    saves: SaveState,
    phase: Phase,
    phase_age: Duration,
    display: Display,
    /// What the plugins have yet to hear of.
    is_map_new: bool,
    untold: Vec<sim::Event>,
    /// While a demo is recorded: that of the map which the last tick ended, if it ended one.
    last_hash: Option<u64>,
    /// Binding waits for a frame, when all the devices have been added.
    is_bound: bool,
    /// What has been said of the settings, so that it is not said again.
    pub(crate) complaints: BTreeSet<String>,
    controls: Controls,
    menus: Menus,
    ticker: Ticker,
    /// The camera one tick ago. Frames are drawn between it and the present one.
    previous: Camera,
    pub(crate) kernels: Kernels,
    renderer: Renderer,
    extras: Extras,
    overlays: Vec<Box<dyn Overlay>>,
    frame_counter: FrameCounter,
    wants_screenshot: bool,
    /// These are as the back end has them.
    shown: Option<Shown>,
    shown_palette: Option<Palette>,
}

impl Game {
    /// Loads the files, and begins at the title screen, or in a map if one is named or the game has no title.
    /// Warnings go to the `log` crate.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let open = || {
            let store = Store::open(options.config.clone())?;
            let choice = Choice { named: options.plugins.clone(), ..Choice::default() };
            let opening = Opening::in_map(&options.files, options.map.as_deref(), Terms::default())?;
            Self::new(if options.map.is_some() { opening } else { opening.or_title() }, store, Kernels::best(), &choice)
        };
        open().map_err(|error| format!("{error:#}").into())
    }

    pub(crate) fn new(opening: Opening, store: Store, kernels: Kernels, choice: &Choice) -> anyhow::Result<Self> {
        let config = store.config();
        let directory = opening.save_directory(config.data_folder.as_deref());
        let Opening { sources, course, level, playback, phase, save } = opening;
        let mut game = Self {
            plugins: plugins::start(choice, &config, &level, kernels)?,
            inputs: Inputs::default(),
            notices: Notices::default(),
            recorder: None,
            playback,
            speaker: None,
            losses: None,
            has_hud: true,
            no_monsters: course.terms.no_monsters,
            saves: SaveState { directory, is_saved: save.is_some(), has_acted: false, retry_save: save },
            sources,
            course,
            phase,
            phase_age: Duration::ZERO,
            display: Display::default(),
            is_map_new: false,
            untold: Vec::with_capacity(1024),
            last_hash: None,
            is_bound: false,
            complaints: BTreeSet::new(),
            controls: Controls::default(),
            menus: Menus::new(kernels),
            ticker: Ticker::default(),
            previous: level.sim.camera(),
            kernels,
            renderer: Renderer::new(kernels, config.threads.count())?,
            extras: Extras::default(),
            overlays: Vec::new(),
            frame_counter: FrameCounter::default(),
            wants_screenshot: false,
            shown: None,
            shown_palette: None,
            level,
            store,
            config,
        };
        game.display.enter(game.level.sim.map());
        game.show_level();
        game.complain(game.config.warnings.clone());
        Ok(game)
    }

    /// Adds a source of input, whose controls act as the bindings say.
    pub fn add_device(&mut self, device: impl InputDevice + 'static) {
        self.inputs.add(Box::new(device));
        self.is_bound = false;
    }

    /// Adds an overlay to the HUD, over those added before.
    pub fn add_overlay(&mut self, overlay: impl Overlay + 'static) {
        self.overlays.push(Box::new(overlay));
    }

    /// Plays in real time, until the player quits or the back end closes.
    /// While it is paused it draws only what has changed, and while it is minimised, nothing.
    pub fn run(&mut self, backend: &mut dyn GraphicsBackend) -> Result<(), Error> {
        (self.shown, self.shown_palette) = (None, None);
        let (mut pacer, mut elapsed, mut was_drawn) = (Pacer::new(), Duration::ZERO, false);
        while let ControlFlow::Continue(has_changed) = self.advance(backend, elapsed) {
            let is_drawn = !backend.is_minimised() && (has_changed || backend.needs_redraw());
            if is_drawn {
                // A doze is no frame, and must not count as a slow one.
                self.frame(backend, if was_drawn { elapsed } else { Duration::ZERO })?;
            }
            (elapsed, was_drawn) = (pacer.wait(if is_drawn { self.config.frame_cap } else { DOZING_RATE }), is_drawn);
        }
        Ok(())
    }

    /// One frame, `elapsed` after the last: input, the ticks that are due, drawing and the flip.
    /// It breaks when the player quits or the back end closes. Give it the same back end each time.
    pub fn step(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<ControlFlow<()>, Error> {
        if self.advance(backend, elapsed).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        self.frame(backend, elapsed).map(ControlFlow::Continue)
    }

    /// All of a frame but the drawing. Goes on with whether the picture may have changed.
    fn advance(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> ControlFlow<(), bool> {
        let (elapsed, was_paused) = (elapsed.min(LONGEST_FRAME), self.menus.is_open());
        self.watch_config(backend, elapsed);
        self.watch_sources(elapsed);
        self.take_dropped_files(backend);
        self.tell_plugins(backend);
        self.poll(backend, elapsed, was_paused);
        let is_listening = self.menus.is_listening();
        if !backend.is_open() {
            let saved = self.save_before_leaving();
            self.report_any(saved);
            return ControlFlow::Break(());
        }
        if !is_listening {
            self.take_shortcuts(backend);
        }
        let is_at_title = self.is_at_title();
        match self.menus.take_input(&self.config, &mut self.inputs, elapsed, is_at_title) {
            Some(Wish::Quit) => return ControlFlow::Break(()),
            Some(Wish::SaveAndQuit) => self.save_and_quit()?,
            Some(wish) => self.grant(wish, backend),
            None => {}
        }
        if self.inputs.activities()[Action::Quit].presses > 0 && !is_listening {
            self.take_quit_key()?;
        }
        let facts = Facts {
            config: &self.config,
            inputs: &self.inputs,
            plugins: &self.plugins,
            is_on_pad: self.menus.is_on_pad,
            is_at_title: self.is_at_title(),
            rules: self.level.sim.rules(),
            library: &self.sources.library,
            saves: self.saves.directory.as_ref(),
            may_save: self.may_save(),
            has_unsaved_progress: self.has_unsaved_progress(),
        };
        self.menus.refresh(&facts);
        self.present(backend);

        let is_paused = was_paused || self.menus.is_open() || backend.is_minimised();
        if is_paused {
            self.controls.let_go()
        } else {
            self.go_on(elapsed)?
        }
        self.tell_plugins(backend);
        let is_stirred = self.inputs.activities().is_stirred | std::mem::take(&mut self.menus.has_changed);
        ControlFlow::Continue(self.notices.age(elapsed) || is_stirred || !is_paused || self.plugins.has_notices())
    }

    /// Reloads the plugins that have been rebuilt, and reads every device.
    fn poll(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration, is_paused: bool) {
        let stage = self.level.stage(self.moment(backend, elapsed), backend);
        self.plugins.watch(&stage, elapsed);
        self.plugins.gather_input(&stage);
        if self.plugins.take_change() | !self.is_bound {
            self.rebind();
        }
        self.inputs.poll(&mut self.plugins);
        while let Some(loss) = self.losses.as_ref().and_then(sdl::Losses::take) {
            log::warn!("{loss}");
            self.notices.add("devices".into(), loss.into(), false);
            self.menus.has_changed = true;
        }
        for (action, &activity) in self.plugins.actions_mut().zip(self.inputs.activities().of_plugins()) {
            let activity = if is_paused { Default::default() } else { activity };
            (action.level, action.presses, action.counts) = (activity.level, activity.presses, activity.counts);
        }
    }

    /// Quits at once if that loses nothing. Otherwise the first press asks, and the second saves and quits.
    fn take_quit_key(&mut self) -> ControlFlow<()> {
        if !self.has_unsaved_progress() || self.menus.is_asking_to_quit() {
            return self.save_and_quit();
        }
        self.menus.ask_to_quit();
        ControlFlow::Continue(())
    }

    /// If the save fails, the game goes on and says why.
    fn save_and_quit(&mut self) -> ControlFlow<()> {
        let Err(error) = self.write_exit_save() else { return ControlFlow::Break(()) };
        self.report_any(Err(error));
        ControlFlow::Continue(())
    }

    /// Tells a player what they should know as a game opens. The devices must have been added.
    pub(crate) fn greet(&mut self) {
        if let Some(directory) = &mut self.saves.directory {
            directory.note_game_files(&self.sources.library);
        }
        for warning in self.sources.library.ignored_lumps() {
            self.notices.add("files".into(), warning.to_string(), false);
        }
        let next = self.level.sim.map().next.as_ref().filter(|next| !self.course.library.has_map(next));
        if let Some(next) = next.filter(|_| self.saves.retry_save.is_some()) {
            let notice = format!("The next map, {next}, is missing. To reach it, give the game's folder after --load");
            self.notices.add("files".into(), notice, false);
        }
        if self.sources.is_trial {
            self.rebind();
            let key = self.inputs.prompt(Action::Quit, false).unwrap_or_else(|| "Quit".into());
            self.notices.add("trial".into(), format!("{key} returns to the editor"), false);
        }
    }

    pub(crate) fn place_player(&mut self, pose: Pose) {
        self.level.sim.place_player(pose);
        self.previous = self.level.sim.camera();
    }

    /// In the log and on screen.
    pub(crate) fn report(&mut self, topic: &str, fault: String) {
        log::error!("{fault}");
        self.notices.add(topic.to_owned(), fault, true);
    }
}
