//! The walls, floors, ceilings and sky that have been found in one strip. The code that adds walls is in `wall`.

use raster::{BLOCK_WIDTH, ColumnBlock};

use crate::blocks::blocks_of;
use crate::clip::{ClipWindows, WindowPart};
use crate::context::DrawContext;
use crate::lighting::UNLIT;
use crate::masked::MaskedPass;
use crate::planes::Visplanes;
use crate::sky::Sky;
use crate::solid_columns::SolidColumns;
use crate::view::CameraView;

/// Everything that will be drawn in one strip. The BSP walk or the ray caster fills the list through
/// [`DrawList::add_wall`], before any pixel is written.
pub struct DrawList {
    pub clip: ClipWindows,
    pub solid: SolidColumns,
    pub planes: Visplanes,
    pub sky: Sky,
    pub masked: MaskedPass,
}

impl DrawList {
    pub fn new(view: &CameraView) -> Self {
        Self {
            clip: ClipWindows::new(view.width),
            solid: SolidColumns::new(view.width),
            planes: Visplanes::new(view),
            sky: Sky::new(view),
            masked: MaskedPass::new(view),
        }
    }

    /// Fills the columns that are still open with the void texture. A ray may never hit a solid wall if the eye is
    /// outside the map or a sector is not closed.
    pub fn fill_void(&mut self, context: &DrawContext<'_>) {
        for index in blocks_of(&self.clip.open_range()) {
            let windows = self.clip.windows(index).among(index, &self.clip.open_range());
            let block =
                ColumnBlock { light: [UNLIT; BLOCK_WIDTH], ..windows.to_columns(index, context.materials.void) };
            self.solid.push(WindowPart::Opening, block, None);
        }
    }
}
