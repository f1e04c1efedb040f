//! Images for the HUD and the title.

use super::RenderQueue;
use super::lettering::{digit, gilded};
use super::pickups::cuirass;
use super::sculpture::*;
use crate::paint::{Image, ReliefPoint};

pub fn queue_sprites(queue: &mut RenderQueue) {
    queue.add_still("hud-digits", digits);
    queue.add_still("hud-plate", plaque);
    queue.add_still("hud-health", || outlined(&render_orthographic(&heart(), 28, 28, 1.0)));
    queue.add_still("hud-armour", || {
        let armour = cuirass().map_materials(|metal| metal.toned(1.25)).scaled(0.88).pitched(8.0);
        outlined(&render_orthographic(&armour, 28, 28, 3.0))
    });
}

fn digits() -> Image {
    let cells: Vec<Image> =
        (0..10).map(digit).map(|glyph| gilded(22, 32, 1.5, |x, y| glyph.depth(x, y), |y| 0.98 - y * 0.011)).collect();
    Image::paint(220, 32, |x, y| cells[x as usize / 22].pixels[y as usize * 22 + x as usize % 22]).undithered()
}

fn plaque() -> Image {
    let surface = |x: f32, y: f32| {
        let across = 62.0 - (x - 62.0).abs();
        let down = 22.0 - (y - 22.0).abs();
        let inside = across.min(down).min((across + down - 4.0) * 0.7);
        let from_rivet = hypot(across - 6.0, down - 6.0);
        let grain = 0.025 * (v(x * 0.25, y, 0).noise(1.2) + v(x, y, 0).noise(8.0));
        let (brightness, elevation) = match inside {
            ..0.0 => return None,
            ..1.0 => (0.06, 0.0),
            _ if from_rivet < 2.6 => (0.85, 5.0 - from_rivet * from_rivet * 0.4),
            _ if inside < 4.5 || from_rivet < 4.4 => (0.56 + grain, 3.0 - (inside.min(3.5) - 2.7).abs()),
            _ if (x - 44.0).abs() < 1.0 => (0.36, 1.4),
            _ => (0.2 + grain - y * 0.001, 0.0),
        };
        Some(ReliefPoint { colour: BRONZE.shade(brightness), elevation })
    };
    Image::relief(124, 44, surface).undithered()
}

fn heart() -> Model {
    let lobe = |side: f32| capsule(v(side * 5.6, 22.5, 0), 7.0, v(0, 2.5, 0), 1.2);
    Model::of(smooth_union(1.0, [lobe(1.0), lobe(-1.0)]).stretched(v(1, 1, 0.7)), RUBY.toned(1.3))
}

pub fn outlined(image: &Image) -> Image {
    let at = |x: f32, y: f32| {
        let is_inside = (0.0..image.width as f32).contains(&x) && (0.0..image.height as f32).contains(&y);
        is_inside.then(|| image.pixels[y as usize * image.width + x as usize]).flatten()
    };
    let edge = |x: f32, y: f32| at(x - 1.0, y).or(at(x + 1.0, y)).or(at(x, y - 1.0)).or(at(x, y + 1.0));
    Image::paint(image.width, image.height, |x, y| at(x, y).or(edge(x, y).map(|_| SOOT.shade(0.04)))).undithered()
}

/// The column that forms the letter I in the title.
pub fn column() -> Model {
    let scroll = Model::default()
        .painted(cylinder(6.5, 12.0), |at| GOLD.toned(0.85 + 0.35 * (at.radius() * 2.0 + at.x.atan2(at.z)).sin()))
        .facing(FRONT)
        .at(v(15, 141, 0));
    Model::of(
        lathe(&[(12.0, 44.0), (11.8, 80.0), (10.0, 138.0)]).displaced(0.7, |at| 1.0 - 2.0 * at.radial_wave(7.0).abs()),
        MARBLE.toned(1.12),
    )
    .with(rounded_box(UP * 36.0, v(18, 3, 14), 0.8), MARBLE.toned(1.1))
    .with(torus(13.0, 2.8).at(UP * 42.0), GOLD)
    .with(torus(11.6, 1.6).at(UP * 47.0), GOLD)
    .with(torus(10.4, 1.6).at(UP * 134.0), GOLD)
    .with(rounded_box(UP * 143.0, v(15, 4, 11), 1.5), GOLD)
    .with(rounded_box(UP * 150.0, v(19, 2.4, 13), 0.8), MARBLE.toned(1.15))
    .and(scroll.with_mirror_copy())
}

/// A bar under the title, with clockwork in its middle.
pub fn underline() -> Model {
    let cog = |radius: f32, teeth: u8, x: f32, material: Material| {
        Model::of(gear(radius, 2.0, teeth).facing(FRONT).at(v(x, 0, 6)), material.toned(1.15))
    };
    Model::of(capsule(RIGHT * 30.0, 4.2, RIGHT * 250.0, 1.4), VERDIGRIS.toned(1.1))
        .and(cog(9.0, 10, 23.5, BRONZE))
        .and(cog(6.0, 7, 40.0, GOLD))
        .with(sphere(RIGHT * 250.0, 3.4), GOLD)
        .with_mirror_copy()
        .and(cog(13.0, 14, 0.0, GOLD))
        .with(sphere(FRONT * 8.0, 4.6), COLD_LIGHT)
        .at(UP * 18.0)
}
