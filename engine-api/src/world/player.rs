//! A player, with all that they carry.

use super::actors::ActorId;
use super::map::SectorId;
use super::pictures::SpriteId;

/// What a player carries. The engine reads it an item at a time, so that a frame allocates nothing.
#[doc(hidden)]
pub trait Inventory: Sync {
    fn ammo(&self, index: u32) -> Option<Ammo<'_>>;
    fn key(&self, index: u32) -> Option<Key<'_>>;
    fn weapon(&self, index: u32) -> Option<Weapon<'_>>;
    fn power(&self, index: u32) -> Option<Power<'_>>;
}

/// A player.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    /// The id of the player's body.
    pub id: ActorId,
    /// The x, y and z of the player's feet, between two ticks.
    pub position: [f64; 3],
    /// The x, y and z of the player's eye. The camera is here too, unless a plugin has moved it.
    pub eye: [f64; 3],
    /// The direction in which the player faces.
    pub angle: f64,
    /// The slope along which the player aims. Positive is up.
    pub pitch: f64,
    /// How many units the player moved east, north and up in the last tick.
    pub velocity: [f64; 3],
    /// Whether the player stands on a floor, and is not falling.
    pub is_on_ground: bool,
    /// How many units the player moved over the ground in the last tick.
    pub speed: f64,
    /// The sector that the player is in.
    pub sector: SectorId,
    /// The health that is left. A dead player has 0.
    pub health: i32,
    /// The health with which a player begins.
    pub full_health: i32,
    /// The armour that is left.
    pub armour: i32,
    /// The weapon in the player's hands.
    pub held_weapon: Option<HeldWeapon<'a>>,
    #[doc(hidden)]
    pub inventory: &'a dyn Inventory,
}

impl<'a> Player<'a> {
    /// Whether the player has any health left.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Every kind of ammunition in the rules, with how much the player has.
    ///
    /// Every game's rules lie over the built-in game's, so this list has the built-in kinds too, and so do
    /// [`keys`](Self::keys) and [`weapons`](Self::weapons). Show those that the player has.
    pub fn ammo(&self) -> impl Iterator<Item = Ammo<'a>> + use<'a> {
        let inventory = self.inventory;
        (0..).map_while(move |index| inventory.ammo(index))
    }

    /// Every key in the rules, with whether the player has it.
    pub fn keys(&self) -> impl Iterator<Item = Key<'a>> + use<'a> {
        let inventory = self.inventory;
        (0..).map_while(move |index| inventory.key(index))
    }

    /// Every weapon in the rules, with whether the player has it.
    pub fn weapons(&self) -> impl Iterator<Item = Weapon<'a>> + use<'a> {
        let inventory = self.inventory;
        (0..).map_while(move |index| inventory.weapon(index))
    }

    /// The power-ups that the player has now.
    pub fn powers(&self) -> impl Iterator<Item = Power<'a>> + use<'a> {
        let inventory = self.inventory;
        (0..).map_while(move |index| inventory.power(index))
    }
}

impl std::fmt::Debug for Player<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Player");
        fields.field("id", &self.id).field("position", &self.position).field("health", &self.health);
        fields.finish_non_exhaustive()
    }
}

/// The weapon in a player's hands, and how it looks in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldWeapon<'a> {
    /// The weapon's name in the game's rules.
    pub name: &'a str,
    /// The ammunition that the weapon uses, if it uses any.
    pub ammo: Option<Ammo<'a>>,
    /// Whether the weapon is in the middle of an attack.
    pub is_firing: bool,
    /// The weapon's picture.
    pub sprite: Option<SpriteId>,
    /// The muzzle flash, which is drawn over the weapon at full light.
    pub flash: Option<SpriteId>,
    /// The light on the weapon, from 0 to 255.
    pub light: u8,
    /// Whether the picture is at full brightness, so that no [`Light`](super::Light) changes it.
    pub is_bright: bool,
    /// The size of one of the picture's pixels, on a screen 200 pixels high.
    pub scale: f64,
    /// Where the picture's anchor goes: so many of its pixels right of and under the middle of the screen's bottom.
    pub origin: [f64; 2],
    /// How far the weapon has been lowered, from 0 to 1, which is out of sight.
    pub lowered: f64,
    #[doc(hidden)]
    pub _more: (),
}

/// One kind of ammunition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ammo<'a> {
    /// The ammunition's name in the game's rules.
    pub name: &'a str,
    /// How much the player has.
    pub count: u32,
    /// The most that the player can carry.
    pub limit: u32,
    /// A small picture for a HUD.
    pub icon: Option<SpriteId>,
    #[doc(hidden)]
    pub _more: (),
}

/// One of the game's door keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key<'a> {
    /// The key's name in the game's rules.
    pub name: &'a str,
    /// Whether the player has the key.
    pub is_owned: bool,
    /// The key's red, green and blue.
    pub colour: [u8; 3],
    /// A small picture for a HUD.
    pub icon: Option<SpriteId>,
    #[doc(hidden)]
    pub _more: (),
}

/// One of the game's weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weapon<'a> {
    /// The weapon's name in the game's rules.
    pub name: &'a str,
    /// The number key that selects the weapon, from 1 to 9.
    pub slot: u8,
    /// The name of the ammunition that the weapon uses, if it uses any.
    pub ammo: Option<&'a str>,
    /// Whether the player has the weapon.
    pub is_owned: bool,
    #[doc(hidden)]
    pub _more: (),
}

/// A power-up that a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power<'a> {
    /// The power's name in the game's rules.
    pub name: &'a str,
    /// The ticks until the power runs out. `None` means that it lasts until the map ends.
    pub ticks_left: Option<u64>,
    /// Whether the power stops all damage.
    pub is_invulnerability: bool,
    /// Whether the power makes the player hard to see.
    pub is_invisibility: bool,
    /// Whether the power's look should be drawn in this frame. A power that is running out blinks.
    pub is_showing: bool,
    /// The index that each index of the view becomes while the power is showing.
    pub colour_table: Option<&'a [u8; 256]>,
    #[doc(hidden)]
    pub _more: (),
}

/// How many of something the players have got so far, and how many the map has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many have been killed, taken or found.
    pub count: u32,
    /// How many the map has.
    pub total: u32,
}

/// The score in one map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The monsters that have been killed.
    pub kills: Progress,
    /// The treasures that have been taken. Doom calls them items.
    pub treasures: Progress,
    /// The secrets that have been found.
    pub secrets: Progress,
    #[doc(hidden)]
    pub _more: (),
}
