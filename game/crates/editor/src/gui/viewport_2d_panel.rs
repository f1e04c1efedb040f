//! The 2D viewport's panel: hovering, selecting and moving with the pointer.

use std::collections::BTreeSet;

use egui::{Key, PointerButton, Pos2, Rect, Sense, Stroke, Ui};
use world::{Edge, Point};

use super::Editor;
use super::pointer_tool::{BeforeDrag, DragState, Tool, wheel_notches};
use super::viewport_2d::HOVERED;
use crate::core::{self, DragSet, EntryId, EntryRole, LineWalls, MapElement, MapEntry};

/// How near the pointer must be to an element to pick it, in screen points.
const PICK_RADIUS: f64 = 9.0;
/// How far the pointer must move before a press becomes a drag, in screen points.
const DRAG_THRESHOLD: f32 = 4.0;
const ZOOM_PER_NOTCH: f64 = 1.25;

impl Editor {
    pub(super) fn viewport_2d_panel(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        self.viewport_2d.lay_out(response.rect);
        let is_here = self.dialog.is_none() && (response.hovered() || self.pointer_tool.drag.is_some());
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|_| is_here);
        self.pointer_tool.cursor = pointer.map(|pointer| self.viewport_2d.to_map(pointer));
        self.pointer_tool.hovered = None;
        if let Some(pointer) = pointer {
            self.viewport_2d.zoom_at(pointer, ZOOM_PER_NOTCH.powf(wheel_notches(ui)));
            let holds_space = !self.is_typing(ui) && ui.input(|input| input.key_down(Key::Space));
            if ui.input(|input| input.pointer.middle_down() || (holds_space && input.pointer.primary_down())) {
                self.viewport_2d.pan(ui.input(|input| input.pointer.delta()));
            } else if !holds_space && self.live_edit.is_none() {
                self.use_tool(ui, pointer);
            }
        }
        if let Some(live_edit) = &self.live_edit {
            self.set_hint(ui, live_edit.hint());
        } else if !self.viewport_3d.has_pointer {
            self.set_hint(ui, self.pointer_tool.hint());
        }
        self.paint_map(&painter);
        self.paint_path(&painter);
        self.transform_handles(ui, &response, &painter);
        if let (Some(DragState::BoxSelect(from)), Some(to)) = (&self.pointer_tool.drag, pointer) {
            painter.rect(
                Rect::from_two_pos(*from, to),
                0.0,
                HOVERED.gamma_multiply(0.08),
                Stroke::new(1.0, HOVERED),
                egui::StrokeKind::Inside,
            );
        }
    }

    pub(super) fn set_hint(&mut self, ui: &Ui, hint: &str) {
        if self.hint != hint {
            self.hint = hint.into();
            ui.ctx().request_repaint();
        }
    }

    /// Cancels any unfinished drag, drawing, preview or choice of target. Returns whether there was one.
    pub(super) fn cancel_operation(&mut self) -> bool {
        let was_busy = self.cancel_live_edit()
            || self.pointer_tool.drag.is_some()
            || !self.pointer_tool.path.is_empty()
            || !self.pointer_tool.awaiting_target.is_empty();
        if let Some(DragState::Moving { before, .. }) = self.pointer_tool.drag.take() {
            self.document.model = before.model;
            self.selection = before.selection;
            self.show_built_map(self.preview.built.clone());
        }
        self.pointer_tool.path.clear();
        self.pointer_tool.awaiting_target.clear();
        was_busy
    }

    fn use_tool(&mut self, ui: &Ui, pointer: Pos2) {
        let at = self.viewport_2d.to_map(pointer);
        let is_pressed = ui.input(|input| input.pointer.button_pressed(PointerButton::Primary));
        let is_right_pressed = ui.input(|input| input.pointer.button_pressed(PointerButton::Secondary));
        if is_pressed || is_right_pressed {
            self.set_status("", false);
        }
        match self.pointer_tool.tool {
            _ if !self.pointer_tool.awaiting_target.is_empty() => {
                let tools = self.pointer_tool.target_tools;
                self.pointer_tool.hovered = tools.iter().find_map(|&tool| self.element_at(tool, at));
                let target = match self.pointer_tool.hovered.filter(|_| is_pressed) {
                    Some(MapElement::Entry(id)) if id != EntryId::START => Some(id),
                    Some(MapElement::Line(edge)) => {
                        let model = &mut self.document.model;
                        Some(LineWalls::new(model, edge).ensure_holder(model, "tag"))
                    }
                    _ => None,
                };
                if let Some(target) = target {
                    let tag = self.document.model.ensure_tag(target);
                    for id in self.pointer_tool.awaiting_target.drain(..) {
                        self.document.model.set(id, "target", Some(tag.clone().into()));
                    }
                }
            }
            tool if tool.selects() => {
                self.pointer_tool.hovered = self.element_at(tool, at).filter(|_| self.pointer_tool.drag.is_none());
                if is_right_pressed || self.is_key_pressed(ui, Key::Insert) {
                    self.insert(at);
                }
                self.select_or_move(ui, pointer, is_pressed);
            }
            _ => self.use_draw_tool(ui, at, is_pressed, is_right_pressed),
        }
    }

    /// Snaps a point to a vertex, or else a line, or else the grid. During a drag, the dragged vertices and all lines
    /// are ignored.
    pub(super) fn snapped(&self, at: Point, moving: Option<&DragSet>) -> Point {
        let reach = PICK_RADIUS / self.viewport_2d.zoom;
        let on_grid = self.viewport_2d.snap_to_grid(at);
        let near = |point: &Point| {
            point.distance(at) < reach.min(on_grid.distance(at) + reach / 2.0)
                && moving.is_none_or(|drag_set| !drag_set.has_vertex(*point))
        };
        let vertex = self
            .vertices
            .iter()
            .chain(self.pointer_tool.path.first())
            .copied()
            .filter(near)
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let on_line =
            || Some(Point::from_units(self.line_near(at, reach / 2.0).filter(|_| moving.is_none())?.nearest(on_grid)));
        vertex.or_else(on_line).unwrap_or(on_grid)
    }

    /// The nearest line within `reach`. A two-sided line is oriented so that `at` is on its right.
    fn line_near(&self, at: Point, reach: f64) -> Option<Edge> {
        let edges = self
            .preview
            .map
            .lines
            .iter()
            .map(|line| (line.edge.distance(at), line))
            .filter(|&(distance, _)| distance < reach);
        let (_, line) = edges.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(if line.back.is_some() && line.edge.side(at) < 0 { line.edge.reversed() } else { line.edge })
    }

    fn element_at(&self, tool: Tool, at: Point) -> Option<MapElement> {
        let model = &self.document.model;
        let reach = PICK_RADIUS / self.viewport_2d.zoom;
        let nearest = |elements: &mut dyn Iterator<Item = (MapElement, f64)>, reach: f64| {
            elements
                .filter(|&(_, distance)| distance < reach)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(element, _)| element)
        };
        // Finds an entry by its edges, in case an error has kept the entry out of the built map.
        let by_edge = |role: EntryRole| {
            nearest(
                &mut model
                    .of_role(role)
                    .flat_map(|(id, entry)| entry.edges().map(move |edge| (MapElement::Entry(id), edge.distance(at)))),
                reach,
            )
        };
        match tool {
            Tool::Vertices => nearest(
                &mut self.vertices.iter().map(|&vertex| (MapElement::Vertex(vertex), vertex.distance(at))),
                reach,
            ),
            Tool::Lines => self.line_near(at, reach).map(MapElement::Line).or_else(|| by_edge(EntryRole::Wall)),
            Tool::Things => nearest(
                &mut model
                    .entries()
                    .filter_map(|(id, entry)| Some((MapElement::Entry(id), entry.position()?.distance(at)))),
                reach.max(16.0),
            ),
            _ => self.preview.built.sector_at(at).map(MapElement::Entry).or_else(|| by_edge(EntryRole::Sector)),
        }
    }

    /// The elements that the tool selects and that are wholly inside `area`. With no area, returns all of them.
    pub(super) fn elements_within(&self, area: Option<Rect>) -> BTreeSet<MapElement> {
        let model = &self.document.model;
        let elements = match self.pointer_tool.tool {
            Tool::Vertices => Vec::from_iter(self.vertices.iter().copied().map(MapElement::Vertex)),
            Tool::Lines => self.preview.map.lines.iter().map(|line| MapElement::Line(line.edge)).collect(),
            Tool::Things => model
                .entries()
                .filter(|(_, entry)| entry.position().is_some())
                .map(|(id, _)| MapElement::Entry(id))
                .collect(),
            // Walls and things are selected with the sectors, so that a room is moved or copied whole.
            _ => model
                .entries()
                .filter(|(_, entry)| !entry.paths.is_empty())
                .map(|(id, _)| MapElement::Entry(id))
                .collect(),
        };
        let is_within = |element: &MapElement| {
            area.is_none_or(|area| {
                element.points(model).into_iter().all(|point| area.contains(self.viewport_2d.to_screen(point)))
            })
        };
        elements.into_iter().filter(is_within).collect()
    }

    fn select_or_move(&mut self, ui: &Ui, pointer: Pos2, is_pressed: bool) {
        let (is_down, adds) = ui.input(|input| (input.pointer.primary_down(), input.modifiers.shift));
        let drag = self
            .pointer_tool
            .drag
            .take()
            .or(is_pressed.then_some(DragState::Pressed(pointer, self.pointer_tool.hovered)));
        self.pointer_tool.drag = match drag {
            Some(DragState::Pressed(from, Some(element))) if from.distance(pointer) > DRAG_THRESHOLD && !adds => {
                self.begin_drag(element, self.viewport_2d.to_map(from))
            }
            Some(DragState::Pressed(from, _)) if from.distance(pointer) > DRAG_THRESHOLD => {
                Some(DragState::BoxSelect(from))
            }
            other => other,
        };
        match &self.pointer_tool.drag {
            Some(DragState::Moving { drag_set, anchor, from, .. })
                if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) =>
            {
                let [to, from] = [self.viewport_2d.to_map(pointer), *from].map(Point::units);
                let landing =
                    self.snapped(anchor.moved([to[0] - from[0], to[1] - from[1]], 1.0), Some(drag_set)).units();
                let shift =
                    |point: Point| point.moved([landing[0] - anchor.units()[0], landing[1] - anchor.units()[1]], 1.0);
                let moved = drag_set.moved(shift);
                self.document.model = moved.model;
                self.selection = moved.elements;
                self.preview.drag(drag_set, shift);
                self.viewport_3d.is_stale = true;
                ui.ctx().request_repaint();
            }
            _ if is_down => {}
            Some(DragState::BoxSelect(from)) => {
                if !adds {
                    self.selection.clear();
                }
                self.selection.extend(self.elements_within(Some(Rect::from_two_pos(*from, pointer))));
            }
            Some(DragState::Pressed(_, element)) => {
                if !adds {
                    self.selection.clear();
                }
                if let Some(element) = element
                    && !self.selection.remove(element)
                {
                    self.selection.insert(*element);
                }
                self.viewport_3d.selected = None;
                self.asset_browser.target_property = None;
            }
            _ => {}
        }
        if !is_down {
            self.pointer_tool.drag = None;
        }
    }

    fn begin_drag(&mut self, element: MapElement, from: Point) -> Option<DragState> {
        self.current_built_map();
        if !self.selection.contains(&element) {
            self.selection = BTreeSet::from([element]);
        }
        let model = &self.document.model;
        let anchor = element.points(model).into_iter().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        let before = Box::new(BeforeDrag { model: model.clone(), selection: self.selection.clone() });
        Some(DragState::Moving { drag_set: DragSet::new(model, &self.selection), anchor, from, before })
    }

    /// Places a thing, inserts a vertex into a line, or begins a new sector, depending on the tool.
    fn insert(&mut self, at: Point) {
        let point = self.viewport_2d.snap_to_grid(at);
        let reach = PICK_RADIUS / self.viewport_2d.zoom;
        match (self.pointer_tool.tool, self.line_near(at, reach)) {
            (Tool::Things, _) => {
                let angle = ("angle", core::number_value(self.placing_angle()));
                let entry = match &self.asset_browser.thing {
                    Some(kind) => MapEntry::new(EntryRole::Thing, vec![point], [("kind", kind.clone().into()), angle]),
                    None => MapEntry::new(EntryRole::Start, vec![point], [angle]),
                };
                self.selection = BTreeSet::from([MapElement::Entry(self.document.model.add(entry))]);
            }
            (Tool::Vertices | Tool::Lines, Some(edge)) => {
                let on_edge = Point::from_units(edge.nearest(point));
                core::split(&mut self.document.model, on_edge);
                self.selection = BTreeSet::from_iter(
                    (self.pointer_tool.tool == Tool::Vertices).then_some(MapElement::Vertex(on_edge)),
                );
            }
            _ => {
                self.pointer_tool.path = vec![self.snapped(at, None)];
                self.pointer_tool.tool = Tool::Draw;
            }
        }
    }

    /// The angle for a new thing. This copies the selected thing's angle, so that a row of things faces one way.
    fn placing_angle(&self) -> f64 {
        let model = &self.document.model;
        self.selected_entries()
            .find(|&id| model.get(id).is_some_and(|entry| entry.position().is_some()))
            .map_or(90.0, |id| model.number(id, "angle"))
    }
}
