//! Builds a game from the flags that `play`, `shot`, `bench` and `edit` share.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use clap::error::ErrorKind;
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::host::Value;
use pilaster_api::{HeadlessBackend, Presentation};
use plugin_host::TestLoadFn;
use raster::{Kernels, Simd};
use session::content::{ContentOptions, StartMap};
use session::{GameOptions, OptionError, Session};
use watch::FileWatch;

use super::arguments::{CliArgs, GameArgs};
use super::plugin;
use crate::app::{Game, watch_game_files};
use crate::plugins::PluginChoice;
use crate::settings::{ConfigStore, built_in_renderer, unknown_renderer_message};

/// The frame size that "native" means when there is no window.
const HEADLESS_SIZE: [usize; 2] = [1280, 720];

impl GameArgs {
    pub fn kernels(&self) -> Result<Kernels> {
        let Some(simd) = self.simd else { return Ok(Kernels::best()) };
        Kernels::new(simd).ok_or_else(|| {
            let available: Vec<&str> = Simd::available().map(Simd::name).collect();
            anyhow!("--simd {}: this CPU does not have it; use one of: {}", simd.name(), available.join(", "))
        })
    }

    /// Builds the game. A bare game has no overlays, and only the plugins that are named on the command line.
    pub fn game(
        &self,
        open_session: impl FnOnce(&[GameplayPlugin]) -> Result<Session>,
        mut store: ConfigStore,
        files_watch: FileWatch,
        is_bare: bool,
    ) -> Result<Game> {
        let flags = [
            ("renderer", self.renderer.as_deref().map(Value::from)),
            ("size", self.size.map(|size| size.to_string().as_str().into())),
            ("threads", self.threads.map(|threads| (threads.count() as i32).into())),
            ("frame_counter", is_bare.then_some(false.into())),
            ("fullscreen", (self.fullscreen || self.windowed).then_some(self.fullscreen.into())),
        ];
        for (name, value) in flags {
            if let Some(value) = value {
                store.override_with("video", name, value);
            }
        }
        for (name, is_off) in [("music", self.no_music), ("effects", self.no_sound_effects)] {
            if is_off {
                store.override_with("audio", name, Value::from(0.0));
            }
        }
        let choice = PluginChoice {
            named: self.plugins.clone(),
            renderer: self.renderer.clone().filter(|name| built_in_renderer(name).is_none()),
            leave_out_configured: is_bare,
            test_load: Some(plugin::test_load),
            ..PluginChoice::default()
        };
        let session = open_session(&choice.load_gameplay(&store.config())?)?;
        let mut game = Game::new(session, store, files_watch, self.kernels()?, &choice)?;
        if let Some(name) = self.renderer.as_deref().filter(|_| !game.has_chosen_renderer()) {
            let message = format!("--renderer: {}", unknown_renderer_message(name));
            return Err(CliArgs::command().error(ErrorKind::InvalidValue, message).into());
        }
        log::info!("{} kernels on {} thread(s)", self.kernels()?.simd().name(), game.settings.config.threads.count());
        if is_bare {
            game.notices = ui::Notices::default();
            game.hide_hud();
        }
        Ok(game)
    }

    pub fn options(&self) -> GameOptions {
        GameOptions { skill: self.skill.clone(), no_monsters: self.no_monsters }
    }

    pub fn content_options(&self) -> ContentOptions {
        let mut options = self.content.options();
        options.launch.fast_monsters = self.fast_monsters;
        options.launch.respawning_monsters = self.respawning_monsters;
        options
    }

    pub fn start_map(&self) -> Option<StartMap> {
        self.content.start_map(self.map.as_deref())
    }

    pub fn session(&self, gameplay: &[GameplayPlugin]) -> Result<Session> {
        Session::begin_with(gameplay, &self.content_options(), self.start_map().as_ref(), self.options())
            .map_err(name_the_flag)
    }

    /// Loads the settings and then the session, and builds a game for a command that has no window.
    pub fn headless_game(
        &self,
        session: impl FnOnce(&[GameplayPlugin]) -> Result<Session>,
        is_bare: bool,
    ) -> Result<Game> {
        let store = ConfigStore::open(crate::settings::find(self.config.clone()))?;
        self.game(session, store, watch_game_files(&[]), is_bare)
    }
}

/// The gameplay parts of just the named plugins, for a command that runs no effects.
pub fn named_gameplay(named: &[PathBuf], config_flag: Option<PathBuf>) -> Result<Vec<GameplayPlugin>> {
    if named.is_empty() {
        return Ok(Vec::new());
    }
    let test_load: Option<TestLoadFn> = Some(plugin::test_load);
    let choice =
        PluginChoice { named: named.to_vec(), leave_out_configured: true, test_load, ..PluginChoice::default() };
    choice.load_gameplay(&ConfigStore::open(crate::settings::find(config_flag))?.config())
}

/// Makes an error about a game option name the flag that sets the option. Other errors are unchanged.
fn name_the_flag(error: anyhow::Error) -> anyhow::Error {
    match error.downcast::<OptionError>() {
        Ok(OptionError { option, reason }) => anyhow!("--{option}: {reason}"),
        Err(other) => other,
    }
}

/// Returns a back end that needs no window, and its width and height.
pub fn headless_backend(presentation: &Presentation) -> (HeadlessBackend, [usize; 2]) {
    let size = presentation.size.unwrap_or(HEADLESS_SIZE);
    (HeadlessBackend::new(size[0], size[1]).with_pixel_aspect(presentation.pixel_aspect()), size)
}
