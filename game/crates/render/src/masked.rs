//! The masked pass: draws sprites and masked (see-through) walls over the solid world, from back to front.
//!
//! Each face that narrowed a clip window is recorded, together with the window that remained. In each column, a sprite
//! is clipped to the window of the farthest face that is in front of the sprite.

use pilaster_api::host::FULL_OPACITY;
use raster::{Blit, Column, Rasterizer};
use world::Edge;

use crate::billboard::Billboard;
use crate::clip::ClipWindows;
use crate::context::{DrawContext, StripTarget};
use crate::depth;
use crate::lighting::UNLIT;
use crate::rounding::{pixels_between, row_to_u16};
use crate::view::{CameraView, Columns};
use crate::wall_projection::{PlacedTexture, WallProjection};

/// A face that may hide sprites in a run of columns. Doom calls this a drawseg.
struct Occluder {
    edge: Edge,
    projection: WallProjection,
    columns: Columns,
    /// The index of this face's first clip window in `MaskedPass::windows`, or `None` for a solid wall.
    windows: Option<usize>,
}

/// The middle texture of an opening.
pub struct MiddleTexture {
    pub placed: PlacedTexture,
    /// The heights of the top and bottom edges, relative to the eye.
    pub heights: [f64; 2],
}

/// A middle texture that is waiting to be drawn.
struct MaskedWall {
    occluder: usize,
    placed: PlacedTexture,
    /// The heights of the top and bottom edges, relative to the eye.
    heights: [f64; 2],
    /// The index of the first column's flag in `MaskedPass::undrawn`.
    first_flag: usize,
}

/// How much of a sprite may be hidden by faces.
#[derive(PartialEq, Eq)]
enum Occlusion {
    None,
    Partial,
    Full,
}

pub struct MaskedPass {
    /// The occluders that cover any one column are in order from nearest to farthest.
    occluders: Vec<Occluder>,
    windows: Vec<[u16; 2]>,
    masked_walls: Vec<MaskedWall>,
    undrawn: Vec<bool>,
    billboards: Vec<Billboard>,
    /// Scratch buffer: for each frame column, the rows in which the current sprite may be drawn.
    sprite_windows: Vec<[u16; 2]>,
    batch: Vec<Column>,
}

impl MaskedPass {
    pub fn new(view: &CameraView, columns: usize) -> Self {
        Self {
            occluders: Vec::with_capacity(4 * columns),
            windows: Vec::with_capacity(64 * columns),
            masked_walls: Vec::with_capacity(columns),
            undrawn: Vec::with_capacity(16 * columns),
            billboards: Vec::new(),
            sprite_windows: vec![[0; 2]; view.width],
            batch: Vec::with_capacity(columns),
        }
    }

    pub fn add_solid_wall(&mut self, edge: Edge, projection: WallProjection, columns: Columns) {
        self.occluders.push(Occluder { edge, projection, columns, windows: None });
    }

    pub fn add_opening(
        &mut self,
        edge: Edge,
        projection: WallProjection,
        columns: Columns,
        clip: &ClipWindows,
        middle: Option<MiddleTexture>,
    ) {
        if let Some(MiddleTexture { placed, heights }) = middle {
            self.masked_walls.push(MaskedWall {
                occluder: self.occluders.len(),
                placed,
                heights,
                first_flag: self.undrawn.len(),
            });
            self.undrawn.resize(self.undrawn.len() + columns.len(), true);
        }
        self.occluders.push(Occluder { edge, projection, columns: columns.clone(), windows: Some(self.windows.len()) });
        let windows = clip.top[columns.clone()].iter().zip(&clip.bottom[columns]);
        self.windows.extend(windows.map(|(&top, &bottom)| [row_to_u16(top), row_to_u16(bottom)]));
    }

    /// Draws the sprites and the masked walls, and then removes all the faces that were added.
    pub fn draw(&mut self, context: &DrawContext<'_>, rasterizer: &mut Rasterizer, target: &mut StripTarget<'_>) {
        let mut billboards = std::mem::take(&mut self.billboards);
        Billboard::gather(context, target.strip.columns(), &mut billboards);
        for billboard in billboards.drain(..) {
            // Do this even for a hidden sprite. Otherwise the order in which masked walls are drawn would depend on the
            // strip.
            self.draw_masked_walls(context, Some(&billboard), rasterizer, target);
            let Some(mut blit) = billboard.blit(context) else { continue };
            match self.clip_sprite(&context.view, &billboard) {
                Occlusion::None => {}
                Occlusion::Partial => blit.windows = Some(&self.sprite_windows),
                Occlusion::Full => continue,
            }
            if billboard.is_shadow {
                let colours = &context.materials.colours;
                let milliseconds = context.scene.milliseconds;
                let blit = Blit { light: UNLIT, ..blit };
                rasterizer.draw_translucent_blit(&mut target.strip, &blit, |texel| {
                    raster::fuzz_table(&colours.light, texel, milliseconds)
                });
            } else if billboard.opacity < FULL_OPACITY {
                rasterizer.draw_translucent_blit(
                    &mut target.strip,
                    &blit,
                    context.materials.colours.blend_tables(billboard.opacity),
                );
            } else {
                rasterizer.draw_blit(&mut target.strip, &blit);
                if let Some(depths) = &mut target.depths {
                    rasterizer.write_blit_depth(depths, &blit, depth::encode(billboard.depth));
                }
            }
        }
        self.draw_masked_walls(context, None, rasterizer, target);
        self.billboards = billboards;
        self.occluders.clear();
        self.windows.clear();
        self.masked_walls.clear();
        self.undrawn.clear();
    }

    /// Returns how much of the sprite is hidden. Fills `sprite_windows` if any face is in front of the sprite.
    fn clip_sprite(&mut self, view: &CameraView, sprite: &Billboard) -> Occlusion {
        let mut occlusion = Occlusion::None;
        let mut visible_columns = sprite.columns.len();
        for occluder in &self.occluders {
            let Some(hidden) = occluder.columns_in_front(sprite) else { continue };
            if !occluder.may_hide(view, sprite) {
                continue;
            }
            if occlusion == Occlusion::None {
                occlusion = Occlusion::Partial;
                self.sprite_windows[sprite.columns.clone()].fill([0, view.height as u16]);
            }
            let remaining = &mut self.sprite_windows[hidden.clone()];
            match occluder.windows {
                Some(first) => remaining
                    .copy_from_slice(&self.windows[first + hidden.start - occluder.columns.start..][..hidden.len()]),
                None => remaining.fill([0, 0]),
            }
            visible_columns -= remaining.iter().filter(|[top, bottom]| top >= bottom).count();
            if visible_columns == 0 {
                return Occlusion::Full;
            }
        }
        occlusion
    }

    /// Draws the undrawn columns of masked walls that are behind `sprite`. If `sprite` is `None`, draws all undrawn
    /// columns.
    fn draw_masked_walls(
        &mut self,
        context: &DrawContext<'_>,
        sprite: Option<&Billboard>,
        rasterizer: &mut Rasterizer,
        target: &mut StripTarget<'_>,
    ) {
        let view = &context.view;
        for wall in self.masked_walls.iter().rev() {
            let occluder = &self.occluders[wall.occluder];
            let columns = overlap(&occluder.columns, sprite.map_or(&occluder.columns, |sprite| &sprite.columns));
            let is_all_in_front =
                || sprite.and_then(|sprite| occluder.columns_in_front(sprite)).as_ref() == Some(&columns);
            let Some(windows) = occluder.windows else { continue };
            if columns.is_empty() || is_all_in_front() {
                continue;
            }
            let texture = context.materials.texture(wall.placed.texture_index);
            self.batch.clear();
            for x in columns.filter(|&x| sprite.is_none_or(|sprite| !occluder.is_nearer(x, sprite))) {
                let index = x - occluder.columns.start;
                if std::mem::take(&mut self.undrawn[wall.first_flag + index]) {
                    let scale = view.focal[1] * occluder.projection.inverse_depth(x);
                    let edges = wall.heights.map(|height| view.horizon - height * scale);
                    if let Some([top, bottom]) = pixels_between(edges, self.windows[windows + index]) {
                        self.batch.push(wall.placed.column(view, texture, x, top, bottom));
                    }
                }
            }
            rasterizer.draw_masked_columns(&mut target.strip, &context.materials.textures, &self.batch);
            if let Some(depths) = &mut target.depths {
                rasterizer.write_masked_depths(depths, &context.materials.textures, &self.batch, |column| {
                    depth::of_wall(view, column)
                });
            }
        }
    }
}

impl Occluder {
    /// Returns whether this face is allowed to hide the sprite. A sprite is flat and turns to face the eye, so its edge
    /// may enter a wall that it stands beside. Such a wall must not clip the sprite.
    fn may_hide(&self, view: &CameraView, sprite: &Billboard) -> bool {
        self.edge.side(sprite.at) < 0
            || [self.edge.start, self.edge.end].iter().all(|&end| view.ahead_and_right(end)[0] < sprite.depth)
    }

    /// Returns the columns in which this face is nearer than the sprite. Depth changes in only one direction along a
    /// face. So these columns form one run, which includes an end of the range that the face and the sprite share.
    #[inline]
    fn columns_in_front(&self, sprite: &Billboard) -> Option<Columns> {
        let shared = overlap(&self.columns, &sprite.columns);
        if shared.is_empty() {
            return None;
        }
        let is_nearer = |x: &usize| self.is_nearer(*x, sprite);
        match (is_nearer(&shared.start), is_nearer(&(shared.end - 1))) {
            (false, false) => None,
            (true, true) => Some(shared),
            (true, false) => Some(shared.start..shared.start + shared.take_while(is_nearer).count()),
            (false, true) => Some(shared.end - shared.clone().rev().take_while(is_nearer).count()..shared.end),
        }
    }

    #[inline]
    fn is_nearer(&self, x: usize, sprite: &Billboard) -> bool {
        self.projection.inverse_depth(x) * sprite.depth > 1.0
    }
}

fn overlap(a: &Columns, b: &Columns) -> Columns {
    a.start.max(b.start)..a.end.min(b.end)
}
