//! Holds the records of a WAD's map in a form that both binary and UDMF maps use. Records refer to each other by
//! number, and any number may be wrong.

mod finishing;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use finishing::RecordNumbers;
use world::{
    Edge, LineFlags, LineId, Map, MiddleFill, Pegging, Point, Pose, Sector, SectorId, Side, Surface, Tag, TextureId,
    TextureUse, Thing, Trigger, TypeRef,
};

use super::conventions;
use crate::texture_names::TextureNames;
use crate::{Finding, Origin};

pub const PLAYER_START: u16 = 1;
pub const DEATHMATCH_START: u16 = 11;

/// Checks the length of one of a map's lists. The limit is `per_line` records for each line that a map may have, since
/// no map can use more.
pub fn check_count(what: &str, count: usize, per_line: usize) -> Result<(), String> {
    let limit = per_line * Map::MAX_LINES;
    if count > limit { Err(format!("it passes the limit of {limit} {what}; split it in two")) } else { Ok(()) }
}

pub struct Linedef {
    pub ends: [u32; 2],
    pub sides: [Option<u32>; 2],
    pub is_two_sided: bool,
    pub blocking: bool,
    pub pegging: Option<Pegging>,
    pub middle: MiddleFill,
    pub opaque: bool,
    pub scroll: [f64; 2],
    pub marks: LineFlags,
    /// The bits of a binary linedef's flags that no other field stands for.
    pub extra_flags: u16,
    pub action: Option<TypeRef>,
    pub tag: Option<Tag>,
    pub origin: Origin,
}

impl Linedef {
    pub fn new(ends: [u32; 2], sides: [Option<u32>; 2], is_two_sided: bool, origin: Origin) -> Self {
        Self {
            ends,
            sides,
            is_two_sided,
            blocking: false,
            pegging: None,
            middle: MiddleFill::Once,
            opaque: false,
            scroll: [0.0; 2],
            marks: LineFlags::default(),
            extra_flags: 0,
            action: None,
            tag: None,
            origin,
        }
    }
}

pub struct RawThing {
    pub thing: Thing,
    /// The thing's angle as it was written, which may be more than a full turn.
    pub degrees: f64,
    pub is_in_single_player: bool,
    pub is_in_coop: bool,
    pub is_in_deathmatch: bool,
    /// The bits of a binary thing's flags that no other field stands for.
    pub extra_flags: u16,
    /// If the thing is a player start, it is used only when arriving from another map of a hub.
    pub is_side_entrance: bool,
    pub origin: Origin,
}

impl RawThing {
    pub fn new(kind: TypeRef, pose: Pose, tiers: [bool; 3], ambush: bool, origin: Origin) -> Self {
        Self::of(Thing { tiers, ambush, ..Thing::plain(kind, pose) }, origin)
    }

    /// A thing that is present in every way of playing.
    pub fn of(thing: Thing, origin: Origin) -> Self {
        Self {
            degrees: (thing.pose.angle.turns() * 36_000.0).round() / 100.0,
            thing,
            is_in_single_player: true,
            is_in_coop: true,
            is_in_deathmatch: true,
            extra_flags: 0,
            is_side_entrance: false,
            origin,
        }
    }
}

#[derive(Default)]
pub struct RawMap {
    /// Before `finish`, this holds only the map's name, title, sky, music and next map.
    pub map: Map,
    /// The map was compiled from a TOML map.
    pub is_compiled_from_toml: bool,
    /// The `doom_map` property of a TOML map.
    pub doom_map: Option<String>,
    /// The `imported_with` property of a TOML map.
    pub imported_with: Vec<String>,
    /// The names of the binary lumps that end in the middle of a record.
    pub cut_lumps: Vec<&'static str>,
    /// The map's actions and effects use Hexen's numbers.
    pub uses_hexen_numbers: bool,
    pub namespace: String,
    pub vertices: Vec<Point>,
    pub sides: Vec<(Side, Origin)>,
    pub lines: Vec<Linedef>,
    pub sectors: Vec<(Sector, Origin)>,
    /// The light levels outside 0 to 255. The sectors themselves hold the nearest level in that range.
    pub wide_lights: BTreeMap<SectorId, i16>,
    pub things: Vec<RawThing>,
    /// The index of the thing that is a TOML map's `start`.
    pub start: Option<usize>,
    pub triggers: Vec<(Trigger, Origin)>,
    pub unsupported: BTreeSet<&'static str>,
    pub names: TextureNames,
    /// The upper and lower textures of the solid walls that have an action.
    unseen_textures: Vec<(LineId, [Option<TextureId>; 2])>,
    pub findings: Vec<Finding>,
}

impl RawMap {
    pub fn new(name: &str) -> Self {
        let map = Map { name: name.to_owned(), title: name.to_owned(), sky: conventions::sky(name), ..Map::default() };
        Self { map, ..Self::default() }
    }

    pub fn texture(&mut self, name: &str, used_as: TextureUse) -> Option<TextureId> {
        (!name.is_empty() && name != "-").then(|| self.names.id(name, used_as, Origin::Whole))
    }

    pub fn surface(&mut self, name: &str) -> Surface {
        match conventions::SKY_FLATS.contains(&name) {
            true => Surface::Sky,
            false => Surface::Texture(self.names.id(name, TextureUse::Flat, Origin::Whole)),
        }
    }

    /// Converts the special number of a linedef or a sector. Zero means no action or effect.
    pub fn numbered(&self, number: u16) -> Option<TypeRef> {
        (number != 0).then_some(if self.uses_hexen_numbers {
            TypeRef::Foreign(number)
        } else {
            TypeRef::Number(number)
        })
    }

    /// Adds the vertices and sides for a linedef, and returns the linedef. `vertex_numbers` lets linedefs share vertices.
    pub fn new_linedef(
        &mut self,
        edge: Edge,
        sides: [Option<Side>; 2],
        origin: Origin,
        vertex_numbers: &mut HashMap<Point, u32>,
    ) -> Linedef {
        let ends = [edge.start, edge.end].map(|corner| {
            *vertex_numbers.entry(corner).or_insert_with(|| {
                self.vertices.push(corner);
                self.vertices.len() as u32 - 1
            })
        });
        let sides = sides.map(|side| {
            self.sides.push((side?, origin));
            Some(self.sides.len() as u32 - 1)
        });
        Linedef::new(ends, sides, sides.iter().all(Option::is_some), origin)
    }

    /// Returns `None` if one of the linedef's vertices does not exist.
    pub fn edge_of(&self, linedef: &Linedef) -> Option<Edge> {
        let [start, end] = linedef.ends.map(|vertex| self.vertices.get(vertex as usize).copied());
        Some(Edge { start: start?, end: end? })
    }

    /// The front and back sides of a linedef, where they exist.
    pub fn sides_of(&self, linedef: &Linedef) -> [Option<&Side>; 2] {
        linedef.sides.map(|side| Some(&self.sides.get(side? as usize)?.0))
    }

    /// The sectors in front of a linedef and behind it.
    pub fn sectors_of(&self, linedef: &Linedef) -> [Option<SectorId>; 2] {
        self.sides_of(linedef).map(|side| Some(side?.sector))
    }

    pub fn sector(&self, id: SectorId) -> &Sector {
        &self.sectors[id.0 as usize].0
    }

    /// A sector's light level as it was written.
    pub fn light_of(&self, id: SectorId) -> i16 {
        self.wide_lights.get(&id).copied().unwrap_or(self.sector(id).light.into())
    }

    /// The index of the thing at which the player starts. If there are several player starts, the last one is used.
    pub fn start_index(&self) -> Option<usize> {
        let last_of = |(number, takes_side_entrance): (u16, bool)| {
            self.things.iter().rposition(|placed| {
                placed.thing.kind == TypeRef::Number(number) && (takes_side_entrance || !placed.is_side_entrance)
            })
        };
        let kinds = [(PLAYER_START, false), (PLAYER_START, true), (DEATHMATCH_START, false)];
        self.start.or_else(|| kinds.into_iter().find_map(last_of))
    }
}
