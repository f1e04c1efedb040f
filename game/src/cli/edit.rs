//! `pilaster edit`: the editor's window, its files, and playing from it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use editor::core::{Disk, Document, import};
use editor::{Editor, Wish};
use formats::{File, Library};
use sdl::Desk;

use super::arguments::Drawing;
use crate::config::{self, Store};
use crate::files;
use crate::game::Opening;
use crate::stack;

const BLANK: &str = include_str!("../../template/blank.toml");

struct Files;

impl Disk for Files {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        let file = path.exists().then(|| files::read(path, files::MAX_FILE_BYTES, "a map")).transpose();
        file.map(|file| file.map(|file| file.bytes.to_vec())).map_err(|error| format!("{error:#}"))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        files::replace(path, bytes).map_err(|error| format!("{error:#}"))
    }

    fn remove(&self, path: &Path) {
        // Mostly there is none.
        _ = std::fs::remove_file(path);
    }
}

pub fn run(map: PathBuf, drawing: Drawing) -> Result<()> {
    let (document, library, notice) = open(&map, &drawing)?;
    // A slip in the settings is better told now than at the first play.
    Store::open(config::find(drawing.config.clone()))?;
    let mut editor =
        Editor::new(document, library.clone(), Box::new(Files), drawing.kernels()?).map_err(|fault| anyhow!(fault))?;
    editor.tell(notice, false);
    Desk::open(&editor.title()).map_err(anyhow::Error::from_boxed)?.sit(|sitting| {
        loop {
            let mut wish = None;
            let frame =
                sitting.frame(&editor.title(), |ui, is_closing| wish = editor.show(ui, is_closing).or(wish.take()));
            match (frame.map_err(anyhow::Error::from_boxed)?, wish) {
                ((), Some(Wish::Quit)) => return Ok(()),
                ((), Some(Wish::Play(file))) => {
                    let played = trial(&library, file, &drawing)
                        .and_then(|game| sitting.step_away(|| super::play::in_window(game, None)));
                    played.unwrap_or_else(|error| editor.tell(format!("Cannot play: {error:#}"), true));
                }
                ((), None) => {}
            }
        }
    })
}

/// With what the status line is to say first.
fn open(path: &Path, drawing: &Drawing) -> Result<(Document, Library, String)> {
    let shown = path.display();
    ensure!(
        !path.is_dir(),
        "{shown}: this is a folder; give a map, as in {}",
        path.join("maps").join("first.toml").display()
    );
    if path.exists() && !files::has_extension(path, "toml") {
        // The other files are its base game, and its own art must win.
        let library = stack::of(&[&drawing.files[..], &[path.to_owned()]].concat())?.library;
        ensure!(
            library.map_file(drawing.map.as_deref().unwrap_or(library.first_map())).is_none(),
            "{shown}: this WAD has no such map; name one with --map"
        );
        let map = library.read_map(drawing.map.as_deref())?.map;
        let (text, lost) = import(&map, &*library.read_rules()?);
        let name = map.name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-") + ".toml";
        let notice =
            format!("It saves as {name}, which will need the WADs too. Left out: {lost} things, actions and effects");
        return Ok((
            Document::unsaved(Path::new(&name), text.as_bytes()).map_err(|fault| anyhow!(fault))?,
            library,
            notice,
        ));
    }
    let is_map =
        files::has_extension(path, "toml") && !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("game"));
    ensure!(is_map, "{shown}: give a WAD that exists, or a map whose name ends in .toml and is not game.toml");
    let folder = std::path::absolute(path)?.parent().map(Path::to_owned).filter(|folder| folder.is_dir());
    let folder = folder.with_context(|| format!("{shown}: its folder does not exist; make that first"))?;
    // A map in a game's folder is edited with that game.
    let game = folder.parent().filter(|_| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("maps")));
    let game = game.filter(|game| game.join("game.toml").exists()).map(Path::to_owned);
    let library = stack::of(&Vec::from_iter(drawing.files.iter().cloned().chain(game)))?.library;
    Ok((Document::open(path, &Files, BLANK).map_err(|fault| anyhow!(fault))?, library, String::new()))
}

fn trial(library: &Library, map: File, drawing: &Drawing) -> Result<crate::Game> {
    let mut library = library.clone();
    library.add_map(&Path::new(&map.name).file_stem().unwrap_or_default().to_string_lossy(), map.clone());
    let opening = Opening::of_trial(library, drawing.terms())?;
    let (store, fault) = Store::for_play(drawing.config.clone())?;
    let mut game = drawing.game(opening, store, false)?;
    fault.into_iter().for_each(|fault| game.report("settings", fault));
    Ok(game)
}
