//! Drawings built from overlapping strokes and polygons, to be painted flat or carved.

use super::shapes::{path, polygon};
use crate::paint::FloatRgb;

/// The width, in texels, of the line that is scratched round a part where it overlaps another part.
const INCISION: f32 = 0.7;

struct SketchPart {
    discs: Vec<[f32; 3]>,
    is_filled: bool,
    ink: FloatRgb,
    is_incised: bool,
    /// The part's bounding box: left, top, right and bottom.
    bounds: [f32; 4],
}

/// The content of a drawing at one point.
#[derive(Clone, Copy)]
pub struct SketchSample {
    /// The colour, or `None` if the point is in an incised line.
    pub ink: Option<FloatRgb>,
    /// How far the point is inside the figure.
    pub depth: f32,
}

#[derive(Default)]
pub struct FigureDrawing {
    parts: Vec<SketchPart>,
    origin: [f32; 2],
    zoom: f32,
    ink: FloatRgb,
    is_incised: bool,
}

impl FigureDrawing {
    /// Sets the origin and scale for later parts, with x to the right and y up. A negative `zoom` makes them face left.
    pub fn at(&mut self, x: f32, y: f32, zoom: f32) -> &mut Self {
        (self.origin, self.zoom) = ([x, y], zoom);
        self
    }

    pub fn ink(&mut self, ink: FloatRgb) -> &mut Self {
        self.ink = ink;
        self
    }

    /// Gives the next part an outline that separates it from the parts under it.
    pub fn incised(&mut self) -> &mut Self {
        self.is_incised = true;
        self
    }

    /// Adds a stroke through discs, each given as x, y and diameter.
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

    /// Adds `count` strokes that radiate from a point. `ends` gives the radius and thickness at each end of a stroke.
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
        self.parts.push(SketchPart { discs, is_filled, ink: self.ink, is_incised, bounds });
        self
    }

    pub fn mark(&self, x: f32, y: f32) -> Option<SketchSample> {
        let is_near =
            |SketchPart { bounds, .. }: &&SketchPart| x > bounds[0] && x < bounds[2] && y > bounds[1] && y < bounds[3];
        self.parts.iter().filter(is_near).fold(None, |beneath: Option<SketchSample>, part| {
            let depth = if part.is_filled { polygon(x, y, &part.discs) } else { path(x, y, &part.discs) };
            match beneath {
                Some(mark) if depth > 0.0 && !part.is_incised => {
                    Some(SketchSample { ink: Some(part.ink), depth: depth.max(mark.depth) })
                }
                _ if depth > 0.0 => Some(SketchSample { ink: Some(part.ink), depth }),
                Some(_) if part.is_incised && depth > -INCISION => Some(SketchSample { ink: None, depth: 0.0 }),
                _ => beneath,
            }
        })
    }
}
