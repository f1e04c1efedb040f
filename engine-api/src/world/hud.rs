//! The pictures that a game supplies for its HUD, and where they go: the `[hud]` table of its rules.

use std::collections::BTreeMap;

use super::pictures::SpriteId;
use crate::abi;

/// A game's own HUD art. A HUD may use as much or as little of it as it likes.
#[derive(Clone, Debug, Default)]
pub struct HudLayout {
    /// The picture behind each gauge.
    pub plate: Option<SpriteId>,
    /// The digits 0 to 9 for the gauges, side by side in one picture.
    pub digits: Option<SpriteId>,
    /// The health gauge's icon.
    pub health_icon: Option<SpriteId>,
    /// The armour gauge's icon.
    pub armour_icon: Option<SpriteId>,
    /// A status bar like Doom's, in place of the gauges. Its parts are drawn in order.
    pub status_bar: Vec<StatusBarPart>,
    /// The picture of each letter in the game's own font, if it has one.
    pub font: BTreeMap<char, SpriteId>,
    #[doc(hidden)]
    pub _more: (),
}

/// A part of what the game draws over the world. A plugin can hide each part, and draw its own in that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum HudPart {
    /// The health gauge or number.
    Health = abi::PILASTER_HUD_HEALTH,
    /// The armour gauge or number.
    Armour = abi::PILASTER_HUD_ARMOUR,
    /// The ammunition gauge or numbers.
    Ammo = abi::PILASTER_HUD_AMMO,
    /// The player's keys.
    Keys = abi::PILASTER_HUD_KEYS,
    /// The face on a status bar.
    Face = abi::PILASTER_HUD_FACE,
    /// The rest of a status bar: its background and its list of weapons. Without it, the view fills the frame.
    StatusBar = abi::PILASTER_HUD_STATUS_BAR,
    /// The crosshair.
    Crosshair = abi::PILASTER_HUD_CROSSHAIR,
    /// The messages about pickups, locked doors and secrets.
    Messages = abi::PILASTER_HUD_MESSAGES,
    /// The arc that points at an attacker.
    DamageDirection = abi::PILASTER_HUD_DAMAGE_DIRECTION,
    /// The weapon in the player's hands.
    Weapon = abi::PILASTER_HUD_WEAPON,
    /// All that other plugins draw over the HUD, such as a minimap. Their `draw` is not called.
    OtherPlugins = abi::PILASTER_HUD_OTHER_PLUGINS,
}

/// One picture, number or face of a status bar.
#[derive(Clone, Debug)]
pub struct StatusBarPart {
    /// A place on a 320x200 screen: a picture's top left corner, or a number's top right corner.
    pub position: [f64; 2],
    /// What is drawn there.
    pub content: PartContent,
    #[doc(hidden)]
    pub _more: (),
}

/// What one part of a status bar shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PartContent {
    /// The first of these pictures whose condition holds.
    Picture(Vec<(Condition, SpriteId)>),
    /// A number, with the pictures of the digits 0 to 9.
    Number(Statistic, Vec<SpriteId>),
    /// The player's face. Each mood has a list for each band of health, from the healthiest down, and each list has
    /// the pictures that the face glances between.
    Face(BTreeMap<Mood, Vec<Vec<SpriteId>>>),
}

/// What the player must have for a picture to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// Nothing: the picture is always shown.
    Always,
    /// The key with this index among [`Player::keys`](super::Player::keys).
    Key(usize),
    /// Any weapon in this slot.
    WeaponInSlot(u8),
}

/// A number that a status bar can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statistic {
    /// The player's health.
    Health,
    /// The player's armour.
    Armour,
    /// The ammunition for the weapon in the player's hands.
    HeldWeaponAmmo,
    /// The count of the ammunition with this index among [`Player::ammo`](super::Player::ammo).
    Ammo(usize),
    /// The limit of the ammunition with this index.
    AmmoLimit(usize),
}

/// An expression of the status bar's face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mood {
    /// The usual face. It also stands in for any mood that has no pictures.
    Calm,
    /// The player has just found a weapon.
    Glad,
    /// The player has been hurt from ahead, or by the floor.
    Fierce,
    /// The player has been hurt from the left.
    HurtFromLeft,
    /// The player has been hurt from the right.
    HurtFromRight,
    /// The player has been badly hurt.
    Agony,
    /// The player is invulnerable.
    Protected,
    /// The player is dead.
    Dead,
}
