//! `pilaster play`: runs the game in a window with sound, and can record or play back a demo.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sdl::SdlAudio;
use session::Session;
use session::content::is_base_game;

use super::arguments::PlayArgs;
use super::output::{OutputFile, OutputKind};
use crate::app::{Game, watch_game_files};
use crate::icon::Icon;
use crate::packed_game::{self, ICON_FILE, PackedGame};
use crate::settings::{ConfigStore, NOTICE_TOPIC};

pub fn run(PlayArgs { record, force, demo, load, no_title, save_dir, drawing }: PlayArgs) -> Result<()> {
    if let Some(path) = &record {
        OutputFile { path, kind: OutputKind::Demo, input: None, force }.check()?;
    }
    let (store, config_error) = ConfigStore::for_play(drawing.config.clone())?;
    let game_files_watch = watch_game_files(&drawing.content.files);
    let skips_title = no_title || drawing.start_map().is_some() || drawing.skill.is_some() || record.is_some();
    let open_session = |gameplay: &[_]| {
        let mut session = match (&demo, &load) {
            (Some(demo), _) => Session::watch_demo_with(gameplay, demo, &drawing.content.files)?,
            (_, Some(save)) => Session::from_save_with(gameplay, save, &drawing.content.files)?,
            _ if skips_title => drawing.session(gameplay)?,
            _ => drawing.session(gameplay)?.at_title(),
        };
        session.choose_save_folder(save_dir);
        if let Some(name) = packed_save_folder(&drawing.content.files) {
            session.fix_save_subfolder(name);
        }
        Ok(session)
    };
    let mut game = drawing.game(open_session, store, game_files_watch, false)?;
    if let Some(error) = config_error {
        game.report(NOTICE_TOPIC, error);
    }
    in_window(game, record.as_deref())
}

/// A packed game keeps its saves under one name, so that a new version in another folder still finds them. With the
/// player's own add-ons, it is another game.
fn packed_save_folder(files: &[PathBuf]) -> Option<String> {
    let game = PackedGame::current()?;
    let own_files = game.files();
    let has_add_ons = files.iter().any(|path| !own_files.contains(path) && !is_base_game(path));
    (!has_add_ons).then(|| format!("packed-{}", game.manifest.name))
}

/// Plays until the player quits, and records a demo if a path is given.
pub fn in_window(mut game: Game, recording: Option<&Path>) -> Result<()> {
    let opened = sdl::open(packed_game::program_title(), game.settings.config.presentation, game.presenter.kernels());
    let (mut window, devices) = opened.map_err(anyhow::Error::from_boxed)?;
    if let Some(packed) = PackedGame::current() {
        match Icon::read(&packed.folder.join(ICON_FILE)) {
            Ok(mut icon) => window.set_icon(icon.pixels.as_flattened_mut(), icon.width as u32, icon.height as u32),
            Err(error) => log::warn!("{error:#}"),
        }
    }
    game.add_device(devices.keyboard);
    game.add_device(devices.mouse);
    game.add_device(devices.pads);
    game.add_device(devices.joysticks);
    game.input.device_errors = Some(devices.errors);
    game.greet();
    if let Err(error) = game.set_audio(SdlAudio::default()) {
        log::warn!("there is no sound device, so the game is silent: {error}");
        game.notices.add_info("sound".into(), "There is no sound device, so the game is silent".into());
    }
    // The recording begins last, so that a game that cannot start leaves an older demo alone.
    if let Some(path) = recording {
        game.session.start_recording(path)?;
    }
    let played = game.run(&mut window).map_err(anyhow::Error::from_boxed);
    played.and(game.session.finish_recording())
}
