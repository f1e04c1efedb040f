//! Sprites in perspective: the game's own, and those that plugins add.

use pilaster_api::host::SOLID;
use raster::{Column, Paints, TEXEL};
use world::{Angle, Point, Sprite};

use crate::ExtraSprite;
use crate::lighting::Shade;
use crate::materials::Paint;
use crate::painter::Stage;
use crate::view::Columns;
use crate::wall::whole;

/// Nearer than this, in map units, a sprite would only be a smear.
const NEAREST_DEPTH: f64 = 4.0;

/// A sprite that is in view.
pub struct Billboard {
    pub at: Point,
    pub depth: f64,
    pub columns: Columns,
    pub opacity: u8,
    /// Among the scene's sprites and then the extra ones. It settles equal depths.
    number: usize,
    /// Of the picture's top left corner, in pixels.
    corner: [f64; 2],
    /// For each pixel, across and down.
    texels: [f64; 2],
    paint: Paint,
    light: u8,
}

/// What either kind of sprite comes to.
struct Figure {
    height: f64,
    paint: Paint,
    anchor: [f64; 2],
    /// Map units for each texel.
    scale: [f64; 2],
    light: u8,
    opacity: u8,
}

impl Figure {
    fn of_thing(stage: &Stage<'_>, sprite: &Sprite) -> Option<Self> {
        let rotations = &stage.materials.frames[sprite.frame.0 as usize].as_ref()?.0;
        let rotation = if rotations.len() == 8 { rotation(sprite, stage.view.eye) } else { 0 };
        let &(paint, anchor) = stage.materials.sprites[rotations[rotation]].at(stage.scene.milliseconds);
        let (anchor, light) = (anchor.map(f64::from), sprite.light);
        Some(Self { height: sprite.height, paint, anchor, scale: [1.0; 2], light, opacity: SOLID })
    }

    fn of_extra(&ExtraSprite { height, look, .. }: &ExtraSprite) -> Self {
        let [anchor, scale] = [look.anchor, look.scale].map(|pair| pair.map(f64::from));
        Self { height, paint: look.image as Paint, anchor, scale, light: look.light, opacity: look.opacity }
    }
}

impl Billboard {
    /// Those that reach into a strip, farthest first.
    pub fn gather(stage: &Stage<'_>, strip: Columns, billboards: &mut Vec<Self>) {
        let (things, extras) = (stage.scene.sprites, &stage.extras.sprites);
        billboards.reserve(things.len() + extras.len());
        for (number, thing) in things.iter().enumerate() {
            billboards.extend(Self::new(stage, number, thing.pose.at, || Figure::of_thing(stage, thing), &strip));
        }
        for (number, extra) in (things.len()..).zip(extras) {
            billboards.extend(Self::new(stage, number, extra.at, || Some(Figure::of_extra(extra)), &strip));
        }
        billboards.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.number.cmp(&b.number)));
    }

    fn new(
        stage: &Stage<'_>,
        number: usize,
        at: Point,
        figure: impl FnOnce() -> Option<Figure>,
        strip: &Columns,
    ) -> Option<Self> {
        let view = &stage.view;
        let [depth, right] = view.ahead_and_right(at);
        let Figure { height, paint, anchor, scale, light, opacity } = (depth >= NEAREST_DEPTH).then(figure)??;
        let pixels = view.focal.map(|focal| focal / depth);
        let left = view.width as f64 / 2.0 + (right - anchor[0] * scale[0]) * pixels[0];
        let top = view.horizon - (height + anchor[1] * scale[1] - view.eye_height) * pixels[1];
        let width = f64::from(paints(stage, number).textures[paint as usize].width()) * scale[0];
        let [first, end] = rows_within([left, left + width * pixels[0]], [strip.start as u16, strip.end as u16])?;
        Some(Self {
            at,
            depth,
            columns: first.into()..end.into(),
            opacity,
            number,
            corner: [left, top],
            texels: [0, 1].map(|axis| depth / view.focal[axis] / scale[axis]),
            paint,
            light: Shade::new(light).upright(1.0 / depth),
        })
    }

    pub fn paints<'a>(&self, stage: &Stage<'a>) -> &'a Paints {
        paints(stage, self.number)
    }

    pub fn add_columns(&self, stage: &Stage<'_>, windows: &[[u16; 2]], batch: &mut Vec<Column>) {
        let (texture, texels) = (&self.paints(stage).textures[self.paint as usize], self.texels);
        let edges = [self.corner[1], self.corner[1] + f64::from(texture.height()) / texels[1]];
        let step = (texels[1] * TEXEL) as u32;
        for x in self.columns.clone() {
            if let Some([top, bottom]) = rows_within(edges, windows[x]) {
                let texel = |pixel: f64, axis: usize, size: u32| {
                    whole((pixel - self.corner[axis]) * texels[axis] * TEXEL).clamp(0, (i64::from(size) << 16) - 1)
                };
                let (u, v) = texture.wrap(texel(x as f64, 0, texture.width()), texel(top.into(), 1, texture.height()));
                batch.push(Column { x: x as u16, top, bottom, u, v, step, texture: self.paint, light: self.light });
            }
        }
    }
}

fn paints<'a>(stage: &Stage<'a>, number: usize) -> &'a Paints {
    let extra = number.checked_sub(stage.scene.sprites.len());
    extra.map_or(&stage.materials.paints, |extra| &stage.extras.sprites[extra].images.0)
}

/// Which eighth of the circle round a thing the eye is in, anticlockwise from its front.
fn rotation(sprite: &Sprite, eye: Point) -> usize {
    let [cosine, sine] = (sprite.pose.angle - Angle::from_degrees(22.5)).direction();
    let to_eye = eye - sprite.pose.at;
    let (x, y) = (to_eye.x as f64, to_eye.y as f64);
    let (ahead, left) = (x * cosine + y * sine, y * cosine - x * sine);
    let (half, ahead, left) = if left < 0.0 { (4, -ahead, -left) } else { (0, ahead, left) };
    let (quarter, ahead, left) = if ahead < 0.0 { (2, left, -ahead) } else { (0, ahead, left) };
    half + quarter + usize::from(left > ahead)
}

/// The pixels of a window whose corners lie between two edges, if there are any.
#[inline]
pub fn rows_within(edges: [f64; 2], [top, bottom]: [u16; 2]) -> Option<[u16; 2]> {
    let [first, end] = edges.map(|edge| whole((edge + 0.5).max(top.into()).min(bottom.into())) as u16);
    (first < end).then_some([first, end])
}
