//! Drawings built from overlapping strokes and polygons, to be painted flat or carved.

use super::shapes::{Disc, disc, path, polygon};
use crate::paint::FloatRgb;

/// The width, in texels, of the line that is scratched round a part where it overlaps another part.
const OUTLINE_WIDTH: f32 = 0.7;

struct SketchPart {
    discs: Vec<Disc>,
    is_filled: bool,
    ink: FloatRgb,
    is_incised: bool,
    bounds: BoundingBox,
}

struct BoundingBox {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl BoundingBox {
    fn contains(&self, x: f32, y: f32) -> bool {
        x > self.left && x < self.right && y > self.top && y < self.bottom
    }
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
        self.origin = [x, y];
        self.zoom = zoom;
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
        let [left, ground] = self.origin;
        let size = self.zoom.abs();
        let discs: Vec<Disc> = discs
            .map(|[x, y, width]| disc(left + x as f32 * self.zoom, ground - y as f32 * size, width as f32 * size / 2.0))
            .collect();
        let mut bounds = BoundingBox { left: f32::MAX, top: f32::MAX, right: f32::MIN, bottom: f32::MIN };
        for Disc { x, y, radius } in &discs {
            let margin = radius + OUTLINE_WIDTH;
            bounds.left = bounds.left.min(x - margin);
            bounds.top = bounds.top.min(y - margin);
            bounds.right = bounds.right.max(x + margin);
            bounds.bottom = bounds.bottom.max(y + margin);
        }
        let is_incised = std::mem::take(&mut self.is_incised);
        self.parts.push(SketchPart { discs, is_filled, ink: self.ink, is_incised, bounds });
        self
    }

    /// Returns the content of the drawing at a point, or `None` if no part covers the point.
    pub fn sample(&self, x: f32, y: f32) -> Option<SketchSample> {
        let mut top: Option<SketchSample> = None;
        for part in self.parts.iter().filter(|part| part.bounds.contains(x, y)) {
            let depth = if part.is_filled { polygon(x, y, &part.discs) } else { path(x, y, &part.discs) };
            if depth > 0.0 {
                // A part that has no outline merges with the parts under it.
                let depth = match top {
                    Some(beneath) if !part.is_incised => depth.max(beneath.depth),
                    _ => depth,
                };
                top = Some(SketchSample { ink: Some(part.ink), depth });
            } else if top.is_some() && part.is_incised && depth > -OUTLINE_WIDTH {
                top = Some(SketchSample { ink: None, depth: 0.0 });
            }
        }
        top
    }
}
