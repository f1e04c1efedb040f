//! Reads `[hud]`, `[switches]` and `animations`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use pilaster_api::world::hud::Mood;
use world::rules::{
    AmmoId, FacePictures, FrameId, HudRule, KeyId, StatusBarWidget, TextureCycle, WidgetCondition, WidgetContent,
    WidgetNumber,
};

use super::fields::{Fields, RuleValue};
use super::{RulesReader, TICKS};
use crate::{Result, fold_name};

/// The keys of the status bar's face.
const MOODS: [(&str, Mood); 8] = [
    ("calm", Mood::Calm),
    ("glad", Mood::Glad),
    ("fierce", Mood::Fierce),
    ("hurt_from_left", Mood::HurtFromLeft),
    ("hurt_from_right", Mood::HurtFromRight),
    ("agony", Mood::Agony),
    ("protected", Mood::Protected),
    ("dead", Mood::Dead),
];
const LETTERS: RangeInclusive<u8> = b'!'..=b'~';
/// Widgets are limited because each one may name hundreds of pictures.
const MAX_WIDGETS: usize = 256;
const MAX_FACE_PICTURES: usize = 16;

impl<'a> RulesReader<'a, '_> {
    pub(super) fn hud(&mut self, mut fields: Fields<'a>) -> Result<HudRule> {
        let [plate, digits, health, armour] =
            ["plate", "digits", "health", "armour"].map(|key| self.picture(&mut fields, key));
        // `game_file` reads these, and `finish` must not report them as unknown.
        for key in crate::game_file::HUD_KEYS {
            fields.all(key);
        }
        let [hurt_palettes, pickup_palettes] = ["hurt_palettes", "pickup_palettes"].map(|key| {
            let ends = fields.get(key).map(|ends| ends.array("[1, 8]", |end| end.integer(&(0..=255)))).transpose()?;
            Result::Ok(ends.map(|[first, last]| first as u8..=last.max(first) as u8))
        });
        let mut font = BTreeMap::new();
        if let Some(name) = fields.named("font") {
            for letter in LETTERS {
                font.insert(letter.into(), self.numbered_picture(name, format_args!("{letter:03}"))?);
            }
        }
        let widgets = Vec::from_iter(fields.get("bar").into_iter().flat_map(RuleValue::list));
        if let Some(extra) = widgets.get(MAX_WIDGETS) {
            return Err(extra.error(format!("the bar passes the limit of {MAX_WIDGETS} parts")));
        }
        let hud = HudRule {
            plate: plate?,
            digits: digits?,
            health: health?,
            armour: armour?,
            status_bar: widgets.into_iter().map(|widget| self.widget(widget)).collect::<Result<_>>()?,
            font,
            hurt_palettes: hurt_palettes?,
            pickup_palettes: pickup_palettes?,
            hit_sound: self.sound(&mut fields, "hit_sound")?,
            kill_sound: self.sound(&mut fields, "kill_sound")?,
        };
        fields.finish().map(|()| hud)
    }

    /// Returns the picture whose name is `name` with `#` replaced by `number`.
    fn numbered_picture(&mut self, name: RuleValue<'a>, number: impl std::fmt::Display) -> Result<FrameId> {
        self.frame_named(&name.text()?.replace('#', &number.to_string()), [name; 2], 'a')
    }

    fn widget(&mut self, value: RuleValue<'a>) -> Result<StatusBarWidget> {
        let mut fields = Fields::new([value])?;
        let at = fields.required("at", "[160, 168]")?.pair(&(-1000.0..=1000.0))?;
        let content = if let Some(count) = fields.get("number") {
            let count = self.count(count, &mut fields)?;
            let digits = fields.required("digits", "\"digit-#\"")?;
            WidgetContent::Number(
                count,
                (0..10).map(|digit| self.numbered_picture(digits, digit)).collect::<Result<_>>()?,
            )
        } else if let Some(face) = fields.get("face") {
            WidgetContent::Face(self.face(Fields::new([face])?)?)
        } else {
            let keys = fields.get("key").into_iter().flat_map(RuleValue::list);
            let mut needs = keys
                .map(|key| Ok(WidgetCondition::Key(KeyId(self.sections.keys.index(key)?))))
                .collect::<Result<Vec<_>>>()?;
            needs.extend(fields.optional_integer("slot", 1..=9)?.map(|slot| WidgetCondition::Slot(slot as u8)));
            let pictures = fields.required("picture", "\"bar\"")?.list().enumerate();
            let choice =
                |(place, name): (usize, RuleValue<'a>)| Ok((self.frame(name, name, 'a')?, needs.get(place).copied()));
            WidgetContent::Picture(pictures.map(choice).collect::<Result<_>>()?)
        };
        fields.finish().map(|()| StatusBarWidget { at, content })
    }

    fn count(&self, name: RuleValue<'a>, fields: &mut Fields<'a>) -> Result<WidgetNumber> {
        let ammo = self.sections.ammo.optional_id(fields, "ammo", AmmoId)?;
        Ok(match (name.index_in("number", &["health", "armour", "ammo", "most"])?, ammo) {
            (0, _) => WidgetNumber::Health,
            (1, _) => WidgetNumber::Armour,
            (2, ammo) => ammo.map_or(WidgetNumber::CurrentAmmo, WidgetNumber::Ammo),
            (_, ammo) => WidgetNumber::MaxAmmo(
                ammo.ok_or_else(|| name.error("this needs `ammo`, which names the ammunition whose limit is shown"))?,
            ),
        })
    }

    fn face(&mut self, mut fields: Fields<'a>) -> Result<FacePictures> {
        let bands = fields.integer("bands", 1..=10, 1)?;
        let mut face = FacePictures::default();
        fields.required("calm", "\"face-#\"")?;
        for (key, mood) in MOODS {
            let Some(names) = fields.get(key).filter(|names| names.list().next().is_some()) else { continue };
            for band in 0..bands {
                face.0.entry(mood).or_default().push(
                    names
                        .list()
                        .take(MAX_FACE_PICTURES)
                        .map(|name| self.numbered_picture(name, band))
                        .collect::<Result<_>>()?,
                );
            }
        }
        fields.finish().map(|()| face)
    }
}

pub fn switches(files: Vec<RuleValue<'_>>) -> Result<Vec<[String; 2]>> {
    let mut switches = BTreeMap::new();
    for file in files.into_iter().rev() {
        for (off, _, on) in file.entries()? {
            if off.ends_with('*') != on.text()?.ends_with('*') {
                return Err(on.error("either both names end in * or neither does"));
            }
            switches.insert(off, fold_name(on.text()?));
        }
    }
    Ok(switches.into_iter().map(|(off, on)| [off, on]).collect())
}

pub fn cycles(files: Vec<RuleValue<'_>>) -> Result<Vec<TextureCycle>> {
    let cycle = |value: RuleValue<'_>| {
        let mut fields = Fields::new([value])?;
        let [first, last] = ["first", "last"].map(|key| fields.required(key, "\"WATER1\"")?.text().map(fold_name));
        let cycle = TextureCycle { ends: [first?, last?], ticks: fields.integer("ticks", 1..=*TICKS.end(), 8)? as u16 };
        fields.finish().map(|()| cycle)
    };
    files.into_iter().flat_map(RuleValue::list).map(cycle).collect()
}
