//! The drawing tools: paths that are clicked point by point, and shapes that are defined by two points.

use std::collections::BTreeSet;

use egui::{Key, Painter, Ui};
use world::{Edge, Point};

use super::Editor;
use super::pointer_tool::Tool;
use super::viewport_2d::HOVERED;
use crate::core::{self, EntryId, EntryRole, MapElement, MapEntry};

impl Editor {
    pub(super) fn use_draw_tool(&mut self, ui: &Ui, at: Point, is_pressed: bool, is_right_pressed: bool) {
        match self.pointer_tool.tool {
            Tool::Draw | Tool::Wall => {
                let point = self.snapped(at, None);
                let closes = is_pressed && self.pointer_tool.path.len() > 2 && self.pointer_tool.path[0] == point;
                if is_pressed && self.pointer_tool.path.last() != Some(&point) {
                    self.pointer_tool.path.push(point);
                } else if self.is_key_pressed(ui, Key::Backspace) {
                    self.pointer_tool.path.pop();
                }
                if closes
                    || (!self.pointer_tool.path.is_empty() && (is_right_pressed || self.is_key_pressed(ui, Key::Enter)))
                {
                    self.finish_path(closes);
                }
            }
            _ => {
                let point = self.snapped(at, None);
                let is_released = ui.input(|input| input.pointer.primary_released());
                match self.pointer_tool.path[..] {
                    [] if is_pressed => self.pointer_tool.path.push(point),
                    [from] if is_released && from != point => self.finish_shape(from, point),
                    _ if is_right_pressed => self.pointer_tool.path.clear(),
                    _ => {}
                }
            }
        }
    }

    fn finish_path(&mut self, closes: bool) {
        let path = std::mem::take(&mut self.pointer_tool.path);
        if self.pointer_tool.tool == Tool::Draw {
            // If the open path encloses no area, the editor closes the path and tries again.
            self.draw_sectors(|model, built| {
                core::draw(model, built, &path, closes).or_else(|_| core::draw(model, built, &path, true))
            });
        } else if path.len() > 1 {
            let texture = self
                .asset_browser
                .texture
                .clone()
                .map(toml::Value::from)
                .or_else(|| self.document.model.get(EntryId::DEFAULTS)?.properties.get("wall_texture").cloned());
            let wall = MapEntry::new(EntryRole::Wall, path, texture.map(|name| ("texture", name)));
            self.selection = BTreeSet::from([MapElement::Entry(self.document.model.add(wall))]);
        }
    }

    fn outline(&self, from: Point, to: Point) -> Vec<Point> {
        if self.pointer_tool.tool == Tool::Circle {
            core::circle(from, from.distance(to).round(), self.pointer_tool.circle_sides)
        } else {
            core::rectangle(from, to)
        }
    }

    fn finish_shape(&mut self, from: Point, to: Point) {
        let outline = self.outline(from, to);
        let is_stairs = self.pointer_tool.tool == Tool::Stairs;
        let map_builder = self.document.map_builder();
        self.pointer_tool.path.clear();
        self.draw_sectors(|model, built| {
            if is_stairs {
                core::stairs(model, map_builder, from, to)
            } else {
                core::draw(model, built, &outline, true)
            }
        });
    }

    fn draw_sectors(
        &mut self,
        draw: impl FnOnce(&mut core::MapModel, &core::BuiltMap) -> Result<Vec<EntryId>, &'static str>,
    ) {
        let Some(built) = self.current_built_map() else { return };
        match draw(&mut self.document.model, &built) {
            Ok(made) => {
                self.selection = made.into_iter().map(MapElement::Entry).collect();
                self.viewport_3d.selected = None;
                self.asset_browser.target_property = None;
            }
            Err(error) => self.set_status(error, true),
        }
    }

    pub(super) fn paint_path(&self, painter: &Painter) {
        let viewport_2d = &self.viewport_2d;
        let pointer_tool = &self.pointer_tool;
        let is_drawing =
            !pointer_tool.tool.selects() && pointer_tool.awaiting_target.is_empty() && self.live_edit.is_none();
        let next = pointer_tool.cursor.filter(|_| is_drawing).map(|at| self.snapped(at, None));
        if let Some(next) = next {
            painter.circle_filled(viewport_2d.to_screen(next), 4.0, HOVERED);
        }
        let mut points = Vec::from_iter(pointer_tool.path.iter().copied().chain(next));
        // The number of edges that are labelled with their length.
        let mut measured = usize::MAX;
        if let ([from, to], Tool::Rectangle | Tool::Circle | Tool::Stairs) = (&points[..], pointer_tool.tool) {
            if pointer_tool.tool == Tool::Circle {
                viewport_2d.label(painter, *from, format!("radius {:.0}", from.distance(*to)));
            }
            points = self.outline(*from, *to);
            measured = if pointer_tool.tool == Tool::Circle { 0 } else { 2 };
            points.push(points[0]);
        }
        for (count, edge) in points.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] }).enumerate() {
            viewport_2d.line(painter, edge, 2.0, HOVERED);
            if count < measured && edge.start != edge.end {
                viewport_2d.label(painter, edge.middle(), format!("{:.0}", edge.length()));
            }
        }
    }
}
