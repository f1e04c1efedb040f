//! A TOML map as it is written. docs/making/maps.md describes each key.

use std::collections::BTreeMap;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use world::{Angle, Point, Pose, Tier};

use super::links::Name;
use crate::TextFormat;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapFile {
    version: Option<u32>,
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
    pub light: Option<Light>,
    pub wall_texture: Name,
    pub floor_texture: Name,
    pub ceiling_texture: Name,
    pub hole_texture: Name,
    pub step_texture: Name,
    pub lintel_texture: Name,
    pub flow: Option<Pair>,
    pub effect: Name,
    pub style: Name,
    pub tag: Option<String>,
    pub action: Name,
    pub target: Name,
    pub moves_to: Option<Units>,
    pub secret: Option<bool>,
}

impl SectorEntry {
    /// The first of its keys that can only be one sector's own.
    pub fn particular_key(&self) -> Option<&'static str> {
        let keys = [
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
    pub texture: Name,
    pub upper: Name,
    pub lower: Name,
    #[serde(default)]
    pub offset: Pair,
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
    pub action: Name,
    pub target: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct StartEntry {
    pub at: Pair,
    #[serde(default)]
    pub angle: Units,
}

/// Only from a table, so that `start = [x, y]` is told what to write instead.
impl<'de> Deserialize<'de> for StartEntry {
    fn deserialize<Source: Deserializer<'de>>(source: Source) -> Result<Self, Source::Error> {
        struct Table;

        impl<'de> Visitor<'de> for Table {
            type Value = StartEntry;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("a table, as in { at = [64, 32], angle = 90 }")
            }

            fn visit_map<Keys: de::MapAccess<'de>>(self, keys: Keys) -> Result<StartEntry, Keys::Error> {
                StartEntry::deserialize(de::value::MapAccessDeserializer::new(keys))
            }
        }

        source.deserialize_map(Table)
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
    pub waits: bool,
    pub tag: Option<String>,
    pub action: Name,
    pub target: Name,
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

/// By hand, so that an error points at the pair itself and not at the list that holds it.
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
#[serde(try_from = "f64")]
pub struct Light(pub u8);

impl TryFrom<f64> for Light {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let valid = (0.0..=255.0).contains(&value) && value.fract() == 0.0;
        valid
            .then_some(Self(value as u8))
            .ok_or_else(|| format!("{value} is no light level; use a whole number from 0 (black) to 255"))
    }
}
