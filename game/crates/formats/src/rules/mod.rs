//! Reads the rules from `game.toml` files. Later files override earlier ones. docs/making/rules.md describes every key.

mod actions;
mod ambience;
mod appearance;
mod attacks;
mod behaviours;
mod campaign;
mod conditions;
mod families;
mod fields;
mod flags;
mod forces;
mod lights;
mod monster_options;
mod screen;
mod section;
mod state_actions;
mod states;
mod step_lights;
mod things;
mod weapons;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

pub use families::spread_over_mask;
use fields::{Fields, RuleValue};
use monster_options::MonsterOptions;
use section::Section;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use world::rules::{
    ActionId, AmbienceRule, Compatibility, EffectId, FrameId, FrameName, GroupId, Physics, RuleNames, SoundId, StepId,
    ThingId,
};
use world::{Map, Point, Rules, TypeRef};

use crate::name::compose_accents;
use crate::{File, Result, TomlText, fold_name};

/// The longest sprite name, in bytes. No file has a longer name, and the name is looked up once for each step.
const MAX_SPRITE_NAME_BYTES: usize = 255;
const DISTANCE: RangeInclusive<f64> = 0.0..=Point::LIMIT;
const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
const SPEED: RangeInclusive<f64> = 0.0..=256.0;
const AMOUNT: RangeInclusive<u32> = 0..=1_000_000;
const TICKS: RangeInclusive<u32> = 0..=u16::MAX as u32;
const COMPATIBILITY_LEVELS: [(&str, Compatibility); 3] =
    [("doom", Compatibility::Doom), ("boom", Compatibility::Boom), ("mbf21", Compatibility::Mbf21)];
const PHYSICS: [(&str, Physics); 2] = [("pilaster", Physics::Pilaster), ("doom", Physics::Doom)];

/// The actions and effects that a map uses.
#[derive(Default)]
pub struct UsedKinds {
    actions: BTreeSet<TypeRef>,
    effects: BTreeSet<TypeRef>,
    has_samples: bool,
}

impl UsedKinds {
    /// Enough members of each family to show any mistake in it.
    pub fn samples() -> Self {
        Self { has_samples: true, ..Self::default() }
    }

    pub fn of(map: &Map) -> Self {
        Self {
            actions: map.triggers.iter().map(|trigger| trigger.action.clone()).collect(),
            effects: map.sectors.iter().filter_map(|sector| sector.effect.clone()).collect(),
            has_samples: false,
        }
    }
}

/// The rules, with the location where each frame and sound is first named.
pub struct LocatedRules<'a> {
    pub rules: Rules,
    /// For each frame, the values that give its sprite name and its letter.
    frames: Vec<[RuleValue<'a>; 2]>,
    sounds: Vec<RuleValue<'a>>,
    /// The value that gives each of the rules' glows.
    glows: Vec<RuleValue<'a>>,
    /// The value that gives each of the rules' ambient sounds.
    ambience: Vec<RuleValue<'a>>,
    /// The names of the files that set `optional_art`. The pictures and sounds that these files name may be missing.
    optional_art_files: Vec<&'a str>,
}

impl LocatedRules<'_> {
    pub fn frame_locations(&self, frame: FrameId) -> [String; 2] {
        self.frames[frame.0 as usize].map(RuleValue::place)
    }

    pub fn sound_location(&self, sound: SoundId) -> String {
        self.sounds[sound.0 as usize].place()
    }

    /// Yields the whole texture names that have a glow, each with its location, except where the art is optional.
    pub fn required_glow_textures(&self) -> impl Iterator<Item = (&str, String)> {
        let named = self.rules.glows.iter().zip(&self.glows);
        let exact = named.filter(|(rule, _)| rule.glow.is_some() && !rule.texture.ends_with('*'));
        let required = exact.filter(|(_, value)| !self.optional_art_files.contains(&value.text.name()));
        required.map(|(rule, value)| (rule.texture.as_str(), value.place()))
    }

    /// Yields the ambient sounds, each with its location, except where the art is optional.
    pub fn required_ambience(&self) -> impl Iterator<Item = (&AmbienceRule, String)> {
        let located = self.rules.ambience.iter().zip(&self.ambience);
        let required = located.filter(|(_, value)| !self.optional_art_files.contains(&value.text.name()));
        required.map(|(rule, value)| (rule, value.place()))
    }

    pub fn is_frame_optional(&self, frame: FrameId) -> bool {
        self.optional_art_files.contains(&self.frames[frame.0 as usize][0].text.name())
    }

    pub fn is_sound_optional(&self, sound: SoundId) -> bool {
        self.optional_art_files.contains(&self.sounds[sound.0 as usize].text.name())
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
    lights: Section<'a>,
    marks: Section<'a>,
}

/// Reads the sections, and collects steps, frames and sounds as they are named.
struct RulesReader<'a, 'sections> {
    sections: &'sections Sections<'a>,
    located: LocatedRules<'a>,
    frame_ids: BTreeMap<FrameName, FrameId>,
    sound_ids: BTreeMap<Vec<String>, SoundId>,
    strings: BTreeMap<String, String>,
    /// The steps of the thing or weapon being read that set `light` themselves, even to `false`.
    steps_with_light_property: BTreeSet<StepId>,
    /// The name of the thing or weapon being read.
    performer_name: String,
    /// How many attacks have been written in each state so far.
    attacks_by_place: BTreeMap<String, u32>,
    group_ids: BTreeMap<String, GroupId>,
    /// The frames that are bright in every step that shows them.
    bright_frames: BTreeSet<FrameName>,
}

/// Reads the rules and passes them to `then` while the parsed files are still alive. The syntax and version of `files`
/// must already have been checked. `wad_strings` override the files' own strings. The rules have those members of
/// families that are `used`.
pub fn read<Made>(
    files: &[File],
    wad_strings: &BTreeMap<String, String>,
    used: UsedKinds,
    then: impl FnOnce(LocatedRules<'_>) -> Result<Made>,
) -> Result<Made> {
    // This function is compiled once for each caller, so the work is done in two functions that are not generic.
    let trees = parse_last_first(files)?;
    then(read_trees(&trees, wad_strings, used)?)
}

/// A file's text, and the TOML values in it.
type ParsedFile<'a> = (TomlText<'a>, Spanned<DeValue<'a>>);

fn parse_last_first(files: &[File]) -> Result<Vec<ParsedFile<'_>>> {
    let mut trees = Vec::new();
    for file in files.iter().rev() {
        let text = file.text()?;
        let tree =
            DeTable::parse(text.as_str()).map_err(|error| text.error(error.span().unwrap_or(0..0), error.message()))?;
        trees.push((text, Spanned::new(0..0, DeValue::Table(tree.into_inner()))));
    }
    Ok(trees)
}

fn read_trees<'a>(
    trees: &'a [ParsedFile<'a>],
    wad_strings: &BTreeMap<String, String>,
    used: UsedKinds,
) -> Result<LocatedRules<'a>> {
    let mut top = Fields::new(trees.iter().map(|(text, value)| RuleValue { text: *text, value }))?;
    let mut section = |key: &'static str, what: &'static str, first: u32| Section::new(what, first, top.all(key));
    let mut sections = Sections {
        things: section("things", "thing", ThingId::PLAYER.0 + 1)?,
        attacks: section("attacks", "attack", 0)?,
        weapons: section("weapons", "weapon", 0)?,
        ammo: section("ammo", "ammunition", 0)?,
        keys: section("keys", "key", 0)?,
        actions: section("actions", "action", 0)?,
        effects: section("effects", "effect", 0)?,
        powers: section("powers", "power", 0)?,
        maps: section("maps", "map", 0)?,
        lights: section("lights", "light", 0)?,
        marks: section("marks", "mark", 0)?,
    };
    let mut used_actions = used.actions;
    used_actions.extend(campaign::numbered_actions(&sections)?);
    for table in sections.things.written_tables().chain(sections.weapons.written_tables()) {
        if let Some(states) = Fields::new([table])?.get("states") {
            used_actions.extend(state_actions::numbered_map_actions(states)?);
        }
    }
    sections.actions.add_family_members(&used_actions, used.has_samples)?;
    sections.effects.add_family_members(&used.effects, used.has_samples)?;
    let [player, hud, switches, skills, cycles, chapters] =
        ["player", "hud", "switches", "skills", "animations", "chapters"].map(|key| top.all(key));
    let glows = top.all("glows");
    let [hooks, behaviour_sounds] = ["hooks", "behaviour_sounds"].map(|key| top.all(key));
    let (ambience_rules, ambience) = ambience::read(top.all("ambience"), &sections.things)?.into_iter().unzip();
    let mut strings = BTreeMap::new();
    let mut optional_art_files = Vec::new();
    for table in top.all("strings").into_iter().rev() {
        for (name, _, text) in table.entries()? {
            strings.insert(name, compose_accents(text.text()?));
        }
    }
    strings.extend(wad_strings.clone());
    for flag in top.all("optional_art") {
        if flag.flag()? {
            optional_art_files.push(flag.text.name());
        }
    }
    let first_texture_is_blank = top.flag("first_texture_is_blank", false)?;
    let compatibility = top.choice("compatibility", "compatibility level", &COMPATIBILITY_LEVELS)?;
    let physics = top.choice("physics", "kind of physics", &PHYSICS)?.unwrap_or_default();
    let custom_flags = flags::custom_flags(top.all("flags"))?;
    let bright_frames = states::bright_frames(top.all("bright_frames"))?;
    let monster_options = MonsterOptions::read(&mut top)?;
    // Request the episode's keys, which `game_file` reads, so that `finish` does not report them as unknown.
    for key in crate::game_file::KEYS {
        top.all(key);
    }
    top.finish()?;

    let (glow_rules, glows) = lights::glows(glows)?.into_iter().unzip();
    let rules = Rules {
        lights: sections.lights.read(|_, fields| lights::light_rule(fields))?,
        marks: sections.marks.read(|_, fields| lights::mark_rule(fields))?,
        glows: glow_rules,
        ambience: ambience_rules,
        action_kinds: sections.actions.kinds(ActionId)?,
        names: RuleNames {
            attacks: sections.attacks.names(),
            actions: sections.actions.names(),
            effects: sections.effects.names(),
            powers: sections.powers.names(),
            custom_flags,
        },
        ..Rules::default()
    };
    let located = LocatedRules { rules, frames: Vec::new(), sounds: Vec::new(), glows, ambience, optional_art_files };
    let mut reader = RulesReader {
        sections: &sections,
        located,
        frame_ids: BTreeMap::new(),
        sound_ids: BTreeMap::new(),
        strings,
        steps_with_light_property: BTreeSet::new(),
        performer_name: String::new(),
        attacks_by_place: BTreeMap::new(),
        group_ids: BTreeMap::new(),
        bright_frames,
    };
    let (avatar, player) = reader.player(Fields::new(player)?)?;
    reader.located.rules.keys = sections.keys.read(|name, fields| reader.key(name, fields))?;
    reader.located.rules.hooks = reader.game_hooks(Fields::new(hooks)?)?;
    reader.behaviour_sounds(behaviour_sounds)?;
    reader.located.rules.attacks = sections.attacks.read(|_, fields| reader.named_attack(fields))?;
    let mut rules = Rules {
        things: [vec![avatar], sections.things.read(|name, fields| reader.thing(name, fields))?].concat(),
        weapons: sections.weapons.read(|name, fields| reader.weapon(name, fields))?,
        ammo: sections.ammo.read(|name, fields| reader.ammo(name, fields))?,
        actions: reader.actions()?,
        effects: sections.effects.read(|_, fields| reader.effect(fields))?,
        powers: sections.powers.read(|_, fields| reader.power(fields))?,
        skills: monster_options.apply_to(reader.skills(skills.first().copied())?),
        player,
        hud: reader.hud(Fields::new(hud)?)?,
        switches: screen::switches(switches)?,
        texture_cycles: screen::cycles(cycles)?,
        chapters: reader.chapters(chapters.first().copied())?,
        maps: sections.maps.read(|name, fields| Ok((name.to_owned(), reader.map(fields)?)))?.into_iter().collect(),
        thing_kinds: sections.things.kinds(ThingId)?,
        effect_kinds: sections.effects.kinds(EffectId)?,
        first_texture_is_blank,
        compatibility,
        physics,
        ..std::mem::take(&mut reader.located.rules)
    };
    remove_numbers_of_later_ports(&mut rules);
    Ok(LocatedRules { rules, ..reader.located })
}

/// If the rules name a compatibility level, the numbers that later ports added mean nothing.
fn remove_numbers_of_later_ports(rules: &mut Rules) {
    let Some(level) = rules.compatibility else { return };
    let is_name = |kind: &TypeRef| matches!(kind, TypeRef::Name(_));
    rules.action_kinds.retain(|kind, id| is_name(kind) || rules.actions[id.0 as usize].port <= level);
    rules.effect_kinds.retain(|kind, id| is_name(kind) || rules.effects[id.0 as usize].port <= level);
}

impl<'a> RulesReader<'a, '_> {
    fn frame(&mut self, sprite: RuleValue<'a>, letters: RuleValue<'a>, letter: char) -> Result<FrameId> {
        self.frame_named(sprite.text()?, [sprite, letters], letter)
    }

    fn frame_named(&mut self, name: &str, [sprite, letters]: [RuleValue<'a>; 2], letter: char) -> Result<FrameId> {
        if name.len() > MAX_SPRITE_NAME_BYTES {
            return Err(sprite.error(format!("this name passes the limit of {MAX_SPRITE_NAME_BYTES} bytes")));
        }
        let name = FrameName { sprite: fold_name(name), letter: letter.to_ascii_lowercase() };
        let located = &mut self.located;
        Ok(*self.frame_ids.entry(name).or_insert_with_key(|name| {
            located.rules.frames.push(name.clone());
            located.frames.push([sprite, letters]);
            FrameId(located.frames.len() as u32 - 1)
        }))
    }

    fn picture(&mut self, fields: &mut Fields<'a>, key: &'static str) -> Result<Option<FrameId>> {
        fields.named(key).map(|sprite| self.frame(sprite, sprite, 'a')).transpose()
    }

    fn sound(&mut self, fields: &mut Fields<'a>, key: &'static str) -> Result<Option<SoundId>> {
        let Some(value) = fields.named(key) else { return Ok(None) };
        let names = value.list().map(|name| name.text().map(fold_name)).collect::<Result<Vec<_>>>()?;
        if names.is_empty() {
            return Ok(None);
        }
        let located = &mut self.located;
        let id = self.sound_ids.entry(names).or_insert_with_key(|names| {
            located.rules.sounds.push(names.clone());
            located.sounds.push(value);
            SoundId(located.sounds.len() as u32 - 1)
        });
        Ok(Some(*id))
    }

    /// Reads text that the player will see. `$NAME` refers to an entry of `[strings]`, and `$$` is a literal `$`.
    fn player_text(&self, fields: &mut Fields<'a>, key: &'static str, default: &str) -> Result<String> {
        let text = fields.text(key, default)?;
        Ok(match text.strip_prefix('$') {
            Some(plain) if plain.starts_with('$') => plain.to_owned(),
            Some(name) => self.strings.get(&fold_name(name)).cloned().unwrap_or_default(),
            None => text,
        })
    }
}
