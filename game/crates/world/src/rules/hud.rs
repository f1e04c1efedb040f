//! The rules for the HUD.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use pilaster_api::world::hud::Mood;

use super::{AmmoId, FrameId, KeyId, SoundId};

#[derive(Clone, Debug, Default)]
pub struct HudRule {
    /// The picture behind each number.
    pub plate: Option<FrameId>,
    pub digits: Option<FrameId>,
    pub health: Option<FrameId>,
    pub armour: Option<FrameId>,
    /// A status bar that replaces the four pictures above. The widgets are drawn in order, on a 320x200 screen.
    pub status_bar: Vec<StatusBarWidget>,
    pub font: BTreeMap<char, FrameId>,
    /// Indices into [`Art::palettes`](crate::Art::palettes), from the faintest flash to the strongest.
    pub hurt_palettes: Option<RangeInclusive<u8>>,
    pub pickup_palettes: Option<RangeInclusive<u8>>,
    /// The sounds that tell the player of having hurt a monster, and of having killed one.
    pub hit_sound: Option<SoundId>,
    pub kill_sound: Option<SoundId>,
}

#[derive(Clone, Debug)]
pub struct StatusBarWidget {
    pub at: [f64; 2],
    pub content: WidgetContent,
}

#[derive(Clone, Debug)]
pub enum WidgetContent {
    /// The widget shows the first picture whose condition is met.
    Picture(Vec<(FrameId, Option<WidgetCondition>)>),
    /// A number, with the pictures of the digits 0 to 9. The number ends at the widget's position.
    Number(WidgetNumber, Vec<FrameId>),
    Face(FacePictures),
}

/// What the player must have for a picture to be shown.
#[derive(Clone, Copy, Debug)]
pub enum WidgetCondition {
    Key(KeyId),
    /// The player has a weapon in this slot.
    Slot(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum WidgetNumber {
    Health,
    Armour,
    /// The ammunition for the selected weapon.
    CurrentAmmo,
    Ammo(AmmoId),
    MaxAmmo(AmmoId),
}

/// The pictures of the status bar's face. Each mood has a list of health bands, healthiest first, and each band is a
/// list of pictures to choose from.
#[derive(Clone, Debug, Default)]
pub struct FacePictures(pub BTreeMap<Mood, Vec<Vec<FrameId>>>);

impl HudRule {
    pub fn frames(&self) -> Vec<FrameId> {
        let single = [self.plate, self.digits, self.health, self.armour];
        let of_widget = |widget: &StatusBarWidget| match &widget.content {
            WidgetContent::Picture(choices) => choices.iter().map(|&(frame, _)| frame).collect(),
            WidgetContent::Number(_, digits) => digits.clone(),
            WidgetContent::Face(face) => face.0.values().flatten().flatten().copied().collect(),
        };
        single
            .into_iter()
            .flatten()
            .chain(self.font.values().copied())
            .chain(self.status_bar.iter().flat_map(of_widget))
            .collect()
    }
}
