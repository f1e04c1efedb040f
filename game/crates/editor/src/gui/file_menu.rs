//! The File and Maps menus, and their commands.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};

use super::commands::{CommandBinding, EditorCommand, FILE_MENU, FileCommand, MAPS_MENU};
use super::dialogs::{Dialog, FileDialog, FilePurpose, NextStep};
use super::widgets::{growing_list, menu_row};
use super::{Editor, EditorRequest};
use crate::core::{BrowserMode, EntryId, FileBrowser, MapLocation};

/// What the menus know about the open map's files.
pub struct OpenFiles {
    pub source: MapLocation,
    /// See [`MapResources::files`](crate::core::MapResources::files).
    pub files: Vec<PathBuf>,
    pub game_folder: Option<PathBuf>,
    pub maps: Vec<MapLocation>,
    pub recent_maps: Vec<PathBuf>,
    /// The WAD to which this editor last exported the map.
    pub last_export: Option<PathBuf>,
    /// Whether the editor made up the map's file name, so that Save must ask for one.
    pub needs_name: bool,
}

impl Editor {
    /// Shows both menus, and returns the command that was chosen.
    pub(super) fn file_menus(&mut self, ui: &mut Ui) -> Option<EditorCommand> {
        let mut command = None;
        let mut map = None;
        ui.menu_button("File", |ui| {
            for binding in FILE_MENU {
                command = command_row(ui, binding).or(command);
                match binding.command {
                    EditorCommand::File(FileCommand::Open) => {
                        ui.menu_button("Open recent", |ui| map = self.recent_maps_menu(ui));
                        ui.separator();
                    }
                    EditorCommand::File(FileCommand::SaveAs | FileCommand::Export | FileCommand::Reload) => {
                        ui.separator();
                    }
                    _ => {}
                }
            }
        });
        ui.menu_button("Maps", |ui| {
            for binding in MAPS_MENU {
                command = command_row(ui, binding).or(command);
            }
            ui.separator();
            growing_list(420.0).show(ui, |ui| map = self.game_maps_menu(ui));
        });
        if let Some(map) = map
            && self.finish_operation()
        {
            self.leave_map(NextStep::Open(map));
        }
        command
    }

    fn recent_maps_menu(&self, ui: &mut Ui) -> Option<MapLocation> {
        let mut chosen = None;
        for path in &self.open_files.recent_maps {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.add(Button::new(name).shortcut_text(short_folder(path))).clicked() {
                chosen = Some(MapLocation::Toml(path.clone()));
            }
        }
        if self.open_files.recent_maps.is_empty() {
            ui.weak("No maps yet");
        }
        chosen
    }

    fn game_maps_menu(&self, ui: &mut Ui) -> Option<MapLocation> {
        let mut chosen = None;
        for map in &self.open_files.maps {
            let is_open = *map == self.open_files.source;
            if ui.add(Button::new(map.name()).selected(is_open)).clicked() && !is_open {
                chosen = Some(map.clone());
            }
        }
        if self.open_files.maps.is_empty() {
            ui.weak("This map is not in a game's maps folder");
        }
        chosen
    }

    pub(super) fn run_file_command(&mut self, command: FileCommand) {
        match command {
            FileCommand::New => self.choose_file(FilePurpose::New),
            FileCommand::Open => self.choose_file(FilePurpose::Open),
            FileCommand::Save => self.save_in_place(NextStep::Continue),
            FileCommand::SaveAs => self.choose_file(FilePurpose::SaveAs(NextStep::Continue)),
            FileCommand::Import => self.choose_file(FilePurpose::Import),
            FileCommand::Export => {
                let imported_as = self.document.model.value(EntryId::HEADER, "doom_map").and_then(|name| name.as_str());
                let has_episodes = self.library.has_lump("E1M1");
                let map_name = imported_as.unwrap_or(if has_episodes { "E1M1" } else { "MAP01" }).to_owned();
                self.choose_file(FilePurpose::Export { map_name });
            }
            FileCommand::Reload => match self.reload_resources() {
                Ok(()) => self.set_status("Reloaded the art and the rules", false),
                Err(error) => self.report_error("Cannot reload the art and the rules", error),
            },
            // The draft that is on offer stays on disk, to be offered again.
            FileCommand::Quit if matches!(self.dialog, Some(Dialog::Recover(_))) => {
                self.request = Some(EditorRequest::Quit)
            }
            FileCommand::Quit => self.leave_map(NextStep::Quit),
            FileCommand::PreviousMap => self.step_through_maps(-1),
            FileCommand::NextMap => self.step_through_maps(1),
        }
    }

    /// Opens the file dialog, in the open map's folder. WADs do not belong in a game's folder, so theirs opens beside that.
    pub(super) fn choose_file(&mut self, purpose: FilePurpose) {
        let (mode, extensions, name): (_, &[&str], _) = match purpose {
            FilePurpose::New => (BrowserMode::Create, &["toml"], String::new()),
            FilePurpose::Open => (BrowserMode::Open, &["toml", "wad", "zip", "pk3"], String::new()),
            FilePurpose::SaveAs(_) => (BrowserMode::Save, &["toml"], self.document.name() + ".toml"),
            FilePurpose::Import => (BrowserMode::Open, &["wad", "zip", "pk3"], String::new()),
            FilePurpose::Export { .. } => (BrowserMode::Save, &["wad"], self.document.name() + ".wad"),
        };
        let is_for_wad = matches!(purpose, FilePurpose::Import | FilePurpose::Export { .. });
        let game_folder = self.open_files.game_folder.as_deref().filter(|_| is_for_wad);
        let folder = game_folder.unwrap_or(self.document.path()).parent().unwrap_or(Path::new(""));
        let mut browser = FileBrowser::new(mode, extensions, folder, &*self.host);
        browser.name = name;
        self.dialog = Some(Dialog::ChooseFile(Box::new(FileDialog { purpose, browser, focuses_name: true })));
    }

    /// Opens the map that is `step` places after this one in the Maps menu, wrapping round at its ends.
    fn step_through_maps(&mut self, step: isize) {
        let OpenFiles { source, maps, .. } = &self.open_files;
        let position = maps.iter().position(|map| map == source);
        let next = position.map_or(0, |position| (position as isize + step).rem_euclid(maps.len() as isize) as usize);
        match maps.get(next).filter(|&map| map != source) {
            Some(map) => self.leave_map(NextStep::Open(map.clone())),
            None => self.set_status("There is no other map in this map's game", true),
        }
    }
}

fn command_row(ui: &mut Ui, binding: &CommandBinding) -> Option<EditorCommand> {
    ui.add(menu_row(ui, binding.label, &binding.shortcut)).clicked().then_some(binding.command)
}

/// The two innermost folders of a file's path, such as `my-game/maps`.
fn short_folder(file: &Path) -> String {
    let folder = file.parent().unwrap_or(file);
    let outer = folder.ancestors().nth(2).unwrap_or(Path::new(""));
    folder.strip_prefix(outer).unwrap_or(folder).display().to_string()
}
