//! Converts a TOML map to a WAD with one map in Doom's format, and the art that the base game lacks.
//!
//! The map's records are changed step by step until they hold only what Doom's format can. The records of an imported
//! map need no change, so they come back as they were.

mod action_effects;
mod action_numbers;
mod actions;
mod add_ons;
mod art_lumps;
mod destinations;
mod keys;
mod map_info;
mod map_lumps;
mod own_art;
mod resampling;
mod sectors;
mod things;
mod walls;

use std::io::Cursor;
use std::path::Path;

use world::rules::MapRule;
use world::{Surface, TextureUse};

use self::actions::ActionConverter;
use self::add_ons::AddOnArt;
use self::keys::KeyColours;
use self::map_info::MapInfoEntry;
use self::own_art::{OwnArt, Shape};
use super::kinds::{self, rules_for};
use super::losses::Losses;
use super::records::records_of;
use super::source_files;
use crate::wad::{self, RawMap, WadArchive, conventions};
use crate::{File, Library, Origin, Result, fold_name, toml_map};

/// A lump's name and bytes.
type NamedLump = (String, Vec<u8>);

pub struct Export {
    pub wad: File,
    /// If this is false, the WAD's map still needs a node builder.
    pub has_nodes: bool,
    /// A phrase for each kind of feature that was left out or changed. The most serious come first.
    pub left_out: Vec<String>,
}

/// Exports a TOML map under the upper-case name `marker`. `library` has the map's rules and art. `doom` has the base
/// game that the WAD will be played with, and may be the same library.
pub fn export(source: &File, library: &Library, doom: &Library, marker: &str) -> Result<Export> {
    let mut records = read_records(source, library)?;
    let rules = rules_for(&records, library.rules(), library)?;
    let map_rule = records.doom_map.as_ref().and_then(|name| rules.maps.get(&fold_name(name)));
    let base_game = doom.wads().iter().find(|wad| wad::is_base_game(Cursor::new(&wad.bytes[..])));
    let mut losses = Losses::default();

    let mut own_art = OwnArt::load(library, doom, &records, &rules, &source.name)?;
    walls::round_corners(&mut records, &mut losses);
    walls::make_screens_solid(&mut records, &own_art);
    // Keys, actions and things are known by their names, which the steps below replace with numbers.
    let unknown_kinds = kinds::describe_unknown(&records, &rules);
    let keys = KeyColours::choose(&records, &rules);
    let moving_ceilings = ActionConverter::new(&mut records, &rules, &keys, &mut losses).convert_all(source)?;
    for (what, names) in unknown_kinds {
        losses.add_serious(&what, &names);
    }
    source_files::compare(&records.imported_with, library, &mut losses);
    things::convert(&mut records, &rules, &keys, doom, &mut losses);
    sectors::convert(&mut records, &rules, &mut own_art, &mut losses);
    walls::convert(&mut records, &moving_ceilings, &mut own_art, &mut losses);

    let has_sky =
        records.sectors.iter().any(|(own, _)| [own.floor_surface, own.ceiling_surface].contains(&Surface::Sky));
    let sky = sky_name(&records, map_rule);
    let sky = has_sky.then(|| own_art.name_for(&sky, TextureUse::Wall, Shape::Sky, &mut losses));
    let mut info = MapInfoEntry::new(&records, library, base_game, marker, map_rule, &mut losses);
    info.set_sky(sky.as_deref());
    info.set_music(records.map.music.as_ref(), map_rule, &mut losses);

    let map_lumps = map_lumps::write(&mut records, library, &source.name)?;
    let mut lumps = vec![(marker.to_owned(), Vec::new())];
    lumps.extend(map_lumps.lumps);
    lumps.extend(info.into_lumps(&mut losses));
    if let Some(base_game) = base_game {
        let add_ons = AddOnArt::collect(library, base_game, &rules, &own_art.kept_names, &mut losses)?;
        lumps.extend(art_lumps::write(library, doom, base_game, add_ons, own_art.into_pictures())?);
        add_ons::list_other_lumps(library, base_game, &lumps, &mut losses)?;
        if lumps.iter().any(|(name, _)| name == "TEXTURE1") {
            let what = "the WAD contains its base game's texture list, so play it only with that game";
            losses.add_serious(what, &[source_files::short_name(base_game)]);
        }
    } else {
        losses.add_serious("all art is left out", &["no base game was found, so give one".to_owned()]);
    }
    let wad = WadArchive::pack_lumps(&source.name, lumps.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])))?;
    Ok(Export { wad, has_nodes: map_lumps.has_nodes, left_out: losses.into_list() })
}

/// Fails if the map has an error. A Doom map needs no start, since a WAD's map may have none.
fn read_records(source: &File, library: &Library) -> Result<RawMap> {
    let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
    if let Some((records, origins)) = toml_map::read_doom_records(&name, source)? {
        if let Some(error) = records.findings.iter().find(|finding| finding.is_error) {
            return Err(origins.error(error.origin, &error.message));
        }
        if records.lines.is_empty() {
            return Err(origins.error(Origin::Whole, "this map has no lines; give its sectors `points`"));
        }
        return Ok(records);
    }
    let mut reading = toml_map::read(&name, source)?.into_playable()?;
    let rules = library.read_rules_for(&reading.map)?;
    library.apply_rules(&mut reading, &rules);
    reading.map.title = library.player_text(&reading.map.title);
    Ok(records_of(&reading.map))
}

/// A Doom map that names no sky has the sky of the map that it stands for.
fn sky_name(records: &RawMap, map_rule: Option<&MapRule>) -> String {
    let is_default = records.doom_map.as_ref().is_some_and(|name| records.map.sky == conventions::sky(name));
    map_rule.and_then(|rule| rule.sky.clone()).filter(|_| is_default).unwrap_or_else(|| records.map.sky.clone())
}
