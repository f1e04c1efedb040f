//! Floors and ceilings, which Doom calls visplanes. They are found column by column, but their depth is constant only
//! along a row. So neighbouring pieces are joined, and then drawn as horizontal spans.

use std::ops::Range;

use raster::{BLOCK_WIDTH, FrameStrip, Lanes, each_lane};

use crate::blocks::blocks_of;
use crate::clip::{ClipWindows, WindowPart};
use crate::context::{DrawContext, StripTarget};
use crate::decoration::PlaneRuns;
use crate::painter::Painter;
use crate::plane_projection::PlaneKey;
use crate::span_finder::{CoveredRows, RowRun, SpanFinder};
use crate::view::{CameraView, Columns};
use crate::{depth, mipmaps};

/// The rows that one plane covers in one run of columns.
struct PlanePiece {
    plane: PlaneKey,
    left: usize,
    /// A range of lanes in `Visplanes::rows`, one per column. The range is emptied when the piece is drawn.
    rows: Range<usize>,
}

pub struct Visplanes {
    pieces: Vec<PlanePiece>,
    rows: Vec<Lanes<CoveredRows>>,
    span_finder: SpanFinder,
    /// Scratch buffer: the runs of one plane, for each mipmap level.
    runs_by_level: [Vec<RowRun>; mipmaps::MAX_LEVEL as usize + 1],
}

impl Visplanes {
    pub fn new(view: &CameraView) -> Self {
        Self {
            pieces: Vec::with_capacity(4 * view.width),
            rows: Vec::with_capacity(16 * view.width),
            span_finder: SpanFinder::new(view),
            runs_by_level: std::array::from_fn(|_| Vec::with_capacity(16 * view.height)),
        }
    }

    /// Adds a piece that fills one part of the divided clip windows.
    #[inline(always)]
    pub fn add(&mut self, plane: PlaneKey, columns: &Columns, clip: &ClipWindows, part: WindowPart) {
        let first = self.rows.len() * BLOCK_WIDTH + columns.start % BLOCK_WIDTH;
        for block in blocks_of(columns) {
            let rows = clip.rows(block, part);
            self.rows.push(each_lane(|lane| CoveredRows::new(rows.top[lane], rows.bottom[lane])));
        }
        self.pieces.push(PlanePiece { plane, left: columns.start, rows: first..first + columns.len() });
    }

    /// Draws all the pieces that were added, and then removes them.
    pub fn draw(&mut self, context: &DrawContext<'_>, painter: &mut Painter, target: &mut StripTarget<'_>) {
        let mut pieces = std::mem::take(&mut self.pieces);
        // The span finder reads a whole block at a time.
        self.rows.push(Lanes::default());
        pieces.sort_unstable_by_key(|piece| (piece.plane, piece.left));
        for pieces in pieces.chunk_by_mut(|a, b| a.plane == b.plane) {
            let plane = pieces[0].plane;
            context.kernels.run(
                #[inline(always)]
                || {
                    for first in 0..pieces.len() {
                        if !pieces[first].rows.is_empty() {
                            self.find_runs(&mut pieces[first..]);
                        }
                    }
                },
            );
            self.draw_plane(context, &plane, painter, target);
        }
        pieces.clear();
        self.pieces = pieces;
        self.rows.clear();
    }

    /// Scans the outline of the first piece, and of the pieces that continue it to the right. The pieces must be sorted
    /// from left to right.
    #[inline(always)]
    fn find_runs(&mut self, mut pieces: &mut [PlanePiece]) {
        loop {
            let PlanePiece { left, rows, .. } = &mut pieces[0];
            let right = *left + rows.len();
            self.span_finder.add_columns(*left, self.rows.as_flattened(), std::mem::take(rows));
            let first_adjoining = pieces.partition_point(|piece| piece.left < right);
            let mut adjoining = pieces[first_adjoining..].iter().take_while(|piece| piece.left == right);
            let Some(next) = adjoining.position(|piece| !piece.rows.is_empty()) else {
                return self.span_finder.finish_outline(right);
            };
            pieces = &mut pieces[first_adjoining + next..];
        }
    }

    /// Draws the runs that have been found.
    fn draw_plane(
        &mut self,
        context: &DrawContext<'_>,
        plane: &PlaneKey,
        painter: &mut Painter,
        target: &mut StripTarget<'_>,
    ) {
        let DrawContext { view, materials, extras, .. } = context;
        let runs = self.span_finder.take_runs();
        if let Some(depths) = &mut target.depths {
            for run in runs {
                let depth = depth::encode(plane.depth(view, run.y()));
                depths.row_from(run.left(), run.y())[..run.right() - run.left()].fill(depth);
            }
        }
        if !extras.uses_mipmaps {
            return draw_runs(
                context,
                &PlaneRuns { plane, texture_index: plane.texture_index, runs },
                painter,
                &mut target.strip,
            );
        }
        let mip_chooser = materials.mip_chooser(plane.texture_index);
        for &run in runs {
            self.runs_by_level[mip_chooser.level(plane.pixel_size(view, run.y())) as usize].push(run);
        }
        for (level, runs) in (0..).zip(&mut self.runs_by_level).filter(|(_, runs)| !runs.is_empty()) {
            let texture_index = materials.mipmap(plane.texture_index, level);
            draw_runs(context, &PlaneRuns { plane, texture_index, runs }, painter, &mut target.strip);
            runs.clear();
        }
    }
}

/// Draws runs of a plane from its texture, or from one of the texture's mipmaps.
fn draw_runs(context: &DrawContext<'_>, plane_runs: &PlaneRuns<'_>, painter: &mut Painter, strip: &mut FrameStrip<'_>) {
    let &PlaneRuns { plane, texture_index, runs } = plane_runs;
    let texture = context.materials.texture(texture_index);
    let scale = context.materials.scale(texture_index);
    for runs in runs.chunks(BLOCK_WIDTH) {
        let spans = context.kernels.run(
            #[inline(always)]
            || plane.spans(&context.view, texture, scale, runs),
        );
        painter.rasterizer.draw_spans(strip, texture, &spans);
    }
    painter.decorator.decorate_plane(context, plane_runs, &painter.rasterizer, strip);
}
