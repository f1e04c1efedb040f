//! One strip of a frame, from pose to pixels.

use raster::{Brush, Column, Kernels, Strip, TILE_WIDTH};
use world::Scene;

use crate::bsp_walk::BspWalk;
use crate::clip::Clip;
use crate::depth::{ColumnDepths, Depths};
use crate::lighting::UNLIT;
use crate::planes::Planes;
use crate::ray_caster::RayCaster;
use crate::sky::Sky;
use crate::sprites::Foreground;
use crate::view::{Columns, View};
use crate::{Extras, Materials, Visibility};

/// What every strip of a frame shares.
pub struct Stage<'a> {
    pub scene: &'a Scene<'a>,
    pub materials: &'a Materials,
    pub extras: &'a Extras,
    pub view: View,
}

/// What one painter writes to.
pub struct Sheet<'a> {
    pub strip: Strip<'a>,
    pub depths: Option<Depths<'a>>,
}

/// Solid columns waiting to be drawn, sorted by tile.
pub struct SolidColumns {
    left: usize,
    tiles: Vec<Vec<Column>>,
}

impl SolidColumns {
    #[inline]
    pub fn push(&mut self, column: Column) {
        self.tiles[(usize::from(column.x) - self.left) / TILE_WIDTH].push(column);
    }
}

/// What visibility fills in, through [`Canvas::meet`], before any pixel is written.
pub struct Canvas {
    pub clip: Clip,
    pub solid: SolidColumns,
    pub planes: Planes,
    pub sky: Sky,
    pub foreground: Foreground,
    /// Scratch: by frame column, the row that one edge of a wall falls on.
    pub edge: Vec<f32>,
}

pub struct Painter {
    canvas: Canvas,
    brush: Brush,
    bsp_walk: BspWalk,
    ray_caster: RayCaster,
    column_depths: ColumnDepths,
}

impl Painter {
    pub fn new(kernels: Kernels, view: &View, columns: Columns) -> Self {
        let tiles = columns.clone().step_by(TILE_WIDTH).map(|_| Vec::with_capacity(64 * TILE_WIDTH)).collect();
        let canvas = Canvas {
            clip: Clip::new(view.width),
            solid: SolidColumns { left: columns.start, tiles },
            planes: Planes::new(view, columns.len()),
            sky: Sky::new(view),
            foreground: Foreground::new(view, columns.len()),
            edge: vec![0.0; view.width],
        };
        let brush = Brush::new(kernels, view.height);
        Self {
            canvas,
            brush,
            bsp_walk: BspWalk::default(),
            ray_caster: RayCaster::default(),
            column_depths: ColumnDepths::default(),
        }
    }

    pub fn paint(&mut self, stage: &Stage<'_>, visibility: Visibility<'_>, sheet: &mut Sheet<'_>) {
        let Self { canvas, brush, .. } = self;
        canvas.clip.reset(sheet.strip.columns(), stage.view.height);
        match visibility {
            Visibility::Bsp(tree) => self.bsp_walk.run(tree, stage, canvas),
            Visibility::Grid(grid) => self.ray_caster.run(grid, stage, canvas),
        }
        canvas.fill_void(stage);
        if let Some(depths) = &mut sheet.depths {
            self.column_depths.write(&stage.view, canvas.solid.tiles.iter().flatten(), depths);
        }
        for tile in &mut canvas.solid.tiles {
            brush.columns(&mut sheet.strip, &stage.materials.paints, tile);
            tile.clear();
        }
        canvas.planes.draw(stage, brush, sheet);
        canvas.foreground.draw(stage, brush, sheet);
    }
}

impl Canvas {
    /// From outside the map, or through an unclosed sector, a ray may never meet a solid wall.
    fn fill_void(&mut self, stage: &Stage<'_>) {
        for x in self.clip.unfinished().filter(|&x| self.clip.is_open(x)) {
            let (top, bottom) = (self.clip.top[x] as u16, self.clip.bottom[x] as u16);
            let texture = stage.materials.void;
            self.solid.push(Column { x: x as u16, top, bottom, u: 0, v: 0, step: 0, texture, light: UNLIT });
        }
    }
}
