//! Paints the map in the 2D viewport.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Vec2, pos2, vec2};
use formats::fold_name;
use world::{Angle, Edge, Point, TypeRef};

use super::Editor;
use super::pointer_tool::Tool;
use super::viewport_2d::{GREEN, HOVERED, SELECTED};
use crate::core::{EntryId, EntryRole, LineWalls, MapElement, MapEntry, centre, right_normal};

const BACKGROUND: Color32 = Color32::from_rgb(16, 18, 23);
const GRID_COLOURS: [Color32; 2] = [Color32::from_rgb(29, 33, 42), Color32::from_rgb(42, 48, 62)];
const WALL: Color32 = Color32::from_rgb(232, 232, 236);
const OPENING: Color32 = Color32::from_rgb(122, 128, 142);
const ACTION: Color32 = Color32::from_rgb(84, 200, 200);
const PARTITION: Color32 = Color32::from_rgb(58, 108, 196);
const CELL: Color32 = Color32::from_rgb(96, 70, 110);
const VERTEX: Color32 = Color32::from_rgb(110, 170, 255);
const MONSTER: Color32 = Color32::from_rgb(226, 92, 92);
const PICKUP: Color32 = Color32::from_rgb(110, 170, 255);
const SCENERY: Color32 = Color32::from_rgb(160, 132, 210);

impl Editor {
    pub(super) fn paint_map(&self, painter: &Painter) {
        let viewport_2d = &self.viewport_2d;
        let map = &self.preview.map;
        let model = &self.document.model;
        painter.rect_filled(viewport_2d.rect, 0.0, BACKGROUND);
        viewport_2d.paint_grid(painter, viewport_2d.grid, GRID_COLOURS);
        if viewport_2d.shows_cells {
            viewport_2d.paint_grid(
                painter,
                self.preview.grid.cell_size() as f64 / f64::from(Point::STEPS_PER_UNIT),
                [CELL; 2],
            );
        }
        if viewport_2d.shows_partitions && !self.pointer_tool.is_moving() {
            for ends in &self.partitions {
                viewport_2d.line_between(painter, ends.map(world::FixedPoint::units), Stroke::new(1.0, PARTITION));
            }
        }
        // An error can keep geometry out of the built map. The mapper must still see that geometry to fix it.
        if self.problems.iter().any(|problem| problem.is_error && problem.at.is_some()) {
            for edge in model.entries().flat_map(|(_, entry)| entry.edges()) {
                viewport_2d.line(painter, edge, 1.0, MONSTER);
            }
        }
        for line in &map.lines {
            let is_wall = line.back.is_none() || line.blocking;
            let has_action = line.front.trigger.or(line.back.as_ref().and_then(|back| back.trigger)).is_some();
            let colour = if has_action {
                ACTION
            } else if is_wall {
                WALL
            } else {
                OPENING
            };
            viewport_2d.line(painter, line.edge, if is_wall && viewport_2d.zoom > 0.2 { 2.0 } else { 1.0 }, colour);
            if (has_action || line.tag.is_some()) && viewport_2d.zoom > 0.1 {
                self.paint_side_tick(painter, line.edge, 1.0, colour);
            }
        }
        if [Tool::Vertices, Tool::Draw, Tool::Wall].contains(&self.pointer_tool.tool)
            && !self.pointer_tool.is_moving()
            && viewport_2d.zoom > 0.1
        {
            for &vertex in &self.vertices {
                let position = viewport_2d.to_screen(vertex);
                if viewport_2d.rect.contains(position) {
                    painter.rect_filled(Rect::from_center_size(position, Vec2::splat(4.0)), 0.0, VERTEX);
                }
            }
        }
        for (id, entry) in model.entries() {
            self.paint_thing(painter, id, entry, None);
        }
        for (elements, colour) in [
            (Vec::from_iter(self.selection.iter().copied()), SELECTED),
            (Vec::from_iter(self.pointer_tool.hovered), HOVERED),
        ] {
            for &element in &elements {
                self.paint_element(painter, element, colour);
            }
            // Links are drawn for only a few elements, because a large selection would fill the view with them.
            for &element in elements.iter().take(32) {
                self.paint_links(painter, element);
            }
        }
        for (problem, at) in self.problems.iter().filter_map(|problem| Some((problem, problem.at?))).take(256) {
            painter.circle_stroke(
                viewport_2d.to_screen(at),
                11.0,
                Stroke::new(1.5, if problem.is_error { Color32::RED } else { Color32::ORANGE }),
            );
        }
        let camera = self.viewport_3d.camera;
        let stroke = Stroke::new(1.0, Color32::from_white_alpha(130));
        for turn in [-45.0, 45.0] {
            let [east, north] = (camera.angle + Angle::from_degrees(turn)).direction().map(|along| along as f32 * 26.0);
            painter.line_segment(
                [viewport_2d.to_screen(camera.at), viewport_2d.to_screen(camera.at) + vec2(east, -north)],
                stroke,
            );
        }
        painter.circle_filled(viewport_2d.to_screen(camera.at), 3.0, stroke.color);
        if model.of_role(EntryRole::Sector).next().is_none() && self.pointer_tool.path.is_empty() {
            let text = "Click the corners of a room, and end on the first.\nOr press R, and drag a rectangle.";
            painter.text(
                pos2(viewport_2d.rect.center().x, viewport_2d.rect.top() + 48.0),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(16.0),
                OPENING,
            );
        }
    }

    fn paint_thing(&self, painter: &Painter, id: EntryId, entry: &MapEntry, highlight: Option<Color32>) {
        let viewport_2d = &self.viewport_2d;
        let rules = &self.preview.catalogue.rules;
        let Some(at) = entry.position().filter(|&at| viewport_2d.rect.expand(64.0).contains(viewport_2d.to_screen(at)))
        else {
            return;
        };
        let rule = entry
            .text("kind")
            .and_then(|kind| rules.thing_kinds.get(&TypeRef::Name(fold_name(kind))))
            .map(|&id| &rules[id]);
        let (radius, colour, has_arrow) = match rule {
            _ if entry.role == EntryRole::Start => (rules[world::rules::ThingId::PLAYER].radius, GREEN, true),
            Some(rule) if rule.speed > 0.0 => (rule.radius, MONSTER, true),
            Some(rule) if rule.pickup.is_some() => (8.0, PICKUP, false),
            _ => (rule.map_or(0.0, |rule| rule.radius).max(8.0), SCENERY, entry.properties.contains_key("tag")),
        };
        let radius = (radius * viewport_2d.zoom) as f32;
        let colour = highlight.unwrap_or(colour);
        if radius < 2.5 && highlight.is_none() {
            painter.rect_filled(Rect::from_center_size(viewport_2d.to_screen(at), Vec2::splat(3.0)), 0.0, colour);
            return;
        }
        painter.circle(
            viewport_2d.to_screen(at),
            radius.max(4.0),
            colour.gamma_multiply(0.25),
            Stroke::new(1.2, colour),
        );
        if has_arrow {
            viewport_2d.arrow(
                painter,
                at,
                Angle::from_degrees(self.document.model.number(id, "angle")),
                radius.max(6.0) * 1.6,
                colour,
            );
        }
    }

    /// Marks the right side of an edge with a short tick.
    fn paint_side_tick(&self, painter: &Painter, edge: Edge, width: f32, colour: Color32) {
        let end = edge.middle().moved(right_normal(edge), 7.0 / self.viewport_2d.zoom);
        self.viewport_2d.line(painter, Edge { start: edge.middle(), end }, width, colour);
    }

    fn paint_element(&self, painter: &Painter, element: MapElement, colour: Color32) {
        match element {
            MapElement::Vertex(point) => {
                _ = painter.rect_filled(
                    Rect::from_center_size(self.viewport_2d.to_screen(point), Vec2::splat(8.0)),
                    0.0,
                    colour,
                )
            }
            MapElement::Line(edge) => {
                self.viewport_2d.line(painter, edge, 3.0, colour);
                self.paint_side_tick(painter, edge, 2.0, colour);
            }
            MapElement::Entry(id) => {
                let Some(entry) = self.document.model.get(id) else { return };
                for edge in entry.edges() {
                    self.viewport_2d.line(painter, edge, 2.5, colour);
                }
                self.paint_thing(painter, id, entry, Some(colour));
                if let Some(at) = entry.position().filter(|_| colour == HOVERED) {
                    self.viewport_2d.label(painter, at, entry.text("kind").unwrap_or("start").into());
                }
            }
        }
    }

    /// Draws links from an element's action to each of its targets, and to the element from each action that targets
    /// it.
    fn paint_links(&self, painter: &Painter, element: MapElement) {
        let model = &self.document.model;
        let holders = match element {
            MapElement::Line(edge) => {
                let walls = LineWalls::new(model, edge);
                ["target", "tag"].map(|key| walls.holder(model, key))
            }
            _ => [element.entry(model); 2],
        };
        let [Some(source), Some(tagged)] = holders.map(|id| model.get(id.or(holders[1])?)) else { return };
        if source.text("target").or(tagged.text("tag")).is_none() {
            return;
        }
        let middle = |entry: &MapEntry| centre(entry.points()).map(Point::from_units);
        for [from, to] in model.entries().flat_map(|(_, other)| [[source, other], [other, tagged]]) {
            if let (Some(target), Some(tag)) = (from.text("target"), to.text("tag"))
                && fold_name(target) == fold_name(tag)
                && let Some(start) = middle(from)
                && let Some(end) = middle(to)
            {
                self.viewport_2d.line(painter, Edge { start, end }, 1.5, ACTION);
                painter.circle_filled(self.viewport_2d.to_screen(end), 4.0, ACTION);
            }
        }
    }
}
