//! What is drawn round the point of aim: the crosshair, the hit marker, and the arcs that point at attackers.

use pilaster_api::World;

use super::options::{Crosshair, HudOptions};
use super::state::{Marker, Strike, Wound};
use crate::canvas::{GOLD, RED, UiCanvas};
use crate::shapes::{self, BearingAxes, Ink, half_stroke, length, to_segment};

/// No crosshair of size 1 reaches further than this, in dots.
const CROSSHAIR_REACH: f64 = 8.0;
pub const HIT_COLOUR: [u8; 3] = [255, 255, 255];
pub const KILL_COLOUR: [u8; 3] = [255, 60, 40];
/// With flashes turned off, the hit marker has this share of its brightness.
const CALM_BRIGHTNESS: f64 = 0.85;
/// A new hit marker is this many dots further out, and springs back.
const MARKER_SPRING: f64 = 3.0;
/// The inner radius of the arc that points at an attacker, and the length of its point, in dots.
const ARC_RADIUS: f64 = 34.0;
const ARC_POINT: f64 = 11.5;
/// The arc reaches this many dots to each side.
const ARC_HALF_WIDTH: f64 = 19.0;
/// An arc grows thinner through this last share of its time.
const ARC_FADE: f64 = 0.4;

pub fn draw_crosshair(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, middle: [f64; 2], options: &HudOptions) {
    let size = options.crosshair_size;
    let ink = Ink::new(world.palette(), GOLD);
    let stroke = half_stroke(canvas, 1.2 * size.sqrt());
    let dot = half_stroke(canvas, 3.0 * size);
    let reach = CROSSHAIR_REACH * size;
    match options.crosshair {
        Crosshair::Off => {}
        Crosshair::Dot => shapes::draw(canvas, middle, dot, ink, |point| length(point) - dot),
        Crosshair::Cross => shapes::draw(canvas, middle, reach, ink, |[x, y]| {
            let folded = [x.abs().max(y.abs()), x.abs().min(y.abs())];
            to_segment(folded, [3.6 * size, 0.0], [7.4 * size, 0.0]) - stroke
        }),
        Crosshair::Circle => shapes::draw(canvas, middle, reach, ink, |point| {
            (length(point) - 6.0 * size).abs().min(length(point)) - stroke
        }),
        Crosshair::Chevron => shapes::draw(canvas, middle, reach, ink, |[x, y]| {
            to_segment([x.abs(), y], [0.0, 0.0], [6.0 * size, 6.0 * size]) - stroke
        }),
    }
}

/// A hit is four short strokes. A kill differs by more than colour: its strokes are longer, and a diamond joins them.
pub fn draw_hit_marker(
    canvas: &mut UiCanvas<'_, '_>,
    world: World<'_>,
    middle: [f64; 2],
    marker: Marker,
    options: &HudOptions,
) {
    let is_kill = marker.strike == Strike::Kill;
    let brightness = CALM_BRIGHTNESS + (1.0 - CALM_BRIGHTNESS) * options.flashes;
    let colour = if is_kill { KILL_COLOUR } else { HIT_COLOUR };
    let ink = Ink::new(world.palette(), colour.map(|channel| (f64::from(channel) * brightness) as u8));
    let spring = MARKER_SPRING * options.flashes * marker.timer.share_left().powi(3);
    let inner = 4.5 + 3.0 * options.crosshair_size.max(1.0) + spring;
    let outer = inner + if is_kill { 7.0 } else { 4.5 };
    let stroke = half_stroke(canvas, if is_kill { 2.2 } else { 1.7 });
    let reach = outer.max(2.0 * inner) + stroke;
    shapes::draw(canvas, middle, reach, ink, |point| {
        let folded = point.map(f64::abs);
        let strokes = to_segment(folded, [inner; 2], [outer; 2]);
        let diamond = if is_kill { to_segment(folded, [0.0, 2.0 * inner], [2.0 * inner, 0.0]) } else { strokes };
        strokes.min(diamond) - stroke
    });
}

/// Draws a pointed arc towards an attacker, with straight ahead at the top. It shows even with flashes turned off.
pub fn draw_damage_direction(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, middle: [f64; 2], wound: &Wound) {
    let Some(bearing) = wound.bearing(world) else { return };
    let axes = BearingAxes::new(bearing);
    let weight = (wound.timer.share_left() / ARC_FADE).min(1.0);
    let ink = Ink::new(world.palette(), RED);
    shapes::draw(canvas, axes.ahead_of(middle, ARC_RADIUS), ARC_HALF_WIDTH + 4.0, ink, |point| {
        let [ahead, aside] = axes.ahead_and_aside(point);
        let beyond_arc = length([ahead + ARC_RADIUS, aside]) - ARC_RADIUS;
        let band = 1.5 + 4.0 * (1.0 - aside / ARC_HALF_WIDTH);
        let thickness = weight * band.max(ARC_POINT - 1.2 * aside);
        (-beyond_arc).max(beyond_arc - thickness).max(aside - ARC_HALF_WIDTH)
    });
}
