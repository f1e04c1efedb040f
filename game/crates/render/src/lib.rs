//! The software renderer: draws a scene into a frame. The renderer never changes the scene, and has no access to the
//! simulation.
//!
//! The BSP walk and the ray caster only decide which faces (sides of map lines) each screen column hits, nearest first.
//! All later steps are shared between them. Each pixel depends only on its own position, never on where a run of
//! columns started. So both methods, with any number of threads, draw the same bytes.
//!
//! To follow one frame, start at `SoftwareRenderer::draw`, and go on to `StripRenderer::draw`.

mod billboard;
mod blocks;
mod bsp_walk;
mod cell_faces;
mod clip;
mod colour_cube;
mod context;
mod decoration;
mod depth;
mod draw_list;
mod extras;
mod lighting;
mod looks;
mod map_copy;
mod masked;
mod materials;
mod mipmaps;
mod painter;
mod plane_projection;
mod planes;
mod ray_caster;
mod renderer;
mod rounding;
mod sky;
mod software;
mod solid_columns;
mod span_finder;
mod strip_borders;
mod strip_renderer;
mod texel_colours;
mod view;
mod visibility;
mod visible_effects;
mod wall;
mod wall_projection;

pub use extras::Extras;
pub use materials::Materials;
pub use renderer::Renderer;
pub use software::{RendererKind, SoftwareRenderer, bsp_tree};
pub use visibility::Visibility;
