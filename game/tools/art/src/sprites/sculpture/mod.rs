//! A small modeller and renderer for solids that are defined by signed distance functions.

mod camera;
mod light;
mod material;
mod model;
mod shape;
mod space;

pub use camera::{
    crop, outlined, render_first_person, render_frames, render_orthographic, render_outlined_sprite, render_sprite,
};
pub use material::*;
pub use model::{Model, ModelPart};
pub use shape::*;
pub use space::*;
