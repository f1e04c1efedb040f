//! What a game shows over and between its maps.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{AmmoId, FrameId, KeyId};

#[derive(Clone, Debug, Default)]
pub struct HudRule {
    pub plate: Option<FrameId>,
    pub digits: Option<FrameId>,
    pub health: Option<FrameId>,
    pub armour: Option<FrameId>,
    /// A status bar, in place of those. It is drawn in order, on a screen of 320x200.
    pub bar: Vec<Widget>,
    pub font: BTreeMap<char, FrameId>,
    /// Behind the title, and behind a map's tally.
    pub title_backdrop: Option<FrameId>,
    pub tally_backdrop: Option<FrameId>,
    /// Among [`Art::palettes`](crate::Art::palettes), from the faintest flash to the strongest.
    pub hurt_palettes: Option<RangeInclusive<u8>>,
    pub pickup_palettes: Option<RangeInclusive<u8>>,
}

#[derive(Clone, Debug)]
pub struct Widget {
    pub at: [f64; 2],
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// The first whose need is met.
    Picture(Vec<(FrameId, Option<Need>)>),
    /// With its digits, from 0 to 9. It ends at the widget's place.
    Number(Count, Vec<FrameId>),
    Face(Box<Face>),
}

#[derive(Clone, Copy, Debug)]
pub enum Need {
    Key(KeyId),
    /// A weapon in that slot.
    Slot(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum Count {
    Health,
    Armour,
    /// That of the weapon in hand.
    Loaded,
    Held(AmmoId),
    Most(AmmoId),
}

/// By mood, then by band of health from the best, the pictures to choose among.
#[derive(Clone, Debug, Default)]
pub struct Face(pub [Vec<Vec<FrameId>>; Mood::COUNT]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Glad,
    Fierce,
    HurtFromLeft,
    HurtFromRight,
    Agony,
    Protected,
    Dead,
}

impl Mood {
    pub const COUNT: usize = 8;
}

impl HudRule {
    pub fn frames(&self) -> Vec<FrameId> {
        let single = [self.plate, self.digits, self.health, self.armour, self.title_backdrop, self.tally_backdrop];
        let of_widget = |widget: &Widget| match &widget.content {
            Content::Picture(choices) => choices.iter().map(|&(frame, _)| frame).collect(),
            Content::Number(_, digits) => digits.clone(),
            Content::Face(face) => face.0.concat().concat(),
        };
        single
            .into_iter()
            .flatten()
            .chain(self.font.values().copied())
            .chain(self.bar.iter().flat_map(of_widget))
            .collect()
    }
}
