//! Writes the wall entries for a linedef.

use world::{Edge, LineFlags, MiddleFill, SectorId, Side, TextureId};

use super::entry::{Entry, path_text};
use super::names::{KindNames, kind_name, tag_name, texture_name};
use crate::wad::{Linedef, RawMap};

pub struct WallWriter<'a> {
    pub records: &'a RawMap,
    pub names: &'a KindNames,
    /// Each sector's `wall_texture`.
    pub wall_textures: &'a [Option<TextureId>],
}

/// The `name` of a sector that walls refer to.
pub fn sector_name(sector: SectorId) -> String {
    format!("sector-{}", sector.0)
}

impl WallWriter<'_> {
    /// The first entry has the line's own properties. A second one follows if the back differs from the front.
    pub fn entries(&self, linedef: &Linedef, names_sectors: bool) -> Vec<Entry> {
        let Some(edge) = self.records.edge_of(linedef) else { return Vec::new() };
        let [front, back] = self.records.sides_of(linedef);
        let looks = |side: Option<&Side>, other| side.map(|side| self.looks(side, other)).unwrap_or_default();
        let front_looks = looks(front, back);
        let back_looks = looks(back, front);
        let triggers = [front, back].map(|side| side?.trigger);
        let has_back_entry = back.is_some() && (front_looks != back_looks || triggers[0] != triggers[1]);
        // Two entries would make two triggers, each used up separately. So a trigger that the sides share goes on an
        // entry for both sides, and the back's entry then changes only how the back looks.
        let shares_trigger = triggers[0].is_some() && triggers[0] == triggers[1];

        let mut first = wall_along(edge);
        if names_sectors {
            let sectors = self.records.sectors_of(linedef).map(|sector| sector.map(sector_name).unwrap_or_default());
            first.texts("sectors", &sectors[..1 + usize::from(back.is_some())]);
        }
        first.flag("one_side", has_back_entry && !shares_trigger);
        first.append(front_looks);
        first.append(self.physical_properties(linedef));
        first.append(self.line_properties(linedef));
        self.names.set_trigger(&mut first, self.records, triggers[0]);
        if !has_back_entry {
            return vec![first];
        }
        let mut second = wall_along(edge.reversed());
        second.flag("one_side", true);
        second.append(back_looks);
        // In an ordinary map, only the last wall on a line decides these.
        if self.records.is_compiled_from_toml {
            second.append(self.physical_properties(linedef));
        }
        self.names.set_trigger(&mut second, self.records, triggers[1].filter(|_| !shares_trigger));
        vec![first, second]
    }

    /// A side's textures and their alignment. `other` is the side behind it.
    fn looks(&self, side: &Side, other: Option<&Side>) -> Entry {
        let records = self.records;
        let near = records.sector(side.sector);
        let far = other.map(|other| records.sector(other.sector));
        // A wall that does not name a texture which it needs gets the sector's, so "no texture" must be written there.
        let needs_upper = far.is_some_and(|far| far.ceiling < near.ceiling || records.is_compiled_from_toml);
        let needs_lower = far.is_some_and(|far| far.floor > near.floor || records.is_compiled_from_toml);
        let usual_middle = self.wall_textures[side.sector.0 as usize].filter(|_| far.is_none());
        let has_own_middle = side.middle != usual_middle || (far.is_none() && side.middle.is_none());

        let mut entry = Entry::default();
        entry.text("texture", has_own_middle.then(|| texture_name(records, side.middle)));
        entry.text("upper", (needs_upper || side.upper.is_some()).then(|| texture_name(records, side.upper)));
        entry.text("lower", (needs_lower || side.lower.is_some()).then(|| texture_name(records, side.lower)));
        // A TOML wall has one offset, taken from the middle (1), lower (2) or upper (0) texture.
        let part = if side.middle.is_some() { 1 } else { 2 * usize::from(needs_lower) };
        entry.pair("offset", [0, 1].map(|axis| side.offset[axis] + f64::from(side.part_offsets[part][axis])));
        if side.scale != [1.0; 2] {
            entry.pair("scale", side.scale.map(f64::from));
        }
        entry
    }

    /// What a line stops, and how its textures are tied to its heights.
    fn physical_properties(&self, linedef: &Linedef) -> Entry {
        let is_ordinary_map = self.records.is_compiled_from_toml;
        let sides = self.records.sides_of(linedef);
        let is_opening = sides.iter().all(Option::is_some);
        let has_middle = is_opening && sides.iter().flatten().any(|side| side.middle.is_some());
        let is_drawn_once = has_middle && linedef.middle == MiddleFill::Once;

        let mut entry = Entry::default();
        entry.set_unless("tiled", !is_drawn_once, true);
        if linedef.blocking != (has_middle || !is_opening) || is_ordinary_map {
            entry.set("blocking", linedef.blocking);
        }
        entry.flag("see_through", has_middle && linedef.blocking && !is_drawn_once && !linedef.opaque);
        if let Some(pegging) = linedef.pegging {
            entry.flag("upper_unpegged", pegging.upper_unpegged);
            if pegging.lower_unpegged != is_drawn_once || is_ordinary_map {
                entry.set("lower_unpegged", pegging.lower_unpegged);
            }
        }
        entry.pair("scroll", linedef.scroll);
        entry.set_unless("two_sided", linedef.is_two_sided, is_opening);
        entry
    }

    fn line_properties(&self, linedef: &Linedef) -> Entry {
        let mut entry = line_flags(linedef.marks);
        entry.set_unless("extra_flags", linedef.extra_flags, 0);
        let action = linedef.action.as_ref().and_then(|action| kind_name(action, &self.names.actions));
        let tag_key = if action.is_some() { "target" } else { "tag" };
        entry.text("action", action);
        entry.text(tag_key, tag_name(linedef.tag));
        let sides = self.records.sides_of(linedef);
        entry.flag(
            "directed",
            sides[1].is_some_and(|back| back.trigger.is_some() && self.records.is_compiled_from_toml),
        );
        entry
    }
}

fn wall_along(edge: Edge) -> Entry {
    let mut entry = Entry::default();
    entry.set("points", path_text(&[edge.start, edge.end], ""));
    entry
}

fn line_flags(flags: LineFlags) -> Entry {
    let mut entry = Entry::default();
    entry.flag("blocks_monsters", flags.blocks_monsters);
    entry.flag("blocks_land_monsters", flags.blocks_land_monsters);
    entry.flag("blocks_players", flags.blocks_players);
    entry.flag("blocks_sound", flags.blocks_sound);
    entry.flag("passes_use", flags.passes_use);
    entry.flag("secret", flags.is_secret);
    entry.text("automap", flags.shows_on_automap.map(|shows| if shows { "always" } else { "never" }));
    entry
}
