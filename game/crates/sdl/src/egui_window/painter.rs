//! Draws egui's meshes with SDL's renderer.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Mesh, Primitive, WHITE_UV};
use egui::{ClippedPrimitive, Color32, ImageData, TextureId, TexturesDelta};
use pilaster_api::BackendError;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::{FPoint, Rect};
use sdl2::render::{BlendMode, ScaleMode, Texture, TextureCreator, Vertex, WindowCanvas};
use sdl2::video::WindowContext;

pub struct EguiPainter<'a> {
    creator: &'a TextureCreator<WindowContext>,
    textures: HashMap<TextureId, Texture<'a>>,
    /// True for SDL's software renderer. That renderer truncates vertices to whole pixels, so they are rounded first.
    is_software: bool,
}

impl<'a> EguiPainter<'a> {
    pub fn new(creator: &'a TextureCreator<WindowContext>, is_software: bool) -> Self {
        Self { creator, textures: HashMap::new(), is_software }
    }

    /// Draws and presents one frame. `scale` is the number of pixels per egui point.
    pub fn paint(
        &mut self,
        canvas: &mut WindowCanvas,
        shapes: Vec<ClippedPrimitive>,
        changes: &TexturesDelta,
        scale: f32,
    ) -> Result<(), BackendError> {
        for (id, change) in &changes.set {
            self.upload(*id, change)?;
        }
        canvas.set_clip_rect(None);
        canvas.clear();
        canvas.set_blend_mode(BlendMode::BLEND);
        for ClippedPrimitive { clip_rect, primitive } in shapes {
            if let Primitive::Mesh(mesh) = primitive {
                canvas.set_clip_rect(round_rect(clip_rect * scale));
                self.draw_mesh(canvas, &mesh, scale)?;
            }
        }
        canvas.present();
        self.textures.retain(|id, _| !changes.free.contains(id));
        Ok(())
    }

    fn draw_mesh(&mut self, canvas: &mut WindowCanvas, mesh: &Mesh, scale: f32) -> Result<(), BackendError> {
        let vertex = |corner: &u32| mesh.vertices[*corner as usize];
        let is_untextured = |corners: &[u32; 3]| corners.iter().all(|corner| vertex(corner).uv == WHITE_UV);
        for run in mesh.indices.as_chunks::<3>().0.chunk_by(|a, b| is_untextured(a) == is_untextured(b)) {
            let Some(texture) = self.textures.get_mut(&mesh.texture_id).filter(|_| !is_untextured(&run[0])) else {
                let triangles = run
                    .iter()
                    .flat_map(|corners| untextured_triangle(corners.each_ref().map(vertex), scale, self.is_software));
                canvas.render_geometry(&Vec::from_iter(triangles), None, sdl2::render::VertexIndices::Sequential)?;
                continue;
            };
            // Glyphs and pictures are axis-aligned rectangles, so copy them as rectangles. If they were drawn as
            // triangles, SDL's software renderer would drop a row or column from some.
            let size = egui::vec2(texture.query().width as f32, texture.query().height as f32);
            for corners in run.as_flattened().as_chunks::<6>().0.iter().map(|corners| corners.each_ref().map(vertex)) {
                let Color { r, g, b, a } = unpremultiply(corners[0].color);
                texture.set_color_mod(r, g, b);
                texture.set_alpha_mod(a);
                let from = egui::Rect::from_points(&corners.map(|corner| (corner.uv.to_vec2() * size).to_pos2()));
                canvas.copy(
                    texture,
                    round_rect(from),
                    round_rect(egui::Rect::from_points(&corners.map(|corner| corner.pos * scale))),
                )?;
            }
        }
        Ok(())
    }

    fn upload(
        &mut self,
        id: TextureId,
        ImageDelta { image: ImageData::Color(image), pos, .. }: &ImageDelta,
    ) -> Result<(), BackendError> {
        let [width, height] = image.size.map(|side| side as u32);
        if pos.is_none()
            && self.textures.get(&id).is_none_or(|old| [old.query().width, old.query().height] != [width, height])
        {
            let mut texture = self.creator.create_texture_static(PixelFormatEnum::ARGB8888, width, height)?;
            texture.set_scale_mode(ScaleMode::Nearest);
            self.textures.insert(id, texture);
        }
        let texture = self.textures.get_mut(&id).ok_or("egui changed a texture that it never made")?;
        let is_opaque = pos.is_none() && image.pixels.iter().all(Color32::is_opaque);
        texture.set_blend_mode(if is_opaque { BlendMode::NONE } else { BlendMode::BLEND });
        let packed = |&pixel: &Color32| {
            let Color { r, g, b, a } = unpremultiply(pixel);
            u32::from_be_bytes([a, r, g, b]).to_ne_bytes()
        };
        let [x, y] = pos.unwrap_or_default();
        let bytes = Vec::from_iter(image.pixels.iter().map(packed));
        Ok(texture.update(Rect::new(x as i32, y as i32, width, height), bytes.as_flattened(), 4 * width as usize)?)
    }
}

fn round_rect(rect: egui::Rect) -> Rect {
    let [left, top, right, bottom] =
        [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|side| side.round().clamp(-32_768.0, 32_768.0) as i32);
    Rect::new(left, top, (right - left).max(0) as u32, (bottom - top).max(0) as u32)
}

/// Converts a colour to straight alpha. egui uses premultiplied alpha, which not every SDL renderer can blend.
fn unpremultiply(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::RGBA(red, green, blue, alpha)
}

/// Converts an untextured triangle. An anti-aliased edge fades to a transparent vertex, and with straight alpha that
/// vertex must have the shape's colour.
fn untextured_triangle(corners: [egui::epaint::Vertex; 3], scale: f32, is_rounded: bool) -> [Vertex; 3] {
    let solid =
        unpremultiply(corners.iter().map(|corner| corner.color).find(|colour| colour.a() > 0).unwrap_or_default());
    corners.map(|corner| {
        let at = if is_rounded { (corner.pos * scale).round() } else { corner.pos * scale };
        let color = if corner.color.a() == 0 { Color { a: 0, ..solid } } else { unpremultiply(corner.color) };
        Vertex { position: FPoint::new(at.x, at.y), color, tex_coord: FPoint::new(0.0, 0.0) }
    })
}
