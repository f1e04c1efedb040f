//! The masked pass: draws sprites and masked (see-through) walls over the solid world, from back to front.
//!
//! Each face that narrowed a clip window is recorded, together with the window that remained. In each column, a sprite
//! is clipped to the window of the farthest face that is in front of the sprite.

use pilaster_api::host::FULL_OPACITY;
use raster::{BLOCK_WIDTH, Blit, ColumnBlock, Lanes, TILE_WIDTH, each_lane};
use world::Edge;

use crate::billboard::Billboard;
use crate::blocks::{BlockRows, blocks_of};
use crate::clip::ClipWindows;
use crate::context::{DrawContext, StripTarget};
use crate::decoration::{DecoratedWallId, WallPart};
use crate::depth;
use crate::lighting::UNLIT;
use crate::painter::Painter;
use crate::rounding::pixels_between;
use crate::view::{CameraView, Columns};
use crate::wall_projection::WallProjection;

/// A face that may hide sprites in a run of columns. Doom calls this a drawseg.
struct Occluder {
    edge: Edge,
    projection: WallProjection,
    columns: Columns,
    /// The index of the lane with this face's first clip window in `MaskedPass::windows`, or `None` for a solid wall.
    windows: Option<usize>,
}

/// The middle texture of an opening.
pub struct MiddleTexture {
    pub part: WallPart,
    /// The heights of the top and bottom edges, relative to the eye.
    pub heights: [f64; 2],
}

/// A middle texture that is waiting to be drawn.
struct MaskedWall {
    occluder: usize,
    part: WallPart,
    /// What lies on the wall. This is found when drawing starts.
    decoration: Option<DecoratedWallId>,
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
    windows: Vec<Lanes<[u16; 2]>>,
    masked_walls: Vec<MaskedWall>,
    undrawn: Vec<bool>,
    billboards: Vec<Billboard>,
    /// Scratch buffer: for each frame column, the rows in which the current sprite may be drawn.
    sprite_windows: Vec<[u16; 2]>,
    /// Scratch buffer: the columns of one masked wall.
    batch: Vec<ColumnBlock>,
}

impl MaskedPass {
    pub fn new(view: &CameraView) -> Self {
        let columns = view.width;
        Self {
            occluders: Vec::with_capacity(4 * columns),
            windows: Vec::with_capacity(16 * columns),
            masked_walls: Vec::with_capacity(columns),
            undrawn: Vec::with_capacity(16 * columns),
            billboards: Vec::with_capacity(columns),
            sprite_windows: vec![[0; 2]; view.width],
            batch: Vec::with_capacity(columns.div_ceil(BLOCK_WIDTH)),
        }
    }

    pub fn add_solid_wall(&mut self, edge: Edge, projection: WallProjection, columns: Columns) {
        self.occluders.push(Occluder { edge, projection, columns, windows: None });
    }

    #[inline(always)]
    pub fn add_opening(
        &mut self,
        edge: Edge,
        projection: WallProjection,
        columns: Columns,
        clip: &ClipWindows,
        middle: Option<MiddleTexture>,
    ) {
        if let Some(MiddleTexture { part, heights }) = middle {
            self.masked_walls.push(MaskedWall {
                occluder: self.occluders.len(),
                part,
                decoration: None,
                heights,
                first_flag: self.undrawn.len(),
            });
            self.undrawn.resize(self.undrawn.len() + columns.len(), true);
        }
        let first_window = self.windows.len() * BLOCK_WIDTH + columns.start % BLOCK_WIDTH;
        for block in blocks_of(&columns) {
            let windows = clip.windows(block);
            self.windows.push(each_lane(|lane| [windows.top[lane] as u16, windows.bottom[lane] as u16]));
        }
        self.occluders.push(Occluder { edge, projection, columns, windows: Some(first_window) });
    }

    /// Yields the faces that have been added, each with its columns.
    pub fn faces(&self) -> impl Iterator<Item = (&WallProjection, &Columns)> {
        self.occluders.iter().map(|occluder| (&occluder.projection, &occluder.columns))
    }

    /// Draws the sprites and the masked walls, and then removes all the faces that were added.
    ///
    /// `is_enclosed` says that the faces have closed every column of the strip.
    pub fn draw(
        &mut self,
        context: &DrawContext<'_>,
        is_enclosed: bool,
        painter: &mut Painter,
        target: &mut StripTarget<'_>,
    ) {
        for wall in &mut self.masked_walls {
            wall.decoration = painter.decorator.add_wall(context, &wall.part);
        }
        let mut billboards = std::mem::take(&mut self.billboards);
        let max_depth = if is_enclosed { self.max_face_depth(&context.view) } else { f64::INFINITY };
        Billboard::gather(context, target.strip.columns(), max_depth, &mut billboards);
        for billboard in billboards.drain(..) {
            // Do this even for a hidden sprite. Otherwise the order in which masked walls are drawn would depend on the
            // strip.
            self.draw_masked_walls(context, Some(&billboard), painter, target);
            let Some(mut blit) = billboard.blit(context) else { continue };
            match self.clip_sprite(&context.view, &billboard) {
                Occlusion::None => {}
                Occlusion::Partial => blit.windows = Some(&self.sprite_windows),
                Occlusion::Full => continue,
            }
            let Painter { rasterizer, decorator } = painter;
            let lit_colours = billboard
                .lit_centre
                .and_then(|centre| decorator.sprite_colours(context, centre, blit.texture, billboard.light));
            if let Some(table) = &lit_colours {
                blit.colours = blit.colours.replaced_by(table);
            }
            if billboard.is_shadow {
                let colours = &context.materials.colours;
                let milliseconds = context.scene.milliseconds;
                let blit = Blit { colours: blit.texture.light(UNLIT), ..blit };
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
        self.draw_masked_walls(context, None, painter, target);
        self.billboards = billboards;
        self.occluders.clear();
        self.windows.clear();
        self.masked_walls.clear();
        self.undrawn.clear();
    }

    /// Returns a depth at which a sprite is behind both ends of every face.
    fn max_face_depth(&self, view: &CameraView) -> f64 {
        let ends = self.occluders.iter().flat_map(|occluder| [occluder.edge.start, occluder.edge.end]);
        ends.map(|end| view.ahead_and_right(end)[0]).fold(0.0, f64::max) + 1.0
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
                Some(first) => remaining.copy_from_slice(
                    &self.windows.as_flattened()[first + hidden.start - occluder.columns.start..][..hidden.len()],
                ),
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
        painter: &mut Painter,
        target: &mut StripTarget<'_>,
    ) {
        let view = &context.view;
        let Painter { rasterizer, decorator } = painter;
        for wall in self.masked_walls.iter().rev() {
            let occluder = &self.occluders[wall.occluder];
            let columns = overlap(&occluder.columns, sprite.map_or(&occluder.columns, |sprite| &sprite.columns));
            let is_all_in_front =
                || sprite.and_then(|sprite| occluder.columns_in_front(sprite)).as_ref() == Some(&columns);
            let Some(windows) = occluder.windows else { continue };
            if columns.is_empty() || is_all_in_front() {
                continue;
            }
            let texture = context.materials.texture(wall.part.placed.texture_index);
            self.batch.clear();
            for block in blocks_of(&columns) {
                let mut top = Lanes::default();
                let mut bottom = Lanes::default();
                for x in overlap(&columns, &(block * BLOCK_WIDTH..(block + 1) * BLOCK_WIDTH)) {
                    let index = x - occluder.columns.start;
                    let is_behind = sprite.is_none_or(|sprite| !occluder.is_nearer(x, sprite));
                    if is_behind && std::mem::take(&mut self.undrawn[wall.first_flag + index]) {
                        let scale = view.focal[1] * occluder.projection.inverse_depth(x);
                        let edges = wall.heights.map(|height| view.horizon_row() - height * scale);
                        let rows = pixels_between(edges, self.windows.as_flattened()[windows + index]);
                        [top[x % BLOCK_WIDTH], bottom[x % BLOCK_WIDTH]] = rows.unwrap_or_default().map(i32::from);
                    }
                }
                let rows = BlockRows::new(&top, &bottom);
                if rows.used_lanes != 0 {
                    self.batch.push(wall.part.placed.block(view, texture, block, rows));
                }
            }
            let textures = &context.materials.textures;
            let translucency = context.extras.looks.translucent_lines.get(wall.part.face.line().0);
            for blocks in self.batch.chunk_by(|a, b| usize::from(a.left ^ b.left) < TILE_WIDTH) {
                for block in blocks {
                    decorator.draw_columns(context, wall.decoration, block, rasterizer);
                }
                if let Some(table) = translucency {
                    let table = &context.materials.blend_tables[table.0 as usize];
                    rasterizer.blend_masked_tile(&mut target.strip, textures, blocks, table);
                    continue;
                }
                rasterizer.copy_masked_tile(&mut target.strip, textures, blocks);
                if let Some(depths) = &mut target.depths {
                    let scale = wall.part.placed.scale[1];
                    rasterizer
                        .write_masked_depths(depths, textures, blocks, |column| depth::of_wall(view, column, scale));
                }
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
