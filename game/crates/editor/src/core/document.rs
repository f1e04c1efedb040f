//! A map and its file: undo, saving, and the draft that outlives a crash.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::File;
use world::Map;

use super::disk::Disk;
use super::draft::DraftFile;
use super::history::History;
use super::plan::{Item, ItemId, Plan, Role};
use super::source::Source;
use super::survey::Survey;

#[derive(Debug, PartialEq, Eq)]
pub enum SaveFault {
    /// The file is not as it was when it was read or last saved.
    Changed,
    Refused(String),
}

pub struct Document {
    pub plan: Plan,
    pub(super) source: Arc<Source>,
    history: History,
    path: PathBuf,
    /// The plan that quitting would lose nothing of, which a draft has none of; and the file's bytes, if it exists.
    saved: Option<Plan>,
    on_disk: Option<Vec<u8>>,
    /// Where its unsaved work is kept, once it has some.
    draft: Option<DraftFile>,
}

impl Document {
    /// A path that does not exist begins as `blank`.
    pub fn open(path: &Path, disk: &dyn Disk, blank: &str) -> Result<Self, String> {
        let on_disk = disk.read(path)?;
        let document = Self::unsaved(path, on_disk.as_deref().unwrap_or(blank.as_bytes()))?;
        Ok(Self { on_disk, ..document })
    }

    /// One that is not yet in the file that it is to go to. It need only have a map's keys, and may have any fault.
    pub fn unsaved(path: &Path, text: &[u8]) -> Result<Self, String> {
        let file = File::new(path.display().to_string(), text.into());
        let text = formats::vet_toml_map(&file).map_err(|error| error.to_string())?;
        let source = Source::parse(text)
            .ok_or_else(|| format!("{}: its entries must be tables; see docs/making/maps.md", path.display()))?;
        let plan = source.plan.clone();
        Ok(Self {
            history: History::new(&plan),
            saved: Some(plan.clone()),
            plan,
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
        self.source.render(&self.plan)
    }

    pub fn survey(&self) -> formats::Result<Survey> {
        Survey::new(&self.name(), &self.source, &self.plan)
    }

    /// For plans that are on their way to being this one.
    pub fn surveyor(&self) -> impl Fn(&Plan) -> Option<Survey> + use<> {
        let (name, source) = (self.name(), Arc::clone(&self.source));
        move |plan| Survey::new(&name, &source, plan).ok()
    }

    /// To be played from that start, and to lead nowhere.
    pub fn trial(&self, start: Option<Item>) -> File {
        let mut plan = self.plan.clone();
        if let Some(start) = start {
            plan.add(start);
        }
        plan.set(ItemId::HEAD, "next", None);
        File::new(self.path.display().to_string(), self.source.render(&plan).into())
    }

    /// Ends a step, for undoing.
    pub fn commit(&mut self) {
        self.history.commit(&self.plan);
    }

    pub fn undo(&mut self) -> bool {
        self.history.step(&mut self.plan, false)
    }

    pub fn redo(&mut self) -> bool {
        self.history.step(&mut self.plan, true)
    }

    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(&self.plan)
    }

    /// To its own path, or to another that it then has. Only with `overwrites` is another program's work replaced.
    pub fn save(&mut self, disk: &dyn Disk, path: &Path, overwrites: bool) -> Result<(), SaveFault> {
        let refuse = |why: String| Err(SaveFault::Refused(format!("{}: {why}", path.display())));
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return refuse("a map is saved as TOML; give it a name that ends in .toml".into());
        }
        if path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("game")) {
            return refuse("that is the name of a game's rules; choose another".into());
        }
        let count = |role: Role| self.plan.of_role(role).map(|(_, item)| item.edges().count()).sum::<usize>();
        let may_be_too_big = count(Role::Sector) + count(Role::Wall) > Map::MAX_LINES;
        // No line serves more than two outlines in a map that can be played.
        if count(Role::Sector) / 2 + count(Role::Wall) / 2 >= Map::MAX_LINES {
            return refuse(format!("this map passes the limit of {} lines; split it in two", Map::MAX_LINES));
        } else if let Some(Err(error)) = may_be_too_big.then(|| self.survey()) {
            return refuse(error.message);
        }
        let found = disk.read(path).map_err(SaveFault::Refused)?;
        let known = self.on_disk.as_ref().filter(|_| path == self.path);
        if !overwrites && found.is_some() && found.as_ref() != known {
            return Err(SaveFault::Changed);
        }
        let text = self.text().into_bytes();
        disk.write(path, &text).map_err(SaveFault::Refused)?;
        self.drop_draft(disk);
        (self.path, self.saved, self.on_disk) = (path.into(), Some(self.plan.clone()), Some(text));
        Ok(())
    }

    /// It tells which file the draft grew from, so that a later change to that is noticed.
    fn draft_heading(&self) -> String {
        format!(
            "# Unsaved work, on the file {:016x}\n",
            BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.on_disk)
        )
    }

    /// `text` is that of the plan as it is.
    pub fn keep_draft(&mut self, disk: &dyn Disk, text: &[u8]) -> Result<(), String> {
        if !self.has_changes() {
            self.drop_draft(disk);
            return Ok(());
        }
        let bytes = [self.draft_heading().as_bytes(), text].concat();
        let draft = match self.draft.take() {
            Some(draft) => draft,
            None => DraftFile::claim_new(&self.path, disk)?,
        };
        disk.write(&self.draft.insert(draft).path, &bytes)
    }

    pub fn drop_draft(&mut self, disk: &dyn Disk) {
        if let Some(draft) = self.draft.take() {
            disk.remove(&draft.path);
        }
    }

    /// The work that an editor which ended without saving left behind. The document that is given owns that draft.
    pub fn recovered(&self, disk: &dyn Disk) -> Option<Self> {
        for (draft, bytes) in DraftFile::abandoned(&self.path, disk) {
            let Some(heading_end) = bytes.iter().position(|&byte| byte == b'\n') else { continue };
            let (heading, text) = bytes.split_at(heading_end + 1);
            let Ok(document) = Self::unsaved(&self.path, text) else { continue };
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
