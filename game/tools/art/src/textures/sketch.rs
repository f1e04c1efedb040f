//! Drawings built from overlapping strokes and polygons, to be painted flat or carved.

use super::shapes::{path, polygon};
use crate::paint::Colour;

/// The width in texels of the line scratched round a part where it lies over another.
const INCISION: f32 = 0.7;

struct Part {
    discs: Vec<[f32; 3]>,
    is_filled: bool,
    ink: Colour,
    is_incised: bool,
    /// Left, top, right and bottom.
    bounds: [f32; 4],
}

/// What a drawing holds at a point.
#[derive(Clone, Copy)]
pub struct Mark {
    /// None in an incised line.
    pub ink: Option<Colour>,
    /// How far the point is inside the figure.
    pub depth: f32,
}

#[derive(Default)]
pub struct Sketch {
    parts: Vec<Part>,
    origin: [f32; 2],
    zoom: f32,
    ink: Colour,
    is_incised: bool,
}

impl Sketch {
    /// Later parts are measured rightwards and upwards from here. A negative zoom faces them left.
    pub fn at(&mut self, x: f32, y: f32, zoom: f32) -> &mut Self {
        (self.origin, self.zoom) = ([x, y], zoom);
        self
    }

    pub fn ink(&mut self, ink: Colour) -> &mut Self {
        self.ink = ink;
        self
    }

    /// The next part is set off by a line from those beneath it.
    pub fn incised(&mut self) -> &mut Self {
        self.is_incised = true;
        self
    }

    /// A stroke through discs, each given as x, y and diameter.
    pub fn line(&mut self, discs: &[[i32; 3]]) -> &mut Self {
        self.add(discs.iter().copied(), false)
    }

    pub fn disc(&mut self, x: i32, y: i32, diameter: i32) -> &mut Self {
        self.line(&[[x, y, diameter]; 2])
    }

    pub fn fill(&mut self, corners: &[[i32; 2]]) -> &mut Self {
        self.add(corners.iter().map(|&[x, y]| [x, y, 0]), true)
    }

    pub fn block(&mut self, [left, bottom]: [i32; 2], [right, top]: [i32; 2]) -> &mut Self {
        self.fill(&[[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    /// Strokes that radiate from a point, each from one radius and thickness to another.
    pub fn rays(&mut self, [x, y]: [i32; 2], count: i32, ends: [[i32; 2]; 2]) -> &mut Self {
        for number in 0..count {
            let (sine, cosine) = (number as f32 / count as f32 * std::f32::consts::TAU).sin_cos();
            let reach = |radius: i32, share: f32| (radius as f32 * share).round() as i32;
            self.line(&ends.map(|[radius, width]| [x + reach(radius, sine), y + reach(radius, cosine), width]));
        }
        self
    }

    fn add(&mut self, discs: impl Iterator<Item = [i32; 3]>, is_filled: bool) -> &mut Self {
        let ([left, ground], size) = (self.origin, self.zoom.abs());
        let discs: Vec<[f32; 3]> = discs
            .map(|[x, y, width]| [left + x as f32 * self.zoom, ground - y as f32 * size, width as f32 * size / 2.0])
            .collect();
        let bounds = discs.iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |so_far, [x, y, radius]| {
            let reach = radius + INCISION;
            [so_far[0].min(x - reach), so_far[1].min(y - reach), so_far[2].max(x + reach), so_far[3].max(y + reach)]
        });
        let is_incised = std::mem::take(&mut self.is_incised);
        self.parts.push(Part { discs, is_filled, ink: self.ink, is_incised, bounds });
        self
    }

    pub fn mark(&self, x: f32, y: f32) -> Option<Mark> {
        let is_near = |Part { bounds, .. }: &&Part| x > bounds[0] && x < bounds[2] && y > bounds[1] && y < bounds[3];
        self.parts.iter().filter(is_near).fold(None, |beneath: Option<Mark>, part| {
            let depth = if part.is_filled { polygon(x, y, &part.discs) } else { path(x, y, &part.discs) };
            match beneath {
                Some(mark) if depth > 0.0 && !part.is_incised => {
                    Some(Mark { ink: Some(part.ink), depth: depth.max(mark.depth) })
                }
                _ if depth > 0.0 => Some(Mark { ink: Some(part.ink), depth }),
                Some(_) if part.is_incised && depth > -INCISION => Some(Mark { ink: None, depth: 0.0 }),
                _ => beneath,
            }
        })
    }
}
