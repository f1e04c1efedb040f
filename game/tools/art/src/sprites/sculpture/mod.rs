//! A small modeller and renderer for solids that are given by the distance to their surface.

mod camera;
mod light;
mod material;
mod model;
mod shape;
mod space;

pub use camera::{crop, in_hand, shoot, standing, view};
pub use material::*;
pub use model::Model;
pub use shape::*;
pub use space::*;
