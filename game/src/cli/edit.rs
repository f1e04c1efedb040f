//! `pilaster edit`: the editor's window, its files, and playing from it.

use std::fs::{OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use editor::core::{Disk, Document, Import, Lock, import};
use editor::{Editor, Wish};
use formats::{File, Library};
use sdl::Desk;

use super::arguments::Drawing;
use crate::config::{self, Store};
use crate::files;
use crate::game::Opening;
use crate::stack;

const BLANK: &str = include_str!("../../template/blank.toml");

/// What the status line says first.
#[derive(Default)]
struct Notice {
    text: String,
    is_warning: bool,
}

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

    fn lock(&self, path: &Path) -> Result<Option<Lock>, String> {
        let cannot_lock = |error: std::io::Error| format!("cannot lock {}: {error}", path.display());
        let file = OpenOptions::new().create(true).append(true).read(true).open(path).map_err(cannot_lock)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a disk that has no locks, a draft that might be shared is better than none.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Box::new(LockFile { path: path.to_owned(), _file: file }))),
        }
    }
}

/// The system releases the lock when the file is closed, even after a crash.
struct LockFile {
    path: PathBuf,
    _file: std::fs::File,
}

impl Drop for LockFile {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}

pub fn run(map: PathBuf, drawing: Drawing) -> Result<()> {
    let (document, library, notice) = open(&map, &drawing)?;
    // A slip in the settings is better told now than at the first play.
    Store::open(config::find(drawing.config.clone()))?;
    let mut editor =
        Editor::new(document, library.clone(), Box::new(Files), drawing.kernels()?).map_err(|fault| anyhow!(fault))?;
    editor.tell(notice.text, notice.is_warning);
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

fn open(path: &Path, drawing: &Drawing) -> Result<(Document, Library, Notice)> {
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
        let map = library.find_map(drawing.map.as_deref().unwrap_or(library.first_map()))?;
        let Import { text, left_out } = import(&library, Some(map))?;
        let name = map.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-") + ".toml";
        let mut notice = format!("It saves as {name}, which will need the WADs too.");
        if left_out.is_empty() {
            notice += " Nothing is left out";
        } else {
            let list = format!("Left out: {}", left_out.join("; "));
            log::warn!("{shown}, map {map}: {list}");
            notice += &format!(" {list}");
        }
        return Ok((
            Document::unsaved(Path::new(&name), text.as_bytes()).map_err(|fault| anyhow!(fault))?,
            library,
            Notice { text: notice, is_warning: !left_out.is_empty() },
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
    Ok((Document::open(path, &Files, BLANK).map_err(|fault| anyhow!(fault))?, library, Notice::default()))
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
