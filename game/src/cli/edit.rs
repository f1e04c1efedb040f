//! `pilaster edit`: opens the editor's window, gives the editor access to files, and runs playtests.

use std::fs::{OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use editor::core::{Disk, Document, Import, Lock, import};
use editor::{Editor, EditorRequest};
use formats::{File, Library};
use sdl::EguiWindow;

use super::arguments::GameArgs;
use crate::settings::{self, ConfigStore};
use session::Session;
use session::content::{self, BaseGameSearch, ContentOptions};
use session::files;

const BLANK_MAP: &str = include_str!("../../template/blank.toml");

/// The first message in the editor's status line.
#[derive(Default)]
struct InitialStatus {
    text: String,
    is_warning: bool,
}

struct RealDisk;

impl Disk for RealDisk {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        let file = path.exists().then(|| files::read(path, files::MAX_FILE_BYTES, "a map")).transpose();
        file.map(|file| file.map(|file| file.bytes.to_vec())).map_err(|error| format!("{error:#}"))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        files::replace(path, bytes).map_err(|error| format!("{error:#}"))
    }

    fn remove(&self, path: &Path) {
        // Errors are ignored, because the file usually does not exist.
        _ = std::fs::remove_file(path);
    }

    fn lock(&self, path: &Path) -> Result<Option<Lock>, String> {
        let cannot_lock = |error: std::io::Error| format!("cannot lock {}: {error}", path.display());
        let file = OpenOptions::new().create(true).append(true).read(true).open(path).map_err(cannot_lock)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some file systems have no locks. A draft that two editors might share is then better than no draft.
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

pub fn run(map: PathBuf, drawing: GameArgs) -> Result<()> {
    let (document, library, notice) = open(&map, &drawing)?;
    // The editor offers the things and actions of the named plugins. A playtest adds their files itself.
    let gameplay = super::drawing::named_gameplay(&drawing.plugins, drawing.config.clone())?;
    let with_plugins = session::gameplay::with_plugins_files(&library, &gameplay)?;
    // Report an error in the settings now, rather than at the first playtest.
    ConfigStore::open(settings::find(drawing.config.clone()))?;
    let mut editor =
        Editor::new(document, with_plugins, Box::new(RealDisk), drawing.kernels()?).map_err(|error| anyhow!(error))?;
    editor.set_status(notice.text, notice.is_warning);
    EguiWindow::open(&editor.title()).map_err(anyhow::Error::from_boxed)?.with_session(|egui_session| {
        loop {
            let mut request = None;
            egui_session
                .frame(&editor.title(), |ui, is_closing| request = editor.show(ui, is_closing).or(request.take()))
                .map_err(anyhow::Error::from_boxed)?;
            match request {
                Some(EditorRequest::Quit) => return Ok(()),
                Some(EditorRequest::Playtest(file)) => {
                    let played = playtest(&library, file, &drawing)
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

fn open(path: &Path, drawing: &GameArgs) -> Result<(Document, Library, InitialStatus)> {
    let shown = path.display();
    ensure!(
        !path.is_dir(),
        "{shown}: this is a folder; give a map, as in {}",
        path.join("maps").join("first.toml").display()
    );
    if path.exists() && !files::has_extension(path, "toml") {
        // The other files are this WAD's base game. The WAD is loaded last, so that its art overrides theirs.
        let mut content = drawing.content_options();
        content.paths.push(path.to_owned());
        let library = load(&content)?;
        let map = drawing.start_map().map(|map| map.name_in(&library)).transpose()?;
        let map = map.as_deref().unwrap_or(library.first_map());
        ensure!(library.map_file(map).is_none(), "{shown}: this WAD has no such map; name one with --map");
        let map = library.find_map(map)?;
        let Import { text, left_out } = import(&library, Some(map))?;
        let name = map.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-") + ".toml";
        let mut notice = format!("The map will be saved as {name}, which will need the WADs too.");
        if left_out.is_empty() {
            notice += " Nothing is left out";
        } else {
            let list = format!("Left out: {}", left_out.join("; "));
            log::warn!("{shown}, map {map}: {list}");
            notice += &format!(" {list}");
        }
        return Ok((
            Document::from_text(Path::new(&name), text.as_bytes()).map_err(|error| anyhow!(error))?,
            library,
            InitialStatus { text: notice, is_warning: !left_out.is_empty() },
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
    let mut content = drawing.content_options();
    content.paths.extend(game);
    if let BaseGameSearch::BestFit { .. } = content.base_game {
        content.base_game = BaseGameSearch::ForDoomMaps;
    }
    let library = load(&content)?;
    Ok((Document::open(path, &RealDisk, BLANK_MAP).map_err(|error| anyhow!(error))?, library, InitialStatus::default()))
}

fn load(content: &ContentOptions) -> Result<Library> {
    let files = content::load_with(content)?;
    for warning in &files.unused {
        log::warn!("{warning}");
    }
    Ok(files.library)
}

fn playtest(library: &Library, map: File, drawing: &GameArgs) -> Result<crate::app::Game> {
    let mut library = library.clone();
    library.add_map(&Path::new(&map.name).file_stem().unwrap_or_default().to_string_lossy(), map.clone());
    let session = |gameplay: &[_]| Session::for_playtest(gameplay, library, drawing.options());
    let (store, error) = ConfigStore::for_play(drawing.config.clone())?;
    let mut game = drawing.game(session, store, crate::app::watch_game_files(&[]), false)?;
    if let Some(error) = error {
        game.report("settings", error);
    }
    Ok(game)
}
