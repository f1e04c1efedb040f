//! `[hud]`, `[switches]` and `animations`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use world::rules::{AmmoId, Content, Count, Cycle, Face, FrameId, HudRule, KeyId, Mood, Need, Widget};

use super::fields::{Fields, Value};
use super::{Reader, TICKS};
use crate::{Result, fold};

/// In the order of [`Mood`].
const MOODS: [&str; Mood::COUNT] =
    ["calm", "glad", "fierce", "hurt_from_left", "hurt_from_right", "agony", "protected", "dead"];
const LETTERS: RangeInclusive<u8> = b'!'..=b'~';
/// Each may name hundreds of pictures.
const MOST_WIDGETS: usize = 256;
const MOST_LOOKS: usize = 16;

impl<'a> Reader<'a, '_> {
    pub(super) fn hud(&mut self, mut fields: Fields<'a>) -> Result<HudRule> {
        let [plate, digits, health, armour, title_backdrop, tally_backdrop] =
            ["plate", "digits", "health", "armour", "title_backdrop", "tally_backdrop"]
                .map(|key| self.picture(&mut fields, key));
        let [hurt_palettes, pickup_palettes] = ["hurt_palettes", "pickup_palettes"].map(|key| {
            let ends = fields.get(key).map(|ends| ends.several("[1, 8]", |end| end.whole(&(0..=255)))).transpose()?;
            Result::Ok(ends.map(|[first, last]| first as u8..=last.max(first) as u8))
        });
        let mut font = BTreeMap::new();
        if let Some(name) = fields.named("font") {
            for letter in LETTERS {
                font.insert(letter.into(), self.numbered(name, format_args!("{letter:03}"))?);
            }
        }
        let widgets = Vec::from_iter(fields.get("bar").into_iter().flat_map(Value::list));
        if let Some(extra) = widgets.get(MOST_WIDGETS) {
            return Err(extra.error(format!("the bar passes the limit of {MOST_WIDGETS} parts")));
        }
        let hud = HudRule {
            plate: plate?,
            digits: digits?,
            health: health?,
            armour: armour?,
            bar: widgets.into_iter().map(|widget| self.widget(widget)).collect::<Result<_>>()?,
            font,
            title_backdrop: title_backdrop?,
            tally_backdrop: tally_backdrop?,
            hurt_palettes: hurt_palettes?,
            pickup_palettes: pickup_palettes?,
        };
        fields.finish().map(|()| hud)
    }

    /// The picture whose name has that number for its `#`.
    fn numbered(&mut self, name: Value<'a>, number: impl std::fmt::Display) -> Result<FrameId> {
        self.frame_named(&name.text()?.replace('#', &number.to_string()), [name; 2], 'a')
    }

    fn widget(&mut self, value: Value<'a>) -> Result<Widget> {
        let mut fields = Fields::new([value])?;
        let at = fields.required("at", "[160, 168]")?.pair(&(-1000.0..=1000.0))?;
        let content = if let Some(count) = fields.get("number") {
            let (count, digits) = (self.count(count, &mut fields)?, fields.required("digits", "\"digit-#\"")?);
            Content::Number(count, (0..10).map(|digit| self.numbered(digits, digit)).collect::<Result<_>>()?)
        } else if let Some(face) = fields.get("face") {
            Content::Face(Box::new(self.face(Fields::new([face])?)?))
        } else {
            let keys = fields.get("key").into_iter().flat_map(Value::list);
            let mut needs =
                keys.map(|key| Ok(Need::Key(KeyId(self.sections.keys.index(key)?)))).collect::<Result<Vec<_>>>()?;
            needs.extend(fields.maybe_whole("slot", 1..=9)?.map(|slot| Need::Slot(slot as u8)));
            let pictures = fields.required("picture", "\"bar\"")?.list().enumerate();
            let choice =
                |(place, name): (usize, Value<'a>)| Ok((self.frame(name, name, 'a')?, needs.get(place).copied()));
            Content::Picture(pictures.map(choice).collect::<Result<_>>()?)
        };
        fields.finish().map(|()| Widget { at, content })
    }

    fn count(&self, name: Value<'a>, fields: &mut Fields<'a>) -> Result<Count> {
        let ammo = self.sections.ammo.maybe(fields, "ammo", AmmoId)?;
        Ok(match (name.among("number", &["health", "armour", "ammo", "most"])?, ammo) {
            (0, _) => Count::Health,
            (1, _) => Count::Armour,
            (2, ammo) => ammo.map_or(Count::Loaded, Count::Held),
            (_, ammo) => Count::Most(ammo.ok_or_else(|| name.error("this needs `ammo`, to say the most of what"))?),
        })
    }

    fn face(&mut self, mut fields: Fields<'a>) -> Result<Face> {
        let (bands, mut face) = (fields.whole("bands", 1..=10, 1)?, Face::default());
        fields.required("calm", "\"face-#\"")?;
        for (mood, key) in face.0.iter_mut().zip(MOODS) {
            let Some(names) = fields.get(key).filter(|names| names.list().next().is_some()) else { continue };
            for band in 0..bands {
                mood.push(names.list().take(MOST_LOOKS).map(|name| self.numbered(name, band)).collect::<Result<_>>()?);
            }
        }
        fields.finish().map(|()| face)
    }
}

pub fn switches(files: Vec<Value<'_>>) -> Result<Vec<[String; 2]>> {
    let mut switches = BTreeMap::new();
    for file in files.into_iter().rev() {
        for (off, _, on) in file.entries()? {
            if off.ends_with('*') != on.text()?.ends_with('*') {
                return Err(on.error("either both names end in * or neither does"));
            }
            switches.insert(off, fold(on.text()?));
        }
    }
    Ok(switches.into_iter().map(|(off, on)| [off, on]).collect())
}

pub fn cycles(files: Vec<Value<'_>>) -> Result<Vec<Cycle>> {
    let cycle = |value: Value<'_>| {
        let mut fields = Fields::new([value])?;
        let [first, last] = ["first", "last"].map(|key| fields.required(key, "\"WATER1\"")?.text().map(fold));
        let cycle = Cycle { ends: [first?, last?], ticks: fields.whole("ticks", 1..=*TICKS.end(), 8)? as u16 };
        fields.finish().map(|()| cycle)
    };
    files.into_iter().flat_map(Value::list).map(cycle).collect()
}
