//! The methods of the structs that describe actors, the player and the camera.

use super::PictureId;
use crate::abi::{Actor, Ammo, Camera, Key, Player, Power, Weapon, own_size};

impl<'a> Actor<'a> {
    /// The name of the actor's kind in the game's rules, in lower case.
    pub fn kind(&self) -> &'a str {
        self.kind.as_str()
    }

    /// The name of the actor's state in the game's rules, such as `idle`, `chase`, `pain` or `death`.
    pub fn state(&self) -> &'a str {
        self.state.as_str()
    }

    /// The sprite that the game's rules give the actor now.
    pub fn picture(&self) -> PictureId {
        PictureId(self.picture)
    }
}

impl<'a> Player<'a> {
    /// The name of the weapon in the player's hands.
    pub fn weapon(&self) -> Option<&'a str> {
        self.weapon.as_optional_str()
    }

    /// The weapon as it looks now.
    pub fn weapon_picture(&self) -> Option<PictureId> {
        PictureId::new(self.weapon_picture)
    }

    /// The muzzle flash, while there is one.
    pub fn flash_picture(&self) -> Option<PictureId> {
        PictureId::new(self.flash_picture)
    }

    /// The view from the player's eye, along the player's aim.
    pub fn camera(&self) -> Camera {
        Camera { pitch: self.pitch, ..Camera::new(self.eye, self.angle) }
    }
}

impl<'a> Ammo<'a> {
    /// The ammunition's name in the game's rules.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }

    /// A small picture for a HUD.
    pub fn icon(&self) -> Option<PictureId> {
        PictureId::new(self.icon)
    }
}

impl<'a> Weapon<'a> {
    /// The weapon's name in the game's rules.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }

    /// The name of the ammunition that the weapon uses, if it uses any.
    pub fn ammo(&self) -> Option<&'a str> {
        self.ammo.as_optional_str()
    }
}

impl<'a> Key<'a> {
    /// The key's name in the game's rules.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }

    /// A small picture for a HUD.
    pub fn icon(&self) -> Option<PictureId> {
        PictureId::new(self.icon)
    }
}

impl<'a> Power<'a> {
    /// The power's name in the game's rules.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }
}

impl Camera {
    /// A camera that looks level, with the player's own zoom.
    pub fn new(position: [f32; 3], angle: f32) -> Self {
        Self { size: own_size::<Self>(), position, angle, pitch: 0.0, zoom: 0.0 }
    }

    /// The unit vector along the line of sight.
    pub fn direction(&self) -> [f32; 3] {
        let length = self.pitch.hypot(1.0);
        [self.angle.cos() / length, self.angle.sin() / length, self.pitch / length]
    }

    /// The point that lies `ahead` units along the line of sight, `left` units to its left and `up` units above it.
    ///
    /// ```
    /// let camera = pilaster_api::plugin::Camera::new([0.0, 0.0, 41.0], 0.0);
    /// assert_eq!(camera.point([100.0, 10.0, -1.0]), [100.0, 10.0, 40.0]);
    /// ```
    pub fn point(&self, [ahead, left, up]: [f32; 3]) -> [f32; 3] {
        let direction = self.direction();
        let aside = [-self.angle.sin() * left, self.angle.cos() * left, up];
        [0, 1, 2].map(|axis| self.position[axis] + direction[axis] * ahead + aside[axis])
    }
}
