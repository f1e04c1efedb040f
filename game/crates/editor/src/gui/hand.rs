//! The mouse on the plan: what it is over, selecting, and moving.

use std::collections::BTreeSet;

use egui::{Key, PointerButton, Pos2, Rect, Sense, Stroke, Ui};
use world::{Edge, Point};

use super::Editor;
use super::chart::HOVERED;
use crate::core::{self, Grip, Item, ItemId, Part, Role};

/// In points: how near the pointer must be to a part, and how far it must go to be dragging.
const REACH: f64 = 9.0;
const SLIP: f32 = 4.0;
const ZOOM_A_NOTCH: f64 = 1.25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Vertices,
    Lines,
    Sectors,
    Things,
    Draw,
    Rectangle,
    Circle,
    Stairs,
    Wall,
}

impl Tool {
    /// The others draw.
    pub fn selects(self) -> bool {
        matches!(self, Self::Vertices | Self::Lines | Self::Sectors | Self::Things)
    }
}

enum Gesture {
    /// The button is down, and this may yet be a click.
    Pressed(Pos2, Option<Part>),
    Boxing(Pos2),
    /// With the point that snaps, where the pointer took hold, and the plan and selection as they were.
    Moving(Grip, [Point; 2], Box<(core::Plan, BTreeSet<Part>)>),
}

pub struct Hand {
    pub tool: Tool,
    pub cursor: Option<Point>,
    pub hovered: Option<Part>,
    /// The points that have been clicked, of a shape that is not finished.
    pub path: Vec<Point>,
    pub circle_sides: usize,
    /// The items whose `target` the next click picks.
    pub aiming: Vec<ItemId>,
    gesture: Option<Gesture>,
}

impl Hand {
    pub fn new(tool: Tool) -> Self {
        Self {
            tool,
            cursor: None,
            hovered: None,
            path: Vec::new(),
            circle_sides: 16,
            aiming: Vec::new(),
            gesture: None,
        }
    }

    pub fn is_moving(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Moving(..)))
    }

    fn hint(&self) -> &'static str {
        match (self.tool, self.path.is_empty(), self.hovered) {
            _ if !self.aiming.is_empty() => "Click the sector or thing that the action is to work on. Esc cancels",
            _ if self.is_moving() => "Let go to leave it there. Esc cancels",
            (Tool::Draw, true, _) => "Click to begin a sector: in the open, or against, across or inside another",
            (Tool::Draw, false, _) => {
                "Click the next corner, or the first to close. Right-click ends here; Backspace takes one back"
            }
            (Tool::Wall, true, _) => "Click to begin a free-standing wall",
            (Tool::Wall, false, _) => "Click the next point. Right-click ends the wall; Backspace takes one back",
            (Tool::Rectangle, ..) => "Drag, or click twice, from one corner to the other",
            (Tool::Circle, ..) => "Drag, or click twice, from the centre to the rim",
            (Tool::Stairs, ..) => "Drag, or click twice, from a corner at the foot to the far corner at the top",
            (.., Some(_)) => "Click to select, Shift-click to add, drag to move. Shift-drag for a box",
            (Tool::Things, ..) => "Right-click to place the thing that is chosen in the panel. Drag for a box",
            (Tool::Vertices, ..) => {
                "Right-click a line to give it a vertex. Drag for a box; middle-drag or Space-drag pans"
            }
            _ => "Drag for a box; middle-drag or Space-drag pans; the wheel zooms",
        }
    }
}

/// The wheel's turn in this frame, away from the user.
pub fn notches(ui: &Ui) -> f64 {
    let turn =
        |event: &egui::Event| if let egui::Event::MouseWheel { delta, .. } = event { f64::from(delta.y) } else { 0.0 };
    ui.input(|input| input.events.iter().map(turn).sum())
}

impl Editor {
    pub(super) fn plan_view(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        self.chart.lay_out(response.rect);
        let is_here = self.dialog.is_none() && (response.hovered() || self.hand.gesture.is_some());
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|_| is_here);
        (self.hand.cursor, self.hand.hovered) = (pointer.map(|pointer| self.chart.place(pointer)), None);
        if let Some(pointer) = pointer {
            self.chart.zoom_at(pointer, ZOOM_A_NOTCH.powf(notches(ui)));
            if ui.input(|input| {
                input.pointer.middle_down() || (input.key_down(Key::Space) && input.pointer.primary_down())
            }) {
                self.chart.pan(ui.input(|input| input.pointer.delta()));
            } else if !ui.input(|input| input.key_down(Key::Space)) {
                self.use_tool(ui, pointer);
            }
        }
        if !self.eye.has_pointer {
            self.set_hint(ui, self.hand.hint());
        }
        self.paint_plan(&painter);
        self.paint_path(&painter);
        if let (Some(Gesture::Boxing(from)), Some(to)) = (&self.hand.gesture, pointer) {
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

    /// Gives up whatever is half done, and says whether anything was.
    pub(super) fn let_go(&mut self) -> bool {
        let was_busy = self.hand.gesture.is_some() || !self.hand.path.is_empty() || !self.hand.aiming.is_empty();
        if let Some(Gesture::Moving(.., before)) = self.hand.gesture.take() {
            (self.document.plan, self.selection) = *before;
            self.adopt(self.preview.survey.clone());
        }
        (self.hand.path, self.hand.aiming) = (Vec::new(), Vec::new());
        was_busy
    }

    fn use_tool(&mut self, ui: &Ui, pointer: Pos2) {
        let at = self.chart.place(pointer);
        let [is_pressed, is_right_pressed] = [PointerButton::Primary, PointerButton::Secondary]
            .map(|button| ui.input(|input| input.pointer.button_pressed(button)));
        if is_pressed || is_right_pressed {
            self.tell("", false);
        }
        match self.hand.tool {
            _ if !self.hand.aiming.is_empty() => {
                self.hand.hovered = self.part_at(Tool::Things, at).or_else(|| self.part_at(Tool::Sectors, at));
                if let Some(Part::Item(target)) =
                    self.hand.hovered.filter(|&part| is_pressed && part != Part::Item(ItemId::START))
                {
                    let tag = self.document.plan.tag(target);
                    for id in self.hand.aiming.drain(..) {
                        self.document.plan.set(id, "target", Some(tag.clone().into()));
                    }
                }
            }
            tool if tool.selects() => {
                self.hand.hovered = self.part_at(tool, at).filter(|_| self.hand.gesture.is_none());
                if is_right_pressed || ui.input(|input| input.key_pressed(Key::Insert)) {
                    self.insert(at);
                }
                self.select_or_move(ui, pointer, is_pressed);
            }
            _ => self.use_pen(ui, at, [is_pressed, is_right_pressed]),
        }
    }

    /// On a vertex, or a line, or the grid. Those that are being moved are passed over, and then lines too.
    pub(super) fn snapped(&self, at: Point, moving: Option<&Grip>) -> Point {
        let (reach, on_grid) = (REACH / self.chart.zoom, self.chart.on_grid(at));
        let near = |point: &Point| {
            point.distance(at) < reach.min(on_grid.distance(at) + reach / 2.0)
                && moving.is_none_or(|grip| !grip.holds(*point))
        };
        let vertex = self
            .vertices
            .iter()
            .chain(self.hand.path.first())
            .copied()
            .filter(near)
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let on_line =
            || Some(Point::from_units(self.line_near(at, reach / 2.0).filter(|_| moving.is_none())?.nearest(on_grid)));
        vertex.or_else(on_line).unwrap_or(on_grid)
    }

    /// As it is seen from that place.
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

    fn part_at(&self, tool: Tool, at: Point) -> Option<Part> {
        let (plan, reach) = (&self.document.plan, REACH / self.chart.zoom);
        let nearest = |parts: &mut dyn Iterator<Item = (Part, f64)>, reach: f64| {
            parts.filter(|&(_, distance)| distance < reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(part, _)| part)
        };
        // One that a fault has kept out of the map.
        let by_edge = |role: Role| {
            nearest(
                &mut plan
                    .of_role(role)
                    .flat_map(|(id, item)| item.edges().map(move |edge| (Part::Item(id), edge.distance(at)))),
                reach,
            )
        };
        match tool {
            Tool::Vertices => {
                nearest(&mut self.vertices.iter().map(|&vertex| (Part::Vertex(vertex), vertex.distance(at))), reach)
            }
            Tool::Lines => self.line_near(at, reach).map(Part::Line).or_else(|| by_edge(Role::Wall)),
            Tool::Things => nearest(
                &mut plan.items().filter_map(|(id, item)| Some((Part::Item(id), item.place()?.distance(at)))),
                reach.max(16.0),
            ),
            _ => self.preview.survey.sector_at(at).map(Part::Item).or_else(|| by_edge(Role::Sector)),
        }
    }

    /// Those of the tool's kind that are wholly in the box, or with none, all of them.
    pub(super) fn parts_within(&self, area: Option<Rect>) -> BTreeSet<Part> {
        let plan = &self.document.plan;
        let parts = match self.hand.tool {
            Tool::Vertices => Vec::from_iter(self.vertices.iter().copied().map(Part::Vertex)),
            Tool::Lines => self.preview.map.lines.iter().map(|line| Part::Line(line.edge)).collect(),
            Tool::Things => {
                plan.items().filter(|(_, item)| item.place().is_some()).map(|(id, _)| Part::Item(id)).collect()
            }
            // With what stands in them, so that a room is moved or copied whole.
            _ => plan.items().filter(|(_, item)| !item.paths.is_empty()).map(|(id, _)| Part::Item(id)).collect(),
        };
        let is_within = |part: &Part| {
            area.is_none_or(|area| part.points(plan).into_iter().all(|point| area.contains(self.chart.spot(point))))
        };
        parts.into_iter().filter(is_within).collect()
    }

    fn select_or_move(&mut self, ui: &Ui, pointer: Pos2, is_pressed: bool) {
        let (is_down, adds) = ui.input(|input| (input.pointer.primary_down(), input.modifiers.shift));
        let gesture = self.hand.gesture.take().or(is_pressed.then_some(Gesture::Pressed(pointer, self.hand.hovered)));
        self.hand.gesture = match gesture {
            Some(Gesture::Pressed(from, Some(part))) if from.distance(pointer) > SLIP && !adds => {
                self.take_hold(part, self.chart.place(from))
            }
            Some(Gesture::Pressed(from, _)) if from.distance(pointer) > SLIP => Some(Gesture::Boxing(from)),
            other => other,
        };
        match &self.hand.gesture {
            Some(Gesture::Moving(grip, [anchor, from], _))
                if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) =>
            {
                let [to, from] = [self.chart.place(pointer), *from].map(Point::units);
                let landing = self.snapped(anchor.moved([to[0] - from[0], to[1] - from[1]], 1.0), Some(grip)).units();
                let shift =
                    |point: Point| point.moved([landing[0] - anchor.units()[0], landing[1] - anchor.units()[1]], 1.0);
                (self.document.plan, self.selection) = grip.moved(shift);
                self.preview.drag(grip, shift);
                self.eye.is_stale = true;
                ui.ctx().request_repaint();
            }
            _ if is_down => {}
            Some(Gesture::Boxing(from)) => {
                self.selection.retain(|_| adds);
                self.selection.extend(self.parts_within(Some(Rect::from_two_pos(*from, pointer))));
            }
            Some(Gesture::Pressed(_, part)) => {
                self.selection.retain(|_| adds);
                self.selection = &self.selection ^ &BTreeSet::from_iter(*part);
                (self.eye.selected, self.shelves.wanted_for) = (None, None);
            }
            _ => {}
        }
        self.hand.gesture.take_if(|_| !is_down);
    }

    fn take_hold(&mut self, part: Part, from: Point) -> Option<Gesture> {
        self.survey();
        if !self.selection.contains(&part) {
            self.selection = BTreeSet::from([part]);
        }
        let plan = &self.document.plan;
        let anchor = part.points(plan).into_iter().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        Some(Gesture::Moving(
            Grip::new(plan, &self.selection),
            [anchor, from],
            Box::new((plan.clone(), self.selection.clone())),
        ))
    }

    /// A thing, or a vertex in a line; or the first corner of a sector.
    fn insert(&mut self, at: Point) {
        let (point, reach) = (self.chart.on_grid(at), REACH / self.chart.zoom);
        match (self.hand.tool, self.line_near(at, reach)) {
            (Tool::Things, _) => {
                let angle = ("angle", core::number(self.placing_angle()));
                let item = match &self.shelves.thing {
                    Some(kind) => Item::new(Role::Thing, vec![point], [("kind", kind.clone().into()), angle]),
                    None => Item::new(Role::Start, vec![point], [angle]),
                };
                self.selection = BTreeSet::from([Part::Item(self.document.plan.add(item))]);
            }
            (Tool::Vertices | Tool::Lines, Some(edge)) => {
                let on_edge = Point::from_units(edge.nearest(point));
                core::split(&mut self.document.plan, on_edge);
                self.selection =
                    BTreeSet::from_iter((self.hand.tool == Tool::Vertices).then_some(Part::Vertex(on_edge)));
            }
            _ => (self.hand.tool, self.hand.path) = (Tool::Draw, vec![self.snapped(at, None)]),
        }
    }

    /// That of the thing which is selected, so that a row of them face one way.
    fn placing_angle(&self) -> f64 {
        let plan = &self.document.plan;
        self.selected_items()
            .find(|&id| plan.get(id).is_some_and(|item| item.place().is_some()))
            .map_or(90.0, |id| plan.amount(id, "angle"))
    }
}
