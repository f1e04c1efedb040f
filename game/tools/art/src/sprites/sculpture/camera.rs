//! Renders models to images.

use super::light::{Ray, RaySample, trace};
use super::material::Finish;
use super::model::{Model, ModelPart};
use super::space::{ORIGIN, Transformable, v};
use crate::paint::Image;

/// The engine stretches the world vertically by this factor.
const STRETCH: f32 = 1.2;
/// Sample offsets for anti-aliasing. A rotated grid is best at smoothing nearly horizontal and nearly vertical edges.
const SUBPIXELS: [(f32, f32); 4] = [(-0.125, -0.375), (0.375, -0.125), (0.125, 0.375), (-0.375, 0.125)];
/// The number of rows from the bottom of the screen to the crosshair.
const CROSSHAIR: f32 = 200.0;
const FOCAL_LENGTH: f32 = 620.0;
/// The number of brightness steps. Finer steps are hardly visible, and make the files bigger.
const SHADES: f32 = 16.0;

/// Renders a model without perspective. The origin is `lift` rows above the middle of the image's bottom edge.
pub fn render_orthographic(model: &Model, width: usize, height: usize, lift: f32) -> Image {
    render(model, width, height, 1.0, |x, y| Ray { from: v(x, (y - lift) * STRETCH, 200), direction: v(0, 0, -1) })
}

/// Renders each model whole, from `tilt` degrees above. The images have one size, and the models touch the bottom edge.
pub fn view(models: &[Model], tilt: f32) -> Vec<Image> {
    let models: Vec<Model> = models.iter().map(|model| model.clone().pitched(tilt)).collect();
    let most = |measure: fn(&ModelPart) -> f32| {
        let parts = models.iter().flat_map(|model| &model.parts);
        parts.map(|part| measure(part) + part.shape.reach).fold(0.0, f32::max) + 2.0
    };
    let [above, below] = [most(|part| part.shape.centre.y), most(|part| -part.shape.centre.y)].map(|y| y / STRETCH);
    let width = most(|part| part.shape.centre.x.abs()) as usize * 2;
    let whole = |model: &Model| render_orthographic(model, width, (above + below) as usize + 1, below.floor());
    crop(&models.iter().map(whole).collect::<Vec<_>>(), true)
}

pub fn standing(model: Model, tilt: f32) -> Image {
    view(&[model], tilt).remove(0)
}

/// Renders a held weapon in perspective, from a camera at the origin that looks at the crosshair.
pub fn render_first_person(model: &Model) -> Image {
    let ray = |x: f32, y: f32| Ray { from: ORIGIN, direction: v(x, (y - CROSSHAIR) * STRETCH, -FOCAL_LENGTH).unit() };
    crop(&[render(model, 480, 300, 0.12, ray)], false).remove(0)
}

/// Trims the empty margins that all the frames share, without moving the centre.
pub fn crop(frames: &[Image], is_bottom_trimmed: bool) -> Vec<Image> {
    let (width, height) = (frames[0].width, frames[0].height);
    let (mut side, mut top, mut bottom) = (width / 2 - 1, height - 1, if is_bottom_trimmed { 0 } else { height - 1 });
    for at in (0..width * height).filter(|&at| frames.iter().any(|frame| frame.pixels[at].is_some())) {
        side = side.min(at % width).min(width - 1 - at % width);
        (top, bottom) = (top.min(at / width), bottom.max(at / width));
    }
    let trim = |frame: &Image| {
        let pixel = |x: f32, y: f32| frame.pixels[(y as usize + top) * width + x as usize + side];
        Image::paint(width - 2 * side, bottom + 1 - top, pixel).undithered()
    };
    frames.iter().map(trim).collect()
}

/// Ray-traces an image. `ray` returns the ray for a point, given its offset from the middle of the bottom edge.
fn render(model: &Model, width: usize, height: usize, pixel: f32, ray: impl Fn(f32, f32) -> Ray) -> Image {
    let mut by_depth: Vec<&ModelPart> = model.parts.iter().collect();
    by_depth.sort_by(|a, b| b.shape.centre.z.total_cmp(&a.shape.centre.z));
    let sample = |at: usize| {
        let (x, y) = ((at % width) as f32 + 0.5 - width as f32 / 2.0, (height - at / width) as f32 - 0.5);
        let middle = ray(x, y);
        let mut near: Vec<_> =
            by_depth.iter().copied().filter(|part| middle.span(&part.shape, pixel).is_some()).collect();
        let look = |parts: &[&ModelPart]| {
            let hits = SUBPIXELS.iter().filter_map(|(right, up)| trace(model, parts, ray(x + right, y + up), pixel));
            resolve(&hits.collect::<Vec<_>>())
        };
        let front = look(&near)?;
        if !front.is_thin || (at % width + at / width).is_multiple_of(2) {
            return Some(front);
        }
        near.retain(|part| part.surface(part.shape.centre).0.finish != Finish::Vapour);
        look(&near)
    };
    let samples: Vec<Option<RaySample>> = (0..width * height).map(sample).collect();
    let inked = |x: f32, y: f32| {
        let (x, y) = (x as usize, y as usize);
        let here = samples[y * width + x]?;
        // Dark edges separate the sprite from pale walls, and limbs from what is behind them.
        let edge = |(column, row, outer): (usize, usize, f32)| match samples[row * width + column] {
            _ if !here.material.is_solid() => 1.0,
            None => outer,
            Some(other) if !other.material.is_solid() => 1.0,
            Some(other) if other.depth < here.depth - 1.5 - 2.5 * pixel => 0.68,
            Some(_) => 1.0,
        };
        let (left, right) = (x.saturating_sub(1), (x + 1).min(width - 1));
        let (above, below) = (y.saturating_sub(1), (y + 1).min(height - 1));
        let ink = [(left, y, 0.82), (x, above, 0.86), (right, y, 0.72), (x, below, 0.68)].map(edge);
        let brightness = here.brightness * ink.into_iter().fold(1.0, f32::min);
        Some(here.material.shade((brightness * SHADES).round() / SHADES))
    };
    Image::paint(width, height, inked).undithered()
}

/// Combines a pixel's samples. It takes the most common material, because a mixture would fall between the palette's
/// ramps.
fn resolve(hits: &[RaySample]) -> Option<RaySample> {
    let alike = |first: RaySample| hits.iter().filter(move |hit| hit.material.ramp[4] == first.material.ramp[4]);
    let votes = |hit: &&RaySample| alike(**hit).count() * if hit.material.finish == Finish::Glowing { 3 } else { 2 };
    let winner = *hits.iter().max_by_key(votes).filter(|_| hits.len() >= 2)?;
    let brightness = alike(winner).map(|hit| hit.brightness).sum::<f32>() / alike(winner).count() as f32;
    Some(RaySample { brightness, ..winner })
}
