//! Sprites and see-through walls, drawn over the solid world from back to front.
//!
//! Each face that narrowed a window is remembered with the window it left. In each column, a sprite
//! is clipped to the window of the last face in front of it.

use raster::{Brush, Column, Strip, TEXEL};
use world::{Angle, Edge, Point, Sprite};

use crate::clip::Clip;
use crate::lighting::Shade;
use crate::materials::Paint;
use crate::painter::Stage;
use crate::view::{Columns, View};
use crate::wall::{Projection, Skin, row, whole};

/// Nearer than this, in map units, a sprite would only be a smear.
const NEAREST_DEPTH: f64 = 4.0;

/// A face that may hide sprites, in a run of columns.
struct Screen {
    edge: Edge,
    projection: Projection,
    columns: Columns,
    /// Where its windows begin in `Foreground::windows`; `None` for a solid wall.
    windows: Option<usize>,
}

/// The middle texture of an opening.
struct SeeThrough {
    screen: usize,
    skin: Skin,
    /// Its top and bottom, above the eye.
    heights: [f64; 2],
    /// Where its columns' flags begin in `Foreground::undrawn`.
    flags: usize,
}

/// A sprite that is in view.
struct Billboard {
    at: Point,
    depth: f64,
    /// Settles equal depths.
    number: usize,
    columns: Columns,
    /// Of the picture's top left corner, in pixels.
    corner: [f64; 2],
    paint: Paint,
    light: u8,
}

pub struct Foreground {
    /// Within any one column, nearest first.
    screens: Vec<Screen>,
    windows: Vec<[u16; 2]>,
    see_through: Vec<SeeThrough>,
    undrawn: Vec<bool>,
    billboards: Vec<Billboard>,
    /// Scratch: by frame column, the rows left to the sprite in hand.
    sprite_windows: Vec<[u16; 2]>,
    batch: Vec<Column>,
}

impl Foreground {
    pub fn new(view: &View, columns: usize) -> Self {
        Self {
            screens: Vec::with_capacity(4 * columns),
            windows: Vec::with_capacity(64 * columns),
            see_through: Vec::with_capacity(columns),
            undrawn: Vec::with_capacity(16 * columns),
            billboards: Vec::new(),
            sprite_windows: vec![[0; 2]; view.width],
            batch: Vec::with_capacity(columns),
        }
    }

    pub fn add_wall(&mut self, edge: Edge, projection: Projection, columns: Columns) {
        self.screens.push(Screen { edge, projection, columns, windows: None });
    }

    pub fn add_opening(
        &mut self,
        edge: Edge,
        projection: Projection,
        columns: Columns,
        clip: &Clip,
        middle: Option<(Skin, [f64; 2])>,
    ) {
        if let Some((skin, heights)) = middle {
            self.see_through.push(SeeThrough { screen: self.screens.len(), skin, heights, flags: self.undrawn.len() });
            self.undrawn.resize(self.undrawn.len() + columns.len(), true);
        }
        self.screens.push(Screen { edge, projection, columns: columns.clone(), windows: Some(self.windows.len()) });
        let windows = clip.top[columns.clone()].iter().zip(&clip.bottom[columns]);
        self.windows.extend(windows.map(|(&top, &bottom)| [row(top), row(bottom)]));
    }

    /// Draws the scene's sprites with all that was added, and forgets it.
    pub fn draw(&mut self, stage: &Stage<'_>, brush: &mut Brush, strip: &mut Strip<'_>) {
        let (sprites, columns) = (stage.scene.sprites, strip.columns());
        let mut billboards = std::mem::take(&mut self.billboards);
        billboards.reserve(sprites.len());
        billboards.extend(
            sprites
                .iter()
                .enumerate()
                .filter_map(|(number, sprite)| Billboard::new(stage, sprite, number, columns.clone())),
        );
        billboards.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.number.cmp(&b.number)));
        let mut paint = |batch: &[Column]| brush.masked_columns(strip, &stage.materials.paints, batch);
        for billboard in billboards.drain(..) {
            // Even a hidden sprite takes its turn, or what it brings forward would depend on the strip.
            self.draw_see_through(stage, Some(&billboard), &mut paint);
            if self.clip_sprite(&stage.view, &billboard) {
                self.batch.clear();
                billboard.add_columns(stage, &self.sprite_windows, &mut self.batch);
                paint(&self.batch);
            }
        }
        self.draw_see_through(stage, None, &mut paint);
        self.billboards = billboards;
        self.screens.clear();
        self.windows.clear();
        self.see_through.clear();
        self.undrawn.clear();
    }

    /// Works out the sprite's windows; false if solid walls hide all of it.
    fn clip_sprite(&mut self, view: &View, sprite: &Billboard) -> bool {
        self.sprite_windows[sprite.columns.clone()].fill([0, view.height as u16]);
        let mut unhidden = sprite.columns.len();
        for screen in &self.screens {
            let shared = overlap(&screen.columns, &sprite.columns);
            if shared.is_empty() || !screen.may_hide(view, sprite) {
                continue;
            }
            for x in shared.filter(|&x| screen.is_nearer(x, sprite)) {
                let window = screen.windows.map_or([0, 0], |first| self.windows[first + x - screen.columns.start]);
                unhidden -= usize::from(window[0] >= window[1]);
                self.sprite_windows[x] = window;
            }
            if unhidden == 0 {
                return false;
            }
        }
        true
    }

    /// Draws the undrawn columns of see-through walls behind a sprite, or with none, all of them.
    fn draw_see_through(&mut self, stage: &Stage<'_>, sprite: Option<&Billboard>, paint: &mut impl FnMut(&[Column])) {
        let view = &stage.view;
        for wall in self.see_through.iter().rev() {
            let screen = &self.screens[wall.screen];
            let columns = overlap(&screen.columns, sprite.map_or(&screen.columns, |sprite| &sprite.columns));
            let Some(windows) = screen.windows.filter(|_| !columns.is_empty()) else { continue };
            let texture = stage.materials.texture(wall.skin.paint);
            self.batch.clear();
            for x in columns.filter(|&x| sprite.is_none_or(|sprite| !screen.is_nearer(x, sprite))) {
                let index = x - screen.columns.start;
                if std::mem::take(&mut self.undrawn[wall.flags + index]) {
                    let scale = view.focal[1] * screen.projection.inverse_depth(x);
                    let edges = wall.heights.map(|height| view.horizon - height * scale);
                    if let Some([top, bottom]) = rows_within(edges, self.windows[windows + index]) {
                        self.batch.push(wall.skin.column(view, texture, x, top, bottom));
                    }
                }
            }
            paint(&self.batch);
        }
    }
}

impl Screen {
    /// A sprite is flat and turns to the eye, so its edge may poke into a wall that it stands
    /// beside. That wall must not cut it.
    fn may_hide(&self, view: &View, sprite: &Billboard) -> bool {
        self.edge.side(sprite.at) < 0
            || [self.edge.start, self.edge.end].iter().all(|&end| view.ahead_and_right(end)[0] < sprite.depth)
    }

    #[inline]
    fn is_nearer(&self, x: usize, sprite: &Billboard) -> bool {
        self.projection.inverse_depth(x) * sprite.depth > 1.0
    }
}

impl Billboard {
    fn new(stage: &Stage<'_>, sprite: &Sprite, number: usize, strip: Columns) -> Option<Self> {
        let Stage { view, materials, scene } = stage;
        let [depth, right] = view.ahead_and_right(sprite.pose.at);
        if depth < NEAREST_DEPTH {
            return None;
        }
        let rotations = &sprite.look.frames.at(scene.milliseconds).0;
        let rotation = if rotations.len() == 8 { rotation(sprite, view.eye) } else { 0 };
        let &(paint, anchor) = materials.sprites[rotations[rotation]].at(scene.milliseconds);
        let scale = view.focal.map(|focal| focal / depth);
        let left = view.width as f64 / 2.0 + (right - f64::from(anchor[0])) * scale[0];
        let top = view.horizon - (sprite.height + f64::from(anchor[1]) - view.eye_height) * scale[1];
        let edges = [left, left + f64::from(materials.texture(paint).width()) * scale[0]];
        let [first, end] = rows_within(edges, [strip.start as u16, strip.end as u16])?;
        let light = if sprite.look.bright { 0 } else { Shade::new(sprite.light).upright(1.0 / depth) };
        Some(Self {
            at: sprite.pose.at,
            depth,
            number,
            columns: first.into()..end.into(),
            corner: [left, top],
            paint,
            light,
        })
    }

    fn add_columns(&self, stage: &Stage<'_>, windows: &[[u16; 2]], batch: &mut Vec<Column>) {
        let texture = stage.materials.texture(self.paint);
        let texels = stage.view.focal.map(|focal| self.depth / focal);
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
fn rows_within(edges: [f64; 2], [top, bottom]: [u16; 2]) -> Option<[u16; 2]> {
    let [first, end] = edges.map(|edge| whole((edge + 0.5).max(top.into()).min(bottom.into())) as u16);
    (first < end).then_some([first, end])
}

fn overlap(a: &Columns, b: &Columns) -> Columns {
    a.start.max(b.start)..a.end.min(b.end)
}
