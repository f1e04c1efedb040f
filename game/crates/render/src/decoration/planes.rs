//! Decorates floors and ceilings. The decorated texels are drawn over the plain ones.
//!
//! Near the eye, many rows of the frame show the same texels. So those texels are shaded once, a cell at a time, and kept
//! in a cache that spans are drawn from. In the distance, pixels skip texels, so each pixel is shaded by itself.

use std::ops::Range;

use raster::{BLOCK_WIDTH, FrameStrip, Rasterizer, Span, TEXEL, TILE_WIDTH, Texture};
use raster::{each_lane, lane_numbers};

use super::plane_cells::PlaneCells;
use super::shading::{TexelGroup, TexelShader};
use super::surface::TexelGrid;
use crate::context::DrawContext;
use crate::materials::TextureIndex;
use crate::plane_projection::{PlaneKey, SpanStart};
use crate::rounding::{floor_to_i32, round_and_wrap, round_to_i64};
use crate::span_finder::RowRun;
use crate::view::CameraView;
use crate::visible_effects::ViewSquare;

/// Where a pixel covers more texels than this, it is less work to shade the pixels than the texels.
const MOST_TEXELS_PER_CACHED_PIXEL: f64 = 1.5;

/// Rows of one plane that are drawn from one texture or mipmap.
pub struct PlaneRuns<'a> {
    pub plane: &'a PlaneKey,
    pub texture_index: TextureIndex,
    pub runs: &'a [RowRun],
}

pub struct PlaneDecorator {
    /// For each frame row, one bit for each tile in which the present plane may have something on it.
    reached_tiles: Vec<u128>,
    cells: PlaneCells,
}

impl PlaneDecorator {
    pub fn new(view: &CameraView) -> Self {
        Self { reached_tiles: vec![0; view.height], cells: PlaneCells::new() }
    }

    /// Makes a plane the shader's surface, trying the visible lights with the given indices. Returns whether anything
    /// may lie on its runs. If so, call [`draw`](Self::draw) next.
    pub fn select(
        &mut self,
        context: &DrawContext<'_>,
        shader: &mut TexelShader,
        lights: &[usize],
        runs: &PlaneRuns<'_>,
    ) -> bool {
        let view = &context.view;
        let height = runs.plane.height();
        let decals = context.effects.decals_at_height(height);
        if runs.runs.is_empty() || (decals.is_empty() && lights.is_empty()) {
            return false;
        }
        let grid = texel_grid(context, runs);
        let margin = f64::from(grid.texel_size[0].max(grid.texel_size[1]));
        let bounds = RunBounds::new(runs.runs);
        self.reached_tiles[bounds.rows.clone()].fill(0);
        shader.surface.reset(grid);
        for &index in lights {
            let visible = &context.effects.lights[index];
            let in_front = (visible.light.position[2] - height) * grid.normal[2];
            if in_front > 0.0 && in_front < visible.light.radius {
                let radius = (visible.light.radius.powi(2) - in_front.powi(2)).sqrt();
                if self.mark(view, height, &bounds, ViewSquare { half_side: radius + margin, ..visible.square }) {
                    shader.surface.add_light(context, index);
                }
            }
        }
        for on_plane in decals {
            let square = ViewSquare { half_side: on_plane.decal.radius + margin, ..on_plane.square };
            if self.mark(view, height, &bounds, square) {
                shader.surface.add_decal(&on_plane.decal);
            }
        }
        !shader.surface.lights.is_empty() || !shader.surface.decals.is_empty()
    }

    /// Marks the tiles and rows that show a square on a plane. Returns whether any of them are within `bounds`.
    fn mark(&mut self, view: &CameraView, height: f64, bounds: &RunBounds, square: ViewSquare) -> bool {
        let columns = square.columns(view);
        let columns = columns.start.max(bounds.columns.start)..columns.end.min(bounds.columns.end);
        if columns.is_empty() {
            return false;
        }
        let row_at = |depth: f64| view.horizon + (view.eye_height - height) * view.focal[1] / depth.max(f64::EPSILON);
        let [near, far] = [square.depth - square.half_side, square.depth + square.half_side].map(row_at);
        let first_row = ((near.min(far) - 1.0) as usize).max(bounds.rows.start);
        let end_row = ((near.max(far) + 1.0) as usize).min(bounds.rows.end);
        let tiles = tile_mask(&columns);
        for row in self.reached_tiles.get_mut(first_row..end_row).unwrap_or_default() {
            *row |= tiles;
        }
        first_row < end_row
    }

    /// Draws the decorated texels of the plane that was selected last.
    pub fn draw(
        &mut self,
        context: &DrawContext<'_>,
        shader: &mut TexelShader,
        PlaneRuns { plane, texture_index, runs }: &PlaneRuns<'_>,
        rasterizer: &Rasterizer,
        strip: &mut FrameStrip<'_>,
    ) {
        let view = &context.view;
        let texture = context.materials.texture(*texture_index);
        let scale = context.materials.scale(*texture_index);
        self.cells.start_plane(context, plane.shade, *texture_index);
        for run in *runs {
            let y = run.y();
            let mut tiles = self.reached_tiles[y] & tile_mask(&(run.left()..run.right()));
            while tiles != 0 {
                let first_tile = tiles.trailing_zeros();
                let end_tile = first_tile + (tiles >> first_tile).trailing_ones();
                tiles &= u128::MAX << end_tile;
                let left = run.left().max(first_tile as usize * TILE_WIDTH);
                let right = run.right().min(end_tile as usize * TILE_WIDTH);
                let SpanStart { position, step, .. } = plane.span_start(view, scale, left, y);
                let span =
                    Span { y, left, right, start: position.map(round_to_i64), step: step.map(round_to_i64), light: 0 };
                let [width, length] = plane.pixel_size(view, y);
                if span.is_magnified() && width * length * scale[0] * scale[1] <= MOST_TEXELS_PER_CACHED_PIXEL {
                    self.cells.draw_span(context, shader, span, rasterizer, strip);
                } else {
                    let span = Span { light: plane.shade.plane_light(plane.depth(view, y)), ..span };
                    context.kernels.run(
                        #[inline(always)]
                        || shade_pixels(context, shader, texture, &span, strip),
                    );
                }
            }
        }
    }
}

/// The rectangle of the frame that holds some runs.
struct RunBounds {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl RunBounds {
    fn new(runs: &[RowRun]) -> Self {
        let mut columns = Range { start: usize::MAX, end: 0 };
        let mut rows = columns.clone();
        for run in runs {
            columns = columns.start.min(run.left())..columns.end.max(run.right());
            rows = rows.start.min(run.y())..rows.end.max(run.y() + 1);
        }
        Self { columns, rows }
    }
}

/// Returns one bit for each tile that holds some of `columns`. The widest frame has 120 tiles.
#[inline]
fn tile_mask(columns: &Range<usize>) -> u128 {
    (1 << columns.end.div_ceil(TILE_WIDTH)) - (1 << (columns.start / TILE_WIDTH))
}

fn texel_grid(context: &DrawContext<'_>, PlaneRuns { plane, texture_index, .. }: &PlaneRuns<'_>) -> TexelGrid {
    let [width, height] = context.materials.scale(*texture_index).map(f64::recip);
    let [x, y] = plane.texture_origin();
    let is_floor = plane.height() < context.view.eye_height;
    TexelGrid {
        origin: [x + width / 2.0, y - height / 2.0, plane.height()],
        across: [1.0, 0.0, 0.0],
        down: [0.0, -1.0, 0.0],
        normal: [0.0, 0.0, if is_floor { 1.0 } else { -1.0 }],
        texel_size: [width as f32, height as f32],
    }
}

/// Shades the texel under each pixel of a span, and draws those that have changed.
#[inline(always)]
fn shade_pixels(
    context: &DrawContext<'_>,
    shader: &mut TexelShader,
    texture: &Texture,
    span: &Span,
    strip: &mut FrameStrip<'_>,
) {
    let hole = context.materials.cube.spare_index;
    let numbers = lane_numbers();
    let start = [span.start[0] as f64, span.start[1] as f64];
    let step = [span.step[0] as f64, span.step[1] as f64];
    let texel_at =
        |axis: usize, pixel: i32| floor_to_i32((start[axis] + step[axis] * f64::from(pixel)) * (1.0 / TEXEL));
    let pixels = &mut strip.row_from(span.left, span.y)[..span.right - span.left];
    for (first, pixels) in (0..).step_by(TILE_WIDTH).zip(pixels.chunks_mut(TILE_WIDTH)) {
        let last = first + pixels.len() as i32 - 1;
        if !shader.patch.select(
            context,
            &shader.surface,
            [texel_at(0, first), texel_at(1, first)],
            [texel_at(0, last), texel_at(1, last)],
        ) {
            continue;
        }
        for left in (first..=last).step_by(BLOCK_WIDTH) {
            let columns = each_lane(|lane| texel_at(0, left + numbers[lane]));
            let rows = each_lane(|lane| texel_at(1, left + numbers[lane]));
            let x = each_lane(|lane| round_and_wrap(columns[lane].into(), texture.width()));
            let y = each_lane(|lane| round_and_wrap(rows[lane].into(), texture.height()));
            let texels = each_lane(|lane| texture.texel(x[lane], y[lane]));
            shader.push(TexelGroup { columns, rows, texels: &texels, lights: &[span.light; BLOCK_WIDTH] });
        }
        for (pixel, &shaded) in pixels.iter_mut().zip(shader.shade(context, texture, Some(hole)).as_flattened()) {
            *pixel = std::hint::select_unpredictable(shaded == hole, *pixel, shaded);
        }
    }
}
