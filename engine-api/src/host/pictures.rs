//! Finds a picture from its id, whether it is one of a plugin's own or one of the game's.

use std::f64::consts::TAU;
use std::sync::Arc;

use crate::World;
use crate::abi::{self, Sprite, own_size};
use crate::world::{Animation, Picture, SkyId, SpriteId, TextureId};

/// A plugin's own ids count from 1, so that a zeroed sprite is an error and does not show the first picture. The ids of
/// the game's pictures lie in ranges that begin at the sky's id and at these.
const FIRST_SECTOR_SKY_ID: u32 = 0x3000_0000;
const FIRST_SPRITE_ID: u32 = 0x4000_0000;
const FIRST_TEXTURE_ID: u32 = 0x8000_0000;

pub fn sky_picture_id(SkyId(index): SkyId) -> u32 {
    FIRST_SECTOR_SKY_ID + index
}

pub fn sprite_picture_id(sprite: Option<SpriteId>) -> u32 {
    sprite.map_or(0, |SpriteId(index)| FIRST_SPRITE_ID + index)
}

pub fn texture_picture_id(texture: Option<TextureId>) -> u32 {
    texture.map_or(0, |TextureId(index)| FIRST_TEXTURE_ID + index)
}

pub fn is_game_picture(id: u32) -> bool {
    id >= abi::PILASTER_PICTURE_SKY
}

pub fn texture_of(id: u32) -> Option<TextureId> {
    id.checked_sub(FIRST_TEXTURE_ID).map(TextureId)
}

pub fn sprite_of(id: u32, world: World<'_>) -> Option<SpriteId> {
    match id {
        abi::PILASTER_PICTURE_HUD_PLATE => world.hud_layout().plate,
        abi::PILASTER_PICTURE_HEALTH_ICON => world.hud_layout().health_icon,
        abi::PILASTER_PICTURE_ARMOUR_ICON => world.hud_layout().armour_icon,
        FIRST_SPRITE_ID..FIRST_TEXTURE_ID => Some(SpriteId(id - FIRST_SPRITE_ID)),
        _ => None,
    }
}

pub fn check_picture_size(width: u32, height: u32) -> Result<(), String> {
    let limit = Picture::MAX_SIDE;
    let fits = [width, height].iter().all(|&side| (1..=limit).contains(&(side as usize)));
    if !fits {
        return Err(format!("a picture cannot be {width}x{height}; the limits are 1x1 and {limit}x{limit}"));
    }
    Ok(())
}

/// One frame of one rotation of a picture.
#[derive(Clone, Copy)]
pub struct ChosenFrame<'a> {
    pub animation: &'a Arc<Animation>,
    pub index: usize,
}

impl<'a> ChosenFrame<'a> {
    /// `frame` wraps round after the last. A negative frame is automatic, and plays the animation in game time.
    pub fn new(animation: &'a Arc<Animation>, frame: i32, seconds: f64) -> Self {
        let index = match usize::try_from(frame) {
            Ok(frame) => frame % animation.frame_count(),
            Err(_) => animation.index_at((seconds * 1000.0) as u64),
        };
        Self { animation, index }
    }

    pub fn picture(self) -> &'a Picture {
        self.animation.frame(self.index)
    }
}

/// A plugin's own pictures. Each is a list of one or more rotations.
#[derive(Default)]
pub struct PictureStore(Vec<Vec<Arc<Animation>>>);

impl PictureStore {
    /// Returns the new picture's id.
    pub fn add(&mut self, rotations: Vec<Arc<Animation>>) -> u32 {
        self.0.push(rotations);
        self.0.len() as u32
    }

    pub fn replace(&mut self, id: u32, picture: Picture) {
        if let Some(rotations) = self.0.get_mut((id as usize).wrapping_sub(1)) {
            *rotations = vec![Arc::new(Animation::still(picture))];
        }
    }

    pub fn own(&self, id: u32) -> Result<&[Arc<Animation>], String> {
        let rotations = self.0.get((id as usize).wrapping_sub(1));
        rotations.map(Vec::as_slice).ok_or_else(|| format!("it has no picture {id}; use one that this instance loaded"))
    }

    pub fn rotation_count(&self, id: u32, world: World<'_>) -> usize {
        if !is_game_picture(id) {
            return self.own(id).map_or(0, <[_]>::len);
        }
        match sprite_of(id, world) {
            Some(sprite) => world.sprite_rotations(sprite).count(),
            None => 1,
        }
    }

    /// Gives `None` if there is no such picture. `rotation` wraps round after the last.
    pub fn rotation<'a>(&'a self, id: u32, rotation: usize, world: World<'a>) -> Option<&'a Arc<Animation>> {
        let rotation = rotation.checked_rem(self.rotation_count(id, world))?;
        if !is_game_picture(id) {
            return self.own(id).ok()?.get(rotation);
        }
        if id == abi::PILASTER_PICTURE_SKY {
            return world.sky();
        }
        if (FIRST_SECTOR_SKY_ID..FIRST_SPRITE_ID).contains(&id) {
            return world.sky_picture(SkyId(id - FIRST_SECTOR_SKY_ID));
        }
        match texture_of(id) {
            Some(texture) => world.texture(texture),
            None => world.sprite_rotations(sprite_of(id, world)?).nth(rotation),
        }
    }

    /// The frame that a sprite shows. `viewer_angle` gives the direction from the sprite to the viewer.
    pub fn choose_frame<'a>(
        &'a self,
        sprite: &Sprite,
        viewer_angle: impl FnOnce() -> f64,
        world: World<'a>,
        seconds: f64,
    ) -> Option<ChosenFrame<'a>> {
        let count = self.rotation_count(sprite.picture, world);
        let turns = if count > 1 { (viewer_angle() - f64::from(sprite.angle)) / TAU } else { 0.0 };
        let rotation = (turns.rem_euclid(1.0) * count as f64 + 0.5) as usize;
        Some(ChosenFrame::new(self.rotation(sprite.picture, rotation, world)?, sprite.frame, seconds))
    }

    pub fn describe(&self, id: u32, world: World<'_>) -> Option<abi::Picture> {
        let animation = self.rotation(id, 0, world)?;
        let first = animation.frame(0);
        let name = sprite_of(id, world).and_then(|sprite| world.sprite_name(sprite));
        Some(abi::Picture {
            size: own_size::<abi::Picture>(),
            id,
            width: first.width as u32,
            height: first.height as u32,
            frames: animation.frame_count() as u32,
            rotations: self.rotation_count(id, world) as u32,
            anchor: first.anchor,
            letter: name.map_or(0, |name| name.letter as u8),
            scale: first.scale.map(|units| units as f32),
        })
    }
}
