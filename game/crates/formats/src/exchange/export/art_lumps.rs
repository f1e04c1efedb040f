//! Writes the lumps that add art to a base game.
//!
//! A WAD's lists of textures, patches, animations and switches replace the base game's. So each list is written only if
//! it must change, and then has all of the base game's entries too.

use std::collections::{HashMap, HashSet};

use world::TextureUse;
use world::rules::TextureCycle;

use super::NamedLump;
use super::add_ons::AddOnArt;
use super::own_art::OwnPictures;
use crate::wad::picture_writer::{PatchNames, TextureDefinition};
use crate::wad::{self, Lump, padded, textures};
use crate::{File, Library, Result, fold_name};

const END_OF_ANIMATED: u8 = 255;
const SWITCHES_RECORD_BYTES: usize = 20;

/// For each folded name of the wall textures, and then of the flats, its last place in the order that ports see.
type Places = [HashMap<String, usize>; 2];

pub fn write(
    library: &Library,
    doom: &Library,
    base_game: &File,
    add_ons: AddOnArt,
    own: OwnPictures,
) -> Result<Vec<NamedLump>> {
    let base = wad::read(base_game, None)?;
    let base_lump = |name: &str| base.others.iter().rfind(|lump| lump.name == name);
    let mut lists = TextureLists::of(base_lump("PNAMES"), ["TEXTURE1", "TEXTURE2"].map(base_lump));
    let first_name = library.first_texture.as_ref().map(|(name, _)| name.to_ascii_uppercase());
    lists.add([add_ons.textures, own.textures].concat(), first_name.as_deref());

    let flats = [add_ons.flats, own.flats].concat();
    let flat_names = base.flats.iter().map(|lump| &lump.name).chain(flats.iter().map(|(name, _)| name));
    let places: Places = [
        lists.lists.iter().flatten().map(|texture| fold_name(&texture.name)).zip(0..).collect(),
        flat_names.map(|name| fold_name(name)).zip(0..).collect(),
    ];
    let is_in_add_on = |name: &str| library.lumps.get(name).is_some_and(|lump| !lump.is_in(base_game));

    let mut lumps = add_ons.others;
    if !own.cycles.is_empty() || is_in_add_on("animated") {
        let mut cycles = known_cycles(library, doom)?;
        cycles.extend(own.cycles);
        lumps.push(("ANIMATED".into(), animated_lump(&cycles, &places)));
    }
    if !own.switches.is_empty() || is_in_add_on("switches") {
        let listed = library.switches_lump().or_else(|| doom.switches_lump());
        let mut switches = listed.map_or_else(|| dooms_switches(&lists), |list| list.records);
        switches.extend(own.switches);
        lumps.push(("SWITCHES".into(), switches_lump(&switches, &places)));
    }
    if lists.is_changed {
        // Another WAD's TEXTURE2 would not fit the new PNAMES, so it is replaced even by an empty list.
        lumps.extend(lists.into_lumps(base_lump("PNAMES"), library.has_lump("TEXTURE2") || doom.has_lump("TEXTURE2")));
    }
    let sections = [
        ("C", add_ons.colormaps),
        ("PP", [add_ons.patches, own.patches].concat()),
        ("FF", flats),
        ("SS", add_ons.sprites),
    ];
    for (prefix, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        lumps.push((format!("{prefix}_START"), Vec::new()));
        lumps.extend(section);
        lumps.push((format!("{prefix}_END"), Vec::new()));
    }
    Ok(lumps)
}

/// The entries of TEXTURE1 and TEXTURE2.
struct TextureLists {
    lists: [Vec<TextureDefinition>; 2],
    is_changed: bool,
}

impl TextureLists {
    fn of(patch_names: Option<&Lump>, lumps: [Option<&Lump>; 2]) -> Self {
        let parsed = |list: Option<&Lump>| {
            let entries = list.zip(patch_names).map(|(list, patch_names)| textures::read(list, patch_names).0);
            entries.into_iter().flatten().map(|(_, texture)| texture.parse()).collect()
        };
        Self { lists: lumps.map(parsed), is_changed: false }
    }

    /// Adds textures to the end of TEXTURE1, in the place of any with the same names. The texture `first_name` comes
    /// first, because that entry means "no texture".
    fn add(&mut self, textures: Vec<TextureDefinition>, first_name: Option<&str>) {
        let known =
            HashMap::<_, _>::from_iter(self.lists.iter().flatten().rev().map(|texture| (&texture.name, texture)));
        let old_first = self.lists[0].first().map(|texture| texture.name.clone());
        let first_name = first_name.or(old_first.as_deref());
        if textures.iter().all(|texture| known.get(&texture.name) == Some(&texture))
            && first_name == old_first.as_deref()
        {
            return;
        }
        self.is_changed = true;
        let mut names = HashSet::new();
        let mut added = Vec::new();
        for texture in textures.into_iter().rev() {
            if names.insert(texture.name.clone()) {
                added.push(texture);
            }
        }
        for list in &mut self.lists {
            list.retain(|texture| !names.contains(&texture.name));
        }
        let [list, _] = &mut self.lists;
        list.extend(added.into_iter().rev());
        if let Some(index) = list.iter().position(|texture| Some(texture.name.as_str()) == first_name) {
            list[..=index].rotate_right(1);
        }
    }

    fn into_lumps(self, base_names: Option<&Lump>, needs_second: bool) -> Vec<NamedLump> {
        let mut patch_names = PatchNames::extending(base_names.map_or(&[], Lump::bytes));
        let mut lumps = vec![("TEXTURE1".to_owned(), patch_names.texture_list(&self.lists[0]))];
        if needs_second {
            lumps.push(("TEXTURE2".into(), patch_names.texture_list(&self.lists[1])));
        }
        lumps.push(("PNAMES".into(), patch_names.to_lump()));
        lumps
    }
}

/// The animations of the last ANIMATED lump, or else Doom's.
fn known_cycles(library: &Library, doom: &Library) -> Result<Vec<(TextureUse, TextureCycle)>> {
    if let Some(list) = library.animated_lump().or_else(|| doom.animated_lump()) {
        return Ok(list.records);
    }
    let rules = doom.read_rules()?;
    let of_both_kinds =
        |cycle: &TextureCycle| [TextureUse::Flat, TextureUse::Wall].map(|used_as| (used_as, cycle.clone()));
    Ok(rules.texture_cycles.iter().flat_map(of_both_kinds).collect())
}

/// A name in a record of ANIMATED or SWITCHES, which ends in a NUL.
fn name_field(name: &str) -> impl Iterator<Item = u8> + use<> {
    padded(&name.to_ascii_uppercase()).into_iter().chain([0])
}

/// Ports refuse an animation whose ends are missing or out of order, so those are left out.
fn animated_lump(cycles: &[(TextureUse, TextureCycle)], places: &Places) -> Vec<u8> {
    let mut lump = Vec::new();
    for (used_as, TextureCycle { ends: [first, last], ticks }) in cycles {
        let places = &places[*used_as as usize];
        if places.get(first).zip(places.get(last)).is_some_and(|(first, last)| first < last) {
            lump.push(u8::from(*used_as == TextureUse::Wall));
            lump.extend(name_field(last).chain(name_field(first)));
            lump.extend(u32::from(*ticks).to_le_bytes());
        }
    }
    lump.push(END_OF_ANIMATED);
    lump
}

/// The textures whose names begin with SW1, each with its partner.
fn dooms_switches(lists: &TextureLists) -> Vec<[String; 2]> {
    let endings = lists.lists.iter().flatten().filter_map(|texture| texture.name.strip_prefix("SW1"));
    endings.map(|ending| [format!("SW1{ending}"), format!("SW2{ending}")]).collect()
}

fn switches_lump(switches: &[[String; 2]], places: &Places) -> Vec<u8> {
    const IN_EVERY_GAME: u16 = 1;
    let exists = |name: &String| places[TextureUse::Wall as usize].contains_key(&fold_name(name));
    let mut lump = Vec::new();
    for [off, on] in switches.iter().filter(|pair| pair.iter().all(exists)) {
        lump.extend(name_field(off).chain(name_field(on)).chain(IN_EVERY_GAME.to_le_bytes()));
    }
    lump.extend([0; SWITCHES_RECORD_BYTES]);
    lump
}
