//! The light that a glowing floor throws on the walls of its sector.

use pilaster_api::world::Glow;
use raster::{Lanes, each_lane};
use world::{FaceId, Point};

use crate::context::DrawContext;
use crate::rounding::limit;

/// Where a wall goes on past a glowing floor, the glow fades out over this length of it.
const FADE_LENGTH: f64 = 48.0;

/// A glow in the coordinates of one wall.
#[derive(Clone, Copy)]
pub struct SurfaceGlow {
    /// The `t` at which the glow has faded to nothing. The glow is below that.
    pub top: f32,
    inverse_height: f32,
    /// The `s` at which the glow has faded to nothing, on the left and on the right.
    sides: [f32; 2],
    inverse_fade_length: f32,
    pub colour: [f32; 3],
}

impl SurfaceGlow {
    /// `foot` is the `t` of the floor, and `left` and `right` are the `s` of the wall's ends.
    pub fn new(glow: &Glow, foot: f64, [left, right]: [f64; 2], [fades_left, fades_right]: [bool; 2]) -> Self {
        let left_side = if fades_left { left as f32 } else { f32::NEG_INFINITY };
        let right_side = if fades_right { right as f32 } else { f32::INFINITY };
        Self {
            top: (foot - glow.height) as f32,
            inverse_height: 1.0 / glow.height as f32,
            sides: [left_side, right_side],
            inverse_fade_length: 1.0 / ((right - left) / 2.0).clamp(1.0, FADE_LENGTH) as f32,
            colour: glow.colour,
        }
    }

    /// Returns the glow's strength at each of a group of texels, from 0 to 1.
    #[inline(always)]
    pub fn strengths(&self, s: &Lanes<f32>, t: &Lanes<f32>) -> Lanes<f32> {
        each_lane(
            #[inline(always)]
            |lane| {
                let root = limit((t[lane] - self.top) * self.inverse_height, 0.0, 1.0);
                let left = limit((s[lane] - self.sides[0]) * self.inverse_fade_length, 0.0, 1.0);
                let right = limit((self.sides[1] - s[lane]) * self.inverse_fade_length, 0.0, 1.0);
                root * root * left * right
            },
        )
    }
}

/// Returns whether a face's glow fades towards its left end, and towards its right end. It fades where the face meets
/// the floor's shore, because the wall beyond the shore is in another sector and has no glow.
pub fn fading_ends(context: &DrawContext<'_>, face: FaceId, glow_top: f64) -> [bool; 2] {
    let map = context.scene.map;
    let Some(grid) = &context.extras.light_blockers else { return [false; 2] };
    if is_shore(context, face, glow_top) {
        return [false; 2];
    }
    let sector_of = |face: FaceId| map.sides(face).map(|(own, _)| own.sector);
    let meets_shore = |corner: Point| {
        let openings = grid.lines_in(grid.cell_at(corner)).iter().filter(|line| line.two_sided);
        let at_corner = openings.filter(|line| line.edge.start == corner || line.edge.end == corner);
        let mut faces = at_corner.flat_map(|line| [FaceId::new(line.line, false), FaceId::new(line.line, true)]);
        faces.any(|other| sector_of(other) == sector_of(face) && is_shore(context, other, glow_top))
    };
    let edge = map.edge(face);
    [meets_shore(edge.start), meets_shore(edge.end)]
}

/// Whether a face opens onto a floor that is lower than the glow's top, and that does not glow.
fn is_shore(context: &DrawContext<'_>, face: FaceId, glow_top: f64) -> bool {
    let Some((_, Some(behind))) = context.scene.map.sides(face) else { return false };
    let index = behind.sector.0 as usize;
    let sector = &context.scene.sectors[index];
    let glows = context.extras.floor_glows.get(index).is_some_and(Option::is_some);
    !glows && sector.floor < glow_top && sector.floor < sector.ceiling
}
