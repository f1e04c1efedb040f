//! The rules in `game.toml` files, each file over those before it. docs/making/rules.md describes every key.

mod actions;
mod course;
mod fields;
mod screen;
mod section;
mod states;
mod things;
mod weapons;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use fields::{Fields, Value};
use section::Section;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use world::rules::{ActionId, EffectId, FrameId, FrameName, RuleNames, SoundId, ThingId};
use world::{Point, Rules};

use crate::name::composed;
use crate::{File, Result, fold};

/// In bytes. No file has a longer name, and each step looks its sprite up.
const LONGEST_SPRITE: usize = 255;
const DISTANCE: RangeInclusive<f64> = 0.0..=Point::LIMIT;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const SPEED: RangeInclusive<f64> = 0.0..=256.0;
const AMOUNT: RangeInclusive<u32> = 0..=1_000_000;
const TICKS: RangeInclusive<u32> = 0..=u16::MAX as u32;

/// The rules, and where each frame and sound is first named in them.
pub struct Placed<'a> {
    pub rules: Rules,
    /// Its sprite, and its letter.
    frames: Vec<[Value<'a>; 2]>,
    sounds: Vec<Value<'a>>,
    /// The files whose pictures and sounds may be absent.
    lenient: Vec<&'a str>,
}

impl Placed<'_> {
    pub fn frame_places(&self, frame: FrameId) -> [String; 2] {
        self.frames[frame.0 as usize].map(Value::place)
    }

    pub fn sound_place(&self, sound: SoundId) -> String {
        self.sounds[sound.0 as usize].place()
    }

    pub fn is_frame_optional(&self, frame: FrameId) -> bool {
        self.lenient.contains(&self.frames[frame.0 as usize][0].text.name())
    }

    pub fn is_sound_optional(&self, sound: SoundId) -> bool {
        self.lenient.contains(&self.sounds[sound.0 as usize].text.name())
    }
}

struct Sections<'a> {
    things: Section<'a>,
    attacks: Section<'a>,
    weapons: Section<'a>,
    ammo: Section<'a>,
    keys: Section<'a>,
    actions: Section<'a>,
    effects: Section<'a>,
    powers: Section<'a>,
    maps: Section<'a>,
}

/// Gathers the steps, frames and sounds as they are named.
struct Reader<'a, 'sections> {
    sections: &'sections Sections<'a>,
    placed: Placed<'a>,
    frame_ids: BTreeMap<FrameName, FrameId>,
    sound_ids: BTreeMap<Vec<String>, SoundId>,
    strings: BTreeMap<String, String>,
}

/// Gives `then` the rules while their texts are at hand. The files have been checked for syntax and version.
/// `wad_strings` lie over their own.
pub fn read<Made>(
    files: &[File],
    wad_strings: &BTreeMap<String, String>,
    then: impl FnOnce(Placed<'_>) -> Result<Made>,
) -> Result<Made> {
    let mut trees = Vec::new();
    for file in files.iter().rev() {
        let text = file.text()?;
        let tree =
            DeTable::parse(text.as_str()).map_err(|error| text.error(error.span().unwrap_or(0..0), error.message()))?;
        trees.push((text, Spanned::new(0..0, DeValue::Table(tree.into_inner()))));
    }
    let mut top = Fields::new(trees.iter().map(|(text, value)| Value { text: *text, value }))?;
    let mut section = |key: &'static str, what: &'static str, first: u32| Section::new(what, first, top.all(key));
    let sections = Sections {
        things: section("things", "thing", ThingId::PLAYER.0 + 1)?,
        attacks: section("attacks", "attack", 0)?,
        weapons: section("weapons", "weapon", 0)?,
        ammo: section("ammo", "ammunition", 0)?,
        keys: section("keys", "key", 0)?,
        actions: section("actions", "action", 0)?,
        effects: section("effects", "effect", 0)?,
        powers: section("powers", "power", 0)?,
        maps: section("maps", "map", 0)?,
    };
    let [player, hud, switches, skills, cycles, chapters] =
        ["player", "hud", "switches", "skills", "animations", "chapters"].map(|key| top.all(key));
    let (mut strings, mut lenient) = (BTreeMap::new(), Vec::new());
    for table in top.all("strings").into_iter().rev() {
        for (name, _, text) in table.entries()? {
            strings.insert(name, composed(text.text()?));
        }
    }
    strings.extend(wad_strings.clone());
    for flag in top.all("optional_art") {
        lenient.extend(flag.flag()?.then(|| flag.text.name()));
    }
    let first_texture_is_blank = top.flag("first_texture_is_blank", false)?;
    crate::game_file::KEYS.into_iter().for_each(|key| drop(top.all(key)));
    top.finish()?;

    let placed = Placed { rules: Rules::default(), frames: Vec::new(), sounds: Vec::new(), lenient };
    let mut reader =
        Reader { sections: &sections, placed, frame_ids: BTreeMap::new(), sound_ids: BTreeMap::new(), strings };
    let (avatar, player) = reader.player(Fields::new(player)?)?;
    let rules = Rules {
        things: [vec![avatar], sections.things.read(|name, fields| reader.thing(name, fields))?].concat(),
        attacks: sections.attacks.read(|_, fields| reader.attack(fields))?,
        weapons: sections.weapons.read(|name, fields| reader.weapon(name, fields))?,
        ammo: sections.ammo.read(|name, fields| reader.ammo(name, fields))?,
        keys: sections.keys.read(|name, fields| reader.key(name, fields))?,
        actions: reader.actions()?,
        effects: sections.effects.read(|_, fields| reader.effect(fields))?,
        powers: sections.powers.read(|_, fields| reader.power(fields))?,
        skills: reader.skills(skills.first().copied())?,
        player,
        hud: reader.hud(Fields::new(hud)?)?,
        switches: screen::switches(switches)?,
        cycles: screen::cycles(cycles)?,
        chapters: reader.chapters(chapters.first().copied())?,
        maps: sections.maps.read(|name, fields| Ok((name.to_owned(), reader.map(fields)?)))?.into_iter().collect(),
        thing_kinds: sections.things.kinds(ThingId)?,
        action_kinds: sections.actions.kinds(ActionId)?,
        effect_kinds: sections.effects.kinds(EffectId)?,
        names: RuleNames {
            attacks: sections.attacks.names(),
            actions: sections.actions.names(),
            effects: sections.effects.names(),
            powers: sections.powers.names(),
        },
        first_texture_is_blank,
        ..std::mem::take(&mut reader.placed.rules)
    };
    then(Placed { rules, ..reader.placed })
}

impl<'a> Reader<'a, '_> {
    fn frame(&mut self, sprite: Value<'a>, letters: Value<'a>, letter: char) -> Result<FrameId> {
        self.frame_named(sprite.text()?, [sprite, letters], letter)
    }

    fn frame_named(&mut self, name: &str, [sprite, letters]: [Value<'a>; 2], letter: char) -> Result<FrameId> {
        if name.len() > LONGEST_SPRITE {
            return Err(sprite.error(format!("this name passes the limit of {LONGEST_SPRITE} bytes")));
        }
        let (name, placed) = (FrameName { sprite: fold(name), letter: letter.to_ascii_lowercase() }, &mut self.placed);
        Ok(*self.frame_ids.entry(name).or_insert_with_key(|name| {
            placed.rules.frames.push(name.clone());
            placed.frames.push([sprite, letters]);
            FrameId(placed.frames.len() as u32 - 1)
        }))
    }

    fn picture(&mut self, fields: &mut Fields<'a>, key: &'static str) -> Result<Option<FrameId>> {
        fields.named(key).map(|sprite| self.frame(sprite, sprite, 'a')).transpose()
    }

    fn sound(&mut self, fields: &mut Fields<'a>, key: &'static str) -> Result<Option<SoundId>> {
        let (Some(value), placed) = (fields.named(key), &mut self.placed) else { return Ok(None) };
        let names = value.list().map(|name| name.text().map(fold)).collect::<Result<Vec<_>>>()?;
        Ok(Some(names).filter(|names| !names.is_empty()).map(|names| {
            *self.sound_ids.entry(names).or_insert_with_key(|names| {
                placed.rules.sounds.push(names.clone());
                placed.sounds.push(value);
                SoundId(placed.sounds.len() as u32 - 1)
            })
        }))
    }

    /// Text for the player. `$NAME` stands for one of the strings, and `$$` for `$`.
    fn words(&self, fields: &mut Fields<'a>, key: &'static str, default: &str) -> Result<String> {
        let text = fields.text(key, default)?;
        Ok(match text.strip_prefix('$') {
            Some(plain) if plain.starts_with('$') => plain.to_owned(),
            Some(name) => self.strings.get(&fold(name)).cloned().unwrap_or_default(),
            None => text,
        })
    }
}
