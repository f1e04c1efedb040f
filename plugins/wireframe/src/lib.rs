//! A renderer that draws only the edges of the world. This plugin shows how to supply a whole renderer.
//!
//! Each frame projects the walls and sprites that face the camera, and lists the ones that cross each column of pixels.
//! A column is then drawn from front to back. Each opening narrows the rows in which farther things can be seen, and a
//! solid wall ends the column.

mod projection;

use std::ops::Range;

use pilaster_api::plugin::{Canvas, Event, EventKind, Line, Plugin, Result, SceneSprite, Setup, World};
use projection::{Billboard, Face, Projector};

/// Each colour has this many shades, from near to far.
const SHADES: usize = 12;
/// An edge has half of its brightness at this distance, in map units.
const HALF_FADE_DISTANCE: f32 = 900.0;

type ShadeRamp = [u8; SHADES];

#[derive(Clone, Copy)]
enum Shape {
    /// An index into the frame's faces.
    Face(usize),
    /// An index into the frame's billboards.
    Billboard(usize),
}

struct Wireframe {
    /// The map's lines. They are fetched once per map, because a map may have tens of thousands.
    lines: Vec<Line>,
    /// For each column, the shapes that cross it, each with 1 over its depth there.
    columns: Vec<Vec<(f32, Shape)>>,
    black: u8,
    walls: ShadeRamp,
    switches: ShadeRamp,
    monsters: ShadeRamp,
    things: ShadeRamp,
}

impl Plugin for Wireframe {
    const IS_RENDERER: bool = true;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let palette = setup.palette();
        let ramp = |colour: [u8; 3]| {
            let brightness = |shade: usize| 1.0 - 0.85 * shade as f32 / SHADES as f32;
            std::array::from_fn(|shade| palette.nearest(colour.map(|part| (f32::from(part) * brightness(shade)) as u8)))
        };
        Ok(Self {
            lines: Vec::new(),
            columns: Vec::new(),
            black: palette.nearest([0; 3]),
            walls: ramp(setup.colour("colour", [110, 240, 200])),
            switches: ramp([255, 255, 255]),
            monsters: ramp([255, 70, 50]),
            things: ramp([255, 200, 70]),
        })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        if event.kind() == EventKind::MapStart {
            self.lines = world.lines().collect();
        }
    }

    fn render_world(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        canvas.fill_rect(0, 0, canvas.width() as u32, canvas.height() as u32, self.black);
        let Some(projector) = Projector::new(world) else { return };
        let faces = Vec::from_iter(self.lines.iter().filter_map(|line| projector.face(world, line)));
        let solid_sprites = world.scene_sprites().filter(|sprite| sprite.opacity == 1.0);
        let billboards = Vec::from_iter(solid_sprites.filter_map(|sprite| projector.billboard(world, sprite)));
        self.sort_into_columns(canvas.width(), &faces, &billboards);

        let thickness = (canvas.height() / 500).max(1);
        let mut visible_billboards = Vec::new();
        for (x, shapes) in self.columns.iter().enumerate() {
            let mut column = Column { canvas, x, thickness, open_rows: 0.0..f32::INFINITY };
            for &(nearness, shape) in shapes {
                match shape {
                    Shape::Billboard(index) => visible_billboards.push((index, nearness, column.open_rows.clone())),
                    Shape::Face(index) => {
                        let ramp = if faces[index].has_action { &self.switches } else { &self.walls };
                        column.draw_face(&projector, &faces[index], shade(ramp, nearness));
                    }
                }
            }
            // Sprites hide what is behind them, so they are drawn last, from back to front.
            for (index, nearness, open_rows) in visible_billboards.drain(..).rev() {
                let ramp = if billboards[index].is_monster { &self.monsters } else { &self.things };
                column.open_rows = open_rows;
                column.draw_outline(&billboards[index], shade(ramp, nearness), self.black);
            }
        }
    }
}

impl Wireframe {
    /// Lists each column's shapes, nearest first. Whatever is behind the nearest solid wall is left out.
    fn sort_into_columns(&mut self, width: usize, faces: &[Face], billboards: &[Billboard<'_>]) {
        let mut nearest_wall = vec![0.0_f32; width];
        for face in faces.iter().filter(|face| face.opening.is_none()) {
            for x in face.columns.clone() {
                nearest_wall[x] = nearest_wall[x].max(face.nearness_at(x));
            }
        }
        self.columns.resize_with(width, Vec::new);
        self.columns.iter_mut().for_each(Vec::clear);
        let mut add = |x: usize, nearness: f32, shape: Shape| {
            if nearness >= nearest_wall[x] {
                self.columns[x].push((nearness, shape));
            }
        };
        for (index, face) in faces.iter().enumerate() {
            for x in face.columns.clone() {
                add(x, face.nearness_at(x), Shape::Face(index));
            }
        }
        for (index, billboard) in billboards.iter().enumerate() {
            for x in billboard.columns.clone() {
                add(x, billboard.nearness, Shape::Billboard(index));
            }
        }
        for shapes in &mut self.columns {
            shapes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
}

fn shade(ramp: &ShadeRamp, nearness: f32) -> u8 {
    let fading = 1.0 / (1.0 + nearness * HALF_FADE_DISTANCE);
    ramp[((fading * SHADES as f32) as usize).min(SHADES - 1)]
}

/// One column of the frame, as it is drawn from front to back.
struct Column<'a, 'frame> {
    canvas: &'a mut Canvas<'frame>,
    x: usize,
    /// The thickness of an edge, in pixels.
    thickness: usize,
    /// The rows that no nearer wall, floor or ceiling has covered.
    open_rows: Range<f32>,
}

impl Column<'_, '_> {
    /// The open pixels from one row to another, including both.
    fn open_pixels(&self, from: f32, to: f32) -> Range<usize> {
        let first = from.min(to).max(self.open_rows.start).floor();
        let end = (from.max(to) + 1.0).min(self.open_rows.end).min(self.canvas.height() as f32);
        first as usize..end as usize
    }

    fn draw_run(&mut self, from: f32, to: f32, colour: u8) {
        for y in self.open_pixels(from, to) {
            self.canvas.set_pixel(self.x, y, colour);
        }
    }

    fn draw_face(&mut self, projector: &Projector, face: &Face, colour: u8) {
        let x = self.x;
        let row = |height: f32, x: usize| projector.row(height, face.nearness_at(x));
        let is_at_end = face.ends.iter().any(|end| (x as f32 + 0.5 - end).abs() <= self.thickness as f32 / 2.0 + 0.5);
        for [bottom, top] in face.walls() {
            for height in [bottom, top] {
                // A steep edge covers all the rows between this column and the next.
                let next = row(height, (x + 1).min(face.columns.end - 1));
                self.draw_run(row(height, x).min(next), row(height, x).max(next) + (self.thickness - 1) as f32, colour);
            }
            if is_at_end {
                self.draw_run(row(bottom, x), row(top, x), colour);
            }
        }
        self.open_rows = match face.opening {
            Some([floor, ceiling]) => {
                self.open_rows.start.max(row(ceiling, x) + 1.0)..self.open_rows.end.min(row(floor, x))
            }
            None => 0.0..0.0,
        };
    }

    /// Draws the texels at the rim of a sprite in `colour`, and the others in `fill`.
    fn draw_outline(&mut self, billboard: &Billboard<'_>, colour: u8, fill: u8) {
        let SceneSprite { pixels, .. } = billboard.sprite;
        let [left, top] = billboard.corner;
        let [across, down] = billboard.pixels_per_texel;
        let is_opaque = |x: f32, y: f32| {
            x >= left && y >= top && pixels.get(((x - left) / across) as usize, ((y - top) / down) as usize).is_some()
        };
        let x = self.x as f32 + 0.5;
        let rim = self.thickness as f32;
        for row in self.open_pixels(top, top + pixels.height() as f32 * down) {
            let y = row as f32 + 0.5;
            if is_opaque(x, y) {
                let neighbours = [[x - rim, y], [x + rim, y], [x, y - rim], [x, y + rim]];
                let is_inside = neighbours.into_iter().all(|[x, y]| is_opaque(x, y));
                self.canvas.set_pixel(self.x, row, if is_inside { fill } else { colour });
            }
        }
    }
}

pilaster_api::export_plugin!(Wireframe);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    #[test]
    fn the_far_wall_has_an_edge_at_its_floor_and_one_at_its_ceiling_and_a_monster_hides_them() {
        let mut harness = Harness::<Wireframe>::new(&[]).unwrap();
        harness.use_renderer();
        let lit_rows = |harness: &mut Harness<Wireframe>| {
            harness.frame(640, 480, 0.0);
            Vec::from_iter((0..480).filter(|&y| harness.colour_at(320, y) != [0; 3]))
        };
        // The wall is 512 units away, and the vertical focal length is 384. The eye is at 41, under a ceiling at 128.
        assert_eq!(lit_rows(&mut harness), [240 - (87 * 384_usize).div_ceil(512), 240 + 41 * 384 / 512]);
        harness.add_actor("owl", [128.0, 0.0, 0.0]);
        assert_eq!(lit_rows(&mut harness), [174, 240 - 15 * 3, 240 + 41 * 3 - 1]);
    }
}
