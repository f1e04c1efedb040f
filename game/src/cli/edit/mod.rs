//! `pilaster edit`: opens the editor's window on its first map, and runs playtests.

mod file_system;
mod host;
mod recent_maps;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use editor::core::OpenedMap;
use editor::{Editor, EditorRequest};
use formats::{File, Library, fold_name};
use host::{DesktopHost, maps_of_game};
use recent_maps::RecentMaps;
use sdl::EguiWindow;
use session::{Session, content, files};

use super::arguments::GameArgs;
use crate::settings::{self, ConfigStore};

pub fn run(path: Option<PathBuf>, drawing: GameArgs) -> Result<()> {
    // Report an error in the settings now, rather than at the first playtest.
    ConfigStore::open(settings::find(drawing.config.clone()))?;
    let host = Rc::new(new_host(&drawing)?);
    let opened = open_first_map(&host, &path.clone().unwrap_or_else(unused_name), &drawing)?;
    let mut editor = Editor::new(opened, host.clone(), drawing.kernels()?).map_err(|error| anyhow!(error))?;
    if path.is_none() {
        editor.ask_for_name_on_save();
        editor.set_status("Draw a new map, or open one from the File menu", false);
    }
    EguiWindow::open(&editor.title()).map_err(anyhow::Error::from_boxed)?.with_session(|egui_session| {
        loop {
            let mut request = None;
            egui_session
                .frame(&editor.title(), |ui, is_closing| request = editor.show(ui, is_closing).or(request.take()))
                .map_err(anyhow::Error::from_boxed)?;
            match request {
                Some(EditorRequest::Quit) => return Ok(()),
                Some(EditorRequest::Playtest { map, path, files }) => {
                    // The files are loaded again, so that a playtest has the newest art and rules.
                    let played = host
                        .library_for(&path, &files)
                        .and_then(|library| playtest(library, map, &drawing))
                        .and_then(|game| egui_session.while_hidden(|| super::play::in_window(game, None)));
                    if let Err(error) = played {
                        editor.set_status(format!("Cannot play: {error:#}"), true);
                    }
                }
                None => {}
            }
        }
    })
}

fn new_host(drawing: &GameArgs) -> Result<DesktopHost> {
    let mut content = drawing.content_options();
    // The list of recent maps keeps these paths for editors that start in other folders.
    for path in &mut content.paths {
        *path = std::path::absolute(&path)?;
    }
    let config = settings::usual_path(drawing.config.clone());
    let data_folder = config.as_deref().and_then(Path::parent).map(settings::data_folder);
    Ok(DesktopHost {
        content,
        gameplay: super::drawing::named_gameplay(&drawing.plugins, drawing.config.clone())?,
        recent_maps: RecentMaps::in_folder(data_folder.as_deref()),
    })
}

/// The name for a map that the user has not named: `untitled.toml`, or else `untitled-2.toml`, and so on.
fn unused_name() -> PathBuf {
    let mut name = PathBuf::from("untitled.toml");
    let mut number = 1;
    while name.exists() {
        number += 1;
        name = format!("untitled-{number}.toml").into();
    }
    name
}

/// Opens what the command line names: a TOML map, or a map of a game folder, a WAD or a zip.
fn open_first_map(host: &DesktopHost, path: &Path, drawing: &GameArgs) -> Result<OpenedMap> {
    let chosen_map = |library: &Library| match drawing.start_map() {
        Some(map) => map.name_in(library),
        None => Ok(library.first_map().to_owned()),
    };
    if path.is_dir() {
        let maps = maps_of_game(path)?;
        let example = path.join("maps").join("first.toml");
        let fix = format!("start a game with `pilaster new`, or give a map, as in {}", example.display());
        let any_map = maps.first().with_context(|| format!("{}: this folder has no maps; {fix}", path.display()))?;
        let mut content = host.content.clone();
        content.paths.push(path.to_owned());
        let library = content::load_with(&content)?.library;
        let name = fold_name(library.find_map(&chosen_map(&library)?)?);
        let has_name = |map: &&PathBuf| map.file_stem().is_some_and(|stem| fold_name(&stem.to_string_lossy()) == name);
        return host.open_toml(maps.iter().find(has_name).unwrap_or(any_map), &host.content.paths);
    }
    if path.exists() && !files::has_extension(path, "toml") {
        let wad = std::path::absolute(path)?;
        let loaded = host.load_wad(&wad)?;
        return host.open_wad_map(&wad, &loaded, &chosen_map(&loaded.library)?, &std::env::current_dir()?);
    }
    // An imported map has no art of its own, so it needs its WADs again.
    if host.content.paths.is_empty()
        && content::doom_map_at(path).is_some()
        && let Some(files) = host.remembered_files(&std::path::absolute(path)?)
    {
        return host.open_toml(path, &files);
    }
    host.open_toml(path, &host.content.paths)
}

fn playtest(mut library: Library, map: File, drawing: &GameArgs) -> Result<crate::app::Game> {
    library.add_map(&Path::new(&map.name).file_stem().unwrap_or_default().to_string_lossy(), map.clone());
    let session = |gameplay: &[_]| Session::for_playtest(gameplay, library, drawing.options());
    let (store, error) = ConfigStore::for_play(drawing.config.clone())?;
    let mut game = drawing.game(session, store, crate::app::watch_game_files(&[]), false)?;
    if let Some(error) = error {
        game.report("settings", error);
    }
    Ok(game)
}
