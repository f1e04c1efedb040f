//! An open map and its file: undo, saving, and the draft that is used to recover from a crash.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::File;
use world::Map;

use super::built_map::BuiltMap;
use super::disk::Disk;
use super::draft::DraftFile;
use super::history::History;
use super::model::{EntryId, EntryRole, MapEntry, MapModel};
use super::toml_source::TomlSource;

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The file on disk has changed since it was read or last saved.
    Changed,
    Refused(String),
}

pub struct Document {
    pub model: MapModel,
    pub(super) source: Arc<TomlSource>,
    history: History,
    path: PathBuf,
    /// The model as it was last opened or saved. `None` for a recovered draft, which always counts as unsaved.
    saved: Option<MapModel>,
    /// The file's bytes when it was last read or saved. `None` if the file did not exist.
    on_disk: Option<Vec<u8>>,
    /// The file that keeps unsaved work. `None` while there is no such work.
    draft: Option<DraftFile>,
}

impl Document {
    /// Opens a map file. If the file does not exist, the document starts with the text `blank`.
    pub fn open(path: &Path, disk: &dyn Disk, blank: &str) -> Result<Self, String> {
        let on_disk = disk.read(path)?;
        let document = Self::from_text(path, on_disk.as_deref().unwrap_or(blank.as_bytes()))?;
        Ok(Self { on_disk, ..document })
    }

    /// Makes a document from text that is not yet saved at `path`. The text must use only a map's keys, but the map may
    /// have any other error.
    pub fn from_text(path: &Path, text: &[u8]) -> Result<Self, String> {
        let file = File::new(path.display().to_string(), text.into());
        let text = formats::validate_toml_map(&file).map_err(|error| error.to_string())?;
        let source = TomlSource::parse(text)
            .ok_or_else(|| format!("{}: its entries must be tables; see docs/making/maps.md", path.display()))?;
        let model = source.model.clone();
        Ok(Self {
            history: History::new(&model),
            saved: Some(model.clone()),
            model,
            source: Arc::new(source),
            path: path.into(),
            on_disk: None,
            draft: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn text(&self) -> String {
        self.source.render(&self.model)
    }

    pub fn build_map(&self) -> formats::Result<BuiltMap> {
        BuiltMap::new(&self.name(), &self.source, &self.model)
    }

    /// Returns a function that builds other versions of this document's model, such as the steps of an edit in
    /// progress.
    pub fn map_builder(&self) -> impl Fn(&MapModel) -> Option<BuiltMap> + use<> {
        let name = self.name();
        let source = Arc::clone(&self.source);
        move |model| BuiltMap::new(&name, &source, model).ok()
    }

    /// The map file for a playtest. The map has no next map, and `start`, if given, replaces its player start.
    pub fn playtest_file(&self, start: Option<MapEntry>) -> File {
        let mut model = self.model.clone();
        if let Some(start) = start {
            model.add(start);
        }
        model.set(EntryId::HEADER, "next", None);
        File::new(self.path.display().to_string(), self.source.render(&model).into())
    }

    /// Ends the current undo step.
    pub fn commit(&mut self) {
        self.history.commit(&self.model);
    }

    pub fn undo(&mut self) -> bool {
        self.history.step(&mut self.model, false)
    }

    pub fn redo(&mut self) -> bool {
        self.history.step(&mut self.model, true)
    }

    /// Whether the document's file has been read or written. A new or imported map has no file until it is saved.
    pub fn has_file(&self) -> bool {
        self.on_disk.is_some()
    }

    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(&self.model)
    }

    /// Saves to `path`, which then becomes the document's path. A file that another program made or changed is replaced
    /// only if `overwrites` is true.
    pub fn save(&mut self, disk: &dyn Disk, path: &Path, overwrites: bool) -> Result<(), SaveError> {
        let refuse = |why: String| Err(SaveError::Refused(format!("{}: {why}", path.display())));
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return refuse("a map is saved as TOML; give it a name that ends in .toml".into());
        }
        if path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("game")) {
            return refuse("that is the name of a game's rules; choose another".into());
        }
        let count = |role: EntryRole| self.model.of_role(role).map(|(_, entry)| entry.edges().count()).sum::<usize>();
        let may_be_too_big = count(EntryRole::Sector) + count(EntryRole::Wall) > Map::MAX_LINES;
        // A line of a playable map belongs to at most two outlines, so the map has at least half as many lines as
        // edges.
        if count(EntryRole::Sector) / 2 + count(EntryRole::Wall) / 2 >= Map::MAX_LINES {
            return refuse(format!("this map passes the limit of {} lines; split it in two", Map::MAX_LINES));
        }
        if may_be_too_big && let Err(error) = self.build_map() {
            return refuse(error.message);
        }
        let found = disk.read(path).map_err(SaveError::Refused)?;
        let known = self.on_disk.as_ref().filter(|_| path == self.path);
        if !overwrites && found.is_some() && found.as_ref() != known {
            return Err(SaveError::Changed);
        }
        let text = self.text().into_bytes();
        disk.write(path, &text).map_err(SaveError::Refused)?;
        self.delete_draft(disk);
        self.path = path.into();
        self.saved = Some(self.model.clone());
        self.on_disk = Some(text);
        Ok(())
    }

    /// The first line of a draft. The line holds a hash of the file that the draft started from, so that a later change
    /// to that file is noticed.
    fn draft_heading(&self) -> String {
        format!(
            "# Unsaved work, on the file {:016x}\n",
            BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.on_disk)
        )
    }

    /// Writes the draft, or deletes it if nothing is unsaved. `text` must be the text of the current model.
    pub fn write_draft(&mut self, disk: &dyn Disk, text: &[u8]) -> Result<(), String> {
        if !self.has_changes() {
            self.delete_draft(disk);
            return Ok(());
        }
        let bytes = [self.draft_heading().as_bytes(), text].concat();
        let draft = match self.draft.take() {
            Some(draft) => draft,
            None => DraftFile::claim_new(&self.path, disk)?,
        };
        disk.write(&self.draft.insert(draft).path, &bytes)
    }

    pub fn delete_draft(&mut self, disk: &dyn Disk) {
        if let Some(draft) = self.draft.take() {
            disk.remove(&draft.path);
        }
    }

    /// Finds work left by an editor that ended without saving. The returned document owns that draft.
    pub fn recovered(&self, disk: &dyn Disk) -> Option<Self> {
        for (draft, bytes) in DraftFile::abandoned(&self.path, disk) {
            let Some(heading_end) = bytes.iter().position(|&byte| byte == b'\n') else { continue };
            let (heading, text) = bytes.split_at(heading_end + 1);
            let Ok(document) = Self::from_text(&self.path, text) else { continue };
            if document.text() == self.text() {
                disk.remove(&draft.path);
                continue;
            }
            let on_disk = self.on_disk.clone().filter(|_| heading == self.draft_heading().as_bytes());
            return Some(Self { on_disk, saved: None, draft: Some(draft), ..document });
        }
        None
    }
}
