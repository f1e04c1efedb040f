//! `pilaster play`: a window, and perhaps a demo to record or to watch.

use anyhow::Result;

use super::arguments::Play;
use crate::config::{self, Store};
use crate::demo::{Header, Playback, Prefer, Recorder};
use crate::files;
use crate::level::Level;

pub fn run(Play { record, demo, drawing }: Play) -> Result<()> {
    record.as_deref().map_or(Ok(()), Recorder::check_place)?;
    let mut store = Store::new(config::find(drawing.config.clone(), true));
    // A player who started it with a click sees no terminal, so a mistake is shown in the game.
    let mistake = match store.load() {
        Err(error) if !store.path().is_some_and(std::path::Path::is_file) => return Err(error),
        loaded => loaded.err(),
    };
    let (playback, header, loaded) = match &demo {
        Some(demo) => Playback::open(demo, &drawing.files, Prefer::Demo)
            .map(|(playback, loaded)| (Some(playback), None, loaded))?,
        None => {
            let library = files::stack(&drawing.files)?.library;
            let loaded = library.load(drawing.map.as_deref())?;
            (None, record.as_ref().map(|_| Header::of(&library, &loaded.map.name)).transpose()?, loaded)
        }
    };
    let mut game = drawing.game(Level::new(loaded), store, false)?;
    if let Some(mistake) = mistake {
        game.report("settings", format!("{mistake:#} (the defaults hold until it is mended)"));
    }

    let title = format!("Pilaster - {}", game.level.sim.map().name);
    let (mut window, devices) =
        sdl::open(&title, game.config.presentation, drawing.kernels()?).map_err(anyhow::Error::from_boxed)?;
    game.add_device(devices.keyboard);
    game.add_device(devices.mouse);
    game.add_device(devices.pads);
    game.add_device(devices.joysticks);
    // Only now, so that a game that cannot start leaves an older demo alone.
    game.recorder = record.zip(header).map(|(path, header)| Recorder::new(&path, &header)).transpose()?;
    game.playback = playback;
    let played = game.run(&mut window).map_err(anyhow::Error::from_boxed);
    let recorded = game.recorder.take().map_or(Ok(()), |recorder| recorder.finish(game.level.sim.hash()));
    played.and(recorded)
}
