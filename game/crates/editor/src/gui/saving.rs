//! Saves, opens and exports maps, and asks first wherever work could be lost.

use std::mem::swap;
use std::path::PathBuf;
use std::rc::Rc;

use formats::File;

use super::dialogs::{Dialog, FilePurpose, NextStep};
use super::{Editor, EditorRequest};
use crate::core::{Document, ExportJob, MapLocation, OpenedMap, SaveError};

impl Editor {
    pub(super) fn save_in_place(&mut self, next: NextStep) {
        if self.open_files.needs_name {
            self.choose_file(FilePurpose::SaveAs(next));
        } else {
            self.save(self.document.path().to_owned(), false, next);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf, overwrites: bool, next: NextStep) {
        let is_new_file = !self.document.has_file() || path != self.document.path();
        match self.document.save(&*self.host, &path, overwrites) {
            Ok(()) => {}
            Err(SaveError::Changed) => return self.dialog = Some(Dialog::Overwrite(path, next)),
            Err(SaveError::Refused(error)) => return self.report_error("The map was not saved", error),
        }
        self.open_files.needs_name = false;
        self.open_files.source = MapLocation::Toml(path.clone());
        // The map may now be in another game, or be a new map of its game.
        if is_new_file && let Err(error) = self.reload_resources() {
            self.report_error("The map was saved, but its game cannot be loaded", error);
        }
        self.set_status(format!("Saved {}", path.file_name().unwrap_or_default().display()), false);
        self.take_step(next);
    }

    /// Takes a step that closes the map. If the map has changes, asks first whether to save them.
    pub(super) fn leave_map(&mut self, next: NextStep) {
        if self.document.has_changes() {
            self.dialog = Some(Dialog::Unsaved(next));
        } else {
            self.take_step(next);
        }
    }

    /// Takes the step without asking. Closing the map gives up its changes.
    pub(super) fn take_step(&mut self, next: NextStep) {
        match next {
            NextStep::Continue => {}
            NextStep::Quit => {
                self.document.delete_draft(&*self.host);
                self.request = Some(EditorRequest::Quit);
            }
            NextStep::Open(source) => {
                if let Err(error) = self.open(&source) {
                    self.report_error("Cannot open that map", error);
                }
            }
        }
    }

    /// Replaces the open map. If this fails, the open map stays, with its changes.
    fn open(&mut self, source: &MapLocation) -> Result<(), String> {
        let opened = self.host.open_map(source, &self.document, &self.open_files.files)?;
        let mut editor = Self::new(opened, Rc::clone(&self.host), self.kernels)?;
        self.document.delete_draft(&*self.host);
        swap(&mut editor.clipboard, &mut self.clipboard);
        editor.viewport_2d.grid = self.viewport_2d.grid;
        *self = editor;
        Ok(())
    }

    /// Loads the art and the rules again. The map, its undo history, the selection and the views stay.
    pub(super) fn reload_resources(&mut self) -> Result<(), String> {
        let path = self.document.path();
        let mut resources = self.host.load_resources(path, &self.open_files.files)?;
        let source = self.open_files.source.clone();
        if matches!(source, MapLocation::Wad { .. }) {
            resources.maps = self.open_files.maps.clone();
        }
        // The new editor starts with a copy of the map, so that nothing is lost if it cannot start.
        let document = Document::from_text(path, self.document.text().as_bytes())?;
        let opened = OpenedMap { source, document, resources, losses: Vec::new() };
        let mut editor = Self::new(opened, Rc::clone(&self.host), self.kernels)?;
        editor.dialog = None;
        editor.open_files.needs_name = self.open_files.needs_name;
        swap(&mut editor.document, &mut self.document);
        swap(&mut editor.clipboard, &mut self.clipboard);
        swap(&mut editor.selection, &mut self.selection);
        swap(&mut editor.selection_order, &mut self.selection_order);
        swap(&mut editor.open_files.last_export, &mut self.open_files.last_export);
        swap(&mut editor.pointer_tool, &mut self.pointer_tool);
        swap(&mut editor.viewport_2d, &mut self.viewport_2d);
        editor.viewport_3d.camera = self.viewport_3d.camera;
        editor.viewport_3d.options = self.viewport_3d.options;
        *self = editor;
        self.current_built_map();
        Ok(())
    }

    /// Acts on the file that was chosen in the file dialog.
    pub(super) fn use_file(&mut self, path: PathBuf, purpose: FilePurpose) {
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        match purpose {
            FilePurpose::SaveAs(next) => self.save(path, false, next),
            FilePurpose::Export { map_name } => self.export(ExportJob {
                map: File::new(self.document.path().display().to_string(), self.document.text().into()),
                map_path: self.document.path().to_owned(),
                files: self.open_files.files.clone(),
                wad_path: path,
                map_name: map_name.trim().to_owned(),
                overwrites: false,
            }),
            _ if is_toml => self.leave_map(NextStep::Open(MapLocation::Toml(path))),
            _ => self.choose_map_in_wad(path),
        }
    }

    fn choose_map_in_wad(&mut self, path: PathBuf) {
        match self.host.maps_in_wad(&path) {
            Ok(mut maps) if maps.len() == 1 => {
                self.leave_map(NextStep::Open(MapLocation::Wad { path, map: maps.remove(0) }));
            }
            Ok(maps) => self.dialog = Some(Dialog::ChooseMap { wad: path, maps }),
            Err(error) => self.report_error("Cannot import from that file", error),
        }
    }

    pub(super) fn export(&mut self, job: ExportJob) {
        // Even an export of a map with the same name may be another map's, and the only copy of that work.
        let is_own = self.open_files.last_export.as_ref() == Some(&job.wad_path);
        if !job.overwrites && !is_own && self.host.exists(&job.wad_path) {
            return self.dialog = Some(Dialog::OverwriteWad(Box::new(job)));
        }
        match self.host.export(&job) {
            Ok(losses) => {
                self.open_files.last_export = Some(job.wad_path.clone());
                let name = job.wad_path.file_name().unwrap_or_default().display();
                self.set_status(format!("Exported {name}"), false);
                if !losses.is_empty() {
                    let heading = format!("Exported {name}. These were left out or changed:");
                    self.dialog = Some(Dialog::Report { heading, lines: losses });
                }
            }
            Err(SaveError::Changed) => self.dialog = Some(Dialog::OverwriteWad(Box::new(job))),
            Err(SaveError::Refused(error)) => self.report_error("The map was not exported", error),
        }
    }

    pub(super) fn report_error(&mut self, heading: &str, error: String) {
        self.dialog = Some(Dialog::Report { heading: heading.into(), lines: vec![error] });
    }
}
