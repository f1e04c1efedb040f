//! The cache of decorated texels for the floor or ceiling that is being drawn. A cell is shaded when a span first needs
//! it. Nothing is kept from one plane or frame to the next.

use raster::{DecoratedPlane, FrameStrip, Lanes, Rasterizer, Span, Texture, each_lane, lane_numbers};

use super::shading::{TexelGroup, TexelShader};
use super::surface::TexelGrid;
use crate::context::DrawContext;
use crate::lighting::{PLANE_BAND_DEPTH, Shade};
use crate::materials::TextureIndex;
use crate::rounding::{round_to_i32, round_to_i64};
use crate::view::CameraView;

const CELL_SIZE: usize = DecoratedPlane::CELL_SIZE;
const CELLS: [usize; 2] = DecoratedPlane::CELLS;
/// The cache repeats, so a longer span than this, in texels, could need two cells that share one place in it.
const LONGEST_SPAN: i64 = ((CELLS[1] - 3) * CELL_SIZE) as i64;

/// What one row of the cache's cells holds.
#[derive(Clone, Copy, Default)]
struct CellRow {
    /// The value of `PlaneCells::plane_number` when the cells were shaded.
    plane_number: u64,
    /// The position of the first cell that the two masks describe, counted in cells.
    first_column: i32,
    row: i32,
    /// One bit for each cell that is in the cache.
    loaded: u64,
    /// One bit for each of those that something reaches. The others are all holes.
    decorated: u64,
}

pub struct PlaneCells {
    texels: DecoratedPlane,
    rows: [CellRow; CELLS[1]],
    /// Goes up for each plane, which empties the cache.
    plane_number: u64,
    /// The cache's rows are the texture's columns. Spans are faster if they run mostly along the cache's rows.
    is_transposed: bool,
    shade: Shade,
    texture_index: TextureIndex,
}

impl PlaneCells {
    pub fn new() -> Self {
        Self {
            texels: DecoratedPlane::new(),
            rows: [CellRow::default(); CELLS[1]],
            plane_number: 0,
            is_transposed: false,
            shade: Shade::new(0),
            texture_index: 0,
        }
    }

    pub fn start_plane(&mut self, context: &DrawContext<'_>, shade: Shade, texture_index: TextureIndex) {
        self.texels.set_hole(context.materials.cube.spare_index);
        self.plane_number += 1;
        self.is_transposed = context.view.right[0].abs() < context.view.right[1].abs();
        self.shade = shade;
        self.texture_index = texture_index;
    }

    /// Converts `[u, v]` to the cache's `[along, across]`, or back.
    #[inline(always)]
    fn swapped<Value>(&self, [first, second]: [Value; 2]) -> [Value; 2] {
        if self.is_transposed { [second, first] } else { [first, second] }
    }

    /// Draws the decorated texels of a magnified span.
    pub fn draw_span(
        &mut self,
        context: &DrawContext<'_>,
        shader: &mut TexelShader,
        span: Span,
        rasterizer: &Rasterizer,
        strip: &mut FrameStrip<'_>,
    ) {
        let mut part = Span { start: self.swapped(span.start), step: self.swapped(span.step), ..span };
        let fastest_step = part.step[0].abs().max(part.step[1].abs());
        let width = (span.right - span.left) as i64;
        let most_pixels =
            if width * fastest_step <= LONGEST_SPAN << 16 { width } else { (LONGEST_SPAN << 16) / fastest_step };
        while part.left < span.right {
            part.right = span.right.min(part.left + most_pixels as usize);
            if self.load_cells(context, shader, &part) {
                rasterizer.draw_decorated_span(strip, &self.texels, &part);
            }
            let pixels = (part.right - part.left) as i64;
            part.start = [0, 1].map(|axis| part.start[axis] + part.step[axis] * pixels);
            part.left = part.right;
        }
    }

    /// Makes sure that the cache holds every cell that a span crosses. Returns whether any of them is decorated.
    fn load_cells(&mut self, context: &DrawContext<'_>, shader: &mut TexelShader, span: &Span) -> bool {
        /// Positions are shifted by this to give cells.
        const CELL_SHIFT: u32 = 16 + CELL_SIZE.ilog2();
        /// This covers the rounding of the span's slope, in fixed point.
        const MARGIN: i64 = 64;

        let last_pixel = (span.right - span.left - 1) as i64;
        let mut ends = [span.start, [0, 1].map(|axis| span.start[axis] + span.step[axis] * last_pixel)];
        if span.step[1] < 0 {
            ends.reverse();
        }
        let [[first_along, first_across], [last_along, last_across]] = ends;
        let first_row = first_across >> CELL_SHIFT;
        let last_row = last_across >> CELL_SHIFT;
        let slope = if first_row == last_row { 0.0 } else { span.step[0] as f64 / span.step[1] as f64 };
        let along_per_row = round_to_i64(slope * f64::from(1 << CELL_SHIFT));
        let mut entry = first_along;
        let mut exit = first_along + round_to_i64(slope * (((first_row + 1) << CELL_SHIFT) - first_across) as f64);
        let mut is_decorated = false;
        for row in first_row..last_row + 1 {
            if row == last_row {
                exit = last_along;
            }
            let columns =
                [entry.min(exit) - MARGIN, entry.max(exit) + MARGIN].map(|along| (along >> CELL_SHIFT) as i32);
            is_decorated |= self.load_row(context, shader, row as i32, columns);
            entry = exit;
            exit += along_per_row;
        }
        is_decorated
    }

    /// Makes sure that the cache holds the cells from `first` to `last` of one row. Returns whether any is decorated.
    #[inline(always)]
    fn load_row(
        &mut self,
        context: &DrawContext<'_>,
        shader: &mut TexelShader,
        row: i32,
        [first, last]: [i32; 2],
    ) -> bool {
        let index = row as usize % CELLS[1];
        let cells = &mut self.rows[index];
        let has_room = first >= cells.first_column && last < cells.first_column + CELLS[0] as i32;
        if cells.plane_number != self.plane_number || cells.row != row || !has_room {
            let first_column = first.midpoint(last) - CELLS[0] as i32 / 2;
            *cells = CellRow { plane_number: self.plane_number, first_column, row, loaded: 0, decorated: 0 };
        }
        let first_column = cells.first_column;
        let wanted = u64::MAX >> (63 - (last - first)) << (first - first_column);
        let mut missing = wanted & !cells.loaded;
        cells.loaded |= wanted;
        while missing != 0 {
            let bit = missing.trailing_zeros();
            missing &= missing - 1;
            let is_decorated = self.load_cell(context, shader, [first_column + bit as i32, row]);
            self.rows[index].decorated |= u64::from(is_decorated) << bit;
        }
        self.rows[index].decorated & wanted != 0
    }

    /// Shades one cell, and returns whether anything reaches it.
    #[inline(never)]
    fn load_cell(&mut self, context: &DrawContext<'_>, shader: &mut TexelShader, cell: [i32; 2]) -> bool {
        let place = [cell[0] as usize % CELLS[0], cell[1] as usize % CELLS[1]];
        let hole = context.materials.cube.spare_index;
        let first = self.swapped(cell).map(|cells| cells.wrapping_mul(CELL_SIZE as i32));
        let last = first.map(|texel| texel + (CELL_SIZE as i32 - 1));
        if !shader.patch.select(context, &shader.surface, first, last) {
            self.texels.set_cell(place, &[[hole; CELL_SIZE]; CELL_SIZE]);
            return false;
        }
        let texture = context.materials.texture(self.texture_index);
        context.kernels.run(
            #[inline(always)]
            || self.gather_texels(&context.view, shader, texture, first),
        );
        let texels = shader.shade(context, texture, Some(hole));
        self.texels.set_cell(place, texels.first_chunk().expect("each row of the cell is one group"));
        true
    }

    /// Gives the shader the texels of the cell whose first texel is `[column, row]`, one cache row at a time.
    #[inline(always)]
    fn gather_texels(&self, view: &CameraView, shader: &mut TexelShader, texture: &Texture, [column, row]: [i32; 2]) {
        let lights = self.light_tables(view, &shader.surface.grid, [column, row]);
        let size = [texture.width(), texture.height()];
        let [along, mut across] = self.swapped([column.rem_euclid(size[0] as i32), row.rem_euclid(size[1] as i32)]);
        let [_, line_count] = self.swapped(size);
        let numbers = lane_numbers();
        let [column_step, row_step] = self.swapped([1, 0]);
        let mut columns = each_lane(|lane| column + numbers[lane] * column_step);
        let mut rows = each_lane(|lane| row + numbers[lane] * row_step);
        for lights in &lights {
            let texels = if self.is_transposed {
                texture.texels_down(across as u32, along as u32)
            } else {
                texture.texels_across(along as u32, across as u32)
            };
            shader.push(TexelGroup { columns, rows, texels, lights });
            columns = each_lane(|lane| columns[lane] + row_step);
            rows = each_lane(|lane| rows[lane] + column_step);
            across = if across + 1 == line_count as i32 { 0 } else { across + 1 };
        }
    }

    /// Returns the sector's light table for each texel of a cell, which depends on the texel's depth.
    #[inline(always)]
    fn light_tables(&self, view: &CameraView, grid: &TexelGrid, [column, row]: [i32; 2]) -> [Lanes<u8>; CELL_SIZE] {
        let eye = view.eye.units();
        let origin_depth = (grid.origin[0] - eye[0]) * view.forward[0] + (grid.origin[1] - eye[1]) * view.forward[1];
        let per_column = f64::from(grid.texel_size[0]) * view.forward[0];
        let per_row = -f64::from(grid.texel_size[1]) * view.forward[1];
        let corner_depth = origin_depth + f64::from(column) * per_column + f64::from(row) * per_row;
        // Subtracting a half makes the rounding go down.
        let corner_band = (corner_depth / PLANE_BAND_DEPTH - 0.5) as f32;
        let [per_lane, per_line] = self.swapped([per_column, per_row].map(|depth| (depth / PLANE_BAND_DEPTH) as f32));
        let numbers = lane_numbers();
        let first_line = each_lane(|lane| corner_band + numbers[lane] as f32 * per_lane);
        let mut lights = [Lanes::default(); CELL_SIZE];
        for (line, lights) in (0_u8..).zip(&mut lights) {
            let bands = each_lane(|lane| round_to_i32(first_line[lane] + f32::from(line) * per_line) as f32);
            *lights = each_lane(|lane| self.shade.plane_light_in_band(bands[lane]));
        }
        lights
    }
}
