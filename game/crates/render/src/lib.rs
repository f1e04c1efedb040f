//! The software renderer: draws a scene into a frame. The renderer never changes the scene, and has no access to the
//! simulation.
//!
//! The BSP walk and the ray caster only decide which faces (sides of map lines) each screen column hits, nearest first.
//! All later steps are shared between them. Each pixel depends only on its own position, never on where a run of
//! columns started. So both methods, with any number of threads, draw the same bytes.
//!
//! To follow one frame, start at `SoftwareRenderer::draw`, and go on to `StripRenderer::draw`.

mod billboard;
mod bsp_walk;
mod clip;
mod context;
mod depth;
mod draw_list;
mod extras;
mod lighting;
mod map_copy;
mod masked;
mod materials;
mod planes;
mod ray_caster;
mod renderer;
mod rounding;
mod sky;
mod software;
mod solid_columns;
mod strip_renderer;
mod view;
mod visibility;
mod wall;
mod wall_projection;

pub use extras::Extras;
pub use materials::Materials;
pub use renderer::Renderer;
pub use software::{RendererKind, SoftwareRenderer, bsp_tree};
pub use visibility::Visibility;
