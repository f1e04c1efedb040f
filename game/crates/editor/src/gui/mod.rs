//! The editor's window: a plan, a live view, and panels round them.

mod bars;
mod chart;
mod commands;
mod dialogs;
mod eye;
mod hand;
mod ink;
mod pen;
mod properties;
mod shelves;
mod surfaces;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use chart::Chart;
use dialogs::Dialog;
use egui::{CentralPanel, Panel, Ui};
use eye::Eye;
use formats::{File, Library};
use hand::{Hand, Tool};
use raster::Kernels;
use shelves::Shelves;
use world::{FinePoint, Point};

use crate::core::{Disk, Document, Item, ItemId, News, Part, Plan, Preview, Problem, Survey, Workshop};

/// How often the other threads are asked for news while some is due.
const PATIENCE: Duration = Duration::from_millis(20);
const EMPTY_MAP: &[u8] = b"version = 1\n";

/// What only the program round the editor can do.
pub enum Wish {
    Play(File),
    Quit,
}

pub struct Editor {
    document: Document,
    disk: Box<dyn Disk>,
    library: Library,
    kernels: Kernels,
    workshop: Workshop,
    /// The plan that was last sent there, its corners, and whether its check is still to come.
    ordered: Option<Plan>,
    vertices: BTreeSet<Point>,
    is_waiting: bool,
    preview: Preview,
    problems: Vec<Problem>,
    partitions: Vec<[FinePoint; 2]>,
    selection: BTreeSet<Part>,
    clipboard: Vec<Item>,
    chart: Chart,
    hand: Hand,
    eye: Eye,
    shelves: Shelves,
    dialog: Option<Dialog>,
    /// What a click will do; and what the last command did, with whether it failed.
    hint: String,
    notice: (String, bool),
    wish: Option<Wish>,
    /// A text or number field had the keyboard at the end of the last frame.
    was_typing: bool,
}

impl Editor {
    pub fn new(document: Document, library: Library, disk: Box<dyn Disk>, kernels: Kernels) -> Result<Self, String> {
        let survey = match document.survey() {
            Ok(survey) => survey,
            Err(_) => Document::unsaved(document.path(), EMPTY_MAP)?.survey().map_err(|error| error.to_string())?,
        };
        let preview = Preview::new(&library, Arc::new(survey), kernels)?;
        Ok(Self {
            dialog: document.recovered(&*disk).map(|draft| Dialog::Recover(Box::new(draft))),
            workshop: Workshop::new(library.clone()),
            ordered: None,
            vertices: BTreeSet::new(),
            is_waiting: false,
            problems: Vec::new(),
            partitions: Vec::new(),
            selection: BTreeSet::new(),
            clipboard: Vec::new(),
            chart: Chart::new(&preview.map),
            hand: Hand::new(if preview.map.lines.is_empty() { Tool::Draw } else { Tool::Sectors }),
            eye: Eye::new(&preview),
            shelves: Shelves::default(),
            hint: String::new(),
            notice: Default::default(),
            wish: None,
            was_typing: false,
            preview,
            document,
            disk,
            library,
            kernels,
        })
    }

    pub fn title(&self) -> String {
        let name = self.document.path().file_name().unwrap_or_default().display();
        format!("{name}{} - Pilaster editor", if self.document.has_changes() { " *" } else { "" })
    }

    /// In the status line, until the next.
    pub fn tell(&mut self, notice: impl Into<String>, is_fault: bool) {
        self.notice = (notice.into(), is_fault);
    }

    /// One frame. `is_closing` is whether the window has been asked to close.
    pub fn show(&mut self, ui: &mut Ui, is_closing: bool) -> Option<Wish> {
        if ui.ctx().cumulative_frame_nr() == 0 {
            // egui's own grey and red are too dim to read at a glance.
            ui.ctx().all_styles_mut(|style| {
                style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
                style.visuals.error_fg_color = egui::Color32::from_rgb(255, 130, 120);
            });
        }
        self.take_news(ui);
        let mut commands = self.take_shortcuts(ui);
        commands.extend(is_closing.then_some(commands::Command::Quit));
        // A number that is being typed is taken as its field is drawn. That must come before a command uses the
        // map, and before a click changes the selection.
        if ui.ctx().text_edit_focused() && (!commands.is_empty() || is_pressed_outside_focus(ui)) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        Panel::top("menus").show(ui, |ui| self.top_bars(ui));
        Panel::bottom("status").show(ui, |ui| self.status_line(ui));
        Panel::left("properties").resizable(false).exact_size(244.0).show(ui, |ui| self.properties(ui));
        for command in commands {
            self.run(command);
            ui.ctx().request_repaint();
        }
        Panel::right("view")
            .frame(egui::Frame::NONE.fill(ui.visuals().panel_fill))
            .default_size(500.0)
            .min_size(280.0)
            .show(ui, |ui| {
                self.live_view(ui);
                egui::Frame::NONE.inner_margin(6).show(ui, |ui| self.shelves(ui));
            });
        CentralPanel::no_frame().show(ui, |ui| self.plan_view(ui));
        self.dialogs(ui);

        self.was_typing = ui.ctx().text_edit_focused();
        if !ui.input(|input| input.pointer.any_down()) && !self.was_typing {
            self.document.commit();
        }
        if !self.hand.is_moving() && self.ordered.as_ref() != Some(&self.document.plan) {
            let plan = &self.document.plan;
            (self.ordered, self.vertices, self.is_waiting) = (Some(plan.clone()), plan.vertices(), true);
            self.selection.retain(|part| match *part {
                Part::Item(id) => plan.get(id).is_some(),
                Part::Vertex(point) => self.vertices.contains(&point),
                Part::Line(_) => true,
            });
            self.workshop.order(&self.document);
            ui.ctx().request_repaint();
        }
        if self.is_waiting {
            ui.ctx().request_repaint_after(PATIENCE);
        }
        self.wish.take()
    }

    fn take_news(&mut self, ui: &Ui) {
        while let Ok(news) = self.workshop.news.try_recv() {
            match news {
                News::Surveyed(survey) if survey.plan == self.document.plan && !self.hand.is_moving() => {
                    self.keep_draft(&survey.file.bytes);
                    self.adopt(survey);
                }
                News::Unreadable(plan, text, problem) if plan == self.document.plan => {
                    self.keep_draft(text.as_bytes());
                    (self.problems, self.is_waiting) = (vec![problem], false);
                }
                News::Checked(plan, problems, partitions) if plan == self.document.plan => {
                    (self.problems, self.partitions, self.is_waiting) = (problems, partitions, false);
                }
                _ => {}
            }
            ui.ctx().request_repaint();
        }
    }

    fn keep_draft(&mut self, text: &[u8]) {
        if let Err(fault) = self.document.keep_draft(&*self.disk, text) {
            self.tell(format!("No draft can be kept against a crash: {fault}"), true);
        }
    }

    fn adopt(&mut self, survey: Arc<Survey>) {
        if survey.reading.map.sky == self.preview.map.sky {
            self.preview.show(survey);
        } else {
            match Preview::new(&self.library, survey, self.kernels) {
                Ok(preview) => {
                    self.preview = preview;
                    self.shelves.forget_pictures();
                }
                Err(fault) => self.tell(fault, true),
            }
        }
        self.eye.follow(&self.preview);
    }

    /// Of the plan as it is now, waited for if need be. `None`, with a notice, if the game cannot read it.
    fn survey(&mut self) -> Option<Arc<Survey>> {
        if self.preview.survey.plan != self.document.plan {
            let survey = self.document.survey().map_err(|error| self.tell(error.to_string(), true)).ok()?;
            self.adopt(Arc::new(survey));
        }
        Some(Arc::clone(&self.preview.survey))
    }

    fn selected_items(&self) -> impl Iterator<Item = ItemId> {
        self.selection.iter().filter_map(|part| if let Part::Item(id) = *part { Some(id) } else { None })
    }
}

/// Whether a mouse button went down in this frame, away from the widget that has the keyboard.
fn is_pressed_outside_focus(ui: &Ui) -> bool {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let press = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
    focused.zip(press).is_some_and(|(focused, press)| !focused.rect.contains(press))
}
