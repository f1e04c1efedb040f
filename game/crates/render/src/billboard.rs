//! Sprites in perspective: the game's own, and those that plugins add.

use pilaster_api::host::SOLID;
use raster::{Blit, Stretch, Texture};
use world::{Angle, Point, Sprite};

use crate::ExtraSprite;
use crate::lighting::Shade;
use crate::materials::Paint;
use crate::painter::Stage;
use crate::rounding::rows_within;
use crate::view::Columns;

/// Nearer than this, in map units, a sprite would only be a smear.
const NEAREST_DEPTH: f64 = 4.0;

/// A sprite that is in view.
pub struct Billboard {
    pub at: Point,
    pub depth: f64,
    pub columns: Columns,
    pub opacity: u8,
    pub is_shadow: bool,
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
        let width = f64::from(texture(stage, number, paint).width()) * scale[0];
        let [first, end] = rows_within([left, left + width * pixels[0]], [strip.start as u16, strip.end as u16])?;
        Some(Self {
            at,
            depth,
            columns: first.into()..end.into(),
            opacity,
            is_shadow: stage.scene.sprites.get(number).is_some_and(|sprite| sprite.is_shadow),
            number,
            corner: [left, top],
            texels: [0, 1].map(|axis| depth / view.focal[axis] / scale[axis]),
            paint,
            light: Shade::new(light).upright(1.0 / depth),
        })
    }

    /// With nothing in its way; `None` if it is above or below the frame.
    pub fn blit<'a>(&self, stage: &Stage<'a>) -> Option<Blit<'a>> {
        let (texture, view) = (texture(stage, self.number, self.paint), &stage.view);
        // Each is reckoned from its first pixel in the frame, not in the strip.
        let side = |axis: usize, count: u32, limit: usize| {
            let (edge, texels) = (self.corner[axis], self.texels[axis]);
            let [first, end] = rows_within([edge, edge + f64::from(count) / texels], [0, limit as u16])?;
            let stretch = Stretch::new(first.into(), (f64::from(first) - edge) * texels, texels, count);
            Some((first.into()..end.into(), stretch))
        };
        let ((_, across), (rows, down)) =
            (side(0, texture.width(), view.width)?, side(1, texture.height(), view.height)?);
        Some(Blit { texture, light: self.light, columns: self.columns.clone(), rows, across, down, windows: None })
    }
}

fn texture<'a>(stage: &Stage<'a>, number: usize, paint: Paint) -> &'a Texture {
    let extra = number.checked_sub(stage.scene.sprites.len());
    &extra.map_or(&*stage.materials.paints, |extra| &stage.extras.sprites[extra].images.0)[paint as usize]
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
