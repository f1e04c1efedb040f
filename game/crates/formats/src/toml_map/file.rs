//! The serde types for a TOML map file. docs/making/maps.md describes each key.

use std::collections::BTreeMap;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use world::{Angle, Point, Pose, Side, Tier};

use super::triggers::OptionalName;
use crate::TextFormat;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapFile {
    version: Option<u32>,
    pub doom_map: OptionalName,
    pub imported_with: Option<Spanned<Vec<String>>>,
    pub title: Option<String>,
    pub music: Option<String>,
    pub next: Option<String>,
    pub sky: Option<String>,
    pub start: Option<Spanned<StartEntry>>,
    pub defaults: Option<Spanned<SectorEntry>>,
    #[serde(default)]
    pub styles: BTreeMap<String, Spanned<SectorEntry>>,
    #[serde(default)]
    pub sector: Vec<Spanned<SectorEntry>>,
    #[serde(default)]
    pub wall: Vec<Spanned<WallEntry>>,
    #[serde(default)]
    pub thing: Vec<Spanned<ThingEntry>>,
}

impl TextFormat for MapFile {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectorEntry {
    #[serde(default)]
    pub points: Vec<Pair>,
    #[serde(default)]
    pub holes: Vec<Spanned<Vec<Pair>>>,
    pub floor: Option<Units>,
    pub ceiling: Option<Units>,
    pub light: Option<Spanned<f64>>,
    pub wall_texture: OptionalName,
    pub floor_texture: OptionalName,
    pub ceiling_texture: OptionalName,
    pub hole_texture: OptionalName,
    pub step_texture: OptionalName,
    pub lintel_texture: OptionalName,
    pub flow: Option<Pair>,
    pub floor_offset: Option<Pair>,
    pub ceiling_offset: Option<Pair>,
    pub effect: OptionalName,
    pub style: OptionalName,
    pub tag: Option<String>,
    pub action: OptionalName,
    pub target: OptionalName,
    pub moves_to: Option<Units>,
    pub secret: Option<bool>,
    pub name: Option<String>,
}

impl SectorEntry {
    /// Returns the first key that is set here and that is allowed only in a single sector, not in a style or the
    /// defaults.
    pub fn sector_only_key(&self) -> Option<&'static str> {
        let keys = [
            ("name", self.name.is_some()),
            ("points", !self.points.is_empty()),
            ("holes", !self.holes.is_empty()),
            ("style", self.style.is_some()),
            ("tag", self.tag.is_some()),
            ("target", self.target.is_some()),
            ("moves_to", self.moves_to.is_some()),
            ("secret", self.secret.is_some()),
        ];
        keys.into_iter().find(|(_, is_there)| *is_there).map(|(key, _)| key)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallEntry {
    pub points: Vec<Pair>,
    pub texture: OptionalName,
    pub upper: OptionalName,
    pub lower: OptionalName,
    #[serde(default)]
    pub offset: Pair,
    pub scale: Option<WallScale>,
    pub tiled: Option<bool>,
    pub blocking: Option<bool>,
    pub upper_unpegged: Option<bool>,
    pub lower_unpegged: Option<bool>,
    #[serde(default)]
    pub see_through: bool,
    #[serde(default)]
    pub one_side: bool,
    #[serde(default)]
    pub scroll: Pair,
    #[serde(default)]
    pub blocks_monsters: bool,
    #[serde(default)]
    pub blocks_land_monsters: bool,
    #[serde(default)]
    pub blocks_players: bool,
    #[serde(default)]
    pub blocks_sound: bool,
    #[serde(default)]
    pub passes_use: bool,
    #[serde(default)]
    pub secret: bool,
    pub automap: Option<AutomapVisibility>,
    #[serde(default)]
    pub directed: bool,
    pub sectors: Option<Spanned<Vec<String>>>,
    pub two_sided: Option<bool>,
    pub extra_flags: Option<u16>,
    pub tag: Option<String>,
    pub action: OptionalName,
    pub target: OptionalName,
}

/// When the automap shows a wall.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AutomapVisibility {
    Seen,
    Always,
    Never,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct StartEntry {
    pub at: Pair,
    #[serde(default)]
    pub angle: Units,
    pub skills: Option<Vec<Tier>>,
    #[serde(default)]
    pub ambush: bool,
    #[serde(default)]
    pub friendly: bool,
    pub modes: Option<Vec<GameMode>>,
    pub extra_flags: Option<u16>,
    pub after: Option<usize>,
}

/// Accepts only a table, so that `start = [x, y]` gets an error that shows the correct form.
impl<'de> Deserialize<'de> for StartEntry {
    fn deserialize<Source: Deserializer<'de>>(source: Source) -> Result<Self, Source::Error> {
        struct StartVisitor;

        impl<'de> Visitor<'de> for StartVisitor {
            type Value = StartEntry;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("a table, as in { at = [64, 32], angle = 90 }")
            }

            fn visit_map<Keys: de::MapAccess<'de>>(self, keys: Keys) -> Result<StartEntry, Keys::Error> {
                StartEntry::deserialize(de::value::MapAccessDeserializer::new(keys))
            }
        }

        source.deserialize_map(StartVisitor)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingEntry {
    pub kind: String,
    pub at: Pair,
    #[serde(default)]
    pub angle: Units,
    pub skills: Option<Vec<Tier>>,
    #[serde(default)]
    pub ambush: bool,
    #[serde(default)]
    pub friendly: bool,
    #[serde(default)]
    pub waits: bool,
    pub modes: Option<Vec<GameMode>>,
    pub extra_flags: Option<u16>,
    pub tag: Option<String>,
    pub action: OptionalName,
    pub target: OptionalName,
}

/// Whether a thing with these `skills` is present on each difficulty.
pub fn tiers_of(skills: Option<&[Tier]>) -> [bool; 3] {
    [Tier::Easy, Tier::Normal, Tier::Hard].map(|tier| skills.is_none_or(|skills| skills.contains(&tier)))
}

/// A way to play a Doom map. Pilaster plays only `Single`.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameMode {
    Single,
    Coop,
    Deathmatch,
}

/// A distance or height in map units, within the map's limits.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Units(pub f64);

impl TryFrom<f64> for Units {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let limit = Point::LIMIT;
        (value.abs() <= limit)
            .then_some(Self(value))
            .ok_or_else(|| format!("{value} is past the limit; use a number from -{limit} to {limit}"))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Pair(pub [f64; 2]);

impl Pair {
    pub fn point(self) -> Point {
        Point::from_units(self.0)
    }

    pub fn facing(self, degrees: Units) -> Pose {
        Pose { at: self.point(), angle: Angle::from_degrees(degrees.0) }
    }
}

/// Written by hand so that an error points at the pair itself, not at the list that holds the pair.
impl<'de> Deserialize<'de> for Pair {
    fn deserialize<Source: Deserializer<'de>>(source: Source) -> Result<Self, Source::Error> {
        source.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Pair {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("two numbers, as in [64, -32.5]")
    }

    fn visit_seq<Items: SeqAccess<'de>>(self, mut items: Items) -> Result<Self, Items::Error> {
        match [items.next_element()?, items.next_element()?, items.next_element()?] {
            [Some(Units(x)), Some(Units(y)), None] => Ok(Self([x, y])),
            _ => Err(de::Error::custom(format!("expected {}", &self as &dyn de::Expected))),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Pair")]
pub struct WallScale(pub [f32; 2]);

impl TryFrom<Pair> for WallScale {
    type Error = String;

    fn try_from(Pair(scale): Pair) -> Result<Self, String> {
        match scale.iter().find(|factor| !Side::SCALES.contains(factor)) {
            Some(factor) => Err(format!("{factor} is not a scale; use a number from 0.015625 (1/64) to 64")),
            None => Ok(Self(scale.map(|factor| factor as f32))),
        }
    }
}
