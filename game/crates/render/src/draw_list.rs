//! The walls, floors, ceilings and sky that have been found in one strip. The code that adds walls is in `wall`.

use raster::Column;

use crate::clip::ClipWindows;
use crate::context::DrawContext;
use crate::lighting::UNLIT;
use crate::masked::MaskedPass;
use crate::planes::Visplanes;
use crate::sky::Sky;
use crate::solid_columns::SolidColumns;
use crate::view::{CameraView, Columns};

/// Everything that will be drawn in one strip. The BSP walk or the ray caster fills the list through
/// [`DrawList::add_wall`], before any pixel is written.
pub struct DrawList {
    pub clip: ClipWindows,
    pub solid: SolidColumns,
    pub planes: Visplanes,
    pub sky: Sky,
    pub masked: MaskedPass,
    /// Scratch buffer: for each frame column, the row of one horizontal edge of a wall.
    pub edge_rows: Vec<f32>,
}

impl DrawList {
    pub fn new(view: &CameraView, columns: Columns) -> Self {
        Self {
            clip: ClipWindows::new(view.width),
            solid: SolidColumns::new(columns.clone()),
            planes: Visplanes::new(view, columns.len()),
            sky: Sky::new(view),
            masked: MaskedPass::new(view, columns.len()),
            edge_rows: vec![0.0; view.width],
        }
    }

    /// Fills the columns that are still open with the void texture. A ray may never hit a solid wall if the eye is
    /// outside the map or a sector is not closed.
    pub fn fill_void(&mut self, context: &DrawContext<'_>) {
        for x in self.clip.open_range().filter(|&x| self.clip.is_open(x)) {
            let top = self.clip.top[x] as u16;
            let bottom = self.clip.bottom[x] as u16;
            let texture = context.materials.void;
            self.solid.push(Column { x: x as u16, top, bottom, u: 0, v: 0, step: 0, texture, light: UNLIT });
        }
    }
}
