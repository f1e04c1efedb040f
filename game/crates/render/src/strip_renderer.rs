//! Draws one strip of a frame, from the camera to the pixels.

use raster::{Kernels, Rasterizer};

use crate::bsp_walk::BspWalk;
use crate::context::{DrawContext, StripTarget};
use crate::decoration::Decorator;
use crate::depth::ColumnDepths;
use crate::draw_list::DrawList;
use crate::painter::Painter;
use crate::ray_caster::RayCaster;
use crate::view::CameraView;
use crate::visibility::Visibility;

/// The buffers for drawing one strip. They are reused from frame to frame.
pub struct StripRenderer {
    draw_list: DrawList,
    painter: Painter,
    bsp_walk: BspWalk,
    ray_caster: RayCaster,
    column_depths: ColumnDepths,
}

impl StripRenderer {
    pub fn new(kernels: Kernels, view: &CameraView) -> Self {
        let draw_list = DrawList::new(view);
        let painter = Painter { rasterizer: Rasterizer::new(kernels, view.height), decorator: Decorator::new(view) };
        Self {
            draw_list,
            painter,
            bsp_walk: BspWalk::default(),
            ray_caster: RayCaster::default(),
            column_depths: ColumnDepths::default(),
        }
    }

    /// Finds the visible walls. Then draws the solid walls and the sky, the floors and ceilings, and last the sprites
    /// and masked walls.
    pub fn draw(&mut self, context: &DrawContext<'_>, visibility: Visibility<'_>, target: &mut StripTarget<'_>) {
        let Self { draw_list, painter, .. } = self;
        draw_list.clip.reset(target.strip.columns(), context.view.height);
        match visibility {
            Visibility::Bsp(tree) => self.bsp_walk.run(tree, context, draw_list),
            Visibility::Grid(grid) => self.ray_caster.run(grid, context, draw_list),
        }
        draw_list.fill_void(context);
        if let Some(depths) = &mut target.depths {
            self.column_depths.write(context, draw_list.solid.blocks(), depths);
        }
        painter.decorator.start_frame(context, draw_list.masked.faces());
        draw_list.solid.draw(context, painter, &mut target.strip);
        draw_list.planes.draw(context, painter, target);
        draw_list.masked.draw(context, draw_list.clip.open_range().is_empty(), painter, target);
    }
}
