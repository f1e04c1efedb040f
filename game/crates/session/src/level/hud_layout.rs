//! Turns the `[hud]` table of a game's rules into the public layout.

use pilaster_api::world::SpriteId;
use pilaster_api::world::hud::{Condition, HudLayout, PartContent, Statistic, StatusBarPart};
use world::rules::{FacePictures, FrameId, HudRule, WidgetCondition, WidgetContent, WidgetNumber};

pub fn from_rules(rule: &HudRule) -> HudLayout {
    let widgets = rule.status_bar.iter();
    let parts =
        widgets.map(|widget| StatusBarPart { position: widget.at, content: content(&widget.content), _more: () });
    HudLayout {
        plate: rule.plate.map(sprite),
        digits: rule.digits.map(sprite),
        health_icon: rule.health.map(sprite),
        armour_icon: rule.armour.map(sprite),
        status_bar: parts.collect(),
        font: rule.font.iter().map(|(&letter, &frame)| (letter, sprite(frame))).collect(),
        _more: (),
    }
}

fn sprite(frame: FrameId) -> SpriteId {
    SpriteId(frame.0)
}

fn sprites(frames: &[FrameId]) -> Vec<SpriteId> {
    frames.iter().copied().map(sprite).collect()
}

fn content(content: &WidgetContent) -> PartContent {
    match content {
        WidgetContent::Picture(choices) => {
            PartContent::Picture(choices.iter().map(|&(frame, need)| (condition(need), sprite(frame))).collect())
        }
        WidgetContent::Number(number, digits) => PartContent::Number(statistic(*number), sprites(digits)),
        WidgetContent::Face(pictures) => face(pictures),
    }
}

fn condition(condition: Option<WidgetCondition>) -> Condition {
    match condition {
        None => Condition::Always,
        Some(WidgetCondition::Key(key)) => Condition::Key(key.0 as usize),
        Some(WidgetCondition::Slot(slot)) => Condition::WeaponInSlot(slot),
    }
}

fn statistic(number: WidgetNumber) -> Statistic {
    match number {
        WidgetNumber::Health => Statistic::Health,
        WidgetNumber::Armour => Statistic::Armour,
        WidgetNumber::CurrentAmmo => Statistic::HeldWeaponAmmo,
        WidgetNumber::Ammo(ammo) => Statistic::Ammo(ammo.0 as usize),
        WidgetNumber::MaxAmmo(ammo) => Statistic::AmmoLimit(ammo.0 as usize),
    }
}

fn face(FacePictures(by_mood): &FacePictures) -> PartContent {
    let band_sprites = |bands: &[Vec<FrameId>]| bands.iter().map(|band| sprites(band)).collect();
    PartContent::Face(by_mood.iter().map(|(&mood, bands)| (mood, band_sprites(bands))).collect())
}
