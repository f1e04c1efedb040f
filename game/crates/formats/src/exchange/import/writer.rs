//! Writes a map's records as the text of a TOML map.

use std::collections::{BTreeMap, BTreeSet};

use world::{SectorId, Surface, TextureId, TypeRef, signed_area};

use super::entry::{Entry, point_text, set_rings};
use super::names::{KindNames, kind_name, tag_name, texture_name};
use super::outlines::Outlines;
use super::walls::{WallWriter, sector_name};
use crate::texture_names::SKY;
use crate::wad::{DEATHMATCH_START, PLAYER_START, RawMap, RawThing};

pub struct MapWriter<'a> {
    records: &'a RawMap,
    outlines: &'a Outlines,
    names: &'a KindNames,
    wall_textures: Vec<Option<TextureId>>,
    /// The index of the thing that becomes the map's `start`.
    start: Option<usize>,
    text: String,
}

impl<'a> MapWriter<'a> {
    pub fn new(records: &'a RawMap, outlines: &'a Outlines, names: &'a KindNames) -> Self {
        let is_player_start = |&index: &usize| records.things[index].thing.kind == TypeRef::Number(PLAYER_START);
        let start = records.start_index().filter(is_player_start);
        Self { records, outlines, names, wall_textures: commonest_wall_textures(records), start, text: String::new() }
    }

    pub fn into_text(mut self) -> String {
        self.header();
        self.sectors();
        let walls = WallWriter { records: self.records, names: self.names, wall_textures: &self.wall_textures };
        for (linedef, &names_sectors) in self.records.lines.iter().zip(&self.outlines.names_sectors) {
            self.text.extend(walls.entries(linedef, names_sectors).iter().map(|entry| entry.to_table("wall")));
        }
        for (index, placed) in self.records.things.iter().enumerate() {
            if Some(index) != self.start {
                self.thing(placed);
            }
        }
        self.text
    }

    fn header(&mut self) {
        let map = &self.records.map;
        let mut header = Entry::default();
        header.set("version", 1);
        if self.records.is_compiled_from_toml {
            header.text("title", Some(&map.title));
            header.text("sky", Some(&map.sky));
            header.text("music", map.music.as_ref());
            header.text("next", map.next.as_ref());
        } else {
            header.text("doom_map", Some(&map.name));
            if !self.records.imported_with.is_empty() {
                header.texts("imported_with", &self.records.imported_with);
            }
        }
        if let Some(index) = self.start {
            let mut start = placement(&self.records.things[index]);
            start.set_unless("after", index, self.records.things.len() - 1);
            header.set("start", start.to_inline_table());
        }
        self.text += &header.to_lines();
    }

    fn sectors(&mut self) {
        let records = self.records;
        let mut named = BTreeSet::new();
        for (linedef, &names_sectors) in records.lines.iter().zip(&self.outlines.names_sectors) {
            if names_sectors {
                named.extend(records.sectors_of(linedef).into_iter().flatten());
            }
        }
        for (id, rings) in (0..).map(SectorId).zip(&self.outlines.rings) {
            let mut groups = vec![rings.clone()];
            // An ordinary map has one outline to a sector. The smallest ring round a point decides what is there, so
            // the first outline can hold all the holes.
            if records.is_compiled_from_toml && !rings.is_empty() {
                let pieces = Vec::from_iter(groups[0].extract_if(1.., |ring| signed_area(ring) > 0));
                groups.extend(pieces.into_iter().map(|piece| vec![piece]));
            }
            for rings in groups {
                let mut entry = Entry::default();
                entry.text("name", named.contains(&id).then(|| sector_name(id)));
                set_rings(&mut entry, &rings);
                entry.append(self.sector_properties(id));
                self.text += &entry.to_table("sector");
            }
        }
    }

    fn sector_properties(&self, id: SectorId) -> Entry {
        let records = self.records;
        let sector = records.sector(id);
        let flat = |surface: Surface| match surface {
            Surface::Texture(texture) => texture_name(records, Some(texture)),
            Surface::Sky => SKY.to_owned(),
        };
        let mut entry = Entry::default();
        entry.set("floor", sector.floor);
        entry.set("ceiling", sector.ceiling);
        entry.set("light", records.light_of(id));
        entry.text("floor_texture", Some(flat(sector.floor_surface)));
        entry.text("ceiling_texture", Some(flat(sector.ceiling_surface)));
        entry.text("wall_texture", Some(texture_name(records, self.wall_textures[id.0 as usize])));
        entry.pair("floor_offset", sector.floor_offset);
        entry.pair("ceiling_offset", sector.ceiling_offset);
        entry.pair("flow", sector.floor_scroll);
        entry.text("effect", sector.effect.as_ref().and_then(|effect| kind_name(effect, &self.names.effects)));
        entry.flag("secret", sector.is_secret);
        entry.text("tag", self.names.sector_tag(records, id));
        if let Some(height) = sector.moves_to {
            entry.set("moves_to", height);
        }
        entry
    }

    fn thing(&mut self, placed: &RawThing) {
        let thing = &placed.thing;
        // With no `start`, the player begins at a deathmatch start, which the map reader knows only by its number.
        let is_spare_start = self.start.is_none() && thing.kind == TypeRef::Number(DEATHMATCH_START);
        let kind = if is_spare_start {
            Some(DEATHMATCH_START.to_string())
        } else {
            kind_name(&thing.kind, &self.names.things)
        };
        let mut entry = Entry::default();
        entry.text("kind", kind);
        entry.append(placement(placed));
        entry.flag("waits", thing.waits_for_summon);
        entry.text("tag", tag_name(thing.tag));
        self.names.set_trigger(&mut entry, self.records, thing.trigger);
        self.text += &entry.to_table("thing");
    }
}

/// The properties that a thing and the start have in common.
fn placement(placed: &RawThing) -> Entry {
    let thing = &placed.thing;
    let mut entry = Entry::default();
    entry.set("at", point_text(thing.pose.at));
    entry.set("angle", placed.degrees);
    let modes = [placed.is_in_single_player, placed.is_in_coop, placed.is_in_deathmatch];
    let lists =
        [("skills", ["easy", "normal", "hard"], thing.tiers), ("modes", ["single", "coop", "deathmatch"], modes)];
    for (key, names, are_set) in lists {
        if are_set != [true; 3] {
            entry.texts(key, names.into_iter().zip(are_set).filter(|&(_, is_set)| is_set).map(|(name, _)| name));
        }
    }
    entry.flag("ambush", thing.ambush);
    entry.flag("friendly", thing.is_friendly);
    entry.set_unless("extra_flags", placed.extra_flags, 0);
    entry
}

/// For each sector, the texture that most of its solid walls have. A sector with none gets the texture of one of its
/// steps, or else any wall texture of the map.
fn commonest_wall_textures(records: &RawMap) -> Vec<Option<TextureId>> {
    let mut solid_counts = vec![BTreeMap::<TextureId, usize>::new(); records.sectors.len()];
    let mut of_steps = vec![None; records.sectors.len()];
    for linedef in &records.lines {
        match records.sides_of(linedef) {
            [Some(side), None] => {
                if let Some(texture) = side.middle {
                    *solid_counts[side.sector.0 as usize].entry(texture).or_default() += 1;
                }
            }
            sides => {
                for side in sides.into_iter().flatten() {
                    let known = &mut of_steps[side.sector.0 as usize];
                    *known = known.or(side.lower).or(side.upper);
                }
            }
        }
    }
    let commonest = |counts: &BTreeMap<TextureId, usize>| Some(*counts.iter().max_by_key(|(_, count)| **count)?.0);
    let any = solid_counts.iter().find_map(commonest);
    solid_counts.iter().zip(of_steps).map(|(counts, of_step)| commonest(counts).or(of_step).or(any)).collect()
}
