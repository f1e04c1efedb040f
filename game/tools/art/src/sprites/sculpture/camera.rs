//! Renders models to images.

use super::light::{Ray, RaySample, trace};
use super::material::Finish;
use super::model::{Model, ModelPart};
use super::space::{ORIGIN, Transformable, v};
use crate::paint::{FloatRgb, Image};

/// The engine stretches the world vertically by this factor.
const VERTICAL_STRETCH: f32 = 1.2;
/// Sample offsets (right, up) for anti-aliasing. A rotated grid is best at smoothing nearly horizontal and nearly
/// vertical edges.
const SUBPIXELS: [(f32, f32); 4] = [(-0.125, -0.375), (0.375, -0.125), (0.125, 0.375), (-0.375, 0.125)];
/// The number of rows from the bottom of the screen to the crosshair.
const CROSSHAIR_HEIGHT: f32 = 200.0;
const FOCAL_LENGTH: f32 = 620.0;
/// The number of brightness steps. Finer steps are hardly visible, and make the files bigger.
const SHADES: f32 = 16.0;
const OUTLINE: FloatRgb = [10.0, 6.0, 3.0];

/// The factors that multiply the brightness of the pixels along each side of a model's silhouette.
#[derive(Clone, Copy)]
struct Rim {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

/// This rim separates a sprite from pale walls.
const DARK_RIM: Rim = Rim { left: 0.82, top: 0.86, right: 0.72, bottom: 0.68 };
/// This rim separates a sprite from dark walls.
const BRIGHT_RIM: Rim = Rim { left: 1.25, top: 1.3, right: 1.15, bottom: 1.0 };

/// Renders a model without perspective. The origin is `lift` rows above the middle of the image's bottom edge.
pub fn render_orthographic(model: &Model, width: usize, height: usize, lift: f32) -> Image {
    render_with_rim(model, width, height, lift, DARK_RIM)
}

fn render_with_rim(model: &Model, width: usize, height: usize, lift: f32, rim: Rim) -> Image {
    render(model, width, height, 1.0, rim, |x, y| Ray {
        from: v(x, (y - lift) * VERTICAL_STRETCH, 200),
        direction: v(0, 0, -1),
    })
}

/// Renders each model whole, from `tilt` degrees above. The images have one size, and the models touch the bottom edge.
pub fn render_frames(models: &[Model], tilt: f32) -> Vec<Image> {
    render_frames_with_rim(models, tilt, DARK_RIM)
}

fn render_frames_with_rim(models: &[Model], tilt: f32, rim: Rim) -> Vec<Image> {
    let models: Vec<Model> = models.iter().map(|model| model.clone().pitched(tilt)).collect();
    let extent = |measure: fn(&ModelPart) -> f32| {
        let parts = models.iter().flat_map(|model| &model.parts);
        parts.map(|part| measure(part) + part.shape.bounding_radius).fold(0.0, f32::max) + 2.0
    };
    let above = extent(|part| part.shape.centre.y) / VERTICAL_STRETCH;
    let below = extent(|part| -part.shape.centre.y) / VERTICAL_STRETCH;
    let width = extent(|part| part.shape.centre.x.abs()) as usize * 2;
    let whole = |model: &Model| render_with_rim(model, width, (above + below) as usize + 1, below.floor(), rim);
    crop(&models.iter().map(whole).collect::<Vec<_>>(), true)
}

pub fn render_sprite(model: Model, tilt: f32) -> Image {
    render_frames(&[model], tilt).remove(0)
}

/// Renders a sprite with a bright rim inside a dark outline, so that it shows against both pale and dark walls.
pub fn render_outlined_sprite(model: Model, tilt: f32) -> Image {
    outlined(&render_frames_with_rim(&[model], tilt, BRIGHT_RIM).remove(0))
}

/// Returns the sprite with a dark line round it.
pub fn outlined(sprite: &Image) -> Image {
    // The image gains a column on each side and a row on top. A row below would lift the feet off the floor.
    let sprite_pixel = |x: f32, y: f32| {
        let column = (x as usize).checked_sub(1).filter(|&column| column < sprite.width)?;
        let row = (y as usize).checked_sub(1).filter(|&row| row < sprite.height)?;
        sprite.pixels[row * sprite.width + column]
    };
    let outlined_pixel = |x: f32, y: f32| {
        let neighbours = [(x - 1.0, y), (x + 1.0, y), (x, y - 1.0), (x, y + 1.0)];
        let touches_sprite = neighbours.into_iter().any(|(x, y)| sprite_pixel(x, y).is_some());
        sprite_pixel(x, y).or(touches_sprite.then_some(OUTLINE))
    };
    Image::paint(sprite.width + 2, sprite.height + 1, outlined_pixel).undithered()
}

/// Renders a held weapon in perspective, from a camera at the origin that looks at the crosshair.
pub fn render_first_person(model: &Model) -> Image {
    let ray = |x: f32, y: f32| Ray {
        from: ORIGIN,
        direction: v(x, (y - CROSSHAIR_HEIGHT) * VERTICAL_STRETCH, -FOCAL_LENGTH).normalised(),
    };
    crop(&[render(model, 480, 300, 0.12, DARK_RIM, ray)], false).remove(0)
}

/// Trims the empty margins that all the frames share, without moving the centre.
pub fn crop(frames: &[Image], is_bottom_trimmed: bool) -> Vec<Image> {
    let width = frames[0].width;
    let height = frames[0].height;
    let mut side = width / 2 - 1;
    let mut top = height - 1;
    let mut bottom = if is_bottom_trimmed { 0 } else { height - 1 };
    for y in 0..height {
        for x in 0..width {
            if frames.iter().any(|frame| frame.pixels[y * width + x].is_some()) {
                side = side.min(x).min(width - 1 - x);
                top = top.min(y);
                bottom = bottom.max(y);
            }
        }
    }
    let trim = |frame: &Image| {
        let pixel = |x: f32, y: f32| frame.pixels[(y as usize + top) * width + x as usize + side];
        Image::paint(width - 2 * side, bottom + 1 - top, pixel).undithered()
    };
    frames.iter().map(trim).collect()
}

/// Ray-traces an image. `ray` returns the ray for a point, given its offset from the middle of the bottom edge.
fn render(
    model: &Model,
    width: usize,
    height: usize,
    pixel_size: f32,
    rim: Rim,
    ray: impl Fn(f32, f32) -> Ray,
) -> Image {
    let mut by_depth: Vec<&ModelPart> = model.parts.iter().collect();
    by_depth.sort_by(|a, b| b.shape.centre.z.total_cmp(&a.shape.centre.z));
    let sample = |at: usize| {
        let x = (at % width) as f32 + 0.5 - width as f32 / 2.0;
        let y = (height - at / width) as f32 - 0.5;
        let middle = ray(x, y);
        let mut near: Vec<_> =
            by_depth.iter().copied().filter(|part| middle.bounding_span(&part.shape, pixel_size).is_some()).collect();
        let trace_pixel = |parts: &[&ModelPart]| {
            let hits =
                SUBPIXELS.iter().filter_map(|(right, up)| trace(model, parts, ray(x + right, y + up), pixel_size));
            resolve(&hits.collect::<Vec<_>>())
        };
        let front = trace_pixel(&near)?;
        // Thin smoke covers every second pixel, in a chequered pattern.
        if !front.is_thin || (at % width + at / width).is_multiple_of(2) {
            return Some(front);
        }
        near.retain(|part| part.material(part.shape.centre).finish != Finish::Vapour);
        trace_pixel(&near)
    };
    let samples: Vec<Option<RaySample>> = (0..width * height).map(sample).collect();
    let shade_pixel = |x: f32, y: f32| {
        let x = x as usize;
        let y = y as usize;
        let here = samples[y * width + x]?;
        // The silhouette gets the rim, and a dark edge separates each limb from what is behind it.
        let edge = |column: usize, row: usize, silhouette_factor: f32| match samples[row * width + column] {
            _ if !here.material.is_solid() => 1.0,
            None => silhouette_factor,
            Some(other) if !other.material.is_solid() => 1.0,
            Some(other) if other.depth < here.depth - 1.5 - 2.5 * pixel_size => 0.68,
            Some(_) => 1.0,
        };
        let left = x.saturating_sub(1);
        let right = (x + 1).min(width - 1);
        let above = y.saturating_sub(1);
        let below = (y + 1).min(height - 1);
        let edge_factors =
            [edge(left, y, rim.left), edge(x, above, rim.top), edge(right, y, rim.right), edge(x, below, rim.bottom)];
        let darkest = edge_factors.into_iter().fold(1.0, f32::min);
        let brightest = edge_factors.into_iter().fold(1.0, f32::max);
        let brightness = here.brightness * darkest * brightest;
        Some(here.material.shade((brightness * SHADES).round() / SHADES))
    };
    Image::paint(width, height, shade_pixel).undithered()
}

/// Combines a pixel's samples. The pixel takes the most common material, because a mixture would fall between the
/// palette's ramps.
fn resolve(hits: &[RaySample]) -> Option<RaySample> {
    if hits.len() < 2 {
        return None;
    }
    let same_colour =
        |sample: RaySample| hits.iter().filter(move |hit| hit.material.ramp[4] == sample.material.ramp[4]);
    let votes = |sample: RaySample| {
        let weight = if sample.material.finish == Finish::Glowing { 3 } else { 2 };
        same_colour(sample).count() * weight
    };
    let winner = hits.iter().copied().max_by_key(|&hit| votes(hit))?;
    let total: f32 = same_colour(winner).map(|hit| hit.brightness).sum();
    let brightness = total / same_colour(winner).count() as f32;
    Some(RaySample { brightness, ..winner })
}
