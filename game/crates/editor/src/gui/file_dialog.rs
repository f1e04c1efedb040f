//! Draws the file dialog.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, Color32, Frame, Grid, Key, Label, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2,
};

use super::dialogs::{Choice, FileDialog, FilePurpose, buttons};
use crate::core::{FileBrowser, Folders};

const FOLDER_COLOUR: Color32 = Color32::from_rgb(240, 200, 110);
const WIDTH: f32 = 680.0;
const LIST_HEIGHT: f32 = 300.0;
const BOOKMARKS_WIDTH: f32 = 120.0;
const ROW_HEIGHT: f32 = 20.0;
/// The path above the list shows this many of the innermost folders.
const MAX_PATH_BUTTONS: usize = 5;

pub enum FileAnswer {
    Chosen(PathBuf),
    Cancelled,
}

impl FileDialog {
    pub fn show(&mut self, ui: &mut Ui, folders: &dyn Folders) -> Option<FileAnswer> {
        let (heading, verb) = match self.purpose {
            FilePurpose::New => ("New map", "Create"),
            FilePurpose::Open => ("Open a map", "Open"),
            FilePurpose::SaveAs(_) => ("Save as", "Save"),
            FilePurpose::Import => ("Import a map from a WAD", "Import"),
            FilePurpose::Export { .. } => ("Export to a Doom-format WAD", "Export"),
        };
        ui.set_width(WIDTH);
        ui.heading(heading);
        let mut entered = path_bar(ui, self.browser.folder());
        let mut is_accepted = false;
        ui.horizontal_top(|ui| {
            entered = bookmarks(ui, folders).or(entered.take());
            Frame::canvas(ui.style()).inner_margin(4).show(ui, |ui| is_accepted = self.list(ui, &mut entered));
        });
        if let Some(folder) = entered {
            self.browser.enter(&folder, folders);
            self.focuses_name = true;
        }
        ui.add_space(4.0);
        self.fields(ui);
        if let Some(error) = &self.browser.error {
            ui.add(Label::new(RichText::new(error).color(ui.visuals().error_fg_color)).wrap());
        }
        let button = buttons(ui, &[(verb, Choice::Accept), ("Cancel", Choice::Cancel)]);
        if button == Some(Choice::Cancel) {
            return Some(FileAnswer::Cancelled);
        }
        if button.is_none() && !is_accepted {
            return None;
        }
        self.focuses_name = true;
        ui.ctx().request_repaint();
        self.browser.accept(folders).map(FileAnswer::Chosen)
    }

    /// Shows the folder's entries. Returns whether a file was double-clicked. A click on a folder sets `entered`.
    fn list(&mut self, ui: &mut Ui, entered: &mut Option<PathBuf>) -> bool {
        let mut area = ScrollArea::vertical().id_salt(self.browser.folder()).auto_shrink(false);
        if let Some(index) = select_with_arrows(ui, &mut self.browser) {
            let row_top = index as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y);
            area = area.vertical_scroll_offset((row_top - LIST_HEIGHT / 2.0).max(0.0));
            self.focuses_name = true;
        }
        let selected = self.browser.selected();
        let count = self.browser.entries().len();
        let mut is_double_clicked = false;
        let size = vec2(ui.available_width(), LIST_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Min), |ui| {
            area.min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT).show_rows(
                ui,
                ROW_HEIGHT,
                count,
                |ui, rows| {
                    for index in rows {
                        let entry = &self.browser.entries()[index];
                        let name = entry.name.display();
                        let label = match entry.is_folder {
                            true => RichText::new(format!("{name}{MAIN_SEPARATOR}")).color(FOLDER_COLOUR),
                            false => RichText::new(name.to_string()),
                        };
                        let button = Button::selectable(selected == Some(index), label);
                        let row = ui.add(button.truncate().min_size(vec2(0.0, ROW_HEIGHT)));
                        if !row.clicked() {
                            continue;
                        }
                        if !entry.is_folder {
                            // The second click of a double click on a folder lands on that folder's list, on a file that
                            // is not selected.
                            is_double_clicked = row.double_clicked() && selected == Some(index);
                            self.browser.select(index);
                            self.focuses_name = true;
                        } else if !row.double_clicked() {
                            *entered = Some(self.browser.folder().join(&entry.name));
                        }
                    }
                    if count == 0 {
                        ui.weak("This folder has no files of this kind.");
                    }
                },
            );
        });
        is_double_clicked
    }

    fn fields(&mut self, ui: &mut Ui) {
        Grid::new("file dialog").num_columns(2).show(ui, |ui| {
            ui.label("File name");
            let field = TextEdit::singleline(&mut self.browser.name).hint_text("A name or a path");
            let mut field = field.desired_width(f32::INFINITY).show(ui);
            if field.response.changed() {
                self.browser.error = None;
            }
            if self.focuses_name && !ui.is_sizing_pass() {
                self.focuses_name = false;
                field.response.request_focus();
                let end = CCursor::new(self.browser.name.chars().count());
                field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
                field.state.store(ui.ctx(), field.response.id);
            }
            ui.end_row();
            if let FilePurpose::Export { map_name } = &mut self.purpose {
                ui.label("Map name");
                ui.horizontal(|ui| {
                    ui.add(TextEdit::singleline(map_name).char_limit(8).desired_width(80.0));
                    ui.weak("MAP01 for Doom II, or E1M1 for Doom");
                });
                ui.end_row();
            }
        });
    }
}

/// Moves the selection if an arrow key was pressed, and returns the new position.
fn select_with_arrows(ui: &Ui, browser: &mut FileBrowser) -> Option<usize> {
    let last = browser.entries().len().checked_sub(1)?;
    let is_pressed = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let index = if is_pressed(Key::ArrowDown) {
        browser.selected().map_or(0, |index| (index + 1).min(last))
    } else if is_pressed(Key::ArrowUp) {
        browser.selected().map_or(last, |index| index.saturating_sub(1))
    } else {
        return None;
    };
    browser.select(index);
    Some(index)
}

/// Shows the path as a row of buttons, and returns the folder that was clicked.
fn path_bar(ui: &mut Ui, folder: &Path) -> Option<PathBuf> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(folder.parent().is_some(), Button::new("Up")).clicked() {
            clicked = folder.parent();
        }
        ui.separator();
        let shown = Vec::from_iter(folder.ancestors().take(MAX_PATH_BUTTONS));
        for &ancestor in shown.iter().rev() {
            let name = ancestor.file_name().unwrap_or(ancestor.as_os_str());
            if ui.add(Button::new(name.to_string_lossy()).selected(ancestor == folder)).clicked() {
                clicked = Some(ancestor);
            }
        }
    });
    clicked.map(Path::to_owned)
}

/// Shows a column of bookmarks, and returns the folder that was clicked.
fn bookmarks(ui: &mut Ui, folders: &dyn Folders) -> Option<PathBuf> {
    let mut clicked = None;
    let size = vec2(BOOKMARKS_WIDTH, LIST_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Min), |ui| {
        for bookmark in folders.bookmarks() {
            let button = ui.add(Button::selectable(false, &bookmark.label).truncate());
            if button.on_hover_text(bookmark.path.display().to_string()).clicked() {
                clicked = Some(bookmark.path.clone());
            }
        }
    });
    clicked
}
