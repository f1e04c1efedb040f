//! The editor's window: a 2D viewport, a 3D viewport, and panels around them.
//!
//! [`Editor`] is made of the state types in `asset_browser`, `dialogs`, `find_state`, `live_edit`, `pointer_tool`,
//! `selection_order`, `viewport_2d` and `viewport_3d`. Those modules and `commands` do not import `Editor`. The other
//! modules add its methods.

mod asset_browser;
mod asset_browser_panel;
mod bars;
mod command_dispatch;
mod commands;
mod dialog_panel;
mod dialogs;
mod draw_tools;
mod file_dialog;
mod file_menu;
mod find_state;
mod find_window;
mod focus;
mod live_edit;
mod live_edit_panel;
mod map_painting;
mod panel_state;
mod pointer_tool;
mod properties;
mod saving;
mod selection_commands;
mod selection_order;
mod surface_editing;
mod texture_commands;
mod theme;
mod transform_handles;
mod viewport_2d;
mod viewport_2d_panel;
mod viewport_3d;
mod viewport_3d_panel;
mod widgets;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use asset_browser::AssetBrowser;
use dialogs::Dialog;
use egui::{CentralPanel, SidePanel, TopBottomPanel, Ui};
use file_menu::OpenFiles;
use find_state::FindState;
use focus::{is_field_focused, is_pressed_outside_focus};
use formats::{File, Library};
use live_edit::LiveEdit;
use panel_state::PropertiesPanel;
use pointer_tool::{PointerTool, Tool};
use raster::Kernels;
use selection_order::SelectionOrder;
use viewport_2d::Viewport2d;
use viewport_3d::Viewport3d;
use world::{FixedPoint, Point};

use crate::core::{
    BackgroundChecker, BuiltMap, CheckerUpdate, Document, EditorHost, EntryId, MapElement, MapEntry, MapLocation,
    MapModel, MapProblem, MapResources, OpenedMap, Preview,
};

/// How often the background checker is polled while a result is expected.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const EMPTY_MAP: &[u8] = b"version = 1\n";

/// A request that only the host program can carry out.
pub enum EditorRequest {
    /// Play `map`, which is saved at `path`, with the files that it is edited with.
    Playtest {
        map: File,
        path: PathBuf,
        files: Vec<PathBuf>,
    },
    Quit,
}

/// The result of the last command, as shown in the status line.
#[derive(Default)]
struct StatusMessage {
    text: String,
    is_error: bool,
}

pub struct Editor {
    document: Document,
    host: Rc<dyn EditorHost>,
    open_files: OpenFiles,
    library: Library,
    kernels: Kernels,
    checker: BackgroundChecker,
    /// The model that was last sent to the background checker.
    submitted: Option<MapModel>,
    /// The vertices of `submitted`.
    vertices: BTreeSet<Point>,
    /// Whether the check of `submitted` has yet to finish.
    is_waiting: bool,
    preview: Preview,
    problems: Vec<MapProblem>,
    partitions: Vec<[FixedPoint; 2]>,
    selection: BTreeSet<MapElement>,
    selection_order: SelectionOrder,
    live_edit: Option<LiveEdit>,
    find: FindState,
    clipboard: Vec<MapEntry>,
    viewport_2d: Viewport2d,
    pointer_tool: PointerTool,
    viewport_3d: Viewport3d,
    asset_browser: AssetBrowser,
    properties_panel: PropertiesPanel,
    dialog: Option<Dialog>,
    /// The status line's description of what a click will do.
    hint: String,
    status: StatusMessage,
    request: Option<EditorRequest>,
    /// Whether a text or number field had the keyboard focus at the end of the last frame.
    was_typing: bool,
}

impl Editor {
    pub fn new(opened: OpenedMap, host: Rc<dyn EditorHost>, kernels: Kernels) -> Result<Self, String> {
        let OpenedMap { source, document, resources, losses } = opened;
        let MapResources { library, files, game_folder, maps } = resources;
        let built = match document.build_map() {
            Ok(built) => built,
            Err(_) => {
                Document::from_text(document.path(), EMPTY_MAP)?.build_map().map_err(|error| error.to_string())?
            }
        };
        let preview = Preview::new(&library, Arc::new(built), kernels)?;
        let recovery = document.recovered(&*host).map(|draft| Dialog::Recover(Box::new(draft)));
        let heading = format!("Imported {}. These were left out or changed:", source.name());
        let report = (!losses.is_empty()).then_some(Dialog::Report { heading, lines: losses });
        let mut status = StatusMessage::default();
        if let MapLocation::Wad { map, .. } = &source {
            status.text = format!("Imported {map}. It will be saved as TOML, and the WAD will not change");
        }
        Ok(Self {
            dialog: recovery.or(report),
            open_files: OpenFiles {
                needs_name: matches!(source, MapLocation::Wad { .. }),
                recent_maps: host.recent_maps(),
                last_export: None,
                source,
                files,
                game_folder,
                maps,
            },
            checker: BackgroundChecker::new(library.clone()),
            submitted: None,
            vertices: BTreeSet::new(),
            is_waiting: false,
            problems: Vec::new(),
            partitions: Vec::new(),
            selection: BTreeSet::new(),
            selection_order: SelectionOrder::default(),
            live_edit: None,
            find: FindState::default(),
            clipboard: Vec::new(),
            viewport_2d: Viewport2d::new(&preview.map),
            pointer_tool: PointerTool::new(if preview.map.lines.is_empty() { Tool::Draw } else { Tool::Sectors }),
            viewport_3d: Viewport3d::new(&preview),
            asset_browser: AssetBrowser::default(),
            properties_panel: PropertiesPanel::default(),
            hint: String::new(),
            status,
            request: None,
            was_typing: false,
            preview,
            document,
            host,
            library,
            kernels,
        })
    }

    /// Makes the first Save ask for a name. This is for a map whose name the user did not choose.
    pub fn ask_for_name_on_save(&mut self) {
        self.open_files.needs_name = true;
    }

    pub fn title(&self) -> String {
        let name = self.document.path().file_name().unwrap_or_default().display();
        format!("{name}{} - Pilaster editor", if self.document.has_changes() { " *" } else { "" })
    }

    /// Shows a message in the status line, until the next message replaces it.
    pub fn set_status(&mut self, text: impl Into<String>, is_error: bool) {
        self.status = StatusMessage { text: text.into(), is_error };
    }

    /// Runs one frame of the GUI. `is_closing` is whether the user has asked to close the window.
    pub fn show(&mut self, ui: &mut Ui, is_closing: bool) -> Option<EditorRequest> {
        if ui.ctx().cumulative_frame_nr() == 0 {
            ui.ctx().all_styles_mut(theme::apply);
        }
        self.poll_checker(ui);
        let mut commands = self.take_shortcuts(ui);
        if is_closing {
            commands.push(commands::EditorCommand::File(commands::FileCommand::Quit));
        }
        // A typed number is applied when its field is drawn without the focus. The number must be applied before a
        // command uses the map, and before a click changes the selection.
        if is_field_focused(ui) && (!commands.is_empty() || is_pressed_outside_focus(ui)) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        TopBottomPanel::top("menus").show_inside(ui, |ui| self.top_bars(ui));
        TopBottomPanel::bottom("status").show_inside(ui, |ui| self.status_line(ui));
        SidePanel::left("properties").resizable(false).exact_width(244.0).show_inside(ui, |ui| match self.live_edit {
            Some(_) => self.live_edit_panel(ui),
            None => self.properties(ui),
        });
        for command in commands {
            self.run(command);
            ui.ctx().request_repaint();
        }
        SidePanel::right("view")
            .frame(egui::Frame::NONE.fill(ui.visuals().panel_fill))
            .default_width(500.0)
            .min_width(280.0)
            .show_inside(ui, |ui| {
                self.viewport_3d_panel(ui);
                egui::Frame::NONE.inner_margin(6).show(ui, |ui| self.asset_browser_panel(ui));
            });
        CentralPanel::default().frame(egui::Frame::NONE).show_inside(ui, |ui| self.viewport_2d_panel(ui));
        self.find_window(ui);
        self.dialogs(ui);
        self.selection_order.update(&self.selection);

        self.was_typing = is_field_focused(ui);
        if !ui.input(|input| input.pointer.any_down()) && !self.was_typing && self.live_edit.is_none() {
            self.document.commit();
        }
        if !self.pointer_tool.is_moving() && self.submitted.as_ref() != Some(&self.document.model) {
            let model = &self.document.model;
            self.submitted = Some(model.clone());
            self.vertices = model.vertices();
            self.is_waiting = true;
            self.selection.retain(|element| match *element {
                MapElement::Entry(id) => model.get(id).is_some(),
                MapElement::Vertex(point) => self.vertices.contains(&point),
                MapElement::Line(_) => true,
            });
            self.checker.submit(&self.document);
            ui.ctx().request_repaint();
        }
        if self.is_waiting {
            ui.ctx().request_repaint_after(POLL_INTERVAL);
        }
        self.request.take()
    }

    fn poll_checker(&mut self, ui: &Ui) {
        while let Ok(update) = self.checker.updates.try_recv() {
            match update {
                CheckerUpdate::Built(built) if built.model == self.document.model && !self.pointer_tool.is_moving() => {
                    self.write_draft(&built.file.bytes);
                    self.show_built_map(built);
                }
                CheckerUpdate::Unreadable { model, text, problem } if model == self.document.model => {
                    self.write_draft(text.as_bytes());
                    self.problems = vec![problem];
                    self.is_waiting = false;
                }
                CheckerUpdate::Checked { model, problems, partitions } if model == self.document.model => {
                    self.problems = problems;
                    self.partitions = partitions;
                    self.is_waiting = false;
                }
                _ => {}
            }
            ui.ctx().request_repaint();
        }
    }

    fn write_draft(&mut self, text: &[u8]) {
        if let Err(error) = self.document.write_draft(&*self.host, text) {
            self.set_status(format!("Cannot write the crash recovery draft: {error}"), true);
        }
    }

    fn show_built_map(&mut self, built: Arc<BuiltMap>) {
        if built.reading.map.sky == self.preview.map.sky {
            self.preview.show(built);
        } else {
            match Preview::new(&self.library, built, self.kernels) {
                Ok(preview) => {
                    self.preview = preview;
                    self.asset_browser.clear_thumbnails();
                }
                Err(error) => self.set_status(error, true),
            }
        }
        self.viewport_3d.map_changed(&self.preview);
    }

    /// The map built from the current model. Builds it at once if the preview is out of date. If the game cannot read
    /// the map, shows the error and returns `None`.
    fn current_built_map(&mut self) -> Option<Arc<BuiltMap>> {
        if self.preview.built.model != self.document.model {
            let built = self.document.build_map().map_err(|error| self.set_status(error.to_string(), true)).ok()?;
            self.show_built_map(Arc::new(built));
        }
        Some(Arc::clone(&self.preview.built))
    }

    fn selected_entries(&self) -> impl Iterator<Item = EntryId> {
        self.selection.iter().filter_map(|element| if let MapElement::Entry(id) = *element { Some(id) } else { None })
    }
}
