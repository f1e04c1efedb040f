//! egui's meshes, drawn by SDL's renderer.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Mesh, Primitive, WHITE_UV};
use egui::{ClippedPrimitive, Color32, ImageData, TextureId, TexturesDelta};
use pilaster_api::BackendError;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::{FPoint, Rect};
use sdl2::render::{BlendMode, ScaleMode, Texture, TextureCreator, Vertex, WindowCanvas};
use sdl2::video::WindowContext;

pub struct Painter<'a> {
    creator: &'a TextureCreator<WindowContext>,
    textures: HashMap<TextureId, Texture<'a>>,
    /// It cuts each corner down to a whole pixel, so they are rounded for it.
    is_software: bool,
}

impl<'a> Painter<'a> {
    pub fn new(creator: &'a TextureCreator<WindowContext>, is_software: bool) -> Self {
        Self { creator, textures: HashMap::new(), is_software }
    }

    /// `scale` is pixels a point.
    pub fn paint(
        &mut self,
        canvas: &mut WindowCanvas,
        shapes: Vec<ClippedPrimitive>,
        changes: &TexturesDelta,
        scale: f32,
    ) -> Result<(), BackendError> {
        for (&id, changes) in &changes.set {
            changes.iter().try_for_each(|change| self.upload(id, change))?;
        }
        canvas.set_clip_rect(None);
        canvas.clear();
        canvas.set_blend_mode(BlendMode::BLEND);
        for ClippedPrimitive { clip_rect, primitive } in shapes {
            if let Primitive::Mesh(mesh) = primitive {
                canvas.set_clip_rect(whole(clip_rect * scale));
                self.mesh(canvas, &mesh, scale)?;
            }
        }
        canvas.present();
        self.textures.retain(|id, _| !changes.free.contains(id));
        Ok(())
    }

    fn mesh(&mut self, canvas: &mut WindowCanvas, mesh: &Mesh, scale: f32) -> Result<(), BackendError> {
        let own = |corner: &u32| mesh.vertices[*corner as usize];
        let is_plain = |corners: &[u32; 3]| corners.iter().all(|corner| own(corner).uv == WHITE_UV);
        for run in mesh.indices.as_chunks::<3>().0.chunk_by(|a, b| is_plain(a) == is_plain(b)) {
            let Some(texture) = self.textures.get_mut(&mesh.texture_id).filter(|_| !is_plain(&run[0])) else {
                let triangles =
                    run.iter().flat_map(|corners| plain(corners.each_ref().map(own), scale, self.is_software));
                canvas.render_geometry(&Vec::from_iter(triangles), None, sdl2::render::VertexIndices::Sequential)?;
                continue;
            };
            // Letters and pictures are upright boxes. As triangles, SDL's software would drop a row or column of some.
            let size = egui::vec2(texture.query().width as f32, texture.query().height as f32);
            for corners in run.as_flattened().as_chunks::<6>().0.iter().map(|corners| corners.each_ref().map(own)) {
                let Color { r, g, b, a } = straight(corners[0].color);
                texture.set_color_mod(r, g, b);
                texture.set_alpha_mod(a);
                let from = egui::Rect::from_points(&corners.map(|corner| (corner.uv.to_vec2() * size).to_pos2()));
                canvas.copy(
                    texture,
                    whole(from),
                    whole(egui::Rect::from_points(&corners.map(|corner| corner.pos * scale))),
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
        let [width, height] = image.resolution().map(|side| side as u32);
        if pos.is_none()
            && self.textures.get(&id).is_none_or(|old| [old.query().width, old.query().height] != [width, height])
        {
            let mut texture = self.creator.create_texture_static(PixelFormatEnum::ARGB8888, width, height)?;
            texture.set_scale_mode(ScaleMode::Nearest);
            self.textures.insert(id, texture);
        }
        let texture = self.textures.get_mut(&id).ok_or("egui changed a texture that it never made")?;
        let is_opaque = pos.is_none() && image.pixels().iter().all(Color32::is_opaque);
        texture.set_blend_mode(if is_opaque { BlendMode::NONE } else { BlendMode::BLEND });
        let packed = |&pixel: &Color32| {
            let Color { r, g, b, a } = straight(pixel);
            u32::from_be_bytes([a, r, g, b]).to_ne_bytes()
        };
        let ([x, y], bytes) = (pos.unwrap_or_default(), Vec::from_iter(image.pixels().iter().map(packed)));
        Ok(texture.update(Rect::new(x as i32, y as i32, width, height), bytes.as_flattened(), 4 * width as usize)?)
    }
}

fn whole(rect: egui::Rect) -> Rect {
    let [left, top, right, bottom] =
        [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|side| side.round().clamp(-32_768.0, 32_768.0) as i32);
    Rect::new(left, top, (right - left).max(0) as u32, (bottom - top).max(0) as u32)
}

/// egui's colours are multiplied by their alpha, and not every SDL renderer can blend those.
fn straight(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::RGBA(red, green, blue, alpha)
}

/// A soft edge fades to a clear corner, which must then have the colour of the shape.
fn plain(corners: [egui::epaint::Vertex; 3], scale: f32, is_rounded: bool) -> [Vertex; 3] {
    let solid = straight(corners.iter().map(|corner| corner.color).find(|colour| colour.a() > 0).unwrap_or_default());
    corners.map(|corner| {
        let at = if is_rounded { (corner.pos * scale).round() } else { corner.pos * scale };
        let color = if corner.color.a() == 0 { Color { a: 0, ..solid } } else { straight(corner.color) };
        Vertex { position: FPoint::new(at.x, at.y), color, tex_coord: FPoint::new(0.0, 0.0) }
    })
}
