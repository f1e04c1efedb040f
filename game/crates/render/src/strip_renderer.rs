//! Draws one strip of a frame, from the camera to the pixels.

use raster::{Kernels, Rasterizer};

use crate::bsp_walk::BspWalk;
use crate::context::{DrawContext, StripTarget};
use crate::depth::ColumnDepths;
use crate::draw_list::DrawList;
use crate::ray_caster::RayCaster;
use crate::view::{CameraView, Columns};
use crate::visibility::Visibility;

/// The buffers for drawing one strip. They are reused from frame to frame.
pub struct StripRenderer {
    draw_list: DrawList,
    rasterizer: Rasterizer,
    bsp_walk: BspWalk,
    ray_caster: RayCaster,
    column_depths: ColumnDepths,
}

impl StripRenderer {
    pub fn new(kernels: Kernels, view: &CameraView, columns: Columns) -> Self {
        let draw_list = DrawList::new(view, columns);
        let rasterizer = Rasterizer::new(kernels, view.height);
        Self {
            draw_list,
            rasterizer,
            bsp_walk: BspWalk::default(),
            ray_caster: RayCaster::default(),
            column_depths: ColumnDepths::default(),
        }
    }

    /// Finds the visible walls. Then draws the solid walls and the sky, the floors and ceilings, and last the sprites
    /// and masked walls.
    pub fn draw(&mut self, context: &DrawContext<'_>, visibility: Visibility<'_>, target: &mut StripTarget<'_>) {
        let Self { draw_list, rasterizer, .. } = self;
        draw_list.clip.reset(target.strip.columns(), context.view.height);
        match visibility {
            Visibility::Bsp(tree) => self.bsp_walk.run(tree, context, draw_list),
            Visibility::Grid(grid) => self.ray_caster.run(grid, context, draw_list),
        }
        draw_list.fill_void(context);
        if let Some(depths) = &mut target.depths {
            self.column_depths.write(&context.view, draw_list.solid.iter(), depths);
        }
        draw_list.solid.draw(rasterizer, &mut target.strip, &context.materials.textures);
        draw_list.planes.draw(context, rasterizer, target);
        draw_list.masked.draw(context, rasterizer, target);
    }
}
