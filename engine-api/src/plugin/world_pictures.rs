//! The methods with which a plugin reads the game's own pictures and fonts.

use super::{Font, Picture, PictureId, Pixels, SceneSprite, World};
use crate::abi::{PILASTER_AUTOMATIC, Text};
use crate::palette::LIGHT_LEVELS;

/// Pictures and fonts.
impl<'a> World<'a> {
    /// A picture's size, frames and rotations. Gives `None` if the game lacks the picture.
    pub fn picture(&self, id: PictureId) -> Option<Picture> {
        fetch!(self.link, picture(id.0))
    }

    /// The name of one of the game's textures or sprites, in lower case. Any other picture gives an empty string.
    pub fn picture_name(&self, id: PictureId) -> &'a str {
        call!(self.link, picture_name(id.0)).as_str()
    }

    /// One frame of one of the game's sprites. A picture that is not part of an animation has the letter `a`.
    ///
    /// A map loads only the sprites that its things, the weapons and the HUD can show. This searches all the sprites, so
    /// call it when a map starts, and keep the result.
    pub fn find_sprite(&self, name: &str, letter: char) -> Option<PictureId> {
        let letter = u8::try_from(letter).ok()?;
        PictureId::new(call!(self.link, find_sprite(Text::new(name), letter)))
    }

    /// Every texture that the map uses.
    pub fn textures(&self) -> impl Iterator<Item = PictureId> {
        (0..).map_while(|index| PictureId::new(call!(self.link, texture(index))))
    }

    /// A picture's pixels, as it looks now from the front.
    pub fn pixels(&self, id: PictureId) -> Option<Pixels<'a>> {
        self.fetch_pixels(id, 0, PILASTER_AUTOMATIC)
    }

    /// The pixels of one rotation and one animation frame of a picture. Both numbers wrap round after the last.
    pub fn frame_pixels(&self, id: PictureId, rotation: u32, frame: u32) -> Option<Pixels<'a>> {
        self.fetch_pixels(id, rotation, frame.min(i32::MAX as u32) as i32)
    }

    fn fetch_pixels(&self, id: PictureId, rotation: u32, frame: i32) -> Option<Pixels<'a>> {
        let pixels = call!(self.link, pixels(id.0, rotation, frame));
        // SAFETY: the pointer is null or valid until the next call, and `Pixels` never grows.
        unsafe { pixels.as_ref() }.copied()
    }

    /// 32 tables, from full light to nearly black. Each gives the index that a palette index becomes in that light.
    pub fn light_tables(&self) -> &'a [[u8; 256]; LIGHT_LEVELS] {
        let first = call!(self.link, light_tables());
        // SAFETY: the game guarantees 32 tables that never change.
        unsafe { &*first.cast() }
    }

    /// The [`light_tables`](Self::light_tables), with the tint of the camera's place, such as under water.
    pub fn view_light_tables(&self) -> &'a [[u8; 256]; LIGHT_LEVELS] {
        let first = call!(self.link, view_light_tables());
        // SAFETY: the pointer is null, or points to 32 tables until the callback returns.
        unsafe { first.cast::<[[u8; 256]; LIGHT_LEVELS]>().as_ref() }.unwrap_or_else(|| self.light_tables())
    }

    /// The sprites that a renderer should draw, in no order: the actors', and those that plugins have added or changed.
    /// Call this only from `render_world` or `draw`.
    pub fn scene_sprites(&self) -> impl Iterator<Item = SceneSprite<'a>> {
        let sprites = (0..).map_while(|index| fetch!(self.link, scene_sprite(index)));
        sprites.filter(|sprite: &SceneSprite<'_>| sprite.pixels.width > 0)
    }

    /// The width in pixels that [`Canvas::draw_game_text`](super::Canvas::draw_game_text) would cover.
    pub fn game_text_width(&self, text: &str, font: Font, height: f32) -> f32 {
        call!(self.link, game_text_width(Text::new(text), font as u32, height))
    }
}
