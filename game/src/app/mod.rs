//! The application. `Game` owns a session, input, presentation and settings, and passes data between them.

mod automap_controls;
mod cheats;
mod clock;
mod commands;
mod drawing;
mod dropped_files;
mod file_watch;
mod main_loop;
mod options;
mod plugin_scene;
mod reconfiguring;
mod saving;
mod screen_sounds;
mod session_events;

use automap_controls::AutomapControls;
use clock::TickClock;
pub use file_watch::watch_game_files;
pub use options::Options;
use pilaster_api::{AudioBackend, InputDevice, NoOverlay, Overlay, World, WorldRenderer};
use plugin_host::Plugins;
use raster::Kernels;
use session::{GameOptions, Session};
use ui::Notices;
use watch::FileWatch;

use crate::input::InputSystem;
use crate::menus::Menus;
use crate::plugins::{self, PluginChoice};
use crate::presentation::{BackendSettings, BuiltInOverlay, Presenter};
use crate::settings::{ConfigStore, Settings};
use crate::sound::AudioPlayer;

type Error = pilaster_api::BackendError;

/// A game in progress, with its menus, settings and plugins.
pub struct Game {
    pub(crate) session: Session,
    pub(crate) settings: Settings,
    pub(crate) input: InputSystem,
    pub(crate) plugins: Plugins,
    pub(crate) presenter: Presenter,
    pub(crate) notices: Notices,
    menus: Menus,
    automap_controls: AutomapControls,
    /// `None` until there is an audio back end. A silent game decodes no sounds.
    audio: Option<AudioPlayer>,
    backend_settings: BackendSettings,
    game_files_watch: FileWatch,
    ticker: TickClock,
    /// Whether a menu, a minimised window or a plugin has stopped the ticks.
    is_paused: bool,
}

impl Game {
    /// Loads the files, and begins at the title screen, or in a map if one is named or the game has no title.
    /// Warnings go to the `log` crate.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let open = || {
            let store = ConfigStore::open(options.config.clone())?;
            let choice = PluginChoice { named: options.plugins.clone(), ..PluginChoice::default() };
            let game_files_watch = watch_game_files(&options.content.paths);
            let gameplay = [options.gameplay.clone(), choice.load_gameplay(&store.config())?].concat();
            let session =
                Session::begin_with(&gameplay, &options.content, options.map.as_ref(), GameOptions::default())?;
            let session = if options.map.is_some() { session } else { session.at_title() };
            Self::new(session, store, game_files_watch, Kernels::best(), &choice)
        };
        open().map_err(|error| format!("{error:#}").into())
    }

    /// Begin `game_files_watch` before the session reads its files, so that a change during the loading is not missed.
    pub(crate) fn new(
        mut session: Session,
        store: ConfigStore,
        game_files_watch: FileWatch,
        kernels: Kernels,
        choice: &PluginChoice,
    ) -> anyhow::Result<Self> {
        let settings = Settings::new(store);
        session.keep_saves_in(settings.config.data_folder.as_deref());
        let mut game = Self {
            plugins: plugins::start(choice, &settings.config, session.world(), kernels)?,
            presenter: Presenter::new(&settings.config, kernels)?,
            game_files_watch,
            input: InputSystem::default(),
            notices: Notices::default(),
            menus: Menus::new(kernels),
            automap_controls: AutomapControls::default(),
            audio: None,
            backend_settings: BackendSettings::default(),
            ticker: TickClock::default(),
            is_paused: false,
            session,
            settings,
        };
        game.plugins.set_saved_data(game.session.campaign().plugin_data.clone());
        game.listen_for_cheats();
        game.update_scene();
        game.presenter.load_map(game.session.world())?;
        game.settings.warn(game.settings.config.warnings.clone(), &mut game.notices);
        game.check_renderer();
        Ok(game)
    }

    /// The world as the last frame showed it. That frame's events have been cleared, so read events in an overlay.
    pub fn world(&self) -> World<'_> {
        self.session.world()
    }

    /// Adds a source of input, whose controls act as the bindings say.
    pub fn add_device(&mut self, device: impl InputDevice + 'static) {
        self.input.add_device(Box::new(device));
    }

    /// Adds an overlay over the HUD, and over the overlays that were added before.
    pub fn add_overlay(&mut self, overlay: impl Overlay + 'static) {
        self.presenter.overlays.add(Box::new(overlay));
    }

    /// Draws an overlay in place of one of the game's own, and in the same frames. [`NoOverlay`] hides the game's own.
    pub fn replace_overlay(&mut self, built_in: BuiltInOverlay, overlay: impl Overlay + 'static) {
        self.presenter.overlays.replace(built_in, Box::new(overlay));
    }

    /// Draws the world with this renderer from now on, whichever one the settings name.
    ///
    /// Fails, and changes nothing, if the renderer cannot load the present map.
    pub fn set_renderer(&mut self, renderer: impl WorldRenderer + 'static) -> Result<(), Error> {
        self.presenter.set_renderer(Box::new(renderer), self.session.world())
    }

    /// Sends the game's sound to this back end from now on. A game is silent until it has one.
    ///
    /// Fails, and changes nothing, if the back end cannot start.
    pub fn set_audio(&mut self, backend: impl AudioBackend + 'static) -> Result<(), Error> {
        self.audio = Some(AudioPlayer::start(Box::new(backend), &self.settings.config)?);
        self.load_sounds();
        self.choose_music();
        Ok(())
    }

    /// Leaves only the world and the plugins, as `--bare` and the benchmarks draw it.
    pub(crate) fn hide_hud(&mut self) {
        use BuiltInOverlay::{Automap, Captions, Cards, Hud, PowerEffect, Weapon};
        for built_in in [Automap, Weapon, PowerEffect, Hud, Captions, Cards] {
            self.replace_overlay(built_in, NoOverlay);
        }
    }

    /// Shows an error that does not stop the game, and logs it.
    pub(crate) fn report(&mut self, topic: &str, error: String) {
        log::error!("{error}");
        self.notices.add_error(topic.to_owned(), error);
    }
}
