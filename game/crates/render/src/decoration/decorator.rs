//! Draws the walls, planes and sprites of one strip with their lights and decals.

use raster::{ColourTable, ColumnBlock, FrameStrip, Rasterizer, TILE_WIDTH, Texture};

use super::planes::{PlaneDecorator, PlaneRuns};
use super::shading::TexelShader;
use super::sprites;
use super::surface::EFFECT_CAPACITY;
use super::walls::{DecoratedWallId, WallDecorator, WallPart};
use crate::context::DrawContext;
use crate::view::{CameraView, Columns};
use crate::wall_projection::WallProjection;

pub struct Decorator {
    /// For each tile, one divided by the greatest depth that the tile shows.
    least_inverse_depths: Vec<f64>,
    /// The indices of the visible lights that are not wholly behind this strip's walls.
    lights: Vec<usize>,
    shader: TexelShader,
    /// The wall that is the shader's surface, if a wall is.
    selected_wall: Option<DecoratedWallId>,
    walls: WallDecorator,
    planes: PlaneDecorator,
}

impl Decorator {
    pub fn new(view: &CameraView) -> Self {
        Self {
            least_inverse_depths: vec![0.0; view.width.div_ceil(TILE_WIDTH)],
            lights: Vec::with_capacity(EFFECT_CAPACITY),
            shader: TexelShader::new(),
            selected_wall: None,
            walls: WallDecorator::new(view),
            planes: PlaneDecorator::new(view),
        }
    }

    /// Gets ready to draw a strip, given all the faces that it shows.
    pub fn start_frame<'a>(
        &mut self,
        context: &DrawContext<'_>,
        faces: impl Iterator<Item = (&'a WallProjection, &'a Columns)>,
    ) {
        let lights = &context.effects.lights;
        self.shader.surface.shadow_volumes.start_frame(lights.len(), context.scene.map.lines.len());
        self.selected_wall = None;
        self.walls.start_frame();
        self.lights.clear();
        if lights.is_empty() {
            return;
        }
        self.least_inverse_depths.fill(f64::INFINITY);
        for (projection, columns) in faces {
            for tile in tiles_of(columns) {
                let ends = [columns.start.max(tile * TILE_WIDTH), columns.end.min((tile + 1) * TILE_WIDTH) - 1];
                let least = &mut self.least_inverse_depths[tile];
                *least = ends.map(|x| projection.inverse_depth(x)).into_iter().fold(*least, f64::min);
            }
        }
        for (index, light) in lights.iter().enumerate() {
            let nearest = light.square.depth - light.square.half_side;
            let tiles = &self.least_inverse_depths[tiles_of(&light.columns)];
            if tiles.iter().any(|&inverse_depth| inverse_depth.is_finite() && nearest * inverse_depth < 1.0) {
                self.lights.push(index);
            }
        }
    }

    /// Finds what may lie on a wall. Returns `None` if nothing does.
    pub fn add_wall(&mut self, context: &DrawContext<'_>, part: &WallPart) -> Option<DecoratedWallId> {
        self.walls.add(context, &self.lights, part)
    }

    /// Draws a block of columns into the rasterizer's tile. `wall` is what [`add_wall`](Self::add_wall) returned.
    #[inline]
    pub fn draw_columns(
        &mut self,
        context: &DrawContext<'_>,
        wall: Option<DecoratedWallId>,
        block: &ColumnBlock,
        rasterizer: &mut Rasterizer,
    ) {
        let Some(id) = wall else { return rasterizer.draw_columns(block, context.materials.texture(block.texture)) };
        if self.selected_wall.replace(id) != wall {
            self.walls.select(context, &mut self.shader, id);
        }
        self.walls.draw(context, &mut self.shader, id, block, rasterizer);
    }

    /// Decorates runs of a plane, which must already have been drawn.
    pub fn decorate_plane(
        &mut self,
        context: &DrawContext<'_>,
        runs: &PlaneRuns<'_>,
        rasterizer: &Rasterizer,
        strip: &mut FrameStrip<'_>,
    ) {
        self.selected_wall = None;
        if self.planes.select(context, &mut self.shader, &self.lights, runs) {
            self.planes.draw(context, &mut self.shader, runs, rasterizer, strip);
        }
    }

    /// Returns a sprite's colour table, or `None` if no coloured light reaches its centre. `light` is the light table
    /// that the sprite would otherwise have.
    pub fn sprite_colours(
        &mut self,
        context: &DrawContext<'_>,
        centre: [f64; 3],
        texture: &Texture,
        light: u8,
    ) -> Option<ColourTable> {
        self.selected_wall = None;
        sprites::sprite_colours(context, &mut self.shader, centre, texture, light)
    }
}

fn tiles_of(columns: &Columns) -> std::ops::Range<usize> {
    columns.start / TILE_WIDTH..columns.end.div_ceil(TILE_WIDTH)
}
