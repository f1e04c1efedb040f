//! `pilaster play`: a window and its sound, and perhaps a demo to record or to watch.

use std::path::PathBuf;

use anyhow::Result;
use sdl::SoundDevice;

use super::arguments::Play;
use crate::config::Store;
use crate::demo::Recorder;
use crate::game::{Game, Opening};
use crate::luggage::Luggage;
use crate::output::{Output, OutputKind};
use crate::speaker::Speaker;

pub fn run(Play { record, force, demo, load, drawing }: Play) -> Result<()> {
    if let Some(path) = &record {
        Output { path, kind: OutputKind::Demo, input: None, force }.check()?;
    }
    let (store, fault) = Store::for_play(drawing.config.clone())?;
    let opening = match (&demo, &load) {
        (Some(demo), _) => Opening::of_demo(demo, &drawing.files)?,
        (_, Some(save)) => Opening::of_save(save, &drawing.files)?,
        _ if drawing.map.is_some() || drawing.skill.is_some() || record.is_some() => drawing.opening()?,
        _ => drawing.opening()?.or_title(),
    };
    let luggage =
        record.as_ref().map(|_| Luggage::of(&opening.course, &opening.level.sim.map().name, usize::MAX)).transpose()?;
    let mut game = drawing.game(opening, store, false)?;
    fault.into_iter().for_each(|fault| game.report("settings", fault));
    in_window(game, record.zip(luggage))
}

/// Until the player quits. It may be recorded to a path.
pub fn in_window(mut game: Game, recording: Option<(PathBuf, Luggage)>) -> Result<()> {
    let (mut window, devices) =
        sdl::open("Pilaster", game.config.presentation, game.kernels).map_err(anyhow::Error::from_boxed)?;
    game.add_device(devices.keyboard);
    game.add_device(devices.mouse);
    game.add_device(devices.pads);
    game.add_device(devices.joysticks);
    game.losses = Some(devices.losses);
    game.greet();
    let _sound = open_sound(&mut game);
    // Only now, so that a game that cannot start leaves an older demo alone.
    game.recorder = recording.map(|(path, luggage)| Recorder::new(&path, &luggage)).transpose()?;
    let played = game.run(&mut window).map_err(anyhow::Error::from_boxed);
    played.and(game.finish_recording())
}

fn open_sound(game: &mut Game) -> Option<SoundDevice> {
    let speaker = Speaker::default();
    speaker.listen_from(game.level.sim.camera(), &game.config);
    match SoundDevice::open(audio::RATE, speaker.source()) {
        Ok(device) => {
            game.speaker = Some(speaker);
            game.load_sounds();
            game.choose_music();
            Some(device)
        }
        Err(error) => {
            log::warn!("there is no sound device, so the game is silent: {error}");
            game.notices.add("sound".into(), "There is no sound device, so the game is silent".into(), false);
            None
        }
    }
}
