//! Names pictures, makes sprites from them, and sets a sprite's drawing options.

use crate::abi::{self, PILASTER_ANCHORED, PILASTER_AUTOMATIC, PILASTER_CENTRED};
use crate::abi::{Picture, Pixels, SceneSprite, Sprite, own_size};

/// Names a picture: one of the plugin's own, or one of the game's textures or sprites.
///
/// The id of one of the game's pictures is valid until the next [`MapStart`](super::EventKind::MapStart).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PictureId(pub(crate) u32);

impl PictureId {
    /// The map's sky. It repeats every 1,024 columns, which is one turn. Its row 256 is the horizon.
    pub const SKY: Self = Self(abi::PILASTER_PICTURE_SKY);
    /// The plate behind each of the HUD's gauges. Not every game has one.
    pub const HUD_PLATE: Self = Self(abi::PILASTER_PICTURE_HUD_PLATE);
    /// The HUD's health icon. Not every game has one.
    pub const HEALTH_ICON: Self = Self(abi::PILASTER_PICTURE_HEALTH_ICON);
    /// The HUD's armour icon. Not every game has one.
    pub const ARMOUR_ICON: Self = Self(abi::PILASTER_PICTURE_ARMOUR_ICON);

    pub(crate) fn new(id: u32) -> Option<Self> {
        (id != 0).then_some(Self(id))
    }

    /// Makes an opaque sprite of the picture at scale 1. A picture that the game lacks draws nothing.
    pub fn sprite(self) -> Sprite {
        Sprite::of(self.0)
    }
}

/// One of the game's own fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Font {
    /// The font of the game's messages.
    Text = abi::PILASTER_FONT_TEXT,
    /// The large digits of the game's HUD. Other characters are drawn in the font of its messages.
    Digits = abi::PILASTER_FONT_DIGITS,
}

impl Picture {
    pub(crate) fn still(id: u32, [width, height]: [u32; 2]) -> Self {
        let anchor = [width as i32 / 2, height as i32];
        Self {
            size: own_size::<Self>(),
            id,
            width,
            height,
            frames: 1,
            rotations: 1,
            anchor,
            letter: 0,
            scale: [1.0; 2],
        }
    }

    /// The picture's id.
    pub fn id(&self) -> PictureId {
        PictureId(self.id)
    }

    /// The frame letter of one of the game's sprites, in lower case. The file `owl-b-3.png` has the letter `b`.
    pub fn letter(&self) -> Option<char> {
        (self.letter != 0).then_some(self.letter.into())
    }

    /// Makes an opaque sprite of the picture at scale 1. An animated picture plays in game time.
    pub fn sprite(&self) -> Sprite {
        Sprite::of(self.id)
    }
}

impl<'a> Pixels<'a> {
    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// Each pixel's palette index, row by row from the top left.
    pub fn indices(&self) -> &'a [u8] {
        // SAFETY: the game guarantees one index for each pixel, until the callback returns.
        unsafe { abi::slice(self.indices, self.width() * self.height()) }
    }

    /// The palette index of one pixel. Gives `None` if the pixel is transparent, or outside the picture.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        if x >= self.width() || y >= self.height() {
            return None;
        }
        let at = y * self.width() + x;
        // SAFETY: the pixel is inside the picture, whose arrays are valid until the callback returns.
        unsafe { (*self.opaque.add(at)).then(|| *self.indices.add(at)) }
    }
}

impl SceneSprite<'_> {
    /// The id of the actor that the sprite shows, if it shows one.
    pub fn actor(&self) -> Option<u32> {
        super::optional_actor(self.actor)
    }
}

impl Sprite {
    pub(crate) fn of(picture: u32) -> Self {
        Self {
            size: own_size::<Self>(),
            picture,
            frame: PILASTER_AUTOMATIC,
            light: PILASTER_AUTOMATIC,
            scale: [1.0; 2],
            opacity: 1.0,
            flags: 0,
            angle: 0.0,
            tint: 0,
            tint_strength: 0.0,
        }
    }

    /// The sprite's light level, unless that is automatic.
    pub(crate) fn own_light(&self) -> Option<u8> {
        (self.light >= 0).then(|| self.light.min(255) as u8)
    }

    /// Applies one change of an actor's look.
    pub(crate) fn changed_by(mut self, change: &Self) -> Self {
        if change.picture != 0 {
            self = Self { picture: change.picture, frame: change.frame, flags: change.flags, ..self };
        }
        if change.tint_strength > 0.0 {
            self = Self { tint: change.tint, tint_strength: change.tint_strength, ..self };
        }
        Self {
            light: if change.own_light().is_some() { change.light } else { self.light },
            scale: [0, 1].map(|axis| self.scale[axis] * change.scale[axis]),
            opacity: self.opacity * change.opacity,
            angle: self.angle + change.angle,
            ..self
        }
    }

    /// Shows one animation frame. Frames count from 0, and wrap round after the last.
    #[must_use]
    pub fn frame(self, frame: u32) -> Self {
        Self { frame: frame.min(i32::MAX as u32) as i32, ..self }
    }

    /// Sets the size of one pixel of the picture: in map units in the world, or in pixels on the frame.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.stretch(scale, scale)
    }

    /// Like [`scale`](Self::scale), with separate horizontal and vertical scales.
    #[must_use]
    pub fn stretch(self, across: f32, down: f32) -> Self {
        Self { scale: [across, down], ..self }
    }

    /// Sets the sprite's light level, which works like a sector's: 0 is dark, and 255 never fades with distance. The
    /// default is the sector's light for a sprite in the world, and full light for a sprite drawn on the frame.
    #[must_use]
    pub fn light(self, light: u8) -> Self {
        Self { light: light.into(), ..self }
    }

    /// Sets the opacity, from 0 (invisible) to 1 (opaque), in 16 steps. Only an opaque sprite affects the depth buffer.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Puts the sprite's centre at the given point, instead of its base (in the world) or top left corner (on the
    /// frame).
    #[must_use]
    pub fn centred(self) -> Self {
        Self { flags: self.flags | PILASTER_CENTRED, ..self }
    }

    /// Puts the picture's own anchor at the given point. In the world, the game's own pictures always do this.
    #[must_use]
    pub fn anchored(self) -> Self {
        Self { flags: self.flags | PILASTER_ANCHORED, ..self }
    }

    /// Turns the sprite to face a direction, in radians anticlockwise from east. This chooses among the picture's
    /// [rotations](crate::plugin::Setup::make_rotations). On the frame, the viewer is to the sprite's east.
    #[must_use]
    pub fn facing(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Blends the sprite towards a colour before it is lit. `strength` runs from 0 to 1, in 16 steps.
    #[must_use]
    pub fn tint(self, [red, green, blue]: [u8; 3], strength: f32) -> Self {
        Self { tint: u32::from_be_bytes([0, red, green, blue]), tint_strength: strength, ..self }
    }
}
