//! How a map looks where that differs from its plain sectors and lines. The simulation reads only the height of
//! deep water, which conveyors and currents act on.

use std::collections::{BTreeMap, BTreeSet};

pub use pilaster_api::world::{BlendTable, BlendTableId, ColormapId, SkyId};
use pilaster_api::world::{LineId, SectorId, TextureId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapAppearance {
    /// Keyed by sector number.
    pub sectors: SparseTable<SectorAppearance>,
    /// Keyed by line number.
    pub translucent_lines: SparseTable<BlendTableId>,
    /// Indexed by [`ColormapId`].
    pub colormaps: Vec<ColormapSource>,
    /// Indexed by [`BlendTableId`].
    pub blend_tables: Vec<BlendSource>,
    pub skies: Vec<SkySource>,
    /// The upper and lower names on the solid walls that have an action. They are never drawn, but actions read them.
    pub unseen_names: BTreeMap<LineId, [Option<String>; 2]>,
    /// The textures whose names an action has taken for a colormap or a blend table. They need no picture.
    pub table_names: BTreeSet<TextureId>,
}

impl MapAppearance {
    /// The most colormaps, the most blend tables and the most skies that one map may have.
    pub const MAX_TABLES: usize = 256;
}

/// Where the eye is, compared with the false floor and the false ceiling of its sector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViewZone {
    Above,
    #[default]
    Between,
    Below,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SectorAppearance {
    pub false_planes: Option<FalsePlanes>,
    pub floor_light: Option<PlaneLight>,
    pub ceiling_light: Option<PlaneLight>,
    pub sky: Option<SectorSky>,
    /// The colormap of the view from inside the sector, indexed by [`ViewZone`].
    pub colormaps: [Option<ColormapId>; 3],
}

/// A floor and a ceiling that are drawn in place of a sector's own, and that stop nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FalsePlanes {
    /// Another sector gives the heights, and also the textures and the light beyond the false planes.
    Control(SectorId),
    Fixed(FixedPlanes),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FixedPlanes {
    pub floor: Option<f64>,
    pub ceiling: Option<f64>,
    /// The light below the false floor.
    pub light_below: Option<u8>,
    /// The real floor's texture, as seen from below the false floor.
    pub bed: Option<TextureId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaneLight {
    Level(u8),
    Control(SectorId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectorSky {
    /// An index into [`MapAppearance::skies`].
    pub source: u32,
    /// The line whose front side's offsets move the sky.
    pub line: Option<LineId>,
    pub is_mirrored: bool,
    pub degrees_per_second: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColormapSource {
    /// A lump between a WAD's C_START and C_END, by its folded name.
    Lump(String),
    Tint(Tint),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub colour: [u8; 3],
    /// From 0, which changes nothing, to 1, which leaves only shades of `colour`.
    pub strength: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BlendSource {
    /// A lump of 64 KiB, by its folded name.
    Lump(String),
    Opacity(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkySource {
    pub texture: String,
    /// The texture's row that lies on the horizon. The texture repeats, so this may be any number.
    pub horizon_row: i32,
}

/// Each [`SkySource`] has two pictures.
impl SkySource {
    /// The horizon's row in the picture of [`Self::upright_id`].
    pub const UPRIGHT_HORIZON_ROW: usize = 320;

    /// The picture that repeats downwards, for a sky that scrolls up or down.
    pub fn repeating_id(source: u32) -> SkyId {
        SkyId(2 * source)
    }

    /// The picture that fades out above its top, for a player who looks up. It may be the same as the repeating one.
    pub fn upright_id(source: u32) -> SkyId {
        SkyId(2 * source + 1)
    }
}

/// Values for a few of a map's sectors or lines. Both a look-up and a walk over the values are fast, and an empty table
/// takes no memory.
#[derive(Clone, Debug, PartialEq)]
pub struct SparseTable<Value> {
    /// For each key, its index in `entries`, or `ABSENT`.
    slots: Vec<u32>,
    entries: Vec<(u32, Value)>,
}

impl<Value> Default for SparseTable<Value> {
    fn default() -> Self {
        Self { slots: Vec::new(), entries: Vec::new() }
    }
}

impl<Value> SparseTable<Value> {
    const ABSENT: u32 = u32::MAX;

    #[inline]
    pub fn get(&self, key: u32) -> Option<&Value> {
        let slot = *self.slots.get(key as usize)?;
        self.entries.get(slot as usize).map(|(_, value)| value)
    }

    pub fn get_or_insert(&mut self, key: u32, value: Value) -> &mut Value {
        if self.slots.len() <= key as usize {
            self.slots.resize(key as usize + 1, Self::ABSENT);
        }
        let slot = &mut self.slots[key as usize];
        if *slot == Self::ABSENT {
            *slot = self.entries.len() as u32;
            self.entries.push((key, value));
        }
        &mut self.entries[*slot as usize].1
    }

    /// The keys and values, in the order in which they were added.
    #[inline]
    pub fn entries(&self) -> &[(u32, Value)] {
        &self.entries
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.iter_mut().map(|(_, value)| value)
    }

    /// Makes room for every key below `count`, so that adding values allocates nothing.
    pub fn make_room(&mut self, count: usize) {
        self.slots.resize(self.slots.len().max(count), Self::ABSENT);
        self.entries.reserve(count.saturating_sub(self.entries.len()));
    }

    /// Removes every value, and keeps the memory.
    pub fn clear(&mut self) {
        for (key, _) in self.entries.drain(..) {
            self.slots[key as usize] = Self::ABSENT;
        }
    }
}
