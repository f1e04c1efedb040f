//! The tools that draw: points clicked one by one, and shapes between two.

use std::collections::BTreeSet;

use egui::{Key, Painter, Ui};
use world::{Edge, Point};

use super::Editor;
use super::chart::HOVERED;
use super::hand::Tool;
use crate::core::{self, Item, ItemId, Part, Role};

impl Editor {
    pub(super) fn use_pen(&mut self, ui: &Ui, at: Point, [is_pressed, is_right_pressed]: [bool; 2]) {
        match self.hand.tool {
            Tool::Draw | Tool::Wall => {
                let point = self.snapped(at, None);
                let closes = is_pressed && self.hand.path.len() > 2 && self.hand.path[0] == point;
                if is_pressed && self.hand.path.last() != Some(&point) {
                    self.hand.path.push(point);
                } else if ui.input(|input| input.key_pressed(Key::Backspace)) {
                    self.hand.path.pop();
                }
                if closes
                    || (!self.hand.path.is_empty()
                        && (is_right_pressed || ui.input(|input| input.key_pressed(Key::Enter))))
                {
                    self.finish_path(closes);
                }
            }
            _ => {
                let (point, is_released) = (self.snapped(at, None), ui.input(|input| input.pointer.primary_released()));
                match self.hand.path[..] {
                    [] if is_pressed => self.hand.path.push(point),
                    [from] if is_released && from != point => self.finish_shape(from, point),
                    _ if is_right_pressed => self.hand.path.clear(),
                    _ => {}
                }
            }
        }
    }

    fn finish_path(&mut self, closes: bool) {
        let path = std::mem::take(&mut self.hand.path);
        if self.hand.tool == Tool::Draw {
            // Lines that close no ground by themselves are closed for the mapper.
            self.draw_sectors(|plan, survey| {
                core::draw(plan, survey, &path, closes).or_else(|_| core::draw(plan, survey, &path, true))
            });
        } else if path.len() > 1 {
            let texture = self
                .shelves
                .texture
                .clone()
                .map(toml::Value::from)
                .or_else(|| self.document.plan.get(ItemId::DEFAULTS)?.keys.get("wall_texture").cloned());
            let wall = Item::new(Role::Wall, path, texture.map(|name| ("texture", name)));
            self.selection = BTreeSet::from([Part::Item(self.document.plan.add(wall))]);
        }
    }

    fn outline(&self, from: Point, to: Point) -> Vec<Point> {
        if self.hand.tool == Tool::Circle {
            core::circle(from, from.distance(to).round(), self.hand.circle_sides)
        } else {
            core::rectangle(from, to)
        }
    }

    fn finish_shape(&mut self, from: Point, to: Point) {
        let (outline, is_stairs, surveyor) =
            (self.outline(from, to), self.hand.tool == Tool::Stairs, self.document.surveyor());
        self.hand.path.clear();
        self.draw_sectors(|plan, survey| {
            if is_stairs { core::stairs(plan, surveyor, from, to) } else { core::draw(plan, survey, &outline, true) }
        });
    }

    fn draw_sectors(&mut self, draw: impl FnOnce(&mut core::Plan, &core::Survey) -> Result<Vec<ItemId>, &'static str>) {
        let Some(survey) = self.survey() else { return };
        match draw(&mut self.document.plan, &survey) {
            Ok(made) => {
                self.selection = made.into_iter().map(Part::Item).collect();
                (self.eye.selected, self.shelves.wanted_for) = (None, None);
            }
            Err(fault) => self.tell(fault, true),
        }
    }

    pub(super) fn paint_path(&self, painter: &Painter) {
        let (chart, hand) = (&self.chart, &self.hand);
        let is_drawing = !hand.tool.selects() && hand.aiming.is_empty();
        let next = hand.cursor.filter(|_| is_drawing).map(|at| self.snapped(at, None));
        if let Some(next) = next {
            painter.circle_filled(chart.spot(next), 4.0, HOVERED);
        }
        let (mut points, mut measured) = (Vec::from_iter(hand.path.iter().copied().chain(next)), usize::MAX);
        if let ([from, to], Tool::Rectangle | Tool::Circle | Tool::Stairs) = (&points[..], hand.tool) {
            if hand.tool == Tool::Circle {
                chart.label(painter, *from, format!("radius {:.0}", from.distance(*to)));
            }
            (points, measured) = (self.outline(*from, *to), if hand.tool == Tool::Circle { 0 } else { 2 });
            points.push(points[0]);
        }
        for (count, edge) in points.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] }).enumerate() {
            chart.line(painter, edge, 2.0, HOVERED);
            if count < measured && edge.start != edge.end {
                chart.label(painter, edge.middle(), format!("{:.0}", edge.length()));
            }
        }
    }
}
