//! Projects sprites onto the screen: the game's own sprites, and the sprites that plugins add.

use std::ops::Range;

use pilaster_api::host::FULL_OPACITY;
use raster::{Blit, BlitAxis, Texture};
use world::{Angle, Point, Sprite};

use crate::context::DrawContext;
use crate::extras::ExtraSprite;
use crate::lighting::Shade;
use crate::materials::{SpriteFrame, TextureIndex};
use crate::rounding::pixels_between;
use crate::view::Columns;

/// Sprites nearer than this, in map units, are not drawn, because they would be too enlarged to recognise.
const MIN_DEPTH: f64 = 4.0;

/// A sprite that is in view.
pub struct Billboard {
    pub at: Point,
    pub depth: f64,
    pub columns: Columns,
    pub opacity: u8,
    pub is_shadow: bool,
    /// The sprite's index, counting the scene's sprites first and then the extra sprites. The index orders sprites of
    /// equal depth.
    sprite_index: usize,
    /// The screen position of the picture's top left corner, in pixels.
    corner: [f64; 2],
    /// Texels per pixel, horizontally and vertically.
    texels_per_pixel: [f64; 2],
    texture_index: TextureIndex,
    pub light: u8,
    /// The point whose coloured light the sprite gets. A sprite that is already at full brightness has none.
    pub lit_centre: Option<[f64; 3]>,
}

/// The properties that scene sprites and extra sprites have in common.
struct BillboardSource {
    height: f64,
    texture_index: TextureIndex,
    anchor: [f64; 2],
    /// Map units per texel, horizontally and vertically.
    scale: [f64; 2],
    light: u8,
    opacity: u8,
    is_shadow: bool,
}

impl BillboardSource {
    fn from_thing(context: &DrawContext<'_>, sprite: &Sprite) -> Option<Self> {
        let rotations = &context.materials.frames[sprite.frame.0 as usize].as_ref()?.0;
        let rotation = if rotations.len() == 8 { rotation(sprite, context.view.eye) } else { 0 };
        let &SpriteFrame { texture_index, anchor, texel_size } =
            context.materials.sprites[rotations[rotation]].at(context.scene.milliseconds);
        let anchor = anchor.map(f64::from);
        let &Sprite { height, light, is_shadow, .. } = sprite;
        let opacity =
            if sprite.is_translucent { pilaster_api::world::Sprite::TRANSLUCENT_OPACITY } else { FULL_OPACITY };
        Some(Self { height, texture_index, anchor, scale: texel_size, light, opacity, is_shadow })
    }

    fn from_extra(sprite: &ExtraSprite) -> Self {
        let &ExtraSprite { height, light, opacity, is_shadow, .. } = sprite;
        let [anchor, scale] = [sprite.anchor, sprite.scale].map(|pair| pair.map(f64::from));
        Self { height, texture_index: sprite.frame as TextureIndex, anchor, scale, light, opacity, is_shadow }
    }
}

impl Billboard {
    /// Adds the sprites that overlap a strip to `billboards`, and sorts them farthest first. Walls hide all that is
    /// deeper than `max_depth`.
    pub fn gather(context: &DrawContext<'_>, strip: Columns, max_depth: f64, billboards: &mut Vec<Self>) {
        let things = context.scene.sprites;
        let extras = &context.extras.sprites;
        billboards.reserve(things.len() + extras.len());
        for (sprite_index, thing) in things.iter().enumerate() {
            if !may_be_seen(context, thing.pose.at, &strip, max_depth) {
                continue;
            }
            let source = || BillboardSource::from_thing(context, thing);
            if let Some(billboard) = Self::new(context, sprite_index, thing.pose.at, source, &strip) {
                billboards.push(billboard);
            }
        }
        for (sprite_index, extra) in (things.len()..).zip(extras) {
            let source = || Some(BillboardSource::from_extra(extra));
            if let Some(billboard) = Self::new(context, sprite_index, extra.at, source, &strip) {
                billboards.push(billboard);
            }
        }
        billboards.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.sprite_index.cmp(&b.sprite_index)));
    }

    fn new(
        context: &DrawContext<'_>,
        sprite_index: usize,
        at: Point,
        source: impl FnOnce() -> Option<BillboardSource>,
        strip: &Columns,
    ) -> Option<Self> {
        let view = &context.view;
        let [depth, right] = view.ahead_and_right(at);
        let source = if depth >= MIN_DEPTH { source() } else { None };
        let BillboardSource { height, texture_index, anchor, scale, light, opacity, is_shadow } = source?;
        let pixels_per_unit = view.focal.map(|focal| focal / depth);
        let left = view.width as f64 / 2.0 + (right - anchor[0] * scale[0]) * pixels_per_unit[0];
        let top = view.horizon - (height + anchor[1] * scale[1] - view.eye_height) * pixels_per_unit[1];
        let texture = texture(context, sprite_index, texture_index);
        let width = f64::from(texture.width()) * scale[0];
        let [first, end] =
            pixels_between([left, left + width * pixels_per_unit[0]], [strip.start as u16, strip.end as u16])?;
        let [x, y] = at.units();
        let centre = [x, y, height + (anchor[1] - f64::from(texture.height()) / 2.0) * scale[1]];
        Some(Self {
            at,
            depth,
            columns: first.into()..end.into(),
            opacity,
            is_shadow,
            sprite_index,
            corner: [left, top],
            texels_per_pixel: [0, 1].map(|axis| depth / view.focal[axis] / scale[axis]),
            texture_index,
            light: Shade::new(light).wall_or_sprite_light(1.0 / depth),
            lit_centre: (light < u8::MAX).then_some(centre),
        })
    }

    /// Returns the blit for this sprite, without clip windows. Returns `None` if the sprite is above or below the
    /// frame.
    pub fn blit<'a>(&self, context: &DrawContext<'a>) -> Option<Blit<'a>> {
        let texture = texture(context, self.sprite_index, self.texture_index);
        let view = &context.view;
        // Each axis is computed from its first pixel in the frame, not in the strip, so that all strips agree.
        let project_axis = |axis: usize, count: u32, limit: usize| {
            let edge = self.corner[axis];
            let texels_per_pixel = self.texels_per_pixel[axis];
            let [first, end] = pixels_between([edge, edge + f64::from(count) / texels_per_pixel], [0, limit as u16])?;
            let blit_axis =
                BlitAxis::new(first.into(), (f64::from(first) - edge) * texels_per_pixel, texels_per_pixel, count);
            Some((first.into()..end.into(), blit_axis))
        };
        let (_, across) = project_axis(0, texture.width(), view.width)?;
        let (rows, down) = project_axis(1, texture.height(), view.height)?;
        let rows = self.rows_in_sight(context, rows)?;
        let colours = texture.light(self.light);
        Some(Blit { texture, colours, columns: self.columns.clone(), rows, across, down, windows: None })
    }

    /// Leaves out the rows that are on the far side of a water surface or a false ceiling.
    fn rows_in_sight(&self, context: &DrawContext<'_>, rows: Range<usize>) -> Option<Range<usize>> {
        let Some(&[lowest, highest]) = context.extras.looks.sprite_heights.get(self.sprite_index as u32) else {
            return Some(rows);
        };
        let view = &context.view;
        let row_at = |height: f64| view.horizon_row() - (height - view.eye_height) * view.focal[1] / self.depth;
        let edges = [highest, lowest].map(|height| row_at(height).clamp(0.0, view.height as f64));
        let [top, bottom] = pixels_between(edges, [rows.start as u16, rows.end as u16])?;
        Some(top.into()..bottom.into())
    }
}

/// A quick test that rules out most of a map's things before their pictures are looked up.
#[inline]
fn may_be_seen(context: &DrawContext<'_>, at: Point, strip: &Columns, max_depth: f64) -> bool {
    let view = &context.view;
    let [depth, right] = view.ahead_and_right(at);
    let reach = context.materials.max_sprite_reach;
    // The strip is widened by a column on each side, to allow for rounding.
    let [first, end] = [strip.start as f64 - 1.0, strip.end as f64 + 1.0].map(|x| x - view.width as f64 / 2.0);
    depth <= max_depth
        && (right + reach) * view.focal[0] >= first * depth
        && (right - reach) * view.focal[0] <= end * depth
}

fn texture<'a>(context: &DrawContext<'a>, sprite_index: usize, texture_index: TextureIndex) -> &'a Texture {
    let textures = match sprite_index.checked_sub(context.scene.sprites.len()) {
        Some(extra) => &*context.extras.sprites[extra].textures,
        None => &*context.materials.textures,
    };
    &textures[texture_index as usize]
}

/// Returns which of a thing's eight sprite rotations faces the eye, counting anticlockwise from the thing's front.
fn rotation(sprite: &Sprite, eye: Point) -> usize {
    let [cosine, sine] = (sprite.pose.angle - Angle::from_degrees(22.5)).direction();
    let to_eye = eye - sprite.pose.at;
    let x = to_eye.x as f64;
    let y = to_eye.y as f64;
    let ahead = x * cosine + y * sine;
    let left = y * cosine - x * sine;
    let (half, ahead, left) = if left < 0.0 { (4, -ahead, -left) } else { (0, ahead, left) };
    let (quarter, ahead, left) = if ahead < 0.0 { (2, left, -ahead) } else { (0, ahead, left) };
    half + quarter + usize::from(left > ahead)
}
