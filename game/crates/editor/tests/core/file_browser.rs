//! The file dialog's choices, on a small made-up file system.

use std::path::{Path, PathBuf};

use pilaster_editor::core::{Bookmark, BrowserMode, FileBrowser, Folders, ListedFile};

const FOLDERS: [&str; 5] = ["/", "/home", "/home/game", "/home/game/Zones", "/home/game/.git"];
const FILES: [&str; 5] =
    ["/home/game/b.toml", "/home/game/A.TOML", "/home/game/notes.txt", "/home/game/.b.toml", "/home/old.toml"];

struct SmallDisk;

impl Folders for SmallDisk {
    fn list(&self, folder: &Path) -> Result<Vec<ListedFile>, String> {
        let inside = FOLDERS.into_iter().chain(FILES).map(Path::new).filter(|path| path.parent() == Some(folder));
        Ok(inside
            .map(|path| ListedFile { name: path.file_name().unwrap().into(), is_folder: self.is_folder(path) })
            .collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        FOLDERS.iter().any(|folder| Path::new(folder) == path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.is_folder(path) || FILES.iter().any(|file| Path::new(file) == path)
    }

    fn home(&self) -> Option<PathBuf> {
        Some("/home".into())
    }

    fn bookmarks(&self) -> Vec<Bookmark> {
        Vec::new()
    }
}

fn browser(mode: BrowserMode) -> FileBrowser {
    FileBrowser::new(mode, &["toml"], Path::new("/home/game"), &SmallDisk)
}

fn choose(mode: BrowserMode, typed: &str) -> Result<PathBuf, String> {
    let mut browser = browser(mode);
    browser.name = typed.into();
    browser.accept(&SmallDisk).ok_or_else(|| browser.error.unwrap())
}

#[test]
fn folders_come_first_and_other_kinds_of_file_are_hidden() {
    let browser = browser(BrowserMode::Open);
    let names = Vec::from_iter(browser.entries().iter().map(|entry| entry.name.to_str().unwrap()));
    assert_eq!(names, ["Zones", "A.TOML", "b.toml"]);
}

#[test]
fn a_file_may_be_typed_as_a_name_or_as_a_path() {
    for typed in ["../old.toml", "~/old.toml", "/home/old", " \"/home/old.toml\" ", "Zones/../../old"] {
        assert_eq!(choose(BrowserMode::Open, typed), Ok("/home/old.toml".into()), "{typed}");
    }
}

#[test]
fn a_folders_name_enters_the_folder() {
    let mut browser = browser(BrowserMode::Save);
    browser.name = "..".into();
    assert_eq!(browser.accept(&SmallDisk), None);
    assert_eq!((browser.folder(), browser.name.as_str()), (Path::new("/home"), ""));
}

#[test]
fn a_new_name_keeps_its_dots_and_gets_the_extension() {
    assert_eq!(choose(BrowserMode::Create, "cave v1.2"), Ok("/home/game/cave v1.2.toml".into()));
    assert_eq!(choose(BrowserMode::Save, "notes.txt"), Ok("/home/game/notes.txt.toml".into()));
}

#[test]
fn a_choice_that_cannot_work_says_why() {
    assert!(choose(BrowserMode::Create, "b").unwrap_err().contains("already exists"));
    assert!(choose(BrowserMode::Open, "c").unwrap_err().contains("c.toml does not exist"));
    assert!(choose(BrowserMode::Save, "nowhere/c").unwrap_err().contains("nowhere does not exist"));
    assert!(choose(BrowserMode::Save, " ").unwrap_err().contains("type a name"));
}
