//! The things in a map.

use super::map::SectorId;
use super::pictures::SpriteId;

/// Identifies one actor until the map ends. No other actor in that map gets the same id, and a save keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub u32);

/// A monster, a pickup, a projectile or a piece of scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor<'a> {
    /// The actor's id.
    pub id: ActorId,
    /// The name of the actor's kind in the game's rules, in lower case.
    pub kind: &'a str,
    /// The x, y and z of the actor's feet, between two ticks.
    pub position: [f64; 3],
    /// The direction in which the actor faces.
    pub angle: f64,
    /// The radius of the actor's body.
    pub radius: f64,
    /// The height of the actor's body, or of its picture if the rules give no height.
    pub height: f64,
    /// The health that is left. A dead monster has 0 or less.
    pub health: i32,
    /// The health with which the actor's kind begins. This is 0 for a kind that cannot be hurt.
    pub full_health: i32,
    /// The name of the actor's state in the game's rules, such as `idle`, `chase`, `pain` or `death`.
    pub state: &'a str,
    /// The sector that contains the actor's centre.
    pub sector: SectorId,
    /// How the game's rules draw the actor.
    pub sprite: Sprite,
    /// Whether the actor's kind is a monster.
    pub is_monster: bool,
    /// Whether the player can pick the actor up.
    pub is_pickup: bool,
    /// Whether the actor has a target to attack.
    pub is_awake: bool,
    /// Whether the actor is in the way of others.
    pub is_solid: bool,
    #[doc(hidden)]
    pub _more: (),
}

/// How to draw one actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// The actor that the sprite shows.
    pub actor: ActorId,
    /// The pictures to draw. See [`World::sprite_rotations`](super::World::sprite_rotations).
    pub id: SpriteId,
    /// The point on which the picture's anchor goes.
    pub position: [f64; 3],
    /// The direction in which the actor faces.
    pub angle: f64,
    /// The light on the sprite, from 0 to 255.
    pub light: u8,
    /// Whether the sprite only darkens what is behind it, like Doom's spectre.
    pub is_shadow: bool,
    /// Whether the sprite is blended with what is behind it, at [`Sprite::TRANSLUCENT_OPACITY`].
    pub is_translucent: bool,
    /// The sector that contains the actor's centre. Its [look](super::SectorLook) may hide a part of the sprite.
    pub sector: SectorId,
    #[doc(hidden)]
    pub _more: (),
}

impl Sprite {
    /// The opacity of a translucent sprite, in sixteenths.
    pub const TRANSLUCENT_OPACITY: u8 = 11;
}
