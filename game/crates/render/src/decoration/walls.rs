//! Decorates the columns of walls.
//!
//! The decorated texels of a block are put in a scratch buffer, and the block is then drawn from that buffer in place of
//! its texture. Neighbouring columns that show the same texels share one line of the buffer.

use std::ops::Range;

use pilaster_api::world::Glow;
use raster::{
    BLOCK_WIDTH, ColourLookup, ColumnBlock, DecoratedColumns, Lanes, Rasterizer, TEXEL, each_lane, lane_numbers,
};
use world::FaceId;

use super::shading::{GROUPS_AT_ONCE, TexelGroup, TexelShader};
use super::surface::{EFFECT_CAPACITY, TexelGrid};
use crate::context::DrawContext;
use crate::rounding::{floor_to_i32, round};
use crate::view::{CameraView, Columns};
use crate::wall_projection::PlacedTexture;

const ONE_TEXEL: u32 = TEXEL as u32;

/// An upper, middle or lower wall, in a run of columns that use one mipmap level.
#[derive(Clone)]
pub struct WallPart {
    pub face: FaceId,
    pub placed: PlacedTexture,
    pub columns: Columns,
}

/// A wall part that may have something on it.
struct DecoratedWall {
    part: WallPart,
    /// A range of `WallDecorator::light_indices`.
    lights: Range<usize>,
    /// A range of the frame's wall decals.
    decals: Range<usize>,
    glow: Option<Glow>,
    floor: f64,
}

/// Identifies a wall that has been added to a [`WallDecorator`] in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DecoratedWallId(u32);

/// One line of the scratch buffer: `count` texels down one texture column.
#[derive(Clone, Copy, Default)]
struct TexelLine {
    /// The column and the first row, counted through a texture that repeats without end.
    column: i32,
    row: i32,
    /// The same column and row within the texture. The row is in fixed point.
    u: u32,
    v: u32,
    /// The distance from one of the line's texels to the next, in fixed point. This is one texel, unless the wall is so
    /// far away that its pixels skip texels.
    step: u32,
    count: u32,
    light: u8,
}

impl TexelLine {
    /// Returns the row of the line's texel number `index`.
    #[inline(always)]
    fn row_at(&self, index: u32) -> i32 {
        let fraction = self.v % ONE_TEXEL + index * (self.step % ONE_TEXEL);
        self.row.wrapping_add((index * (self.step >> 16) + (fraction >> 16)) as i32)
    }

    #[inline(always)]
    fn group_count(&self) -> usize {
        (self.count as usize).div_ceil(BLOCK_WIDTH)
    }
}

pub struct WallDecorator {
    walls: Vec<DecoratedWall>,
    light_indices: Vec<usize>,
    lines: Vec<TexelLine>,
    /// Scratch buffer: for each group of texels that is being shaded, its line and its place in that line.
    destinations: Vec<[usize; 2]>,
    texels: DecoratedColumns,
}

impl WallDecorator {
    pub fn new(view: &CameraView) -> Self {
        Self {
            walls: Vec::with_capacity(4 * EFFECT_CAPACITY),
            light_indices: Vec::with_capacity(16 * EFFECT_CAPACITY),
            lines: Vec::with_capacity(BLOCK_WIDTH),
            destinations: Vec::with_capacity(GROUPS_AT_ONCE),
            texels: DecoratedColumns::new(view.height + 2 * BLOCK_WIDTH),
        }
    }

    pub fn start_frame(&mut self) {
        self.walls.clear();
        self.light_indices.clear();
    }

    /// Finds what may lie on a wall, trying the visible lights with the given indices. Returns `None` if nothing does.
    pub fn add(&mut self, context: &DrawContext<'_>, lights: &[usize], part: &WallPart) -> Option<DecoratedWallId> {
        let first_light = self.light_indices.len();
        if !lights.is_empty() {
            let edge = context.scene.map.edge(part.face);
            let [x, y] = edge.start.units();
            let [east, north] = direction(edge);
            for &index in lights {
                let visible = &context.effects.lights[index];
                let light = &visible.light;
                let in_front = (light.position[0] - x) * north - (light.position[1] - y) * east;
                let shares_columns =
                    visible.columns.start < part.columns.end && part.columns.start < visible.columns.end;
                if shares_columns && in_front > 0.0 && in_front < light.radius {
                    self.light_indices.push(index);
                }
            }
        }
        let lights = first_light..self.light_indices.len();
        let decals = context.effects.decals_on(part.face);
        let sector = context.scene.map.sides(part.face)?.0.sector.0 as usize;
        let glow = context.extras.floor_glows.get(sector).copied().flatten();
        if lights.is_empty() && decals.is_empty() && glow.is_none() {
            return None;
        }
        let floor = context.scene.sectors[sector].floor;
        self.walls.push(DecoratedWall { part: part.clone(), lights, decals, glow, floor });
        Some(DecoratedWallId(self.walls.len() as u32 - 1))
    }

    /// Makes a wall the shader's surface.
    pub fn select(&self, context: &DrawContext<'_>, shader: &mut TexelShader, id: DecoratedWallId) {
        let wall = &self.walls[id.0 as usize];
        shader.surface.reset(texel_grid(context, &wall.part));
        for &index in &self.light_indices[wall.lights.clone()] {
            shader.surface.add_light(context, index);
        }
        if let Some(glow) = &wall.glow {
            shader.surface.set_glow(context, wall.part.face, glow, wall.floor);
        }
        for on_wall in &context.effects.wall_decals[wall.decals.clone()] {
            shader.surface.add_decal(&on_wall.decal);
        }
    }

    /// Draws a block of a wall into the rasterizer's tile. The wall must be the one that was selected last.
    pub fn draw(
        &mut self,
        context: &DrawContext<'_>,
        shader: &mut TexelShader,
        id: DecoratedWallId,
        block: &ColumnBlock,
        rasterizer: &mut Rasterizer,
    ) {
        let decorated = context.kernels.run(
            #[inline(always)]
            || {
                let decorated = self.plan_lines(context, id, block);
                let [first, last] = self.corners();
                shader.patch.select(context, &shader.surface, first, last).then(
                    #[inline(always)]
                    || {
                        self.fill_lines(context, shader, block.texture);
                        decorated
                    },
                )
            },
        );
        match decorated {
            Some(decorated) => rasterizer.draw_decorated_columns(&decorated, &self.texels),
            None => rasterizer.draw_columns(block, context.materials.texture(block.texture)),
        }
    }

    /// Chooses the lines that a block needs, and returns the block that draws from them.
    #[inline(always)]
    fn plan_lines(&mut self, context: &DrawContext<'_>, id: DecoratedWallId, block: &ColumnBlock) -> ColumnBlock {
        let placed = &self.walls[id.0 as usize].part.placed;
        let numbers = lane_numbers();
        let mut columns = Lanes::default();
        let mut rows = Lanes::default();
        for lane in 0..BLOCK_WIDTH {
            let x = (i32::from(block.left) + numbers[lane]) as usize;
            let start = placed.column_start(&context.view, x, block.top[lane].into());
            columns[lane] = floor_to_i32(round(start.u) * (1.0 / TEXEL));
            rows[lane] = floor_to_i32(round(start.v) * (1.0 / TEXEL));
        }

        self.lines.clear();
        let mut decorated = *block;
        for column in block.columns() {
            let lane = column.x % BLOCK_WIDTH;
            let pixels = column.rows().len() as u32;
            let raster::Column { u, v, step, light, .. } = column;
            let mut line = TexelLine { column: columns[lane], row: rows[lane], u, v, step, count: pixels, light };
            if step < ONE_TEXEL {
                line.step = ONE_TEXEL;
                line.count = ((v % ONE_TEXEL + (pixels - 1) * step) >> 16) + 1;
                let first_texel = self.share_or_push(line);
                decorated.v[lane] = first_texel * ONE_TEXEL + v % ONE_TEXEL;
            } else {
                self.lines.push(line);
                decorated.v[lane] = 0;
                decorated.step[lane] = ONE_TEXEL;
            }
            decorated.u[lane] = self.lines.len() as u32 - 1;
        }
        decorated
    }

    /// Adds a line that skips no texels, or makes the last line cover it too. Returns where its first texel is in the
    /// last line.
    #[inline(always)]
    fn share_or_push(&mut self, line: TexelLine) -> u32 {
        if let Some(last) = self.lines.last_mut()
            && (last.column, last.light, last.step) == (line.column, line.light, line.step)
            && let Ok(first_texel) = u32::try_from(line.row.wrapping_sub(last.row))
            && first_texel < BLOCK_WIDTH as u32
        {
            last.count = last.count.max(first_texel + line.count);
            return first_texel;
        }
        self.lines.push(line);
        0
    }

    /// Returns two opposite corners of the rectangle that holds all the lines' texels.
    #[inline(always)]
    fn corners(&self) -> [[i32; 2]; 2] {
        let mut first = [i32::MAX; 2];
        let mut last = [i32::MIN; 2];
        for line in &self.lines {
            first = [first[0].min(line.column), first[1].min(line.row)];
            last = [last[0].max(line.column), last[1].max(line.row_at(line.count - 1))];
        }
        [first, last]
    }

    /// Puts the lines' decorated texels in the scratch buffer.
    #[inline(always)]
    fn fill_lines(&mut self, context: &DrawContext<'_>, shader: &mut TexelShader, texture_index: u32) {
        let texture = context.materials.texture(texture_index);
        for (index, line) in self.lines.iter().enumerate() {
            texture.copy_column(line.u, line.v, line.step, &mut self.texels.line_mut(index)[..line.group_count()]);
        }
        let reached_rows = shader.patch.reached_rows(&shader.surface);
        let numbers = lane_numbers();
        for line_index in 0..self.lines.len() {
            let line = self.lines[line_index];
            let columns = [line.column; BLOCK_WIDTH];
            let lights = [line.light; BLOCK_WIDTH];
            for group in 0..line.group_count() {
                let texels = &mut self.texels.line_mut(line_index)[group];
                let first = (group * BLOCK_WIDTH) as u32;
                let last = first + BLOCK_WIDTH as u32 - 1;
                if line.row_at(last) < *reached_rows.start() || line.row_at(first) > *reached_rows.end() {
                    apply_light(texels, texture.light(line.light));
                    continue;
                }
                let rows = each_lane(|lane| line.row_at(first + numbers[lane] as u32));
                shader.push(TexelGroup { columns, rows, texels, lights: &lights });
                self.destinations.push([line_index, group]);
                if self.destinations.len() == GROUPS_AT_ONCE {
                    self.store_shaded(shader.shade(context, texture, None));
                }
            }
        }
        if !self.destinations.is_empty() {
            self.store_shaded(shader.shade(context, texture, None));
        }
    }

    #[inline(always)]
    fn store_shaded(&mut self, groups: &[Lanes<u8>]) {
        for (shaded, [line_index, group]) in groups.iter().zip(self.destinations.drain(..)) {
            self.texels.line_mut(line_index)[group] = *shaded;
        }
    }
}

/// Gives texels their usual colours. This is not inlined, because the compiler would then move texels byte by byte.
#[inline(never)]
fn apply_light(texels: &mut Lanes<u8>, light: ColourLookup<'_>) {
    for texel in texels {
        *texel = light.get(*texel);
    }
}

/// Returns the unit vector from an edge's start to its end.
fn direction(edge: world::Edge) -> [f64; 2] {
    let scale = 1.0 / edge.length();
    [0, 1].map(|axis| (edge.end.units()[axis] - edge.start.units()[axis]) * scale)
}

fn texel_grid(context: &DrawContext<'_>, WallPart { face, placed, .. }: &WallPart) -> TexelGrid {
    let edge = context.scene.map.edge(*face);
    let [x, y] = edge.start.units();
    let [east, north] = direction(edge);
    let [width, height] = placed.scale.map(f64::recip);
    let along = width / 2.0 - placed.u_offset;
    TexelGrid {
        origin: [x + east * along, y + north * along, context.view.eye_height + placed.top - height / 2.0],
        across: [east, north, 0.0],
        down: [0.0, 0.0, -1.0],
        normal: [north, -east, 0.0],
        texel_size: [width as f32, height as f32],
    }
}
