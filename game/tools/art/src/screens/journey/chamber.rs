//! A lit chamber in the island's rock.

use crate::noise::{hash, plane_fractal};
use crate::paint::{FloatRgb, add, lit, scale, smoothstep};
use crate::palette::MARBLE;
use crate::screens::backdrop::Backdrop;
use crate::sprites::sculpture::{Model, Transformable, hypot, render_orthographic};
use crate::textures::shapes::wrapped;

const HALF_WIDTH: f32 = 76.0;
/// The thickness of the stones that line a built chamber.
const LINING: f32 = 5.0;

#[derive(PartialEq)]
pub enum Walls {
    Rock,
    Masonry,
}

pub struct Chamber {
    /// The column of the chamber's middle.
    pub centre: f32,
    /// The row of the floor.
    pub floor: f32,
    pub height: f32,
    pub walls: Walls,
    pub light: FloatRgb,
    /// Makes what stands in the chamber, with the origin in the middle of the floor.
    pub model: fn() -> Model,
}

impl Chamber {
    pub fn paint(&self, picture: &mut Backdrop) {
        let contents = render_orthographic(&(self.model)().pitched(3.0), 180, 130, 1.0);
        picture.repaint(|x, y, colour| {
            let across = x - self.centre;
            let up = self.floor - y;
            if across.abs() > HALF_WIDTH + 50.0 {
                return colour;
            }
            let inside = self.depth_inside(across, up);
            if inside > 0.0 {
                let shadow = 0.5 + 0.5 * smoothstep(0.0, 9.0, inside.max(9.0 - up));
                let content = contents.pixel(across + 90.0, 130.0 - up);
                return scale(content.unwrap_or_else(|| self.back_wall(across, up)), shadow);
            }
            match self.walls {
                Walls::Masonry if inside > -LINING => self.lining(across, up, -inside),
                Walls::Masonry if inside > -LINING - 1.2 => scale(colour, 0.3),
                Walls::Rock if inside > -2.0 => scale(self.light, 0.85),
                _ => add(colour, scale(lit(colour, self.light), 2.2 * smoothstep(-34.0, 0.0, inside))),
            }
        });
    }

    /// Returns how far a point is inside the chamber. `across` and `up` are from the middle of the floor.
    fn depth_inside(&self, across: f32, up: f32) -> f32 {
        let (vault, roughness) = if self.walls == Walls::Rock { (58.0, 13.0) } else { (self.height * 0.45, 0.0) };
        let rise = (up - self.height + vault).max(0.0) / vault;
        let out = across.abs() / HALF_WIDTH;
        // The vault is half an ellipse. Dividing by the gradient turns its equation into a distance.
        let radius = hypot(out, rise).max(0.01);
        let from_wall = (1.0 - radius) * radius / hypot(out / HALF_WIDTH, rise / vault).max(1e-4);
        (from_wall + roughness * plane_fractal(across / 12.0, up / 16.0, 41)).min(up + roughness * 0.1)
    }

    fn back_wall(&self, across: f32, up: f32) -> FloatRgb {
        let glow = 0.2 + 0.6 * smoothstep(1.15, 0.0, hypot(across / HALF_WIDTH, up / self.height - 0.3));
        let course = (up / 7.0).floor();
        let along = across / 16.0 + course * 0.5;
        let texture = match self.walls {
            Walls::Rock => 0.9 + 0.7 * plane_fractal(across / 7.0, up / 20.0, 42),
            Walls::Masonry if up % 7.0 < 1.0 || along.rem_euclid(1.0) < 0.07 => 0.55,
            Walls::Masonry => 0.7 + 0.2 * hash(along.floor() as i32, course as i32, 43),
        };
        scale(self.light, glow * texture)
    }

    /// Returns the colour of the stones round the chamber, at a distance `out` from their inner face.
    fn lining(&self, across: f32, up: f32, out: f32) -> FloatRgb {
        let along = if up < 0.0 { across } else { across.atan2(up * 1.2) * 78.0 };
        let stone = 0.62 + 0.16 * hash((along / 11.0).floor() as i32, 0, 44) - 0.05 * out;
        scale(MARBLE, if wrapped(along, 11.0).abs() < 0.6 { 0.25 } else { stone })
    }
}
