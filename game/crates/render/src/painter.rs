//! The tools that turn one strip's draw list into pixels.

use raster::Rasterizer;

use crate::decoration::Decorator;

pub struct Painter {
    pub rasterizer: Rasterizer,
    pub decorator: Decorator,
}
