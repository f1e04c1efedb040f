//! Lights a sprite. The whole sprite gets the light at its centre, through a colour table of its own.

use raster::{BLOCK_WIDTH, ColourTable, Texture, each_lane};

use super::shading::{TexelGroup, TexelShader};
use super::surface::TexelGrid;
use crate::context::DrawContext;

/// Returns the palette index for each of a texture's own colours, in light table `light` and in the coloured light that
/// reaches `centre`. Returns `None` if no coloured light reaches it.
pub fn sprite_colours(
    context: &DrawContext<'_>,
    shader: &mut TexelShader,
    centre: [f64; 3],
    texture: &Texture,
    light: u8,
) -> Option<ColourTable> {
    let lights = context.effects.lights.iter().enumerate();
    let mut reaching = lights.filter(|(_, visible)| visible.light.falloff(centre) > 0.0).peekable();
    reaching.peek()?;
    shader.surface.reset(TexelGrid {
        origin: centre,
        across: [1.0, 0.0, 0.0],
        down: [0.0, 1.0, 0.0],
        normal: [0.0, 0.0, 1.0],
        texel_size: [0.0; 2],
    });
    for (index, _) in reaching {
        shader.surface.add_light(context, index);
    }
    context.kernels.run(
        #[inline(always)]
        || {
            if !shader.patch.select(context, &shader.surface, [0; 2], [0; 2]) {
                return None;
            }
            // The "texels" are the entries of the colour table. They all lie at the surface's origin.
            for first in (0..texture.light(light).count()).step_by(BLOCK_WIDTH) {
                let texels = each_lane(|lane| (first + lane) as u8);
                let origin = [0; BLOCK_WIDTH];
                shader.push(TexelGroup {
                    columns: origin,
                    rows: origin,
                    texels: &texels,
                    lights: &[light; BLOCK_WIDTH],
                });
            }
            let mut table = [0; 256];
            let shaded = shader.shade(context, texture, None).as_flattened();
            table[..shaded.len()].copy_from_slice(shaded);
            Some(table)
        },
    )
}
