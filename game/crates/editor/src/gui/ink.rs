//! What the plan view shows of a map.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Vec2, pos2, vec2};
use formats::fold;
use world::{Angle, Edge, Kind, Point};

use super::Editor;
use super::chart::{GREEN, HOVERED, SELECTED};
use super::hand::Tool;
use crate::core::{Item, ItemId, Part, Role, centre, rightward};

const PAPER: Color32 = Color32::from_rgb(16, 18, 23);
const RULES: [Color32; 2] = [Color32::from_rgb(29, 33, 42), Color32::from_rgb(42, 48, 62)];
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
    pub(super) fn paint_plan(&self, painter: &Painter) {
        let (chart, map, plan) = (&self.chart, &self.preview.map, &self.document.plan);
        painter.rect_filled(chart.rect, 0.0, PAPER);
        chart.ruling(painter, chart.grid, RULES);
        if chart.shows_cells {
            chart.ruling(painter, self.preview.grid.cell_size() as f64 / f64::from(Point::STEPS_PER_UNIT), [CELL; 2]);
        }
        for ends in self.partitions.iter().filter(|_| chart.shows_partitions && !self.hand.is_moving()) {
            chart.line_between(painter, ends.map(world::FinePoint::units), Stroke::new(1.0, PARTITION));
        }
        // What a fault has kept out of the map must still be seen, to be mended.
        if self.problems.iter().any(|problem| problem.is_error && problem.at.is_some()) {
            plan.items().flat_map(|(_, item)| item.edges()).for_each(|edge| chart.line(painter, edge, 1.0, MONSTER));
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
            chart.line(painter, line.edge, if is_wall && chart.zoom > 0.2 { 2.0 } else { 1.0 }, colour);
        }
        if [Tool::Vertices, Tool::Draw, Tool::Wall].contains(&self.hand.tool)
            && !self.hand.is_moving()
            && chart.zoom > 0.1
        {
            let spots =
                self.vertices.iter().map(|&vertex| chart.spot(vertex)).filter(|&spot| chart.rect.contains(spot));
            spots.for_each(|spot| _ = painter.rect_filled(Rect::from_center_size(spot, Vec2::splat(4.0)), 0.0, VERTEX));
        }
        plan.items().for_each(|(id, item)| self.paint_thing(painter, id, item, None));
        for (parts, colour) in
            [(Vec::from_iter(self.selection.iter().copied()), SELECTED), (Vec::from_iter(self.hand.hovered), HOVERED)]
        {
            parts.iter().for_each(|&part| self.paint_part(painter, part, colour));
            // A box round half the map would be a thicket of them.
            parts.iter().take(32).for_each(|&part| self.paint_links(painter, part));
        }
        for (problem, at) in self.problems.iter().filter_map(|problem| Some((problem, problem.at?))).take(256) {
            painter.circle_stroke(
                chart.spot(at),
                11.0,
                Stroke::new(1.5, if problem.is_error { Color32::RED } else { Color32::ORANGE }),
            );
        }
        let (camera, stroke) = (self.eye.camera, Stroke::new(1.0, Color32::from_white_alpha(130)));
        for turn in [-45.0, 45.0] {
            let [east, north] = (camera.angle + Angle::from_degrees(turn)).direction().map(|along| along as f32 * 26.0);
            painter.line_segment([chart.spot(camera.at), chart.spot(camera.at) + vec2(east, -north)], stroke);
        }
        painter.circle_filled(chart.spot(camera.at), 3.0, stroke.color);
        if plan.of_role(Role::Sector).next().is_none() && self.hand.path.is_empty() {
            let text = "Click the corners of a room, and end on the first.\nOr press R, and drag a rectangle.";
            painter.text(
                pos2(chart.rect.center().x, chart.rect.top() + 48.0),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(16.0),
                OPENING,
            );
        }
    }

    fn paint_thing(&self, painter: &Painter, id: ItemId, item: &Item, ink: Option<Color32>) {
        let (chart, rules) = (&self.chart, &self.preview.catalogue.rules);
        let Some(at) = item.place().filter(|&at| chart.rect.expand(64.0).contains(chart.spot(at))) else { return };
        let rule =
            item.text("kind").and_then(|kind| rules.thing_kinds.get(&Kind::Name(fold(kind)))).map(|&id| &rules[id]);
        let (radius, colour, faces) = match rule {
            _ if item.role == Role::Start => (rules[world::rules::ThingId::PLAYER].radius, GREEN, true),
            Some(rule) if rule.speed > 0.0 => (rule.radius, MONSTER, true),
            Some(rule) if rule.gift.is_some() => (8.0, PICKUP, false),
            _ => (rule.map_or(0.0, |rule| rule.radius).max(8.0), SCENERY, item.keys.contains_key("tag")),
        };
        let (radius, colour) = ((radius * chart.zoom) as f32, ink.unwrap_or(colour));
        if radius < 2.5 && ink.is_none() {
            painter.rect_filled(Rect::from_center_size(chart.spot(at), Vec2::splat(3.0)), 0.0, colour);
            return;
        }
        painter.circle(chart.spot(at), radius.max(4.0), colour.gamma_multiply(0.25), Stroke::new(1.2, colour));
        if faces {
            chart.arrow(
                painter,
                at,
                Angle::from_degrees(self.document.plan.amount(id, "angle")),
                radius.max(6.0) * 1.6,
                colour,
            );
        }
    }

    fn paint_part(&self, painter: &Painter, part: Part, colour: Color32) {
        match part {
            Part::Vertex(point) => {
                _ = painter.rect_filled(Rect::from_center_size(self.chart.spot(point), Vec2::splat(8.0)), 0.0, colour)
            }
            Part::Line(edge) => {
                self.chart.line(painter, edge, 3.0, colour);
                // The side that is meant.
                let right = rightward(edge);
                self.chart.line(
                    painter,
                    Edge { start: edge.middle(), end: edge.middle().moved(right, 7.0 / self.chart.zoom) },
                    2.0,
                    colour,
                );
            }
            Part::Item(id) => {
                let Some(item) = self.document.plan.get(id) else { return };
                item.edges().for_each(|edge| self.chart.line(painter, edge, 2.5, colour));
                self.paint_thing(painter, id, item, Some(colour));
                if let Some(at) = item.place().filter(|_| colour == HOVERED) {
                    self.chart.label(painter, at, item.text("kind").unwrap_or("start").into());
                }
            }
        }
    }

    /// From its action to each target, and to it from each action that has it as one.
    fn paint_links(&self, painter: &Painter, part: Part) {
        let plan = &self.document.plan;
        let own = part.item(plan).and_then(|id| plan.get(id));
        let Some(own) = own.filter(|own| own.text("tag").or(own.text("target")).is_some()) else { return };
        let middle = |item: &Item| centre(item.points()).map(Point::from_units);
        for [from, to] in plan.items().flat_map(|(_, other)| [[own, other], [other, own]]) {
            if let (Some(target), Some(tag)) = (from.text("target"), to.text("tag"))
                && let (true, Some(start), Some(end)) = (fold(target) == fold(tag), middle(from), middle(to))
            {
                self.chart.line(painter, Edge { start, end }, 1.5, ACTION);
                painter.circle_filled(self.chart.spot(end), 4.0, ACTION);
            }
        }
    }
}
