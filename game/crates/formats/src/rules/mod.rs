//! The rules in `game.toml` files, each file over those before it. docs/rules.md describes every key.

mod actions;
mod fields;
mod states;
mod things;
mod weapons;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use fields::{Fields, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use world::rules::{ActionId, EffectId, FrameId, FrameName, HudRule, Skill, SoundId, ThingId};
use world::{Kind, Point, Rules, Tier};

use crate::name::offer;
use crate::{File, Result, fold};

/// How many tables may be `like` one another in a row.
const MOST_LIKES: usize = 16;
/// Of one kind of table. `like` copies, so a small file could otherwise fill the memory.
const MOST_BULK: usize = 64 << 20;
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
}

impl Placed<'_> {
    pub fn frame_places(&self, frame: FrameId) -> [String; 2] {
        self.frames[frame.0 as usize].map(Value::place)
    }

    pub fn sound_place(&self, sound: SoundId) -> String {
        self.sounds[sound.0 as usize].place()
    }
}

/// The tables of one kind, such as `[things.NAME]`, in the order of their names.
struct Section<'a> {
    what: &'static str,
    /// The index of the first.
    first: u32,
    /// Each name's tables, from the first file to the last.
    tables: BTreeMap<String, (u32, Vec<Value<'a>>)>,
    /// Every table, in the order of the files.
    written: Vec<(String, Value<'a>)>,
}

impl<'a> Section<'a> {
    fn new(what: &'static str, first: u32, files: Vec<Value<'a>>) -> Result<Self> {
        let (mut tables, mut written) = (BTreeMap::<String, (u32, Vec<Value<'a>>)>::new(), Vec::new());
        for file in files.into_iter().rev() {
            for (name, _, table) in file.entries()? {
                tables.entry(name.clone()).or_default().1.push(table);
                written.push((name, table));
            }
        }
        (first..).zip(tables.values_mut()).for_each(|(index, (own, _))| *own = index);
        Ok(Self { what, first, tables, written })
    }

    fn unknown(&self, name: &str) -> String {
        offer(self.what, name, self.tables.keys().map(String::as_str))
    }

    fn index(&self, value: Value<'_>) -> Result<u32> {
        let name = fold(value.text()?);
        self.tables.get(&name).map(|(index, _)| *index).ok_or_else(|| value.error(self.unknown(&name)))
    }

    /// An empty name takes back what a table that this one is like has said.
    fn maybe<Id>(&self, fields: &mut Fields<'_>, key: &'static str, id: fn(u32) -> Id) -> Result<Option<Id>> {
        fields.get(key).filter(|value| value.text() != Ok("")).map(|value| self.index(value).map(id)).transpose()
    }

    /// Reads each name's last table, over those that it is like.
    fn read<Item>(&self, mut item: impl FnMut(&str, &mut Fields<'a>) -> Result<Item>) -> Result<Vec<Item>> {
        let mut bulk = 0;
        let mut read = |name: &String| {
            let layers = self.layers(name)?;
            bulk += layers.iter().map(|layer| layer.bulk()).sum::<usize>();
            if bulk > MOST_BULK {
                let limit = MOST_BULK >> 20;
                return Err(
                    layers[0].error(format!("with all that `like` copies, these tables pass the limit of {limit} MiB"))
                );
            }
            let mut fields = Fields::new(layers)?;
            fields.all("like");
            let item = item(name, &mut fields)?;
            // What it is like may be of another kind, with other keys, and is checked in its own right.
            fields.finish_layers(1).map(|()| item)
        };
        self.tables.keys().map(&mut read).collect()
    }

    /// A table that is like its own name is like the one that it replaces.
    fn layers(&self, name: &str) -> Result<Vec<Value<'a>>> {
        let (mut name, mut history, mut layers) = (name.to_owned(), self.tables[name].1.as_slice(), Vec::new());
        while let [earlier @ .., table] = history {
            layers.push(*table);
            let Some(like) = Fields::new([*table])?.get("like") else { break };
            let other = fold(like.text()?);
            history = match self.tables.get(&other) {
                _ if layers.len() > MOST_LIKES => {
                    return Err(like.error(format!("`like` goes round in a circle, or more than {MOST_LIKES} deep")));
                }
                Some(_) if other == name && earlier.is_empty() => {
                    return Err(like.error(format!("no earlier file has the {} {name:?}; name another", self.what)));
                }
                Some(_) if other == name => earlier,
                Some((_, tables)) => tables,
                None => return Err(like.error(self.unknown(&other))),
            };
            name = other;
        }
        Ok(layers)
    }

    /// What maps call each. A number stays with its name when a later table leaves it out.
    fn kinds<Id>(&self, id: fn(u32) -> Id) -> Result<BTreeMap<Kind, Id>> {
        let mut kinds = BTreeMap::from_iter(
            (self.first..).zip(self.tables.keys()).map(|(index, name)| (Kind::Name(name.clone()), id(index))),
        );
        for (name, table) in &self.written {
            let number = Fields::new([*table])?.maybe_whole("number", TICKS)?;
            kinds.extend(number.map(|number| (Kind::Number(number as u16), id(self.tables[name].0))));
        }
        Ok(kinds)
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
}

/// Gathers the steps, frames and sounds as they are named.
struct Reader<'a, 'sections> {
    sections: &'sections Sections<'a>,
    placed: Placed<'a>,
    frame_ids: BTreeMap<FrameName, FrameId>,
    sound_ids: BTreeMap<String, SoundId>,
}

/// Gives `then` the rules while their texts are at hand. The files have been checked for syntax and version.
pub fn read<Made>(files: &[File], then: impl FnOnce(Placed<'_>) -> Result<Made>) -> Result<Made> {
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
    };
    let [player, hud, switches, skills] = ["player", "hud", "switches", "skills"].map(|key| top.all(key));
    crate::game_file::KEYS.into_iter().for_each(|key| drop(top.all(key)));
    top.finish()?;

    let placed = Placed { rules: Rules::default(), frames: Vec::new(), sounds: Vec::new() };
    let mut reader = Reader { sections: &sections, placed, frame_ids: BTreeMap::new(), sound_ids: BTreeMap::new() };
    let (avatar, player) = reader.player(Fields::new(player)?)?;
    let rules = Rules {
        things: [vec![avatar], sections.things.read(|name, fields| reader.thing(name, fields))?].concat(),
        attacks: sections.attacks.read(|_, fields| reader.attack(fields))?,
        weapons: sections.weapons.read(|name, fields| reader.weapon(name, fields))?,
        ammo: sections.ammo.read(|name, fields| reader.ammo(name, fields))?,
        keys: sections.keys.read(|name, fields| reader.key(name, fields))?,
        actions: reader.actions()?,
        effects: sections.effects.read(|_, fields| reader.effect(fields))?,
        skills: read_skills(skills.first().copied())?,
        player,
        hud: reader.hud(Fields::new(hud)?)?,
        switches: read_switches(switches)?,
        thing_kinds: sections.things.kinds(ThingId)?,
        action_kinds: sections.actions.kinds(ActionId)?,
        effect_kinds: sections.effects.kinds(EffectId)?,
        ..std::mem::take(&mut reader.placed.rules)
    };
    then(Placed { rules, ..reader.placed })
}

impl<'a> Reader<'a, '_> {
    fn frame(&mut self, sprite: Value<'a>, letters: Value<'a>, letter: char) -> Result<FrameId> {
        if sprite.text()?.len() > LONGEST_SPRITE {
            return Err(sprite.error(format!("this name passes the limit of {LONGEST_SPRITE} bytes")));
        }
        let (name, placed) =
            (FrameName { sprite: fold(sprite.text()?), letter: letter.to_ascii_lowercase() }, &mut self.placed);
        Ok(*self.frame_ids.entry(name).or_insert_with_key(|name| {
            placed.rules.frames.push(name.clone());
            placed.frames.push([sprite, letters]);
            FrameId(placed.frames.len() as u32 - 1)
        }))
    }

    fn picture(&mut self, fields: &mut Fields<'a>, key: &'static str) -> Result<Option<FrameId>> {
        fields.get(key).filter(|value| value.text() != Ok("")).map(|sprite| self.frame(sprite, sprite, 'a')).transpose()
    }

    fn sound(&mut self, fields: &mut Fields<'a>, key: &'static str) -> Result<Option<SoundId>> {
        let (Some(value), placed) = (fields.get(key).filter(|value| value.text() != Ok("")), &mut self.placed) else {
            return Ok(None);
        };
        Ok(Some(*self.sound_ids.entry(fold(value.text()?)).or_insert_with_key(|name| {
            placed.rules.sounds.push(name.clone());
            placed.sounds.push(value);
            SoundId(placed.sounds.len() as u32 - 1)
        })))
    }

    fn hud(&mut self, mut fields: Fields<'a>) -> Result<HudRule> {
        let [plate, digits, health, armour] =
            ["plate", "digits", "health", "armour"].map(|key| self.picture(&mut fields, key));
        fields.finish()?;
        Ok(HudRule { plate: plate?, digits: digits?, health: health?, armour: armour? })
    }
}

fn read_skills(list: Option<Value<'_>>) -> Result<Vec<Skill>> {
    let skill = |value: Value<'_>| {
        let mut fields = Fields::new([value])?;
        let name = fields.required("name", "\"normal\"")?.text()?;
        let tiers = [("easy", Tier::Easy), ("normal", Tier::Normal), ("hard", Tier::Hard)];
        let skill = Skill {
            name: fold(name),
            title: fields.text("title", name)?,
            things: fields.get("things").map_or(Ok(Tier::Normal), |tier| tier.choice("set of things", &tiers))?,
            damage: fields.number("damage", 0.0..=8.0, 1.0)?,
            ammo: fields.number("ammo", 0.0..=8.0, 1.0)?,
        };
        fields.finish().map(|()| skill)
    };
    let skills: Vec<Skill> = list.into_iter().flat_map(Value::list).map(skill).collect::<Result<_>>()?;
    let only = || Skill { name: "normal".into(), title: "Normal".into(), things: Tier::Normal, damage: 1.0, ammo: 1.0 };
    Ok(if skills.is_empty() { vec![only()] } else { skills })
}

fn read_switches(files: Vec<Value<'_>>) -> Result<Vec<[String; 2]>> {
    let mut switches = BTreeMap::new();
    for file in files.into_iter().rev() {
        for (off, _, on) in file.entries()? {
            switches.insert(off, fold(on.text()?));
        }
    }
    Ok(switches.into_iter().map(|(off, on)| [off, on]).collect())
}
